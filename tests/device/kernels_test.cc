// The device's kernels against the CPU's reference path, forwards and backwards.
#include <bit>
#include <limits>
#include <numeric>
#include <set>

#include "../core/random_cases.h"
#include "backends/cpu/isa.h"
#include "backends/vulkan/kernels/products.h"
#include "primitives/assembly.h"
#include "primitives/attention.h"
#include "primitives/batch_norm.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/packing.h"
#include "primitives/pooling.h"
#include "primitives/random.h"
#include "primitives/reductions.h"
#include "primitives/scans.h"
#include "primitives/softmax.h"
#include "support.h"

namespace ongrad::vulkan {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

/// Notes which shaders run, and fails a test that leaves a step to the CPU.
class WatchedBackend final : public VulkanBackend {
 public:
  WatchedBackend() : VulkanBackend(isolating_device()) {}

  bool has_run(std::string_view name) const { return std::ranges::count(shaders, name, &Shader::name) > 0; }

  mutable std::set<Shader> shaders;

 private:
  Script script_for(Schedule& schedule, const PlanOptions& options, const DeviceRules& rules) const override {
    Script script = write_script(schedule, options, rules);
    for (const auto& action : script.actions) {
      if (const auto* step = std::get_if<HostStep>(&action))
        ADD_FAILURE() << script.labels[step->label].kernel << " ran on the CPU";
      const auto* stretch = std::get_if<Stretch>(&action);
      for (const Launch& launch : stretch != nullptr ? stretch->launches : std::vector<Launch>())
        shaders.insert(launch.shader);
    }
    return script;
  }
};

class Kernels : public testing::Test, protected RandomCases {
 protected:
  static std::vector<Tensor> reference(const Function& function, const std::vector<Tensor>& inputs) {
    set_active_isa(Isa::kReference);
    std::vector<Tensor> results = run(function, inputs);
    set_active_isa(available_isas().back());
    return results;
  }

  void compare(const Function& function, const std::vector<Tensor>& inputs, double tolerance) override {
    expect_close(run(function, inputs, {}, backend_), reference(function, inputs), tolerance);
  }

  /// Whole numbers from `least` to `most`.
  Tensor integers(const Shape& shape, int64_t least, int64_t most, DType dtype = DType::kInt64) {
    const Tensor tensor = Tensor::uninitialized({dtype, shape});
    visit_dtype(dtype, [&]<class T>(T) {
      std::generate_n(tensor.data<T>(), tensor.count(), [&] { return static_cast<T>(between(least, most)); });
    });
    return tensor;
  }

  void compare_product(int64_t batch, int64_t rows, int64_t depth, int64_t columns, int flips) {
    SCOPED_TRACE(text_of(Shape{batch, rows, depth, columns, flips}));
    const auto flipped = [&](Value x, int bit) { return (flips & bit) != 0 ? swap_last_axes(x) : x; };
    compare_with_gradients([&](const Values& in) { return matmul(flipped(in[0], 1), flipped(in[1], 2), in[2]); },
                           {(flips & 1) != 0 ? Shape{batch, depth, rows} : Shape{batch, rows, depth},
                            (flips & 2) != 0 ? Shape{1, columns, depth} : Shape{1, depth, columns},
                            {columns}});
  }

