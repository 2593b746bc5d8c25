#include "backends/cpu/gemm/matmul.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/gemm/thin_product.h"
#include "backends/cpu/gemm/unpacking.h"
#include "backends/cpu/isa.h"

namespace ongrad {
namespace {

constexpr int64_t kBandRows = PairedLoops::kMostRows;
constexpr int64_t kStripRows = 6;
constexpr int64_t kTaskMultiplyAdds = 1 << 18;

/// Of B, packed, to stay in the L2 cache while the rows of A go by. With AVX-512 comes a cache of 1 MB or more.
int64_t block_floats(const PanelLoops& loops) { return (loops.lanes == 16 ? 128 : 48) * 1024; }

/// AVX-512's panels are read from the L2 cache at any useful depth, so they may as well pass over C less often.
int64_t most_depth(const PanelLoops& loops) { return (loops.lanes == 16 ? 2 : 1) * kMostPanelDepth; }

/// Whether the driver can skip along that axis of operands with these strides.
bool can_skip(const MatrixProduct& product, ProductAxis axis) {
  return axis == ProductAxis::kRows
             ? product.a_depth_stride == 1 && product.a_row_stride != 1
             : product.a_row_stride == 1 && product.a_depth_stride != 1 && product.b_column_stride == 1;
}

/// Cuts C into blocks. Each element is summed in one fixed order, so the cuts may follow the thread count.
class MatmulDriver {
 public:
  MatmulDriver(const MatrixProduct& product, DType precision, std::optional<ProductAxis> skipped,
               const std::optional<PackedMatMul>& narrow = {})
      : product_(product),
        narrow_(narrow),
        loops_(panel_loops_for(precision, product.depth)),
        paired_(product.b_column_stride == 1 || product.b_depth_stride == 1 ? paired_loops_for(precision, product.depth)
                                                                            : std::nullopt),
        skipped_(skipped && can_skip(product, *skipped) ? skipped : std::nullopt),
        result_(1 + (narrow ? narrow->packing.operand_count() : 1) + (product.has_bias ? 1 : 0) + (skipped ? 1 : 0)),
        most_depth_(skipped_ == ProductAxis::kDepth ? std::min(product.depth, most_depth(loops_))
                                                    : even_block(product.depth, most_depth(loops_))),
        panels_(ceil_div(product.columns, loops_.width)),
        block_panels_(even_block(panels_, block_floats(loops_) / (packed_rows(most_depth_) * loops_.width))),
        // Each step down a wide transposed A is a new cache line, and often one of the same few sets.
        packs_a_(product.a_row_stride == 1 && std::abs(product.a_depth_stride) >= 128 && panels_ > 1) {}

  Kernel kernel() const {
    const int64_t widened = narrow_ ? most_depth_ * loops_.width : 0;
    return {*this, flag_count() * sizeof(int64_t), (packed_b_floats() + packed_a_floats() + widened) * sizeof(float)};
  }

  void operator()(const KernelCall& call) const {
    const Kept kept = find_kept(call);
    if (product_.batches * kept.rows * panels_ == 0) return;
    if (cuts_.threads != call.threads || cuts_.rows != kept.rows) cuts_ = cuts_for(call.threads, kept.rows);
    const int64_t down = cuts_.down;
    const int64_t across = cuts_.across;
    const int64_t blocks = product_.batches * down * across;
    const int64_t per_task = ceil_div(kTaskMultiplyAdds, std::max<int64_t>(work(kept.rows) / blocks, 1));
    call.for_each_task(ceil_div(blocks, per_task), [&](int64_t task, std::byte* scratch) {
      for (int64_t i = task * per_task; i < std::min(blocks, (task + 1) * per_task); ++i) {
        const int64_t row = i / across % down;
        const auto first_row = [&](int64_t cut) { return std::min(round_up(kept.rows * cut / down, 12), kept.rows); };
        const auto first_column = [&](int64_t cut) {
          return std::min(panels_ * cut / across * loops_.width, product_.columns);
        };
        multiply_block(call, kept, reinterpret_cast<float*>(scratch), i / across / down,
                       {first_row(row), first_row(row + 1)}, {first_column(i % across), first_column(i % across + 1)});
      }
    });
  }

