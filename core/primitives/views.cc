#include "primitives/views.h"

#include <algorithm>

#include "base/broadcast.h"
#include "base/error.h"
#include "primitives/assembly.h"
#include "primitives/differentiate.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

Axes last_axes_swapped(int64_t rank) {
  Axes order = axis_range(0, rank);
  std::swap(order[rank - 1], order[rank - 2]);
  return order;
}

}  // namespace

TensorType Reshape::infer(const Values& inputs) const {
  if (!may_equal(element_count(inputs[0].shape()), element_count(shape))) {
    fail(ErrorCode::kInvalidArgument, "cannot reshape ", shape_text(inputs[0].shape()), " to ", shape_text(shape));
  }
  return {inputs[0].dtype(), shape};
}

std::optional<Layout> Reshape::view(const Layout& input, const TensorType&) const { return input.reshaped(shape); }

void Reshape::vjp(Backward& backward) const {
  backward.add(0, reshape(backward.gradient(), backward.input(0).shape()));
}

TensorType Transpose::infer(const Values& inputs) const {
  TensorType type{inputs[0].dtype(), {}};
  for (const int64_t axis : order) type.shape.push_back(inputs[0].shape()[axis]);
  return type;
}

Layout Transpose::view(const Layout& input, const TensorType&) const { return input.permuted(order); }

void Transpose::vjp(Backward& backward) const {
  Axes inverse(order.size());
  for (size_t i = 0; i < order.size(); ++i) inverse[order[i]] = static_cast<int64_t>(i);
  backward.add(0, transpose(backward.gradient(), inverse));
}

TensorType Broadcast::infer(const Values& inputs) const {
  if (!may_equal(broadcast_shapes(inputs[0].shape(), shape), shape)) {
    fail(ErrorCode::kInvalidArgument, "cannot broadcast ", shape_text(inputs[0].shape()), " to ", shape_text(shape));
  }
  return {inputs[0].dtype(), shape};
}

Layout Broadcast::view(const Layout& input, const TensorType&) const {
  Layout result{input.dtype, shape, Strides(shape.size(), 0), input.offset};
  const size_t added = shape.size() - input.shape.size();
  for (size_t axis = 0; axis < input.shape.size(); ++axis) {
    if (input.shape[axis] != 1) result.strides[added + axis] = input.strides[axis];
  }
  return result;
}

void Broadcast::vjp(Backward& backward) const {
  backward.add(0, sum_to(backward.gradient(), backward.input(0).shape()));
}

TensorType Slice::infer(const Values& inputs) const { return {inputs[0].dtype(), region.shape}; }

Layout Slice::view(const Layout& input, const TensorType&) const { return region.within(input); }

void Slice::vjp(Backward& backward) const {
  backward.add_into(0, [&](Value total) { return add_to_region(total, region, backward.gradient()); });
}

TensorType Watch::infer(const Values& inputs) const { return inputs[0].type(); }

Layout Watch::view(const Layout& input, const TensorType&) const { return input; }

void Watch::vjp(Backward& backward) const { backward.add(0, backward.gradient()); }

TensorType StopGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Layout StopGradient::view(const Layout& input, const TensorType&) const { return input; }

void StopGradient::vjp(Backward&) const {}

TensorType Undifferentiable::infer(const Values& inputs) const { return inputs[0].type(); }

Layout Undifferentiable::view(const Layout& input, const TensorType&) const { return input; }

Region Region::along(const Shape& whole, int64_t axis, int64_t start, int64_t size, int64_t step) {
  Region region = all_of(whole);
  region.starts[axis] = start;
  region.steps[axis] = step;
  region.shape[axis] = size;
  return region;
}

Layout Region::within(const Layout& whole) const {
  Layout part{whole.dtype, shape, whole.strides, whole.offset};
  if (part.count() == 0) return part;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    part.offset += starts[axis] * whole.strides[axis];
    if (shape[axis] > 1) part.strides[axis] *= steps[axis];
  }
  return part;
}

