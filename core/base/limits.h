// Input past these limits is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ongrad {

inline constexpr size_t kMaxRank = 32;
/// Bounds every dimension and element count, so that sums and byte sizes of them cannot overflow.
inline constexpr int64_t kMaxElements = int64_t{1} << 48;
inline constexpr int64_t kMaxOutputs = 1 << 20;     // of one operation
inline constexpr int kMaxNesting = 32;              // of subgraphs and calls of local functions
inline constexpr int64_t kMaxOperations = 1 << 22;  // of a model, with its functions inlined
inline constexpr int64_t kMaxIterations = 100'000;  // of one loop, which is unrolled
inline constexpr int kMaxThreads = 256;

}  // namespace ongrad
