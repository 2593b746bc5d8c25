// The tuned kernels of each instruction set against the reference path, forwards and backwards.
#include <bit>
#include <limits>
#include <numbers>
#include <numeric>
#include <set>

#include "backends/cpu/conv/winograd.h"
#include "backends/cpu/isa.h"
#include "primitives/assembly.h"
#include "primitives/batch_norm.h"
#include "primitives/checks.h"
#include "primitives/convolution.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/pooling.h"
#include "primitives/reductions.h"
#include "primitives/resampling.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "random_cases.h"

namespace ongrad {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
#ifdef ONGRAD_SLOW_BUILD
constexpr int kRoundStride = 5;  // The reference path of the large products would take minutes.
#else
constexpr int kRoundStride = 1;
#endif

class Tuned : public testing::TestWithParam<Isa>, protected RandomCases {
 protected:
  void TearDown() override { set_active_isa(available_isas().back()); }

  /// Also checks that the bits do not depend on the number of threads.
  void compare(const Function& function, const std::vector<Tensor>& inputs, double tolerance) override {
    set_active_isa(Isa::kReference);
    const std::vector<Tensor> expected = run(function, inputs);
    set_active_isa(GetParam());
    set_thread_count(1);
    const std::vector<Tensor> alone = run(function, inputs);
    expect_close(alone, expected, tolerance);
    set_thread_count(5);
    expect_close(run(function, inputs), alone, 0);
    set_thread_count(2);
  }
};

TEST_P(Tuned, MatrixProduct) {
  for (int round = 0; round < 120; round += kRoundStride) {
    const int64_t most = round < 70 ? 70 : 530;
    const int64_t rows = between(1, round < 80 ? most : 3);
    const int64_t depth = between(round == 0 ? 0 : 1, round == 0 ? 0 : most);
    const int64_t columns = between(1, most);
    const int64_t batch = round < 70 || round >= 100 ? between(1, 3) : 1;
    const bool flip_a = round % 2 == 1;
    const bool flip_b = round % 4 >= 2;
    SCOPED_TRACE(text_of(Shape{batch, rows, depth, columns}, " round ", round));
    const auto product = [&](const Values& in) {
      return matmul(flip_a ? swap_last_axes(in[0]) : in[0], flip_b ? swap_last_axes(in[1]) : in[1], in[2]);
    };
    compare_with_gradients(product, {flip_a ? Shape{batch, depth, rows} : Shape{batch, rows, depth},
                                     flip_b ? Shape{1, columns, depth} : Shape{1, depth, columns},
                                     {columns}});
  }
}

TEST_P(Tuned, Convolution) {
  for (int round = 0; round < 120; round += kRoundStride) {
    const size_t rank = one_of({1, 2, 2, 2, 3});
    const Shape channels{1, 2, 3, 8, 16, 17, 35};
    compare_convolution(random_window(rank, Shape{0, 400, 20, 6}[rank]), between(1, 5), one_of(channels),
                        one_of(channels), one_of({1, 1, 1, 2}));
  }
}

TEST_P(Tuned, WideConvolution) {
  compare_convolution({{7, 7}, {7, 7}, {3, 3}, {1, 1}, {1, 1}, {1, 1}}, 3, 200, 300, 1);
  compare_convolution({{41, 37}, {21, 19}, {3, 3}, {2, 2}, {1, 1}, {1, 1}}, 9, 20, 70, 1);
  compare_convolution({{2, 2}, {2, 2}, {1, 1}, {1, 1}, {1, 1}, {0, 0}}, 150, 64, 64, 1);
}

TEST_P(Tuned, WinogradConvolution) {
  std::set<int64_t> sides;
  for (int round = 0; round < 30; round += kRoundStride) {
    const Shape output = round % 10 == 0 ? Shape{6, 4} : Shape{between(7, 15), between(7, 15)};
    const Shape pads{between(0, 3), between(0, 2)};
    const Shape input{std::max<int64_t>(output[0] + 2 - pads[0] - between(0, 3), 1),
                      output[1] + 2 - pads[1] - between(0, 1)};
    const Shape channels{16, 17, 32, 45, 70, 130};
    const Window window{input, output, {3, 3}, {1, 1}, {1, 1}, pads};
    const Convolution conv{
        DType::kFloat32, window, round % 10 == 0 ? 9 : 6, one_of(channels), one_of(channels), 1, true};
    sides.insert(winograd_side(conv, ConvPass::kWeightGradient));
    compare_convolution(window, conv.images, conv.in_channels, conv.out_channels, 1);
  }
  EXPECT_EQ(sides, (std::set<int64_t>{2, 4}));
}

TEST_P(Tuned, WinogradConvolutionInPieces) {
  compare_convolution({{7, 8}, {7, 8}, {3, 3}, {1, 1}, {1, 1}, {1, 1}}, kRoundStride == 1 ? 13 : 6, 170, 173, 1);
}

TEST_P(Tuned, Transpositions) {
  for (int round = 0; round < 100; ++round) {
    Shape shape(between(2, 4));
    for (int64_t& size : shape) size = one_of(shape.size() == 2 ? Shape{3, 64, 700} : Shape{1, 2, 3, 9, 16, 21});
    Axes order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random_);
    SCOPED_TRACE(text_of(shape, " in order ", order));
    const auto rearranged = [&](const Values& in) {
      const Value y = transpose(round % 4 == 0 ? flip(in[0], 0) : in[0], order);
      return Values{y, concat({y, y}, round % 2 - 1)};
    };
    compare(rearranged, {random_tensor(shape, random_)}, 0);
  }
}

