/* Generated from the operator registry by ./dev generate. Do not edit.
 *
 * A typed function for each operator. Members of `args` have the schema's names. Start from zero and set them by
 * name, since a later opset may add some. An input is an operand, as in ongrad.h. `name` names the operation.
 * `inst` receives the operation, and its outputs and inputs by name. One that was left out is NULL.
 */
#ifndef ONGRAD_OPS_H
#define ONGRAD_OPS_H

#include "ongrad_op_support.h"

/* clang-format off */
/* NOLINTBEGIN */

typedef struct { const char* name; const void* X; } ongrad_op_abs_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_abs_inst;
/** The magnitude of X. */
static inline ongrad_error* ongrad_op_abs(const ongrad_scope* scope, const ongrad_op_abs_args* args, ongrad_op_abs_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_abs_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_abs_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_abs_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Abs", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_acos_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_acos_inst;
/** The inverse cosine. */
static inline ongrad_error* ongrad_op_acos(const ongrad_scope* scope, const ongrad_op_acos_args* args, ongrad_op_acos_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_acos_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_acos_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_acos_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Acos", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_acosh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_acosh_inst;
/** The inverse hyperbolic cosine. */
static inline ongrad_error* ongrad_op_acosh(const ongrad_scope* scope, const ongrad_op_acosh_args* args, ongrad_op_acosh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_acosh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_acosh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_acosh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Acosh", fields, args, inst);
}

typedef struct { const char* name; const void* R; const void* T; ongrad_arg_operands inputs; ongrad_arg_float decay_factor; ongrad_arg_float epsilon; ongrad_arg_float norm_coefficient; } ongrad_op_adagrad_args;
typedef struct { const ongrad_operation* op; ongrad_index_range outputs; const ongrad_input* R; const ongrad_input* T; ongrad_index_range inputs; } ongrad_op_adagrad_inst;
/** One step of Adagrad, at the rate R after T steps. */
static inline ongrad_error* ongrad_op_adagrad(const ongrad_scope* scope, const ongrad_op_adagrad_args* args, ongrad_op_adagrad_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_adagrad_args, R)},
    {ONGRAD_FIELD_OPERAND, "T", offsetof(ongrad_op_adagrad_args, T)},
    {ONGRAD_FIELD_OPERANDS, "inputs", offsetof(ongrad_op_adagrad_args, inputs)},
    {ONGRAD_FIELD_FLOAT, "decay_factor", offsetof(ongrad_op_adagrad_args, decay_factor)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_adagrad_args, epsilon)},
    {ONGRAD_FIELD_FLOAT, "norm_coefficient", offsetof(ongrad_op_adagrad_args, norm_coefficient)},
    {ONGRAD_FIELD_OUTPUTS, "outputs", offsetof(ongrad_op_adagrad_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_adagrad_inst, R)},
    {ONGRAD_FIELD_INPUT, "T", offsetof(ongrad_op_adagrad_inst, T)},
    {ONGRAD_FIELD_INPUTS, "inputs", offsetof(ongrad_op_adagrad_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Adagrad", fields, args, inst);
}

typedef struct { const char* name; const void* R; const void* T; ongrad_arg_operands inputs; ongrad_arg_float alpha; ongrad_arg_float beta; ongrad_arg_float epsilon; ongrad_arg_float norm_coefficient; ongrad_arg_float norm_coefficient_post; } ongrad_op_adam_args;
typedef struct { const ongrad_operation* op; ongrad_index_range outputs; const ongrad_input* R; const ongrad_input* T; ongrad_index_range inputs; } ongrad_op_adam_inst;
/** One step of Adam, at the rate R after T steps. */
static inline ongrad_error* ongrad_op_adam(const ongrad_scope* scope, const ongrad_op_adam_args* args, ongrad_op_adam_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_adam_args, R)},
    {ONGRAD_FIELD_OPERAND, "T", offsetof(ongrad_op_adam_args, T)},
    {ONGRAD_FIELD_OPERANDS, "inputs", offsetof(ongrad_op_adam_args, inputs)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_adam_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_adam_args, beta)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_adam_args, epsilon)},
    {ONGRAD_FIELD_FLOAT, "norm_coefficient", offsetof(ongrad_op_adam_args, norm_coefficient)},
    {ONGRAD_FIELD_FLOAT, "norm_coefficient_post", offsetof(ongrad_op_adam_args, norm_coefficient_post)},
    {ONGRAD_FIELD_OUTPUTS, "outputs", offsetof(ongrad_op_adam_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_adam_inst, R)},
    {ONGRAD_FIELD_INPUT, "T", offsetof(ongrad_op_adam_inst, T)},
    {ONGRAD_FIELD_INPUTS, "inputs", offsetof(ongrad_op_adam_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Adam", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_add_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_add_inst;
/** A + B, broadcasting. */
static inline ongrad_error* ongrad_op_add(const ongrad_scope* scope, const ongrad_op_add_args* args, ongrad_op_add_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_add_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_add_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_add_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_add_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_add_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Add", fields, args, inst);
}

typedef struct { const char* name; const void* theta; const void* size; ongrad_arg_int align_corners; } ongrad_op_affine_grid_args;
typedef struct { const ongrad_operation* op; const ongrad_output* grid; const ongrad_input* theta; const ongrad_input* size; } ongrad_op_affine_grid_inst;
/** The grid for GridSample that applies the affine maps theta. */
static inline ongrad_error* ongrad_op_affine_grid(const ongrad_scope* scope, const ongrad_op_affine_grid_args* args, ongrad_op_affine_grid_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "theta", offsetof(ongrad_op_affine_grid_args, theta)},
    {ONGRAD_FIELD_OPERAND, "size", offsetof(ongrad_op_affine_grid_args, size)},
    {ONGRAD_FIELD_INT, "align_corners", offsetof(ongrad_op_affine_grid_args, align_corners)},
    {ONGRAD_FIELD_OUTPUT, "grid", offsetof(ongrad_op_affine_grid_inst, grid)},
    {ONGRAD_FIELD_INPUT, "theta", offsetof(ongrad_op_affine_grid_inst, theta)},
    {ONGRAD_FIELD_INPUT, "size", offsetof(ongrad_op_affine_grid_inst, size)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "AffineGrid", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_and_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_and_inst;
/** A and B, broadcasting. */
static inline ongrad_error* ongrad_op_and(const ongrad_scope* scope, const ongrad_op_and_args* args, ongrad_op_and_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_and_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_and_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_and_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_and_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_and_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "And", fields, args, inst);
}

typedef struct { const char* name; const void* data; ongrad_arg_int axis; ongrad_arg_int keepdims; ongrad_arg_int select_last_index; } ongrad_op_arg_max_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; } ongrad_op_arg_max_inst;
/** The position of the maximum along an axis. */
static inline ongrad_error* ongrad_op_arg_max(const ongrad_scope* scope, const ongrad_op_arg_max_args* args, ongrad_op_arg_max_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_arg_max_args, data)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_arg_max_args, axis)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_arg_max_args, keepdims)},
    {ONGRAD_FIELD_INT, "select_last_index", offsetof(ongrad_op_arg_max_args, select_last_index)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_arg_max_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_arg_max_inst, data)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ArgMax", fields, args, inst);
}

typedef struct { const char* name; const void* data; ongrad_arg_int axis; ongrad_arg_int keepdims; ongrad_arg_int select_last_index; } ongrad_op_arg_min_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; } ongrad_op_arg_min_inst;
/** The position of the minimum along an axis. */
static inline ongrad_error* ongrad_op_arg_min(const ongrad_scope* scope, const ongrad_op_arg_min_args* args, ongrad_op_arg_min_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_arg_min_args, data)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_arg_min_args, axis)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_arg_min_args, keepdims)},
    {ONGRAD_FIELD_INT, "select_last_index", offsetof(ongrad_op_arg_min_args, select_last_index)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_arg_min_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_arg_min_inst, data)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ArgMin", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* Y; } ongrad_op_array_feature_extractor_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Z; const ongrad_input* X; const ongrad_input* Y; } ongrad_op_array_feature_extractor_inst;
/** The columns of X that Y lists. */
static inline ongrad_error* ongrad_op_array_feature_extractor(const ongrad_scope* scope, const ongrad_op_array_feature_extractor_args* args, ongrad_op_array_feature_extractor_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_array_feature_extractor_args, X)},
    {ONGRAD_FIELD_OPERAND, "Y", offsetof(ongrad_op_array_feature_extractor_args, Y)},
    {ONGRAD_FIELD_OUTPUT, "Z", offsetof(ongrad_op_array_feature_extractor_inst, Z)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_array_feature_extractor_inst, X)},
    {ONGRAD_FIELD_INPUT, "Y", offsetof(ongrad_op_array_feature_extractor_inst, Y)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ArrayFeatureExtractor", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_asin_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_asin_inst;
/** The inverse sine. */
static inline ongrad_error* ongrad_op_asin(const ongrad_scope* scope, const ongrad_op_asin_args* args, ongrad_op_asin_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_asin_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_asin_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_asin_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Asin", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_asinh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_asinh_inst;
/** The inverse hyperbolic sine. */
static inline ongrad_error* ongrad_op_asinh(const ongrad_scope* scope, const ongrad_op_asinh_args* args, ongrad_op_asinh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_asinh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_asinh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_asinh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Asinh", fields, args, inst);
}

typedef struct { const char* name; const void* ref; const void* value; } ongrad_op_assign_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* ref; const ongrad_input* value; } ongrad_op_assign_inst;
/** Sets a variable, and gives its new value. */
static inline ongrad_error* ongrad_op_assign(const ongrad_scope* scope, const ongrad_op_assign_args* args, ongrad_op_assign_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "ref", offsetof(ongrad_op_assign_args, ref)},
    {ONGRAD_FIELD_OPERAND, "value", offsetof(ongrad_op_assign_args, value)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_assign_inst, output)},
    {ONGRAD_FIELD_INPUT, "ref", offsetof(ongrad_op_assign_inst, ref)},
    {ONGRAD_FIELD_INPUT, "value", offsetof(ongrad_op_assign_inst, value)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Assign", fields, args, inst);
}

typedef struct { const char* name; const void* ref; const void* value; } ongrad_op_assign_add_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* ref; const ongrad_input* value; } ongrad_op_assign_add_inst;
/** Adds to a variable, and gives its new value. */
static inline ongrad_error* ongrad_op_assign_add(const ongrad_scope* scope, const ongrad_op_assign_add_args* args, ongrad_op_assign_add_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "ref", offsetof(ongrad_op_assign_add_args, ref)},
    {ONGRAD_FIELD_OPERAND, "value", offsetof(ongrad_op_assign_add_args, value)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_assign_add_inst, output)},
    {ONGRAD_FIELD_INPUT, "ref", offsetof(ongrad_op_assign_add_inst, ref)},
    {ONGRAD_FIELD_INPUT, "value", offsetof(ongrad_op_assign_add_inst, value)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "AssignAdd", fields, args, inst);
}

typedef struct { const char* name; const void* ref; const void* value; } ongrad_op_assign_sub_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* ref; const ongrad_input* value; } ongrad_op_assign_sub_inst;
/** Subtracts from a variable, and gives its new value. */
static inline ongrad_error* ongrad_op_assign_sub(const ongrad_scope* scope, const ongrad_op_assign_sub_args* args, ongrad_op_assign_sub_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "ref", offsetof(ongrad_op_assign_sub_args, ref)},
    {ONGRAD_FIELD_OPERAND, "value", offsetof(ongrad_op_assign_sub_args, value)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_assign_sub_inst, output)},
    {ONGRAD_FIELD_INPUT, "ref", offsetof(ongrad_op_assign_sub_inst, ref)},
    {ONGRAD_FIELD_INPUT, "value", offsetof(ongrad_op_assign_sub_inst, value)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "AssignSub", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_atan_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_atan_inst;
/** The inverse tangent. */
static inline ongrad_error* ongrad_op_atan(const ongrad_scope* scope, const ongrad_op_atan_args* args, ongrad_op_atan_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_atan_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_atan_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_atan_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Atan", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_atanh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_atanh_inst;
/** The inverse hyperbolic tangent. */
static inline ongrad_error* ongrad_op_atanh(const ongrad_scope* scope, const ongrad_op_atanh_args* args, ongrad_op_atanh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_atanh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_atanh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_atanh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Atanh", fields, args, inst);
}

typedef struct { const char* name; const void* Q; const void* K; const void* V; const void* attn_mask; const void* past_key; const void* past_value; const void* nonpad_kv_seqlen; ongrad_arg_int is_causal; ongrad_arg_int kv_num_heads; ongrad_arg_int q_num_heads; ongrad_arg_int qk_matmul_output_mode; ongrad_arg_float scale; ongrad_arg_float softcap; ongrad_arg_int softmax_precision; } ongrad_op_attention_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* present_key; const ongrad_output* present_value; const ongrad_output* qk_matmul_output; const ongrad_input* Q; const ongrad_input* K; const ongrad_input* V; const ongrad_input* attn_mask; const ongrad_input* past_key; const ongrad_input* past_value; const ongrad_input* nonpad_kv_seqlen; } ongrad_op_attention_inst;
/** softmax(scale * Q K' + mask) V, for each head. A query that may see no key gets zeros. */
static inline ongrad_error* ongrad_op_attention(const ongrad_scope* scope, const ongrad_op_attention_args* args, ongrad_op_attention_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "Q", offsetof(ongrad_op_attention_args, Q)},
    {ONGRAD_FIELD_OPERAND, "K", offsetof(ongrad_op_attention_args, K)},
    {ONGRAD_FIELD_OPERAND, "V", offsetof(ongrad_op_attention_args, V)},
    {ONGRAD_FIELD_OPERAND, "attn_mask", offsetof(ongrad_op_attention_args, attn_mask)},
    {ONGRAD_FIELD_OPERAND, "past_key", offsetof(ongrad_op_attention_args, past_key)},
    {ONGRAD_FIELD_OPERAND, "past_value", offsetof(ongrad_op_attention_args, past_value)},
    {ONGRAD_FIELD_OPERAND, "nonpad_kv_seqlen", offsetof(ongrad_op_attention_args, nonpad_kv_seqlen)},
    {ONGRAD_FIELD_INT, "is_causal", offsetof(ongrad_op_attention_args, is_causal)},
    {ONGRAD_FIELD_INT, "kv_num_heads", offsetof(ongrad_op_attention_args, kv_num_heads)},
    {ONGRAD_FIELD_INT, "q_num_heads", offsetof(ongrad_op_attention_args, q_num_heads)},
    {ONGRAD_FIELD_INT, "qk_matmul_output_mode", offsetof(ongrad_op_attention_args, qk_matmul_output_mode)},
    {ONGRAD_FIELD_FLOAT, "scale", offsetof(ongrad_op_attention_args, scale)},
    {ONGRAD_FIELD_FLOAT, "softcap", offsetof(ongrad_op_attention_args, softcap)},
    {ONGRAD_FIELD_INT, "softmax_precision", offsetof(ongrad_op_attention_args, softmax_precision)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_attention_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "present_key", offsetof(ongrad_op_attention_inst, present_key)},
    {ONGRAD_FIELD_OUTPUT, "present_value", offsetof(ongrad_op_attention_inst, present_value)},
    {ONGRAD_FIELD_OUTPUT, "qk_matmul_output", offsetof(ongrad_op_attention_inst, qk_matmul_output)},
    {ONGRAD_FIELD_INPUT, "Q", offsetof(ongrad_op_attention_inst, Q)},
    {ONGRAD_FIELD_INPUT, "K", offsetof(ongrad_op_attention_inst, K)},
    {ONGRAD_FIELD_INPUT, "V", offsetof(ongrad_op_attention_inst, V)},
    {ONGRAD_FIELD_INPUT, "attn_mask", offsetof(ongrad_op_attention_inst, attn_mask)},
    {ONGRAD_FIELD_INPUT, "past_key", offsetof(ongrad_op_attention_inst, past_key)},
    {ONGRAD_FIELD_INPUT, "past_value", offsetof(ongrad_op_attention_inst, past_value)},
    {ONGRAD_FIELD_INPUT, "nonpad_kv_seqlen", offsetof(ongrad_op_attention_inst, nonpad_kv_seqlen)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Attention", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints kernel_shape; ongrad_arg_int count_include_pad; ongrad_arg_int ceil_mode; ongrad_arg_ints dilations; } ongrad_op_average_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_average_pool_inst;
/** The mean of each window. */
static inline ongrad_error* ongrad_op_average_pool(const ongrad_scope* scope, const ongrad_op_average_pool_args* args, ongrad_op_average_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_average_pool_args, X)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_average_pool_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_average_pool_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_average_pool_args, strides)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_average_pool_args, kernel_shape)},
    {ONGRAD_FIELD_INT, "count_include_pad", offsetof(ongrad_op_average_pool_args, count_include_pad)},
    {ONGRAD_FIELD_INT, "ceil_mode", offsetof(ongrad_op_average_pool_args, ceil_mode)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_average_pool_args, dilations)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_average_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_average_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "AveragePool", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* scale; const void* B; const void* input_mean; const void* input_var; ongrad_arg_float epsilon; ongrad_arg_float momentum; ongrad_arg_int training_mode; } ongrad_op_batch_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* running_mean; const ongrad_output* running_var; const ongrad_input* X; const ongrad_input* scale; const ongrad_input* B; const ongrad_input* input_mean; const ongrad_input* input_var; } ongrad_op_batch_normalization_inst;
/** Normalises each channel by the batch's statistics in training, and otherwise by the given ones. */
static inline ongrad_error* ongrad_op_batch_normalization(const ongrad_scope* scope, const ongrad_op_batch_normalization_args* args, ongrad_op_batch_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_batch_normalization_args, X)},
    {ONGRAD_FIELD_OPERAND, "scale", offsetof(ongrad_op_batch_normalization_args, scale)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_batch_normalization_args, B)},
    {ONGRAD_FIELD_OPERAND, "input_mean", offsetof(ongrad_op_batch_normalization_args, input_mean)},
    {ONGRAD_FIELD_OPERAND, "input_var", offsetof(ongrad_op_batch_normalization_args, input_var)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_batch_normalization_args, epsilon)},
    {ONGRAD_FIELD_FLOAT, "momentum", offsetof(ongrad_op_batch_normalization_args, momentum)},
    {ONGRAD_FIELD_INT, "training_mode", offsetof(ongrad_op_batch_normalization_args, training_mode)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_batch_normalization_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "running_mean", offsetof(ongrad_op_batch_normalization_inst, running_mean)},
    {ONGRAD_FIELD_OUTPUT, "running_var", offsetof(ongrad_op_batch_normalization_inst, running_var)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_batch_normalization_inst, X)},
    {ONGRAD_FIELD_INPUT, "scale", offsetof(ongrad_op_batch_normalization_inst, scale)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_batch_normalization_inst, B)},
    {ONGRAD_FIELD_INPUT, "input_mean", offsetof(ongrad_op_batch_normalization_inst, input_mean)},
    {ONGRAD_FIELD_INPUT, "input_var", offsetof(ongrad_op_batch_normalization_inst, input_var)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BatchNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_float seed; ongrad_arg_int dtype; } ongrad_op_bernoulli_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_bernoulli_inst;
