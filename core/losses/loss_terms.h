// What every loss gives before it is summed, which the metrics read too.
#pragma once

#include <vector>

#include "program/value.h"

namespace ongrad {

/// What a classifier has chosen, and what was right. A label of -1 does not count.
struct Decisions {
  enum class Kind {
    kOneOfMany,  // a score for each class along the axis, where the labels have size 1
    kYesOrNo,    // log-odds, and labels of 0 or 1 in their shape
    kManyLabels  // the same, with a class for each position along the axis
  };

  Kind kind = Kind::kOneOfMany;
  Value scores = {}, labels = {};
  int64_t axis = 0;
};

/// What a loss sums, and what metrics need of it.
struct LossTerms {
  Value terms;
  Value count;  // rank 0: what the mean divides by

  /// For a classifier, for each label: how many classes come before the right one, and whether the label counts.
  Value places = {}, is_counted = {};
  /// For a regression: the output less the target.
  Value errors = {};
  /// For labels: minus the logarithm of the probability of each, or 0 if it does not count.
  Value surprises = {};
  /// The sum of the terms, if that is where their gradient comes from.
  Value sum = {};
  Decisions decisions = {};
};

/// Sample weights, with one number for each row or for each term, in a shape that broadcasts to that of the terms.
Value weights_for(Value sample_weights, Shape terms, DType dtype);

/// Shapes that differ only in axes of size 1, such as [n] and [n, 1], hold the same elements in the same order.
inline bool alike(Shape a, Shape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return a == b;
}

}  // namespace ongrad
