#include "source/values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

namespace ongrad::source {
namespace {

/// Position 0 gives sines of 0 and cosines of 1, and the highest frequency is 1.
bool is_sinusoid_table(const Tensor& value) {
  const int64_t width = value.shape().back();
  if (width < 2 || value.count() < 2 * width) return false;
  for (int64_t i = 0; i < width; ++i) {
    if (value.number_at(i) != 0 && value.number_at(i) != 1) return false;
  }
  const double first = value.number_at(width);
  return std::min(std::abs(first - std::sin(1.0)), std::abs(first - std::cos(1.0))) <= 2e-3 &&
         all_elements(value, [](double x) { return std::abs(x) <= 1; });
}

/// Pruned weights are sparse too, but have both signs.
bool is_filter_bank(const Tensor& value) {
  int64_t zeros = 0;
  int64_t fractions = 0;
  const auto count = [&](double x) {
    zeros += x == 0 ? 1 : 0;
    fractions += x != std::floor(x) ? 1 : 0;
    return x >= 0;
  };
  return std::ranges::count_if(value.shape(), [](int64_t size) { return size > 1; }) == 2 && value.count() >= 32 &&
         all_elements(value, count) && 2 * zeros > value.count() && fractions > 0;
}

/// Whether each column samples a sinusoid, of any frequency, phase and height, in rows 1 to 4. Four samples a, b, c
/// and d of one have a + c = 2 cos(step) b and b + d = 2 cos(step) c. Row 0 is left out, as a DCT scales it apart.
bool has_sinusoids(const Tensor& value, int64_t row_stride, int64_t columns, int64_t column_stride) {
  constexpr double kTolerance = 4e-3;  // for half precision
  const auto at = [&](int64_t row, int64_t column) {
    return value.number_at(row * row_stride + column * column_stride);
  };
  int64_t curved = 0;
  double largest = 0;
  for (int64_t j = 0; j < columns; j += columns / 16 | 1)
    largest = std::max({largest, std::abs(at(1, j)), std::abs(at(2, j))});
  for (int64_t j = 0; j < columns; ++j) {
    const double a = at(1, j), b = at(2, j), c = at(3, j), d = at(4, j);
    const double size = std::max({largest, std::abs(a), std::abs(b), std::abs(c), std::abs(d)});
    if (!(std::abs((a + c) * c - (b + d) * b) <= kTolerance * size * size)) return false;
    curved += std::min(std::abs(b), std::abs(c)) > 0.1 * size && std::abs(a + c - 2 * b) > 0.1 * size ? 1 : 0;
  }
  return curved >= 4;  // Zeros and straight lines fit the formula too.
}

/// The frequencies may run along either axis, and sines and cosines may take turns.
bool is_fourier_basis(const Tensor& value) {
  Shape shape = value.shape();
  std::erase(shape, 1);
  if (shape.size() < 2) return false;
  const int64_t rows = shape[0];
  const int64_t columns = value.count() / rows;
  for (const int64_t turns : {1, 2}) {
    if (rows >= 5 * turns && columns >= 8 && has_sinusoids(value, turns * columns, columns, 1)) return true;
  }
  return shape.size() == 2 && columns >= 5 && rows >= 8 && has_sinusoids(value, 1, rows, columns);
}

/// Equal steps up or down.
bool is_ramp(const Tensor& value) {
  const int64_t count = value.count();
  if (count < 8 || !is_vector(value)) return false;
  const double step = (value.number_at(count - 1) - value.number_at(0)) / static_cast<double>(count - 1);
  int64_t i = 0;
  return step != 0 && all_elements(value, [&](double x) {
           return std::abs(x - value.number_at(0) - step * static_cast<double>(i++)) <= 1e-2 * std::abs(step);
         });
}

/// It rises to a peak of about 1 and falls again in the same way. A periodic window lacks its last element.
bool is_window(const Tensor& value) {
  const int64_t count = value.count();
  if (count < 8 || !is_vector(value) || std::abs(value.number_at(count / 2) - 1) > 0.1 || value.number_at(0) > 0.5)
    return false;
  const auto is_mirrored = [&](int64_t last) {
    for (int64_t i = 1; i <= last / 2; ++i) {
      const double x = value.number_at(i);
      const bool fits =
          x >= value.number_at(i - 1) - 1e-6 && x >= -1e-6 && std::abs(x - value.number_at(last - i)) <= 2e-3;
      if (!fits) return false;
    }
    return true;
  };
  return is_mirrored(count) || is_mirrored(count - 1);
}

/// Whether one element shows that they differ, before anything is expanded.
bool differ_at(const Tensor& a, const Tensor& b, int64_t position) {
  if (a.count() == 0 || !a.compact()) return false;
  const double own = a.number_at(position);
  return own != b.number_at(position) && !std::isnan(own);
}

/// Two tensors of one dtype, in the smallest form that both have.
std::pair<Tensor, Tensor> comparable(const Tensor& a, const Tensor& b) {
  const Tensor first = a.compact();
  const Tensor second = b.compact();
  if (first && second && is_half(first.dtype()) && first.dtype() == second.dtype()) return {first, second};
  return {a.readable(), b.readable()};
}

}  // namespace

bool is_uniform(const Tensor& value) { return value.count() <= 1 || is_filled_with(value, value.number_at(0)); }

bool is_filled_with(const Tensor& value, double number) {
  return all_elements(value, [&](double x) { return x == number; });
}

bool is_filler(const Tensor& value) { return is_filled_with(value, 0) || is_filled_with(value, 1); }

bool is_vector(const Tensor& value) {
  return value.shape().empty() || std::ranges::max(value.shape()) == value.count();
}

bool is_same(const Tensor& a, const Tensor& b) {
  if (a.type() != b.type() || differ_at(a, b, a.count() / 2)) return false;
  const auto [first, second] = comparable(a, b);
  return std::memcmp(first.data(), second.data(), first.byte_size()) == 0;
}

bool is_transpose_of(const Tensor& a, const Tensor& b) {
  if (a.shape().size() != 2 || b.type() != TensorType{a.dtype(), {a.shape()[1], a.shape()[0]}}) return false;
  if (differ_at(a, b, a.count() - 1)) return false;
  const std::pair<Tensor, Tensor> both = comparable(a, b);
  constexpr int64_t kBand = 16;  // Its rows stay in the cache while the other matrix is read in order.
  const int64_t rows = a.shape()[0];
  const int64_t columns = a.shape()[1];
  bool is_equal = true;
  visit_width(both.first.dtype(), [&]<class Bits>(Bits) {
    const Bits* own = both.first.data<Bits>();
    const Bits* other = both.second.data<Bits>();
    for (int64_t first = 0; first < rows && is_equal; first += kBand) {
      for (int64_t j = 0; j < columns && is_equal; ++j) {
        for (int64_t i = first; i < std::min(first + kBand, rows); ++i)
          is_equal &= own[i * columns + j] == other[j * rows + i];
      }
    }
  });
  return is_equal;
}

bool is_grid(const Tensor& value) {
  const auto most = static_cast<size_t>(2 * std::sqrt(value.count()));
  std::set<double> distinct;
  return value.count() >= 16 &&
         all_elements(value, [&](double x) { return !std::isnan(x) && (distinct.insert(x), distinct.size() <= most); });
}

std::string_view generating_formula(const Tensor& value, bool is_layers_own) {
  if (value.shape().empty()) return "";
  if (is_sinusoid_table(value)) return "it is a table of sines and cosines";
  if (is_fourier_basis(value)) return "it is a Fourier basis, or another table of sines and cosines";
  if (is_filter_bank(value)) return "it is mostly zero and never negative, as a filter bank is";
  const bool counts = is_layers_own && value.shape().size() > 1 && is_ramp(value);
  return counts ? "it counts in equal steps, as the kernel that takes the mean of a distribution does" : "";
}

std::string_view simple_formula(const Tensor& value) {
  if (is_window(value)) return "it is a window function";
  return is_ramp(value) ? "it is a ramp" : "";
}

}  // namespace ongrad::source
