// A second back end, which behaves as a device must. It has memory of its own, reaches variables only through their
// reads and writes, decomposes every coarse primitive, and reads all the statuses once. So these tests show that the
// interface asks for nothing that only the CPU can give.
#include <algorithm>

#include "backends/cpu/backend.h"
#include "backends/cpu/bindings.h"
#include "base/error.h"
#include "plan/runner.h"
#include "primitives/attention.h"
#include "primitives/batch_norm.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/fake_quantize.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/reductions.h"
#include "primitives/resampling.h"
#include "primitives/searching.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "support.h"

namespace ongrad {
namespace {

class DevicePlan final : public Plan {
 public:
  explicit DevicePlan(Schedule schedule) : Plan(schedule), schedule_(std::move(schedule)) {}
  void reserve(Workspace&) const override {}

 private:
  std::optional<FailedCheck> execute(Arguments arguments, std::span<const Tensor> results, Workspace&) override {
    upload(arguments);
    for (const Step& step : schedule_.steps) {
      const auto failed = std::holds_alternative<HostCall>(step.work) ? first_failure() : std::nullopt;
      if (failed) return failed;
      std::vector<void*> operands;
      for (const auto* locations : {&step.inputs, &step.outputs}) {
        for (const auto& [buffer, layout] : *locations)
          operands.push_back(memory_[buffer].data() + layout.offset * size_of(layout.dtype));
      }
      run_kernel(kernel_for(step), operands);
    }
    if (const auto failed = first_failure()) return failed;
    download(results);
    return std::nullopt;
  }

  void upload(Arguments arguments) {
    memory_.clear();
    for (const Buffer& buffer : schedule_.buffers) {
      const CheckStatus passed;
      const TensorType bytes{DType::kUInt8, {static_cast<int64_t>(buffer.bytes)}};
      const Tensor source = buffer.home == Buffer::Home::kArgument ? *arguments[buffer.position]
                            : buffer.home == Buffer::Home::kStatus ? Tensor::borrow(bytes, &passed)
                            : buffer.variable                      ? buffer.variable->read()
                                                                   : buffer.constant;
      memory_.push_back(source ? source.clone() : Tensor::uninitialized(bytes));
    }
  }

  void download(std::span<const Tensor> results) const {
    for (size_t i = 0; i < memory_.size(); ++i) {
      const Buffer& buffer = schedule_.buffers[i];
      if (buffer.home == Buffer::Home::kResult)
        std::copy_n(memory_[i].data(), buffer.bytes, results[buffer.position].data());
      if (std::ranges::count(schedule_.assigned, buffer.variable) > 0) buffer.variable->write(memory_[i]);
    }
  }

  std::optional<FailedCheck> first_failure() const {
    for (size_t i = 0; i < memory_.size(); ++i) {
      const Buffer& buffer = schedule_.buffers[i];
      if (buffer.home == Buffer::Home::kStatus && memory_[i].data<CheckStatus>()->has_failed())
        return FailedCheck{buffer.position, *memory_[i].data<CheckStatus>()};
    }
    return std::nullopt;
  }

  Schedule schedule_;
  std::vector<Tensor> memory_;
};

class DeviceBackend final : public Backend {
 public:
  std::string_view device() const override { return "test"; }
  std::string_view kernel_set() const override { return "test"; }
  bool wants_idioms(DType) const override { return false; }
  bool supports(const Primitive& primitive, const Values&) const override { return !primitive.can_decompose(); }
  bool accepts(const Primitive&, size_t, const Layout& input) const override { return input.is_contiguous(); }
  Axes output_order(const Primitive&, const Layouts&) const override { return {}; }

  CheckStatus evaluate(const Primitive& primitive, const std::vector<Tensor>& inputs,
                       const std::vector<Tensor>& outputs) const override {
    return cpu_backend(DType::kFloat32).evaluate(primitive, inputs, outputs);
  }

