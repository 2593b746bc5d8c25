// The back end for a Vulkan device. It takes the layouts that the CPU's kernels do, so any step can run on either.
#pragma once

#include "backends/cpu/backend.h"
#include "backends/vulkan/device.h"
#include "backends/vulkan/script.h"

namespace ongrad::vulkan {

class VulkanBackend : public Backend {
 public:
  explicit VulkanBackend(Device& device);

  std::string_view device() const override { return device_.connection.adapter.name; }
  std::string_view kernel_set() const override { return kernel_set_; }
  int64_t bytes_left() const override {
    return std::min(device_.allocator.bytes_left(), device_.connection.adapter.budget_left());
  }
  void make_room_for(const Variable& variable) const override { device_.copy_of(variable); }
  bool is_lost() const { return device_.connection.is_lost(); }

  bool supports(const Primitive& primitive, const Values& inputs) const override;
  bool wants_idioms(DType dtype) const override { return cpu_.wants_idioms(dtype); }
  CheckStatus evaluate(const Primitive& primitive, const std::vector<Tensor>& inputs,
                       const std::vector<Tensor>& outputs) const override {
    return cpu_.evaluate(primitive, inputs, outputs);
  }
  bool accepts(const Primitive& primitive, size_t index, const Layout& input) const override {
    return cpu_.accepts(primitive, index, input);
  }
  Axes output_order(const Primitive& primitive, const Layouts& inputs) const override {
    return cpu_.output_order(primitive, inputs);
  }
  bool fuses(const Step& step) const override;
  std::unique_ptr<Plan> compile(Schedule schedule, const PlanOptions& options) const override;

 protected:
  /// Tests reorder the script, or shrink its blocks.
  virtual Script script_for(Schedule& schedule, const PlanOptions& options, const DeviceRules& rules) const {
    return write_script(schedule, options, rules);
  }

 private:
  Device& device_;
  const Backend& cpu_ = cpu_backend(DType::kFloat32);
  std::string kernel_set_;
};

}  // namespace ongrad::vulkan
