/* What the typed operators of ongrad_ops.h are made of. It is all inline, so none of it is part of the ABI. */
#ifndef ONGRAD_OP_SUPPORT_H
#define ONGRAD_OP_SUPPORT_H

#include <stddef.h>
#include <stdlib.h>

#include "ongrad.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C */

/** In an initializer, sets an attribute: ONGRAD_SET(0), ONGRAD_SET(0.5), or for a list ONGRAD_SET(values, count).
 *  One that is all zero takes the operator's default, so only `is_set` can ask for 0. */
#define ONGRAD_SET(...) {__VA_ARGS__, 1}

/* clang-format off */
typedef struct { int64_t value; int32_t is_set; } ongrad_arg_int;
typedef struct { double value; int32_t is_set; } ongrad_arg_float;
typedef struct { const int64_t* values; uint64_t count; int32_t is_set; } ongrad_arg_ints;
typedef struct { const float* values; uint64_t count; int32_t is_set; } ongrad_arg_floats;
typedef struct { const char* const* values; uint64_t count; int32_t is_set; } ongrad_arg_strings;

/** The operands of a variadic input. */
typedef struct { const void* const* values; uint64_t count; } ongrad_arg_operands;
/** Where the inputs or outputs of a variadic name are, for ongrad_operation_input or ongrad_operation_output. */
typedef struct { uint64_t first, count; } ongrad_index_range;

/* The rest is private. */

typedef enum {
  ONGRAD_FIELD_OPERAND, ONGRAD_FIELD_OPERANDS,
  ONGRAD_FIELD_INT, ONGRAD_FIELD_FLOAT, ONGRAD_FIELD_STRING, ONGRAD_FIELD_TENSOR,
  ONGRAD_FIELD_INTS, ONGRAD_FIELD_FLOATS, ONGRAD_FIELD_STRINGS,
  ONGRAD_FIELD_INPUT, ONGRAD_FIELD_INPUTS, ONGRAD_FIELD_OUTPUT, ONGRAD_FIELD_OUTPUTS,
  ONGRAD_FIELD_END
} ongrad_private_kind;
/* clang-format on */

/* A member of the arguments, or from ONGRAD_FIELD_INPUT on of the result. */
typedef struct {
  ongrad_private_kind kind;
  const char* name;
  size_t offset;
} ongrad_private_field;

/* Once it has inlined these, GCC warns of reads on branches that the table of fields never takes. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

static inline ongrad_error* ongrad_private_set_strings(ongrad_attributes* attributes, const char* name,
                                                       const ongrad_arg_strings* strings) {
  if (!strings->is_set && !strings->count) return NULL;
  ongrad_error* error = ongrad_attributes_set_ints(attributes, name, NULL, 0);
  for (uint64_t i = 0; !error && i < strings->count; ++i)
    error = ongrad_attributes_append_string(attributes, name, strings->values ? strings->values[i] : NULL);
  return error;
}

static inline ongrad_error* ongrad_private_set_attribute(ongrad_attributes* attributes,
                                                         const ongrad_private_field* field, const void* member) {
  const char* name = field->name;
  if (field->kind == ONGRAD_FIELD_STRING || field->kind == ONGRAD_FIELD_TENSOR) {
    const void* value = *(const void* const*)member;
    if (!value) return NULL;
    if (field->kind == ONGRAD_FIELD_STRING) return ongrad_attributes_set_string(attributes, name, (const char*)value);
    return ongrad_attributes_set_tensor(attributes, name, (const ongrad_tensor*)value);
  }
  if (field->kind == ONGRAD_FIELD_INT) {
    const ongrad_arg_int* integer = (const ongrad_arg_int*)member;
    return integer->is_set || integer->value ? ongrad_attributes_set_int(attributes, name, integer->value) : NULL;
  }
  if (field->kind == ONGRAD_FIELD_FLOAT) {
    const ongrad_arg_float* number = (const ongrad_arg_float*)member;
    return number->is_set || number->value != 0 ? ongrad_attributes_set_float(attributes, name, number->value) : NULL;
  }
  if (field->kind == ONGRAD_FIELD_INTS) {
    const ongrad_arg_ints* ints = (const ongrad_arg_ints*)member;
    return ints->is_set || ints->count ? ongrad_attributes_set_ints(attributes, name, ints->values, ints->count) : NULL;
  }
  if (field->kind == ONGRAD_FIELD_FLOATS) {
    const ongrad_arg_floats* floats = (const ongrad_arg_floats*)member;
    if (!floats->is_set && !floats->count) return NULL;
    return ongrad_attributes_set_floats(attributes, name, floats->values, floats->count);
  }
  return ongrad_private_set_strings(attributes, name, (const ongrad_arg_strings*)member);
}

/* The operands come first among the fields, and a variadic one is their last. */
static inline ongrad_error* ongrad_private_add(const ongrad_scope* scope, const char* type,
                                               const ongrad_private_field* fields, const char* args,
                                               const ongrad_attributes* attributes,
                                               const ongrad_operation** operation) {
  uint64_t single = 0;
  while (fields[single].kind == ONGRAD_FIELD_OPERAND) ++single;
  ongrad_arg_operands rest = {NULL, 0};
  if (fields[single].kind == ONGRAD_FIELD_OPERANDS) rest = *(const ongrad_arg_operands*)(args + fields[single].offset);
  const uint64_t count = single + rest.count;
  /* The library refuses a NULL array, and so speaks for both ways of having none. */
  const void** operands = rest.values || !rest.count ? (const void**)calloc(count + 1, sizeof(void*)) : NULL;
  for (uint64_t i = 0; operands && i < count; ++i)
    operands[i] = i < single ? *(const void* const*)(args + fields[i].offset) : rest.values[i - single];
  ongrad_error* error = ongrad_scope_add(scope, type, operands, count, attributes, operation);
  free((void*)operands);
  return error;
}