/** Draws 1 with each given probability, and otherwise 0. */
static inline ongrad_error* ongrad_op_bernoulli(const ongrad_scope* scope, const ongrad_op_bernoulli_args* args, ongrad_op_bernoulli_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_bernoulli_args, input)},
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_bernoulli_args, seed)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_bernoulli_args, dtype)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_bernoulli_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_bernoulli_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Bernoulli", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_bias_gelu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_bias_gelu_inst;
/** Gelu of A + B. */
static inline ongrad_error* ongrad_op_bias_gelu(const ongrad_scope* scope, const ongrad_op_bias_gelu_args* args, ongrad_op_bias_gelu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_bias_gelu_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_bias_gelu_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_bias_gelu_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_bias_gelu_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_bias_gelu_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BiasGelu", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float threshold; } ongrad_op_binarizer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_binarizer_inst;
/** 1 above the threshold, and 0 elsewhere. */
static inline ongrad_error* ongrad_op_binarizer(const ongrad_scope* scope, const ongrad_op_binarizer_args* args, ongrad_op_binarizer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_binarizer_args, X)},
    {ONGRAD_FIELD_FLOAT, "threshold", offsetof(ongrad_op_binarizer_args, threshold)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_binarizer_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_binarizer_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Binarizer", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int to; } ongrad_op_bit_cast_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_bit_cast_inst;
/** Reads the same bits as the dtype with the ONNX code `to`. */
static inline ongrad_error* ongrad_op_bit_cast(const ongrad_scope* scope, const ongrad_op_bit_cast_args* args, ongrad_op_bit_cast_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_bit_cast_args, input)},
    {ONGRAD_FIELD_INT, "to", offsetof(ongrad_op_bit_cast_args, to)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_bit_cast_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_bit_cast_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitCast", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* Y; const char* direction; } ongrad_op_bit_shift_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Z; const ongrad_input* X; const ongrad_input* Y; } ongrad_op_bit_shift_inst;
/** Shifts X by Y bits, to the LEFT or the RIGHT. */
static inline ongrad_error* ongrad_op_bit_shift(const ongrad_scope* scope, const ongrad_op_bit_shift_args* args, ongrad_op_bit_shift_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_bit_shift_args, X)},
    {ONGRAD_FIELD_OPERAND, "Y", offsetof(ongrad_op_bit_shift_args, Y)},
    {ONGRAD_FIELD_STRING, "direction", offsetof(ongrad_op_bit_shift_args, direction)},
    {ONGRAD_FIELD_OUTPUT, "Z", offsetof(ongrad_op_bit_shift_inst, Z)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_bit_shift_inst, X)},
    {ONGRAD_FIELD_INPUT, "Y", offsetof(ongrad_op_bit_shift_inst, Y)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitShift", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_bitwise_and_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_bitwise_and_inst;
/** The bits that both A and B have. */
static inline ongrad_error* ongrad_op_bitwise_and(const ongrad_scope* scope, const ongrad_op_bitwise_and_args* args, ongrad_op_bitwise_and_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_bitwise_and_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_bitwise_and_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_bitwise_and_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_bitwise_and_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_bitwise_and_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitwiseAnd", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_bitwise_not_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_bitwise_not_inst;
/** Flips every bit. */
static inline ongrad_error* ongrad_op_bitwise_not(const ongrad_scope* scope, const ongrad_op_bitwise_not_args* args, ongrad_op_bitwise_not_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_bitwise_not_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_bitwise_not_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_bitwise_not_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitwiseNot", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_bitwise_or_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_bitwise_or_inst;
/** The bits that A or B has. */
static inline ongrad_error* ongrad_op_bitwise_or(const ongrad_scope* scope, const ongrad_op_bitwise_or_args* args, ongrad_op_bitwise_or_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_bitwise_or_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_bitwise_or_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_bitwise_or_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_bitwise_or_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_bitwise_or_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitwiseOr", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_bitwise_xor_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_bitwise_xor_inst;
/** The bits in which A and B differ. */
static inline ongrad_error* ongrad_op_bitwise_xor(const ongrad_scope* scope, const ongrad_op_bitwise_xor_args* args, ongrad_op_bitwise_xor_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_bitwise_xor_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_bitwise_xor_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_bitwise_xor_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_bitwise_xor_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_bitwise_xor_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BitwiseXor", fields, args, inst);
}

typedef struct { const char* name; const void* size; ongrad_arg_int output_datatype; ongrad_arg_int periodic; } ongrad_op_blackman_window_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* size; } ongrad_op_blackman_window_inst;
/** Blackman's window. */
static inline ongrad_error* ongrad_op_blackman_window(const ongrad_scope* scope, const ongrad_op_blackman_window_args* args, ongrad_op_blackman_window_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "size", offsetof(ongrad_op_blackman_window_args, size)},
    {ONGRAD_FIELD_INT, "output_datatype", offsetof(ongrad_op_blackman_window_args, output_datatype)},
    {ONGRAD_FIELD_INT, "periodic", offsetof(ongrad_op_blackman_window_args, periodic)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_blackman_window_inst, output)},
    {ONGRAD_FIELD_INPUT, "size", offsetof(ongrad_op_blackman_window_inst, size)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BlackmanWindow", fields, args, inst);
}

typedef struct { const char* name; const void* a_shape; const void* b_shape; const char* convention; } ongrad_op_broadcast_gradient_args_args;
typedef struct { const ongrad_operation* op; const ongrad_output* a_axes; const ongrad_output* b_axes; const ongrad_input* a_shape; const ongrad_input* b_shape; } ongrad_op_broadcast_gradient_args_inst;
/** For two shapes that broadcast, the axes that the gradient of each is summed over. */
static inline ongrad_error* ongrad_op_broadcast_gradient_args(const ongrad_scope* scope, const ongrad_op_broadcast_gradient_args_args* args, ongrad_op_broadcast_gradient_args_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "a_shape", offsetof(ongrad_op_broadcast_gradient_args_args, a_shape)},
    {ONGRAD_FIELD_OPERAND, "b_shape", offsetof(ongrad_op_broadcast_gradient_args_args, b_shape)},
    {ONGRAD_FIELD_STRING, "convention", offsetof(ongrad_op_broadcast_gradient_args_args, convention)},
    {ONGRAD_FIELD_OUTPUT, "a_axes", offsetof(ongrad_op_broadcast_gradient_args_inst, a_axes)},
    {ONGRAD_FIELD_OUTPUT, "b_axes", offsetof(ongrad_op_broadcast_gradient_args_inst, b_axes)},
    {ONGRAD_FIELD_INPUT, "a_shape", offsetof(ongrad_op_broadcast_gradient_args_inst, a_shape)},
    {ONGRAD_FIELD_INPUT, "b_shape", offsetof(ongrad_op_broadcast_gradient_args_inst, b_shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "BroadcastGradientArgs", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int to; ongrad_arg_int saturate; const char* round_mode; } ongrad_op_cast_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_cast_inst;
/** Converts to the dtype with the ONNX code `to`. */
static inline ongrad_error* ongrad_op_cast(const ongrad_scope* scope, const ongrad_op_cast_args* args, ongrad_op_cast_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_cast_args, input)},
    {ONGRAD_FIELD_INT, "to", offsetof(ongrad_op_cast_args, to)},
    {ONGRAD_FIELD_INT, "saturate", offsetof(ongrad_op_cast_args, saturate)},
    {ONGRAD_FIELD_STRING, "round_mode", offsetof(ongrad_op_cast_args, round_mode)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_cast_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_cast_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Cast", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* target_type; ongrad_arg_int saturate; const char* round_mode; } ongrad_op_cast_like_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* target_type; } ongrad_op_cast_like_inst;
/** Converts to the dtype of target_type. */
static inline ongrad_error* ongrad_op_cast_like(const ongrad_scope* scope, const ongrad_op_cast_like_args* args, ongrad_op_cast_like_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_cast_like_args, input)},
    {ONGRAD_FIELD_OPERAND, "target_type", offsetof(ongrad_op_cast_like_args, target_type)},
    {ONGRAD_FIELD_INT, "saturate", offsetof(ongrad_op_cast_like_args, saturate)},
    {ONGRAD_FIELD_STRING, "round_mode", offsetof(ongrad_op_cast_like_args, round_mode)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_cast_like_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_cast_like_inst, input)},
    {ONGRAD_FIELD_INPUT, "target_type", offsetof(ongrad_op_cast_like_inst, target_type)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "CastLike", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* weight; const void* bias; const void* past_state; const char* activation; ongrad_arg_int dilation; } ongrad_op_causal_conv_with_state_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* present_state; const ongrad_input* input; const ongrad_input* weight; const ongrad_input* bias; const ongrad_input* past_state; } ongrad_op_causal_conv_with_state_inst;
/** A depthwise convolution over the present and the past, and the state to go on from. */
static inline ongrad_error* ongrad_op_causal_conv_with_state(const ongrad_scope* scope, const ongrad_op_causal_conv_with_state_args* args, ongrad_op_causal_conv_with_state_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_causal_conv_with_state_args, input)},
    {ONGRAD_FIELD_OPERAND, "weight", offsetof(ongrad_op_causal_conv_with_state_args, weight)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_causal_conv_with_state_args, bias)},
    {ONGRAD_FIELD_OPERAND, "past_state", offsetof(ongrad_op_causal_conv_with_state_args, past_state)},
    {ONGRAD_FIELD_STRING, "activation", offsetof(ongrad_op_causal_conv_with_state_args, activation)},
    {ONGRAD_FIELD_INT, "dilation", offsetof(ongrad_op_causal_conv_with_state_args, dilation)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_causal_conv_with_state_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "present_state", offsetof(ongrad_op_causal_conv_with_state_inst, present_state)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_causal_conv_with_state_inst, input)},
    {ONGRAD_FIELD_INPUT, "weight", offsetof(ongrad_op_causal_conv_with_state_inst, weight)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_causal_conv_with_state_inst, bias)},
    {ONGRAD_FIELD_INPUT, "past_state", offsetof(ongrad_op_causal_conv_with_state_inst, past_state)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "CausalConvWithState", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_ceil_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_ceil_inst;
/** Rounds up. */
static inline ongrad_error* ongrad_op_ceil(const ongrad_scope* scope, const ongrad_op_ceil_args* args, ongrad_op_ceil_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_ceil_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_ceil_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_ceil_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Ceil", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_celu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_celu_inst;
/** X where it is positive, and alpha * (exp(X / alpha) - 1) elsewhere. */
static inline ongrad_error* ongrad_op_celu(const ongrad_scope* scope, const ongrad_op_celu_args* args, ongrad_op_celu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_celu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_celu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_celu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_celu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Celu", fields, args, inst);
}

typedef struct { const char* name; const void* input_data; const void* shape; ongrad_arg_ints axes; } ongrad_op_center_crop_pad_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output_data; const ongrad_input* input_data; const ongrad_input* shape; } ongrad_op_center_crop_pad_inst;
/** Crops or pads with zeros around the centre, to the given sizes. */
static inline ongrad_error* ongrad_op_center_crop_pad(const ongrad_scope* scope, const ongrad_op_center_crop_pad_args* args, ongrad_op_center_crop_pad_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input_data", offsetof(ongrad_op_center_crop_pad_args, input_data)},
    {ONGRAD_FIELD_OPERAND, "shape", offsetof(ongrad_op_center_crop_pad_args, shape)},
    {ONGRAD_FIELD_INTS, "axes", offsetof(ongrad_op_center_crop_pad_args, axes)},
    {ONGRAD_FIELD_OUTPUT, "output_data", offsetof(ongrad_op_center_crop_pad_inst, output_data)},
    {ONGRAD_FIELD_INPUT, "input_data", offsetof(ongrad_op_center_crop_pad_inst, input_data)},
    {ONGRAD_FIELD_INPUT, "shape", offsetof(ongrad_op_center_crop_pad_inst, shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "CenterCropPad", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* min; const void* max; } ongrad_op_clip_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* min; const ongrad_input* max; } ongrad_op_clip_inst;
/** Limits the input to the range from min to max. */
static inline ongrad_error* ongrad_op_clip(const ongrad_scope* scope, const ongrad_op_clip_args* args, ongrad_op_clip_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_clip_args, input)},
    {ONGRAD_FIELD_OPERAND, "min", offsetof(ongrad_op_clip_args, min)},
    {ONGRAD_FIELD_OPERAND, "max", offsetof(ongrad_op_clip_args, max)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_clip_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_clip_inst, input)},
    {ONGRAD_FIELD_INPUT, "min", offsetof(ongrad_op_clip_inst, min)},
    {ONGRAD_FIELD_INPUT, "max", offsetof(ongrad_op_clip_inst, max)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Clip", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* image_shape; const void* block_shape; ongrad_arg_ints dilations; ongrad_arg_ints pads; ongrad_arg_ints strides; } ongrad_op_col2_im_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* image_shape; const ongrad_input* block_shape; } ongrad_op_col2_im_inst;
/** Adds sliding blocks, given as columns, into images. */
static inline ongrad_error* ongrad_op_col2_im(const ongrad_scope* scope, const ongrad_op_col2_im_args* args, ongrad_op_col2_im_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_col2_im_args, input)},
    {ONGRAD_FIELD_OPERAND, "image_shape", offsetof(ongrad_op_col2_im_args, image_shape)},
    {ONGRAD_FIELD_OPERAND, "block_shape", offsetof(ongrad_op_col2_im_args, block_shape)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_col2_im_args, dilations)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_col2_im_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_col2_im_args, strides)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_col2_im_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_col2_im_inst, input)},
    {ONGRAD_FIELD_INPUT, "image_shape", offsetof(ongrad_op_col2_im_inst, image_shape)},
    {ONGRAD_FIELD_INPUT, "block_shape", offsetof(ongrad_op_col2_im_inst, block_shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Col2Im", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* condition; ongrad_arg_int axis; } ongrad_op_compress_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* condition; } ongrad_op_compress_inst;
/** The slices along an axis, or the elements, for which the condition holds. */
static inline ongrad_error* ongrad_op_compress(const ongrad_scope* scope, const ongrad_op_compress_args* args, ongrad_op_compress_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_compress_args, input)},
    {ONGRAD_FIELD_OPERAND, "condition", offsetof(ongrad_op_compress_args, condition)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_compress_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_compress_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_compress_inst, input)},
    {ONGRAD_FIELD_INPUT, "condition", offsetof(ongrad_op_compress_inst, condition)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Compress", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands inputs; ongrad_arg_int axis; } ongrad_op_concat_args;
typedef struct { const ongrad_operation* op; const ongrad_output* concat_result; ongrad_index_range inputs; } ongrad_op_concat_inst;
/** Joins the inputs along an axis. */
static inline ongrad_error* ongrad_op_concat(const ongrad_scope* scope, const ongrad_op_concat_args* args, ongrad_op_concat_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "inputs", offsetof(ongrad_op_concat_args, inputs)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_concat_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "concat_result", offsetof(ongrad_op_concat_inst, concat_result)},
    {ONGRAD_FIELD_INPUTS, "inputs", offsetof(ongrad_op_concat_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Concat", fields, args, inst);
}

typedef struct { const char* name; const ongrad_tensor* value; ongrad_arg_float value_float; ongrad_arg_floats value_floats; ongrad_arg_int value_int; ongrad_arg_ints value_ints; const char* value_string; ongrad_arg_strings value_strings; } ongrad_op_constant_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; } ongrad_op_constant_inst;
/** A fixed tensor, from exactly one of the attributes. */
static inline ongrad_error* ongrad_op_constant(const ongrad_scope* scope, const ongrad_op_constant_args* args, ongrad_op_constant_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_TENSOR, "value", offsetof(ongrad_op_constant_args, value)},
    {ONGRAD_FIELD_FLOAT, "value_float", offsetof(ongrad_op_constant_args, value_float)},
    {ONGRAD_FIELD_FLOATS, "value_floats", offsetof(ongrad_op_constant_args, value_floats)},
    {ONGRAD_FIELD_INT, "value_int", offsetof(ongrad_op_constant_args, value_int)},
    {ONGRAD_FIELD_INTS, "value_ints", offsetof(ongrad_op_constant_args, value_ints)},
    {ONGRAD_FIELD_STRING, "value_string", offsetof(ongrad_op_constant_args, value_string)},
    {ONGRAD_FIELD_STRINGS, "value_strings", offsetof(ongrad_op_constant_args, value_strings)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_constant_inst, output)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Constant", fields, args, inst);
}

typedef struct { const char* name; const void* input; const ongrad_tensor* value; } ongrad_op_constant_of_shape_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_constant_of_shape_inst;
/** A tensor of the given shape, filled with one value (float32 0 by default). */
static inline ongrad_error* ongrad_op_constant_of_shape(const ongrad_scope* scope, const ongrad_op_constant_of_shape_args* args, ongrad_op_constant_of_shape_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_constant_of_shape_args, input)},
    {ONGRAD_FIELD_TENSOR, "value", offsetof(ongrad_op_constant_of_shape_args, value)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_constant_of_shape_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_constant_of_shape_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ConstantOfShape", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* B; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints dilations; ongrad_arg_int group; ongrad_arg_ints kernel_shape; } ongrad_op_conv_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* W; const ongrad_input* B; } ongrad_op_conv_inst;
/** Slides the filters W over the images X, and adds the bias B. */
static inline ongrad_error* ongrad_op_conv(const ongrad_scope* scope, const ongrad_op_conv_args* args, ongrad_op_conv_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_conv_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_conv_args, W)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_conv_args, B)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_conv_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_conv_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_conv_args, strides)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_conv_args, dilations)},
    {ONGRAD_FIELD_INT, "group", offsetof(ongrad_op_conv_args, group)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_conv_args, kernel_shape)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_conv_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_conv_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_conv_inst, W)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_conv_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Conv", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* w; const void* x_zero_point; const void* w_zero_point; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints dilations; ongrad_arg_int group; ongrad_arg_ints kernel_shape; } ongrad_op_conv_integer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* w; const ongrad_input* x_zero_point; const ongrad_input* w_zero_point; } ongrad_op_conv_integer_inst;
/** The convolution of x and w, each less its zero point. */
static inline ongrad_error* ongrad_op_conv_integer(const ongrad_scope* scope, const ongrad_op_conv_integer_args* args, ongrad_op_conv_integer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_conv_integer_args, x)},
    {ONGRAD_FIELD_OPERAND, "w", offsetof(ongrad_op_conv_integer_args, w)},
    {ONGRAD_FIELD_OPERAND, "x_zero_point", offsetof(ongrad_op_conv_integer_args, x_zero_point)},
    {ONGRAD_FIELD_OPERAND, "w_zero_point", offsetof(ongrad_op_conv_integer_args, w_zero_point)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_conv_integer_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_conv_integer_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_conv_integer_args, strides)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_conv_integer_args, dilations)},
    {ONGRAD_FIELD_INT, "group", offsetof(ongrad_op_conv_integer_args, group)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_conv_integer_args, kernel_shape)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_conv_integer_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_conv_integer_inst, x)},
    {ONGRAD_FIELD_INPUT, "w", offsetof(ongrad_op_conv_integer_inst, w)},
    {ONGRAD_FIELD_INPUT, "x_zero_point", offsetof(ongrad_op_conv_integer_inst, x_zero_point)},
    {ONGRAD_FIELD_INPUT, "w_zero_point", offsetof(ongrad_op_conv_integer_inst, w_zero_point)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ConvInteger", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* B; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints dilations; ongrad_arg_int group; ongrad_arg_ints kernel_shape; ongrad_arg_ints output_padding; ongrad_arg_ints output_shape; } ongrad_op_conv_transpose_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* W; const ongrad_input* B; } ongrad_op_conv_transpose_inst;
/** The adjoint of Conv, which enlarges images, plus the bias B. */
static inline ongrad_error* ongrad_op_conv_transpose(const ongrad_scope* scope, const ongrad_op_conv_transpose_args* args, ongrad_op_conv_transpose_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_conv_transpose_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_conv_transpose_args, W)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_conv_transpose_args, B)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_conv_transpose_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_conv_transpose_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_conv_transpose_args, strides)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_conv_transpose_args, dilations)},
    {ONGRAD_FIELD_INT, "group", offsetof(ongrad_op_conv_transpose_args, group)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_conv_transpose_args, kernel_shape)},
    {ONGRAD_FIELD_INTS, "output_padding", offsetof(ongrad_op_conv_transpose_args, output_padding)},
    {ONGRAD_FIELD_INTS, "output_shape", offsetof(ongrad_op_conv_transpose_args, output_shape)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_conv_transpose_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_conv_transpose_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_conv_transpose_inst, W)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_conv_transpose_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ConvTranspose", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_cos_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_cos_inst;
/** The cosine. */
static inline ongrad_error* ongrad_op_cos(const ongrad_scope* scope, const ongrad_op_cos_args* args, ongrad_op_cos_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_cos_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_cos_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_cos_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Cos", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_cosh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_cosh_inst;
/** The hyperbolic cosine. */
static inline ongrad_error* ongrad_op_cosh(const ongrad_scope* scope, const ongrad_op_cosh_args* args, ongrad_op_cosh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_cosh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_cosh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_cosh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Cosh", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* axis; ongrad_arg_int exclusive; ongrad_arg_int reverse; } ongrad_op_cum_prod_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* axis; } ongrad_op_cum_prod_inst;
/** Running products along an axis. */
static inline ongrad_error* ongrad_op_cum_prod(const ongrad_scope* scope, const ongrad_op_cum_prod_args* args, ongrad_op_cum_prod_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_cum_prod_args, x)},
    {ONGRAD_FIELD_OPERAND, "axis", offsetof(ongrad_op_cum_prod_args, axis)},
    {ONGRAD_FIELD_INT, "exclusive", offsetof(ongrad_op_cum_prod_args, exclusive)},
    {ONGRAD_FIELD_INT, "reverse", offsetof(ongrad_op_cum_prod_args, reverse)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_cum_prod_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_cum_prod_inst, x)},
    {ONGRAD_FIELD_INPUT, "axis", offsetof(ongrad_op_cum_prod_inst, axis)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "CumProd", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* axis; ongrad_arg_int exclusive; ongrad_arg_int reverse; } ongrad_op_cum_sum_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* axis; } ongrad_op_cum_sum_inst;
/** Running sums along an axis. */
static inline ongrad_error* ongrad_op_cum_sum(const ongrad_scope* scope, const ongrad_op_cum_sum_args* args, ongrad_op_cum_sum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_cum_sum_args, x)},
    {ONGRAD_FIELD_OPERAND, "axis", offsetof(ongrad_op_cum_sum_args, axis)},
    {ONGRAD_FIELD_INT, "exclusive", offsetof(ongrad_op_cum_sum_args, exclusive)},
    {ONGRAD_FIELD_INT, "reverse", offsetof(ongrad_op_cum_sum_args, reverse)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_cum_sum_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_cum_sum_inst, x)},
    {ONGRAD_FIELD_INPUT, "axis", offsetof(ongrad_op_cum_sum_inst, axis)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "CumSum", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* dft_length; const void* axis; ongrad_arg_int inverse; ongrad_arg_int onesided; } ongrad_op_dft_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* dft_length; const ongrad_input* axis; } ongrad_op_dft_inst;
/** The discrete Fourier transform along an axis, or its inverse. The last axis has the complex parts. */
static inline ongrad_error* ongrad_op_dft(const ongrad_scope* scope, const ongrad_op_dft_args* args, ongrad_op_dft_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_dft_args, input)},
    {ONGRAD_FIELD_OPERAND, "dft_length", offsetof(ongrad_op_dft_args, dft_length)},
    {ONGRAD_FIELD_OPERAND, "axis", offsetof(ongrad_op_dft_args, axis)},
    {ONGRAD_FIELD_INT, "inverse", offsetof(ongrad_op_dft_args, inverse)},
    {ONGRAD_FIELD_INT, "onesided", offsetof(ongrad_op_dft_args, onesided)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_dft_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_dft_inst, input)},
    {ONGRAD_FIELD_INPUT, "dft_length", offsetof(ongrad_op_dft_inst, dft_length)},
    {ONGRAD_FIELD_INPUT, "axis", offsetof(ongrad_op_dft_inst, axis)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "DFT", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* offset; const void* B; const void* mask; ongrad_arg_ints dilations; ongrad_arg_int group; ongrad_arg_ints kernel_shape; ongrad_arg_int offset_group; ongrad_arg_ints pads; ongrad_arg_ints strides; } ongrad_op_deform_conv_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* W; const ongrad_input* offset; const ongrad_input* B; const ongrad_input* mask; } ongrad_op_deform_conv_inst;
/** A convolution whose taps are moved by offsets and scaled by a mask. */
static inline ongrad_error* ongrad_op_deform_conv(const ongrad_scope* scope, const ongrad_op_deform_conv_args* args, ongrad_op_deform_conv_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_deform_conv_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_deform_conv_args, W)},
    {ONGRAD_FIELD_OPERAND, "offset", offsetof(ongrad_op_deform_conv_args, offset)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_deform_conv_args, B)},
    {ONGRAD_FIELD_OPERAND, "mask", offsetof(ongrad_op_deform_conv_args, mask)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_deform_conv_args, dilations)},
    {ONGRAD_FIELD_INT, "group", offsetof(ongrad_op_deform_conv_args, group)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_deform_conv_args, kernel_shape)},
    {ONGRAD_FIELD_INT, "offset_group", offsetof(ongrad_op_deform_conv_args, offset_group)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_deform_conv_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_deform_conv_args, strides)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_deform_conv_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_deform_conv_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_deform_conv_inst, W)},
    {ONGRAD_FIELD_INPUT, "offset", offsetof(ongrad_op_deform_conv_inst, offset)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_deform_conv_inst, B)},
    {ONGRAD_FIELD_INPUT, "mask", offsetof(ongrad_op_deform_conv_inst, mask)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "DeformConv", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int blocksize; const char* mode; } ongrad_op_depth_to_space_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_depth_to_space_inst;
/** Moves channels into square blocks of pixels. */
static inline ongrad_error* ongrad_op_depth_to_space(const ongrad_scope* scope, const ongrad_op_depth_to_space_args* args, ongrad_op_depth_to_space_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_depth_to_space_args, input)},
    {ONGRAD_FIELD_INT, "blocksize", offsetof(ongrad_op_depth_to_space_args, blocksize)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_depth_to_space_args, mode)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_depth_to_space_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_depth_to_space_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "DepthToSpace", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* x_scale; const void* x_zero_point; ongrad_arg_int axis; ongrad_arg_int block_size; ongrad_arg_int output_dtype; } ongrad_op_dequantize_linear_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* x_scale; const ongrad_input* x_zero_point; } ongrad_op_dequantize_linear_inst;
