// What a stored tensor's values say about it. Each test gives up at the first element that refutes it.
#pragma once

#include <string>
#include <string_view>

#include "base/tensor.h"

namespace ongrad::source {

template <class Condition>
bool all_elements(const Tensor& value, const Condition& condition) {
  for (int64_t i = 0, count = value.count(); i < count; ++i) {
    if (!condition(value.number_at(i))) return false;
  }
  return true;
}

/// For a tensor of float32 or float64.
inline void set_float_at(const Tensor& tensor, int64_t position, double number) {
  if (tensor.dtype() == DType::kFloat64) {
    tensor.data<double>()[position] = number;
  } else {
    tensor.data<float>()[position] = static_cast<float>(number);
  }
}

/// Whether all the elements are equal, as those of a fresh bias or scale are.
bool is_uniform(const Tensor& value);
bool is_filled_with(const Tensor& value, double number);
/// All zeros, or all ones.
bool is_filler(const Tensor& value);
/// Whether at most one axis is longer than 1, as for a bias or a scale.
bool is_vector(const Tensor& value);

/// Of the same type, and with the same bits.
bool is_same(const Tensor& a, const Tensor& b);
bool is_transpose_of(const Tensor& a, const Tensor& b);

/// A grid of coordinates repeats the few values of its axes.
bool is_grid(const Tensor& value);

/// Why a formula must have generated it, such as "it is a Fourier basis". Empty if it looks learned.
/// `is_layers_own`: whether a layer takes it as its filters or its matrix.
std::string_view generating_formula(const Tensor& value, bool is_layers_own);
/// The same for the simpler shapes that a parameter may also start from, such as a ramp.
std::string_view simple_formula(const Tensor& value);

}  // namespace ongrad::source
