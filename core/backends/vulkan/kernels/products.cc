#include "backends/vulkan/kernels/products.h"

#include <algorithm>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {
namespace {

/// Fewer groups leave much of a large card idle. It is no device's own number, so a shape always sums in one order.
constexpr int64_t kBusyGroups = 128;
constexpr int64_t kSlice = 16, kLeastPartDepth = 256, kMostPartDepth = 32768;

int64_t tile_count(const Tile& tile, int64_t rows, int64_t columns) {
  return ceil_div(rows, tile.rows) * ceil_div(columns, tile.columns);
}

/// The one that fetches and multiplies least, counting its padding, and any groups that it is short of.
Tile best_tile(int64_t batches, int64_t rows, int64_t columns, int64_t most_parts) {
  return *std::ranges::min_element(kTiles, {}, [&](const Tile& tile) {
    const int64_t groups = batches * tile_count(tile, rows, columns);
    const int64_t cost = tile.rows * tile.columns + 32 * (tile.rows + tile.columns);
    return std::max(groups * most_parts, kBusyGroups) * cost;
  });
}

struct Fetching {
  explicit Fetching(const Factor& factor) : is_along_depth(factor.depth.spacing() < factor.side.spacing()) {
    const auto& [fast, slow] =
        is_along_depth ? std::tie(factor.depth, factor.side) : std::tie(factor.side, factor.depth);
    if (!factor.packing && fast.walks_vectors() && slow.is_aligned() && factor.batch.is_aligned()) width = 4;
  }

  bool is_along_depth;
  int width = 1;
};

Fields fields_of(const Packing& packing, const Step& step, size_t bytes, size_t scales) {
  const auto parameter = [&](bool has, size_t input) {
    return has ? std::optional(input_of(step, input)) : std::nullopt;
  };
  Fields fields;
  fields.add(input_of(step, bytes), parameter(packing.has_scales, scales),
             parameter(packing.has_zero_points, scales + 1), packing.code, packing.bits, packing.row_length,
             packing.block_rows, packing.block_columns, packing.blocks()[1], double{packing.zero_point});
  for (size_t i = 0; i < 16; ++i) fields.add(packing.table() != nullptr ? double{(*packing.table())[i]} : 0.0);
  return fields;
}

Factor matrix_factor(const Step& step, size_t input, bool is_left) {
  const Layout& layout = step.inputs[input].layout;
  const int64_t rank = std::ssize(layout.shape);
  const auto along = [&](int64_t axis) { return Walk::line(layout.shape[axis], layout.strides[axis]); };
  return {buffer_of(input), Walk::over(layout, axis_range(0, rank - 2)), along(rank - (is_left ? 2 : 1)),
          along(rank - (is_left ? 1 : 2))};
}

DeviceKernel matrix_kernel(const Step& step, const Factor& right, bool has_bias, bool rectifies) {
  const Factor left = matrix_factor(step, 0, true);
  const int64_t rows = left.side.count();
  const int64_t columns = right.side.count();
  DeviceKernel kernel{"matmul", 0, {}};
  add_product(step,
              {left, right, Walk::line(left.batch.count(), rows * columns), Walk::line(rows, columns),
               has_bias ? std::optional(input_of(step, 2)) : std::nullopt, 0, rectifies},
              true, kernel);
  return kernel;
}

}  // namespace

void add_product(const Step& step, const Product& product, bool may_split, DeviceKernel& kernel) {
  const int64_t batches = product.result_batch.count();
  const int64_t rows = product.left.side.count();
  const int64_t columns = product.right.side.count();
  const int64_t depth = product.left.depth.count();
  const int64_t count = batches * rows * columns;
  if (count == 0) return;
  const int64_t most_parts = may_split ? std::clamp<int64_t>(depth / kLeastPartDepth, 1, kBusyGroups * 2) : 1;
  const Tile tile = best_tile(batches, rows, columns, most_parts);
  const int64_t groups = batches * tile_count(tile, rows, columns);
  // A long sum is cut up even on a busy device, since its rounding errors would add up.
  const int64_t wanted =
      std::max(kBusyGroups * 2 / groups, std::min(ceil_div(depth, kMostPartDepth), (1 << 26) / count));
  const int64_t part_depth =
      round_up(ceil_div(depth + (depth == 0 ? 1 : 0), std::clamp<int64_t>(wanted, 1, most_parts)), kSlice);
  const int64_t parts = std::max<int64_t>(ceil_div(depth, part_depth), 1);

  const auto record = [&](bool adds_parts) {
    Fields fields;
    for (const Factor* factor : {&product.left, &product.right}) {
      fields.add(factor->image);
      factor->packing ? fields.add(*factor->packing) : fields.add(factor->address);
      fields.add(factor->batch, factor->side, factor->depth);
    }
    const bool stores_vectors =
        columns % 4 == 0 && (parts > 1 || (product.result_batch.is_aligned() && product.result_rows.is_aligned()));
    return fields.add(output_of(step), product.bias,
                      parts > 1 ? std::optional(scratch_of(step, !adds_parts)) : std::nullopt, product.result_batch,
                      product.result_rows, batches, rows, columns, depth, parts, part_depth, product.bias_stride,
                      product.rectifies, stores_vectors);
  };
  const Fetching left(product.left);
  const Fetching right(product.right);
  kernel.flops += 2 * count * depth;
  kernel.dispatches.push_back(
      {shader_with("tile", tile.threads(), tile.rows, tile.columns, tile.blocks, left.is_along_depth, left.width,
                   right.is_along_depth, right.width, product.right.packing.has_value()),
       record(false), groups * parts, !kernel.dispatches.empty()});
  kernel.dispatches.back().work = static_cast<double>(2 * tile.rows * tile.columns * part_depth);
  if (parts == 1) return;
  kernel.needs.scratch_bytes = parts * count * sizeof(float);
  kernel.dispatches.push_back({{"parts"}, record(true), groups_for(count)});
}

FoundKernel matmul_kernel(const Step& step, bool rectifies) {
  return matrix_kernel(step, matrix_factor(step, 1, false), step.inputs.size() == 3, rectifies);
}

FoundKernel packed_matmul_kernel(const Step& step, const PackedMatMul& product) {
  const Packing& packing = product.packing;
  const Walk rows = Walk().then(packing.rows, {packing.row_length, 0, 1, 0});
  const Walk columns = Walk().then(packing.columns, {1, 0, 0, 1});
  const Factor right{{},
                     {},
                     product.is_transposed ? rows : columns,
                     product.is_transposed ? columns : rows,
                     {1, 1, packing.rows, packing.columns},
                     fields_of(packing, step, 1, product.has_bias ? 3 : 2)};
  return matrix_kernel(step, right, product.has_bias, false);
}

FoundKernel unpack_kernel(const Step& step, const Unpack& unpack) {
  const int64_t count = step.outputs[0].layout.count();
  const auto indices = unpack.picks_rows ? std::optional(input_of(step, step.inputs.size() - 1)) : std::nullopt;
  const Fields record = Fields().add(fields_of(unpack.packing, step, 0, 1), indices, output_of(step), count,
                                     unpack.packing.rows, unpack.packing.columns);
  return DeviceKernel{"unpack", 0, {{{"unpack"}, record, unpack.packing.rows > 0 ? groups_for(count) : 0}}};
}

}  // namespace ongrad::vulkan