/** (x - x_zero_point) * x_scale. */
static inline ongrad_error* ongrad_op_dequantize_linear(const ongrad_scope* scope, const ongrad_op_dequantize_linear_args* args, ongrad_op_dequantize_linear_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_dequantize_linear_args, x)},
    {ONGRAD_FIELD_OPERAND, "x_scale", offsetof(ongrad_op_dequantize_linear_args, x_scale)},
    {ONGRAD_FIELD_OPERAND, "x_zero_point", offsetof(ongrad_op_dequantize_linear_args, x_zero_point)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_dequantize_linear_args, axis)},
    {ONGRAD_FIELD_INT, "block_size", offsetof(ongrad_op_dequantize_linear_args, block_size)},
    {ONGRAD_FIELD_INT, "output_dtype", offsetof(ongrad_op_dequantize_linear_args, output_dtype)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_dequantize_linear_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_dequantize_linear_inst, x)},
    {ONGRAD_FIELD_INPUT, "x_scale", offsetof(ongrad_op_dequantize_linear_inst, x_scale)},
    {ONGRAD_FIELD_INPUT, "x_zero_point", offsetof(ongrad_op_dequantize_linear_inst, x_zero_point)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "DequantizeLinear", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_det_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_det_inst;
/** The determinant of each matrix. */
static inline ongrad_error* ongrad_op_det(const ongrad_scope* scope, const ongrad_op_det_args* args, ongrad_op_det_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_det_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_det_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_det_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Det", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_div_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_div_inst;
/** A / B, broadcasting. Integers round towards zero. */
static inline ongrad_error* ongrad_op_div(const ongrad_scope* scope, const ongrad_op_div_args* args, ongrad_op_div_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_div_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_div_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_div_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_div_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_div_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Div", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* ratio; const void* training_mode; ongrad_arg_int seed; } ongrad_op_dropout_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* mask; const ongrad_input* data; const ongrad_input* ratio; const ongrad_input* training_mode; } ongrad_op_dropout_inst;
/** In training, zeroes a random share of the elements and scales up the others. */
static inline ongrad_error* ongrad_op_dropout(const ongrad_scope* scope, const ongrad_op_dropout_args* args, ongrad_op_dropout_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_dropout_args, data)},
    {ONGRAD_FIELD_OPERAND, "ratio", offsetof(ongrad_op_dropout_args, ratio)},
    {ONGRAD_FIELD_OPERAND, "training_mode", offsetof(ongrad_op_dropout_args, training_mode)},
    {ONGRAD_FIELD_INT, "seed", offsetof(ongrad_op_dropout_args, seed)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_dropout_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "mask", offsetof(ongrad_op_dropout_inst, mask)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_dropout_inst, data)},
    {ONGRAD_FIELD_INPUT, "ratio", offsetof(ongrad_op_dropout_inst, ratio)},
    {ONGRAD_FIELD_INPUT, "training_mode", offsetof(ongrad_op_dropout_inst, training_mode)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Dropout", fields, args, inst);
}

typedef struct { const char* name; const void* x; } ongrad_op_dynamic_quantize_linear_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_output* y_scale; const ongrad_output* y_zero_point; const ongrad_input* x; } ongrad_op_dynamic_quantize_linear_inst;
/** Quantizes x to uint8 over its own range, widened to include 0. */
static inline ongrad_error* ongrad_op_dynamic_quantize_linear(const ongrad_scope* scope, const ongrad_op_dynamic_quantize_linear_args* args, ongrad_op_dynamic_quantize_linear_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_dynamic_quantize_linear_args, x)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_dynamic_quantize_linear_inst, y)},
    {ONGRAD_FIELD_OUTPUT, "y_scale", offsetof(ongrad_op_dynamic_quantize_linear_inst, y_scale)},
    {ONGRAD_FIELD_OUTPUT, "y_zero_point", offsetof(ongrad_op_dynamic_quantize_linear_inst, y_zero_point)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_dynamic_quantize_linear_inst, x)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "DynamicQuantizeLinear", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands Inputs; const char* equation; } ongrad_op_einsum_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Output; ongrad_index_range Inputs; } ongrad_op_einsum_inst;
/** Sums of products, by an equation such as ij,jk->ik. */
static inline ongrad_error* ongrad_op_einsum(const ongrad_scope* scope, const ongrad_op_einsum_args* args, ongrad_op_einsum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "Inputs", offsetof(ongrad_op_einsum_args, Inputs)},
    {ONGRAD_FIELD_STRING, "equation", offsetof(ongrad_op_einsum_args, equation)},
    {ONGRAD_FIELD_OUTPUT, "Output", offsetof(ongrad_op_einsum_inst, Output)},
    {ONGRAD_FIELD_INPUTS, "Inputs", offsetof(ongrad_op_einsum_inst, Inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Einsum", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_elu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_elu_inst;
/** X where it is positive, and alpha * (exp(X) - 1) elsewhere. */
static inline ongrad_error* ongrad_op_elu(const ongrad_scope* scope, const ongrad_op_elu_args* args, ongrad_op_elu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_elu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_elu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_elu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_elu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Elu", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_equal_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_equal_inst;
/** A == B, broadcasting. */
static inline ongrad_error* ongrad_op_equal(const ongrad_scope* scope, const ongrad_op_equal_args* args, ongrad_op_equal_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_equal_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_equal_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_equal_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_equal_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_equal_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Equal", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_erf_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_erf_inst;
/** The error function. */
static inline ongrad_error* ongrad_op_erf(const ongrad_scope* scope, const ongrad_op_erf_args* args, ongrad_op_erf_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_erf_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_erf_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_erf_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Erf", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_exp_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_exp_inst;
/** The exponential. */
static inline ongrad_error* ongrad_op_exp(const ongrad_scope* scope, const ongrad_op_exp_args* args, ongrad_op_exp_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_exp_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_exp_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_exp_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Exp", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* shape; } ongrad_op_expand_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* shape; } ongrad_op_expand_inst;
/** Broadcasts the input against a shape. */
static inline ongrad_error* ongrad_op_expand(const ongrad_scope* scope, const ongrad_op_expand_args* args, ongrad_op_expand_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_expand_args, input)},
    {ONGRAD_FIELD_OPERAND, "shape", offsetof(ongrad_op_expand_args, shape)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_expand_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_expand_inst, input)},
    {ONGRAD_FIELD_INPUT, "shape", offsetof(ongrad_op_expand_inst, shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Expand", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_expm1_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_expm1_inst;
/** exp(input) - 1, exact also near 0. */
static inline ongrad_error* ongrad_op_expm1(const ongrad_scope* scope, const ongrad_op_expm1_args* args, ongrad_op_expm1_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_expm1_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_expm1_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_expm1_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Expm1", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int dtype; ongrad_arg_int k; } ongrad_op_eye_like_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_eye_like_inst;
/** A matrix of the input's shape, with ones on diagonal k. */
static inline ongrad_error* ongrad_op_eye_like(const ongrad_scope* scope, const ongrad_op_eye_like_args* args, ongrad_op_eye_like_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_eye_like_args, input)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_eye_like_args, dtype)},
    {ONGRAD_FIELD_INT, "k", offsetof(ongrad_op_eye_like_args, k)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_eye_like_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_eye_like_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "EyeLike", fields, args, inst);
}

typedef struct { const char* name; const void* inputs; ongrad_arg_float min; ongrad_arg_float max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_args_args;
typedef struct { const ongrad_operation* op; const ongrad_output* outputs; const ongrad_input* inputs; } ongrad_op_fake_quant_with_min_max_args_inst;
/** Rounds to 2^num_bits levels between the attributes min and max. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_args(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_args_args* args, ongrad_op_fake_quant_with_min_max_args_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_args_args, inputs)},
    {ONGRAD_FIELD_FLOAT, "min", offsetof(ongrad_op_fake_quant_with_min_max_args_args, min)},
    {ONGRAD_FIELD_FLOAT, "max", offsetof(ongrad_op_fake_quant_with_min_max_args_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_args_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_args_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "outputs", offsetof(ongrad_op_fake_quant_with_min_max_args_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_args_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxArgs", fields, args, inst);
}

typedef struct { const char* name; const void* gradients; const void* inputs; ongrad_arg_float min; ongrad_arg_float max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_args_gradient_args;
typedef struct { const ongrad_operation* op; const ongrad_output* backprops; const ongrad_input* gradients; const ongrad_input* inputs; } ongrad_op_fake_quant_with_min_max_args_gradient_inst;
/** The gradients of the operator of the same name. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_args_gradient(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_args_gradient_args* args, ongrad_op_fake_quant_with_min_max_args_gradient_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, gradients)},
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, inputs)},
    {ONGRAD_FIELD_FLOAT, "min", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, min)},
    {ONGRAD_FIELD_FLOAT, "max", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "backprops", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_inst, backprops)},
    {ONGRAD_FIELD_INPUT, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_inst, gradients)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_args_gradient_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxArgsGradient", fields, args, inst);
}

typedef struct { const char* name; const void* inputs; const void* min; const void* max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_vars_args;
typedef struct { const ongrad_operation* op; const ongrad_output* outputs; const ongrad_input* inputs; const ongrad_input* min; const ongrad_input* max; } ongrad_op_fake_quant_with_min_max_vars_inst;
/** Rounds to 2^num_bits levels between the scalars min and max. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_vars(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_vars_args* args, ongrad_op_fake_quant_with_min_max_vars_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_args, inputs)},
    {ONGRAD_FIELD_OPERAND, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_args, min)},
    {ONGRAD_FIELD_OPERAND, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_vars_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_vars_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "outputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_inst, inputs)},
    {ONGRAD_FIELD_INPUT, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_inst, min)},
    {ONGRAD_FIELD_INPUT, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_inst, max)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxVars", fields, args, inst);
}

typedef struct { const char* name; const void* gradients; const void* inputs; const void* min; const void* max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_vars_gradient_args;
typedef struct { const ongrad_operation* op; const ongrad_output* backprops_wrt_input; const ongrad_output* backprop_wrt_min; const ongrad_output* backprop_wrt_max; const ongrad_input* gradients; const ongrad_input* inputs; const ongrad_input* min; const ongrad_input* max; } ongrad_op_fake_quant_with_min_max_vars_gradient_inst;
/** The gradients of the operator of the same name. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_vars_gradient(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_vars_gradient_args* args, ongrad_op_fake_quant_with_min_max_vars_gradient_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, gradients)},
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, inputs)},
    {ONGRAD_FIELD_OPERAND, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, min)},
    {ONGRAD_FIELD_OPERAND, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "backprops_wrt_input", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, backprops_wrt_input)},
    {ONGRAD_FIELD_OUTPUT, "backprop_wrt_min", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, backprop_wrt_min)},
    {ONGRAD_FIELD_OUTPUT, "backprop_wrt_max", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, backprop_wrt_max)},
    {ONGRAD_FIELD_INPUT, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, gradients)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, inputs)},
    {ONGRAD_FIELD_INPUT, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, min)},
    {ONGRAD_FIELD_INPUT, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_gradient_inst, max)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxVarsGradient", fields, args, inst);
}

typedef struct { const char* name; const void* inputs; const void* min; const void* max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_vars_per_channel_args;
typedef struct { const ongrad_operation* op; const ongrad_output* outputs; const ongrad_input* inputs; const ongrad_input* min; const ongrad_input* max; } ongrad_op_fake_quant_with_min_max_vars_per_channel_inst;
/** Rounds to 2^num_bits levels, with a range for each position along the last axis. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_vars_per_channel(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_vars_per_channel_args* args, ongrad_op_fake_quant_with_min_max_vars_per_channel_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_args, inputs)},
    {ONGRAD_FIELD_OPERAND, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_args, min)},
    {ONGRAD_FIELD_OPERAND, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "outputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_inst, inputs)},
    {ONGRAD_FIELD_INPUT, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_inst, min)},
    {ONGRAD_FIELD_INPUT, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_inst, max)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxVarsPerChannel", fields, args, inst);
}

typedef struct { const char* name; const void* gradients; const void* inputs; const void* min; const void* max; ongrad_arg_int num_bits; ongrad_arg_int narrow_range; } ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args;
typedef struct { const ongrad_operation* op; const ongrad_output* backprops_wrt_input; const ongrad_output* backprop_wrt_min; const ongrad_output* backprop_wrt_max; const ongrad_input* gradients; const ongrad_input* inputs; const ongrad_input* min; const ongrad_input* max; } ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst;
/** The gradients of the operator of the same name. */
static inline ongrad_error* ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient(const ongrad_scope* scope, const ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args* args, ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, gradients)},
    {ONGRAD_FIELD_OPERAND, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, inputs)},
    {ONGRAD_FIELD_OPERAND, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, min)},
    {ONGRAD_FIELD_OPERAND, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, max)},
    {ONGRAD_FIELD_INT, "num_bits", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, num_bits)},
    {ONGRAD_FIELD_INT, "narrow_range", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args, narrow_range)},
    {ONGRAD_FIELD_OUTPUT, "backprops_wrt_input", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, backprops_wrt_input)},
    {ONGRAD_FIELD_OUTPUT, "backprop_wrt_min", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, backprop_wrt_min)},
    {ONGRAD_FIELD_OUTPUT, "backprop_wrt_max", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, backprop_wrt_max)},
    {ONGRAD_FIELD_INPUT, "gradients", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, gradients)},
    {ONGRAD_FIELD_INPUT, "inputs", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, inputs)},
    {ONGRAD_FIELD_INPUT, "min", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, min)},
    {ONGRAD_FIELD_INPUT, "max", offsetof(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst, max)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FakeQuantWithMinMaxVarsPerChannelGradient", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* bias; } ongrad_op_fast_gelu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* bias; } ongrad_op_fast_gelu_inst;
/** Gelu by tanh, of X + bias. */
static inline ongrad_error* ongrad_op_fast_gelu(const ongrad_scope* scope, const ongrad_op_fast_gelu_args* args, ongrad_op_fast_gelu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_fast_gelu_args, X)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_fast_gelu_args, bias)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_fast_gelu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_fast_gelu_inst, X)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_fast_gelu_inst, bias)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FastGelu", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int axis; } ongrad_op_flatten_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_flatten_inst;
/** A matrix whose rows are the axes before `axis`, and whose columns are the rest. */
static inline ongrad_error* ongrad_op_flatten(const ongrad_scope* scope, const ongrad_op_flatten_args* args, ongrad_op_flatten_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_flatten_args, input)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_flatten_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_flatten_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_flatten_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Flatten", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_floor_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_floor_inst;
/** Rounds down. */
static inline ongrad_error* ongrad_op_floor(const ongrad_scope* scope, const ongrad_op_floor_args* args, ongrad_op_floor_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_floor_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_floor_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_floor_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Floor", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; ongrad_arg_float alpha; ongrad_arg_int transA; ongrad_arg_int transB; ongrad_arg_int transBatchA; ongrad_arg_int transBatchB; } ongrad_op_fused_mat_mul_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; } ongrad_op_fused_mat_mul_inst;
/** alpha * A * B, with A and B transposed if asked. */
static inline ongrad_error* ongrad_op_fused_mat_mul(const ongrad_scope* scope, const ongrad_op_fused_mat_mul_args* args, ongrad_op_fused_mat_mul_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_fused_mat_mul_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_fused_mat_mul_args, B)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_fused_mat_mul_args, alpha)},
    {ONGRAD_FIELD_INT, "transA", offsetof(ongrad_op_fused_mat_mul_args, transA)},
    {ONGRAD_FIELD_INT, "transB", offsetof(ongrad_op_fused_mat_mul_args, transB)},
    {ONGRAD_FIELD_INT, "transBatchA", offsetof(ongrad_op_fused_mat_mul_args, transBatchA)},
    {ONGRAD_FIELD_INT, "transBatchB", offsetof(ongrad_op_fused_mat_mul_args, transBatchB)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_fused_mat_mul_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_fused_mat_mul_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_fused_mat_mul_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "FusedMatMul", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* R; const void* B; const void* sequence_lens; const void* initial_h; ongrad_arg_floats activation_alpha; ongrad_arg_floats activation_beta; ongrad_arg_strings activations; ongrad_arg_float clip; const char* direction; ongrad_arg_int hidden_size; ongrad_arg_int layout; ongrad_arg_int linear_before_reset; } ongrad_op_gru_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* Y_h; const ongrad_input* X; const ongrad_input* W; const ongrad_input* R; const ongrad_input* B; const ongrad_input* sequence_lens; const ongrad_input* initial_h; } ongrad_op_gru_inst;
/** A layer of gated recurrent units. Its gates are update, reset and hidden. */
static inline ongrad_error* ongrad_op_gru(const ongrad_scope* scope, const ongrad_op_gru_args* args, ongrad_op_gru_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_gru_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_gru_args, W)},
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_gru_args, R)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_gru_args, B)},
    {ONGRAD_FIELD_OPERAND, "sequence_lens", offsetof(ongrad_op_gru_args, sequence_lens)},
    {ONGRAD_FIELD_OPERAND, "initial_h", offsetof(ongrad_op_gru_args, initial_h)},
    {ONGRAD_FIELD_FLOATS, "activation_alpha", offsetof(ongrad_op_gru_args, activation_alpha)},
    {ONGRAD_FIELD_FLOATS, "activation_beta", offsetof(ongrad_op_gru_args, activation_beta)},
    {ONGRAD_FIELD_STRINGS, "activations", offsetof(ongrad_op_gru_args, activations)},
    {ONGRAD_FIELD_FLOAT, "clip", offsetof(ongrad_op_gru_args, clip)},
    {ONGRAD_FIELD_STRING, "direction", offsetof(ongrad_op_gru_args, direction)},
    {ONGRAD_FIELD_INT, "hidden_size", offsetof(ongrad_op_gru_args, hidden_size)},
    {ONGRAD_FIELD_INT, "layout", offsetof(ongrad_op_gru_args, layout)},
    {ONGRAD_FIELD_INT, "linear_before_reset", offsetof(ongrad_op_gru_args, linear_before_reset)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_gru_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "Y_h", offsetof(ongrad_op_gru_inst, Y_h)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_gru_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_gru_inst, W)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_gru_inst, R)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_gru_inst, B)},
    {ONGRAD_FIELD_INPUT, "sequence_lens", offsetof(ongrad_op_gru_inst, sequence_lens)},
    {ONGRAD_FIELD_INPUT, "initial_h", offsetof(ongrad_op_gru_inst, initial_h)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GRU", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* indices; ongrad_arg_int axis; } ongrad_op_gather_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* indices; } ongrad_op_gather_inst;
/** The entries of the data at the given indices along an axis. */
static inline ongrad_error* ongrad_op_gather(const ongrad_scope* scope, const ongrad_op_gather_args* args, ongrad_op_gather_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_gather_args, data)},
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_gather_args, indices)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_gather_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_gather_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_gather_inst, data)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_gather_inst, indices)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Gather", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* indices; ongrad_arg_int axis; } ongrad_op_gather_elements_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* indices; } ongrad_op_gather_elements_inst;
/** For each index, the element that it names along an axis. */
static inline ongrad_error* ongrad_op_gather_elements(const ongrad_scope* scope, const ongrad_op_gather_elements_args* args, ongrad_op_gather_elements_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_gather_elements_args, data)},
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_gather_elements_args, indices)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_gather_elements_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_gather_elements_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_gather_elements_inst, data)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_gather_elements_inst, indices)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GatherElements", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* indices; ongrad_arg_int batch_dims; } ongrad_op_gather_nd_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* indices; } ongrad_op_gather_nd_inst;
/** The slices of the data that tuples of indices name. */
static inline ongrad_error* ongrad_op_gather_nd(const ongrad_scope* scope, const ongrad_op_gather_nd_args* args, ongrad_op_gather_nd_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_gather_nd_args, data)},
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_gather_nd_args, indices)},
    {ONGRAD_FIELD_INT, "batch_dims", offsetof(ongrad_op_gather_nd_args, batch_dims)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_gather_nd_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_gather_nd_inst, data)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_gather_nd_inst, indices)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GatherND", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; const char* approximate; } ongrad_op_ge_glu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; } ongrad_op_ge_glu_inst;
