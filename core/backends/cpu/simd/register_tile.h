// What the float32 and the bfloat16 microkernels share: a tile of sums that stays in registers along the depth.
#pragma once

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

// The registers hold rows x vectors sums, one row of the panel and one broadcast value.
inline constexpr int kMostVectors = kRegisters / 8;

template <int kRows, int kVectors>
HWY_INLINE void start_tile(const PanelProduct& product, int64_t first_row, Vector (&sums)[kVectors][kRows]) {
  ONGRAD_UNROLLED
  for (int r = 0; r < kRows; ++r) {
    ONGRAD_UNROLLED
    for (int v = 0; v < kVectors; ++v) {
      sums[v][r] = zero();
      if ((kVectors - 1 - v) * kLanes % kLineFloats == 0)
        prefetch(product.c, product.c_rows[first_row + r] + (v + 1) * kLanes - 1);
    }
  }
}

template <int kRows, class Access>
HWY_INLINE void store_column(const PanelProduct& product, const int64_t* c_rows, const Vector (&sums)[kRows],
                             int64_t column, Access access) {
  const Vector bias = product.bias != nullptr ? access.load(product.bias + column) : zero();
  float* c = product.c + column;
  if (product.accumulate) {
    ONGRAD_UNROLLED
    for (int r = 0; r < kRows; ++r)
      access.store(hn::Add(hn::Add(sums[r], bias), access.load(c + c_rows[r])), c + c_rows[r]);
  } else {
    ONGRAD_UNROLLED
    for (int r = 0; r < kRows; ++r) access.store(hn::Add(sums[r], bias), c + c_rows[r]);
  }
}

template <int kRows, int kVectors>
HWY_INLINE void store_tile(const PanelProduct& product, int64_t first_row, const Vector (&sums)[kVectors][kRows]) {
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) {
    if (v + 1 < kVectors || product.columns == kVectors * kLanes) {
      store_column(product, product.c_rows + first_row, sums[v], v * kLanes, Whole());
    } else {
      store_column(product, product.c_rows + first_row, sums[v], v * kLanes, Partial{product.columns - v * kLanes});
    }
  }
}

/// One step along the depth. `element(r)` is row r's, and `Arithmetic::add_product` multiplies and adds.
template <class Arithmetic, int kRows, int kVectors, class Element>
HWY_INLINE void add_products(Vector (&sums)[kVectors][kRows], const float*& panel, const Element& element) {
  Vector b[kVectors];
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) b[v] = hn::LoadU(Floats(), panel + v * kLanes);
  panel += kVectors * kLanes;
  ONGRAD_UNROLLED
  for (int r = 0; r < kRows; ++r) {
    const Vector x = splat(element(r));
    ONGRAD_UNROLLED
    for (int v = 0; v < kVectors; ++v) sums[v][r] = Arithmetic::add_product(x, b[v], sums[v][r]);
  }
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
