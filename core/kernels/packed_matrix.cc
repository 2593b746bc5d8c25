#include "kernels/packed_matrix.h"

namespace ongrad {

PackedMatrix::PackedMatrix(const Layout& matrix)
    : loops_(simd::panel_loops()),
      depth_(matrix.shape[0]),
      columns_(matrix.shape[1]),
      depth_stride_(matrix.strides[0]),
      column_stride_(matrix.strides[1]),
      block_depth_(even_block(depth_, kMostPanelDepth)) {}

void PackedMatrix::pack(const KernelCall& call, const float* matrix, float* packed) const {
  call.for_each_range(ceil_div(columns_, loops_.width), depth_ * loops_.width, [&](int64_t begin, int64_t end) {
    for (int64_t column = begin * loops_.width; column < end * loops_.width; column += loops_.width) {
      loops_.pack({matrix + column * column_stride_, depth_, std::min(loops_.width, columns_ - column), depth_stride_,
                   column_stride_},
                  packed + column * depth_);
    }
  });
}

void PackedMatrix::multiply(const float* packed, PanelProduct product) const {
  const PanelProduct whole = product;
  for (int64_t column = 0; column < columns_; column += loops_.width) {
    product.columns = std::min(loops_.width, columns_ - column);
    product.c = whole.c + column;
    for (int64_t k = 0; k < depth_; k += block_depth_) {
      const Segment segment{k * whole.a_step, std::min(block_depth_, depth_ - k)};
      product.segments = {&segment, 1};
      product.panel = packed + column * depth_ + k * loops_.row_length(product.columns);
      product.bias = whole.bias != nullptr && k == 0 ? whole.bias + column : nullptr;
      product.accumulate = whole.accumulate || k > 0;
      loops_.multiply(product);
    }
  }
}

}  // namespace ongrad