/** Gelu(A) * B. */
static inline ongrad_error* ongrad_op_ge_glu(const ongrad_scope* scope, const ongrad_op_ge_glu_args* args, ongrad_op_ge_glu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_ge_glu_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_ge_glu_args, B)},
    {ONGRAD_FIELD_STRING, "approximate", offsetof(ongrad_op_ge_glu_args, approximate)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_ge_glu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_ge_glu_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_ge_glu_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GeGLU", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* approximate; } ongrad_op_gelu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_gelu_inst;
/** X times the normal distribution function of X, exactly or by tanh. */
static inline ongrad_error* ongrad_op_gelu(const ongrad_scope* scope, const ongrad_op_gelu_args* args, ongrad_op_gelu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_gelu_args, X)},
    {ONGRAD_FIELD_STRING, "approximate", offsetof(ongrad_op_gelu_args, approximate)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_gelu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_gelu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Gelu", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; const void* C; ongrad_arg_float alpha; ongrad_arg_float beta; ongrad_arg_int transA; ongrad_arg_int transB; } ongrad_op_gemm_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; const ongrad_input* C; } ongrad_op_gemm_inst;
/** alpha * A * B + beta * C, with A and B transposed if asked. */
static inline ongrad_error* ongrad_op_gemm(const ongrad_scope* scope, const ongrad_op_gemm_args* args, ongrad_op_gemm_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_gemm_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_gemm_args, B)},
    {ONGRAD_FIELD_OPERAND, "C", offsetof(ongrad_op_gemm_args, C)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_gemm_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_gemm_args, beta)},
    {ONGRAD_FIELD_INT, "transA", offsetof(ongrad_op_gemm_args, transA)},
    {ONGRAD_FIELD_INT, "transB", offsetof(ongrad_op_gemm_args, transB)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_gemm_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_gemm_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_gemm_inst, B)},
    {ONGRAD_FIELD_INPUT, "C", offsetof(ongrad_op_gemm_inst, C)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Gemm", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_global_average_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_global_average_pool_inst;
/** The mean over the spatial axes. */
static inline ongrad_error* ongrad_op_global_average_pool(const ongrad_scope* scope, const ongrad_op_global_average_pool_args* args, ongrad_op_global_average_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_global_average_pool_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_global_average_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_global_average_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GlobalAveragePool", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int p; } ongrad_op_global_lp_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_global_lp_pool_inst;
/** The p-norm over the spatial axes. */
static inline ongrad_error* ongrad_op_global_lp_pool(const ongrad_scope* scope, const ongrad_op_global_lp_pool_args* args, ongrad_op_global_lp_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_global_lp_pool_args, X)},
    {ONGRAD_FIELD_INT, "p", offsetof(ongrad_op_global_lp_pool_args, p)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_global_lp_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_global_lp_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GlobalLpPool", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_global_max_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_global_max_pool_inst;
/** The maximum over the spatial axes. */
static inline ongrad_error* ongrad_op_global_max_pool(const ongrad_scope* scope, const ongrad_op_global_max_pool_args* args, ongrad_op_global_max_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_global_max_pool_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_global_max_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_global_max_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GlobalMaxPool", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands Inputs; ongrad_arg_strings xs; const char* y; ongrad_arg_strings zs; } ongrad_op_gradient_args;
typedef struct { const ongrad_operation* op; ongrad_index_range Outputs; ongrad_index_range Inputs; } ongrad_op_gradient_inst;
/** The gradients of the tensor named y with respect to those named xs, where xs and zs equal the inputs. */
static inline ongrad_error* ongrad_op_gradient(const ongrad_scope* scope, const ongrad_op_gradient_args* args, ongrad_op_gradient_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "Inputs", offsetof(ongrad_op_gradient_args, Inputs)},
    {ONGRAD_FIELD_STRINGS, "xs", offsetof(ongrad_op_gradient_args, xs)},
    {ONGRAD_FIELD_STRING, "y", offsetof(ongrad_op_gradient_args, y)},
    {ONGRAD_FIELD_STRINGS, "zs", offsetof(ongrad_op_gradient_args, zs)},
    {ONGRAD_FIELD_OUTPUTS, "Outputs", offsetof(ongrad_op_gradient_inst, Outputs)},
    {ONGRAD_FIELD_INPUTS, "Inputs", offsetof(ongrad_op_gradient_inst, Inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Gradient", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_greater_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_greater_inst;
/** A > B, broadcasting. */
static inline ongrad_error* ongrad_op_greater(const ongrad_scope* scope, const ongrad_op_greater_args* args, ongrad_op_greater_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_greater_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_greater_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_greater_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_greater_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_greater_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Greater", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_greater_or_equal_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_greater_or_equal_inst;
/** A >= B, broadcasting. */
static inline ongrad_error* ongrad_op_greater_or_equal(const ongrad_scope* scope, const ongrad_op_greater_or_equal_args* args, ongrad_op_greater_or_equal_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_greater_or_equal_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_greater_or_equal_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_greater_or_equal_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_greater_or_equal_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_greater_or_equal_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GreaterOrEqual", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* grid; ongrad_arg_int align_corners; const char* mode; const char* padding_mode; } ongrad_op_grid_sample_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* grid; } ongrad_op_grid_sample_inst;
/** Reads the images X at the points of a grid, whose coordinates run from -1 to 1. */
static inline ongrad_error* ongrad_op_grid_sample(const ongrad_scope* scope, const ongrad_op_grid_sample_args* args, ongrad_op_grid_sample_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_grid_sample_args, X)},
    {ONGRAD_FIELD_OPERAND, "grid", offsetof(ongrad_op_grid_sample_args, grid)},
    {ONGRAD_FIELD_INT, "align_corners", offsetof(ongrad_op_grid_sample_args, align_corners)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_grid_sample_args, mode)},
    {ONGRAD_FIELD_STRING, "padding_mode", offsetof(ongrad_op_grid_sample_args, padding_mode)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_grid_sample_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_grid_sample_inst, X)},
    {ONGRAD_FIELD_INPUT, "grid", offsetof(ongrad_op_grid_sample_inst, grid)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GridSample", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* scale; const void* bias; ongrad_arg_int num_groups; ongrad_arg_float epsilon; ongrad_arg_int stash_type; } ongrad_op_group_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* scale; const ongrad_input* bias; } ongrad_op_group_normalization_inst;
/** Normalises each group of channels of each image, then scales and shifts. */
static inline ongrad_error* ongrad_op_group_normalization(const ongrad_scope* scope, const ongrad_op_group_normalization_args* args, ongrad_op_group_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_group_normalization_args, X)},
    {ONGRAD_FIELD_OPERAND, "scale", offsetof(ongrad_op_group_normalization_args, scale)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_group_normalization_args, bias)},
    {ONGRAD_FIELD_INT, "num_groups", offsetof(ongrad_op_group_normalization_args, num_groups)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_group_normalization_args, epsilon)},
    {ONGRAD_FIELD_INT, "stash_type", offsetof(ongrad_op_group_normalization_args, stash_type)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_group_normalization_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_group_normalization_inst, X)},
    {ONGRAD_FIELD_INPUT, "scale", offsetof(ongrad_op_group_normalization_inst, scale)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_group_normalization_inst, bias)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GroupNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* weights; const void* group_indices; const void* bias; ongrad_arg_int transB; } ongrad_op_grouped_mat_mul_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* weights; const ongrad_input* group_indices; const ongrad_input* bias; } ongrad_op_grouped_mat_mul_inst;
/** Each row times each of the matrices that its indices choose, plus their biases. */
static inline ongrad_error* ongrad_op_grouped_mat_mul(const ongrad_scope* scope, const ongrad_op_grouped_mat_mul_args* args, ongrad_op_grouped_mat_mul_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_grouped_mat_mul_args, input)},
    {ONGRAD_FIELD_OPERAND, "weights", offsetof(ongrad_op_grouped_mat_mul_args, weights)},
    {ONGRAD_FIELD_OPERAND, "group_indices", offsetof(ongrad_op_grouped_mat_mul_args, group_indices)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_grouped_mat_mul_args, bias)},
    {ONGRAD_FIELD_INT, "transB", offsetof(ongrad_op_grouped_mat_mul_args, transB)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_grouped_mat_mul_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_grouped_mat_mul_inst, input)},
    {ONGRAD_FIELD_INPUT, "weights", offsetof(ongrad_op_grouped_mat_mul_inst, weights)},
    {ONGRAD_FIELD_INPUT, "group_indices", offsetof(ongrad_op_grouped_mat_mul_inst, group_indices)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_grouped_mat_mul_inst, bias)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "GroupedMatMul", fields, args, inst);
}

typedef struct { const char* name; const void* size; ongrad_arg_int output_datatype; ongrad_arg_int periodic; ongrad_arg_float alpha; ongrad_arg_float beta; } ongrad_op_hamming_window_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* size; } ongrad_op_hamming_window_inst;
/** Hamming's window. */
static inline ongrad_error* ongrad_op_hamming_window(const ongrad_scope* scope, const ongrad_op_hamming_window_args* args, ongrad_op_hamming_window_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "size", offsetof(ongrad_op_hamming_window_args, size)},
    {ONGRAD_FIELD_INT, "output_datatype", offsetof(ongrad_op_hamming_window_args, output_datatype)},
    {ONGRAD_FIELD_INT, "periodic", offsetof(ongrad_op_hamming_window_args, periodic)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_hamming_window_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_hamming_window_args, beta)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_hamming_window_inst, output)},
    {ONGRAD_FIELD_INPUT, "size", offsetof(ongrad_op_hamming_window_inst, size)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "HammingWindow", fields, args, inst);
}

typedef struct { const char* name; const void* size; ongrad_arg_int output_datatype; ongrad_arg_int periodic; } ongrad_op_hann_window_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* size; } ongrad_op_hann_window_inst;
/** Hann's window. */
static inline ongrad_error* ongrad_op_hann_window(const ongrad_scope* scope, const ongrad_op_hann_window_args* args, ongrad_op_hann_window_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "size", offsetof(ongrad_op_hann_window_args, size)},
    {ONGRAD_FIELD_INT, "output_datatype", offsetof(ongrad_op_hann_window_args, output_datatype)},
    {ONGRAD_FIELD_INT, "periodic", offsetof(ongrad_op_hann_window_args, periodic)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_hann_window_inst, output)},
    {ONGRAD_FIELD_INPUT, "size", offsetof(ongrad_op_hann_window_inst, size)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "HannWindow", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; ongrad_arg_float beta; } ongrad_op_hard_sigmoid_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_hard_sigmoid_inst;
/** alpha * X + beta, limited to 0 to 1. */
static inline ongrad_error* ongrad_op_hard_sigmoid(const ongrad_scope* scope, const ongrad_op_hard_sigmoid_args* args, ongrad_op_hard_sigmoid_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_hard_sigmoid_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_hard_sigmoid_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_hard_sigmoid_args, beta)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_hard_sigmoid_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_hard_sigmoid_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "HardSigmoid", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_hard_swish_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_hard_swish_inst;
/** X times X / 6 + 0.5 limited to 0 to 1. */
static inline ongrad_error* ongrad_op_hard_swish(const ongrad_scope* scope, const ongrad_op_hard_swish_args* args, ongrad_op_hard_swish_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_hard_swish_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_hard_swish_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_hard_swish_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "HardSwish", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int axis; } ongrad_op_hardmax_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_hardmax_inst;
/** 1 for the first maximum along an axis, and 0 elsewhere. */
static inline ongrad_error* ongrad_op_hardmax(const ongrad_scope* scope, const ongrad_op_hardmax_args* args, ongrad_op_hardmax_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_hardmax_args, input)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_hardmax_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_hardmax_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_hardmax_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Hardmax", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_identity_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_identity_inst;
/** The input, unchanged. */
static inline ongrad_error* ongrad_op_identity(const ongrad_scope* scope, const ongrad_op_identity_args* args, ongrad_op_identity_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_identity_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_identity_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_identity_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Identity", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_floats imputed_value_floats; ongrad_arg_ints imputed_value_int64s; ongrad_arg_float replaced_value_float; ongrad_arg_int replaced_value_int64; } ongrad_op_imputer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_imputer_inst;
/** Replaces missing values. */
static inline ongrad_error* ongrad_op_imputer(const ongrad_scope* scope, const ongrad_op_imputer_args* args, ongrad_op_imputer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_imputer_args, X)},
    {ONGRAD_FIELD_FLOATS, "imputed_value_floats", offsetof(ongrad_op_imputer_args, imputed_value_floats)},
    {ONGRAD_FIELD_INTS, "imputed_value_int64s", offsetof(ongrad_op_imputer_args, imputed_value_int64s)},
    {ONGRAD_FIELD_FLOAT, "replaced_value_float", offsetof(ongrad_op_imputer_args, replaced_value_float)},
    {ONGRAD_FIELD_INT, "replaced_value_int64", offsetof(ongrad_op_imputer_args, replaced_value_int64)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_imputer_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_imputer_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Imputer", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* scale; const void* B; ongrad_arg_float epsilon; } ongrad_op_instance_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* scale; const ongrad_input* B; } ongrad_op_instance_normalization_inst;
/** Normalises each channel of each image, then scales and shifts. */
static inline ongrad_error* ongrad_op_instance_normalization(const ongrad_scope* scope, const ongrad_op_instance_normalization_args* args, ongrad_op_instance_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_instance_normalization_args, input)},
    {ONGRAD_FIELD_OPERAND, "scale", offsetof(ongrad_op_instance_normalization_args, scale)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_instance_normalization_args, B)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_instance_normalization_args, epsilon)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_instance_normalization_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_instance_normalization_inst, input)},
    {ONGRAD_FIELD_INPUT, "scale", offsetof(ongrad_op_instance_normalization_inst, scale)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_instance_normalization_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "InstanceNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int detect_negative; ongrad_arg_int detect_positive; } ongrad_op_is_inf_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_is_inf_inst;
/** Whether X is infinite. */
static inline ongrad_error* ongrad_op_is_inf(const ongrad_scope* scope, const ongrad_op_is_inf_args* args, ongrad_op_is_inf_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_is_inf_args, X)},
    {ONGRAD_FIELD_INT, "detect_negative", offsetof(ongrad_op_is_inf_args, detect_negative)},
    {ONGRAD_FIELD_INT, "detect_positive", offsetof(ongrad_op_is_inf_args, detect_positive)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_is_inf_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_is_inf_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "IsInf", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_is_na_n_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_is_na_n_inst;
/** Whether X is not a number. */
static inline ongrad_error* ongrad_op_is_na_n(const ongrad_scope* scope, const ongrad_op_is_na_n_args* args, ongrad_op_is_na_n_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_is_na_n_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_is_na_n_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_is_na_n_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "IsNaN", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int size; ongrad_arg_float alpha; ongrad_arg_float beta; ongrad_arg_float bias; } ongrad_op_lrn_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_lrn_inst;
/** Divides by a power of the mean square over neighbouring channels. */
static inline ongrad_error* ongrad_op_lrn(const ongrad_scope* scope, const ongrad_op_lrn_args* args, ongrad_op_lrn_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_lrn_args, X)},
    {ONGRAD_FIELD_INT, "size", offsetof(ongrad_op_lrn_args, size)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_lrn_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_lrn_args, beta)},
    {ONGRAD_FIELD_FLOAT, "bias", offsetof(ongrad_op_lrn_args, bias)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_lrn_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_lrn_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LRN", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* R; const void* B; const void* sequence_lens; const void* initial_h; const void* initial_c; const void* P; ongrad_arg_floats activation_alpha; ongrad_arg_floats activation_beta; ongrad_arg_strings activations; ongrad_arg_float clip; const char* direction; ongrad_arg_int hidden_size; ongrad_arg_int layout; ongrad_arg_int input_forget; } ongrad_op_lstm_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* Y_h; const ongrad_output* Y_c; const ongrad_input* X; const ongrad_input* W; const ongrad_input* R; const ongrad_input* B; const ongrad_input* sequence_lens; const ongrad_input* initial_h; const ongrad_input* initial_c; const ongrad_input* P; } ongrad_op_lstm_inst;
/** A long short-term memory layer. Its gates are input, output, forget and cell. */
static inline ongrad_error* ongrad_op_lstm(const ongrad_scope* scope, const ongrad_op_lstm_args* args, ongrad_op_lstm_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_lstm_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_lstm_args, W)},
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_lstm_args, R)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_lstm_args, B)},
    {ONGRAD_FIELD_OPERAND, "sequence_lens", offsetof(ongrad_op_lstm_args, sequence_lens)},
    {ONGRAD_FIELD_OPERAND, "initial_h", offsetof(ongrad_op_lstm_args, initial_h)},
    {ONGRAD_FIELD_OPERAND, "initial_c", offsetof(ongrad_op_lstm_args, initial_c)},
    {ONGRAD_FIELD_OPERAND, "P", offsetof(ongrad_op_lstm_args, P)},
    {ONGRAD_FIELD_FLOATS, "activation_alpha", offsetof(ongrad_op_lstm_args, activation_alpha)},
    {ONGRAD_FIELD_FLOATS, "activation_beta", offsetof(ongrad_op_lstm_args, activation_beta)},
    {ONGRAD_FIELD_STRINGS, "activations", offsetof(ongrad_op_lstm_args, activations)},
    {ONGRAD_FIELD_FLOAT, "clip", offsetof(ongrad_op_lstm_args, clip)},
    {ONGRAD_FIELD_STRING, "direction", offsetof(ongrad_op_lstm_args, direction)},
    {ONGRAD_FIELD_INT, "hidden_size", offsetof(ongrad_op_lstm_args, hidden_size)},
    {ONGRAD_FIELD_INT, "layout", offsetof(ongrad_op_lstm_args, layout)},
    {ONGRAD_FIELD_INT, "input_forget", offsetof(ongrad_op_lstm_args, input_forget)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_lstm_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "Y_h", offsetof(ongrad_op_lstm_inst, Y_h)},
    {ONGRAD_FIELD_OUTPUT, "Y_c", offsetof(ongrad_op_lstm_inst, Y_c)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_lstm_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_lstm_inst, W)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_lstm_inst, R)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_lstm_inst, B)},
    {ONGRAD_FIELD_INPUT, "sequence_lens", offsetof(ongrad_op_lstm_inst, sequence_lens)},
    {ONGRAD_FIELD_INPUT, "initial_h", offsetof(ongrad_op_lstm_inst, initial_h)},
    {ONGRAD_FIELD_INPUT, "initial_c", offsetof(ongrad_op_lstm_inst, initial_c)},
    {ONGRAD_FIELD_INPUT, "P", offsetof(ongrad_op_lstm_inst, P)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LSTM", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* Scale; const void* B; ongrad_arg_int axis; ongrad_arg_float epsilon; ongrad_arg_int stash_type; } ongrad_op_layer_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* Mean; const ongrad_output* InvStdDev; const ongrad_input* X; const ongrad_input* Scale; const ongrad_input* B; } ongrad_op_layer_normalization_inst;
/** Gives the axes from `axis` on a mean of 0 and a variance of 1, then scales and shifts. */
static inline ongrad_error* ongrad_op_layer_normalization(const ongrad_scope* scope, const ongrad_op_layer_normalization_args* args, ongrad_op_layer_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_layer_normalization_args, X)},
    {ONGRAD_FIELD_OPERAND, "Scale", offsetof(ongrad_op_layer_normalization_args, Scale)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_layer_normalization_args, B)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_layer_normalization_args, axis)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_layer_normalization_args, epsilon)},
    {ONGRAD_FIELD_INT, "stash_type", offsetof(ongrad_op_layer_normalization_args, stash_type)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_layer_normalization_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "Mean", offsetof(ongrad_op_layer_normalization_inst, Mean)},
    {ONGRAD_FIELD_OUTPUT, "InvStdDev", offsetof(ongrad_op_layer_normalization_inst, InvStdDev)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_layer_normalization_inst, X)},
    {ONGRAD_FIELD_INPUT, "Scale", offsetof(ongrad_op_layer_normalization_inst, Scale)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_layer_normalization_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LayerNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_leaky_relu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_leaky_relu_inst;
/** X where it is positive, and alpha * X elsewhere. */
static inline ongrad_error* ongrad_op_leaky_relu(const ongrad_scope* scope, const ongrad_op_leaky_relu_args* args, ongrad_op_leaky_relu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_leaky_relu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_leaky_relu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_leaky_relu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_leaky_relu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LeakyRelu", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_less_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_less_inst;
/** A < B, broadcasting. */
static inline ongrad_error* ongrad_op_less(const ongrad_scope* scope, const ongrad_op_less_args* args, ongrad_op_less_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_less_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_less_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_less_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_less_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_less_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Less", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_less_or_equal_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_less_or_equal_inst;
/** A <= B, broadcasting. */
static inline ongrad_error* ongrad_op_less_or_equal(const ongrad_scope* scope, const ongrad_op_less_or_equal_args* args, ongrad_op_less_or_equal_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_less_or_equal_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_less_or_equal_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_less_or_equal_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_less_or_equal_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_less_or_equal_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LessOrEqual", fields, args, inst);
}

typedef struct { const char* name; const void* query; const void* key; const void* value; const void* past_state; const void* decay; const void* beta; ongrad_arg_int q_num_heads; ongrad_arg_int kv_num_heads; ongrad_arg_int v_num_heads; ongrad_arg_int chunk_size; ongrad_arg_float scale; const char* update_rule; } ongrad_op_linear_attention_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* present_state; const ongrad_output* states; const ongrad_input* query; const ongrad_input* key; const ongrad_input* value; const ongrad_input* past_state; const ongrad_input* decay; const ongrad_input* beta; } ongrad_op_linear_attention_inst;
/** Attention as a recurrence over a matrix for each head, with decay or the delta rule. */
static inline ongrad_error* ongrad_op_linear_attention(const ongrad_scope* scope, const ongrad_op_linear_attention_args* args, ongrad_op_linear_attention_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "query", offsetof(ongrad_op_linear_attention_args, query)},
    {ONGRAD_FIELD_OPERAND, "key", offsetof(ongrad_op_linear_attention_args, key)},
    {ONGRAD_FIELD_OPERAND, "value", offsetof(ongrad_op_linear_attention_args, value)},
    {ONGRAD_FIELD_OPERAND, "past_state", offsetof(ongrad_op_linear_attention_args, past_state)},
    {ONGRAD_FIELD_OPERAND, "decay", offsetof(ongrad_op_linear_attention_args, decay)},
    {ONGRAD_FIELD_OPERAND, "beta", offsetof(ongrad_op_linear_attention_args, beta)},
    {ONGRAD_FIELD_INT, "q_num_heads", offsetof(ongrad_op_linear_attention_args, q_num_heads)},
    {ONGRAD_FIELD_INT, "kv_num_heads", offsetof(ongrad_op_linear_attention_args, kv_num_heads)},
    {ONGRAD_FIELD_INT, "v_num_heads", offsetof(ongrad_op_linear_attention_args, v_num_heads)},
    {ONGRAD_FIELD_INT, "chunk_size", offsetof(ongrad_op_linear_attention_args, chunk_size)},
    {ONGRAD_FIELD_FLOAT, "scale", offsetof(ongrad_op_linear_attention_args, scale)},
    {ONGRAD_FIELD_STRING, "update_rule", offsetof(ongrad_op_linear_attention_args, update_rule)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_linear_attention_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "present_state", offsetof(ongrad_op_linear_attention_inst, present_state)},
    {ONGRAD_FIELD_OUTPUT, "states", offsetof(ongrad_op_linear_attention_inst, states)},
    {ONGRAD_FIELD_INPUT, "query", offsetof(ongrad_op_linear_attention_inst, query)},
    {ONGRAD_FIELD_INPUT, "key", offsetof(ongrad_op_linear_attention_inst, key)},
    {ONGRAD_FIELD_INPUT, "value", offsetof(ongrad_op_linear_attention_inst, value)},
    {ONGRAD_FIELD_INPUT, "past_state", offsetof(ongrad_op_linear_attention_inst, past_state)},
    {ONGRAD_FIELD_INPUT, "decay", offsetof(ongrad_op_linear_attention_inst, decay)},
    {ONGRAD_FIELD_INPUT, "beta", offsetof(ongrad_op_linear_attention_inst, beta)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LinearAttention", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* post_transform; ongrad_arg_floats coefficients; ongrad_arg_floats intercepts; ongrad_arg_int targets; } ongrad_op_linear_regressor_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_linear_regressor_inst;
/** X times the coefficients, plus the intercepts. Both train. */
static inline ongrad_error* ongrad_op_linear_regressor(const ongrad_scope* scope, const ongrad_op_linear_regressor_args* args, ongrad_op_linear_regressor_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_linear_regressor_args, X)},
    {ONGRAD_FIELD_STRING, "post_transform", offsetof(ongrad_op_linear_regressor_args, post_transform)},
    {ONGRAD_FIELD_FLOATS, "coefficients", offsetof(ongrad_op_linear_regressor_args, coefficients)},
    {ONGRAD_FIELD_FLOATS, "intercepts", offsetof(ongrad_op_linear_regressor_args, intercepts)},
    {ONGRAD_FIELD_INT, "targets", offsetof(ongrad_op_linear_regressor_args, targets)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_linear_regressor_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_linear_regressor_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LinearRegressor", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_log_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_log_inst;
/** The natural logarithm. */
static inline ongrad_error* ongrad_op_log(const ongrad_scope* scope, const ongrad_op_log_args* args, ongrad_op_log_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_log_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_log_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_log_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Log", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_log1p_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_log1p_inst;
/** log(1 + input), exact also near 0. */
static inline ongrad_error* ongrad_op_log1p(const ongrad_scope* scope, const ongrad_op_log1p_args* args, ongrad_op_log1p_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_log1p_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_log1p_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_log1p_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Log1p", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int axis; } ongrad_op_log_cum_sum_exp_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_log_cum_sum_exp_inst;
/** The logarithm of running sums of exponentials along an axis. */
static inline ongrad_error* ongrad_op_log_cum_sum_exp(const ongrad_scope* scope, const ongrad_op_log_cum_sum_exp_args* args, ongrad_op_log_cum_sum_exp_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_log_cum_sum_exp_args, X)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_log_cum_sum_exp_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_log_cum_sum_exp_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_log_cum_sum_exp_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LogCumSumExp", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int axis; } ongrad_op_log_softmax_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_log_softmax_inst;
/** The logarithm of Softmax. */
static inline ongrad_error* ongrad_op_log_softmax(const ongrad_scope* scope, const ongrad_op_log_softmax_args* args, ongrad_op_log_softmax_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_log_softmax_args, input)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_log_softmax_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_log_softmax_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_log_softmax_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LogSoftmax", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int axis; ongrad_arg_int p; } ongrad_op_lp_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_lp_normalization_inst;
/** Divides by the p-norm along an axis, unless that is 0. */
static inline ongrad_error* ongrad_op_lp_normalization(const ongrad_scope* scope, const ongrad_op_lp_normalization_args* args, ongrad_op_lp_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_lp_normalization_args, input)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_lp_normalization_args, axis)},
    {ONGRAD_FIELD_INT, "p", offsetof(ongrad_op_lp_normalization_args, p)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_lp_normalization_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_lp_normalization_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LpNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints kernel_shape; ongrad_arg_int p; ongrad_arg_int ceil_mode; ongrad_arg_ints dilations; } ongrad_op_lp_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_lp_pool_inst;
/** The p-norm of each window. */
static inline ongrad_error* ongrad_op_lp_pool(const ongrad_scope* scope, const ongrad_op_lp_pool_args* args, ongrad_op_lp_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_lp_pool_args, X)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_lp_pool_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_lp_pool_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_lp_pool_args, strides)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_lp_pool_args, kernel_shape)},
    {ONGRAD_FIELD_INT, "p", offsetof(ongrad_op_lp_pool_args, p)},
    {ONGRAD_FIELD_INT, "ceil_mode", offsetof(ongrad_op_lp_pool_args, ceil_mode)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_lp_pool_args, dilations)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_lp_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_lp_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "LpPool", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_mat_mul_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; } ongrad_op_mat_mul_inst;
