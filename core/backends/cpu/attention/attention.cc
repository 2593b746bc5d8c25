#include "backends/cpu/attention/attention.h"

#include <algorithm>
#include <utility>

#include "backends/cpu/attention/weights.h"
#include "backends/cpu/gemm/matmul.h"
#include "backends/cpu/gemm/packed_matrix.h"

namespace ongrad {
namespace {

constexpr int64_t kBlockQueries = 72;

/// Hands out a thread's scratch.
struct Space {
  float* next;

  float* take(int64_t floats) { return std::exchange(next, next + round_up(floats, kLineFloats)); }
};

/// Where the rows of a product go.
struct ProductRows {
  float* first;
  const int64_t* offsets;
};

class AttentionDriver {
 public:
  AttentionDriver(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs, DType precision)
      : settings_(settings),
        weights_(settings, inputs),
        loops_(panel_loops_for(precision, inputs[0].shape.back())),
        q_(0, inputs[0]),
        k_(1, inputs[1]),
        v_(2, inputs[2]),
        length_(weights_.length()),
        weight_rows_(multiples(kBlockQueries, length_)),
        weight_columns_(multiples(k_.rows, 1)),
        partial_rows_(multiples(k_.rows, k_.columns + v_.columns)) {
    if (settings.skips_queries) wanted_ = {settings.wanted_input(), inputs[settings.wanted_input()]};
    if (inputs.size() > settings.input_count()) gradient_ = {settings.input_count(), inputs.back()};
    for (const Layout& layout : outputs) results_.emplace_back(inputs.size() + results_.size(), layout);
  }

  Kernel forward() const {
    const auto run = [*this](const KernelCall& call) {
      const int64_t shares = std::min(most_blocks(), ceil_div(int64_t{4} * call.threads, q_.heads()));
      call.for_each_task(q_.heads() * shares, [&](int64_t task, std::byte* scratch) {
        attend(call, task / shares, task % shares, shares, {reinterpret_cast<float*>(scratch)});
      });
    };
    return named("attention", 2 * multiply_adds(), {run, 0, scratch_bytes()});
  }

  /// A head's queries are cut into shares, each with partial sums for the keys and values. The shape alone decides how
  /// many. Each packs the keys and values again, so it needs a few blocks, unless threads would stand idle.
  Kernel backward() const {
    constexpr int64_t kWantedTasks = 16;
    const int64_t shares =
        std::clamp<int64_t>(most_blocks() / (q_.heads() < 4 ? 1 : 3), 1, ceil_div(kWantedTasks, q_.heads()));
    const auto run = [*this, shares](const KernelCall& call) {
      call.for_each_task(q_.heads() * shares, [&](int64_t task, std::byte* scratch) {
        differentiate(call, task / shares, task % shares, shares, {reinterpret_cast<float*>(scratch)});
      });
      if (shares > 1) add_partial_sums(call, shares);
    };
    return named("attention gradient", 4 * multiply_adds(),
                 {run, q_.heads() * (shares - 1) * partial_floats() * sizeof(float), scratch_bytes()});
  }

 private:
  /// A right operand, packed.
  struct Packed {
    PackedMatrix packing;
    const float* floats;
  };

  /// The blocks of a head that one task takes.
  struct Share {
    std::span<const QueryBlock> blocks;
    int64_t keys;
  };

  int64_t most_blocks() const { return ceil_div(q_.rows, kBlockQueries); }
  int64_t multiply_adds() const { return q_.heads() * q_.rows * k_.rows * (k_.columns + v_.columns); }
  int64_t matrix_floats() const { return length_ * round_up(std::max(k_.columns, v_.columns), kLineFloats); }
  int64_t block_floats() const { return kBlockQueries * std::max(length_, matrix_floats() / length_); }
  int64_t list_floats() const { return round_up(most_blocks() * sizeof(QueryBlock) / sizeof(float), kLineFloats); }
  int64_t partial_floats() const { return k_.rows * (k_.columns + v_.columns); }
  size_t scratch_bytes() const {
    return (3 * matrix_floats() + (settings_.cap ? 4 : 3) * block_floats() + list_floats()) * sizeof(float);
  }

