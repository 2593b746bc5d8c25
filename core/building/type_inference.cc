#include "building/type_inference.h"

#include <algorithm>

#include "base/error.h"
#include "graph/schema.h"
#include "graph/tracer.h"
#include "program/evaluator.h"
#include "program/leaves.h"

namespace ongrad {
namespace {

/// Small constants are computed at once, since later operations may need them as shapes or axes.
constexpr int64_t kMostKnownElements = 64;

std::vector<DeclaredType> types_by_schema(const Operation& operation, const std::vector<DType>& input_dtypes) {
  if (operation.schema->declare != nullptr) return operation.schema->declare(operation);
  std::vector<DeclaredType> types;
  while (operation.schema->output_at(types.size(), operation.opset) != nullptr) {
    types.push_back({operation.schema->output_dtype(operation, types.size(), input_dtypes), std::nullopt});
  }
  return types;
}

/// A free size of the first input becomes `trial_size`.
Values lowered(Program& program, const Operation& operation, int64_t trial_size = kUnknownDim) {
  Values inputs;
  for (const Output input : operation.inputs) {
    if (!input) {
      inputs.emplace_back();
    } else if (const DeclaredType& type = input.type(); type.shape) {
      Shape shape = *type.shape;
      if (inputs.empty()) std::ranges::replace(shape, kUnknownDim, trial_size);
      inputs.push_back(type.value ? program.constant(type.value) : program.parameter({type.dtype, shape}));
    } else {
      throw NotYetKnown();
    }
  }
  return lower_node(program, nullptr, operation, std::move(inputs));
}

void refine_by_lowering(Operation& operation) {
  Program program;
  const Values outputs = lowered(program, operation);
  for (const Value check : program.checks()) {
    if (check.is_static()) program.evaluator().evaluate(check);
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Value output = outputs[i];
    const bool is_small = is_known(output.shape()) && element_count(output.shape()) <= kMostKnownElements;
    const bool is_at_hand = made_by<Constant>(output) != nullptr || (output.is_static() && is_small);
    operation.output_types[i] = {output.dtype(), output.shape(),
                                 is_at_hand ? program.evaluator().evaluate(output) : Tensor()};
  }
}

/// Keeps the sizes on which two trials agree, such as the channels of a picture whose width is free.
void refine_by_trials(Operation& operation) {
  constexpr int64_t kSmall = 251;
  constexpr int64_t kLarge = 509;
  try {
    Program program;
    const Values small = lowered(program, operation, kSmall);
    const Values large = lowered(program, operation, kLarge);
    for (size_t i = 0; i < small.size(); ++i) {
      Shape shape = small[i].shape();
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] != large[i].shape()[axis]) shape[axis] = kUnknownDim;
      }
      operation.output_types[i].shape = std::move(shape);
    }
  } catch (const NotYetKnown&) {
    return;
  } catch (const Error&) {
    return;  // The real sizes may suit it better.
  }
}

}  // namespace

void infer_output_types(Operation& operation) {
  std::vector<DType> dtypes;
  for (const Output input : operation.inputs) dtypes.push_back(input ? input.type().dtype : DType{});
  operation.schema->check_inputs_and_attributes(operation);
  operation.schema->check_dtypes(operation, dtypes);
  operation.output_types = types_by_schema(operation, dtypes);
  for (const DeclaredType& type : operation.output_types) {
    if (is_sub_byte(type.dtype)) fail(ErrorCode::kUnsupported, type.dtype, " can only come from a file");
  }
  operation.output_names.assign(operation.output_types.size(), operation.name);
  try {
    refine_by_lowering(operation);
  } catch (const NotYetKnown&) {
    if (operation.schema->sizes_follow_input) refine_by_trials(operation);
  }
}

}  // namespace ongrad