/** The matrix product, as in NumPy. */
static inline ongrad_error* ongrad_op_mat_mul(const ongrad_scope* scope, const ongrad_op_mat_mul_args* args, ongrad_op_mat_mul_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_mat_mul_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_mat_mul_args, B)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_mat_mul_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_mat_mul_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_mat_mul_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MatMul", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; const void* a_zero_point; const void* b_zero_point; } ongrad_op_mat_mul_integer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; const ongrad_input* a_zero_point; const ongrad_input* b_zero_point; } ongrad_op_mat_mul_integer_inst;
/** The matrix product of A and B, each less its zero point. */
static inline ongrad_error* ongrad_op_mat_mul_integer(const ongrad_scope* scope, const ongrad_op_mat_mul_integer_args* args, ongrad_op_mat_mul_integer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_mat_mul_integer_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_mat_mul_integer_args, B)},
    {ONGRAD_FIELD_OPERAND, "a_zero_point", offsetof(ongrad_op_mat_mul_integer_args, a_zero_point)},
    {ONGRAD_FIELD_OPERAND, "b_zero_point", offsetof(ongrad_op_mat_mul_integer_args, b_zero_point)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_mat_mul_integer_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_mat_mul_integer_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_mat_mul_integer_inst, B)},
    {ONGRAD_FIELD_INPUT, "a_zero_point", offsetof(ongrad_op_mat_mul_integer_inst, a_zero_point)},
    {ONGRAD_FIELD_INPUT, "b_zero_point", offsetof(ongrad_op_mat_mul_integer_inst, b_zero_point)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MatMulInteger", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands data_0; } ongrad_op_max_args;
typedef struct { const ongrad_operation* op; const ongrad_output* max; ongrad_index_range data_0; } ongrad_op_max_inst;
/** The largest of the inputs, element by element. */
static inline ongrad_error* ongrad_op_max(const ongrad_scope* scope, const ongrad_op_max_args* args, ongrad_op_max_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "data_0", offsetof(ongrad_op_max_args, data_0)},
    {ONGRAD_FIELD_OUTPUT, "max", offsetof(ongrad_op_max_inst, max)},
    {ONGRAD_FIELD_INPUTS, "data_0", offsetof(ongrad_op_max_inst, data_0)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Max", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints kernel_shape; ongrad_arg_int storage_order; ongrad_arg_int ceil_mode; ongrad_arg_ints dilations; } ongrad_op_max_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* Indices; const ongrad_input* X; } ongrad_op_max_pool_inst;
/** The maximum of each window, and where it came from. */
static inline ongrad_error* ongrad_op_max_pool(const ongrad_scope* scope, const ongrad_op_max_pool_args* args, ongrad_op_max_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_max_pool_args, X)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_max_pool_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_max_pool_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_max_pool_args, strides)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_max_pool_args, kernel_shape)},
    {ONGRAD_FIELD_INT, "storage_order", offsetof(ongrad_op_max_pool_args, storage_order)},
    {ONGRAD_FIELD_INT, "ceil_mode", offsetof(ongrad_op_max_pool_args, ceil_mode)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_max_pool_args, dilations)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_max_pool_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "Indices", offsetof(ongrad_op_max_pool_inst, Indices)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_max_pool_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MaxPool", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* rois; ongrad_arg_ints pooled_shape; ongrad_arg_float spatial_scale; } ongrad_op_max_roi_pool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* rois; } ongrad_op_max_roi_pool_inst;
/** The maximum of each of a fixed number of bins in each region. */
static inline ongrad_error* ongrad_op_max_roi_pool(const ongrad_scope* scope, const ongrad_op_max_roi_pool_args* args, ongrad_op_max_roi_pool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_max_roi_pool_args, X)},
    {ONGRAD_FIELD_OPERAND, "rois", offsetof(ongrad_op_max_roi_pool_args, rois)},
    {ONGRAD_FIELD_INTS, "pooled_shape", offsetof(ongrad_op_max_roi_pool_args, pooled_shape)},
    {ONGRAD_FIELD_FLOAT, "spatial_scale", offsetof(ongrad_op_max_roi_pool_args, spatial_scale)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_max_roi_pool_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_max_roi_pool_inst, X)},
    {ONGRAD_FIELD_INPUT, "rois", offsetof(ongrad_op_max_roi_pool_inst, rois)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MaxRoiPool", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* I; const void* output_shape; ongrad_arg_ints kernel_shape; ongrad_arg_ints pads; ongrad_arg_ints strides; } ongrad_op_max_unpool_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* X; const ongrad_input* I; const ongrad_input* output_shape; } ongrad_op_max_unpool_inst;
/** Puts each element where MaxPool found it, among zeros. */
static inline ongrad_error* ongrad_op_max_unpool(const ongrad_scope* scope, const ongrad_op_max_unpool_args* args, ongrad_op_max_unpool_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_max_unpool_args, X)},
    {ONGRAD_FIELD_OPERAND, "I", offsetof(ongrad_op_max_unpool_args, I)},
    {ONGRAD_FIELD_OPERAND, "output_shape", offsetof(ongrad_op_max_unpool_args, output_shape)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_max_unpool_args, kernel_shape)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_max_unpool_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_max_unpool_args, strides)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_max_unpool_inst, output)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_max_unpool_inst, X)},
    {ONGRAD_FIELD_INPUT, "I", offsetof(ongrad_op_max_unpool_inst, I)},
    {ONGRAD_FIELD_INPUT, "output_shape", offsetof(ongrad_op_max_unpool_inst, output_shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MaxUnpool", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands data_0; } ongrad_op_mean_args;
typedef struct { const ongrad_operation* op; const ongrad_output* mean; ongrad_index_range data_0; } ongrad_op_mean_inst;
/** The mean of the inputs, element by element. */
static inline ongrad_error* ongrad_op_mean(const ongrad_scope* scope, const ongrad_op_mean_args* args, ongrad_op_mean_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "data_0", offsetof(ongrad_op_mean_args, data_0)},
    {ONGRAD_FIELD_OUTPUT, "mean", offsetof(ongrad_op_mean_inst, mean)},
    {ONGRAD_FIELD_INPUTS, "data_0", offsetof(ongrad_op_mean_inst, data_0)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Mean", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_ints axes; ongrad_arg_float epsilon; } ongrad_op_mean_variance_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_mean_variance_normalization_inst;
/** Gives the axes, by default 0, 2 and 3, a mean of 0 and a variance of 1. */
static inline ongrad_error* ongrad_op_mean_variance_normalization(const ongrad_scope* scope, const ongrad_op_mean_variance_normalization_args* args, ongrad_op_mean_variance_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_mean_variance_normalization_args, X)},
    {ONGRAD_FIELD_INTS, "axes", offsetof(ongrad_op_mean_variance_normalization_args, axes)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_mean_variance_normalization_args, epsilon)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_mean_variance_normalization_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_mean_variance_normalization_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MeanVarianceNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* num_mel_bins; const void* dft_length; const void* sample_rate; const void* lower_edge_hertz; const void* upper_edge_hertz; ongrad_arg_int output_datatype; } ongrad_op_mel_weight_matrix_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* num_mel_bins; const ongrad_input* dft_length; const ongrad_input* sample_rate; const ongrad_input* lower_edge_hertz; const ongrad_input* upper_edge_hertz; } ongrad_op_mel_weight_matrix_inst;
/** The matrix that turns a spectrum into mel bins. */
static inline ongrad_error* ongrad_op_mel_weight_matrix(const ongrad_scope* scope, const ongrad_op_mel_weight_matrix_args* args, ongrad_op_mel_weight_matrix_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "num_mel_bins", offsetof(ongrad_op_mel_weight_matrix_args, num_mel_bins)},
    {ONGRAD_FIELD_OPERAND, "dft_length", offsetof(ongrad_op_mel_weight_matrix_args, dft_length)},
    {ONGRAD_FIELD_OPERAND, "sample_rate", offsetof(ongrad_op_mel_weight_matrix_args, sample_rate)},
    {ONGRAD_FIELD_OPERAND, "lower_edge_hertz", offsetof(ongrad_op_mel_weight_matrix_args, lower_edge_hertz)},
    {ONGRAD_FIELD_OPERAND, "upper_edge_hertz", offsetof(ongrad_op_mel_weight_matrix_args, upper_edge_hertz)},
    {ONGRAD_FIELD_INT, "output_datatype", offsetof(ongrad_op_mel_weight_matrix_args, output_datatype)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_mel_weight_matrix_inst, output)},
    {ONGRAD_FIELD_INPUT, "num_mel_bins", offsetof(ongrad_op_mel_weight_matrix_inst, num_mel_bins)},
    {ONGRAD_FIELD_INPUT, "dft_length", offsetof(ongrad_op_mel_weight_matrix_inst, dft_length)},
    {ONGRAD_FIELD_INPUT, "sample_rate", offsetof(ongrad_op_mel_weight_matrix_inst, sample_rate)},
    {ONGRAD_FIELD_INPUT, "lower_edge_hertz", offsetof(ongrad_op_mel_weight_matrix_inst, lower_edge_hertz)},
    {ONGRAD_FIELD_INPUT, "upper_edge_hertz", offsetof(ongrad_op_mel_weight_matrix_inst, upper_edge_hertz)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "MelWeightMatrix", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands data_0; } ongrad_op_min_args;
typedef struct { const ongrad_operation* op; const ongrad_output* min; ongrad_index_range data_0; } ongrad_op_min_inst;
/** The smallest of the inputs, element by element. */
static inline ongrad_error* ongrad_op_min(const ongrad_scope* scope, const ongrad_op_min_args* args, ongrad_op_min_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "data_0", offsetof(ongrad_op_min_args, data_0)},
    {ONGRAD_FIELD_OUTPUT, "min", offsetof(ongrad_op_min_inst, min)},
    {ONGRAD_FIELD_INPUTS, "data_0", offsetof(ongrad_op_min_inst, data_0)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Min", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_mish_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_mish_inst;
/** X * tanh(Softplus(X)). */
static inline ongrad_error* ongrad_op_mish(const ongrad_scope* scope, const ongrad_op_mish_args* args, ongrad_op_mish_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_mish_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_mish_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_mish_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Mish", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; ongrad_arg_int fmod; } ongrad_op_mod_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_mod_inst;
/** The remainder of A / B, with the sign of B, or with fmod that of A. */
static inline ongrad_error* ongrad_op_mod(const ongrad_scope* scope, const ongrad_op_mod_args* args, ongrad_op_mod_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_mod_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_mod_args, B)},
    {ONGRAD_FIELD_INT, "fmod", offsetof(ongrad_op_mod_args, fmod)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_mod_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_mod_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_mod_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Mod", fields, args, inst);
}

typedef struct { const char* name; const void* R; const void* T; ongrad_arg_operands inputs; ongrad_arg_float alpha; ongrad_arg_float beta; const char* mode; ongrad_arg_float norm_coefficient; } ongrad_op_momentum_args;
typedef struct { const ongrad_operation* op; ongrad_index_range outputs; const ongrad_input* R; const ongrad_input* T; ongrad_index_range inputs; } ongrad_op_momentum_inst;
/** One step of gradient descent with momentum, at the rate R after T steps. */
static inline ongrad_error* ongrad_op_momentum(const ongrad_scope* scope, const ongrad_op_momentum_args* args, ongrad_op_momentum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_momentum_args, R)},
    {ONGRAD_FIELD_OPERAND, "T", offsetof(ongrad_op_momentum_args, T)},
    {ONGRAD_FIELD_OPERANDS, "inputs", offsetof(ongrad_op_momentum_args, inputs)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_momentum_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "beta", offsetof(ongrad_op_momentum_args, beta)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_momentum_args, mode)},
    {ONGRAD_FIELD_FLOAT, "norm_coefficient", offsetof(ongrad_op_momentum_args, norm_coefficient)},
    {ONGRAD_FIELD_OUTPUTS, "outputs", offsetof(ongrad_op_momentum_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_momentum_inst, R)},
    {ONGRAD_FIELD_INPUT, "T", offsetof(ongrad_op_momentum_inst, T)},
    {ONGRAD_FIELD_INPUTS, "inputs", offsetof(ongrad_op_momentum_inst, inputs)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Momentum", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_mul_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_mul_inst;
/** A * B, broadcasting. */
static inline ongrad_error* ongrad_op_mul(const ongrad_scope* scope, const ongrad_op_mul_args* args, ongrad_op_mul_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_mul_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_mul_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_mul_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_mul_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_mul_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Mul", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_float seed; ongrad_arg_int dtype; ongrad_arg_int sample_size; } ongrad_op_multinomial_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_multinomial_inst;
/** Draws classes from the softmax of each row. */
static inline ongrad_error* ongrad_op_multinomial(const ongrad_scope* scope, const ongrad_op_multinomial_args* args, ongrad_op_multinomial_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_multinomial_args, input)},
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_multinomial_args, seed)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_multinomial_args, dtype)},
    {ONGRAD_FIELD_INT, "sample_size", offsetof(ongrad_op_multinomial_args, sample_size)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_multinomial_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_multinomial_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Multinomial", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_neg_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_neg_inst;
/** -X. */
static inline ongrad_error* ongrad_op_neg(const ongrad_scope* scope, const ongrad_op_neg_args* args, ongrad_op_neg_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_neg_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_neg_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_neg_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Neg", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* target; const void* weight; ongrad_arg_int ignore_index; const char* reduction; } ongrad_op_negative_log_likelihood_loss_args;
typedef struct { const ongrad_operation* op; const ongrad_output* loss; const ongrad_input* input; const ongrad_input* target; const ongrad_input* weight; } ongrad_op_negative_log_likelihood_loss_inst;
/** Minus the input at each target's class, along axis 1. */
static inline ongrad_error* ongrad_op_negative_log_likelihood_loss(const ongrad_scope* scope, const ongrad_op_negative_log_likelihood_loss_args* args, ongrad_op_negative_log_likelihood_loss_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_negative_log_likelihood_loss_args, input)},
    {ONGRAD_FIELD_OPERAND, "target", offsetof(ongrad_op_negative_log_likelihood_loss_args, target)},
    {ONGRAD_FIELD_OPERAND, "weight", offsetof(ongrad_op_negative_log_likelihood_loss_args, weight)},
    {ONGRAD_FIELD_INT, "ignore_index", offsetof(ongrad_op_negative_log_likelihood_loss_args, ignore_index)},
    {ONGRAD_FIELD_STRING, "reduction", offsetof(ongrad_op_negative_log_likelihood_loss_args, reduction)},
    {ONGRAD_FIELD_OUTPUT, "loss", offsetof(ongrad_op_negative_log_likelihood_loss_inst, loss)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_negative_log_likelihood_loss_inst, input)},
    {ONGRAD_FIELD_INPUT, "target", offsetof(ongrad_op_negative_log_likelihood_loss_inst, target)},
    {ONGRAD_FIELD_INPUT, "weight", offsetof(ongrad_op_negative_log_likelihood_loss_inst, weight)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "NegativeLogLikelihoodLoss", fields, args, inst);
}

typedef struct { const char* name; } ongrad_op_no_op_args;
typedef struct { const ongrad_operation* op; } ongrad_op_no_op_inst;
/** Does nothing but wait for its control inputs. */
static inline ongrad_error* ongrad_op_no_op(const ongrad_scope* scope, const ongrad_op_no_op_args* args, ongrad_op_no_op_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "NoOp", fields, args, inst);
}

typedef struct { const char* name; const void* boxes; const void* scores; const void* max_output_boxes_per_class; const void* iou_threshold; const void* score_threshold; ongrad_arg_int center_point_box; } ongrad_op_non_max_suppression_args;
typedef struct { const ongrad_operation* op; const ongrad_output* selected_indices; const ongrad_input* boxes; const ongrad_input* scores; const ongrad_input* max_output_boxes_per_class; const ongrad_input* iou_threshold; const ongrad_input* score_threshold; } ongrad_op_non_max_suppression_inst;
/** The image, class and index of each box that no better one overlaps too much. */
static inline ongrad_error* ongrad_op_non_max_suppression(const ongrad_scope* scope, const ongrad_op_non_max_suppression_args* args, ongrad_op_non_max_suppression_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "boxes", offsetof(ongrad_op_non_max_suppression_args, boxes)},
    {ONGRAD_FIELD_OPERAND, "scores", offsetof(ongrad_op_non_max_suppression_args, scores)},
    {ONGRAD_FIELD_OPERAND, "max_output_boxes_per_class", offsetof(ongrad_op_non_max_suppression_args, max_output_boxes_per_class)},
    {ONGRAD_FIELD_OPERAND, "iou_threshold", offsetof(ongrad_op_non_max_suppression_args, iou_threshold)},
    {ONGRAD_FIELD_OPERAND, "score_threshold", offsetof(ongrad_op_non_max_suppression_args, score_threshold)},
    {ONGRAD_FIELD_INT, "center_point_box", offsetof(ongrad_op_non_max_suppression_args, center_point_box)},
    {ONGRAD_FIELD_OUTPUT, "selected_indices", offsetof(ongrad_op_non_max_suppression_inst, selected_indices)},
    {ONGRAD_FIELD_INPUT, "boxes", offsetof(ongrad_op_non_max_suppression_inst, boxes)},
    {ONGRAD_FIELD_INPUT, "scores", offsetof(ongrad_op_non_max_suppression_inst, scores)},
    {ONGRAD_FIELD_INPUT, "max_output_boxes_per_class", offsetof(ongrad_op_non_max_suppression_inst, max_output_boxes_per_class)},
    {ONGRAD_FIELD_INPUT, "iou_threshold", offsetof(ongrad_op_non_max_suppression_inst, iou_threshold)},
    {ONGRAD_FIELD_INPUT, "score_threshold", offsetof(ongrad_op_non_max_suppression_inst, score_threshold)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "NonMaxSuppression", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_non_zero_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_non_zero_inst;
/** The coordinates of the elements that are not zero, with a row for each axis. */
static inline ongrad_error* ongrad_op_non_zero(const ongrad_scope* scope, const ongrad_op_non_zero_args* args, ongrad_op_non_zero_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_non_zero_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_non_zero_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_non_zero_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "NonZero", fields, args, inst);
}

typedef struct { const char* name; const void* X; const char* norm; } ongrad_op_normalizer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_normalizer_inst;
/** Divides each row by its MAX, or its L1 or L2 norm. */
static inline ongrad_error* ongrad_op_normalizer(const ongrad_scope* scope, const ongrad_op_normalizer_args* args, ongrad_op_normalizer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_normalizer_args, X)},
    {ONGRAD_FIELD_STRING, "norm", offsetof(ongrad_op_normalizer_args, norm)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_normalizer_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_normalizer_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Normalizer", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_not_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_not_inst;
/** Not X. */
static inline ongrad_error* ongrad_op_not(const ongrad_scope* scope, const ongrad_op_not_args* args, ongrad_op_not_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_not_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_not_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_not_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Not", fields, args, inst);
}

typedef struct { const char* name; const void* indices; const void* depth; const void* values; ongrad_arg_int axis; } ongrad_op_one_hot_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* indices; const ongrad_input* depth; const ongrad_input* values; } ongrad_op_one_hot_inst;
/** values[1] at each index along a new axis of size depth, and values[0] elsewhere. */
static inline ongrad_error* ongrad_op_one_hot(const ongrad_scope* scope, const ongrad_op_one_hot_args* args, ongrad_op_one_hot_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_one_hot_args, indices)},
    {ONGRAD_FIELD_OPERAND, "depth", offsetof(ongrad_op_one_hot_args, depth)},
    {ONGRAD_FIELD_OPERAND, "values", offsetof(ongrad_op_one_hot_args, values)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_one_hot_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_one_hot_inst, output)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_one_hot_inst, indices)},
    {ONGRAD_FIELD_INPUT, "depth", offsetof(ongrad_op_one_hot_inst, depth)},
    {ONGRAD_FIELD_INPUT, "values", offsetof(ongrad_op_one_hot_inst, values)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "OneHot", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_or_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_or_inst;
/** A or B, broadcasting. */
static inline ongrad_error* ongrad_op_or(const ongrad_scope* scope, const ongrad_op_or_args* args, ongrad_op_or_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_or_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_or_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_or_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_or_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_or_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Or", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* slope; } ongrad_op_prelu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* slope; } ongrad_op_prelu_inst;
/** X where it is positive, and slope * X elsewhere. */
static inline ongrad_error* ongrad_op_prelu(const ongrad_scope* scope, const ongrad_op_prelu_args* args, ongrad_op_prelu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_prelu_args, X)},
    {ONGRAD_FIELD_OPERAND, "slope", offsetof(ongrad_op_prelu_args, slope)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_prelu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_prelu_inst, X)},
    {ONGRAD_FIELD_INPUT, "slope", offsetof(ongrad_op_prelu_inst, slope)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "PRelu", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int axis; ongrad_arg_int bits; ongrad_arg_int group_size; ongrad_arg_int radix; ongrad_arg_int output_type; } ongrad_op_pack_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_pack_inst;
