// 3 x 3 convolutions of stride 1 by Winograd's F(2 x 2, 3 x 3): 16 products for each tile of four outputs, not 36.
// The transforms only add and halve, so the rounding error is about that of the direct sum, but relative to the largest
// of the neighbouring pixels. An infinite pixel gives NaN.
#pragma once

#include <span>

#include "backends/cpu/conv/conv.h"

namespace ongrad {

/// Whether the shape allows it, and is large enough to repay the transforms.
bool suits_winograd(const Convolution& conv, ConvPass pass);
Kernel winograd_kernel(const Convolution& conv, ConvPass pass);

/// Each maps between a square of pixels or taps, and the 4 x 4 places where the convolution is a plain product.
enum class Transform { kInput, kFilter, kOutputGradient, kOutput, kFilterGradient };

struct Tile {
  int64_t offset;   // of its first pixel, which may lie outside the image
  uint32_t inside;  // Bit 4 * row + column says whether that pixel exists.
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
TransformLoop transform_loop(Transform transform);
}

}  // namespace ongrad
