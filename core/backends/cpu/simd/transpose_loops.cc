#include "backends/cpu/movement/transposition.h"
#include "backends/cpu/simd/transpose.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

void transpose(const TransposedBlock& block) {
  const float* from = block.from;
  float* to = block.to;
  const int64_t* row_offsets = block.row_offsets;
  const int64_t* column_offsets = block.column_offsets;
  const int64_t rows = block.rows;
  const int64_t whole_rows = rows / 4 * 4;
  const int64_t whole_columns = block.columns / kTransposedColumns * kTransposedColumns;
  for (int64_t c = 0; c < whole_columns; c += kTransposedColumns) {
    for (int64_t r = 0; r < whole_rows; r += 4) {
      transpose_block([&](int64_t j) { return from + column_offsets[c + j] + r; },
                      [&](int64_t i) { return to + row_offsets[r + i] + c; });
    }
  }
  for (int64_t c = 0; c < block.columns; ++c) {
    const float* column = from + column_offsets[c];
    for (int64_t r = c < whole_columns ? whole_rows : 0; r < rows; ++r) to[row_offsets[r] + c] = column[r];
  }
}

}  // namespace

TransposeLoop transpose_loop() { return transpose; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