  /// The first `rows` rows from `first` on.
  Packed pack(const Matrices& shape, const float* first, int64_t rows, bool transposes, double scale,
              float* room) const {
    const PackedMatrix packing = transposes
                                     ? PackedMatrix(loops_, shape.columns, rows, shape.column_stride, shape.row_stride)
                                     : PackedMatrix(loops_, rows, shape.columns, shape.row_stride, shape.column_stride);
    packing.pack(first, room);
    const auto factor = static_cast<float>(scale);
    if (factor != 1) std::transform(room, room + packing.float_count(), room, [=](float x) { return x * factor; });
    return {packing, room};
  }

  static void clear(ProductRows rows, int64_t begin, int64_t end, int64_t columns) {
    for (int64_t row = begin; row < end; ++row) std::fill_n(rows.first + rows.offsets[row], columns, 0.0F);
  }

  /// Leaves out the queries at either end that `is_skipped`, whose rows of the first result are zeros.
  template <class IsSkipped>
  Share share_of(const KernelCall& call, int64_t head, int64_t index, int64_t shares, Space& space,
                 const IsSkipped& is_skipped) const {
    int64_t begin = 0;
    int64_t end = q_.rows;
    while (end > 0 && is_skipped(end - 1)) --end;
    while (begin < end && is_skipped(begin)) ++begin;
    if (index == 0) {
      const ProductRows result{results_[0].at(call, head), results_[0].row_offsets.data()};
      clear(result, 0, begin, results_[0].columns);
      clear(result, end, q_.rows, results_[0].columns);
    }
    auto* blocks = reinterpret_cast<QueryBlock*>(space.take(list_floats()));
    const int64_t size = std::min(round_up(even_block(end - begin, kBlockQueries), 6), kBlockQueries);
    size_t count = 0;
    int64_t keys = 0;
    for (int64_t first = begin + index * size; first < end; first += shares * size) {
      const int64_t queries = std::min(size, end - first);
      blocks[count] = {head, first, queries, weights_.keys_seen(call, head, first, queries)};
      keys = std::max(keys, blocks[count++].keys);
    }
    return {{blocks, count}, keys};
  }

  /// scores = the block's rows of `left`, times a transpose.
  void multiply_into_scores(const KernelCall& call, const QueryBlock& block, const Matrices& left, const Packed& right,
                            float* scores) const {
    right.packing.multiply(right.floats,
                           {.a = left.at(call, block.head, block.first),
                            .a_rows = left.row_offsets.data(),
                            .a_step = left.column_stride,
                            .c = scores,
                            .c_rows = weight_rows_.data(),
                            .rows = block.queries},
                           left.columns, block.keys);
  }

  /// The block's rows of the first result = weights times a matrix.
  void multiply_weights(const KernelCall& call, const QueryBlock& block, const float* weights,
                        const Packed& right) const {
    right.packing.multiply(right.floats,
                           {.a = weights,
                            .a_rows = weight_rows_.data(),
                            .a_step = 1,
                            .c = results_[0].at(call, block.head, block.first),
                            .c_rows = results_[0].row_offsets.data(),
                            .rows = block.queries},
                           block.keys, results_[0].columns);
  }

  /// total += the transposed weights, times the block's rows of `right`.
  void add_transposed_product(const KernelCall& call, const QueryBlock& block, const float* weights,
                              const Matrices& right, double scale, float* room, ProductRows total) const {
    const Packed packed = pack(right, right.at(call, block.head, block.first), block.queries, false, scale, room);
    packed.packing.multiply(packed.floats, {.a = weights,
                                            .a_rows = weight_columns_.data(),
                                            .a_step = length_,
                                            .c = total.first,
                                            .c_rows = total.offsets,
                                            .rows = block.keys,
                                            .accumulate = true});
  }

