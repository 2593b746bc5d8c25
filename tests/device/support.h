// These tests run on the device that ONGRAD_DEVICE chooses, or else on a software one.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "../core/support.h"
#include "backends/vulkan/backend.h"
#include "base/error.h"
#include "plan/devices.h"

namespace ongrad::vulkan {

inline std::string tested_name() {
  const char* chosen = std::getenv("ONGRAD_DEVICE");
  return std::string(device_backend(chosen != nullptr ? chosen : "software").device());
}

inline Adapter tested_adapter() {
  const std::vector<Adapter> adapters = list_adapters();
  return *std::ranges::find(adapters, tested_name(), &Adapter::name);
}

/// Each of its tensors has a buffer to itself, so the validation layers can tell a shader that passes an end.
inline Device& isolating_device() {
  static auto* const device = new Device(tested_adapter(), true);
  return *device;
}

inline Device& pooling_device() {
  static auto* const device = new Device(tested_adapter());
  return *device;
}

/// Puts a function in place of one of Vulkan's, while it lives.
template <class Pointer>
class Replaced {
 public:
  Replaced(Pointer& slot, std::type_identity_t<Pointer> replacement) : slot_(slot) {
    real = std::exchange(slot, replacement);
  }
  ~Replaced() { slot_ = real; }
  Replaced(const Replaced&) = delete;
  Replaced& operator=(const Replaced&) = delete;

  static inline Pointer real = nullptr;

 private:
  Pointer& slot_;
};

/// The message of what it throws.
inline std::string failure_in(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "no failure";
}

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

}  // namespace ongrad::vulkan
