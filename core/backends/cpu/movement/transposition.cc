#include "backends/cpu/movement/transposition.h"

#include <algorithm>

namespace ongrad {
namespace {

constexpr int64_t kBlockSide = 64;
constexpr int64_t kLongestTable = 1 << 17;

/// Takes the axis that continues a contiguous run, which `offsets` follows on the other side.
bool extend(Shape& offsets, std::vector<CopyAxis>& axes, int64_t CopyAxis::* own, int64_t CopyAxis::* other) {
  const int64_t length = std::ssize(offsets);
  const auto axis = std::ranges::find(axes, length, own);
  if (axis == axes.end() || length >= kBlockSide || axis->size == 0 || length * axis->size > kLongestTable)
    return false;
  offsets.resize(length * axis->size);
  for (int64_t i = length; i < std::ssize(offsets); ++i) offsets[i] = offsets[i - length] + (*axis).*other;
  axes.erase(axis);
  return true;
}

}  // namespace

std::optional<Transposition> Transposition::of(std::vector<CopyAxis> axes) {
  if (axes.back().from == 1 || std::ranges::find(axes, 1, &CopyAxis::from) == axes.end()) return {};
  Transposition made;
  const auto extend_rows = [&] { return extend(made.row_offsets_, axes, &CopyAxis::from, &CopyAxis::to); };
  const auto extend_columns = [&] { return extend(made.column_offsets_, axes, &CopyAxis::to, &CopyAxis::from); };
  if (!extend_columns() || !extend_rows()) return {};
  while (made.row_offsets_.size() < made.column_offsets_.size() ? extend_rows() || extend_columns()
                                                                : extend_columns() || extend_rows()) {
  }
  for (const CopyAxis& axis : axes) {
    made.outer_.push_back(axis.size);
    made.outer_from_.push_back(axis.from);
    made.outer_to_.push_back(axis.to);
  }
  made.loop_ = simd::transpose_loop();
  return made;
}

void Transposition::operator()(const KernelCall& call, const float* from, float* to) const {
  const int64_t rows = std::ssize(row_offsets_);
  const int64_t columns = std::ssize(column_offsets_);
  const int64_t block_rows = std::min(rows, kBlockSide * kBlockSide / std::min(columns, kBlockSide));
  const int64_t block_columns = std::min(columns, kBlockSide * kBlockSide / block_rows);
  const int64_t down = ceil_div(rows, block_rows);
  const int64_t across = ceil_div(columns, block_columns);
  const int64_t blocks = element_count(outer_) * down * across;
  call.for_each_range(blocks, block_rows * block_columns, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      const int64_t plane = index / (down * across);
      const int64_t row = index % down * block_rows;
      const int64_t column = index / down % across * block_columns;
      loop_({from + offset_at(plane, outer_, outer_from_) + row, to + offset_at(plane, outer_, outer_to_) + column,
             &row_offsets_[row], &column_offsets_[column], std::min(block_rows, rows - row),
             std::min(block_columns, columns - column)});
    }
  });
}

}  // namespace ongrad
