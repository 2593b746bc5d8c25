// Range reduction for sines and cosines of huge angles.
#pragma once

namespace ongrad {

/// An angle in [-pi, pi] with the same sine and cosine, to within 1e-18. Small and non-finite ones stay as they are.
/// MinGW's sine, cosine and tangent need it: they reduce with a pi of 66 bits, so they are wrong for huge angles.
long double reduced_angle(double angle);

/// What to give the C library's sine, cosine and tangent.
template <class T>
auto as_angle(T x) {
#ifdef __MINGW32__
  return reduced_angle(x);
#else
  return x;
#endif
}

}  // namespace ongrad