  std::unique_ptr<Plan> compile(Schedule schedule, const PlanOptions&) const override {
    for (const Step& step : schedule.steps)
      EXPECT_TRUE(step.primitive() == nullptr || !step.primitive()->can_decompose());
    return std::make_unique<DevicePlan>(std::move(schedule));
  }
};

void expect_same_on_both(const std::function<Value(const Values&)>& function, const std::vector<Shape>& shapes) {
  std::mt19937 random(0);
  std::vector<Tensor> inputs;
  for (const Shape& shape : shapes) inputs.push_back(random_tensor(shape, random));
  const auto with_two_derivatives = [&](const Values& in) {
    const Value y = function(in);
    Values results = gradients({y}, {tanh(y)}, in);
    results.push_back(gradients({results[0]}, {in[0]}, {in[0]})[0]);
    results.push_back(y);
    return results;
  };
  expect_close(run(with_two_derivatives, inputs, {}, DeviceBackend()), run(with_two_derivatives, inputs), 1e-4);
}

TEST(Backend, EveryCoarsePrimitiveAgreesWithItsDecomposition) {
  const Shape heads{2, 4, 5, 8};
  expect_same_on_both([](const Values& in) { return emit(Attention{{0.5}}, in); }, {heads, heads, heads});
  for (const bool zeroes_nan : {false, true}) {
    expect_same_on_both(
        [&](const Values& in) { return emit(Attention{{.has_mask = true, .zeroes_nan = zeroes_nan}}, in); },
        {heads, heads, heads, {2, 4, 5, 5}});
  }
  expect_same_on_both([](const Values& in) { return log_softmax(softmax(in[0], -1) * 3, -1); }, {{6, 9}});
  expect_same_on_both([](const Values& in) { return standardize(in[0], {-1}, 1e-5).y; }, {{6, 9}});
  expect_same_on_both([](const Values& in) { return scale_to_unit_square(in[0], {-1}, 1e-5).y; }, {{6, 9}});
  expect_same_on_both(
      [](const Values& in) {
        return activated_columns(normalize_columns(in[0], column_moments(in[0]), true, 1e-5, in[1], in[2]),
                                 Gate::relu());
      },
      {{40, 6}, {6}, {6}});
  expect_same_on_both(
      [](const Values& in) { return fake_quantize(in[0], abs(in[1]) + 0.25, zeros_like(in[1]), {-4, 3, 0}); },
      {{6, 9}, {6}});
  expect_same_on_both([](const Values& in) { return matmul(in[0], in[1] / 8); }, {{40, 33}, {33, 35}});
  expect_same_on_both([](const Values& in) { return resample(in[0], 0, 2, {{0, 5, 2}, {0, 1, -1}}); }, {{6, 9}});
  expect_same_on_both(
      [](const Values& in) {
        return picked_logs(log_softmax(in[0], 1), unsqueeze(iota(in[0].program(), 6) - 1, {1}), 1).log;
      },
      {{6, 9}});
}

class DeferredChecks : public testing::Test {
 protected:
  void step(int64_t index, float factor) {
    const Tensor indices = Tensor::of_ints({0, index});
    const Tensor factors = tensor_of({factor});
    runner_.run({}, std::vector{&indices, &factors}, results_);
  }

  std::string refusal_of(int64_t index, float factor) {
    try {
      step(index, factor);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  None trace(Trace& trace, None, Arguments arguments) const {
    const Value indices = add_argument(trace, arguments, "the indices");
    const Value factor = add_argument(trace, arguments, "the factor");
    const Value picked = gather(trace.program.read(weight_), indices, 0) * factor;
    require_finite(picked);
    add_result(trace, true_positions(less(0, picked)));
    trace.interface.assignments = {{weight_, picked}};
    return {};
  }

  const VariablePtr weight_ = std::make_shared<Variable>("weight", tensor_of({1, -2}));
  const DeviceBackend backend_;
  Runner<> runner_{std::bind_front(&DeferredChecks::trace, this), backend_};
  std::vector<Tensor> results_;
};

TEST_F(DeferredChecks, ReportTheFirstFailureAndChangeNothing) {
  step(1, 1);
  EXPECT_NE(refusal_of(1'000'000, NAN).find("index 1000000 is out of range for an axis of size 2"), std::string::npos);
  EXPECT_NE(refusal_of(1, NAN).find("the factor holds NaN"), std::string::npos);
  EXPECT_EQ(floats_of(weight_->read()), std::vector<float>({1, -2}));
}

TEST_F(DeferredChecks, AGuardThatFailsGetsAnotherPlan) {
  step(1, 2);
  EXPECT_EQ(results_[0].to_ints(), std::vector<int64_t>({0}));
  step(0, 2);
  EXPECT_EQ(results_[0].to_ints(), std::vector<int64_t>({0, 1}));
  EXPECT_EQ(floats_of(weight_->read()), std::vector<float>({4, 4}));
}

}  // namespace
}  // namespace ongrad
