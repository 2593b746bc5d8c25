#include "graph/quantized_gradient.h"

#include <algorithm>

#include "graph/schema.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "primitives/views.h"

namespace ongrad {

Value standing_for(Value integers, Value meaning) {
  const DType exact = size_of(integers.dtype()) <= 2 ? DType::kFloat32 : DType::kFloat64;
  return narrowed(with_gradient_of(cast(integers, exact), cast(meaning, exact)), integers.dtype());
}

void pass_gradient_through_levels(const Node& node, Values& outputs) {
  const auto first = std::ranges::find_if(node.given(), is_quantized);
  if (first == node.given().end()) return;
  const Operation& operation = node.operation();
  const DType dtype = first->dtype();
  const auto lost_gradient = [&](Value output) { return output && output.dtype() == dtype && !is_narrowed(output); };
  const ArgumentSchema& argument = *operation.schema->input_at(first - node.given().begin(), operation.opset);
  if (argument.use == Use::kSetting || argument.type.name == kIndices.name ||
      std::ranges::none_of(outputs, lost_gradient))
    return;
  Values meanings;
  if (argument.type.allows(DType::kFloat32) && !argument.type.name.empty() && operation.captures.empty()) {
    Values floats = node.given();
    for (size_t i = 0; i < floats.size(); ++i) {
      if (floats[i] && operation.schema->input_at(i, operation.opset)->type.name == argument.type.name)
        floats[i] = widened(floats[i], DType::kFloat32);
    }
    Node on_floats(node.program(), &node.tracer(), operation, floats);
    meanings = operation.schema->lower(on_floats);
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!lost_gradient(outputs[i])) continue;
    const bool has_meaning = i < meanings.size() && meanings[i] && is_float(meanings[i].dtype());
    const Value refusal = has_meaning ? Value() : refuse_gradient(sum_to(widened(*first, DType::kFloat32), {}));
    outputs[i] = standing_for(outputs[i], has_meaning ? meanings[i] : broadcast_to(refusal, outputs[i].shape()));
  }
}

}  // namespace ongrad
