#include "primitives/assembly.h"

#include "base/error.h"
#include "primitives/differentiate.h"
#include "program/program.h"

namespace ongrad {

TensorType Concat::infer(const Values& parts) const {
  TensorType whole = parts[0].type();
  whole.shape[axis] = kUnknownDim;
  int64_t length = 0;
  for (const Value part : parts) {
    require(part.dtype() == whole.dtype && may_equal(part.shape(), whole.shape), "cannot join ", parts[0].type(),
            " and ", part.type(), " along axis ", axis);
    length = length == kUnknownDim || part.shape()[axis] == kUnknownDim ? kUnknownDim : length + part.shape()[axis];
  }
  whole.shape[axis] = length;
  return whole;
}

void Concat::vjp(Backward& backward) const {
  int64_t start = 0;
  for (size_t i = 0; i < backward.inputs().size(); ++i) {
    const int64_t size = backward.input(i).dim(axis);
    backward.add(i, slice(backward.gradient(), Region::along(backward.output().shape(), axis, start, size)));
    start += size;
  }
}

TensorType UpdateRegion::infer(const Values& inputs) const { return inputs[0].type(); }

void UpdateRegion::vjp(Backward& backward) const {
  const Value dy = backward.gradient();
  backward.add(0, mode == WriteMode::kAdd ? dy : replace_region(dy, region, zeros_like(backward.input(1))));
  backward.add(1, slice(dy, region));
}

Value concat(const Values& parts, int64_t axis) {
  axis = normalize_axis(axis, parts[0].rank());
  return parts.size() == 1 ? parts[0] : emit(Concat{axis}, parts);
}

std::optional<int64_t> concat_axis(Value y) {
  const auto* made = made_by<Concat>(y);
  return made != nullptr ? std::optional(made->axis) : std::nullopt;
}

Value stack(Values parts, int64_t axis) {
  for (Value& each : parts) each = unsqueeze(each, {axis});
  return concat(parts, axis);
}

Value with_length(Value x, int64_t axis, int64_t length, double fill) {
  if (length <= x.dim(axis)) return part(x, axis, 0, length);
  TensorType rest = x.type();
  rest.shape[normalize_axis(axis, x.rank())] = length - x.dim(axis);
  return concat({x, full(x.program(), rest, fill)}, axis);
}

Value replace_region(Value base, const Region& region, Value update) {
  return emit(UpdateRegion{region, WriteMode::kReplace}, {base, update});
}

Value add_to_region(Value base, const Region& region, Value update) {
  return emit(UpdateRegion{region, WriteMode::kAdd}, {base, update});
}

}  // namespace ongrad
