#include "program/assembly.h"

#include "base/error.h"
#include "kernels/copy.h"
#include "program/differentiate.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct Concat {
  int64_t axis;

  bool operator==(const Concat&) const = default;
  TensorType infer(const Values& parts) const {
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
  bool accepts(size_t, const Layout&) const { return true; }
  Axes output_order(const Layouts& parts) const { return parts[0].axis_order(); }
  Kernel kernel(const Layouts& parts, const Layouts& outputs) const { return concat_kernel(parts, axis, outputs[0]); }
  void vjp(Backward& backward) const {
    int64_t start = 0;
    for (size_t i = 0; i < backward.inputs().size(); ++i) {
      const int64_t size = backward.input(i).dim(axis);
      backward.add(i, slice(backward.gradient(), Region::along(backward.output().shape(), axis, start, size)));
      start += size;
    }
  }
};

struct UpdateRegion {
  Region region;
  WriteMode mode;

  bool operator==(const UpdateRegion&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  bool accepts(size_t, const Layout&) const { return true; }
  Axes output_order(const Layouts& inputs) const { return inputs[inputs[0].repeats() ? 1 : 0].axis_order(); }
  Kernel kernel(const Layouts& inputs, const Layouts& outputs) const {
    return update_region_kernel(inputs[0], inputs[1], outputs[0], region.within(outputs[0]), mode);
  }
  void vjp(Backward& backward) const {
    const Value dy = backward.gradient();
    backward.add(0, mode == WriteMode::kAdd ? dy : replace_region(dy, region, zeros_like(backward.input(1))));
    backward.add(1, slice(dy, region));
  }
};

}  // namespace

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
