// 3 x 3 convolutions of stride 1 by Winograd's method. A tile of 2 x 2 outputs needs 16 products, not 36, and one of
// 4 x 4 needs 36, not 144. Rounding errors are relative to the largest of a tile's pixels, and an infinite one gives
// NaN.
#pragma once

#include <span>

#include "backends/cpu/conv/conv.h"

namespace ongrad {

/// The side of the fastest tile of outputs: 2 or 4, or 0 if the shape does not allow or repay the transforms.
int64_t winograd_side(const Convolution& conv, ConvPass pass);
Kernel winograd_kernel(const Convolution& conv, ConvPass pass, int64_t side);

/// Each maps between a square of pixels or taps, and the (side + 2)^2 places where the convolution is a plain product.
enum class Transform { kInput, kFilter, kOutputGradient, kOutput, kFilterGradient };

struct Tile {
  int64_t offset;          // of its first pixel, which may lie outside the image
  uint32_t rows, columns;  // A bit for each says whether it lies inside.
};

/// The first three transforms read `pixels` and write `places`; the other two do the reverse.
struct TileBlock {
  std::span<const Tile> tiles;
  float* pixels;
  int64_t row_stride, column_stride;
  float* places;
  int64_t place_stride, tile_stride;
  int64_t channels;
  const float* bias = nullptr;
};

using TransformLoop = void (*)(const TileBlock&);

namespace simd {
TransformLoop transform_loop(Transform transform, int64_t side);
}

}  // namespace ongrad
