#pragma once

#include <cstdint>

/// How many times any thread of this process has asked for memory. Under a sanitizer, only `new` counts.
int64_t allocations_so_far();

/// Makes the `new` that comes after so many others fail, once. Returns whether the one that was set before has failed.
bool fail_allocation_after(int64_t count);
inline constexpr int64_t kNever = INT64_MAX;
