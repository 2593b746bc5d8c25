#include "program/indexing.h"

#include "base/error.h"
#include "kernels/indexing.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/views.h"

namespace ongrad {
namespace {

/// A step of its own, so that the kernels that write a table in place cannot fail halfway.
struct CheckIndices {
  static constexpr bool kCanFail = true;
  int64_t extent;

  bool operator==(const CheckIndices&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return {[extent = extent, count = inputs[0].count()](const KernelCall& call) {
      for (int64_t i = 0; i < count; ++i) {
        const int64_t index = call.operand<int64_t>(0)[i];
        require(extent == kUnknownDim || (index >= -extent && index < extent), "index ", index,
                " is out of range for an axis of size ", extent);
        call.operand<int64_t>(1)[i] = index < 0 ? index + extent : index;
      }
    }};
  }
};

RowLookup lookup_in(const Layout& table, const Layout& indices, int64_t axis) {
  const std::span shape(table.shape);
  return {table.dtype, element_count(shape.first(axis)), shape[axis], element_count(shape.subspan(axis + 1)),
          indices.count()};
}

struct Gather {
  int64_t axis;

  bool operator==(const Gather&) const = default;
  TensorType infer(const Values& inputs) const {
    TensorType rows = inputs[0].type();
    const Shape& indices = inputs[1].shape();
    rows.shape.insert(rows.shape.erase(rows.shape.begin() + axis), indices.begin(), indices.end());
    return rows;
  }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return gather_kernel(lookup_in(inputs[0], inputs[1], axis));
  }
  void vjp(Backward& backward) const {
    backward.add_into(0, [&](Value total) { return scatter_add(total, backward.input(1), backward.gradient(), axis); });
  }
};

struct Scatter {
  int64_t axis;
  WriteMode mode;

  bool operator==(const Scatter&) const = default;
  TensorType infer(const Values& inputs) const {
    const TensorType rows = Gather{axis}.infer(inputs);
    require(inputs[2].dtype() == rows.dtype && may_equal(inputs[2].shape(), rows.shape), "the rows are ",
            inputs[2].type(), "; expected ", rows);
    return inputs[0].type();
  }
  bool accepts(size_t index, const Layout& input) const { return index == 0 || input.is_contiguous(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return scatter_kernel(lookup_in(inputs[0], inputs[1], axis), inputs[0], mode);
  }
  void vjp(Backward& backward) const {
    const Value dy = backward.gradient();
    backward.add(
        0, mode == WriteMode::kAdd ? dy : scatter_replace(dy, backward.input(1), zeros_like(backward.input(2)), axis));
    backward.add(2, gather(dy, backward.input(1), axis));
  }
};

struct FirstOccurrence {
  bool operator==(const FirstOccurrence&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const { return first_occurrence_kernel(inputs[0].count()); }
};

Value checked(Value indices, int64_t extent) {
  const auto* earlier = made_by<CheckIndices>(indices);
  if (earlier != nullptr && earlier->extent == extent) return indices;
  return emit(CheckIndices{extent}, {cast(indices, DType::kInt64)});
}

}  // namespace

Value gather(Value table, Value indices, int64_t axis) {
  axis = normalize_axis(axis, table.rank());
  return emit(Gather{axis}, {table, checked(indices, table.shape()[axis])});
}

Value scatter_add(Value table, Value indices, Value rows, int64_t axis) {
  axis = normalize_axis(axis, table.rank());
  return emit(Scatter{axis, WriteMode::kAdd}, {table, checked(indices, table.shape()[axis]), rows});
}

Value scatter_replace(Value table, Value indices, Value rows, int64_t axis) {
  axis = normalize_axis(axis, table.rank());
  return emit(Scatter{axis, WriteMode::kReplace}, {table, checked(indices, table.shape()[axis]), rows});
}

Value sum_repeated_rows(Value indices, Value rows, int64_t extent) {
  const Value first = emit(FirstOccurrence{}, {checked(indices, extent)});
  return gather(scatter_add(zeros_like(rows), first, rows, 0), first, 0);
}

Value iota(Program& program, int64_t count) { return program.constant(Tensor::of_ints(axis_range(0, count))); }

}  // namespace ongrad
