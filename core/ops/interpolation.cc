#include "ops/interpolation.h"

#include <numeric>

#include "ops/families.h"
#include "primitives/indexing.h"

namespace ongrad {

Taps linear_taps(Value coordinate) {
  const Value before = floor(coordinate);
  return {{before, 1 - (coordinate - before)}, {before + 1, coordinate - before}};
}

Value cubic_weight(Value distance, double a) {
  const Value near = (distance * (a + 2) - (a + 3)) * distance * distance + 1;
  const Value far = (((distance - 5) * distance + 8) * distance - 4) * a;
  return select(less_equal(distance, 1), near, select(less(distance, 2), far, 0));
}

Taps without_outside(Taps taps, int64_t size) {
  for (auto& [position, weight] : taps)
    weight = select(logical_or(less(position, 0), less_equal(real(size), position)), 0, weight);
  return taps;
}

Values weighted_pixels(Value images, Value image, const std::vector<Taps>& axes) {
  const Value pixels = reshape(images, {images.extent(0, images.rank() - 1), images.dim(-1)});
  Shape counts;
  for (const Taps& taps : axes) counts.push_back(std::ssize(taps));
  Values terms;
  for_each_index(counts, [&](const Shape& choice) {
    Value row = image;
    Value weight;
    for (int64_t axis = 0; axis < std::ssize(axes); ++axis) {
      const Tap& tap = axes[axis][choice[axis]];
      const double size = real(images.dim(axis + 1));
      row = row * size + cast(clamp(tap.position, 0, size - 1), DType::kInt64);
      weight = weight ? weight * tap.weight : tap.weight;
    }
    terms.push_back(gather(pixels, row, 0) * unsqueeze(weight, {-1}));
  });
  return terms;
}

Value interpolate(Value images, Value image, const std::vector<Taps>& axes) {
  const Values terms = weighted_pixels(images, image, axes);
  return std::accumulate(terms.begin() + 1, terms.end(), terms[0]);
}

}  // namespace ongrad