  void attend(const KernelCall& call, int64_t head, int64_t index, int64_t shares, Space space) const {
    const Share share = share_of(call, head, index, shares, space, [&](int64_t query) {
      return settings_.skips_queries && *wanted_.at<uint8_t>(call, head, query) == 0;
    });
    const Packed keys = pack(k_, k_.at(call, head), share.keys, true, settings_.scale, space.take(matrix_floats()));
    const Packed values = pack(v_, v_.at(call, head), share.keys, false, 1, space.take(matrix_floats()));
    float* weights = space.take(block_floats());
    for (const QueryBlock& block : share.blocks) {
      multiply_into_scores(call, block, q_, keys, weights);
      weights_.cap(block, weights, nullptr);
      weights_.weigh(call, block, weights);
      weights_.drop_out(call, block, weights, space.next);
      multiply_weights(call, block, weights, values);
    }
  }

  /// For the keys if `result` is 1, and for the values if it is 2. The first share has the result itself.
  ProductRows sums_of(const KernelCall& call, size_t result, int64_t head, int64_t index, int64_t shares) const {
    if (index == 0) return {results_[result].at(call, head), results_[result].row_offsets.data()};
    return {
        call.shared<float>() + (head * (shares - 1) + index - 1) * partial_floats() + (result == 2 ? k_.columns : 0),
        partial_rows_.data()};
  }

  void differentiate(const KernelCall& call, int64_t head, int64_t index, int64_t shares, Space space) const {
    const Share share = share_of(call, head, index, shares, space, [&](int64_t query) {
      return are_zeros(gradient_.at(call, head, query), gradient_.columns, gradient_.column_stride);
    });
    const double scale = settings_.scale;
    const Packed keys = pack(k_, k_.at(call, head), share.keys, false, scale, space.take(matrix_floats()));
    const Packed keys_across = pack(k_, k_.at(call, head), share.keys, true, scale, space.take(matrix_floats()));
    const Packed values_across = pack(v_, v_.at(call, head), share.keys, true, 1, space.take(matrix_floats()));
    float* weights = space.take(block_floats());
    float* slopes = space.take(block_floats());
    float* room = space.take(block_floats());
    float* cap_slopes = space.next;
    const ProductRows key_sums = sums_of(call, 1, head, index, shares);
    const ProductRows value_sums = sums_of(call, 2, head, index, shares);
    clear(key_sums, 0, k_.rows, k_.columns);
    clear(value_sums, 0, v_.rows, v_.columns);
    for (const QueryBlock& block : share.blocks) {
      multiply_into_scores(call, block, q_, keys_across, weights);
      weights_.cap(block, weights, cap_slopes);
      weights_.weigh(call, block, weights);
      multiply_into_scores(call, block, gradient_, values_across, slopes);
      weights_.differentiate(call, block, weights, slopes, cap_slopes, room);
      multiply_weights(call, block, slopes, keys);
      add_transposed_product(call, block, slopes, q_, scale, room, key_sums);
      add_transposed_product(call, block, weights, gradient_, 1, room, value_sums);
    }
  }

  void add_partial_sums(const KernelCall& call, int64_t shares) const {
    call.for_each_range(q_.heads() * k_.rows, shares * k_.columns, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        for (const size_t result : {1, 2}) {
          const auto row_in = [&](int64_t index) {
            const ProductRows sums = sums_of(call, result, i / k_.rows, index, shares);
            return sums.first + sums.offsets[i % k_.rows];
          };
          float* total = row_in(0);
          for (int64_t index = 1; index < shares; ++index)
            std::transform(total, total + results_[result].columns, row_in(index), total, std::plus());
        }
      }
    });
  }

  AttentionSettings settings_;
  AttentionWeights weights_;
  PanelLoops loops_;
  Matrices q_, k_, v_, wanted_, gradient_;
  std::vector<Matrices> results_;
  int64_t length_;  // of a row of weights
  Shape weight_rows_, weight_columns_, partial_rows_;
};

}  // namespace

Kernel attention_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs,
                        DType precision) {
  return AttentionDriver(settings, inputs, outputs, precision).forward();
}

Kernel attention_gradient_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs,
                                 DType precision) {
  return AttentionDriver(settings, inputs, outputs, precision).backward();
}

}  // namespace ongrad
