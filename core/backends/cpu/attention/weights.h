// What attention does between its products: from a row of scores to its weights, and back.
#pragma once

#include <vector>

#include "backends/cpu/elementwise/element_loop.h"
#include "backends/cpu/elementwise/noise.h"
#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/reduce/rows.h"
#include "base/layout.h"
#include "primitives/attention.h"

namespace ongrad {

/// An operand with one matrix for each head.
class Matrices {
 public:
  Matrices() = default;
  Matrices(size_t operand, const Layout& layout)
      : rows(layout.shape.end()[-2]),
        columns(layout.shape.back()),
        row_stride(layout.strides.end()[-2]),
        column_stride(layout.strides.back()),
        row_offsets(multiples(rows, row_stride)),
        operand_(operand),
        batch_(layout.shape.begin(), layout.shape.end() - 2),
        batch_strides_(layout.strides.begin(), layout.strides.end() - 2) {}

  int64_t heads() const { return element_count(batch_); }
  template <class T = float>
  T* at(const KernelCall& call, int64_t head, int64_t row = 0) const {
    return call.operand<T>(operand_) + offset_at(head, batch_, batch_strides_) + row * row_stride;
  }

  int64_t rows = 0, columns = 0, row_stride = 0, column_stride = 0;
  Shape row_offsets;

 private:
  size_t operand_ = 0;
  Shape batch_;
  Strides batch_strides_;
};

/// Some queries of one head, and how many of the keys they can see.
struct QueryBlock {
  int64_t head, first, queries, keys;
};

class AttentionWeights {
 public:
  AttentionWeights(const AttentionSettings& settings, const Layouts& inputs);

  /// How far apart the rows of a block lie.
  int64_t length() const { return length_; }
  /// All later keys are sure to have a weight of zero.
  int64_t keys_seen(const KernelCall& call, int64_t head, int64_t first, int64_t queries) const;

  /// In place, if there is a soft cap. Unless `cap_slopes` is null, it gets the derivative of each score.
  void cap(const QueryBlock& block, float* scores, float* cap_slopes) const;
  /// In place, and before dropout.
  void weigh(const KernelCall& call, const QueryBlock& block, float* scores) const;
  /// `room` holds a row.
  void drop_out(const KernelCall& call, const QueryBlock& block, float* weights, float* room) const;
  /// Turns `slopes` from the gradient of the weights into that of the scores, and applies dropout to `weights`.
  void differentiate(const KernelCall& call, const QueryBlock& block, float* weights, float* slopes,
                     const float* cap_slopes, float* room) const;

 private:
  const float* mask_at(const KernelCall& call, int64_t head, int64_t query) const;
  const uint8_t* visible_at(const KernelCall& call, int64_t head, int64_t query) const;
  void find_factors(const KernelCall& call, const QueryBlock& block, int64_t row, float* factors) const;

  AttentionSettings settings_;
  int64_t queries_, keys_, length_;
  Matrices mask_, visible_;
  std::vector<float> hidden_scores_, zeros_;
  RowLoop softmax_ = simd::row_loop(RowPass::kSoftmax);
  RowLoop softmax_gradient_ = simd::row_loop(RowPass::kSoftmaxGradient);
  ElementLoop add_ = simd::element_loop(ElementOp::kAdd);
  ElementLoop multiply_ = simd::element_loop(ElementOp::kMul);
  ElementLoop tanh_ = simd::element_loop(ElementOp::kTanh);
  ElementLoop select_ = simd::element_loop(ElementOp::kSelect);
  NoiseLoops noise_ = simd::noise_loops();
};

}  // namespace ongrad
