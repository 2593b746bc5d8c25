#include "backends/cpu/gemm/matmul.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/gemm/thin_product.h"
#include "backends/cpu/isa.h"

namespace ongrad {
namespace {

constexpr int64_t kBandRows = 96;
constexpr int64_t kStripRows = 6;
constexpr int64_t kTaskMultiplyAdds = 1 << 18;

/// Of B, packed, to stay in the L2 cache while the rows of A go by. With AVX-512 comes a cache of 1 MB or more.
int64_t block_floats(const PanelLoops& loops) { return (loops.lanes == 16 ? 128 : 48) * 1024; }

/// AVX-512's panels are read from the L2 cache at any useful depth, so they may as well pass over C less often.
int64_t most_depth(const PanelLoops& loops) { return (loops.lanes == 16 ? 2 : 1) * kMostPanelDepth; }

/// Cuts C into blocks. Each element is summed in one fixed order, so the cuts may follow the thread count.
class MatmulDriver {
 public:
  explicit MatmulDriver(const MatrixProduct& product)
      : product_(product),
        loops_(simd::panel_loops()),
        block_depth_(even_block(product.depth, most_depth(loops_))),
        panels_(ceil_div(product.columns, loops_.width)),
        block_panels_(even_block(panels_, block_floats(loops_) / (block_depth_ * loops_.width))),
        // Each step down a wide transposed A is a new cache line, and often one of the same few sets.
        packs_a_(product.a_row_stride == 1 && std::abs(product.a_depth_stride) >= 128 && panels_ > 1) {
    for (int64_t row = 0; row < std::min(kBandRows, product.rows); ++row) {
      a_rows_.push_back(packs_a_ ? row / kStripRows * kStripRows * block_depth_ + row % kStripRows
                                 : row * product.a_row_stride);
      c_rows_.push_back(row * product.columns);
    }
  }

  size_t scratch_bytes() const {
    return (packed_b_floats() + (packs_a_ ? kBandRows * block_depth_ : 0)) * sizeof(float);
  }

  void operator()(const KernelCall& call) const {
    if (product_.batches * product_.rows * panels_ == 0) return;
    if (cuts_.threads != call.threads) cuts_ = cuts_for(call.threads);
    const int64_t down = cuts_.down;
    const int64_t across = cuts_.across;
    const int64_t blocks = product_.batches * down * across;
    const int64_t per_task = ceil_div(kTaskMultiplyAdds, std::max<int64_t>(work() / blocks, 1));
    call.for_each_task(ceil_div(blocks, per_task), [&](int64_t task, std::byte* scratch) {
      for (int64_t i = task * per_task; i < std::min(blocks, (task + 1) * per_task); ++i) {
        const int64_t row = i / across % down;
        const auto first_row = [&](int64_t cut) {
          return std::min(round_up(product_.rows * cut / down, 12), product_.rows);
        };
        const auto first_column = [&](int64_t cut) {
          return std::min(panels_ * cut / across * loops_.width, product_.columns);
        };
        multiply_block(call, reinterpret_cast<float*>(scratch), i / across / down, {first_row(row), first_row(row + 1)},
                       {first_column(i % across), first_column(i % across + 1)});
      }
    });
  }

 private:
  struct Range {
    int64_t begin, end;
  };

  struct Cuts {
    int64_t threads, down, across;
  };

  int64_t work() const { return product_.batches * product_.rows * product_.depth * product_.columns; }
  int64_t packed_b_floats() const { return block_panels_ * loops_.width * block_depth_; }

  /// The cuts that finish soonest, by an estimate in cycles for one step along the depth. Each block packs its columns
  /// of B and reads its rows of A, so large blocks waste less, but a thread that falls behind then delays the rest.
  Cuts cuts_for(int64_t threads) const {
    // Beside the multiply-adds, of which two vectors finish in a cycle. These only rank the cuts, so they are rough.
    constexpr double kCyclesToPackRow = 1.5, kCyclesToReadRow = 0.3;
    constexpr double kLastRoundDelay = 1.2;  // The slowest thread's last block, as a multiple of the others'.
    constexpr int64_t kMostBlocksForEachThread = 8, kFewestRows = 12;
    const int64_t fewest_across = ceil_div(panels_, block_panels_);
    Cuts best{threads, 1, fewest_across};
    const int64_t most_blocks =
        threads == 1 ? 1 : std::min(kMostBlocksForEachThread * threads, work() / kTaskMultiplyAdds);
    double least = std::numeric_limits<double>::infinity();
    for (int64_t across = fewest_across; across <= std::min(panels_, most_blocks); ++across) {
      for (int64_t down = 1; down == 1 || down <= std::min(product_.rows / kFewestRows, most_blocks / across); ++down) {
        const auto rows = static_cast<double>(ceil_div(product_.rows, down));
        const auto columns = static_cast<double>(panels_ * loops_.width) / static_cast<double>(across);
        const double block =
            rows * columns / (2.0 * loops_.lanes) + columns + rows * (packs_a_ ? kCyclesToPackRow : kCyclesToReadRow);
        const double unevenness =
            static_cast<double>(ceil_div(panels_, across) * across) / static_cast<double>(panels_);
        const double time = block * (ceil_div(product_.batches * down * across, threads) - 1 +
                                     kLastRoundDelay * unevenness * unevenness);
        if (time < least) std::tie(least, best) = std::pair(time, Cuts{threads, down, across});
      }
    }
    return best;
  }

