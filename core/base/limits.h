// Input past these limits is refused. docs/reliability.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace ongrad {

inline constexpr size_t kMaxRank = 64;  // the most that its limit can be set to
/// Bounds every dimension and element count, so that sums and byte sizes of them cannot overflow.
inline constexpr int64_t kMaxElements = int64_t{1} << 48;
inline constexpr int64_t kMaxOutputs = 1 << 20;  // of one operation
inline constexpr int kMaxThreads = 256;

/// These hold for the whole process, which can change them.
enum class Limit { kNesting, kRank, kNodes, kIterations, kMemory };

int64_t limit_of(Limit limit);
/// `subject` says what the amount is of, as in "the tensor's axes".
void require_within(Limit limit, int64_t amount, std::string_view subject);

/// By name, as JSON objects. Setting changes those that it names, or none if one is out of range.
std::string limits_json();
void set_limits(std::string_view json);

}  // namespace ongrad
