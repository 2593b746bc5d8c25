#include "base/casts.h"

#include <Eigen/Core>
#include <type_traits>

#include "base/saturation.h"

namespace ongrad {
namespace {

template <class T>
constexpr bool kIsHalf = std::is_same_v<T, Eigen::half> || std::is_same_v<T, Eigen::bfloat16>;

template <class To, class From>
To converted_element(From x) {
  if constexpr (kIsHalf<From>) {
    return converted_element<To>(static_cast<float>(x));
  } else if constexpr (kIsHalf<To>) {
    return To(static_cast<float>(x));
  } else {
    return saturated<To>(x);
  }
}

template <class From, class To>
void cast_elements(void* out, const void* in, const void*, const void*, int64_t count) {
  using Stored = std::conditional_t<std::is_same_v<From, bool>, uint8_t, From>;
  for (int64_t i = 0; i < count; ++i) {
    static_cast<To*>(out)[i] = converted_element<To>(static_cast<From>(static_cast<const Stored*>(in)[i]));
  }
}

template <class Visitor>
ElementLoop visit_with_halves(DType dtype, const Visitor& visitor) {
  if (dtype == DType::kFloat16) return visitor(Eigen::half{});
  if (dtype == DType::kBFloat16) return visitor(Eigen::bfloat16{});
  return visit_dtype(dtype, visitor);
}

}  // namespace

ElementLoop cast_loop(DType from, DType to) {
  return visit_with_halves(from, [&]<class From>(From) {
    return visit_with_halves(to, []<class To>(To) -> ElementLoop { return cast_elements<From, To>; });
  });
}

}  // namespace ongrad
