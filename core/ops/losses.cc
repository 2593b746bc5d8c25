#include "ops/families.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

/// With every label ignored, the mean is 0.
Value negative_log_likelihood(const Node& node, Value log_probabilities) {
  node.need_shapes();
  const int64_t classes = log_probabilities.dim(1);
  Shape shape = log_probabilities.shape();
  shape.erase(shape.begin() + 1);
  const Value given = cast(node.input_of_shape(1, shape), DType::kInt64);
  const auto* ignored = node.find<int64_t>("ignore_index");
  const Value is_ignored = ignored != nullptr ? equal(given, real(*ignored)) : less(given, given);
  const Value labels = select(is_ignored, 0, given);
  require_each(logical_and(less_equal(0, labels), less(labels, real(classes))), labels, "label",
               text_of("is out of range; expected 0 to ", classes - 1));
  const Value columns = select(is_ignored, -1, clamp(labels, -1, real(classes - 1)));
  const Value picked = squeeze(picked_logs(log_probabilities, unsqueeze(columns, {1}), 1).log, {1});
  const Value weights = select(
      is_ignored, 0, node.input(2) ? gather(node.input_of_shape(2, {classes}), labels, 0) : zeros_like(picked) + 1);
  const Value terms = select(is_ignored, 0, -picked) * weights;
  const size_t reduction = node.choice("reduction");
  if (reduction == 0) return terms;
  const Value total = sum_to(weights, {});
  return reduction == 1 ? sum_to(terms, {}) : sum_to(terms, {}) / select(equal(total, 0), 1, total);
}

SchemaBuilder add_loss(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary)
      .since(12)
      .optional_attribute("ignore_index", AttributeType::kInt)
      .attribute("reduction", "mean")
      .one_of({"none", "sum", "mean"});
}

}  // namespace

void add_losses(Registry& ops) {
  add_loss(ops, "NegativeLogLikelihoodLoss", "Minus the input at each target's class, along axis 1.")
      .input("input", kFloats)
      .input("target", kIndices)
      .optional_input("weight", kFloats, {.use = Use::kFixture})
      .output("loss", kFloats)
      .lower([](Node& node) { return negative_log_likelihood(node, node.input(0)); });

  add_loss(ops, "SoftmaxCrossEntropyLoss", "NegativeLogLikelihoodLoss of the LogSoftmax of the scores.")
      .input("scores", kFloats)
      .input("labels", kIndices)
      .optional_input("weights", kFloats, {.use = Use::kFixture})
      .output("output", kFloats)
      .optional_output("log_prob", kFloats)
      .lower([](Node& node) {
        const Value log_probabilities = log_softmax(node.input(0), 1);
        return Values{negative_log_likelihood(node, log_probabilities), log_probabilities};
      });
}

}  // namespace ongrad
