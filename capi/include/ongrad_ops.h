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

typedef struct { const char* name; const ongrad_tensor* value; ongrad_arg_float value_float; ongrad_arg_floats value_floats; ongrad_arg_int value_int; ongrad_arg_ints value_ints; } ongrad_op_constant_args;
typedef struct { const ongrad_operation* op; const ongrad_output* output; } ongrad_op_constant_inst;
/** A fixed tensor, from exactly one of the attributes. */
static inline ongrad_error* ongrad_op_constant(const ongrad_scope* scope, const ongrad_op_constant_args* args, ongrad_op_constant_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_TENSOR, "value", offsetof(ongrad_op_constant_args, value)},
    {ONGRAD_FIELD_FLOAT, "value_float", offsetof(ongrad_op_constant_args, value_float)},
    {ONGRAD_FIELD_FLOATS, "value_floats", offsetof(ongrad_op_constant_args, value_floats)},
    {ONGRAD_FIELD_INT, "value_int", offsetof(ongrad_op_constant_args, value_int)},
    {ONGRAD_FIELD_INTS, "value_ints", offsetof(ongrad_op_constant_args, value_ints)},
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

typedef struct { const char* name; } ongrad_op_no_op_args;
typedef struct { const ongrad_operation* op; } ongrad_op_no_op_inst;
/** Does nothing but wait for its control inputs. */
static inline ongrad_error* ongrad_op_no_op(const ongrad_scope* scope, const ongrad_op_no_op_args* args, ongrad_op_no_op_inst* inst) {
  static const ongrad_private_field fields[] = {
    {ONGRAD_FIELD_END, NULL, 0}};
  return ongrad_private_build(scope, "NoOp", fields, args, inst);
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

/* NOLINTEND */

#endif