 private:
  struct Range {
    int64_t begin, end;
  };

  struct Cuts {
    int64_t threads, rows, down, across;
  };

  /// What one run computes. A list is null unless something is skipped.
  struct Kept {
    int64_t rows, depth;
    const int64_t *row_list, *depth_list;
  };

  int64_t work(int64_t rows) const { return product_.batches * rows * product_.depth * product_.columns; }
  int64_t packed_b_floats() const { return block_panels_ * loops_.width * packed_rows(most_depth_); }
  int64_t packed_a_floats() const {
    return kBandRows * (paired_ ? PairedLoops::kRowFloats : product_.a_row_stride == 1 ? most_depth_ : 0);
  }
  int64_t packed_rows(int64_t depth) const { return paired_ ? (depth + 1) / 2 : depth; }
  int64_t flag_count() const { return !skipped_ ? 0 : skipped_ == ProductAxis::kRows ? product_.rows : product_.depth; }

  /// Also fills the rows that are skipped with zeros.
  Kept find_kept(const KernelCall& call) const {
    const bool* flags = call.operand<bool>(result_ - 1);
    auto* list = call.shared<int64_t>();
    int64_t count = 0;
    for (int64_t i = 0; i < flag_count(); ++i) {
      if (flags[i]) list[count++] = i;
    }
    if (count == flag_count()) return {product_.rows, product_.depth, nullptr, nullptr};
    if (skipped_ == ProductAxis::kDepth) return {product_.rows, count, nullptr, list};
    call.for_each_range(product_.rows, product_.columns, [&](int64_t begin, int64_t end) {
      for (int64_t row = begin; row < end; ++row) {
        if (!flags[row]) std::fill_n(call.operand<float>(result_) + row * product_.columns, product_.columns, 0.0F);
      }
    });
    return {count, product_.depth, list, nullptr};
  }

  /// The cuts that finish soonest, by an estimate in cycles for one step along the depth. Each block packs its columns
  /// of B and reads its rows of A, so large blocks waste less, but a thread that falls behind then delays the rest.
  Cuts cuts_for(int64_t threads, int64_t all_rows) const {
    // Beside the multiply-adds, of which two vectors finish in a cycle. These only rank the cuts, so they are rough.
    constexpr double kCyclesToPackRow = 1.5, kCyclesToReadRow = 0.3;
    constexpr double kLastRoundDelay = 1.2;  // The slowest thread's last block, as a multiple of the others'.
    constexpr int64_t kMostBlocksForEachThread = 8, kFewestRows = 12;
    const int64_t fewest_across = ceil_div(panels_, block_panels_);
    Cuts best{threads, all_rows, 1, fewest_across};
    const int64_t most_blocks =
        threads == 1 ? 1 : std::min(kMostBlocksForEachThread * threads, work(all_rows) / kTaskMultiplyAdds);
    double least = std::numeric_limits<double>::infinity();
    for (int64_t across = fewest_across; across <= std::min(panels_, most_blocks); ++across) {
      for (int64_t down = 1; down == 1 || down <= std::min(all_rows / kFewestRows, most_blocks / across); ++down) {
        const auto rows = static_cast<double>(ceil_div(all_rows, down));
        const auto columns = static_cast<double>(panels_ * loops_.width) / static_cast<double>(across);
        const double block =
            rows * columns / (2.0 * loops_.lanes) + columns + rows * (packs_a_ ? kCyclesToPackRow : kCyclesToReadRow);
        const double unevenness =
            static_cast<double>(ceil_div(panels_, across) * across) / static_cast<double>(panels_);
        const double time = block * (ceil_div(product_.batches * down * across, threads) - 1 +
                                     kLastRoundDelay * unevenness * unevenness);
        if (time < least) std::tie(least, best) = std::pair(time, Cuts{threads, all_rows, down, across});
      }
    }
    return best;
  }

