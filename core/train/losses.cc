#include "train/losses.h"

#include "base/error.h"
#include "base/options.h"
#include "program/checks.h"
#include "program/elementwise.h"
#include "program/indexing.h"
#include "program/reductions.h"
#include "program/softmax.h"
#include "program/views.h"

namespace ongrad {
namespace {

/// Shapes that differ only in axes of size 1, such as [n] and [n, 1], hold the same elements in the same order.
bool alike(Shape a, Shape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return a == b;
}

Shape with_size(Shape shape, int64_t axis, int64_t size) {
  shape[axis] = size;
  return shape;
}

Value target_like(Value output, Value target) {
  require(alike(output.shape(), target.shape()), "the target is ", target.type(), "; expected the output's shape, ",
          output.shape());
  return reshape(cast(target, output.dtype()), output.shape());
}

/// That of a final softmax. Otherwise the one that the labels fit: the last, or axis 1 for channels-first scores.
int64_t find_class_axis(Value output, const Shape& labels) {
  const int64_t last = output.rank() - 1;
  if (last <= 1) return last;
  if (const std::optional<int64_t> axis = softmax_axis(output)) return *axis;
  const auto fits = [&](int64_t axis) {
    return output.dim(axis) > 1 && alike(with_size(output.shape(), axis, 1), labels);
  };
  require(!fits(1) || !fits(last), "the classes of the output ", output.shape(),
          " could be on axis 1 or on the last; set class_axis");
  return fits(1) ? 1 : last;
}

/// Takes the logits from behind a final softmax, so that it is not applied twice.
Value log_probabilities(Value output, int64_t axis, std::optional<bool> from_logits) {
  if (from_logits == true) return log_softmax(output, axis);
  if (const Value found = log_softmax_behind(output)) return found;
  return from_logits == false ? log(maximum(output, 1e-30)) : log_softmax(output, axis);
}

Value one_hot(Value labels, const Shape& scores, int64_t axis) {
  const int64_t classes = scores[axis];
  const Value indices = exact_cast(labels, DType::kInt64, "label");
  require_each(logical_and(less_equal(0, indices), less(indices, static_cast<double>(classes))), indices, "label",
               text_of("is out of range; expected 0 to ", classes - 1));
  const Value each_class = reshape(iota(labels.program(), classes), with_size(Shape(scores.size(), 1), axis, classes));
  return equal(reshape(indices, with_size(scores, axis, 1)), each_class);
}

/// The gradient is p - y even where the probability is clamped, so that a confident mistake is still corrected.
Value log_terms(Value scores, Value labels, double epsilon) {
  require_each(logical_and(less_equal(0, labels), less_equal(labels, 1)), labels, "label",
               "is out of range; expected 0 to 1");
  const Value p = stop_gradient(clamp(sigmoid(scores), epsilon, 1 - epsilon));
  return (scores - stop_gradient(scores)) * (p - labels) - labels * log(p) - (1 - labels) * log(1 - p);
}

}  // namespace

Value elastic_terms(Value x, double l1, double l2) {
  if (l1 == 0) return x * x * l2;
  return l2 == 0 ? abs(x) * l1 : abs(x) * l1 + x * x * l2;
}

Loss::Loss(Options& options) {
  const auto reduction = options.get<std::string>("reduction", "mean");
  require(reduction == "mean" || reduction == "sum", "reduction is ", in_quotes(reduction),
          "; expected 'mean' or 'sum'");
  takes_mean_ = reduction == "mean";
  from_logits_ = options.get<bool>("from_logits");
  class_axis_ = options.get<int64_t>("class_axis");
  const auto name = options.get<std::string>("loss", "cross_entropy");
  require(name == "cross_entropy" || (!from_logits_ && !class_axis_),
          "from_logits and class_axis apply only to cross_entropy");
  if (name == "cross_entropy") {
    kind_ = Kind::kCrossEntropy;
  } else if (name == "mse") {
    kind_ = Kind::kMeanSquaredError;
  } else if (name == "elastic") {
    l1_weight_ = options.get("l1_weight", 0.5);
    l2_weight_ = options.get("l2_weight", 0.5);
    require(l1_weight_ >= 0 && l2_weight_ >= 0, "l1_weight and l2_weight cannot be negative");
  } else {
    require(name == "log", "unknown loss ", in_quotes(name), "; expected 'cross_entropy', 'mse', 'elastic' or 'log'");
    kind_ = Kind::kLog;
    epsilon_ = options.get("epsilon", 1e-5);
    require(epsilon_ >= 0 && epsilon_ < 0.5, "epsilon is ", epsilon_, "; expected at least 0 and less than 0.5");
  }
}

Value Loss::cross_entropy_terms(Value output, Value labels) const {
  require(output.rank() > 0, "the output is a scalar; expected a score for each class");
  const int64_t axis =
      class_axis_ ? normalize_axis(*class_axis_, output.rank()) : find_class_axis(output, labels.shape());
  require(output.dim(axis) > 1, "the output is ", output.type(), "; expected scores for at least two classes");
  Shape expected = output.shape();
  expected.erase(expected.begin() + axis);
  require(alike(expected, labels.shape()), "the labels are ", labels.type(), "; expected the shape ", expected,
          " for an output of ", output.shape());
  const Value picked = select(one_hot(labels, output.shape(), axis), log_probabilities(output, axis, from_logits_), 0);
  return reshape(-reduce_sum(picked, {axis}), expected);
}

Loss::Result Loss::operator()(Value output, Value target, Value sample_weights) const {
  require(element_count(output.shape()) > 0, "the batch is empty");
  Value terms;
  switch (kind_) {
    case Kind::kCrossEntropy:
      terms = cross_entropy_terms(output, target);
      break;
    case Kind::kMeanSquaredError:
      terms = output - target_like(output, target);
      terms = terms * terms;
      break;
    case Kind::kElastic:
      terms = elastic_terms(output - target_like(output, target), l1_weight_, l2_weight_);
      break;
    case Kind::kLog:
      terms = log_terms(output, target_like(output, target), epsilon_);
      break;
  }
  const int64_t rows = terms.rank() > 0 ? terms.dim(0) : 1;
  if (sample_weights) {
    require(alike(sample_weights.shape(), {rows}), "the sample weights are ", sample_weights.type(),
            "; expected one for each of ", rows, " rows");
    Shape column(terms.rank(), 1);
    if (!column.empty()) column.front() = rows;
    terms = terms * reshape(cast(sample_weights, terms.dtype()), column);
  }
  const bool sums_each_row = kind_ == Kind::kElastic || kind_ == Kind::kLog;
  const auto count = static_cast<double>(sums_each_row ? rows : element_count(terms.shape()));
  return {takes_mean_ ? sum_to(terms, {}) / count : sum_to(terms, {}), terms};
}

}  // namespace ongrad
