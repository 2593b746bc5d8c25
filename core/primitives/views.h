// Operations that only rearrange. In a plan they are strides over their input, and cost nothing.
#pragma once

#include <optional>

#include "base/layout.h"
#include "program/value.h"

namespace ongrad {

/// `shape[axis]` elements along each axis, from `starts[axis]` on, `steps[axis]` apart.
struct Region {
  Shape starts, steps, shape;

  /// All of `whole`, except for `size` elements from `start` along `axis`.
  static Region along(const Shape& whole, int64_t axis, int64_t start, int64_t size, int64_t step = 1);
  static Region all_of(const Shape& whole) { return {Shape(whole.size(), 0), Shape(whole.size(), 1), whole}; }
  bool operator==(const Region&) const = default;
  Layout within(const Layout& whole) const;
};

Value reshape(Value x, const Shape& shape);
/// Axis i of the result is axis `order[i]` of x.
Value transpose(Value x, const Axes& order);
Value broadcast_to(Value x, const Shape& shape);
/// What `y` was broadcast from, or else `y`.
Value before_broadcast(Value y);
/// Whether a reshape or a transpose made it.
bool is_rearranged(Value y);
Value slice(Value x, const Region& region);

/// `size` elements from `start` along an axis.
Value part(Value x, int64_t axis, int64_t start, int64_t size, int64_t step = 1);
/// One position along an axis, without that axis.
Value entry(Value x, int64_t axis, int64_t position);
Value flip(Value x, int64_t axis);
Value flatten(Value x);

/// Inserts axes of size 1. `axes` are positions in the result.
Value unsqueeze(Value x, const Axes& axes);
/// Removes axes of size 1.
Value squeeze(Value x, const Axes& axes);
Value move_axis(Value x, int64_t from, int64_t to);
Value swap_last_axes(Value x);
/// Whether `x` came from swap_last_axes.
bool has_swapped_last_axes(Value x);

/// `x` under an identity of its own, which no other instruction shares, so that it has a gradient of its own.
Value watch(Value x);
Value stop_gradient(Value x);
/// `x`, but a gradient that reaches it is an error.
Value refuse_gradient(Value x);

Value full(Program& program, const TensorType& type, double number);
inline Value zeros_like(Value x) { return full(x.program(), x.type(), 0); }

// The primitives.

struct Reshape {
  Shape shape;

  bool operator==(const Reshape&) const = default;
  TensorType infer(const Values& inputs) const;
  std::optional<Layout> view(const Layout& input, const TensorType&) const;
  void vjp(Backward& backward) const;
};

struct Transpose {
  Axes order;

  bool operator==(const Transpose&) const = default;
  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
  void vjp(Backward& backward) const;
};

struct Broadcast {
  Shape shape;

  bool operator==(const Broadcast&) const = default;
  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
  void vjp(Backward& backward) const;
};

struct Slice {
  Region region;

  bool operator==(const Slice&) const = default;
  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
  void vjp(Backward& backward) const;
};

/// Its result never counts as static, or a rewrite could take its number for granted and lose its gradient.
struct Watch {
  static constexpr bool kIsNeverStatic = true;

  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
  void vjp(Backward& backward) const;
};

struct StopGradient {
  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
  void vjp(Backward&) const;
};

struct Undifferentiable {
  TensorType infer(const Values& inputs) const;
  Layout view(const Layout& input, const TensorType&) const;
};

}  // namespace ongrad