  void multiply_block(const KernelCall& call, const Kept& kept, float* packed_b, int64_t batch, Range rows,
                      Range columns) const {
    const MatrixProduct& p = product_;
    const float* a = call.operand<float>(0) + offset_at(batch, p.batch, p.a_batch_strides);
    float* c = call.operand<float>(result_) + batch * p.rows * p.columns;
    float* packed_a = packed_b + packed_b_floats();
    const bool packs_a = !paired_ && (packs_a_ || kept.depth_list != nullptr);
    const int64_t block_depth = even_block(kept.depth, most_depth_);
    std::array<int64_t, kBandRows> a_rows, c_rows;  // NOLINT(*-member-init): set for each band
    for (int64_t k = 0; k == 0 || k < kept.depth; k += block_depth) {
      const Segment segment{0, std::min(block_depth, kept.depth - k)};
      const int64_t* listed = kept.depth_list != nullptr ? kept.depth_list + k : nullptr;
      const int64_t start = listed != nullptr ? 0 : k;
      if (narrow_) {
        widen_and_pack(call, {k, k + segment.depth}, columns, packed_b);
      } else {
        const float* b = call.operand<float>(1) + offset_at(batch, p.batch, p.b_batch_strides) +
                         columns.begin * p.b_column_stride + start * p.b_depth_stride;
        pack_b({b, segment.depth, columns.end - columns.begin, p.b_depth_stride, p.b_column_stride, listed}, packed_b,
               packed_a);
      }
      for (int64_t first = rows.begin; first < rows.end; first += kBandRows) {
        const int64_t count = std::min(kBandRows, rows.end - first);
        for (int64_t i = 0; i < count; ++i) {
          const int64_t row = kept.row_list != nullptr ? kept.row_list[first + i] : first + i;
          a_rows[i] = packs_a ? i / kStripRows * kStripRows * most_depth_ + i % kStripRows : row * p.a_row_stride;
          c_rows[i] = row * p.columns;
        }
        PanelProduct band{.a = a + start * p.a_depth_stride,
                          .a_rows = a_rows.data(),
                          .a_step = packs_a ? kStripRows : p.a_depth_stride,
                          .segments = {&segment, 1},
                          .c = c,
                          .c_rows = c_rows.data(),
                          .rows = count,
                          .accumulate = k > 0};
        if (packs_a) pack_a(band.a + first, count, segment.depth, listed, packed_a);
        if (paired_) paired_->pack_rows(band, listed, packed_a);
        if (packs_a || paired_) band.a = packed_a;
        for (int64_t column = columns.begin; column < columns.end; column += loops_.width) {
          band.panel = packed_b + (column - columns.begin) * packed_rows(segment.depth);
          band.c = c + column;
          band.columns = std::min(loops_.width, columns.end - column);
          band.bias = p.has_bias && k == 0 ? call.operand<float>(2) + column : nullptr;
          (paired_ ? paired_->multiply : loops_.multiply)(band);
        }
      }
    }
  }

  void pack_b(const PanelSource& source, float* panels, float* room) const {
    paired_ ? paired_->pack_panels(source, panels, room) : loops_.pack(source, panels);
  }

  /// One panel at a time, so that the floats in between stay in the cache.
  void widen_and_pack(const KernelCall& call, Range along, Range columns, float* packed_b) const {
    const PackedOperands operands(narrow_->packing, call, 1, product_.has_bias ? 3 : 2);
    float* room = packed_b + packed_b_floats();
    float* widened = room + packed_a_floats();
    const int64_t depth = along.end - along.begin;
    const bool is_transposed = narrow_->is_transposed;
    for (int64_t column = columns.begin; column < columns.end; column += loops_.width) {
      const int64_t width = std::min(loops_.width, columns.end - column);
      widen_(
          narrow_->packing, operands,
          is_transposed ? MatrixTile{column, width, along.begin, depth} : MatrixTile{along.begin, depth, column, width},
          widened);
      pack_b({widened, depth, width, is_transposed ? 1 : width, is_transposed ? depth : 1},
             packed_b + (column - columns.begin) * packed_rows(depth), room);
    }
  }

