#include "backends/cpu/checks.h"

#include <atomic>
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
    CheckStatus& status = *call.operand<CheckStatus>(3) = {.position = agrees ? -1 : 0};
    std::memcpy(&status.element, call.operands[0], std::min(bytes, sizeof(status.element)));
  }};
}

Kernel index_check_kernel(int64_t extent, int64_t count) {
  return {[=](const KernelCall& call) {
    const int64_t* indices = call.operand<int64_t>(0);
    const auto is_inside = [=](int64_t index) { return extent == kUnknownDim || (index >= -extent && index < extent); };
    std::atomic<bool> has_failed = false;
    call.for_each_range(count, 1, [&, size = extent](int64_t begin, int64_t end) {
      auto* checked = call.operand<int64_t>(1);
      bool all_inside = true;
      for (int64_t i = begin; i < end; ++i) {
        all_inside &= is_inside(indices[i]);
        checked[i] = !is_inside(indices[i]) ? 0 : indices[i] < 0 ? indices[i] + size : indices[i];
      }
      if (!all_inside) has_failed = true;
    });
    CheckStatus& status = *call.operand<CheckStatus>(2) = {};
    if (!has_failed) return;
    const int64_t* bad = std::find_if_not(indices, indices + count, is_inside);
    status = {bad - indices, static_cast<uint64_t>(*bad)};
  }};
}

}  // namespace ongrad
