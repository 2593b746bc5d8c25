#include "backends/cpu/checks.h"

#include <cstring>

#include "program/primitive.h"

namespace ongrad {

Kernel first_false_kernel(const Layouts& inputs) {
  return {[count = inputs[0].count(), shown = inputs.size() - 1,
           size = size_of(inputs.back().dtype)](const KernelCall& call) {
    const uint8_t* flags = call.operand<uint8_t>(0);
    const int64_t position = std::find(flags, flags + count, 0) - flags;
    CheckStatus& status = *call.operand<CheckStatus>(shown + 2) = {};
    if (position == count) return;
    status.position = position;
    std::memcpy(&status.element, call.operand<std::byte>(shown) + position * size, size);
  }};
}

Kernel guard_kernel(size_t bytes) {
  return {[bytes](const KernelCall& call) {
    const bool agrees = std::memcmp(call.operands[0], call.operands[1], bytes) == 0;
    *call.operand<CheckStatus>(3) = agrees ? CheckStatus() : CheckStatus{.position = 0};
  }};
}

Kernel index_check_kernel(int64_t extent, int64_t count) {
  return {[=](const KernelCall& call) {
    CheckStatus status;
    for (int64_t i = 0; i < count; ++i) {
      const int64_t index = call.operand<int64_t>(0)[i];
      const bool is_inside = extent == kUnknownDim || (index >= -extent && index < extent);
      if (!is_inside && !status.has_failed()) status = {i, static_cast<uint64_t>(index)};
      call.operand<int64_t>(1)[i] = !is_inside ? 0 : index < 0 ? index + extent : index;
    }
    *call.operand<CheckStatus>(2) = status;
  }};
}

}  // namespace ongrad