  WatchedBackend backend_;
};

TEST_F(Kernels, RaggedProducts) {
  for (int round = 0; round < 24; ++round) {
    const int64_t unit = round % 3 == 0 ? 4 : 1;
    compare_product(between(1, 3), unit * between(1, 70 / unit), round == 0 ? 0 : unit * between(1, 70 / unit),
                    unit * between(1, 70 / unit), round % 4);
  }
}

TEST_F(Kernels, EveryTileAndASplitDepth) {
  for (const Shape& size :
       {Shape{1500, 20, 1500}, Shape{701, 19, 699}, Shape{16380, 12, 28}, Shape{16383, 5, 11}, Shape{8, 9000, 12}}) {
    const auto product = [](const Values& in) { return Values{relu(matmul(in[0], in[1], in[2]))}; };
    compare(product,
            {random_tensor({size[0], size[1]}, random_), random_tensor({size[1], size[2]}, random_),
             random_tensor({size[2]}, random_)},
            1e-5);
  }
  for (const Tile& tile : kTiles) {
    const auto is_tile = [&](const Shader& shader) {
      return shader.name == "tile" && shader.constants[1] == tile.rows && shader.constants[2] == tile.columns;
    };
    EXPECT_TRUE(std::ranges::any_of(backend_.shaders, is_tile)) << tile.rows << " x " << tile.columns;
  }
  EXPECT_TRUE(backend_.has_run("parts"));
  EXPECT_FALSE(backend_.has_run("chain")) << "the product did not apply the ReLU";
}

TEST_F(Kernels, Convolutions) {
  for (int round = 0; round < 50; ++round) {
    const size_t rank = one_of({1, 2, 2, 2, 3});
    const Shape channels{1, 2, 3, 4, 8, 17};
    compare_convolution(random_window(rank, Shape{0, 200, 14, 6}[rank]), between(1, 3), one_of(channels),
                        one_of(channels), one_of({1, 1, 2}));
  }
  compare_convolution({{40, 40}, {40, 40}, {3, 3}, {1, 1}, {1, 1}, {1, 1}}, 4, 8, 16, 1);
}

TEST_F(Kernels, DepthwiseConvolutions) {
  for (int round = 0; round < 20; ++round)
    compare_convolution(random_window(between(1, 3), 9), between(1, 3), 1, one_of({1, 1, 3}), one_of({2, 7, 70}));
  compare_convolution({{48, 48}, {48, 48}, {3, 3}, {1, 1}, {1, 1}, {1, 1}}, 4, 1, 1, 6);
  EXPECT_FALSE(backend_.has_run("tile"));
}

TEST_F(Kernels, Pooling) {
  for (int round = 0; round < 15; ++round) {
    const Window window = random_window(between(1, 3), 9);
    const auto all_passes = [&](const Values& in) {
      const Value y = max_pool(relu(in[0]), window).maxima;  // with ties
      return gradients({y + sum_pool(in[0], window)}, {y}, in)[0];
    };
    compare_with_gradients(all_passes, {image_shape(between(1, 3), window.input, one_of({1, 5, 16}))});
  }
  compare(
      [](const Values& in) {
        return Values{max_pool(reshape(in[0], {1, 6, 1}), {{6}, {3}, {2}, {2}, {1}, {0}}).maxima};
      },
      {tensor_of({kNan, 1, 1, kNan, -kInfinity, -kInfinity})}, 0);
}

TEST_F(Kernels, Reductions) {
  for (const Shape& shape :
       {Shape{3, 5, 7}, Shape{2, 40000, 1}, Shape{3000, 1, 19}, Shape{7, 9, 300}, Shape{4, 0, 3}}) {
    for (const Axes& axes : {Axes{0}, Axes{1}, Axes{2}, Axes{0, 2}, Axes{0, 1, 2}}) {
      SCOPED_TRACE(text_of(shape, axes));
      const auto all = [&](const Values& in) {
        Values results;
        for (const Value x : {abs(in[0]), move_axis(in[0], 0, 2) + 4, in[1], in[2]})
          results.insert(results.end(), {reduce_sum(x, axes), reduce_max(x, axes), reduce_min(x, axes)});
        return results;
      };
      compare(all, {random_tensor(shape, random_), integers(shape, -9, 9), integers(shape, -99, 99, DType::kInt32)},
              1e-6);
    }
  }
}

TEST_F(Kernels, Rows) {
  for (const Shape& shape : {Shape{3, 1, 7}, Shape{2, 5, 3000}, Shape{30, 33, 40}}) {
    for (const int64_t axis : {1, 2}) {
      compare_with_gradients([&](const Values& in) { return softmax(in[0] * 5, axis) + log_softmax(in[0], axis); },
                             {shape});
    }
    compare_with_gradients(
        [](const Values& in) {
          return standardize(in[0] + 3, {-1}, 1e-5).y + scale_to_unit_square(in[0], {-1}, 1e-5).y;
        },
        {shape});
    const Tensor labels = integers({shape[0], shape[1], 1}, -1, shape[2] - 1);
    compare_with_gradients(
        [&](const Values& in) { return picked_logs(log_softmax(in[0], -1), in[0].program().constant(labels), 2).log; },
        {shape});
    compare([](const Values& in) { return Values{cumulative_sum(abs(in[0]), -1), cumulative_sum(in[1], 1)}; },
            {random_tensor(shape, random_), integers(shape, -5, 5)}, 1e-5);
  }
  EXPECT_TRUE(backend_.has_run("rows"));
}

TEST_F(Kernels, BatchAndGroupNorm) {
  for (const Gate& gate : {Gate(), Gate::relu(), Gate{Gate::Kind::kSilu}, Gate{Gate::Kind::kHardSwish}}) {
    const auto batch = [&](const Values& in) {
      return activated_columns(normalize_columns(in[0], column_moments(in[0]), true, 1e-5, in[1], in[2]), gate);
    };
    compare_with_gradients(batch, {{5000, 6}, {6}, {6}});
    compare_with_gradients(
        [&](const Values& in) { return activated_columns(normalize_groups(in[0], 3, 1e-5, in[1], in[2]), gate); },
        {{3, 50, 72}, {72}, {72}});
  }
}

TEST_F(Kernels, LookupsTakeRepeatedIndicesInOrder) {
  for (const int64_t axis : {0, 1, 2}) {
    const Shape shape{6, 7, 5};
    Shape rows = shape;
    rows[axis] = 40;
    const auto all = [&](const Values& in) {
      Values results{gather(in[0], in[2], axis), take_along(in[0], in[3], axis), emit(FirstOccurrence{}, {in[2]})};
      for (const Combine mode : {Combine::kReplace, Combine::kAdd, Combine::kMultiply, Combine::kMax, Combine::kMin}) {
        results.insert(results.end(),
                       {scatter(in[0], in[2], in[1], axis, mode), scatter_along(in[0], in[3], in[1], axis, mode),
                        scatter(cast(in[0] * 9, DType::kInt32), in[2], cast(in[3], DType::kInt32), axis, mode)});
      }
      return results;
    };
    compare(all,
            {random_tensor(shape, random_), random_tensor(rows, random_), integers({40}, -4, 4), integers(rows, -4, 4)},
            0);
  }
}

TEST_F(Kernels, Attention) {
  const std::vector<AttentionSettings> all{
      {.scale = 0.3},
      {.scale = 0.3, .has_mask = true, .zeroes_nan = true, .dropout = {{0.25, 4.0 / 3, 7}}},
      {.scale = 0.2, .has_mask = true, .hidden_score = -3, .cap = 2},
      {.scale = 0.2, .hidden_score = -kInfinity, .hides_last = true}};
  for (size_t round = 0; round < all.size(); ++round) {
    SCOPED_TRACE(round);
    const AttentionSettings& settings = all[round];
    const Shape scores{2, 259, 257};
    const Tensor mask = random_tensor({259, 257}, random_);
    if (settings.zeroes_nan) std::fill_n(mask.data<float>() + 257, 257 + 40, -kInfinity);
    const Tensor visible = integers({2, 1, 257}, 0, 1, DType::kBool);
    const auto attend = [&](Values in) {
      Program& program = in[0].program();
      in[0] = move_axis(in[0], 0, 1);
      if (settings.has_mask) in.push_back(broadcast_to(program.constant(mask), scores));
      if (settings.hidden_score) in.push_back(broadcast_to(program.constant(visible), scores));
      if (settings.dropout) in.push_back(program.scalar(DType::kUInt64, 11));
      return emit(ongrad::Attention{settings}, in);
    };
    const int64_t size = round == 0 ? 70 : 9;
    compare_with_gradients(attend, {{259, 2, size}, {2, 257, size}, {2, 257, size + 3}});
  }
  EXPECT_FALSE(backend_.has_run("tile"));
}

TEST_F(Kernels, PackedMatrices) {
  using enum Packing::Code;
  for (const auto& [code, bits] :
       {std::pair(kUnsigned, 4), {kSigned, 4}, {kUnsigned, 2}, {kSigned, 8}, {kNormalFloat4, 4}}) {
    const Packing packing{code, bits, 37, 50, 56, true, code == kUnsigned, 1, 8, 2};
    const auto uses = [&](const Values& in) {
      Values operands(in.begin(), in.begin() + static_cast<int64_t>(packing.operand_count()));
      const Value matrix = emit(Unpack{packing}, operands);
      return Values{matrix, matmul(in[3], matrix), matmul(matrix, swap_last_axes(matrix)), gather(matrix, in[4], 0)};
    };
    const int64_t least = code == kSigned && bits == 8 ? -128 : 0;
    compare(uses,
            {integers({37 * 56 * bits / 8}, least, least + 255, least < 0 ? DType::kInt8 : DType::kUInt8),
             random_tensor(packing.blocks(), random_), random_tensor(packing.blocks(), random_),
             random_tensor({5, 37}, random_), integers({9}, 0, 36)},
            1e-5);
  }
  const Tensor halves = Tensor::uninitialized({DType::kFloat16, {256, 256}});
  std::iota(halves.data<uint16_t>(), halves.data<uint16_t>() + halves.count(), uint16_t{0});
  compare([](const Values& in) { return Values{unpacked({kFloat16, 16, 256, 256}, in[0])}; }, {halves}, 0);
}

/// Against float64, in units of the last place of each result, or of `least` if that is larger.
void expect_accurate(const Backend& backend, ElementOp op, const std::vector<Tensor>& inputs, double units,
                     double least = 0) {
  const auto in_dtype = [&](DType dtype) {
    return [=](Values in) {
      for (Value& each : in) each = cast(each, dtype);
      return Values{cast(emit(Elementwise{op, dtype}, in), DType::kFloat32)};
    };
  };
  const std::vector<float> found = floats_of(run(in_dtype(DType::kFloat32), inputs, {}, backend)[0]);
  const std::vector<float> wanted = floats_of(run(in_dtype(DType::kFloat64), inputs)[0]);
  for (size_t i = 0; i < found.size(); ++i) {
    const double allowed = std::max(std::abs(double{wanted[i]}), least) * units * 0x1p-23 + 3e-38;
    ASSERT_TRUE(std::isfinite(wanted[i]) ? std::abs(found[i] - double{wanted[i]}) <= allowed
                                         : found[i] == wanted[i] || (std::isnan(found[i]) && std::isnan(wanted[i])))
        << "operation " << static_cast<int>(op) << " of " << inputs[0].data<float>()[i] << " and "
        << inputs.back().data<float>()[i] << " is " << found[i] << ", expected " << wanted[i];
  }
}

TEST_F(Kernels, FunctionsAreAccurateAndKeepNan) {
  using enum ElementOp;
  std::vector<float> xs{0, 1, -1, 2.5, kInfinity, -kInfinity, kNan};
  for (uint32_t bits = std::bit_cast<uint32_t>(1e-30F); bits < std::bit_cast<uint32_t>(1e30F); bits += 80021)
    xs.insert(xs.end(), {std::bit_cast<float>(bits), -std::bit_cast<float>(bits)});
  for (const ElementOp op : {kNeg, kAbs, kSign, kFloor, kRound, kRelu})
    expect_accurate(backend_, op, {tensor_of(xs)}, 0);
  for (const ElementOp op : {kSqrt, kExp, kExpm1, kLog, kLog1p, kSigmoid, kTanh, kSin, kCos, kAtan, kErf})
    expect_accurate(backend_, op, {tensor_of(xs)}, 5);
  for (const ElementOp op : {kGelu, kGeluSlope, kSilu, kSiluSlope, kHardSwish, kHardSwishSlope})
    expect_accurate(backend_, op, {tensor_of(xs)}, 5, 1);

  const std::vector<float> few{0,    -0.0F, 1,  -1,     2,     -2,        3,          -3,  0.5,
                               0.3F, -7.25, 40, 1e-20F, 1e20F, kInfinity, -kInfinity, kNan};
  std::vector<float> as;
  std::vector<float> bs;
  for (const float a : few) {
    as.insert(as.end(), few.size(), a);
    bs.insert(bs.end(), few.begin(), few.end());
  }
  for (const ElementOp op : {kAdd, kSub, kMul, kDiv, kMax, kMin, kGate})
    expect_accurate(backend_, op, {tensor_of(as), tensor_of(bs)}, 0);
  expect_accurate(backend_, kPow, {tensor_of(as), tensor_of(bs)}, 16);
  compare(
      [](const Values& in) {
        return Values{in[0] * 0, in[0] - in[0], equal(in[0], in[0]), all_finite(in[0]), in[1] / in[2]};
      },
      {tensor_of(few), random_tensor({9999}, random_), random_tensor({9999}, random_)}, 0);
}

TEST_F(Kernels, IntegersAndCastsHaveTheCpusBits) {
  using enum ElementOp;
  const std::vector<DType> dtypes{DType::kInt8, DType::kUInt8, DType::kInt32, DType::kUInt32, DType::kInt64};
  const Tensor edges =
      Tensor::of_ints({0, 1, -1, 7, -8, 31, 64, 127, -128, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN});
  for (const DType dtype : dtypes) {
    const auto all = [&](const Values& in) {
      const Value a = broadcast_to(cast(in[0], dtype), {13, 13});
      const Value b = swap_last_axes(a);
      Values results{less(a, b), cast(a, DType::kFloat32), cast(in[1], dtype), cast(in[1], DType::kBool),
                     clamp(a, 1, b)};
      for (const ElementOp op : {kNeg, kAbs, kSign}) results.push_back(emit(Elementwise{op, dtype}, {a}));
      for (const ElementOp op : {kAdd, kSub, kMul, kDiv, kRemainder, kMax, kBitXor, kShiftLeft, kShiftRight})
        results.push_back(emit(Elementwise{op, dtype}, {a, b}));
      return results;
    };
    const std::vector<Tensor> inputs{
        edges, tensor_of({0, -0.9F, 2.9F, -300, 300, 3e9F, -3e9F, 1e19F, -1e19F, kNan, kInfinity})};
    const std::vector<Tensor> found = run(all, inputs, {}, backend_);
    const std::vector<Tensor> wanted = reference(all, inputs);
    for (size_t i = 0; i < found.size(); ++i)
      EXPECT_EQ(std::memcmp(found[i].data(), wanted[i].data(), found[i].byte_size()), 0) << name_of(dtype) << " " << i;
  }
}

TEST_F(Kernels, HalfPrecisionRoundsAsOnTheCpu) {
  std::vector<float> xs{kNan, kInfinity, 65519, 65520};
  for (uint32_t bits = 0x800000; bits < 0x7f800000; bits += 0x3000)  // Many are ties.
    xs.insert(xs.end(), {std::bit_cast<float>(bits), -std::bit_cast<float>(bits + 1)});
  const auto there_and_back = [](const Values& in) {
    Values results;
    for (const DType half : {DType::kFloat16, DType::kBFloat16}) {
      const Value narrow = emit(Elementwise{ElementOp::kCast, half}, in);
      results.push_back(emit(Elementwise{ElementOp::kCast, DType::kFloat32}, {concat({narrow, narrow}, 0)}));
    }
    return results;
  };
  compare(there_and_back, {tensor_of(xs)}, 0);
}

TEST_F(Kernels, NoiseHasTheCpusBitsOnAGridOfSeveralSlices) {
  const auto noise = [](const Values& in) { return Values{uniform_noise(in[0], 3, {65536 * 256 + 5})}; };
  const std::vector<Tensor> key{Tensor::filled({DType::kUInt64, {}}, 12345)};
  EXPECT_TRUE(floats_of(run(noise, key, {}, backend_)[0]) == floats_of(run(noise, key)[0]));
}

TEST_F(Kernels, ABadIndexIsNamedAndStaysInsideItsTable) {
  for (const int64_t rows : {5, 0}) {
    Program program(backend_);
    const std::vector<Tensor> inputs{random_tensor({rows, 3}, random_),
                                     Tensor::of_ints({-1, 2, int64_t{1} << 40, -77})};
    const Values in{program.parameter(inputs[0].type()), program.parameter(inputs[1].type())};
    const Value changed = scatter_add(in[0], in[1], gather(in[0], in[1], 0), 0);
    const std::unique_ptr<Plan> plan = compile(program, {in, {changed}, program.checks(), {}}, {}, backend_);
    EXPECT_SAYS(failure_in([&] { run(*plan, inputs); }), rows > 0 ? "1099511627776" : "-1");
  }
}

}  // namespace
}  // namespace ongrad::vulkan
