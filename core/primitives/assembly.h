// Building a tensor out of parts.
#pragma once

#include <optional>

#include "primitives/views.h"
#include "program/value.h"

namespace ongrad {

enum class WriteMode { kReplace, kAdd };

Value concat(const Values& parts, int64_t axis);
/// The axis along which `y` was joined, if it was.
std::optional<int64_t> concat_axis(Value y);
/// Along a new axis.
Value stack(Values parts, int64_t axis);

/// Cuts off the end of an axis, or extends it with `fill`.
Value with_length(Value x, int64_t axis, int64_t length, double fill = 0);

/// `base` with `update` in place of a region, or added to it. A plan writes into the base when nothing else needs it.
Value replace_region(Value base, const Region& region, Value update);
Value add_to_region(Value base, const Region& region, Value update);

// The primitives.

struct Concat {
  int64_t axis;

  bool operator==(const Concat&) const = default;
  TensorType infer(const Values& parts) const;
  void vjp(Backward& backward) const;
};

struct UpdateRegion {
  Region region;
  WriteMode mode;

  bool operator==(const UpdateRegion&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
