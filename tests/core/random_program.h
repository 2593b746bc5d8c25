// Random programs with their gradients, for tests of whole plans.
#pragma once

#include "primitives/assembly.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "support.h"

namespace ongrad {

/// Grows a program in which every value is [n, n, n], so that any two can meet, in all manner of layouts.
class RandomProgram {
 public:
  RandomProgram(unsigned seed, Values start) : random_(seed), values_(std::move(start)), size_(values_[0].dim(0)) {}

  Values grow(int steps) {
    for (int i = 0; i < steps; ++i) values_.push_back(broadcast_to(next(), {size_, size_, size_}));
    return {values_.back(), any(), any()};
  }

 private:
  int64_t below(int64_t bound) { return static_cast<int64_t>(random_() % bound); }
  Value any() { return values_[values_.size() - 1 - below(std::min<int64_t>(std::ssize(values_), 6))]; }

  Value next() {
    const Value a = any();
    const Value b = any();
    const int64_t axis = below(3);
    const auto part = [&](int64_t start, int64_t size, int64_t step = 1) {
      return Region::along(a.shape(), axis, start, size, step);
    };
    switch (below(16)) {
      case 0:
        return a + b;
      case 1:
        return tanh(a * b);
      case 2:
        return sigmoid(a) - b;
      case 3:
        return lerp(a, b, 0.25);
      case 4:
        return move_axis(a, axis, below(3));
      case 5:
        return slice(a, part(size_ - 1, size_, -1));
      case 6:
        return slice(a, part(below(size_), 1));
      case 7:
        return reduce_mean(a, {axis});
      case 8:
        return tanh(matmul(a, b) / static_cast<double>(size_));
      case 9:
        return concat({slice(a, part(1, size_ - 1)), slice(b, part(0, 1))}, axis);
      case 10:
        return add_to_region(a, part(1, 1), slice(b, part(0, 1)));
      case 11:
        return reshape(swap_last_axes(reshape(a, {size_, size_ * size_})), a.shape());
      case 12:
        return softmax(a, axis);
      case 13:
        return gather(a, iota(a.program(), size_) / 2, axis);
      case 14:
        return cast(cast(a, DType::kFloat64) * 0.5, DType::kFloat32);
      default:
        return select(less(iota(a.program(), size_), 2), a, b);
    }
  }

  std::mt19937 random_;
  Values values_;
  int64_t size_;
};

/// Of two cubes.
inline Function random_function(unsigned seed) {
  return [seed](const Values& in) {
    Values results = RandomProgram(seed, in).grow(30);
    for (const Value gradient : gradients({results[0]}, {in[0]}, in)) {
      if (gradient) results.push_back(gradient);
    }
    return results;
  };
}

}  // namespace ongrad
