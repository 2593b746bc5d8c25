// For each primitive that the processor runs whole: its kernel, and the layouts that the kernel reads and writes.
#pragma once

#include <functional>

#include "backends/cpu/kernel.h"
#include "plan/schedule.h"

namespace ongrad {

/// Unless it says otherwise, a kernel suits all inputs, reads them contiguous, and writes row-major outputs.
struct Binding {
  std::function<Kernel(const Primitive&, const Layouts& inputs, const Layouts& outputs, DType precision)> kernel;
  bool (*supports)(const Primitive&, const Values& inputs) = [](const Primitive&, const Values&) { return true; };
  bool (*accepts)(const Primitive&, size_t index, const Layout& input) =
      [](const Primitive&, size_t, const Layout& input) { return input.is_contiguous(); };
  Axes (*output_order)(const Layouts& inputs) = [](const Layouts&) { return Axes(); };
};

/// Null if there is none.
const Binding* find_binding(const Primitive& primitive);
const Binding& binding_of(const Primitive& primitive);

Kernel kernel_for(const Step& step, DType precision = DType::kFloat32);

}  // namespace ongrad
