// The tiled product, which matrices and convolutions share.
#pragma once

#include "backends/vulkan/kernels/kernel.h"

namespace ongrad::vulkan {

/// An element's place is the sum of the three walks' places. Outside the image, it is zero.
struct Factor {
  Address address;
  Walk batch, side, depth;  // The side is the left factor's rows, and the right one's columns.
  Place image = {1, 1, 1, 1};
  std::optional<Fields> packing = {};  // in place of the address
};

/// Its result is the step's first output, whose columns are neighbours.
struct Product {
  Factor left, right;
  Walk result_batch, result_rows;
  std::optional<Address> bias = {};
  int64_t bias_stride = 0;  // from batch to batch
  bool rectifies = false;
};

/// Adds its dispatches to the kernel. A depth may be split only once in a kernel, since the parts take the scratch.
void add_product(const Step& step, const Product& product, bool may_split, DeviceKernel& kernel);

struct Tile {
  int64_t rows, columns, blocks;  // A thread has so many blocks of 4 x 4 each way.

  int64_t threads() const { return rows * columns / (16 * blocks * blocks); }
};

inline constexpr std::array kTiles{Tile{128, 128, 2}, Tile{64, 64, 1}, Tile{128, 32, 1}, Tile{128, 16, 1},
                                   Tile{32, 32, 1}};

}  // namespace ongrad::vulkan