static inline ongrad_error* ongrad_private_find(const ongrad_operation* operation, const ongrad_private_field* field,
                                                void* member) {
  const int is_input = field->kind < ONGRAD_FIELD_OUTPUT;
  ongrad_list* list = NULL;
  ongrad_index_range range = {0, 0};
  const void* first = NULL;
  ongrad_error* error = is_input ? ongrad_operation_inputs_named(operation, field->name, &list)
                                 : ongrad_operation_outputs_named(operation, field->name, &list);
  if (!error) error = ongrad_list_count(list, &range.count);
  if (!error && range.count) error = ongrad_list_at(list, 0, &first);
  if (!error && first) {
    error = is_input ? ongrad_input_index((const ongrad_input*)first, &range.first)
                     : ongrad_output_index((const ongrad_output*)first, &range.first);
  }
  ongrad_release(list);
  if (field->kind == ONGRAD_FIELD_INPUT) {
    *(const ongrad_input**)member = (const ongrad_input*)first;
  } else if (field->kind == ONGRAD_FIELD_OUTPUT) {
    *(const ongrad_output**)member = (const ongrad_output*)first;
  } else {
    *(ongrad_index_range*)member = range;
  }
  return error;
}

/* The arguments begin with the operation's name, and the result with the operation. */
static inline ongrad_error* ongrad_private_build(const ongrad_scope* scope, const char* type,
                                                 const ongrad_private_field* fields, const void* args, void* inst) {
  if (!args) return ongrad_scope_add(scope, type, NULL, 1, NULL, (const ongrad_operation**)inst);
  const char* name = *(const char* const*)args;
  ongrad_scope* named = NULL;
  ongrad_attributes* attributes = NULL;
  ongrad_error* error = ongrad_attributes_create(&attributes);
  if (!error && name) error = ongrad_scope_with_op_name(scope, name, &named);
  const ongrad_private_field* field = fields;
  for (; !error && field->kind < ONGRAD_FIELD_INPUT; ++field) {
    if (field->kind >= ONGRAD_FIELD_INT)
      error = ongrad_private_set_attribute(attributes, field, (const char*)args + field->offset);
  }
  const ongrad_operation** operation = (const ongrad_operation**)inst;
  if (!error) error = ongrad_private_add(named ? named : scope, type, fields, (const char*)args, attributes, operation);
  for (; !error && field->kind != ONGRAD_FIELD_END; ++field)
    error = ongrad_private_find(*operation, field, (char*)inst + field->offset);
  ongrad_release(named);
  ongrad_release(attributes);
  return error;
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
