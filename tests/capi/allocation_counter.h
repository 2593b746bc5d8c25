#pragma once

#include <cstdint>

/// How many times any thread of this process has asked the C heap for memory, which `new` does too.
int64_t allocations_so_far();
