#include "backends/cpu/isa.h"

#include <array>
#include <atomic>
#include <cstdlib>
#include <optional>
#include <string>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "base/error.h"

namespace ongrad {
namespace {

Isa default_isa() {
  const std::vector<Isa> available = available_isas();
  const char* setting = std::getenv("ONGRAD_ISA");
  if (setting == nullptr || *setting == '\0') return available.back();
  std::vector<std::string> names;
  for (const Isa isa : available) {
    if (name_of(isa) == setting) return isa;
    names.emplace_back(name_of(isa));
  }
  fail(ErrorCode::kInvalidArgument, "ONGRAD_ISA is ", in_quotes(setting), ", but this processor runs ",
       quoted_list(names));
}

std::atomic<std::optional<Isa>> chosen_isa;
std::atomic<bool> emulates_bfloat16 = false;

bool has_bfloat16_instructions() {
#if defined(__x86_64__)
  return active_isa() == Isa::kAvx512 && __builtin_cpu_supports("avx512bf16");
#elif defined(__linux__)
  constexpr unsigned long kBf16 = 1 << 14;  // HWCAP2_BF16, which older headers lack
  return active_isa() == Isa::kNeon && (getauxval(AT_HWCAP2) & kBf16) != 0;
#else
  return false;
#endif
}

}  // namespace

std::string_view name_of(Isa isa) {
  constexpr std::array<std::string_view, 5> kNames{"reference", "sse", "avx2", "avx512", "neon"};
  return kNames[static_cast<size_t>(isa)];
}

std::vector<Isa> available_isas() {
#if defined(__x86_64__)
  // Each line tests all that Highway's target may use, as the build configures it.
  std::vector<Isa> isas{Isa::kReference};
  if (!__builtin_cpu_supports("ssse3") || !__builtin_cpu_supports("sse4.1") || !__builtin_cpu_supports("sse4.2"))
    return isas;
  isas.push_back(Isa::kSse);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2")) {
    return isas;
  }
  isas.push_back(Isa::kAvx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd")) {
    isas.push_back(Isa::kAvx512);
  }
  return isas;
#else
  return {Isa::kReference, Isa::kNeon};
#endif
}

Isa active_isa() {
  if (const std::optional<Isa> chosen = chosen_isa.load()) return *chosen;
  static const Isa fallback = default_isa();
  return fallback;
}

void set_active_isa(Isa isa) { chosen_isa = isa; }

Support bfloat16_support() {
  if (emulates_bfloat16 && (active_isa() == Isa::kSse || active_isa() == Isa::kNeon)) return Support::kEmulated;
  return has_bfloat16_instructions() ? Support::kNative : Support::kNone;
}

void set_emulates_bfloat16(bool emulates) { emulates_bfloat16 = emulates; }

}  // namespace ongrad
