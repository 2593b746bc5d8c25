#include "backends/cpu/attention/attention.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "backends/cpu/gemm/packed_matrix.h"
#include "backends/cpu/reduce/rows.h"

namespace ongrad {
namespace {

constexpr int64_t kBlockQueries = 64;

/// One matrix for each head.
class Matrices {
 public:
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
  float* at(const KernelCall& call, int64_t head, int64_t row = 0) const {
    return call.operand<float>(operand_) + offset_at(head, batch_, batch_strides_) + row * row_stride;
  }
  PackedMatrix packing(int64_t depth) const { return {loops_, depth, columns, row_stride, column_stride}; }
  PackedMatrix transposed_packing() const { return {loops_, columns, rows, column_stride, row_stride}; }

  int64_t rows, columns, row_stride, column_stride;
  Shape row_offsets;

 private:
  size_t operand_;
  Shape batch_;
  Strides batch_strides_;
  PanelLoops loops_ = simd::panel_loops();
};

/// Some queries of one head, and how many of the keys they can see.
struct Block {
  int64_t head, first, queries, keys;
};

/// Hands out a thread's scratch.
struct Space {
  float* next;

  float* take(int64_t floats) { return std::exchange(next, next + round_up(floats, kLineFloats)); }
};

class AttentionDriver {
 public:
  AttentionDriver(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs)
      : settings_(settings) {
    for (const Layouts* layouts : {&inputs, &outputs}) {
      for (const Layout& layout : *layouts) operands_.emplace_back(operands_.size(), layout);
    }
    length_ = odd_lines(k().rows);
    weight_rows_ = multiples(kBlockQueries, length_);
    weight_columns_ = multiples(k().rows, 1);
  }

  Kernel forward() const {
    const auto run = [*this](const KernelCall& call) {
      const int64_t blocks = ceil_div(q().rows, kBlockQueries);
      const int64_t splits = std::min(blocks, ceil_div(int64_t{4} * call.threads, q().heads()));
      call.for_each_task(q().heads() * splits, [&](int64_t task, std::byte* scratch) {
        attend(call, task / splits, task % splits, splits, {reinterpret_cast<float*>(scratch)});
      });
    };
    return named("attention", 2 * multiply_adds(), {run, 0, scratch_bytes()});
  }

  Kernel backward() const {
    const auto run = [*this](const KernelCall& call) {
      call.for_each_task(q().heads(), [&](int64_t head, std::byte* scratch) {
        differentiate(call, head, {reinterpret_cast<float*>(scratch)});
      });
    };
    return named("attention gradient", 4 * multiply_adds(), {run, 0, scratch_bytes()});
  }

 private:
  const Matrices& q() const { return operands_[0]; }
  const Matrices& k() const { return operands_[1]; }
  const Matrices& v() const { return operands_[2]; }
  const Matrices& after_mask(size_t index) const { return operands_[(settings_.has_mask ? 4 : 3) + index]; }

  int64_t multiply_adds() const { return q().heads() * q().rows * k().rows * (k().columns + v().columns); }
  int64_t matrix_floats() const { return length_ * round_up(std::max(k().columns, v().columns), kLineFloats); }
  int64_t block_floats() const { return kBlockQueries * std::max(length_, matrix_floats() / length_); }
  size_t scratch_bytes() const { return 3 * (matrix_floats() + block_floats()) * sizeof(float); }

  static const float* packed(const PackedMatrix& packing, const float* matrix, double scale, float* room) {
    packing.pack(matrix, room);
    const auto factor = static_cast<float>(scale);
    if (factor != 1) std::transform(room, room + packing.float_count(), room, [=](float x) { return x * factor; });
    return room;
  }

  /// A key counts as masked only beside one that is not, so that its weight is sure to be zero.
  Block block_at(const KernelCall& call, int64_t head, int64_t first) const {
    Block block{head, first, std::min(kBlockQueries, q().rows - first), settings_.has_mask ? 1 : k().rows};
    for (int64_t row = block.queries; row-- > 0 && block.keys < k().rows;) {
      const float* mask = operands_[3].at(call, head, first + row);
      int64_t end = k().rows;
      while (end > 16 && std::count_if(mask + end - 16, mask + end, [](float x) { return x <= -1e38F; }) == 16)
        end -= 16;
      const bool sees_one = std::any_of(std::reverse_iterator(mask + end), std::reverse_iterator(mask),
                                        [](float x) { return x > -1e37F; });
      block.keys = sees_one ? std::max(block.keys, std::min(round_up(end, panel_width_), k().rows)) : k().rows;
    }
    return block;
  }

  /// weights (+)= the block's rows of `left`, times a packed transpose.
  void multiply_into_weights(const KernelCall& call, const Block& block, const Matrices& left, const Matrices& right,
                             const float* packed_right, float* weights, bool accumulate) const {
    right.transposed_packing().multiply(packed_right,
                                        {.a = left.at(call, block.head, block.first),
                                         .a_rows = left.row_offsets.data(),
                                         .a_step = left.column_stride,
                                         .c = weights,
                                         .c_rows = weight_rows_.data(),
                                         .rows = block.queries,
                                         .accumulate = accumulate},
                                        right.columns, block.keys);
  }

