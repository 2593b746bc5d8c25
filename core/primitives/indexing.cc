#include "primitives/indexing.h"

#include <bit>

#include "base/error.h"
#include "base/tensor.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

bool differ_only_along(Value x, Value indices, int64_t axis) {
  Shape shape = indices.shape();
  if (indices.rank() != x.rank() || !is_known(shape) || !is_known(x.shape()) || element_count(shape) == 0) return false;
  shape[axis] = x.dim(axis);
  return shape == x.shape();
}

/// None, unless the indices are one list along the axis, repeated along the others. Graph networks have those.
Value repeated_list(Value indices, int64_t axis) {
  const Value source = before_broadcast(indices);
  const int64_t own = axis - (indices.rank() - source.rank());
  const bool is_list =
      own >= 0 && source.dim(own) == indices.dim(axis) && source.dim(own) == element_count(source.shape());
  return is_list ? flatten(source) : Value();
}

}  // namespace

TensorType CheckIndices::infer(const Values& inputs) const { return inputs[0].type(); }

void CheckIndices::refuse(const CheckStatus& status, const Values&) const {
  fail(ErrorCode::kInvalidArgument, "index ", static_cast<int64_t>(status.element),
       " is out of range for an axis of size ", extent);
}

TensorType Gather::infer(const Values& inputs) const {
  TensorType rows = inputs[0].type();
  const Shape& indices = inputs[1].shape();
  if (by_element) return {rows.dtype, indices};
  rows.shape.insert(rows.shape.erase(rows.shape.begin() + axis), indices.begin(), indices.end());
  return rows;
}

void Gather::vjp(Backward& backward) const {
  backward.add_into(0, [&](Value total) {
    return emit(Scatter{axis, Combine::kAdd, by_element}, {total, backward.input(1), backward.gradient()});
  });
}

TensorType Scatter::infer(const Values& inputs) const {
  const TensorType rows = Gather{axis, by_element}.infer(inputs);
  require(inputs[2].dtype() == rows.dtype && may_equal(inputs[2].shape(), rows.shape), "the rows are ",
          inputs[2].type(), "; expected ", rows);
  return inputs[0].type();
}

Value Scatter::gathered(Value table, Value indices) const { return emit(Gather{axis, by_element}, {table, indices}); }

Value Scatter::combined(Value table, Value indices, Value rows, Combine how) const {
  return emit(Scatter{axis, how, by_element}, {table, indices, rows});
}

void Scatter::vjp(Backward& backward) const {
  if (mode == Combine::kMultiply) return product_vjp(backward);
  if (mode == Combine::kMax || mode == Combine::kMin) return extremum_vjp(backward);
  const Value dy = backward.gradient();
  backward.add(0, mode == Combine::kAdd
                      ? dy
                      : combined(dy, backward.input(1), zeros_like(backward.input(2)), Combine::kReplace));
  backward.add(2, gathered(dy, backward.input(1)));
}

/// Ties share the gradient evenly.
void Scatter::extremum_vjp(Backward& backward) const {
  const Value indices = backward.input(1);
  const Value y = backward.output();
  const Value table_wins = cast(equal(backward.input(0), y), y.dtype());
  const Value row_wins = cast(equal(backward.input(2), gathered(y, indices)), y.dtype());
  const Value share = backward.gradient() / combined(table_wins, indices, row_wins, Combine::kAdd);
  backward.add(0, share * table_wins);
  backward.add(2, gathered(share, indices) * row_wins);
}

/// Each factor gets the product of the others. Zeros are counted apart, so that nothing divides by them.
void Scatter::product_vjp(Backward& backward) const {
  const Value indices = backward.input(1);
  const auto zeros = [](Value x) { return cast(equal(x, 0), x.dtype()); };
  const auto nonzero = [](Value x) { return select(equal(x, 0), 1, x); };
  const auto others = [&](Value x, Value product, Value count) {
    return select(equal(count, zeros(x)), product / nonzero(x), 0);
  };
  const Value table = backward.input(0);
  const Value rows = backward.input(2);
  const Value count = combined(zeros(table), indices, zeros(rows), Combine::kAdd);
  const Value product = backward.gradient() * combined(nonzero(table), indices, nonzero(rows), mode);
  backward.add(0, others(table, product, count));
  backward.add(2, others(rows, gathered(product, indices), gathered(count, indices)));
}

TensorType FirstOccurrence::infer(const Values& inputs) const { return inputs[0].type(); }