TEST_P(Tuned, DepthwiseConvolution) {
  for (int round = 0; round < 40; ++round) {
    compare_convolution(random_window(between(1, 2), 24), between(1, 4), 1, 1, one_of({2, 8, 19, 48}));
  }
  for (const int64_t size : {3, 5, 7}) {
    compare_convolution({{9, 16}, {9, 16}, {size, size}, {1, 1}, {1, 1}, {size / 2, size / 2}}, 3, 1, 1, 19);
    compare_convolution({{9, 19}, {5, 10}, {size, size}, {2, 2}, {1, 1}, {size / 2, size / 2}}, 3, 1, 1, 19);
  }
}

TEST_P(Tuned, Pooling) {
  for (int round = 0; round < 40; ++round) {
    const Window window = random_window(between(1, 3), 9);
    const Shape shape = image_shape(between(1, 3), window.input, one_of({1, 5, 16, 70}));
    compare_with_gradients([&](const Values& in) { return sum_pool(in[0], window); }, {shape});
    // After relu there are ties, and the gradient of the gradient takes the winners again.
    const auto second_order = [&](const Values& in) {
      const Value y = max_pool(relu(in[0]), window).maxima;
      return gradients({y}, {y}, {in[0]})[0];
    };
    compare_with_gradients([&](const Values& in) { return max_pool(floor(in[0]) + 0 * in[0], window).maxima; },
                           {shape});
    compare_with_gradients(second_order, {shape});
  }
}

TEST_P(Tuned, Reductions) {
  for (const Shape& shape : {Shape{3, 5, 7}, Shape{2, 40000, 1}, Shape{3000, 1, 19}, Shape{70, 9, 300}}) {
    for (const Axes& axes : {Axes{0}, Axes{1}, Axes{2}, Axes{0, 2}, Axes{0, 1}, Axes{0, 1, 2}}) {
      for (const auto reduce : {reduce_sum, reduce_max, reduce_min}) {
        compare_with_gradients([&](const Values& in) { return reduce(abs(in[0]), axes); }, {shape});
      }
    }
  }
}

TEST_P(Tuned, BatchNormalization) {
  for (const int64_t channels : {1, 16, 37}) {
    const auto normalize = [](const Values& in) {
      return normalize_columns(in[0], column_moments(in[0]), true, 1e-5, in[1], in[2]);
    };
    compare_with_gradients(normalize, {{2000, channels}, {channels}, {channels}});
  }
}

TEST_P(Tuned, GroupNormalizationWithEachActivation) {
  for (const Gate& gate : {Gate(), Gate::relu(), Gate{Gate::Kind::kSilu}, Gate{Gate::Kind::kHardSwish}}) {
    for (const auto& [shape, group] : {std::pair(Shape{3, 700, 24}, 3), {Shape{1, 5, 35}, 35}, {Shape{40, 9, 16}, 1}}) {
      const auto normalize = [&, own = group](const Values& in) {
        if (GetParam() == active_isa())
          return activated_columns(normalize_groups(in[0], own, 1e-5, in[1], in[2]), gate);
        const Value groups = reshape(in[0], {in[0].dim(0), in[0].dim(1), in[0].dim(2) / own, own});
        return gate(reshape(standardize(groups, {1, 3}, 1e-5).y, in[0].shape()) * in[1] + in[2]);
      };
      compare_with_gradients(normalize, {shape, {shape[2]}, {shape[2]}});
    }
  }
}

TEST_P(Tuned, Resampling) {
  for (int round = 0; round < 30; ++round) {
    const Shape shape{between(1, 4), between(1, 90), one_of({1, 5, 16, 70})};
    const int64_t axis = between(0, 2);
    const int64_t size = between(1, 50);
    std::vector<ResamplingTerm> terms(between(0, 3 * size));
    for (ResamplingTerm& term : terms)
      term = {between(0, size - 1), between(0, shape[axis] - 1), static_cast<float>(between(-8, 8)) / 8};
    const int64_t moved = between(0, 2);
    compare_with_gradients(
        [&](const Values& in) { return resample(move_axis(in[0], axis, moved), moved, size, terms); }, {shape});
  }
}

