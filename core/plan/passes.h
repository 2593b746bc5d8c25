// The passes that make and rewrite a schedule. `compile` in plan/plan.cc runs them in this order.
#pragma once

#include "plan/schedule.h"

namespace ongrad {

class Backend;

/// Decomposes what the back end has no kernel for, turns views into strides, and copies wherever a kernel does not
/// accept those. Results and assignments become copies at the end.
Schedule place(Program& program, const Interface& interface, const PlanOptions& options, const Backend& backend);

void remove_dead_steps(Schedule& schedule);

/// Joins element-wise steps that walk memory in the same order into chains.
void fuse_elementwise(Schedule& schedule, const Backend& backend);

/// Keeps few of the buffers that the gradient's steps read, and runs the steps that made the others again.
void recompute_activations(Schedule& schedule);

/// A back end calls this once it has set the `needs` of each step that is not a copy. Steps then write straight to
/// results and variables where that is safe, which drops copies and no other step, and each intermediate and each
/// kernel's scratch has an offset in the arena. None crosses a multiple of `block_bytes`, unless it is larger.
void lay_out_memory(Schedule& schedule, const PlanOptions& options, size_t block_bytes = SIZE_MAX);

}  // namespace ongrad
