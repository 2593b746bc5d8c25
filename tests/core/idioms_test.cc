#include "primitives/idioms.h"

#include <numbers>

#include "primitives/batch_norm.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "support.h"

namespace ongrad {
namespace {

constexpr int64_t kWidth = 19;

Value row_of(Value x, int64_t index) { return entry(x, 0, index); }
Value mean_square(Value x) { return reduce_mean(x * x, {-1}); }
Value centered(Value x) { return x - reduce_mean(x, {-1}); }
Value gelu_gate(Value x) { return erf(x / std::numbers::sqrt2) + 1; }

Value batch_norm(Value x, Value other, bool is_live) {
  const Moments moments = is_live ? column_moments(x) : Moments{row_of(other, 2), exp(row_of(other, 3))};
  return normalize_columns(x, moments, is_live, 0.1, row_of(other, 0), row_of(other, 1));
}

struct Spelling {
  bool is_idiom;
  Value (*build)(Value x, Value other);
};

const std::vector<Spelling> kSpellings{
    {true, [](Value x, Value) { return x * gelu_gate(x) * 0.5; }},
    {true, [](Value x, Value) { return 0.5 * x * (1 + erf(x * (std::numbers::sqrt2 / 2))); }},
    {true, [](Value x, Value) { return centered(x) / sqrt(mean_square(centered(x)) + 0.1); }},
    {true, [](Value x, Value) { return x * (1 / sqrt(mean_square(x) + 0.1)); }},
    {true, [](Value x, Value other) { return matmul(x, other / kWidth) + row_of(other, 0); }},
    {true, [](Value x, Value other) { return relu(batch_norm(x, other, true)); }},
    {true, [](Value x, Value other) { return clamp(batch_norm(x, other, false), -0.5, 1); }},
    {true, [](Value x, Value other) { return clamp(swap_last_axes(batch_norm(x, other, true)), 0, 6); }},
    // Near misses.
    {false, [](Value x, Value other) { return other * gelu_gate(x) * 0.5; }},
    {false, [](Value x, Value) { return x * (erf(x / 1.41) + 1) * 0.5; }},
    {false, [](Value x, Value) { return x / sqrt(reduce_mean(x * x, {0}) + 0.1); }},
    {false, [](Value x, Value) { return centered(x) / sqrt(mean_square(x) + 0.1); }},
    {false, [](Value x, Value other) { return matmul(x, other / kWidth) + unsqueeze(row_of(other, 0), {1}); }},
    {false, [](Value x, Value other) { return swap_last_axes(matmul(x, other / kWidth)) + row_of(other, 0); }},
    {false, [](Value x, Value other) { return clamp(batch_norm(x, other, true), 1, -1); }},
};

TEST(Idioms, AreFoundButNearMissesAreNot) {
  for (const Spelling& spelling : kSpellings) {
    Program program;
    const TensorType square{DType::kFloat32, {kWidth, kWidth}};
    const Value y = spelling.build(program.parameter(square), program.parameter(square));
    EXPECT_EQ(with_idiom_found(y) != y, spelling.is_idiom) << "spelling " << &spelling - kSpellings.data();
  }
}

TEST(Idioms, KeepValuesAndTwoDerivativesOfRandomChains) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::vector<Tensor> inputs{random_tensor({kWidth, kWidth}, random), random_tensor({kWidth, kWidth}, random)};
    const auto results_of = [&](bool finds_idioms) {
      const auto chain = [&](const Values& in) {
        std::mt19937 choices(seed);
        Value y = in[0];
        for (int link = 0; link < 3; ++link) {
          const Value plain = kSpellings[choices() % kSpellings.size()].build(y, in[1]);
          y = (finds_idioms ? with_idiom_found(plain) : plain) + in[0] * 0.5;
        }
        const Value slope = gradients({y}, {y}, {in[0]})[0];
        return Values{y, slope, gradients({y + slope}, {in[1]}, {in[0]})[0], gradients({y * in[1]}, {y}, {in[1]})[0]};
      };
      return run(chain, inputs);
    };
    expect_close(results_of(true), results_of(false), 1e-4);
  }
}

}  // namespace
}  // namespace ongrad