TEST_P(Tuned, SoftmaxAlongAnyAxisInAnyOrder) {
  for (int round = 0; round < 24; ++round) {
    const auto function = [&](const Values& in) {
      const Value x = move_axis(in[0] * 3, round % 3, round / 12);
      return round % 2 == 0 ? softmax(x, round / 4 % 3) : log_softmax(x, round / 4 % 3);
    };
    compare_with_gradients(function, {{5, 19, 37}});
  }
}

TEST_P(Tuned, PickedLogsWithFirstAndSecondDerivatives) {
  for (const int64_t classes : {2, 16, 1030}) {
    const Tensor labels = Tensor::of_ints({1, -1, classes - 1, 0, -1});
    const auto picked = [&](Value x) {
      const Value logs = GetParam() == active_isa() ? log_softmax(x * 3, 1) : log(softmax(x * 3, 1));
      return picked_logs(logs, unsqueeze(x.program().constant(labels), {1}), 1).log;
    };
    compare_with_gradients([&](const Values& in) { return picked(in[0]); }, {{5, classes}});
    compare_with_gradients([&](const Values& in) { return gradients({picked(in[0])}, {in[1]}, {in[0]})[0]; },
                           {{5, classes}, {5, 1}});
  }
}

TEST_P(Tuned, BroadcastsOfEveryPeriod) {
  for (const Shape& shape :
       {Shape{3, 100, 16}, Shape{2, 7, 1152}, Shape{5, 3, 1031}, Shape{4, 2500, 1}, Shape{9, 33, 24}}) {
    for (int kept = 1; kept < 7; ++kept) {
      Shape other = shape;
      for (int axis = 0; axis < 3; ++axis) other[axis] = (kept >> axis & 1) != 0 ? other[axis] : 1;
      const std::vector inputs{random_tensor(shape, random_), random_tensor(other, random_)};
      set_active_isa(GetParam());
      const Tensor sums = run([](const Values& in) { return Values{in[0] + in[1]}; }, inputs)[0];
      const Layout spread = Broadcast{shape}.view(Layout::row_major(inputs[1].type()), {});
      for (int64_t i = 0; i < sums.count(); ++i) {
        ASSERT_EQ(sums.data<float>()[i],
                  inputs[0].data<float>()[i] + inputs[1].data<float>()[offset_at(i, shape, spread.strides)]);
      }
    }
  }
}

TEST_P(Tuned, RowsWithFirstAndSecondDerivatives) {
  const std::vector<std::function<Value(Value)>> functions{
      [](Value x) { return softmax(x * 3, -1); }, [](Value x) { return log_softmax(x * 3, -1); },
      [](Value x) { return standardize(x + 2, {-1}, 0.01).y; },
      [](Value x) { return scale_to_unit_square(x, {-1}, 0.01).y; },
      [](Value x) { return standardize(x, {-1}, 0.01).inverse_deviation * x; }};
  for (const Shape& shape : {Shape{3, 5}, Shape{2, 3, 16}, Shape{700, 37}, Shape{5, 1030}}) {
    for (const auto& function : functions) {
      SCOPED_TRACE(text_of(shape, " function ", &function - functions.data()));
      compare_with_gradients([&](const Values& in) { return function(in[0]); }, {shape});
      compare_with_gradients([&](const Values& in) { return gradients({function(in[0])}, {in[1]}, {in[0]})[0]; },
                             {shape, shape});
    }
  }
}

TEST_P(Tuned, RowsWithSpecialValues) {
  const auto along_rows = [](const Values& in) {
    const Value x = reshape(in[0], {5, 3});
    return Values{softmax(x, 1), log_softmax(x, 1), standardize(x, {1}, 1e-5).y};
  };
  compare(along_rows,
          {tensor_of({1, -kInfinity, 2, 1, kNan, 2, kInfinity, 0, 1, -kInfinity, -kInfinity, -kInfinity, 7, 7, 7})},
          1e-6);
}

TEST_P(Tuned, VarianceSurvivesALargeMean) {
  const auto variance = [](const Values& in) { return Values{column_moments(in[0] + 1000).variance}; };
  const Tensor x = random_tensor({50000, 3}, random_);
  set_active_isa(GetParam());
  expect_close(run(variance, {x}), {tensor_of({1, 1, 1})}, 0.03);
}

