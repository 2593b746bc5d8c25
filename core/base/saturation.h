// Casting a float to an integer that may not hold it.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

namespace ongrad {

/// A cast that is defined for every value. C++ leaves that of a float outside an integer's range undefined.
template <class To, class From>
To saturated(From x) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To> && !std::is_same_v<To, bool>) {
    if (std::isnan(x)) return 0;
    if (x <= static_cast<From>(std::numeric_limits<To>::min())) return std::numeric_limits<To>::min();
    if (x >= static_cast<From>(std::numeric_limits<To>::max())) return std::numeric_limits<To>::max();
  }
  return static_cast<To>(x);
}

}  // namespace ongrad