/** Packs small codes into words along an axis. */
static inline ongrad_error* ongrad_op_pack(const ongrad_scope* scope, const ongrad_op_pack_args* args, ongrad_op_pack_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_pack_args, X)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_pack_args, axis)},
    {ONGRAD_FIELD_INT, "bits", offsetof(ongrad_op_pack_args, bits)},
    {ONGRAD_FIELD_INT, "group_size", offsetof(ongrad_op_pack_args, group_size)},
    {ONGRAD_FIELD_INT, "radix", offsetof(ongrad_op_pack_args, radix)},
    {ONGRAD_FIELD_INT, "output_type", offsetof(ongrad_op_pack_args, output_type)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_pack_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_pack_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Pack", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* pads; const void* constant_value; const void* axes; const char* mode; } ongrad_op_pad_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* pads; const ongrad_input* constant_value; const ongrad_input* axes; } ongrad_op_pad_inst;
/** Adds elements before and after the data along each axis; a negative pad removes some. */
static inline ongrad_error* ongrad_op_pad(const ongrad_scope* scope, const ongrad_op_pad_args* args, ongrad_op_pad_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_pad_args, data)},
    {ONGRAD_FIELD_OPERAND, "pads", offsetof(ongrad_op_pad_args, pads)},
    {ONGRAD_FIELD_OPERAND, "constant_value", offsetof(ongrad_op_pad_args, constant_value)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_pad_args, axes)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_pad_args, mode)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_pad_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_pad_inst, data)},
    {ONGRAD_FIELD_INPUT, "pads", offsetof(ongrad_op_pad_inst, pads)},
    {ONGRAD_FIELD_INPUT, "constant_value", offsetof(ongrad_op_pad_inst, constant_value)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_pad_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Pad", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* Y; } ongrad_op_pow_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Z; const ongrad_input* X; const ongrad_input* Y; } ongrad_op_pow_inst;
/** X to the power Y, broadcasting. */
static inline ongrad_error* ongrad_op_pow(const ongrad_scope* scope, const ongrad_op_pow_args* args, ongrad_op_pow_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_pow_args, X)},
    {ONGRAD_FIELD_OPERAND, "Y", offsetof(ongrad_op_pow_args, Y)},
    {ONGRAD_FIELD_OUTPUT, "Z", offsetof(ongrad_op_pow_inst, Z)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_pow_inst, X)},
    {ONGRAD_FIELD_INPUT, "Y", offsetof(ongrad_op_pow_inst, Y)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Pow", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* x_scale; const void* x_zero_point; const void* w; const void* w_scale; const void* w_zero_point; const void* y_scale; const void* y_zero_point; const void* B; const char* auto_pad; ongrad_arg_ints pads; ongrad_arg_ints strides; ongrad_arg_ints dilations; ongrad_arg_int group; ongrad_arg_ints kernel_shape; } ongrad_op_qlinear_conv_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* x_scale; const ongrad_input* x_zero_point; const ongrad_input* w; const ongrad_input* w_scale; const ongrad_input* w_zero_point; const ongrad_input* y_scale; const ongrad_input* y_zero_point; const ongrad_input* B; } ongrad_op_qlinear_conv_inst;
/** The quantized convolution of quantized images and filters. */
static inline ongrad_error* ongrad_op_qlinear_conv(const ongrad_scope* scope, const ongrad_op_qlinear_conv_args* args, ongrad_op_qlinear_conv_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_qlinear_conv_args, x)},
    {ONGRAD_FIELD_OPERAND, "x_scale", offsetof(ongrad_op_qlinear_conv_args, x_scale)},
    {ONGRAD_FIELD_OPERAND, "x_zero_point", offsetof(ongrad_op_qlinear_conv_args, x_zero_point)},
    {ONGRAD_FIELD_OPERAND, "w", offsetof(ongrad_op_qlinear_conv_args, w)},
    {ONGRAD_FIELD_OPERAND, "w_scale", offsetof(ongrad_op_qlinear_conv_args, w_scale)},
    {ONGRAD_FIELD_OPERAND, "w_zero_point", offsetof(ongrad_op_qlinear_conv_args, w_zero_point)},
    {ONGRAD_FIELD_OPERAND, "y_scale", offsetof(ongrad_op_qlinear_conv_args, y_scale)},
    {ONGRAD_FIELD_OPERAND, "y_zero_point", offsetof(ongrad_op_qlinear_conv_args, y_zero_point)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_qlinear_conv_args, B)},
    {ONGRAD_FIELD_STRING, "auto_pad", offsetof(ongrad_op_qlinear_conv_args, auto_pad)},
    {ONGRAD_FIELD_INTS, "pads", offsetof(ongrad_op_qlinear_conv_args, pads)},
    {ONGRAD_FIELD_INTS, "strides", offsetof(ongrad_op_qlinear_conv_args, strides)},
    {ONGRAD_FIELD_INTS, "dilations", offsetof(ongrad_op_qlinear_conv_args, dilations)},
    {ONGRAD_FIELD_INT, "group", offsetof(ongrad_op_qlinear_conv_args, group)},
    {ONGRAD_FIELD_INTS, "kernel_shape", offsetof(ongrad_op_qlinear_conv_args, kernel_shape)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_qlinear_conv_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_qlinear_conv_inst, x)},
    {ONGRAD_FIELD_INPUT, "x_scale", offsetof(ongrad_op_qlinear_conv_inst, x_scale)},
    {ONGRAD_FIELD_INPUT, "x_zero_point", offsetof(ongrad_op_qlinear_conv_inst, x_zero_point)},
    {ONGRAD_FIELD_INPUT, "w", offsetof(ongrad_op_qlinear_conv_inst, w)},
    {ONGRAD_FIELD_INPUT, "w_scale", offsetof(ongrad_op_qlinear_conv_inst, w_scale)},
    {ONGRAD_FIELD_INPUT, "w_zero_point", offsetof(ongrad_op_qlinear_conv_inst, w_zero_point)},
    {ONGRAD_FIELD_INPUT, "y_scale", offsetof(ongrad_op_qlinear_conv_inst, y_scale)},
    {ONGRAD_FIELD_INPUT, "y_zero_point", offsetof(ongrad_op_qlinear_conv_inst, y_zero_point)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_qlinear_conv_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "QLinearConv", fields, args, inst);
}

typedef struct { const char* name; const void* a; const void* a_scale; const void* a_zero_point; const void* b; const void* b_scale; const void* b_zero_point; const void* y_scale; const void* y_zero_point; } ongrad_op_qlinear_mat_mul_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* a; const ongrad_input* a_scale; const ongrad_input* a_zero_point; const ongrad_input* b; const ongrad_input* b_scale; const ongrad_input* b_zero_point; const ongrad_input* y_scale; const ongrad_input* y_zero_point; } ongrad_op_qlinear_mat_mul_inst;
/** The quantized product of two quantized matrices. */
static inline ongrad_error* ongrad_op_qlinear_mat_mul(const ongrad_scope* scope, const ongrad_op_qlinear_mat_mul_args* args, ongrad_op_qlinear_mat_mul_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "a", offsetof(ongrad_op_qlinear_mat_mul_args, a)},
    {ONGRAD_FIELD_OPERAND, "a_scale", offsetof(ongrad_op_qlinear_mat_mul_args, a_scale)},
    {ONGRAD_FIELD_OPERAND, "a_zero_point", offsetof(ongrad_op_qlinear_mat_mul_args, a_zero_point)},
    {ONGRAD_FIELD_OPERAND, "b", offsetof(ongrad_op_qlinear_mat_mul_args, b)},
    {ONGRAD_FIELD_OPERAND, "b_scale", offsetof(ongrad_op_qlinear_mat_mul_args, b_scale)},
    {ONGRAD_FIELD_OPERAND, "b_zero_point", offsetof(ongrad_op_qlinear_mat_mul_args, b_zero_point)},
    {ONGRAD_FIELD_OPERAND, "y_scale", offsetof(ongrad_op_qlinear_mat_mul_args, y_scale)},
    {ONGRAD_FIELD_OPERAND, "y_zero_point", offsetof(ongrad_op_qlinear_mat_mul_args, y_zero_point)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_qlinear_mat_mul_inst, y)},
    {ONGRAD_FIELD_INPUT, "a", offsetof(ongrad_op_qlinear_mat_mul_inst, a)},
    {ONGRAD_FIELD_INPUT, "a_scale", offsetof(ongrad_op_qlinear_mat_mul_inst, a_scale)},
    {ONGRAD_FIELD_INPUT, "a_zero_point", offsetof(ongrad_op_qlinear_mat_mul_inst, a_zero_point)},
    {ONGRAD_FIELD_INPUT, "b", offsetof(ongrad_op_qlinear_mat_mul_inst, b)},
    {ONGRAD_FIELD_INPUT, "b_scale", offsetof(ongrad_op_qlinear_mat_mul_inst, b_scale)},
    {ONGRAD_FIELD_INPUT, "b_zero_point", offsetof(ongrad_op_qlinear_mat_mul_inst, b_zero_point)},
    {ONGRAD_FIELD_INPUT, "y_scale", offsetof(ongrad_op_qlinear_mat_mul_inst, y_scale)},
    {ONGRAD_FIELD_INPUT, "y_zero_point", offsetof(ongrad_op_qlinear_mat_mul_inst, y_zero_point)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "QLinearMatMul", fields, args, inst);
}

typedef struct { const char* name; const void* x; const void* y_scale; const void* y_zero_point; ongrad_arg_int axis; ongrad_arg_int block_size; ongrad_arg_int saturate; ongrad_arg_int output_dtype; ongrad_arg_int precision; } ongrad_op_quantize_linear_args;
typedef struct { const ongrad_operation* op; const ongrad_output* y; const ongrad_input* x; const ongrad_input* y_scale; const ongrad_input* y_zero_point; } ongrad_op_quantize_linear_inst;
/** x / y_scale + y_zero_point, rounded to even and saturated. */
static inline ongrad_error* ongrad_op_quantize_linear(const ongrad_scope* scope, const ongrad_op_quantize_linear_args* args, ongrad_op_quantize_linear_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "x", offsetof(ongrad_op_quantize_linear_args, x)},
    {ONGRAD_FIELD_OPERAND, "y_scale", offsetof(ongrad_op_quantize_linear_args, y_scale)},
    {ONGRAD_FIELD_OPERAND, "y_zero_point", offsetof(ongrad_op_quantize_linear_args, y_zero_point)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_quantize_linear_args, axis)},
    {ONGRAD_FIELD_INT, "block_size", offsetof(ongrad_op_quantize_linear_args, block_size)},
    {ONGRAD_FIELD_INT, "saturate", offsetof(ongrad_op_quantize_linear_args, saturate)},
    {ONGRAD_FIELD_INT, "output_dtype", offsetof(ongrad_op_quantize_linear_args, output_dtype)},
    {ONGRAD_FIELD_INT, "precision", offsetof(ongrad_op_quantize_linear_args, precision)},
    {ONGRAD_FIELD_OUTPUT, "y", offsetof(ongrad_op_quantize_linear_inst, y)},
    {ONGRAD_FIELD_INPUT, "x", offsetof(ongrad_op_quantize_linear_inst, x)},
    {ONGRAD_FIELD_INPUT, "y_scale", offsetof(ongrad_op_quantize_linear_inst, y_scale)},
    {ONGRAD_FIELD_INPUT, "y_zero_point", offsetof(ongrad_op_quantize_linear_inst, y_zero_point)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "QuantizeLinear", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_quick_gelu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_quick_gelu_inst;
/** X * Sigmoid(alpha * X). */
static inline ongrad_error* ongrad_op_quick_gelu(const ongrad_scope* scope, const ongrad_op_quick_gelu_args* args, ongrad_op_quick_gelu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_quick_gelu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_quick_gelu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_quick_gelu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_quick_gelu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "QuickGelu", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* scale; ongrad_arg_int axis; ongrad_arg_float epsilon; ongrad_arg_int stash_type; } ongrad_op_rms_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* scale; } ongrad_op_rms_normalization_inst;
/** Gives the axes from `axis` on a mean square of 1, then scales. */
static inline ongrad_error* ongrad_op_rms_normalization(const ongrad_scope* scope, const ongrad_op_rms_normalization_args* args, ongrad_op_rms_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_rms_normalization_args, X)},
    {ONGRAD_FIELD_OPERAND, "scale", offsetof(ongrad_op_rms_normalization_args, scale)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_rms_normalization_args, axis)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_rms_normalization_args, epsilon)},
    {ONGRAD_FIELD_INT, "stash_type", offsetof(ongrad_op_rms_normalization_args, stash_type)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_rms_normalization_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_rms_normalization_inst, X)},
    {ONGRAD_FIELD_INPUT, "scale", offsetof(ongrad_op_rms_normalization_inst, scale)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RMSNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* W; const void* R; const void* B; const void* sequence_lens; const void* initial_h; ongrad_arg_floats activation_alpha; ongrad_arg_floats activation_beta; ongrad_arg_strings activations; ongrad_arg_float clip; const char* direction; ongrad_arg_int hidden_size; ongrad_arg_int layout; } ongrad_op_rnn_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* Y_h; const ongrad_input* X; const ongrad_input* W; const ongrad_input* R; const ongrad_input* B; const ongrad_input* sequence_lens; const ongrad_input* initial_h; } ongrad_op_rnn_inst;
/** A plain recurrent layer. */
static inline ongrad_error* ongrad_op_rnn(const ongrad_scope* scope, const ongrad_op_rnn_args* args, ongrad_op_rnn_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_rnn_args, X)},
    {ONGRAD_FIELD_OPERAND, "W", offsetof(ongrad_op_rnn_args, W)},
    {ONGRAD_FIELD_OPERAND, "R", offsetof(ongrad_op_rnn_args, R)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_rnn_args, B)},
    {ONGRAD_FIELD_OPERAND, "sequence_lens", offsetof(ongrad_op_rnn_args, sequence_lens)},
    {ONGRAD_FIELD_OPERAND, "initial_h", offsetof(ongrad_op_rnn_args, initial_h)},
    {ONGRAD_FIELD_FLOATS, "activation_alpha", offsetof(ongrad_op_rnn_args, activation_alpha)},
    {ONGRAD_FIELD_FLOATS, "activation_beta", offsetof(ongrad_op_rnn_args, activation_beta)},
    {ONGRAD_FIELD_STRINGS, "activations", offsetof(ongrad_op_rnn_args, activations)},
    {ONGRAD_FIELD_FLOAT, "clip", offsetof(ongrad_op_rnn_args, clip)},
    {ONGRAD_FIELD_STRING, "direction", offsetof(ongrad_op_rnn_args, direction)},
    {ONGRAD_FIELD_INT, "hidden_size", offsetof(ongrad_op_rnn_args, hidden_size)},
    {ONGRAD_FIELD_INT, "layout", offsetof(ongrad_op_rnn_args, layout)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_rnn_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "Y_h", offsetof(ongrad_op_rnn_inst, Y_h)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_rnn_inst, X)},
    {ONGRAD_FIELD_INPUT, "W", offsetof(ongrad_op_rnn_inst, W)},
    {ONGRAD_FIELD_INPUT, "R", offsetof(ongrad_op_rnn_inst, R)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_rnn_inst, B)},
    {ONGRAD_FIELD_INPUT, "sequence_lens", offsetof(ongrad_op_rnn_inst, sequence_lens)},
    {ONGRAD_FIELD_INPUT, "initial_h", offsetof(ongrad_op_rnn_inst, initial_h)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RNN", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_float seed; ongrad_arg_ints shape; ongrad_arg_int dtype; ongrad_arg_float mean; ongrad_arg_float scale; } ongrad_op_random_normal_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; } ongrad_op_random_normal_inst;
/** Draws from a normal distribution. */
static inline ongrad_error* ongrad_op_random_normal(const ongrad_scope* scope, const ongrad_op_random_normal_args* args, ongrad_op_random_normal_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_random_normal_args, seed)},
    {ONGRAD_FIELD_INTS, "shape", offsetof(ongrad_op_random_normal_args, shape)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_random_normal_args, dtype)},
    {ONGRAD_FIELD_FLOAT, "mean", offsetof(ongrad_op_random_normal_args, mean)},
    {ONGRAD_FIELD_FLOAT, "scale", offsetof(ongrad_op_random_normal_args, scale)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_random_normal_inst, output)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RandomNormal", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_float seed; ongrad_arg_int dtype; ongrad_arg_float mean; ongrad_arg_float scale; } ongrad_op_random_normal_like_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_random_normal_like_inst;
/** Draws from a normal distribution. */
static inline ongrad_error* ongrad_op_random_normal_like(const ongrad_scope* scope, const ongrad_op_random_normal_like_args* args, ongrad_op_random_normal_like_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_random_normal_like_args, input)},
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_random_normal_like_args, seed)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_random_normal_like_args, dtype)},
    {ONGRAD_FIELD_FLOAT, "mean", offsetof(ongrad_op_random_normal_like_args, mean)},
    {ONGRAD_FIELD_FLOAT, "scale", offsetof(ongrad_op_random_normal_like_args, scale)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_random_normal_like_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_random_normal_like_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RandomNormalLike", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_float seed; ongrad_arg_ints shape; ongrad_arg_int dtype; ongrad_arg_float high; ongrad_arg_float low; } ongrad_op_random_uniform_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; } ongrad_op_random_uniform_inst;
/** Draws evenly from low up to high. */
static inline ongrad_error* ongrad_op_random_uniform(const ongrad_scope* scope, const ongrad_op_random_uniform_args* args, ongrad_op_random_uniform_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_random_uniform_args, seed)},
    {ONGRAD_FIELD_INTS, "shape", offsetof(ongrad_op_random_uniform_args, shape)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_random_uniform_args, dtype)},
    {ONGRAD_FIELD_FLOAT, "high", offsetof(ongrad_op_random_uniform_args, high)},
    {ONGRAD_FIELD_FLOAT, "low", offsetof(ongrad_op_random_uniform_args, low)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_random_uniform_inst, output)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RandomUniform", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_float seed; ongrad_arg_int dtype; ongrad_arg_float high; ongrad_arg_float low; } ongrad_op_random_uniform_like_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_random_uniform_like_inst;
/** Draws evenly from low up to high. */
static inline ongrad_error* ongrad_op_random_uniform_like(const ongrad_scope* scope, const ongrad_op_random_uniform_like_args* args, ongrad_op_random_uniform_like_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_random_uniform_like_args, input)},
    {ONGRAD_FIELD_FLOAT, "seed", offsetof(ongrad_op_random_uniform_like_args, seed)},
    {ONGRAD_FIELD_INT, "dtype", offsetof(ongrad_op_random_uniform_like_args, dtype)},
    {ONGRAD_FIELD_FLOAT, "high", offsetof(ongrad_op_random_uniform_like_args, high)},
    {ONGRAD_FIELD_FLOAT, "low", offsetof(ongrad_op_random_uniform_like_args, low)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_random_uniform_like_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_random_uniform_like_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RandomUniformLike", fields, args, inst);
}

