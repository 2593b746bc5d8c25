// The kernels in bfloat16, against the reference path on operands that are rounded here. An emulated instruction lets
// any machine run them.
#include <bit>

#include "backends/cpu/isa.h"
#include "primitives/attention.h"
#include "primitives/convolution.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/views.h"
#include "support.h"

namespace ongrad {
namespace {

class BFloat16 : public testing::TestWithParam<Support> {
 protected:
  void SetUp() override {
    set_emulates_bfloat16(GetParam() == Support::kEmulated);
    activate();
    if (bfloat16_support() != GetParam()) GTEST_SKIP() << "this processor has no bfloat16 instructions";
  }

  void TearDown() override {
    set_emulates_bfloat16(false);
    set_active_isa(available_isas().back());
    set_thread_count(2);
  }

  static void activate() {
    set_active_isa(GetParam() == Support::kEmulated ? available_isas()[1] : available_isas().back());
  }

  /// To the nearest number of eight significant bits, with ties to even.
  static Tensor rounded(const Tensor& tensor) {
    Tensor result = tensor.clone();
    for (float& x : std::span(result.data<float>(), result.count())) {
      int exponent = 0;
      const float fraction = std::frexp(x, &exponent);
      x = std::ldexp(std::nearbyint(fraction * 256), exponent - 8);
    }
    return result;
  }

  /// The last shape is the result's, and gives its gradient. Some rows of that are zero.
  void compare(const std::function<Value(const Values&)>& function, const std::vector<Shape>& shapes,
               double tolerance) {
    std::vector<Tensor> inputs;
    std::vector<Tensor> coarse;
    for (const Shape& shape : shapes) inputs.push_back(random_tensor(shape, random_));
    const int64_t width = shapes.back().back();
    for (int64_t at = 0; at < inputs.back().count(); at += 3 * width)
      std::fill_n(inputs.back().data<float>() + at, width, 0);
    std::ranges::transform(inputs, std::back_inserter(coarse), rounded);
    const auto with_gradients = [&](const Values& in) {
      Values results = gradients({function(in)}, {in.back()}, {in.begin(), in.end() - 1});
      results.push_back(function(in));
      return results;
    };
    set_active_isa(Isa::kReference);
    const std::vector<Tensor> expected = run(with_gradients, coarse);
    activate();
    set_thread_count(1);
    const std::vector<Tensor> alone = run(with_gradients, inputs, {}, default_backend(DType::kBFloat16));
    expect_close(alone, expected, tolerance);
    set_thread_count(5);
    expect_close(run(with_gradients, inputs, {}, default_backend(DType::kBFloat16)), alone, 0);
  }

  int64_t between(int64_t least, int64_t most) { return std::uniform_int_distribution<int64_t>(least, most)(random_); }

  std::mt19937 random_{3};
};

TEST_P(BFloat16, MatrixProduct) {
  for (int round = 0; round < 32; ++round) {
    const auto size = [&](int which) {
      return round % 3 == which && round < 12 ? between(500, 600) : between(16, 110);
    };
    const Shape sizes{size(0), size(1), size(2)};
    SCOPED_TRACE(text_of(sizes, " round ", round));
    const bool flip_a = round % 2 == 1;
    const bool flip_b = round % 4 >= 2;
    const int64_t gap = round >= 28 ? 2 : 1;
    const auto product = [&](const Values& in) {
      const Value b = part(in[1], 1, 0, in[1].dim(1) / gap, gap);
      return matmul(flip_a ? swap_last_axes(in[0]) : in[0], flip_b ? swap_last_axes(b) : b);
    };
    compare(product,
            {{sizes[flip_a ? 1 : 0], sizes[flip_a ? 0 : 1]},
             {sizes[flip_b ? 2 : 1], sizes[flip_b ? 1 : 2] * gap},
             {sizes[0], sizes[2]}},
            2e-5);
  }
}

TEST_P(BFloat16, Convolution) {
  for (const auto& [window, channels] :
       {std::pair(Window{{19, 21}, {10, 11}, {7, 7}, {2, 2}, {1, 1}, {3, 3}}, Shape{3, 21}),
        {Window{{9, 9}, {5, 5}, {3, 3}, {2, 2}, {1, 1}, {1, 1}}, Shape{45, 70}},
        {Window{{8, 7}, {8, 7}, {1, 1}, {1, 1}, {1, 1}, {0, 0}}, Shape{17, 33}}}) {
    compare([&, own = window](const Values& in) { return convolve(in[0], in[1], {}, own, 1); },
            {image_shape(2, window.input, channels[0]),
             {window.kernel[0], window.kernel[1], channels[0], channels[1]},
             image_shape(2, window.output, channels[1])},
            2e-5);
  }
}

/// These round values of their own too, each by up to one part in 256.
TEST_P(BFloat16, WinogradAndAttention) {
  const Window window{{6, 4}, {6, 4}, {3, 3}, {1, 1}, {1, 1}, {1, 1}};
  compare([&](const Values& in) { return convolve(in[0], in[1], {}, window, 1); },
          {{9, 6, 4, 33}, {3, 3, 33, 40}, {9, 6, 4, 40}}, 1e-2);
  compare([](const Values& in) { return emit(Attention{{0.125}}, {in[0], in[1], in[2]}); },
          {{4, 85, 33}, {4, 77, 33}, {4, 77, 20}, {4, 85, 20}}, 1e-2);
}

TEST_P(BFloat16, ShallowProductsAreNotRounded) {
  const auto angles = [](const Values& in) { return Values{matmul(unsqueeze(in[0], {1}), unsqueeze(in[1], {0}))}; };
  const std::vector<float> positions{1001, 1002, 1003, 1005, 1007};
  const Tensor found = run(angles, {tensor_of(positions), tensor_of({1})}, {}, default_backend(DType::kBFloat16))[0];
  EXPECT_EQ(floats_of(found), positions);
}

INSTANTIATE_TEST_SUITE_P(Kernels, BFloat16, testing::Values(Support::kEmulated, Support::kNative),
                         [](const auto& test) { return test.param == Support::kNative ? "native" : "emulated"; });

}  // namespace
}  // namespace ongrad
