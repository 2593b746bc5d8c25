// The microkernel in bfloat16, and the packing that feeds it.
#include <array>
#include <tuple>
#include <utility>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/simd/bfloat16.h"
#include "backends/cpu/simd/register_tile.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

PanelLoops panel_loops();

namespace {

// Rows of A that run along the depth stay so, kRowFloats apart. Any others are packed side by side, in strips.
constexpr int64_t kRowFloats = PairedLoops::kRowFloats;
constexpr int64_t kStripRows = 48;
constexpr int64_t kStretchPairs = 128;

constexpr int most_paired_rows(int vectors) { return std::min(12, (kRegisters == 16 ? 8 : 24) / vectors); }

using Segments = std::span<const Segment>;  // Each is padded to whole pairs.

/// Whole vectors are stored, so `to` needs a vector of room to spare.
template <class Pairs>
HWY_INLINE void pair_along(const float* from, int64_t depth, int64_t ahead, float* to) {
  int64_t k = 0;
  for (; k + 2 * kLanes <= depth; k += 2 * kLanes) {
    prefetch(from, ahead + k);
    if (2 * kLanes > kLineFloats) prefetch(from, ahead + k + kLineFloats);
    Whole().store(Pairs::along(Whole().load(from + k), Whole().load(from + k + kLanes)), to + k / 2);
  }
  if (k == depth) return;
  const Vector next = k + kLanes < depth ? Partial{depth - k - kLanes}.load(from + k + kLanes) : zero();
  Whole().store(Pairs::along(Partial{std::min(kLanes, depth - k)}.load(from + k), next), to + k / 2);
}

/// Prefetches the rows that lie `lead` further on.
template <class Pairs>
void pair_along_rows(const PanelProduct& product, Segments segments, int64_t first, int64_t rows, int64_t lead,
                     float* paired) {
  for (int64_t row = first; row < first + rows; ++row, paired += kRowFloats) {
    const int64_t ahead = product.a_rows[std::min(row + lead, product.rows - 1)] - product.a_rows[row];
    float* to = paired;
    for (const auto [offset, depth] : segments) {
      pair_along<Pairs>(product.a + product.a_rows[row] + offset, depth, ahead, to);
      to += (depth + 1) / 2;
    }
  }
}

/// Pairs `count` neighbouring floats at each step of the depth with those at the next. `place(pair, j)` is where they
/// go.
template <class Pairs, class Place>
HWY_INLINE void pair_across(const float* from, int64_t count, int64_t depth, int64_t step, const int64_t* listed,
                            const Place& place) {
  constexpr int64_t kAhead = 8;
  const auto offset = [&](int64_t k) { return (listed != nullptr ? listed[std::min(k, depth - 1)] : k) * step; };
  for (int64_t k = 0; k < depth; k += 2) {
    const int64_t offsets[]{offset(k), offset(k + 1), offset(k + kAhead), offset(k + kAhead + 1)};
    for_each_vector(count, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      prefetch(from, offsets[2] + j);
      prefetch(from, offsets[3] + j);
      const Vector next = k + 1 < depth ? access.load(from + offsets[1] + j) : zero();
      place(k / 2, j, Pairs::across(access.load(from + offsets[0] + j), next), access);
    });
  }
}

/// One strip.
template <class Pairs>
void pair_across_rows(const PanelProduct& product, Segments segments, const int64_t* listed, int64_t first,
                      int64_t rows, float* paired) {
  const int64_t* offsets = product.a_rows + first;
  for (int64_t row = 0, run = 0; row < rows; row += run) {
    for (run = 1; run < rows - row && offsets[row + run] == offsets[row] + run;) ++run;
    float* to = paired + row;
    for (const auto [offset, depth] : segments) {
      pair_across<Pairs>(product.a + offsets[row] + offset, run, depth, product.a_step, listed,
                         [to](int64_t pair, int64_t j, Vector pairs, auto access)
                             ONGRAD_INLINE_LAMBDA { access.store(pairs, to + pair * kStripRows + j); });
      to += (depth + 1) / 2 * kStripRows;
    }
  }
}

template <class Pairs>
void pack_paired_rows(const PanelProduct& product, const int64_t* listed, float* paired) {
  if (product.a_step == 1) return pair_along_rows<Pairs>(product, product.segments, 0, product.rows, 2, paired);
  for (int64_t first = 0; first < product.rows; first += kStripRows) {
    pair_across_rows<Pairs>(product, product.segments, listed, first, std::min(kStripRows, product.rows - first),
                            paired + first * kRowFloats);
  }
}

template <class Pairs>
void pack_paired_panels(const PanelSource& source, float* panels, float* room) {
  constexpr int64_t kWidth = kMostVectors * kLanes;
  const int64_t pairs = (source.depth + 1) / 2;
  if (source.column_stride == 1) {
    const int64_t last = (source.columns - 1) / kWidth * kWidth;
    const int64_t last_length = round_up(source.columns - last, kLanes);
    return pair_across<Pairs>(
        source.data, source.columns, source.depth, source.depth_stride, source.listed,
        [=](int64_t pair, int64_t j, Vector both, auto) ONGRAD_INLINE_LAMBDA {
          const int64_t column = j / kWidth * kWidth;
          Whole().store(both, panels + column * pairs + j - column + pair * (column < last ? kWidth : last_length));
        });
  }
  for (int64_t first = 0; first < source.columns; first += kWidth) {
    const int64_t columns = std::min(kWidth, source.columns - first);
    for (int64_t j = 0; j < columns; ++j) {
      pair_along<Pairs>(source.data + (first + j) * source.column_stride, source.depth, 2 * source.column_stride,
                        room + j * kRowFloats);
    }
    panel_loops().pack({room, pairs, columns, 1, kRowFloats}, panels + first * pairs);
  }
}

