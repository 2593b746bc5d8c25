#include "backends/cpu/backend.h"

#include "backends/cpu/bindings.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/movement/copy.h"
#include "plan/passes.h"
#include "primitives/host_loop.h"

namespace ongrad {
namespace {

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(DType precision) : wanted_precision_(precision) {}

  DType precision() const override {
    return bfloat16_support() != Support::kNone ? wanted_precision_ : DType::kFloat32;
  }
  std::string_view device() const override { return "cpu"; }
  std::string_view kernel_set() const override { return name_of(active_isa()); }
  bool wants_idioms(DType dtype) const override { return is_tuned(dtype); }

  bool supports(const Primitive& primitive, const Values& inputs) const override {
    const Binding* binding = find_binding(primitive);
    return binding != nullptr && binding->supports(primitive, inputs);
  }

  bool accepts(const Primitive& primitive, size_t index, const Layout& input) const override {
    return binding_of(primitive).accepts(primitive, index, input);
  }

  Axes output_order(const Primitive& primitive, const Layouts& inputs) const override {
    return binding_of(primitive).output_order(inputs);
  }

  CheckStatus evaluate(const Primitive& primitive, const std::vector<Tensor>& inputs,
                       const std::vector<Tensor>& outputs) const override {
    std::vector<void*> operands;
    const auto layouts_of = [&](const std::vector<Tensor>& tensors) {
      Layouts layouts;
      for (const Tensor& tensor : tensors) {
        layouts.push_back(Layout::row_major(tensor.type()));
        operands.push_back(tensor.data());
      }
      return layouts;
    };
    const Layouts from = layouts_of(inputs);
    const Layouts to = layouts_of(outputs);
    CheckStatus status;
    operands.push_back(&status);
    if (const std::optional<Layout> view = primitive.view(from[0], outputs[0].type())) {
      operands[0] = inputs[0].data() + view->offset * size_of(view->dtype);
      run_kernel(copy_kernel(*view, to[0]), operands);
    } else if (const auto* host = primitive.as<HostLoop>()) {
      run_kernel({host->loop, 0, host->worker_scratch}, operands);
    } else {
      run_kernel(binding_of(primitive).kernel(primitive, from, to, DType::kFloat32), operands);
    }
    return status;
  }

  std::unique_ptr<Plan> compile(Schedule schedule, const PlanOptions& options) const override {
    std::vector<Kernel> kernels;
    for (Step& step : schedule.steps) {
      if (step.is_copy()) continue;
      const Kernel& kernel = kernels.emplace_back(kernel_for(step, precision()));
      step.needs = {kernel.shared_scratch, kernel.overwrites};
    }
    lay_out_memory(schedule, options);
    return std::make_unique<Executor>(schedule, std::move(kernels));
  }

 private:
  DType wanted_precision_;
};

}  // namespace

const Backend& cpu_backend(DType precision) {
  static const CpuBackend kFull(DType::kFloat32);
  static const CpuBackend kMixed(DType::kBFloat16);
  return precision == DType::kBFloat16 ? kMixed : kFull;
}

}  // namespace ongrad