Value checked_indices(Value indices, int64_t extent) {
  const auto* earlier = made_by<CheckIndices>(indices);
  if (earlier != nullptr && earlier->extent == extent) return indices;
  return emit(CheckIndices{extent}, {cast(indices, DType::kInt64)});
}

Value gather(Value table, Value indices, int64_t axis) {
  axis = normalize_axis(axis, table.rank());
  return emit(Gather{axis}, {table, checked_indices(indices, table.shape()[axis])});
}

Value scatter(Value table, Value indices, Value rows, int64_t axis, Combine mode) {
  axis = normalize_axis(axis, table.rank());
  return emit(Scatter{axis, mode}, {table, checked_indices(indices, table.shape()[axis]), rows});
}

Value flat_positions(const Shape& shape, Value indices, int64_t axis) {
  axis = normalize_axis(axis, std::ssize(shape));
  require(indices.rank() == std::ssize(shape), "the indices are ", indices.type(), "; expected the rank of ",
          shape_text(shape));
  known(element_count(shape));
  const Strides strides = row_major_strides(shape);
  Value offsets = indices.program().scalar(DType::kInt64, 0);
  for (int64_t other = 0; other < indices.rank(); ++other) {
    if (other == axis) continue;
    require(indices.dim(other) <= shape[other], "the indices are ", indices.type(), ", which is more than ", shape,
            " along axis ", other);
    offsets = offsets + iota_along(indices.program(), indices.dim(other), other, indices.rank()) *
                            static_cast<double>(strides[other]);
  }
  return offsets + checked_indices(indices, shape[axis]) * static_cast<double>(strides[axis]);
}

Value take_along(Value x, Value indices, int64_t axis) {
  axis = normalize_axis(axis, x.rank());
  if (!differ_only_along(x, indices, axis)) return gather(flatten(x), flat_positions(x.shape(), indices, axis), 0);
  const Value list = repeated_list(indices, axis);
  return list ? gather(x, list, axis) : emit(Gather{axis, true}, {x, checked_indices(indices, x.dim(axis))});
}

Value scatter_along(Value x, Value indices, Value updates, int64_t axis, Combine mode) {
  axis = normalize_axis(axis, x.rank());
  if (!differ_only_along(x, indices, axis))
    return reshape(scatter(flatten(x), flat_positions(x.shape(), indices, axis), updates, 0, mode), x.shape());
  const Value list = repeated_list(indices, axis);
  return list ? scatter(x, list, updates, axis, mode)
              : emit(Scatter{axis, mode, true}, {x, checked_indices(indices, x.dim(axis)), updates});
}

Value scatter_add(Value table, Value indices, Value rows, int64_t axis) {
  return scatter(table, indices, rows, axis, Combine::kAdd);
}

Value scatter_replace(Value table, Value indices, Value rows, int64_t axis) {
  return scatter(table, indices, rows, axis, Combine::kReplace);
}

Value sum_repeated_rows(Value indices, Value rows, int64_t extent) {
  const Value first = emit(FirstOccurrence{}, {checked_indices(indices, extent)});
  return gather(scatter_add(zeros_like(rows), first, rows, 0), first, 0);
}

SparseRows sparse_rows_of(Value table) {
  constexpr int64_t kFewestElements = 1 << 16;
  const auto* made = made_by<Scatter>(table);
  const Values& in = table.producer().inputs;
  if (made == nullptr || *made != Scatter{0, Combine::kAdd} || in[0] != zeros_like(table)) return {};
  const int64_t count = element_count(in[1].shape());
  if (count == 0 || 8 * count > table.dim(0) || element_count(table.shape()) < kFewestElements) return {};
  Shape shape = table.shape();
  shape[0] = count;
  const Value rows = reshape(in[2], shape);
  const Value first = emit(FirstOccurrence{}, {flatten(in[1])});
  const Value listed = minimum(iota(table.program(), static_cast<int64_t>(std::bit_ceil<uint64_t>(count))),
                               static_cast<double>(count - 1));
  return {gather(flatten(in[1]), listed, 0),
          gather(scatter_add(zeros_like(rows), first, rows, 0), gather(first, listed, 0), 0)};
}

Value iota(Program& program, int64_t count) { return program.iota(count); }

Value iota_along(Program& program, int64_t count, int64_t axis, int64_t rank) {
  Shape shape(rank, 1);
  shape[normalize_axis(axis, rank)] = count;
  return reshape(iota(program, count), shape);
}

}  // namespace ongrad