typedef struct { const char* name; const void* start; const void* limit; const void* delta; ongrad_arg_int stash_type; } ongrad_op_range_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* start; const ongrad_input* limit; const ongrad_input* delta; } ongrad_op_range_inst;
/** start, start + delta... up to but not including limit. */
static inline ongrad_error* ongrad_op_range(const ongrad_scope* scope, const ongrad_op_range_args* args, ongrad_op_range_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "start", offsetof(ongrad_op_range_args, start)},
    {ONGRAD_FIELD_OPERAND, "limit", offsetof(ongrad_op_range_args, limit)},
    {ONGRAD_FIELD_OPERAND, "delta", offsetof(ongrad_op_range_args, delta)},
    {ONGRAD_FIELD_INT, "stash_type", offsetof(ongrad_op_range_args, stash_type)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_range_inst, output)},
    {ONGRAD_FIELD_INPUT, "start", offsetof(ongrad_op_range_inst, start)},
    {ONGRAD_FIELD_INPUT, "limit", offsetof(ongrad_op_range_inst, limit)},
    {ONGRAD_FIELD_INPUT, "delta", offsetof(ongrad_op_range_inst, delta)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Range", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_reciprocal_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_reciprocal_inst;
/** 1 / X. */
static inline ongrad_error* ongrad_op_reciprocal(const ongrad_scope* scope, const ongrad_op_reciprocal_args* args, ongrad_op_reciprocal_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_reciprocal_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_reciprocal_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_reciprocal_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Reciprocal", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_l1_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_l1_inst;
/** The sum of magnitudes. */
static inline ongrad_error* ongrad_op_reduce_l1(const ongrad_scope* scope, const ongrad_op_reduce_l1_args* args, ongrad_op_reduce_l1_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_l1_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_l1_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_l1_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_l1_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_l1_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_l1_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_l1_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceL1", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_l2_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_l2_inst;
/** The square root of the sum of squares. */
static inline ongrad_error* ongrad_op_reduce_l2(const ongrad_scope* scope, const ongrad_op_reduce_l2_args* args, ongrad_op_reduce_l2_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_l2_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_l2_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_l2_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_l2_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_l2_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_l2_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_l2_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceL2", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_log_sum_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_log_sum_inst;
/** The logarithm of the sum. */
static inline ongrad_error* ongrad_op_reduce_log_sum(const ongrad_scope* scope, const ongrad_op_reduce_log_sum_args* args, ongrad_op_reduce_log_sum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_log_sum_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_log_sum_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_log_sum_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_log_sum_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_log_sum_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_log_sum_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_log_sum_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceLogSum", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_log_sum_exp_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_log_sum_exp_inst;
/** The logarithm of the sum of exponentials. */
static inline ongrad_error* ongrad_op_reduce_log_sum_exp(const ongrad_scope* scope, const ongrad_op_reduce_log_sum_exp_args* args, ongrad_op_reduce_log_sum_exp_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_log_sum_exp_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_log_sum_exp_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_log_sum_exp_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_log_sum_exp_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_log_sum_exp_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_log_sum_exp_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_log_sum_exp_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceLogSumExp", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_max_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_max_inst;
/** The maximum over the given axes, or over all. */
static inline ongrad_error* ongrad_op_reduce_max(const ongrad_scope* scope, const ongrad_op_reduce_max_args* args, ongrad_op_reduce_max_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_max_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_max_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_max_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_max_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_max_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_max_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_max_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceMax", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_mean_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_mean_inst;
/** The mean over the given axes, or over all. */
static inline ongrad_error* ongrad_op_reduce_mean(const ongrad_scope* scope, const ongrad_op_reduce_mean_args* args, ongrad_op_reduce_mean_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_mean_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_mean_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_mean_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_mean_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_mean_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_mean_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_mean_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceMean", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_min_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_min_inst;
/** The minimum over the given axes, or over all. */
static inline ongrad_error* ongrad_op_reduce_min(const ongrad_scope* scope, const ongrad_op_reduce_min_args* args, ongrad_op_reduce_min_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_min_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_min_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_min_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_min_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_min_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_min_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_min_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceMin", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_prod_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_prod_inst;
/** The product over the given axes, or over all. */
static inline ongrad_error* ongrad_op_reduce_prod(const ongrad_scope* scope, const ongrad_op_reduce_prod_args* args, ongrad_op_reduce_prod_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_prod_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_prod_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_prod_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_prod_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_prod_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_prod_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_prod_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceProd", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_sum_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_sum_inst;
/** The sum over the given axes, or over all. */
static inline ongrad_error* ongrad_op_reduce_sum(const ongrad_scope* scope, const ongrad_op_reduce_sum_args* args, ongrad_op_reduce_sum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_sum_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_sum_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_sum_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_sum_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_sum_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_sum_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_sum_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceSum", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; ongrad_arg_int keepdims; ongrad_arg_int noop_with_empty_axes; } ongrad_op_reduce_sum_square_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reduced; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_reduce_sum_square_inst;
/** The sum of squares. */
static inline ongrad_error* ongrad_op_reduce_sum_square(const ongrad_scope* scope, const ongrad_op_reduce_sum_square_args* args, ongrad_op_reduce_sum_square_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reduce_sum_square_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_reduce_sum_square_args, axes)},
    {ONGRAD_FIELD_INT, "keepdims", offsetof(ongrad_op_reduce_sum_square_args, keepdims)},
    {ONGRAD_FIELD_INT, "noop_with_empty_axes", offsetof(ongrad_op_reduce_sum_square_args, noop_with_empty_axes)},
    {ONGRAD_FIELD_OUTPUT, "reduced", offsetof(ongrad_op_reduce_sum_square_inst, reduced)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reduce_sum_square_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_reduce_sum_square_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReduceSumSquare", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_relu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_relu_inst;
/** max(X, 0). */
static inline ongrad_error* ongrad_op_relu(const ongrad_scope* scope, const ongrad_op_relu_args* args, ongrad_op_relu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_relu_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_relu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_relu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Relu", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* shape; ongrad_arg_int allowzero; } ongrad_op_reshape_args;
typedef struct { const ongrad_operation* op; const ongrad_output* reshaped; const ongrad_input* data; const ongrad_input* shape; } ongrad_op_reshape_inst;
/** The data in another shape. -1 is inferred, and 0 keeps a dimension unless allowzero is set. */
static inline ongrad_error* ongrad_op_reshape(const ongrad_scope* scope, const ongrad_op_reshape_args* args, ongrad_op_reshape_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_reshape_args, data)},
    {ONGRAD_FIELD_OPERAND, "shape", offsetof(ongrad_op_reshape_args, shape)},
    {ONGRAD_FIELD_INT, "allowzero", offsetof(ongrad_op_reshape_args, allowzero)},
    {ONGRAD_FIELD_OUTPUT, "reshaped", offsetof(ongrad_op_reshape_inst, reshaped)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_reshape_inst, data)},
    {ONGRAD_FIELD_INPUT, "shape", offsetof(ongrad_op_reshape_inst, shape)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Reshape", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* roi; const void* scales; const void* sizes; const char* mode; const char* coordinate_transformation_mode; ongrad_arg_float cubic_coeff_a; ongrad_arg_int exclude_outside; ongrad_arg_float extrapolation_value; const char* nearest_mode; ongrad_arg_int antialias; ongrad_arg_ints axes; const char* keep_aspect_ratio_policy; } ongrad_op_resize_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* roi; const ongrad_input* scales; const ongrad_input* sizes; } ongrad_op_resize_inst;
/** Scales the axes, by the nearest, linear or cubic rule. */
static inline ongrad_error* ongrad_op_resize(const ongrad_scope* scope, const ongrad_op_resize_args* args, ongrad_op_resize_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_resize_args, X)},
    {ONGRAD_FIELD_OPERAND, "roi", offsetof(ongrad_op_resize_args, roi)},
    {ONGRAD_FIELD_OPERAND, "scales", offsetof(ongrad_op_resize_args, scales)},
    {ONGRAD_FIELD_OPERAND, "sizes", offsetof(ongrad_op_resize_args, sizes)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_resize_args, mode)},
    {ONGRAD_FIELD_STRING, "coordinate_transformation_mode", offsetof(ongrad_op_resize_args, coordinate_transformation_mode)},
    {ONGRAD_FIELD_FLOAT, "cubic_coeff_a", offsetof(ongrad_op_resize_args, cubic_coeff_a)},
    {ONGRAD_FIELD_INT, "exclude_outside", offsetof(ongrad_op_resize_args, exclude_outside)},
    {ONGRAD_FIELD_FLOAT, "extrapolation_value", offsetof(ongrad_op_resize_args, extrapolation_value)},
    {ONGRAD_FIELD_STRING, "nearest_mode", offsetof(ongrad_op_resize_args, nearest_mode)},
    {ONGRAD_FIELD_INT, "antialias", offsetof(ongrad_op_resize_args, antialias)},
    {ONGRAD_FIELD_INTS, "axes", offsetof(ongrad_op_resize_args, axes)},
    {ONGRAD_FIELD_STRING, "keep_aspect_ratio_policy", offsetof(ongrad_op_resize_args, keep_aspect_ratio_policy)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_resize_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_resize_inst, X)},
    {ONGRAD_FIELD_INPUT, "roi", offsetof(ongrad_op_resize_inst, roi)},
    {ONGRAD_FIELD_INPUT, "scales", offsetof(ongrad_op_resize_inst, scales)},
    {ONGRAD_FIELD_INPUT, "sizes", offsetof(ongrad_op_resize_inst, sizes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Resize", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* sequence_lens; ongrad_arg_int batch_axis; ongrad_arg_int time_axis; } ongrad_op_reverse_sequence_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* input; const ongrad_input* sequence_lens; } ongrad_op_reverse_sequence_inst;
/** Reverses the first sequence_lens steps of each sequence. */
static inline ongrad_error* ongrad_op_reverse_sequence(const ongrad_scope* scope, const ongrad_op_reverse_sequence_args* args, ongrad_op_reverse_sequence_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_reverse_sequence_args, input)},
    {ONGRAD_FIELD_OPERAND, "sequence_lens", offsetof(ongrad_op_reverse_sequence_args, sequence_lens)},
    {ONGRAD_FIELD_INT, "batch_axis", offsetof(ongrad_op_reverse_sequence_args, batch_axis)},
    {ONGRAD_FIELD_INT, "time_axis", offsetof(ongrad_op_reverse_sequence_args, time_axis)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_reverse_sequence_inst, Y)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_reverse_sequence_inst, input)},
    {ONGRAD_FIELD_INPUT, "sequence_lens", offsetof(ongrad_op_reverse_sequence_inst, sequence_lens)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ReverseSequence", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* rois; const void* batch_indices; const char* mode; ongrad_arg_int output_height; ongrad_arg_int output_width; ongrad_arg_int sampling_ratio; ongrad_arg_float spatial_scale; const char* coordinate_transformation_mode; } ongrad_op_roi_align_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* rois; const ongrad_input* batch_indices; } ongrad_op_roi_align_inst;
/** Pools each region into a fixed number of bins, from points between the pixels. */
static inline ongrad_error* ongrad_op_roi_align(const ongrad_scope* scope, const ongrad_op_roi_align_args* args, ongrad_op_roi_align_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_roi_align_args, X)},
    {ONGRAD_FIELD_OPERAND, "rois", offsetof(ongrad_op_roi_align_args, rois)},
    {ONGRAD_FIELD_OPERAND, "batch_indices", offsetof(ongrad_op_roi_align_args, batch_indices)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_roi_align_args, mode)},
    {ONGRAD_FIELD_INT, "output_height", offsetof(ongrad_op_roi_align_args, output_height)},
    {ONGRAD_FIELD_INT, "output_width", offsetof(ongrad_op_roi_align_args, output_width)},
    {ONGRAD_FIELD_INT, "sampling_ratio", offsetof(ongrad_op_roi_align_args, sampling_ratio)},
    {ONGRAD_FIELD_FLOAT, "spatial_scale", offsetof(ongrad_op_roi_align_args, spatial_scale)},
    {ONGRAD_FIELD_STRING, "coordinate_transformation_mode", offsetof(ongrad_op_roi_align_args, coordinate_transformation_mode)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_roi_align_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_roi_align_inst, X)},
    {ONGRAD_FIELD_INPUT, "rois", offsetof(ongrad_op_roi_align_inst, rois)},
    {ONGRAD_FIELD_INPUT, "batch_indices", offsetof(ongrad_op_roi_align_inst, batch_indices)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RoiAlign", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* cos_cache; const void* sin_cache; const void* position_ids; ongrad_arg_int interleaved; ongrad_arg_int num_heads; ongrad_arg_int rotary_embedding_dim; } ongrad_op_rotary_embedding_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* cos_cache; const ongrad_input* sin_cache; const ongrad_input* position_ids; } ongrad_op_rotary_embedding_inst;
/** Rotates pairs of features by an angle for each position. */
static inline ongrad_error* ongrad_op_rotary_embedding(const ongrad_scope* scope, const ongrad_op_rotary_embedding_args* args, ongrad_op_rotary_embedding_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_rotary_embedding_args, X)},
    {ONGRAD_FIELD_OPERAND, "cos_cache", offsetof(ongrad_op_rotary_embedding_args, cos_cache)},
    {ONGRAD_FIELD_OPERAND, "sin_cache", offsetof(ongrad_op_rotary_embedding_args, sin_cache)},
    {ONGRAD_FIELD_OPERAND, "position_ids", offsetof(ongrad_op_rotary_embedding_args, position_ids)},
    {ONGRAD_FIELD_INT, "interleaved", offsetof(ongrad_op_rotary_embedding_args, interleaved)},
    {ONGRAD_FIELD_INT, "num_heads", offsetof(ongrad_op_rotary_embedding_args, num_heads)},
    {ONGRAD_FIELD_INT, "rotary_embedding_dim", offsetof(ongrad_op_rotary_embedding_args, rotary_embedding_dim)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_rotary_embedding_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_rotary_embedding_inst, X)},
    {ONGRAD_FIELD_INPUT, "cos_cache", offsetof(ongrad_op_rotary_embedding_inst, cos_cache)},
    {ONGRAD_FIELD_INPUT, "sin_cache", offsetof(ongrad_op_rotary_embedding_inst, sin_cache)},
    {ONGRAD_FIELD_INPUT, "position_ids", offsetof(ongrad_op_rotary_embedding_inst, position_ids)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "RotaryEmbedding", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_round_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_round_inst;
/** Rounds to the nearest whole number, and ties to the even one. */
static inline ongrad_error* ongrad_op_round(const ongrad_scope* scope, const ongrad_op_round_args* args, ongrad_op_round_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_round_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_round_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_round_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Round", fields, args, inst);
}

typedef struct { const char* name; const void* signal; const void* frame_step; const void* window; const void* frame_length; ongrad_arg_int onesided; } ongrad_op_stft_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* signal; const ongrad_input* frame_step; const ongrad_input* window; const ongrad_input* frame_length; } ongrad_op_stft_inst;
/** The Fourier transforms of overlapping, windowed frames. */
static inline ongrad_error* ongrad_op_stft(const ongrad_scope* scope, const ongrad_op_stft_args* args, ongrad_op_stft_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "signal", offsetof(ongrad_op_stft_args, signal)},
    {ONGRAD_FIELD_OPERAND, "frame_step", offsetof(ongrad_op_stft_args, frame_step)},
    {ONGRAD_FIELD_OPERAND, "window", offsetof(ongrad_op_stft_args, window)},
    {ONGRAD_FIELD_OPERAND, "frame_length", offsetof(ongrad_op_stft_args, frame_length)},
    {ONGRAD_FIELD_INT, "onesided", offsetof(ongrad_op_stft_args, onesided)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_stft_inst, output)},
    {ONGRAD_FIELD_INPUT, "signal", offsetof(ongrad_op_stft_inst, signal)},
    {ONGRAD_FIELD_INPUT, "frame_step", offsetof(ongrad_op_stft_inst, frame_step)},
    {ONGRAD_FIELD_INPUT, "window", offsetof(ongrad_op_stft_inst, window)},
    {ONGRAD_FIELD_INPUT, "frame_length", offsetof(ongrad_op_stft_inst, frame_length)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "STFT", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_floats offset; ongrad_arg_floats scale; } ongrad_op_scaler_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_scaler_inst;
/** (X - offset) * scale. */
static inline ongrad_error* ongrad_op_scaler(const ongrad_scope* scope, const ongrad_op_scaler_args* args, ongrad_op_scaler_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_scaler_args, X)},
    {ONGRAD_FIELD_FLOATS, "offset", offsetof(ongrad_op_scaler_args, offset)},
    {ONGRAD_FIELD_FLOATS, "scale", offsetof(ongrad_op_scaler_args, scale)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_scaler_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_scaler_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Scaler", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* indices; const void* updates; ongrad_arg_int axis; const char* reduction; } ongrad_op_scatter_elements_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* indices; const ongrad_input* updates; } ongrad_op_scatter_elements_inst;
/** Puts each update at its index along an axis, or combines it with what is there. */
static inline ongrad_error* ongrad_op_scatter_elements(const ongrad_scope* scope, const ongrad_op_scatter_elements_args* args, ongrad_op_scatter_elements_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_scatter_elements_args, data)},
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_scatter_elements_args, indices)},
    {ONGRAD_FIELD_OPERAND, "updates", offsetof(ongrad_op_scatter_elements_args, updates)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_scatter_elements_args, axis)},
    {ONGRAD_FIELD_STRING, "reduction", offsetof(ongrad_op_scatter_elements_args, reduction)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_scatter_elements_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_scatter_elements_inst, data)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_scatter_elements_inst, indices)},
    {ONGRAD_FIELD_INPUT, "updates", offsetof(ongrad_op_scatter_elements_inst, updates)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ScatterElements", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* indices; const void* updates; const char* reduction; } ongrad_op_scatter_nd_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* indices; const ongrad_input* updates; } ongrad_op_scatter_nd_inst;
/** Puts updates in the slices that tuples of indices name, or combines them with those. */
static inline ongrad_error* ongrad_op_scatter_nd(const ongrad_scope* scope, const ongrad_op_scatter_nd_args* args, ongrad_op_scatter_nd_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_scatter_nd_args, data)},
    {ONGRAD_FIELD_OPERAND, "indices", offsetof(ongrad_op_scatter_nd_args, indices)},
    {ONGRAD_FIELD_OPERAND, "updates", offsetof(ongrad_op_scatter_nd_args, updates)},
    {ONGRAD_FIELD_STRING, "reduction", offsetof(ongrad_op_scatter_nd_args, reduction)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_scatter_nd_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_scatter_nd_inst, data)},
    {ONGRAD_FIELD_INPUT, "indices", offsetof(ongrad_op_scatter_nd_inst, indices)},
    {ONGRAD_FIELD_INPUT, "updates", offsetof(ongrad_op_scatter_nd_inst, updates)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ScatterND", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; ongrad_arg_float gamma; } ongrad_op_selu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_selu_inst;
/** gamma * Elu(X). */
static inline ongrad_error* ongrad_op_selu(const ongrad_scope* scope, const ongrad_op_selu_args* args, ongrad_op_selu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_selu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_selu_args, alpha)},
    {ONGRAD_FIELD_FLOAT, "gamma", offsetof(ongrad_op_selu_args, gamma)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_selu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_selu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Selu", fields, args, inst);
}

typedef struct { const char* name; const void* data; ongrad_arg_int start; ongrad_arg_int end; } ongrad_op_shape_args;
typedef struct { const ongrad_operation* op; const ongrad_output* shape; const ongrad_input* data; } ongrad_op_shape_inst;
/** The dimensions of the data, from axis `start` up to `end`. */
static inline ongrad_error* ongrad_op_shape(const ongrad_scope* scope, const ongrad_op_shape_args* args, ongrad_op_shape_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_shape_args, data)},
    {ONGRAD_FIELD_INT, "start", offsetof(ongrad_op_shape_args, start)},
    {ONGRAD_FIELD_INT, "end", offsetof(ongrad_op_shape_args, end)},
    {ONGRAD_FIELD_OUTPUT, "shape", offsetof(ongrad_op_shape_inst, shape)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_shape_inst, data)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Shape", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_float bias; ongrad_arg_float lambd; } ongrad_op_shrink_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_shrink_inst;
/** 0 within lambd of zero, and elsewhere the input moved towards zero by bias. */
static inline ongrad_error* ongrad_op_shrink(const ongrad_scope* scope, const ongrad_op_shrink_args* args, ongrad_op_shrink_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_shrink_args, input)},
    {ONGRAD_FIELD_FLOAT, "bias", offsetof(ongrad_op_shrink_args, bias)},
    {ONGRAD_FIELD_FLOAT, "lambd", offsetof(ongrad_op_shrink_args, lambd)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_shrink_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_shrink_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Shrink", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_sigmoid_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_sigmoid_inst;
/** 1 / (1 + exp(-X)). */
static inline ongrad_error* ongrad_op_sigmoid(const ongrad_scope* scope, const ongrad_op_sigmoid_args* args, ongrad_op_sigmoid_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_sigmoid_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_sigmoid_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_sigmoid_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sigmoid", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_sign_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_sign_inst;
/** -1, 0 or 1. */
static inline ongrad_error* ongrad_op_sign(const ongrad_scope* scope, const ongrad_op_sign_args* args, ongrad_op_sign_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_sign_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_sign_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_sign_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sign", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_sin_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_sin_inst;
/** The sine. */
static inline ongrad_error* ongrad_op_sin(const ongrad_scope* scope, const ongrad_op_sin_args* args, ongrad_op_sin_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_sin_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_sin_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_sin_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sin", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_sinh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_sinh_inst;
/** The hyperbolic sine. */
static inline ongrad_error* ongrad_op_sinh(const ongrad_scope* scope, const ongrad_op_sinh_args* args, ongrad_op_sinh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_sinh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_sinh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_sinh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sinh", fields, args, inst);
}

typedef struct { const char* name; const void* data; } ongrad_op_size_args;
typedef struct { const ongrad_operation* op; const ongrad_output* size; const ongrad_input* data; } ongrad_op_size_inst;
/** The number of elements. */
static inline ongrad_error* ongrad_op_size(const ongrad_scope* scope, const ongrad_op_size_args* args, ongrad_op_size_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_size_args, data)},
    {ONGRAD_FIELD_OUTPUT, "size", offsetof(ongrad_op_size_inst, size)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_size_inst, data)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Size", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* skip; const void* gamma; const void* beta; const void* bias; ongrad_arg_float epsilon; } ongrad_op_skip_layer_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* mean; const ongrad_output* inv_std_var; const ongrad_output* input_skip_bias_sum; const ongrad_input* input; const ongrad_input* skip; const ongrad_input* gamma; const ongrad_input* beta; const ongrad_input* bias; } ongrad_op_skip_layer_normalization_inst;
/** LayerNormalization of input + skip + bias. */
static inline ongrad_error* ongrad_op_skip_layer_normalization(const ongrad_scope* scope, const ongrad_op_skip_layer_normalization_args* args, ongrad_op_skip_layer_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_skip_layer_normalization_args, input)},
    {ONGRAD_FIELD_OPERAND, "skip", offsetof(ongrad_op_skip_layer_normalization_args, skip)},
    {ONGRAD_FIELD_OPERAND, "gamma", offsetof(ongrad_op_skip_layer_normalization_args, gamma)},
    {ONGRAD_FIELD_OPERAND, "beta", offsetof(ongrad_op_skip_layer_normalization_args, beta)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_skip_layer_normalization_args, bias)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_skip_layer_normalization_args, epsilon)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_skip_layer_normalization_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "mean", offsetof(ongrad_op_skip_layer_normalization_inst, mean)},
    {ONGRAD_FIELD_OUTPUT, "inv_std_var", offsetof(ongrad_op_skip_layer_normalization_inst, inv_std_var)},
    {ONGRAD_FIELD_OUTPUT, "input_skip_bias_sum", offsetof(ongrad_op_skip_layer_normalization_inst, input_skip_bias_sum)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_skip_layer_normalization_inst, input)},
    {ONGRAD_FIELD_INPUT, "skip", offsetof(ongrad_op_skip_layer_normalization_inst, skip)},
    {ONGRAD_FIELD_INPUT, "gamma", offsetof(ongrad_op_skip_layer_normalization_inst, gamma)},
    {ONGRAD_FIELD_INPUT, "beta", offsetof(ongrad_op_skip_layer_normalization_inst, beta)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_skip_layer_normalization_inst, bias)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "SkipLayerNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* skip; const void* gamma; const void* bias; ongrad_arg_float epsilon; } ongrad_op_skip_simplified_layer_normalization_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* mean; const ongrad_output* inv_std_var; const ongrad_output* input_skip_bias_sum; const ongrad_input* input; const ongrad_input* skip; const ongrad_input* gamma; const ongrad_input* bias; } ongrad_op_skip_simplified_layer_normalization_inst;
/** RMSNormalization of input + skip + bias. */
static inline ongrad_error* ongrad_op_skip_simplified_layer_normalization(const ongrad_scope* scope, const ongrad_op_skip_simplified_layer_normalization_args* args, ongrad_op_skip_simplified_layer_normalization_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_skip_simplified_layer_normalization_args, input)},
    {ONGRAD_FIELD_OPERAND, "skip", offsetof(ongrad_op_skip_simplified_layer_normalization_args, skip)},
    {ONGRAD_FIELD_OPERAND, "gamma", offsetof(ongrad_op_skip_simplified_layer_normalization_args, gamma)},
    {ONGRAD_FIELD_OPERAND, "bias", offsetof(ongrad_op_skip_simplified_layer_normalization_args, bias)},
    {ONGRAD_FIELD_FLOAT, "epsilon", offsetof(ongrad_op_skip_simplified_layer_normalization_args, epsilon)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "mean", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, mean)},
    {ONGRAD_FIELD_OUTPUT, "inv_std_var", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, inv_std_var)},
    {ONGRAD_FIELD_OUTPUT, "input_skip_bias_sum", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, input_skip_bias_sum)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, input)},
    {ONGRAD_FIELD_INPUT, "skip", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, skip)},
    {ONGRAD_FIELD_INPUT, "gamma", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, gamma)},
    {ONGRAD_FIELD_INPUT, "bias", offsetof(ongrad_op_skip_simplified_layer_normalization_inst, bias)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "SkipSimplifiedLayerNormalization", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* starts; const void* ends; const void* axes; const void* steps; } ongrad_op_slice_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* data; const ongrad_input* starts; const ongrad_input* ends; const ongrad_input* axes; const ongrad_input* steps; } ongrad_op_slice_inst;
