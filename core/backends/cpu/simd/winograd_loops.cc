#include <array>
#include <utility>

#include "backends/cpu/conv/winograd.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// Always initialize it with braces: on Arm, an implicit constructor would lack the instruction set.
struct Line {
  Vector at[6];
};

constexpr int pixels_across(Transform transform, int side) {
  return std::array{side + 2, 3, side, side, 3}[static_cast<int>(transform)];
}

HWY_INLINE Vector times(float factor, Vector x) { return hn::Mul(splat(factor), x); }
HWY_INLINE Vector times_plus(float factor, Vector x, Vector sum) { return hn::MulAdd(splat(factor), x, sum); }

/// Along one axis, for the points 0, 1, -1 and infinity. Each transform is this along both axes.
template <Transform kTransform>
HWY_INLINE Line small_transform(const Line& line) {
  const auto [a, b, c, d, unused, unused_too] = line.at;
  switch (kTransform) {
    case Transform::kInput:
      return {{hn::Sub(a, c), hn::Add(b, c), hn::Sub(c, b), hn::Sub(d, b)}};
    case Transform::kFilter:
      return {{a, times(0.5F, hn::Add(hn::Add(a, c), b)), times(0.5F, hn::Sub(hn::Add(a, c), b)), c}};
    case Transform::kOutputGradient:
      return {{a, hn::Add(a, b), hn::Sub(a, b), b}};
    case Transform::kOutput:
      return {{hn::Add(a, hn::Add(b, c)), hn::Add(hn::Sub(b, c), d)}};
    default:
      return {{times_plus(0.5F, hn::Add(b, c), a), times(0.5F, hn::Sub(b, c)), times_plus(0.5F, hn::Add(b, c), d)}};
  }
}

/// The same for 0, p, -p, q, -q and infinity. These two round less than the usual 1 and 2.
template <Transform kTransform>
HWY_INLINE Line large_transform(const Line& line) {
  constexpr float p = 0.625F, q = 1.5F, pp = p * p, qq = q * q;
  // Each is 1 over the product of its point's distances to the others.
  constexpr float at_0 = 1 / (pp * qq), at_p = 1 / (2 * pp * (pp - qq)), at_q = 1 / (2 * qq * (qq - pp));
  const auto [a, b, c, d, e, f] = line.at;
  const auto around = [](Vector first, Vector even_p, Vector odd_p, Vector even_q, Vector odd_q, Vector last)
                          ONGRAD_INLINE_LAMBDA {
                            return Line{{first, hn::Add(even_p, odd_p), hn::Sub(even_p, odd_p), hn::Add(even_q, odd_q),
                                         hn::Sub(even_q, odd_q), last}};
                          };
  switch (kTransform) {
    case Transform::kInput:
      return around(times_plus(pp * qq, a, times_plus(-pp - qq, c, e)), times_plus(-qq, c, e),
                    times(p, times_plus(-qq, b, d)), times_plus(-pp, c, e), times(q, times_plus(-pp, b, d)),
                    times_plus(pp * qq, b, times_plus(-pp - qq, d, f)));
    case Transform::kFilter:
      return around(times(at_0, a), times(at_p, times_plus(pp, c, a)), times(at_p * p, b),
                    times(at_q, times_plus(qq, c, a)), times(at_q * q, b), c);
    case Transform::kOutputGradient:
      return around(a, times_plus(pp, c, a), times(p, times_plus(pp, d, b)), times_plus(qq, c, a),
                    times(q, times_plus(qq, d, b)), d);
    case Transform::kOutput:
      return {{hn::Add(a, hn::Add(hn::Add(b, c), hn::Add(d, e))), times_plus(p, hn::Sub(b, c), times(q, hn::Sub(d, e))),
               times_plus(pp, hn::Add(b, c), times(qq, hn::Add(d, e))),
               times_plus(pp * p, hn::Sub(b, c), times_plus(qq * q, hn::Sub(d, e), f))}};
    default:
      return {{times_plus(at_0, a, times_plus(at_p, hn::Add(b, c), times(at_q, hn::Add(d, e)))),
               times_plus(at_p * p, hn::Sub(b, c), times(at_q * q, hn::Sub(d, e))),
               times_plus(at_p * pp, hn::Add(b, c), times_plus(at_q * qq, hn::Add(d, e), f))}};
  }
}

