#include "ops/families.h"
#include "program/matmul.h"

namespace ongrad {
namespace {

Value scaled(Value x, float factor) { return factor == 1 ? x : x * factor; }

Value lower_gemm(Node& node) {
  const auto matrix = [&](size_t index, std::string_view name, std::string_view transposed) {
    const Value x = node.input(index);
    require(x.rank() == 2, "input ", name, " is ", x.type(), "; expected a matrix");
    return node.flag(transposed) ? swap_last_axes(x) : x;
  };
  const Value a = matrix(0, "A", "transA");
  const Value b = matrix(1, "B", "transB");
  const float alpha = node.get<float>("alpha");
  if (!node.input(2)) return scaled(matmul(a, b), alpha);
  const Value c = scaled(node.input(2), node.get<float>("beta"));
  if (alpha == 1 && c.rank() <= 1) return matmul(a, b, c);
  const Value product = scaled(matmul(a, b), alpha);
  return product + broadcast_to(c, product.shape());
}

}  // namespace

void add_linear(Registry& ops) {
  ops.add("MatMul", "The matrix product, as in NumPy.")
      .input("A", kFloats)
      .input("B", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .lower([](Node& node) { return matmul(node.input(0), node.input(1)); });

  ops.add("Gemm", "alpha * A * B + beta * C, with A and B transposed if asked.")
      .input("A", kFloats)
      .input("B", kFloats, {.use = Use::kParameter})
      .optional_input("C", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .attribute("alpha", 1.0F)
      .attribute("beta", 1.0F)
      .attribute("transA", 0)
      .attribute("transB", 0)
      .lower(lower_gemm);
}

}  // namespace ongrad
