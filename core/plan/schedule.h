// A program on its way to becoming a plan: steps over buffers. The passes below run in this order.
#pragma once

#include <vector>

#include "program/program.h"

namespace ongrad {

struct Assignment {
  VariablePtr variable;
  Value value;
};

/// The part of a program that a plan runs.
struct Interface {
  /// Supplied by the caller at each run. Any value may be one, not only a parameter.
  Values arguments;
  Values results;
  Values checks;
  /// All take effect together, after the checks, and no read sees them.
  std::vector<Assignment> assignments;
};

/// Each optimisation can be turned off, and none changes the results.
struct PlanOptions {
  bool fold_constants = true;
  bool fuse_elementwise = true;
  bool write_in_place = true;
};

struct Buffer {
  enum class Home { kArena, kArgument, kResult, kVariable, kConstant };

  Home home;
  size_t bytes;
  size_t position = 0;  // the offset in the arena, or the index of the argument or result
  Tensor storage = {};  // of a variable or a constant
};

struct Location {
  int buffer;
  Layout layout;

  bool operator==(const Location&) const = default;
};

struct Step {
  const Primitive* primitive;  // null for a copy, and for a fused chain
  std::vector<Location> inputs;
  std::vector<Location> outputs;  // each a whole buffer
  Origin origin;
  Kernel kernel = {};
  size_t scratch_offset = 0;

  bool is_copy() const { return primitive == nullptr && !kernel.run; }
  bool can_fail() const { return primitive != nullptr && primitive->can_fail(); }
};

struct Schedule {
  std::vector<Buffer> buffers;
  std::vector<Step> steps;
  size_t arena_bytes = 0;
};

/// Expands composites, turns views into strides, and copies wherever a kernel does not accept those.
/// Results and assignments become copies at the end.
Schedule place(Program& program, const Interface& interface, const PlanOptions& options);

void remove_dead_steps(Schedule& schedule);

/// Joins element-wise steps that walk memory in the same order.
void fuse_elementwise(Schedule& schedule);

/// Prepares the kernel of each step that is not a copy.
void bind_kernels(Schedule& schedule);

/// Lets steps write straight to results and variables, where that is safe, and drops the copies.
void elide_final_copies(Schedule& schedule);

/// Gives each intermediate, and each kernel's scratch, an offset in the arena.
void assign_offsets(Schedule& schedule, const PlanOptions& options);

}  // namespace ongrad
