// The types of elements, with ONNX's codes, and the way to run a template for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ongrad {

/// The values are ONNX's and the C ABI's. A file may hold others, which are kept but cannot be computed with.
enum class DType : int32_t {
  kFloat32 = 1,
  kUInt8 = 2,
  kInt8 = 3,
  kUInt16 = 4,
  kInt16 = 5,
  kInt32 = 6,
  kInt64 = 7,
  kString = 8,
  kBool = 9,
  kFloat16 = 10,
  kFloat64 = 11,
  kUInt32 = 12,
  kUInt64 = 13,
  kBFloat16 = 16,
  // Files pack these. In memory, each element takes a byte, and callers exchange them as int8 and uint8.
  kUInt4 = 21,
  kInt4 = 22,
  kUInt2 = 25,
  kInt2 = 26,
  // Ours, for the values of a trace that are not tensors.
  kMap = 29,
  kSequence = 30,
  kNothing = 31,
};

bool is_supported(DType dtype);
bool is_float(DType dtype);
bool is_integer(DType dtype);
inline bool is_half(DType dtype) { return dtype == DType::kFloat16 || dtype == DType::kBFloat16; }
/// Half precision computes in float32.
inline DType computing_dtype(DType dtype) { return is_half(dtype) ? DType::kFloat32 : dtype; }
inline bool is_sub_byte(DType dtype) {
  return dtype == DType::kUInt4 || dtype == DType::kInt4 || dtype == DType::kUInt2 || dtype == DType::kInt2;
}
/// The dtype in which callers pass and get it.
inline DType exchanged_dtype(DType dtype) {
  return !is_sub_byte(dtype) ? dtype : dtype == DType::kInt4 || dtype == DType::kInt2 ? DType::kInt8 : DType::kUInt8;
}
size_t size_of(DType dtype);
/// Of an element in a file.
int bits_of(DType dtype);
/// The least and the greatest value of an integer dtype of up to 32 bits.
std::pair<double, double> range_of(DType dtype);
std::string name_of(DType dtype);
void append_text(std::string& text, DType dtype);

[[noreturn]] void fail_unsupported(DType dtype);

/// Calls `visitor` with a zero of the C++ type of float32 or float64.
template <class Visitor>
decltype(auto) visit_float(DType dtype, Visitor&& visitor) {
  if (dtype == DType::kFloat32) return visitor(float{});
  if (dtype == DType::kFloat64) return visitor(double{});
  fail_unsupported(dtype);
}

/// Calls `visitor` with a zero of the C++ type of any dtype but strings and the half-precision ones.
template <class Visitor>
decltype(auto) visit_dtype(DType dtype, Visitor&& visitor) {
  switch (exchanged_dtype(dtype)) {
    case DType::kBool:
      return visitor(bool{});
    case DType::kInt8:
      return visitor(int8_t{});
    case DType::kInt16:
      return visitor(int16_t{});
    case DType::kInt32:
      return visitor(int32_t{});
    case DType::kInt64:
      return visitor(int64_t{});
    case DType::kUInt8:
      return visitor(uint8_t{});
    case DType::kUInt16:
      return visitor(uint16_t{});
    case DType::kUInt32:
      return visitor(uint32_t{});
    case DType::kUInt64:
      return visitor(uint64_t{});
    default:
      return visit_float(dtype, visitor);
  }
}

/// Calls `visitor` with an unsigned zero as wide as `dtype`, for loops that only move elements.
template <class Visitor>
decltype(auto) visit_width(DType dtype, Visitor&& visitor) {
  switch (size_of(dtype)) {
    case 1:
      return visitor(uint8_t{});
    case 2:
      return visitor(uint16_t{});
    case 4:
      return visitor(uint32_t{});
    default:
      return visitor(uint64_t{});
  }
}

}  // namespace ongrad