  /// Into strips of a register tile's height, each of which is then read in order.
  void pack_a(const float* a, int64_t rows, int64_t depth, const int64_t* listed, float* packed) const {
    constexpr int64_t kAhead = 12;
    const auto at = [&](int64_t k) { return a + (listed != nullptr ? listed[k] : k) * product_.a_depth_stride; };
    const int64_t whole = rows / kStripRows * kStripRows;
    const int64_t length = most_depth_;
    for (int64_t k = 0; k < depth; ++k, packed += kStripRows) {
      for (int64_t row = 0; row <= rows && k + kAhead < depth; row += kLineFloats)
        __builtin_prefetch(at(k + kAhead) + std::min(row, rows - 1));
      const float* from = at(k);
      for (int64_t row = 0; row < whole; row += kStripRows)
        std::memcpy(packed + row * length, from + row, kStripRows * sizeof(float));
      for (int64_t row = whole; row < rows; ++row) packed[whole * length + row - whole] = from[row];
    }
  }

  MatrixProduct product_;
  std::optional<PackedMatMul> narrow_;
  UnpackLoop widen_ = simd::unpack_loop();
  PanelLoops loops_;
  std::optional<PairedLoops> paired_;
  std::optional<ProductAxis> skipped_;
  size_t result_;
  int64_t most_depth_, panels_, block_panels_;
  bool packs_a_;
  mutable Cuts cuts_{};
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

Kernel matmul_kernel(const MatrixProduct& product, DType precision, std::optional<ProductAxis> skipped) {
  const int64_t flops = 2 * product.batches * product.rows * product.depth * product.columns;
  if (!is_tuned(product.dtype)) return named("matmul", flops, reference::matmul_kernel(product));
  if (is_thin(product) && !skipped) return named("matmul", flops, thin_product_kernel(product));
  return named("matmul", flops, MatmulDriver(product, precision, skipped).kernel());
}

Kernel packed_matmul_kernel(const PackedMatMul& product, const Layout& a, DType precision) {
  const Layout b = Layout::row_major(
      {a.dtype, {a.shape[1], product.is_transposed ? product.packing.rows : product.packing.columns}});
  const MatmulDriver driver(MatrixProduct(a, b, product.has_bias), precision,
                            product.skips_rows ? std::optional(ProductAxis::kRows) : std::nullopt, product);
  return named("matmul", 2 * a.shape[0] * b.count(), driver.kernel());
}

bool are_zeros(const float* first, int64_t count, int64_t stride) {
  uint32_t seen = 0;
  for (int64_t start = 0, size = 4; start < count && seen == 0;
       start += size, size = std::min<int64_t>(4 * size, 1024)) {
    for (int64_t i = start; i < std::min(count, start + size); ++i)
      seen |= std::bit_cast<uint32_t>(first[i * stride]) << 1;  // without the sign
  }
  return seen == 0;
}

Kernel nonzero_rows_kernel(const Layout& matrix) {
  return named("check", 0, {[matrix](const KernelCall& call) {
                 call.for_each_range(matrix.shape[0], matrix.shape[1] / 4, [&](int64_t begin, int64_t end) {
                   for (int64_t row = begin; row < end; ++row) {
                     const float* first = call.operand<float>(0) + row * matrix.strides[0];
                     call.operand<bool>(1)[row] = !are_zeros(first, matrix.shape[1], matrix.strides[1]);
                   }
                 });
               }});
}

}  // namespace ongrad
