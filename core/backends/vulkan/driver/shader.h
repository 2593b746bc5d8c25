// What decides a pipeline. Sizes and strides are not among it, so one pipeline serves every shape.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ongrad::vulkan {

/// A call of one of the functions of chain.comp.
struct Call {
  std::string_view function;
  std::vector<int> arguments;  // the position of an earlier call, for its result, or a `literal`

  static int literal(int64_t number) { return ~static_cast<int>(number); }
  auto operator<=>(const Call&) const = default;
};

struct Shader {
  std::string_view name;                 // of a file in shaders/
  std::vector<uint32_t> constants = {};  // by their ids
  std::vector<Call> calls = {};          // of a chain

  auto operator<=>(const Shader&) const = default;
};

/// The build generates this, from the files in spirv/.
std::span<const uint32_t> spirv_of(std::string_view name);

/// chain.comp, with these calls as the body of its function `chain`.
std::vector<uint32_t> spliced_chain(const std::vector<Call>& calls);

}  // namespace ongrad::vulkan
