// What every loss gives before it is summed, which the metrics read too.
#pragma once

#include <vector>

#include "program/value.h"

namespace ongrad {

/// What a loss sums, and what metrics need of it.
struct LossTerms {
  Value terms;
  Value count;  // rank 0: what the mean divides by

  /// For a classifier, for each label: how many classes come before the right one, and whether the label counts.
  Value places = {}, is_counted = {};
  /// For a regression: the output less the target.
  Value errors = {};
};

/// Shapes that differ only in axes of size 1, such as [n] and [n, 1], hold the same elements in the same order.
inline bool alike(Shape a, Shape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return a == b;
}

}  // namespace ongrad
