#include "backends/cpu/movement/copy.h"

#include <algorithm>
#include <cstdlib>

#include "backends/cpu/isa.h"

namespace ongrad {
namespace {

template <class T, WriteMode kMode>
void copy_block(const StridedCopy::Block& block, const std::byte* from_bytes, std::byte* to_bytes) {
  const auto [rows, columns, from_row, from_column, to_row, to_column] = block;
  for (int64_t row = 0; row < rows; ++row) {
    const T* from = reinterpret_cast<const T*>(from_bytes) + row * from_row;
    T* to = reinterpret_cast<T*>(to_bytes) + row * to_row;
    if constexpr (kMode == WriteMode::kAdd) {
      for (int64_t i = 0; i < columns; ++i) to[i * to_column] += from[i * from_column];
    } else if (to_column == 1 && from_column == 1) {
      std::copy_n(from, columns, to);
    } else if (to_column == 1 && from_column == 0) {
      std::fill_n(to, columns, *from);
    } else {
      for (int64_t i = 0; i < columns; ++i) to[i * to_column] = from[i * from_column];
    }
  }
}

/// The fewest axes that walk both layouts, in the destination's order, and at least two.
std::vector<CopyAxis> joint_axes(const Layout& from, const Layout& to) {
  std::vector<CopyAxis> axes;
  for (const int64_t index : to.axis_order()) {
    const CopyAxis axis{to.shape[index], from.strides[index], to.strides[index]};
    if (axis.size == 1) continue;
    if (!axes.empty() && axes.back().from == axis.from * axis.size && axes.back().to == axis.to * axis.size) {
      axes.back() = {axes.back().size * axis.size, axis.from, axis.to};
    } else {
      axes.push_back(axis);
    }
  }
  while (axes.size() < 2) axes.insert(axes.begin(), {1, 0, 0});
  return axes;
}

}  // namespace

StridedCopy::StridedCopy(const Layout& from, const Layout& to, WriteMode mode)
    : element_size_(static_cast<int64_t>(size_of(to.dtype))) {
  std::vector<CopyAxis> axes = joint_axes(from, to);
  if (mode == WriteMode::kReplace && is_tuned(to.dtype)) transposition_ = Transposition::of(axes);
  // Any other transposition goes in narrow blocks of the two innermost axes, so that both sides use whole cache lines.
  const auto reads_in_order = std::ranges::find(axes, 1, &CopyAxis::from);
  const bool transposes = std::abs(axes.back().from) > 1 && reads_in_order != axes.end();
  if (transposes) std::rotate(reads_in_order, reads_in_order + 1, axes.end() - 1);
  if (transposes && axes.back().size < 8) std::swap(axes.back(), axes[axes.size() - 2]);  // Too short to loop over.
  const CopyAxis columns = axes.back();
  const CopyAxis rows = axes[axes.size() - 2];
  plane_ = {rows.size, columns.size, rows.from, columns.from, rows.to, columns.to};
  const int64_t widest = transposes ? std::max<int64_t>(32, 2048 / std::max<int64_t>(rows.size, 1)) : kTaskElements;
  block_columns_ = std::clamp<int64_t>(columns.size, 1, widest);
  block_rows_ = std::clamp<int64_t>(rows.size, 1, kTaskElements / block_columns_);
  for (size_t i = 0; i + 2 < axes.size(); ++i) {
    outer_.push_back(axes[i].size);
    outer_from_.push_back(axes[i].from);
    outer_to_.push_back(axes[i].to);
  }
  planes_ = element_count(outer_);
  copy_block_ = mode == WriteMode::kAdd
                    ? visit_float(to.dtype, []<class T>(T) { return copy_block<T, WriteMode::kAdd>; })
                    : visit_width(to.dtype, []<class T>(T) { return copy_block<T, WriteMode::kReplace>; });
}

void StridedCopy::operator()(const KernelCall& call, const std::byte* from, std::byte* to) const {
  if (transposition_)
    return (*transposition_)(call, reinterpret_cast<const float*>(from), reinterpret_cast<float*>(to));
  const int64_t down = ceil_div(plane_.rows, block_rows_);
  const int64_t across = ceil_div(plane_.columns, block_columns_);
  call.for_each_range(planes_ * down * across, block_rows_ * block_columns_, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      const int64_t plane = index / (down * across);
      const int64_t row = index / across % down * block_rows_;
      const int64_t column = index % across * block_columns_;
      Block block = plane_;
      block.rows = std::min(block_rows_, plane_.rows - row);
      block.columns = std::min(block_columns_, plane_.columns - column);
      const int64_t source = offset_at(plane, outer_, outer_from_) + row * block.from_row + column * block.from_column;
      const int64_t target = offset_at(plane, outer_, outer_to_) + row * block.to_row + column * block.to_column;
      copy_block_(block, from + source * element_size_, to + target * element_size_);
    }
  });
}

Kernel copy_kernel(const Layout& from, const Layout& to) {
  return named("copy", 0, {[copy = StridedCopy(from, to)](const KernelCall& call) {
                 copy(call, call.operand<std::byte>(0), call.operand<std::byte>(1));
               }});
}

Kernel concat_kernel(const Layouts& parts, int64_t axis, const Layout& whole) {
  std::vector<StridedCopy> copies;
  std::vector<size_t> offsets;
  int64_t position = 0;
  for (const Layout& part : parts) {
    copies.emplace_back(part, Layout{whole.dtype, part.shape, whole.strides});
    offsets.push_back(position * whole.strides[axis] * size_of(whole.dtype));
    position += part.shape[axis];
  }
  return named("copy", 0, {[=](const KernelCall& call) {
                 for (size_t i = 0; i < copies.size(); ++i) {
                   copies[i](call, call.operand<std::byte>(i), call.operand<std::byte>(copies.size()) + offsets[i]);
                 }
               }});
}

Kernel update_region_kernel(const Layout& base, const Layout& update, const Layout& result, const Layout& region,
                            WriteMode mode) {
  Kernel kernel{[keep = StridedCopy(base, result), write = StridedCopy(update, region, mode),
                 offset = region.offset * size_of(region.dtype)](const KernelCall& call) {
    auto* out = call.operand<std::byte>(2);
    if (out != call.operand<std::byte>(0)) keep(call, call.operand<std::byte>(0), out);
    write(call, call.operand<std::byte>(1), out + offset);
  }};
  if (base.permuted(result.axis_order()).is_contiguous()) kernel.overwrites = {{0, 0}};
  return named("copy", 0, kernel);
}

}  // namespace ongrad