/** From `starts` up to `ends`, `steps` apart, along the given axes. */
static inline ongrad_error* ongrad_op_slice(const ongrad_scope* scope, const ongrad_op_slice_args* args, ongrad_op_slice_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_slice_args, data)},
    {ONGRAD_FIELD_OPERAND, "starts", offsetof(ongrad_op_slice_args, starts)},
    {ONGRAD_FIELD_OPERAND, "ends", offsetof(ongrad_op_slice_args, ends)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_slice_args, axes)},
    {ONGRAD_FIELD_OPERAND, "steps", offsetof(ongrad_op_slice_args, steps)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_slice_inst, output)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_slice_inst, data)},
    {ONGRAD_FIELD_INPUT, "starts", offsetof(ongrad_op_slice_inst, starts)},
    {ONGRAD_FIELD_INPUT, "ends", offsetof(ongrad_op_slice_inst, ends)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_slice_inst, axes)},
    {ONGRAD_FIELD_INPUT, "steps", offsetof(ongrad_op_slice_inst, steps)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Slice", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int axis; } ongrad_op_softmax_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_softmax_inst;
/** exp(input), scaled to sum to 1 along an axis. */
static inline ongrad_error* ongrad_op_softmax(const ongrad_scope* scope, const ongrad_op_softmax_args* args, ongrad_op_softmax_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_softmax_args, input)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_softmax_args, axis)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_softmax_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_softmax_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Softmax", fields, args, inst);
}

typedef struct { const char* name; const void* scores; const void* labels; const void* weights; ongrad_arg_int ignore_index; const char* reduction; } ongrad_op_softmax_cross_entropy_loss_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_output* log_prob; const ongrad_input* scores; const ongrad_input* labels; const ongrad_input* weights; } ongrad_op_softmax_cross_entropy_loss_inst;
/** NegativeLogLikelihoodLoss of the LogSoftmax of the scores. */
static inline ongrad_error* ongrad_op_softmax_cross_entropy_loss(const ongrad_scope* scope, const ongrad_op_softmax_cross_entropy_loss_args* args, ongrad_op_softmax_cross_entropy_loss_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "scores", offsetof(ongrad_op_softmax_cross_entropy_loss_args, scores)},
    {ONGRAD_FIELD_OPERAND, "labels", offsetof(ongrad_op_softmax_cross_entropy_loss_args, labels)},
    {ONGRAD_FIELD_OPERAND, "weights", offsetof(ongrad_op_softmax_cross_entropy_loss_args, weights)},
    {ONGRAD_FIELD_INT, "ignore_index", offsetof(ongrad_op_softmax_cross_entropy_loss_args, ignore_index)},
    {ONGRAD_FIELD_STRING, "reduction", offsetof(ongrad_op_softmax_cross_entropy_loss_args, reduction)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_softmax_cross_entropy_loss_inst, output)},
    {ONGRAD_FIELD_OUTPUT, "log_prob", offsetof(ongrad_op_softmax_cross_entropy_loss_inst, log_prob)},
    {ONGRAD_FIELD_INPUT, "scores", offsetof(ongrad_op_softmax_cross_entropy_loss_inst, scores)},
    {ONGRAD_FIELD_INPUT, "labels", offsetof(ongrad_op_softmax_cross_entropy_loss_inst, labels)},
    {ONGRAD_FIELD_INPUT, "weights", offsetof(ongrad_op_softmax_cross_entropy_loss_inst, weights)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "SoftmaxCrossEntropyLoss", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_softplus_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_softplus_inst;
/** log(1 + exp(X)). */
static inline ongrad_error* ongrad_op_softplus(const ongrad_scope* scope, const ongrad_op_softplus_args* args, ongrad_op_softplus_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_softplus_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_softplus_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_softplus_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Softplus", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_softsign_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_softsign_inst;
/** input / (1 + |input|). */
static inline ongrad_error* ongrad_op_softsign(const ongrad_scope* scope, const ongrad_op_softsign_args* args, ongrad_op_softsign_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_softsign_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_softsign_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_softsign_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Softsign", fields, args, inst);
}

typedef struct { const char* name; const void* input; ongrad_arg_int blocksize; const char* mode; } ongrad_op_space_to_depth_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_space_to_depth_inst;
/** Moves square blocks of pixels into channels. */
static inline ongrad_error* ongrad_op_space_to_depth(const ongrad_scope* scope, const ongrad_op_space_to_depth_args* args, ongrad_op_space_to_depth_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_space_to_depth_args, input)},
    {ONGRAD_FIELD_INT, "blocksize", offsetof(ongrad_op_space_to_depth_args, blocksize)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_space_to_depth_args, mode)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_space_to_depth_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_space_to_depth_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "SpaceToDepth", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* split; ongrad_arg_int axis; ongrad_arg_int num_outputs; } ongrad_op_split_args;
typedef struct { const ongrad_operation* op; ongrad_index_range outputs; const ongrad_input* input; const ongrad_input* split; } ongrad_op_split_inst;
/** Cuts the input along an axis, into the given sizes or into num_outputs parts. */
static inline ongrad_error* ongrad_op_split(const ongrad_scope* scope, const ongrad_op_split_args* args, ongrad_op_split_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_split_args, input)},
    {ONGRAD_FIELD_OPERAND, "split", offsetof(ongrad_op_split_args, split)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_split_args, axis)},
    {ONGRAD_FIELD_INT, "num_outputs", offsetof(ongrad_op_split_args, num_outputs)},
    {ONGRAD_FIELD_OUTPUTS, "outputs", offsetof(ongrad_op_split_inst, outputs)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_split_inst, input)},
    {ONGRAD_FIELD_INPUT, "split", offsetof(ongrad_op_split_inst, split)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Split", fields, args, inst);
}

typedef struct { const char* name; const void* X; } ongrad_op_sqrt_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_sqrt_inst;
/** The square root. */
static inline ongrad_error* ongrad_op_sqrt(const ongrad_scope* scope, const ongrad_op_sqrt_args* args, ongrad_op_sqrt_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_sqrt_args, X)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_sqrt_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_sqrt_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sqrt", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; } ongrad_op_squeeze_args;
typedef struct { const ongrad_operation* op; const ongrad_output* squeezed; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_squeeze_inst;
/** Removes the given axes of size 1, or all of them. */
static inline ongrad_error* ongrad_op_squeeze(const ongrad_scope* scope, const ongrad_op_squeeze_args* args, ongrad_op_squeeze_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_squeeze_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_squeeze_args, axes)},
    {ONGRAD_FIELD_OUTPUT, "squeezed", offsetof(ongrad_op_squeeze_inst, squeezed)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_squeeze_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_squeeze_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Squeeze", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_stop_gradient_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_stop_gradient_inst;
/** Its input, to which no gradient flows back. */
static inline ongrad_error* ongrad_op_stop_gradient(const ongrad_scope* scope, const ongrad_op_stop_gradient_args* args, ongrad_op_stop_gradient_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_stop_gradient_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_stop_gradient_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_stop_gradient_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "StopGradient", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_sub_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_sub_inst;
/** A - B, broadcasting. */
static inline ongrad_error* ongrad_op_sub(const ongrad_scope* scope, const ongrad_op_sub_args* args, ongrad_op_sub_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_sub_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_sub_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_sub_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_sub_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_sub_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sub", fields, args, inst);
}

typedef struct { const char* name; ongrad_arg_operands data_0; } ongrad_op_sum_args;
typedef struct { const ongrad_operation* op; const ongrad_output* sum; ongrad_index_range data_0; } ongrad_op_sum_inst;
/** Adds the inputs, broadcasting. */
static inline ongrad_error* ongrad_op_sum(const ongrad_scope* scope, const ongrad_op_sum_args* args, ongrad_op_sum_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERANDS, "data_0", offsetof(ongrad_op_sum_args, data_0)},
    {ONGRAD_FIELD_OUTPUT, "sum", offsetof(ongrad_op_sum_inst, sum)},
    {ONGRAD_FIELD_INPUTS, "data_0", offsetof(ongrad_op_sum_inst, data_0)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Sum", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; ongrad_arg_float alpha; } ongrad_op_swi_glu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* A; const ongrad_input* B; } ongrad_op_swi_glu_inst;
/** Swish(A) * B. */
static inline ongrad_error* ongrad_op_swi_glu(const ongrad_scope* scope, const ongrad_op_swi_glu_args* args, ongrad_op_swi_glu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_swi_glu_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_swi_glu_args, B)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_swi_glu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_swi_glu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_swi_glu_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_swi_glu_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "SwiGLU", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_swish_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_swish_inst;
/** X * Sigmoid(alpha * X). */
static inline ongrad_error* ongrad_op_swish(const ongrad_scope* scope, const ongrad_op_swish_args* args, ongrad_op_swish_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_swish_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_swish_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_swish_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_swish_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Swish", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_tan_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_tan_inst;
/** The tangent. */
static inline ongrad_error* ongrad_op_tan(const ongrad_scope* scope, const ongrad_op_tan_args* args, ongrad_op_tan_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_tan_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_tan_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_tan_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Tan", fields, args, inst);
}

typedef struct { const char* name; const void* input; } ongrad_op_tanh_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; } ongrad_op_tanh_inst;
/** The hyperbolic tangent. */
static inline ongrad_error* ongrad_op_tanh(const ongrad_scope* scope, const ongrad_op_tanh_args* args, ongrad_op_tanh_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_tanh_args, input)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_tanh_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_tanh_inst, input)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Tanh", fields, args, inst);
}

typedef struct { const char* name; const void* past_cache; const void* update; const void* write_indices; ongrad_arg_int axis; const char* mode; } ongrad_op_tensor_scatter_args;
typedef struct { const ongrad_operation* op; const ongrad_output* present_cache; const ongrad_input* past_cache; const ongrad_input* update; const ongrad_input* write_indices; } ongrad_op_tensor_scatter_inst;
/** Writes steps into a cache, from each row's own position on. */
static inline ongrad_error* ongrad_op_tensor_scatter(const ongrad_scope* scope, const ongrad_op_tensor_scatter_args* args, ongrad_op_tensor_scatter_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "past_cache", offsetof(ongrad_op_tensor_scatter_args, past_cache)},
    {ONGRAD_FIELD_OPERAND, "update", offsetof(ongrad_op_tensor_scatter_args, update)},
    {ONGRAD_FIELD_OPERAND, "write_indices", offsetof(ongrad_op_tensor_scatter_args, write_indices)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_tensor_scatter_args, axis)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_tensor_scatter_args, mode)},
    {ONGRAD_FIELD_OUTPUT, "present_cache", offsetof(ongrad_op_tensor_scatter_inst, present_cache)},
    {ONGRAD_FIELD_INPUT, "past_cache", offsetof(ongrad_op_tensor_scatter_inst, past_cache)},
    {ONGRAD_FIELD_INPUT, "update", offsetof(ongrad_op_tensor_scatter_inst, update)},
    {ONGRAD_FIELD_INPUT, "write_indices", offsetof(ongrad_op_tensor_scatter_inst, write_indices)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "TensorScatter", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int max_gram_length; ongrad_arg_int max_skip_count; ongrad_arg_int min_gram_length; const char* mode; ongrad_arg_ints ngram_counts; ongrad_arg_ints ngram_indexes; ongrad_arg_ints pool_int64s; ongrad_arg_floats weights; ongrad_arg_strings pool_strings; } ongrad_op_tf_idf_vectorizer_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_tf_idf_vectorizer_inst;
/** Counts the listed runs of tokens. */
static inline ongrad_error* ongrad_op_tf_idf_vectorizer(const ongrad_scope* scope, const ongrad_op_tf_idf_vectorizer_args* args, ongrad_op_tf_idf_vectorizer_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_tf_idf_vectorizer_args, X)},
    {ONGRAD_FIELD_INT, "max_gram_length", offsetof(ongrad_op_tf_idf_vectorizer_args, max_gram_length)},
    {ONGRAD_FIELD_INT, "max_skip_count", offsetof(ongrad_op_tf_idf_vectorizer_args, max_skip_count)},
    {ONGRAD_FIELD_INT, "min_gram_length", offsetof(ongrad_op_tf_idf_vectorizer_args, min_gram_length)},
    {ONGRAD_FIELD_STRING, "mode", offsetof(ongrad_op_tf_idf_vectorizer_args, mode)},
    {ONGRAD_FIELD_INTS, "ngram_counts", offsetof(ongrad_op_tf_idf_vectorizer_args, ngram_counts)},
    {ONGRAD_FIELD_INTS, "ngram_indexes", offsetof(ongrad_op_tf_idf_vectorizer_args, ngram_indexes)},
    {ONGRAD_FIELD_INTS, "pool_int64s", offsetof(ongrad_op_tf_idf_vectorizer_args, pool_int64s)},
    {ONGRAD_FIELD_FLOATS, "weights", offsetof(ongrad_op_tf_idf_vectorizer_args, weights)},
    {ONGRAD_FIELD_STRINGS, "pool_strings", offsetof(ongrad_op_tf_idf_vectorizer_args, pool_strings)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_tf_idf_vectorizer_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_tf_idf_vectorizer_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "TfIdfVectorizer", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_float alpha; } ongrad_op_thresholded_relu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; } ongrad_op_thresholded_relu_inst;
/** X where it is above alpha, and 0 elsewhere. */
static inline ongrad_error* ongrad_op_thresholded_relu(const ongrad_scope* scope, const ongrad_op_thresholded_relu_args* args, ongrad_op_thresholded_relu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_thresholded_relu_args, X)},
    {ONGRAD_FIELD_FLOAT, "alpha", offsetof(ongrad_op_thresholded_relu_args, alpha)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_thresholded_relu_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_thresholded_relu_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "ThresholdedRelu", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* repeats; } ongrad_op_tile_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* repeats; } ongrad_op_tile_inst;
/** Repeats the input along each axis. */
static inline ongrad_error* ongrad_op_tile(const ongrad_scope* scope, const ongrad_op_tile_args* args, ongrad_op_tile_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_tile_args, input)},
    {ONGRAD_FIELD_OPERAND, "repeats", offsetof(ongrad_op_tile_args, repeats)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_tile_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_tile_inst, input)},
    {ONGRAD_FIELD_INPUT, "repeats", offsetof(ongrad_op_tile_inst, repeats)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Tile", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* K; ongrad_arg_int axis; ongrad_arg_int largest; ongrad_arg_int sorted; } ongrad_op_top_k_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Values; const ongrad_output* Indices; const ongrad_input* X; const ongrad_input* K; } ongrad_op_top_k_inst;
/** The K largest or smallest elements along an axis, in order, and their positions. */
static inline ongrad_error* ongrad_op_top_k(const ongrad_scope* scope, const ongrad_op_top_k_args* args, ongrad_op_top_k_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_top_k_args, X)},
    {ONGRAD_FIELD_OPERAND, "K", offsetof(ongrad_op_top_k_args, K)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_top_k_args, axis)},
    {ONGRAD_FIELD_INT, "largest", offsetof(ongrad_op_top_k_args, largest)},
    {ONGRAD_FIELD_INT, "sorted", offsetof(ongrad_op_top_k_args, sorted)},
    {ONGRAD_FIELD_OUTPUT, "Values", offsetof(ongrad_op_top_k_inst, Values)},
    {ONGRAD_FIELD_OUTPUT, "Indices", offsetof(ongrad_op_top_k_inst, Indices)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_top_k_inst, X)},
    {ONGRAD_FIELD_INPUT, "K", offsetof(ongrad_op_top_k_inst, K)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "TopK", fields, args, inst);
}

typedef struct { const char* name; const void* data; ongrad_arg_ints perm; } ongrad_op_transpose_args;
typedef struct { const ongrad_operation* op; const ongrad_output* transposed; const ongrad_input* data; } ongrad_op_transpose_inst;
/** Puts the axes in the order `perm`, or reverses them. */
static inline ongrad_error* ongrad_op_transpose(const ongrad_scope* scope, const ongrad_op_transpose_args* args, ongrad_op_transpose_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_transpose_args, data)},
    {ONGRAD_FIELD_INTS, "perm", offsetof(ongrad_op_transpose_args, perm)},
    {ONGRAD_FIELD_OUTPUT, "transposed", offsetof(ongrad_op_transpose_inst, transposed)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_transpose_inst, data)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Transpose", fields, args, inst);
}

typedef struct { const char* name; const void* input; const void* k; ongrad_arg_int upper; } ongrad_op_trilu_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* input; const ongrad_input* k; } ongrad_op_trilu_inst;
/** Keeps the upper or lower triangle of each matrix, from diagonal k. */
static inline ongrad_error* ongrad_op_trilu(const ongrad_scope* scope, const ongrad_op_trilu_args* args, ongrad_op_trilu_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "input", offsetof(ongrad_op_trilu_args, input)},
    {ONGRAD_FIELD_OPERAND, "k", offsetof(ongrad_op_trilu_args, k)},
    {ONGRAD_FIELD_INT, "upper", offsetof(ongrad_op_trilu_args, upper)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_trilu_inst, output)},
    {ONGRAD_FIELD_INPUT, "input", offsetof(ongrad_op_trilu_inst, input)},
    {ONGRAD_FIELD_INPUT, "k", offsetof(ongrad_op_trilu_inst, k)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Trilu", fields, args, inst);
}

typedef struct { const char* name; const void* X; ongrad_arg_int axis; ongrad_arg_int sorted; } ongrad_op_unique_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_output* indices; const ongrad_output* inverse_indices; const ongrad_output* counts; const ongrad_input* X; } ongrad_op_unique_inst;
/** The distinct slices along an axis, or elements. A gradient goes to the first occurrence. */
static inline ongrad_error* ongrad_op_unique(const ongrad_scope* scope, const ongrad_op_unique_args* args, ongrad_op_unique_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_unique_args, X)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_unique_args, axis)},
    {ONGRAD_FIELD_INT, "sorted", offsetof(ongrad_op_unique_args, sorted)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_unique_inst, Y)},
    {ONGRAD_FIELD_OUTPUT, "indices", offsetof(ongrad_op_unique_inst, indices)},
    {ONGRAD_FIELD_OUTPUT, "inverse_indices", offsetof(ongrad_op_unique_inst, inverse_indices)},
    {ONGRAD_FIELD_OUTPUT, "counts", offsetof(ongrad_op_unique_inst, counts)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_unique_inst, X)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Unique", fields, args, inst);
}

typedef struct { const char* name; const void* X; const void* count; ongrad_arg_int axis; ongrad_arg_int bits; ongrad_arg_int group_size; ongrad_arg_int radix; } ongrad_op_unpack_args;
typedef struct { const ongrad_operation* op; const ongrad_output* Y; const ongrad_input* X; const ongrad_input* count; } ongrad_op_unpack_inst;
/** The codes that Pack has packed. */
static inline ongrad_error* ongrad_op_unpack(const ongrad_scope* scope, const ongrad_op_unpack_args* args, ongrad_op_unpack_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_unpack_args, X)},
    {ONGRAD_FIELD_OPERAND, "count", offsetof(ongrad_op_unpack_args, count)},
    {ONGRAD_FIELD_INT, "axis", offsetof(ongrad_op_unpack_args, axis)},
    {ONGRAD_FIELD_INT, "bits", offsetof(ongrad_op_unpack_args, bits)},
    {ONGRAD_FIELD_INT, "group_size", offsetof(ongrad_op_unpack_args, group_size)},
    {ONGRAD_FIELD_INT, "radix", offsetof(ongrad_op_unpack_args, radix)},
    {ONGRAD_FIELD_OUTPUT, "Y", offsetof(ongrad_op_unpack_inst, Y)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_unpack_inst, X)},
    {ONGRAD_FIELD_INPUT, "count", offsetof(ongrad_op_unpack_inst, count)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Unpack", fields, args, inst);
}

typedef struct { const char* name; const void* data; const void* axes; } ongrad_op_unsqueeze_args;
typedef struct { const ongrad_operation* op; const ongrad_output* expanded; const ongrad_input* data; const ongrad_input* axes; } ongrad_op_unsqueeze_inst;
/** Inserts axes of size 1 at the given positions of the result. */
static inline ongrad_error* ongrad_op_unsqueeze(const ongrad_scope* scope, const ongrad_op_unsqueeze_args* args, ongrad_op_unsqueeze_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "data", offsetof(ongrad_op_unsqueeze_args, data)},
    {ONGRAD_FIELD_OPERAND, "axes", offsetof(ongrad_op_unsqueeze_args, axes)},
    {ONGRAD_FIELD_OUTPUT, "expanded", offsetof(ongrad_op_unsqueeze_inst, expanded)},
    {ONGRAD_FIELD_INPUT, "data", offsetof(ongrad_op_unsqueeze_inst, data)},
    {ONGRAD_FIELD_INPUT, "axes", offsetof(ongrad_op_unsqueeze_inst, axes)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Unsqueeze", fields, args, inst);
}

typedef struct { const char* name; const void* condition; const void* X; const void* Y; } ongrad_op_where_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; const ongrad_input* condition; const ongrad_input* X; const ongrad_input* Y; } ongrad_op_where_inst;
/** X where the condition holds and Y elsewhere, broadcasting. */
static inline ongrad_error* ongrad_op_where(const ongrad_scope* scope, const ongrad_op_where_args* args, ongrad_op_where_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "condition", offsetof(ongrad_op_where_args, condition)},
    {ONGRAD_FIELD_OPERAND, "X", offsetof(ongrad_op_where_args, X)},
    {ONGRAD_FIELD_OPERAND, "Y", offsetof(ongrad_op_where_args, Y)},
    {ONGRAD_FIELD_OUTPUT, "output", offsetof(ongrad_op_where_inst, output)},
    {ONGRAD_FIELD_INPUT, "condition", offsetof(ongrad_op_where_inst, condition)},
    {ONGRAD_FIELD_INPUT, "X", offsetof(ongrad_op_where_inst, X)},
    {ONGRAD_FIELD_INPUT, "Y", offsetof(ongrad_op_where_inst, Y)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Where", fields, args, inst);
}

typedef struct { const char* name; const void* A; const void* B; } ongrad_op_xor_args;
typedef struct { const ongrad_operation* op; const ongrad_output* C; const ongrad_input* A; const ongrad_input* B; } ongrad_op_xor_inst;
/** A or B but not both, broadcasting. */
static inline ongrad_error* ongrad_op_xor(const ongrad_scope* scope, const ongrad_op_xor_args* args, ongrad_op_xor_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_OPERAND, "A", offsetof(ongrad_op_xor_args, A)},
    {ONGRAD_FIELD_OPERAND, "B", offsetof(ongrad_op_xor_args, B)},
    {ONGRAD_FIELD_OUTPUT, "C", offsetof(ongrad_op_xor_inst, C)},
    {ONGRAD_FIELD_INPUT, "A", offsetof(ongrad_op_xor_inst, A)},
    {ONGRAD_FIELD_INPUT, "B", offsetof(ongrad_op_xor_inst, B)},
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "Xor", fields, args, inst);
}

/* NOLINTEND */

#endif
