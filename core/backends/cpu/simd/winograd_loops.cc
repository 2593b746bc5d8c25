#include <array>
#include <utility>

#include "backends/cpu/conv/winograd.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// Always initialize it with braces: on Arm, an implicit constructor would lack the instruction set.
struct Line {
  Vector at[4];
};

constexpr int side_of(Transform transform) { return std::array{4, 3, 2, 2, 3}[static_cast<int>(transform)]; }

/// Along one axis. Each transform is this along both.
template <Transform kTransform>
HWY_INLINE Line transformed(Vector a, Vector b, Vector c, Vector d) {
  const auto half = [](Vector x) ONGRAD_INLINE_LAMBDA { return hn::Mul(x, splat(0.5F)); };
  switch (kTransform) {
    case Transform::kInput:
      return {{hn::Sub(a, c), hn::Add(b, c), hn::Sub(c, b), hn::Sub(d, b)}};
    case Transform::kFilter:
      return {{a, half(hn::Add(hn::Add(a, c), b)), half(hn::Sub(hn::Add(a, c), b)), c}};
    case Transform::kOutputGradient:
      return {{a, hn::Add(a, b), hn::Sub(a, b), b}};
    case Transform::kOutput:
      return {{hn::Add(a, hn::Add(b, c)), hn::Add(hn::Sub(b, c), d), zero(), zero()}};
    default:
      return {{hn::Add(a, half(hn::Add(b, c))), half(hn::Sub(b, c)), hn::Add(half(hn::Add(b, c)), d), zero()}};
  }
}

template <Transform kTransform, class Access>
HWY_INLINE void transform_tile(const TileBlock& block, float* pixels, uint32_t inside, float* places, Vector bias,
                               Access access) {
  constexpr bool kReadsPixels = kTransform < Transform::kOutput;
  const auto exists = [&](int row, int column) {
    return std::max(row, column) < side_of(kTransform) && (inside >> (4 * row + column) & 1) != 0;
  };
  const auto pixel = [&](int row, int column) {
    return pixels + row * block.row_stride + column * block.column_stride;
  };
  const auto next_place = [&] { return std::exchange(places, opaque(places + block.place_stride)); };
  // Each transform also transposes the square, and two of them undo that.
  Line first[4]{};
  ONGRAD_UNROLLED
  for (int i = 0; i < 4; ++i) {
    Line line{};
    ONGRAD_UNROLLED
    for (int j = 0; j < 4; ++j) {
      if constexpr (kReadsPixels) line.at[j] = exists(i, j) ? access.load(pixel(i, j)) : zero();
      if constexpr (!kReadsPixels) line.at[j] = access.load(next_place());
    }
    first[i] = transformed<kTransform>(line.at[0], line.at[1], line.at[2], line.at[3]);
  }
  ONGRAD_UNROLLED
  for (int i = 0; i < 4; ++i) {
    const Line line = transformed<kTransform>(first[0].at[i], first[1].at[i], first[2].at[i], first[3].at[i]);
    ONGRAD_UNROLLED
    for (int j = 0; j < 4; ++j) {
      if (kReadsPixels) access.store(line.at[j], next_place());
      if (!kReadsPixels && exists(i, j)) access.store(hn::Add(line.at[j], bias), pixel(i, j));
    }
  }
}

template <Transform kTransform>
void transform_tiles(const TileBlock& shared) {
  constexpr int kLast = side_of(kTransform) - 1;
  constexpr uint32_t kAllInside = ((2U << kLast) - 1) * 0x1111 & ((16U << 4 * kLast) - 1);
  const TileBlock block = shared;  // A copy that no store can alias.
  float* places = block.places;
  for (const Tile tile : block.tiles) {
    for_each_vector(block.channels, [&](int64_t channel, auto access) ONGRAD_INLINE_LAMBDA {
      float* pixels = opaque(block.pixels + tile.offset + channel);
      ONGRAD_UNROLLED
      for (int i = 0; i < (kLast == 2 ? 0 : 4); ++i)  // What the fourth tile from here is first to touch.
        prefetch(pixels, (kLast - i / 2) * block.row_stride + (8 + kLast - i % 2) * block.column_stride);
      const Vector bias =
          kTransform == Transform::kOutput && block.bias != nullptr ? access.load(block.bias + channel) : zero();
      if ((tile.inside & kAllInside) == kAllInside) {
        transform_tile<kTransform>(block, pixels, kAllInside, opaque(places + channel), bias, access);
      } else {
        transform_tile<kTransform>(block, pixels, tile.inside, opaque(places + channel), bias, access);
      }
    });
    places += block.tile_stride;
  }
}

}  // namespace

TransformLoop transform_loop(Transform transform) {
  constexpr std::array kLoops{transform_tiles<Transform::kInput>, transform_tiles<Transform::kFilter>,
                              transform_tiles<Transform::kOutputGradient>, transform_tiles<Transform::kOutput>,
                              transform_tiles<Transform::kFilterGradient>};
  return kLoops[static_cast<int>(transform)];
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
