#include "base/dtype.h"

#include <array>
#include <cmath>

#include "base/error.h"

namespace ongrad {
namespace {

struct Description {
  std::string_view name;
  size_t size;  // 0 where we cannot compute with it
};

constexpr std::array<Description, 29> kByCode{{
    {"undefined", 0},      {"float32", 4},  {"uint8", 1},        {"int8", 1},           {"uint16", 2},
    {"int16", 2},          {"int32", 4},    {"int64", 8},        {"string", 8},         {"bool", 1},
    {"float16", 2},        {"float64", 8},  {"uint32", 4},       {"uint64", 8},         {"complex64", 0},
    {"complex128", 0},     {"bfloat16", 2}, {"float8e4m3fn", 0}, {"float8e4m3fnuz", 0}, {"float8e5m2", 0},
    {"float8e5m2fnuz", 0}, {"uint4", 1},    {"int4", 1},         {"float4e2m1", 0},     {"float8e8m0", 0},
    {"uint2", 1},          {"int2", 1},     {"float6e2m3", 0},   {"float6e3m2", 0},
}};

bool is_listed(DType dtype) { return static_cast<size_t>(dtype) < kByCode.size(); }

}  // namespace

bool is_supported(DType dtype) { return is_listed(dtype) && kByCode[static_cast<size_t>(dtype)].size != 0; }

bool is_float(DType dtype) {
  return dtype == DType::kFloat32 || dtype == DType::kFloat64 || dtype == DType::kFloat16 || dtype == DType::kBFloat16;
}

bool is_integer(DType dtype) {
  return is_supported(dtype) && !is_float(dtype) && dtype != DType::kBool && dtype != DType::kString;
}

size_t size_of(DType dtype) {
  if (!is_supported(dtype)) fail_unsupported(dtype);
  return kByCode[static_cast<size_t>(dtype)].size;
}

int bits_of(DType dtype) {
  if (!is_sub_byte(dtype)) return 8 * static_cast<int>(size_of(dtype));
  return dtype == DType::kUInt4 || dtype == DType::kInt4 ? 4 : 2;
}

std::pair<double, double> range_of(DType dtype) {
  const double count = std::ldexp(1.0, bits_of(dtype));
  const bool is_signed = visit_dtype(dtype, []<class T>(T) { return std::is_signed_v<T>; });
  return is_signed ? std::pair(-count / 2, count / 2 - 1) : std::pair(0.0, count - 1);
}

std::string name_of(DType dtype) {
  if (is_listed(dtype)) return std::string(kByCode[static_cast<size_t>(dtype)].name);
  if (dtype == DType::kMap) return "map";
  if (dtype == DType::kSequence) return "sequence";
  if (dtype == DType::kNothing) return "none";
  return text_of("ONNX element type ", static_cast<int32_t>(dtype));
}

void append_text(std::string& text, DType dtype) { text += name_of(dtype); }

void fail_unsupported(DType dtype) { fail(ErrorCode::kUnsupported, "computing with ", dtype, " is not supported"); }

}  // namespace ongrad