  /// The block's rows of `result` = weights times a packed matrix.
  void multiply_weights(const KernelCall& call, const Block& block, const float* weights, const Matrices& right,
                        const float* packed_right, const Matrices& result) const {
    right.packing(right.rows)
        .multiply(packed_right,
                  {.a = weights,
                   .a_rows = weight_rows_.data(),
                   .a_step = 1,
                   .c = result.at(call, block.head, block.first),
                   .c_rows = result.row_offsets.data(),
                   .rows = block.queries},
                  block.keys, right.columns);
  }

  /// total += the transposed weights, times the block's rows of `right`.
  void add_transposed_product(const KernelCall& call, const Block& block, const float* weights, const Matrices& right,
                              double scale, float* room, const Matrices& total) const {
    const PackedMatrix packing = right.packing(block.queries);
    packing.multiply(packed(packing, right.at(call, block.head, block.first), scale, room),
                     {.a = weights,
                      .a_rows = weight_columns_.data(),
                      .a_step = length_,
                      .c = total.at(call, block.head),
                      .c_rows = total.row_offsets.data(),
                      .rows = block.keys,
                      .accumulate = true});
  }

  void compute_weights(const KernelCall& call, const Block& block, const float* packed_keys, float* weights) const {
    const float* mask = settings_.has_mask ? operands_[3].at(call, block.head, block.first) : nullptr;
    for (int64_t row = 0; mask != nullptr && row < block.queries; ++row)
      std::copy_n(mask + operands_[3].row_offsets[row], block.keys, weights + row * length_);
    multiply_into_weights(call, block, q(), k(), packed_keys, weights, settings_.has_mask);
    for (float* row = weights; row != weights + block.queries * length_; row += length_) {
      softmax_(std::array<void*, 2>{row, row}.data(), 0, 1, block.keys, 0);
      if (settings_.zeroes_nan && std::isnan(*row)) std::fill_n(row, block.keys, 0.0F);
    }
  }

  void attend(const KernelCall& call, int64_t head, int64_t first_block, int64_t block_step, Space space) const {
    const float* keys =
        packed(k().transposed_packing(), k().at(call, head), settings_.scale, space.take(matrix_floats()));
    const float* values = packed(v().packing(v().rows), v().at(call, head), 1, space.take(matrix_floats()));
    float* weights = space.take(block_floats());
    for (int64_t first = first_block * kBlockQueries; first < q().rows; first += block_step * kBlockQueries) {
      const Block block = block_at(call, head, first);
      compute_weights(call, block, keys, weights);
      multiply_weights(call, block, weights, v(), values, after_mask(0));
    }
  }

  void differentiate(const KernelCall& call, int64_t head, Space space) const {
    const Matrices& gradient = after_mask(0);
    const double scale = settings_.scale;
    const float* keys = packed(k().packing(k().rows), k().at(call, head), scale, space.take(matrix_floats()));
    const float* keys_transposed =
        packed(k().transposed_packing(), k().at(call, head), scale, space.take(matrix_floats()));
    const float* values_transposed =
        packed(v().transposed_packing(), v().at(call, head), 1, space.take(matrix_floats()));
    float* weights = space.take(block_floats());
    float* slopes = space.take(block_floats());
    float* room = space.take(block_floats());
    for (const Matrices* total : {&after_mask(2), &after_mask(3)}) {
      float* start = total->at(call, head);
      for (const int64_t row : total->row_offsets) std::fill_n(start + row, total->columns, 0.0F);
    }
    for (int64_t first = 0; first < q().rows; first += kBlockQueries) {
      const Block block = block_at(call, head, first);
      compute_weights(call, block, keys_transposed, weights);
      multiply_into_weights(call, block, gradient, v(), values_transposed, slopes, false);
      for (int64_t at = 0; at < block.queries * length_; at += length_)
        softmax_gradient_(std::array<void*, 3>{weights + at, slopes + at, slopes + at}.data(), 0, 1, block.keys, 0);
      multiply_weights(call, block, slopes, k(), keys, after_mask(1));
      add_transposed_product(call, block, slopes, q(), scale, room, after_mask(2));
      add_transposed_product(call, block, weights, gradient, 1, room, after_mask(3));
    }
  }

  AttentionSettings settings_;
  std::vector<Matrices> operands_;
  int64_t length_;  // of a row of weights
  Shape weight_rows_, weight_columns_;
  int64_t panel_width_ = simd::panel_loops().width;
  RowLoop softmax_ = simd::row_loop(RowPass::kSoftmax);
  RowLoop softmax_gradient_ = simd::row_loop(RowPass::kSoftmaxGradient);
};

}  // namespace

Kernel attention_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs) {
  return AttentionDriver(settings, inputs, outputs).forward();
}

Kernel attention_gradient_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs) {
  return AttentionDriver(settings, inputs, outputs).backward();
}

}  // namespace ongrad
