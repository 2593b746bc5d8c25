#include "base/dtype.h"

#include <array>

#include "base/error.h"

namespace ongrad {
namespace {

struct Description {
  std::string_view name;
  size_t size;  // 0 where we cannot compute with it
};

constexpr std::array<Description, 17> kByCode{{
    {"undefined", 0},
    {"float32", 4},
    {"uint8", 1},
    {"int8", 1},
    {"uint16", 2},
    {"int16", 2},
    {"int32", 4},
    {"int64", 8},
    {"string", 8},
    {"bool", 1},
    {"float16", 2},
    {"float64", 8},
    {"uint32", 4},
    {"uint64", 8},
    {"complex64", 0},
    {"complex128", 0},
    {"bfloat16", 2},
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

std::string name_of(DType dtype) {
  if (is_listed(dtype)) return std::string(kByCode[static_cast<size_t>(dtype)].name);
  if (dtype == DType::kSequence) return "sequence";
  if (dtype == DType::kNothing) return "none";
  return text_of("ONNX element type ", static_cast<int32_t>(dtype));
}

void append_text(std::string& text, DType dtype) { text += name_of(dtype); }

void fail_unsupported(DType dtype) { fail(ErrorCode::kUnsupported, "computing with ", dtype, " is not supported"); }

}  // namespace ongrad