template <Transform kTransform, int kSide, class Access>
HWY_INLINE void transform_tile(const TileBlock& block, float* pixels, uint32_t rows, uint32_t columns, float* places,
                               Vector bias, Access access) {
  constexpr bool kReadsPixels = kTransform < Transform::kOutput;
  constexpr int kIn = kReadsPixels ? pixels_across(kTransform, kSide) : kSide + 2;
  constexpr int kOut = kReadsPixels ? kSide + 2 : pixels_across(kTransform, kSide);
  const auto transformed = [](const Line& line) ONGRAD_INLINE_LAMBDA {
    if constexpr (kSide == 2) return small_transform<kTransform>(line);
    if constexpr (kSide == 4) return large_transform<kTransform>(line);
  };
  const auto exists = [&](int row, int column) { return (rows >> row & columns >> column & 1) != 0; };
  const auto pixel = [&](int row, int column) {
    return pixels + row * block.row_stride + column * block.column_stride;
  };
  const auto next_place = [&] { return std::exchange(places, opaque(places + block.place_stride)); };
  // Each transform also transposes the square, and two of them undo that.
  float middle[kOut][kIn][kLanes];
  for (int i = 0; i < kIn; ++i) {
    Line line{};
    ONGRAD_UNROLLED
    for (int j = 0; j < kIn; ++j) {
      if constexpr (kReadsPixels) line.at[j] = exists(i, j) ? access.load(pixel(i, j)) : zero();
      if constexpr (!kReadsPixels) line.at[j] = access.load(next_place());
    }
    line = transformed(line);
    ONGRAD_UNROLLED
    for (int j = 0; j < kOut; ++j) Whole().store(line.at[j], middle[j][i]);
  }
  for (int i = 0; i < kOut; ++i) {
    Line line{};
    ONGRAD_UNROLLED
    for (int j = 0; j < kIn; ++j) line.at[j] = Whole().load(middle[i][j]);
    line = transformed(line);
    ONGRAD_UNROLLED
    for (int j = 0; j < kOut; ++j) {
      if (kReadsPixels) access.store(line.at[j], next_place());
      if (!kReadsPixels && exists(i, j)) access.store(hn::Add(line.at[j], bias), pixel(i, j));
    }
  }
}

template <Transform kTransform, int kSide>
void transform_tiles(const TileBlock& shared) {
  constexpr int kAcross = pixels_across(kTransform, kSide);
  constexpr uint32_t kAll = (1U << kAcross) - 1;
  constexpr bool kIsFilter = kTransform == Transform::kFilter || kTransform == Transform::kFilterGradient;
  const TileBlock block = shared;  // A copy that no store can alias.
  float* places = block.places;
  for (const Tile tile : block.tiles) {
    for_each_vector(block.channels, [&](int64_t channel, auto access) ONGRAD_INLINE_LAMBDA {
      float* pixels = opaque(block.pixels + tile.offset + channel);
      ONGRAD_UNROLLED
      for (int i = 0; i < (kIsFilter ? 0 : kSide * kSide); ++i)  // What the tile eight pixels on is first to touch.
        prefetch(pixels,
                 (kAcross - 1 - i / kSide) * block.row_stride + (7 + kAcross - i % kSide) * block.column_stride);
      const Vector bias =
          kTransform == Transform::kOutput && block.bias != nullptr ? access.load(block.bias + channel) : zero();
      if (kIsFilter || (std::is_same_v<decltype(access), Whole> && (tile.rows & tile.columns & kAll) == kAll)) {
        transform_tile<kTransform, kSide>(block, pixels, ~0U, ~0U, opaque(places + channel), bias, access);
      } else {
        transform_tile<kTransform, kSide>(block, pixels, tile.rows, tile.columns, opaque(places + channel), bias,
                                          access);
      }
    });
    places += block.tile_stride;
  }
}

template <int kSide>
constexpr std::array kTransformLoops{
    transform_tiles<Transform::kInput, kSide>, transform_tiles<Transform::kFilter, kSide>,
    transform_tiles<Transform::kOutputGradient, kSide>, transform_tiles<Transform::kOutput, kSide>,
    transform_tiles<Transform::kFilterGradient, kSide>};

}  // namespace

TransformLoop transform_loop(Transform transform, int64_t side) {
  return (side == 2 ? kTransformLoops<2> : kTransformLoops<4>)[static_cast<int>(transform)];
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