  void multiply_block(const KernelCall& call, float* packed_b, int64_t batch, Range rows, Range columns) const {
    const MatrixProduct& p = product_;
    const float* a = call.operand<float>(0) + offset_at(batch, p.batch, p.a_batch_strides);
    const float* b =
        call.operand<float>(1) + offset_at(batch, p.batch, p.b_batch_strides) + columns.begin * p.b_column_stride;
    float* c = call.operand<float>(p.has_bias ? 3 : 2) + batch * p.rows * p.columns;
    float* packed_a = packed_b + packed_b_floats();
    for (int64_t k = 0; k == 0 || k < p.depth; k += block_depth_) {
      const Segment segment{0, std::min(block_depth_, p.depth - k)};
      loops_.pack(
          {b + k * p.b_depth_stride, segment.depth, columns.end - columns.begin, p.b_depth_stride, p.b_column_stride},
          packed_b);
      for (int64_t row = rows.begin; row < rows.end; row += kBandRows) {
        const int64_t count = std::min(kBandRows, rows.end - row);
        const float* band = a + row * p.a_row_stride + k * p.a_depth_stride;
        if (packs_a_) pack_a(band, count, segment.depth, packed_a);
        for (int64_t column = columns.begin; column < columns.end; column += loops_.width) {
          loops_.multiply({.a = packs_a_ ? packed_a : band,
                           .a_rows = a_rows_.data(),
                           .a_step = packs_a_ ? kStripRows : p.a_depth_stride,
                           .segments = {&segment, 1},
                           .panel = packed_b + (column - columns.begin) * segment.depth,
                           .c = c + row * p.columns + column,
                           .c_rows = c_rows_.data(),
                           .rows = count,
                           .columns = std::min(loops_.width, columns.end - column),
                           .bias = p.has_bias && k == 0 ? call.operand<float>(2) + column : nullptr,
                           .accumulate = k > 0});
        }
      }
    }
  }

  /// Into strips of a register tile's height, each of which is then read in order.
  void pack_a(const float* a, int64_t rows, int64_t depth, float* packed) const {
    constexpr int64_t kAhead = 12;
    const int64_t stride = product_.a_depth_stride;
    const int64_t whole = rows / kStripRows * kStripRows;
    for (int64_t k = 0; k < depth; ++k, a += stride, packed += kStripRows) {
      for (int64_t row = 0; row <= rows && k + kAhead < depth; row += kLineFloats)
        __builtin_prefetch(a + kAhead * stride + std::min(row, rows - 1));
      for (int64_t row = 0; row < whole; row += kStripRows)
        std::memcpy(packed + row * block_depth_, a + row, kStripRows * sizeof(float));
      for (int64_t row = whole; row < rows; ++row) packed[whole * block_depth_ + row - whole] = a[row];
    }
  }

  MatrixProduct product_;
  PanelLoops loops_;
  int64_t block_depth_, panels_, block_panels_;
  bool packs_a_;
  mutable Cuts cuts_{};
  std::vector<int64_t> a_rows_, c_rows_;
};

}  // namespace

MatrixProduct::MatrixProduct(const Layout& a, const Layout& b, bool has_bias)
    : dtype(a.dtype),
      rows(a.shape.end()[-2]),
      depth(a.shape.back()),
      columns(b.shape.back()),
      a_row_stride(a.strides.end()[-2]),
      a_depth_stride(a.strides.back()),
      b_depth_stride(b.strides.end()[-2]),
      b_column_stride(b.strides.back()),
      batch(a.shape.begin(), a.shape.end() - 2),
      a_batch_strides(a.strides.begin(), a.strides.end() - 2),
      b_batch_strides(b.strides.begin(), b.strides.end() - 2),
      batches(element_count(batch)),
      has_bias(has_bias) {}

Kernel matmul_kernel(const MatrixProduct& product) {
  const int64_t flops = 2 * product.batches * product.rows * product.depth * product.columns;
  if (!is_tuned(product.dtype)) return named("matmul", flops, reference::matmul_kernel(product));
  if (is_thin(product)) return named("matmul", flops, thin_product_kernel(product));
  const MatmulDriver driver(product);
  return named("matmul", flops, {driver, 0, driver.scratch_bytes()});
}

}  // namespace ongrad
