#include "kernels/matmul.h"

#include <algorithm>
#include <cstdlib>

#include "kernels/isa.h"
#include "kernels/panel.h"

namespace ongrad {
namespace {

constexpr int64_t kMostDepth = 256;  // A panel this deep stays in the L1 cache,
constexpr int64_t kMostRows = 240;   // and this many rows of A in L2.
constexpr int64_t kStripRows = 16;   // One cache line of a transposed A.
constexpr int64_t kTaskMultiplyAdds = 1 << 18;

int64_t even_block(int64_t total, int64_t most) {
  return std::max<int64_t>(ceil_div(total, std::max<int64_t>(ceil_div(total, most), 1)), 1);
}

/// Cuts C into blocks. Each element is summed in one fixed order, so the cuts may follow the thread count.
class MatmulDriver {
 public:
  explicit MatmulDriver(const MatrixProduct& product)
      : product_(product),
        loops_(simd::panel_loops()),
        block_rows_(even_block(product.rows, kMostRows)),
        block_depth_(even_block(product.depth, kMostDepth)),
        panels_(ceil_div(product.columns, loops_.width)),
        // Each step down a wide transposed A is a new cache line, and often one of the same few sets.
        packs_a_(product.a_row_stride == 1 && std::abs(product.a_depth_stride) >= 128 && panels_ > 2) {
    const int64_t strip = strip_rows();
    for (int64_t row = 0; row < block_rows_; ++row) {
      a_rows_.push_back(packs_a_ ? row / strip * strip * block_depth_ + row % strip : row * product.a_row_stride);
      c_rows_.push_back(row * product.columns);
    }
  }

  size_t scratch_bytes() const {
    return (loops_.width + (packs_a_ ? round_up(block_rows_, strip_rows()) : 0)) * block_depth_ * sizeof(float);
  }

  void operator()(const KernelCall& call) const {
    const int64_t row_blocks = ceil_div(product_.rows, block_rows_);
    const int64_t blocks = product_.batches * row_blocks;
    if (blocks == 0 || panels_ == 0) return;
    const int64_t block_work = block_rows_ * product_.depth * product_.columns;
    const int64_t wanted = call.threads == 1 ? 1 : ceil_div(int64_t{call.threads} * 4, blocks);
    const int64_t splits = std::clamp<int64_t>(std::min(wanted, block_work / kTaskMultiplyAdds), 1, panels_);
    const int64_t per_task = ceil_div(kTaskMultiplyAdds, std::max<int64_t>(block_work / splits, 1));
    call.for_each_task(ceil_div(blocks * splits, per_task), [&](int64_t task, std::byte* scratch) {
      for (int64_t i = task * per_task; i < std::min(blocks * splits, (task + 1) * per_task); ++i) {
        const int64_t block = i / splits;
        const int64_t split = i % splits;
        multiply_block(call, reinterpret_cast<float*>(scratch), block / row_blocks, block % row_blocks * block_rows_,
                       panels_ * split / splits, panels_ * (split + 1) / splits);
      }
    });
  }

 private:
  int64_t strip_rows() const { return std::min(kStripRows, loops_.width); }

  void pack_a(const float* a, int64_t rows, int64_t depth, float* packed) const {
    const int64_t strip = strip_rows();
    for (int64_t row = 0; row < rows; row += strip) {
      float* to = packed + row * block_depth_;
      if (row + strip <= rows) {
        loops_.pack({a + row, depth, strip, product_.a_depth_stride, 1}, to);
      } else {
        for (int64_t k = 0; k < depth; ++k)
          std::copy_n(a + row + k * product_.a_depth_stride, rows - row, to + k * strip);
      }
    }
  }

  void multiply_block(const KernelCall& call, float* scratch, int64_t batch, int64_t first_row, int64_t first_panel,
                      int64_t end_panel) const {
    const MatrixProduct& p = product_;
    const float* a = call.operand<float>(0) + offset_at(batch, p.batch, p.a_batch_strides) + first_row * p.a_row_stride;
    const float* b = call.operand<float>(1) + offset_at(batch, p.batch, p.b_batch_strides);
    float* c = call.operand<float>(p.has_bias ? 3 : 2) + (batch * p.rows + first_row) * p.columns;
    float* packed_a = scratch + loops_.width * block_depth_;
    const int64_t rows = std::min(block_rows_, p.rows - first_row);
    for (int64_t k = 0; k == 0 || k < p.depth; k += block_depth_) {
      const Segment segment{0, std::min(block_depth_, p.depth - k)};
      if (packs_a_) pack_a(a + k * p.a_depth_stride, rows, segment.depth, packed_a);
      for (int64_t panel = first_panel; panel < end_panel; ++panel) {
        const int64_t column = panel * loops_.width;
        const int64_t columns = std::min(loops_.width, p.columns - column);
        loops_.pack({b + k * p.b_depth_stride + column * p.b_column_stride, segment.depth, columns, p.b_depth_stride,
                     p.b_column_stride},
                    scratch);
        loops_.multiply({.a = packs_a_ ? packed_a : a + k * p.a_depth_stride,
                         .a_rows = a_rows_.data(),
                         .a_step = packs_a_ ? strip_rows() : p.a_depth_stride,
                         .segments = {&segment, 1},
                         .panel = scratch,
                         .c = c + column,
                         .c_rows = c_rows_.data(),
                         .rows = rows,
                         .columns = columns,
                         .bias = p.has_bias && k == 0 ? call.operand<float>(2) + column : nullptr,
                         .accumulate = k > 0});
      }
    }
  }

  MatrixProduct product_;
  PanelLoops loops_;
  int64_t block_rows_, block_depth_, panels_;
  bool packs_a_;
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
  if (!is_tuned(product.dtype)) return reference::matmul_kernel(product);
  const MatmulDriver driver(product);
  return {driver, 0, driver.scratch_bytes()};
}

}  // namespace ongrad