template <class Pairs, bool kIsAlong, int kRows, int kVectors>
void multiply_pairs(const PanelProduct& product, int64_t first_row, const float* a, int64_t pairs) {
  Vector sums[kVectors][kRows];
  start_tile(product, first_row, sums);
  const float* panel = product.panel;
  for (int64_t k = 0; k < pairs; ++k, a += kIsAlong ? 1 : kStripRows)
    add_products<Pairs>(sums, panel, [&](int r) { return a[kIsAlong ? r * kRowFloats : r]; });
  store_tile(product, first_row, sums);
}

using TileLoop = void (*)(const PanelProduct&, int64_t first_row, const float* a, int64_t pairs);

/// The loop for each height of a tile, from 1 on.
template <class Pairs, int kVectors = kMostVectors>
std::span<const TileLoop> tile_loops(const PanelProduct& product) {
  if constexpr (kVectors > 1) {
    if (product.columns <= (kVectors - 1) * kLanes) return tile_loops<Pairs, kVectors - 1>(product);
  }
  static constexpr auto kLoops = []<int... kIndices>(std::integer_sequence<int, kIndices...>) {
    using Loops = std::array<TileLoop, sizeof...(kIndices)>;
    return std::array{Loops{multiply_pairs<Pairs, false, kIndices + 1, kVectors>...},
                      Loops{multiply_pairs<Pairs, true, kIndices + 1, kVectors>...}};
  }(std::make_integer_sequence<int, most_paired_rows(kVectors)>());
  return kLoops[product.a_step == 1 ? 1 : 0];
}

/// Rows that are packed together, in tiles of near-equal height.
HWY_INLINE void multiply_packed_rows(const PanelProduct& product, std::span<const TileLoop> loops, int64_t first,
                                     int64_t rows, const float* paired, int64_t pairs) {
  const int64_t height = even_block(rows, std::ssize(loops));
  for (int64_t row = 0; row < rows; row += height)
    loops[std::min(height, rows - row) - 1](product, first + row, paired + row * (product.a_step == 1 ? kRowFloats : 1),
                                            pairs);
}

template <class Pairs>
void multiply_paired(const PanelProduct& product) {
  for (int64_t first = 0; first < product.rows; first += kStripRows) {
    multiply_packed_rows(product, tile_loops<Pairs>(product), first, std::min(kStripRows, product.rows - first),
                         product.a + first * kRowFloats, (product.segments[0].depth + 1) / 2);
  }
}

/// The product's panel is paired already.
template <class Pairs>
void round_rows_and_multiply(const PanelProduct& product, Segments segments, int64_t pairs) {
  alignas(64) float paired[kStretchPairs * kStripRows];
  const std::span<const TileLoop> loops = tile_loops<Pairs>(product);
  const int64_t together = even_block(product.rows, product.a_step == 1 ? std::ssize(loops) : kStripRows);
  for (int64_t first = 0; first < product.rows; first += together) {
    const int64_t rows = std::min(together, product.rows - first);
    product.a_step == 1 ? pair_along_rows<Pairs>(product, segments, first, rows, together, paired)
                        : pair_across_rows<Pairs>(product, segments, nullptr, first, rows, paired);
    multiply_packed_rows(product, loops, first, rows, paired, pairs);
  }
}

/// A stretch of the depth at a time.
template <class Pairs>
void round_and_multiply(const PanelProduct& whole) {
  alignas(64) float paired[kStretchPairs * kMostVectors * kLanes];
  std::array<Segment, kStretchPairs> stretch;  // NOLINT(*-member-init): only `count` are used
  int64_t total = 0;
  for (const Segment& segment : whole.segments) total += (segment.depth + 1) / 2;
  const int64_t most = round_up(even_block(total, kStretchPairs), kLanes);
  const int64_t length = round_up(whole.columns, kLanes);
  PanelProduct product = whole;
  product.panel = paired;
  const float* panel = whole.panel;
  auto segment = whole.segments.begin();
  int64_t done = 0;  // of that segment
  do {
    size_t count = 0;
    int64_t pairs = 0;
    while (segment != whole.segments.end() && pairs < most) {
      const int64_t depth = std::min(segment->depth - done, 2 * (most - pairs));
      if (depth > 0) stretch[count++] = {segment->a_offset + done * whole.a_step, depth};
      pair_across<Pairs>(panel, length, depth, length, nullptr,
                         [to = paired + pairs * length, length](int64_t pair, int64_t j, Vector both, auto)
                             ONGRAD_INLINE_LAMBDA { Whole().store(both, to + pair * length + j); });
      panel += depth * length;
      pairs += (depth + 1) / 2;
      done += depth;
      if (done == segment->depth) std::tie(segment, done) = std::pair(segment + 1, 0);
    }
    round_rows_and_multiply<Pairs>(product, std::span(stretch).first(count), pairs);
    product.bias = nullptr;
    product.accumulate = true;
  } while (segment != whole.segments.end());
}

template <class Pairs>
constexpr PairedLoops kPairedLoops{round_and_multiply<Pairs>, pack_paired_panels<Pairs>, pack_paired_rows<Pairs>,
                                   multiply_paired<Pairs>};

}  // namespace

PairedLoops paired_loops([[maybe_unused]] bool is_emulated) {
#if HWY_TARGET == HWY_AVX3
  return kPairedLoops<NativePairs>;
#elif HWY_ARCH_ARM_A64
  return is_emulated ? kPairedLoops<EmulatedPairs> : kPairedLoops<NativePairs>;
#elif HWY_TARGET == HWY_SSE4
  return kPairedLoops<EmulatedPairs>;
#else
  return {};
#endif
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
