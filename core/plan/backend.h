// The one interface between a schedule and the hardware that runs it. Nothing above core/backends knows of kernels.
#pragma once

#include <memory>
#include <string_view>

#include "plan/plan.h"
#include "program/target.h"

namespace ongrad {

class Backend : public Target {
 public:
  /// As `summary()` reports it.
  virtual std::string_view device() const = 0;
  /// What its products, convolutions and attention multiply float32 tensors in.
  virtual DType precision() const { return DType::kFloat32; }
  /// Two processes round alike if this is the same.
  virtual std::string_view kernel_set() const = 0;
  /// Allocates what a plan that writes the variable will need, so that `bytes_left` counts it.
  virtual void make_room_for(const Variable&) const {}
  /// How much more memory its plans can have.
  virtual int64_t bytes_left() const { return ongrad::bytes_left(); }

  /// Whether the primitive's kernel reads this input as it lies. If not, it gets a row-major copy.
  virtual bool accepts(const Primitive& primitive, size_t index, const Layout& input) const = 0;
  /// The order in which the kernel stores the axes of its outputs. Empty for row-major.
  virtual Axes output_order(const Primitive& primitive, const Layouts& inputs) const = 0;

  /// Whether an element-wise step may join a chain. One that a device leaves to the host would take the chain along.
  virtual bool fuses(const Step&) const { return true; }

  /// Chooses a kernel for each step, and calls `lay_out_memory`.
  virtual std::unique_ptr<Plan> compile(Schedule schedule, const PlanOptions& options) const = 0;
};

/// The CPU's, for the core's own small sums. plan/devices.h has the one that the caller chose.
/// With kBFloat16, it computes in that where the hardware can.
const Backend& default_backend(DType precision = DType::kFloat32);

/// The program must be for this back end, and outlive the plan.
std::unique_ptr<Plan> compile(Program& program, const Interface& interface, const PlanOptions& options = {},
                              const Backend& backend = default_backend());

}  // namespace ongrad
