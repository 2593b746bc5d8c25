#include "ops/linear.h"

#include "ops/families.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/searching.h"

namespace ongrad {
namespace {

Value scaled(Value x, float factor) {
  if (factor == 1) return x;
  return is_float(x.dtype()) ? x * factor : cast(cast(x, DType::kFloat64) * factor, x.dtype());
}

/// Every row meets every matrix, so that the shapes do not depend on the choices.
Value lower_grouped_matmul(Node& node) {
  node.need_shapes();
  const Value x = node.input_of_rank(0, 2);
  const Value matrices = node.flag("transB") ? swap_last_axes(node.input_of_rank(1, 3)) : node.input_of_rank(1, 3);
  const int64_t groups = matrices.dim(0);
  const int64_t width = matrices.dim(2);
  const Value chosen = node.input_of_shape(2, {x.dim(0), kUnknownDim});
  require_each(less_equal(0, chosen), chosen, "the index", "is negative");
  const Value products = reshape(matmul(x, matrices), {groups * x.dim(0), width});
  const Value y = gather(
      products, checked_indices(chosen, groups) * real(x.dim(0)) + iota_along(node.program(), x.dim(0), 0, 2), 0);
  return node.input(3) ? y + gather(node.input_of_shape(3, {groups, width}), chosen, 0) : y;
}

/// Gaussian elimination with complete pivoting. A zero pivot then comes last, so a singular matrix has its gradient
/// too.
Value lower_det(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  require(x.rank() >= 2 && x.dim(-1) == x.dim(-2), "input X is ", x.type(), "; expected square matrices");
  const int64_t count = x.extent(0, x.rank() - 2);
  Value rest = reshape(x, {count, x.dim(-1), x.dim(-1)});
  Value product = full(node.program(), {x.dtype(), {count, 1, 1}}, 1);
  for (int64_t size = x.dim(-1); size > 0; --size) {
    const Value largest = arg_max(reshape(abs(rest), {count, 1, size * size}), 2);
    for (const int64_t axis : {1, 2}) {
      const Value chosen = axis == 1 ? largest / real(size) : remainder(largest, real(size));
      const Value place = iota_along(node.program(), size, axis, 3);
      const Value order = select(equal(place, 0), chosen, select(less_equal(place, chosen), place - 1, place));
      rest = take_along(rest, broadcast_to(order, rest.shape()), axis);
      product = select(equal(remainder(chosen, 2), 0), product, -product);
    }
    const Value top = part(rest, 1, 0, 1);
    const Value below = part(rest, 1, 1, size - 1);
    const Value pivot = part(top, 2, 0, 1);
    product = product * pivot;
    rest = part(below, 2, 1, size - 1) -
           part(below, 2, 0, 1) / select(equal(pivot, 0), 1, pivot) * part(top, 2, 1, size - 1);
  }
  return reshape(product, {x.shape().begin(), x.shape().end() - 2});
}

}  // namespace

SchemaBuilder& with_gemm_operands(SchemaBuilder&& schema) {
  return schema.input("A", kNumbers)
      .input("B", kNumbers, {.use = Use::kParameter})
      .optional_input("C", kNumbers, {.use = Use::kParameter})
      .output("Y", kNumbers)
      .attribute("alpha", 1.0F)
      .attribute("beta", 1.0F)
      .attribute("transA", 0)
      .attribute("transB", 0);
}

Value lower_gemm(Node& node) {
  const auto matrix = [&](size_t index, std::string_view name, std::string_view transposed) {
    const Value x = node.input(index);
    const bool takes_any_rank = index == 0 && node.opset() >= 29 && x.rank() > 0;
    require(x.rank() == 2 || takes_any_rank, "input ", name, " is ", x.type(), "; expected a matrix");
    return node.flag(transposed) && x.rank() > 1 ? swap_last_axes(x) : x;
  };
  const Value a = matrix(0, "A", "transA");
  const Value b = matrix(1, "B", "transB");
  const float alpha = node.get<float>("alpha");
  const float beta = node.get<float>("beta");
  if (!node.input(2) || beta == 0) return scaled(matmul(a, b), alpha);  // As in BLAS, C may then hold NaN.
  const Value c = scaled(node.input(2), beta);
  if (alpha == 1 && c.rank() <= 1) return matmul(a, b, c);
  const Value product = scaled(matmul(a, b), alpha);
  return product + broadcast_to(c, product.shape());
}

void add_linear(Registry& ops) {
  ops.add("MatMul", "The matrix product, as in NumPy.")
      .input("A", kNumbers)
      .input("B", kNumbers, {.use = Use::kParameter})
      .output("Y", kNumbers)
      .lower([](Node& node) { return matmul(node.input(0), node.input(1)); });

  with_gemm_operands(ops.add("Gemm", "alpha * A * B + beta * C, with A and B transposed if asked."))
      .attribute("broadcast", 0, {.until = 7})
      .lower(lower_gemm);

  ops.add("GroupedMatMul", "Each row times each of the matrices that its indices choose, plus their biases.")
      .since(29)
      .input("input", kFloats)
      .input("weights", kFloats, {.use = Use::kParameter})
      .input("group_indices", kIndices)
      .optional_input("bias", kFloats, {.use = Use::kParameter})
      .output("output", kFloats)
      .attribute("transB", 0)
      .lower(lower_grouped_matmul);

  ops.add("Det", "The determinant of each matrix.").since(11).input("X", kFloats).output("Y", kFloats).lower(lower_det);
}

}  // namespace ongrad