TEST_P(Tuned, ElementwiseWithSpecialValues) {
  const std::vector<float> specials{0, -0.0F, 1, -1, 0.5F, -2.5F, 3, kInfinity, -kInfinity, kNan, 1e-20F};
  const int64_t count = std::ssize(specials);
  const auto all_operations = [&](const Values& in) {
    const Value a = reshape(in[0], {count, 1, 1});
    const Value b = reshape(in[0], {count, 1});
    const Value c = in[0];
    return Values{-c,
                  abs(c),
                  floor(c),
                  sqrt(c),
                  exp(c),
                  log(c),
                  erf(c),
                  round(c),
                  sigmoid(c),
                  tanh(c),
                  relu(c),
                  sign(c),
                  expm1(c),
                  log1p(c),
                  sin(c),
                  cos(c),
                  atan(c),
                  tan(c),
                  asin(c),
                  acos(c),
                  hard_swish(c),
                  hard_swish_slope(c),
                  silu(c),
                  pow(b, c),
                  b + c,
                  b - c,
                  b * c,
                  b / c,
                  maximum(b, c),
                  minimum(b, c),
                  equal(b, c),
                  less(b, c),
                  less_equal(b, c),
                  gate(b, c),
                  multiply_add(a, b, c),
                  lerp(a, b, c),
                  clamp(a, b, c),
                  select(less(a, b), b, c),
                  reduce_max(b * c, {0}),
                  reduce_min(b * c, {1}),
                  reduce_max(c, {0}),
                  all_finite(c),
                  all_finite(select(less(abs(c), 9), c, 0))};
  };
  compare(all_operations, {tensor_of(specials)}, 1e-6);
}

TEST_P(Tuned, MaxPoolingKeepsNan) {
  const auto pool = [](const Values& in) {
    return Values{max_pool(reshape(in[0], {1, 6, 1}), {{6}, {3}, {2}, {2}, {1}, {0}}).maxima};
  };
  set_active_isa(GetParam());
  const Tensor pooled = run(pool, {tensor_of({kNan, 1, 1, kNan, -kInfinity, -kInfinity})})[0];
  expect_close({tensor_of(floats_of(pooled))}, {tensor_of({kNan, kNan, -kInfinity})}, 0);
}

TEST_P(Tuned, TranscendentalsAreWithinTheirStatedError) {
  std::vector<float> xs;
  for (uint32_t bits = std::bit_cast<uint32_t>(1e-30F); bits < std::bit_cast<uint32_t>(87.0F); bits += 4001) {
    xs.insert(xs.end(), {std::bit_cast<float>(bits), -std::bit_cast<float>(bits)});
  }
  set_active_isa(GetParam());
  const auto functions = [](const Values& in) {
    const Value x = in[0];
    return Values{exp(x),
                  sigmoid(x),
                  tanh(x),
                  erf(x),
                  log(abs(x)),
                  expm1(x),
                  log1p(abs(x)),
                  sin(x),
                  cos(x * 1024),
                  atan(x),
                  pow(abs(x), 1.2F),
                  pow(abs(x) + 1e-9F, -3.9F),
                  tan(x),
                  asin(clamp(x, -1, 1)),
                  acos(clamp(x, -1, 1)),
                  gelu(x),
                  gradients({gelu(x)}, {x * 0 + 1}, {x})[0],
                  silu_slope(x)};
  };
  const auto results = run(functions, {tensor_of(xs)});
  for (size_t i = 0; i < xs.size(); ++i) {
    const double x = xs[i];
    const double below = std::erfc(-x / std::numbers::sqrt2) / 2;
    const double density = std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi);
    const double gate = 1 / (1 + std::exp(-x));
    const std::array exact{std::exp(x),
                           gate,
                           std::tanh(x),
                           std::erf(x),
                           std::log(std::abs(x)),
                           std::expm1(x),
                           std::log1p(std::abs(x)),
                           std::sin(x),
                           std::cos(x * 1024),
                           std::atan(x),
                           std::pow(std::abs(x), 1.2F),
                           std::pow(double{std::abs(xs[i]) + 1e-9F}, -3.9F),
                           std::tan(x),
                           std::asin(std::clamp(x, -1.0, 1.0)),
                           std::acos(std::clamp(x, -1.0, 1.0)),
                           x * below,
                           below + x * density,
                           gate * (1 + x * (1 - gate))};
    for (size_t f = 0; f < exact.size(); ++f) {
      const double bound = f < 15 ? std::ldexp(f < 10 ? 4 : 8, std::max(std::ilogb(exact[f]), -126) - 23)
                                  : 4e-7 * std::max(1.0, exact[f]);
      ASSERT_NEAR(results[f].data<float>()[i], exact[f], bound) << "function " << f << " at " << x;
    }
  }
}

std::vector<Isa> tuned_isas() {
  std::vector<Isa> isas = available_isas();
  std::erase(isas, Isa::kReference);
  return isas;
}

INSTANTIATE_TEST_SUITE_P(Kernels, Tuned, testing::ValuesIn(tuned_isas()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace ongrad