Value reshape(Value x, const Shape& shape) {
  if (made_by<Reshape>(x) != nullptr && is_known(x.shape())) x = x.producer().inputs[0];
  return x.shape() == shape ? x : emit(Reshape{shape}, {x});
}

Value transpose(Value x, const Axes& order) {
  require(std::ranges::is_permutation(order, axis_range(0, x.rank())), order, " is not an order of ", x.rank(),
          " axes");
  Axes joined = order;
  if (const auto* earlier = made_by<Transpose>(x)) {
    for (int64_t& axis : joined) axis = earlier->order[axis];
    x = x.producer().inputs[0];
  }
  return std::ranges::is_sorted(joined) ? x : emit(Transpose{joined}, {x});
}

Value broadcast_to(Value x, const Shape& shape) { return x.shape() == shape ? x : emit(Broadcast{shape}, {x}); }

Value before_broadcast(Value y) {
  while (made_by<Broadcast>(y) != nullptr) y = y.producer().inputs[0];
  return y;
}

bool is_rearranged(Value y) { return made_by<Reshape>(y) != nullptr || made_by<Transpose>(y) != nullptr; }

Value slice(Value x, const Region& region) {
  return region == Region::all_of(x.shape()) ? x : emit(Slice{region}, {x});
}

Value part(Value x, int64_t axis, int64_t start, int64_t size, int64_t step) {
  axis = normalize_axis(axis, x.rank());
  const int64_t last = start + (size - 1) * step;
  require(size == 0 || (size > 0 && std::min(start, last) >= 0 && std::max(start, last) < x.dim(axis)), "axis ", axis,
          " of ", x.type(), " does not have ", size, " elements from ", start, " on");
  return slice(x, Region::along(x.shape(), axis, start, size, step));
}

Value entry(Value x, int64_t axis, int64_t position) { return squeeze(part(x, axis, position, 1), {axis}); }
Value flip(Value x, int64_t axis) { return part(x, axis, x.dim(axis) - 1, x.dim(axis), -1); }
Value flatten(Value x) { return reshape(x, {element_count(x.shape())}); }

Value unsqueeze(Value x, const Axes& axes) {
  Shape shape = x.shape();
  for (const int64_t axis : normalize_axes(axes, x.rank() + std::ssize(axes))) shape.insert(shape.begin() + axis, 1);
  return reshape(x, shape);
}

Value squeeze(Value x, const Axes& axes) {
  Shape shape = x.shape();
  const Axes sorted = normalize_axes(axes, x.rank());
  for (auto axis = sorted.rbegin(); axis != sorted.rend(); ++axis) {
    require(may_equal(shape[*axis], 1), "cannot remove axis ", *axis, " of ", x.type(), ", since its size is not 1");
    shape.erase(shape.begin() + *axis);
  }
  return reshape(x, shape);
}

Value move_axis(Value x, int64_t from, int64_t to) {
  from = normalize_axis(from, x.rank());
  Axes order = axis_range(0, x.rank());
  order.erase(order.begin() + from);
  order.insert(order.begin() + normalize_axis(to, x.rank()), from);
  return transpose(x, order);
}

Value swap_last_axes(Value x) { return transpose(x, last_axes_swapped(x.rank())); }

bool has_swapped_last_axes(Value x) {
  const auto* made = made_by<Transpose>(x);
  return made != nullptr && made->order == last_axes_swapped(x.rank());
}

Value watch(Value x) { return emit(Watch{}, {x}); }
Value stop_gradient(Value x) { return emit(StopGradient{}, {x}); }
Value refuse_gradient(Value x) { return emit(Undifferentiable{}, {x}); }

Value full(Program& program, const TensorType& type, double number) {
  return broadcast_to(program.scalar(type.dtype, number), type.shape);
}

}  // namespace ongrad
