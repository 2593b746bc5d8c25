#include "backends/cpu/gemm/packed_matrix.h"

namespace ongrad {

void PackedMatrix::pack(const float* matrix, float* packed) const {
  loops_.pack({matrix, depth_, columns_, depth_stride_, column_stride_}, packed);
}

void PackedMatrix::pack(const KernelCall& call, const float* matrix, float* packed) const {
  call.for_each_range(ceil_div(columns_, loops_.width), depth_ * loops_.width, [&](int64_t begin, int64_t end) {
    const int64_t first = begin * loops_.width;
    loops_.pack({matrix + first * column_stride_, depth_, std::min(end * loops_.width, columns_) - first, depth_stride_,
                 column_stride_},
                packed + first * depth_);
  });
}

void PackedMatrix::multiply(const float* packed, PanelProduct product, int64_t depth, int64_t columns) const {
  const PanelProduct whole = product;
  const int64_t block_depth = even_block(depth, kMostPanelDepth);
  for (int64_t column = 0; column < columns; column += loops_.width) {
    product.columns = std::min(loops_.width, columns_ - column);
    product.c = whole.c + column;
    for (int64_t k = 0; k < depth; k += block_depth) {
      const Segment segment{k * whole.a_step, std::min(block_depth, depth - k)};
      product.segments = {&segment, 1};
      product.panel = packed + column * depth_ + k * loops_.row_length(product.columns);
      product.bias = whole.bias != nullptr && k == 0 ? whole.bias + column : nullptr;
      product.accumulate = whole.accumulate || k > 0;
      loops_.multiply(product);
    }
  }
}

}  // namespace ongrad
