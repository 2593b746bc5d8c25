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

Value mean_squared_error(Value output, Value target) {
  require(alike(output.shape(), target.shape()), "the target is ", target.type(), "; expected the output's shape, ",
          output.shape());
  const Value residual = output - reshape(cast(target, output.dtype()), output.shape());
  return mean_of_all(residual * residual);
}

/// The last axis, unless the labels only fit channels-first scores such as [images, classes, height, width].
int64_t class_axis(const Shape& scores, const Shape& labels) {
  const int64_t last = std::ssize(scores) - 1;
  const auto fits = [&](int64_t axis) { return alike(with_size(scores, axis, 1), labels); };
  if (last > 1 && (scores[last] == 1 || (!fits(last) && fits(1)))) return 1;
  return last;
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

Value cross_entropy(Value output, Value target, std::optional<bool> from_logits) {
  require(output.rank() > 0, "the output is a scalar; expected a score for each class");
  const int64_t axis = class_axis(output.shape(), target.shape());
  require(output.dim(axis) > 1, "the output is ", output.type(), "; expected scores for at least two classes");
  Shape expected = output.shape();
  expected.erase(expected.begin() + axis);
  require(alike(expected, target.shape()), "the labels are ", target.type(), "; expected the shape ", expected,
          " for an output of ", output.shape());
  const Value picked = select(one_hot(target, output.shape(), axis), log_probabilities(output, axis, from_logits), 0);
  return reshape(reduce_sum(picked, axis_range(0, output.rank())), {}) / -static_cast<double>(element_count(expected));
}

}  // namespace

Loss::Loss(Options& options) : from_logits_(options.get<bool>("from_logits")) {
  const auto name = options.get<std::string>("loss", "cross_entropy");
  require(name == "cross_entropy" || name == "mse", "unknown loss ", in_quotes(name),
          "; expected 'cross_entropy' or 'mse'");
  kind_ = name == "mse" ? Kind::kMeanSquaredError : Kind::kCrossEntropy;
  require(!from_logits_ || kind_ == Kind::kCrossEntropy, "from_logits applies only to classification losses");
}

Value Loss::operator()(Value output, Value target) const {
  require(element_count(output.shape()) > 0, "the batch is empty");
  return kind_ == Kind::kCrossEntropy ? cross_entropy(output, target, from_logits_)
                                      : mean_squared_error(output, target);
}

}  // namespace ongrad
