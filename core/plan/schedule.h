// A program on its way to becoming a plan: steps over buffers, as plain data that any pass or back end can read.
#pragma once

#include <variant>
#include <vector>

#include "plan/element_chain.h"
#include "plan/memory.h"
#include "program/program.h"

namespace ongrad {

struct HostLoop;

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
  /// The plan computes the second of each pair in place of the first.
  std::vector<std::pair<Value, Value>> substitutes = {};
  /// Whether results may lie in the workspace, where they last only until its next run. Gradients then take the room
  /// that the activations leave.
  bool lends_results = false;
  /// How many of the first lent results the host will read. A device keeps the others until something does.
  size_t read_results = SIZE_MAX;
};

/// Each optimisation can be turned off, and none changes the results.
struct PlanOptions {
  bool fold_constants = true;
  bool fuse_elementwise = true;
  bool write_in_place = true;
  bool reads_packed = true;  // rather than a float32 copy of a packed matrix
  bool recompute = false;
};

struct Buffer {
  enum class Home { kArena, kArgument, kResult, kStatus, kVariable, kConstant };

  Home home;
  size_t bytes;
  size_t position = 0;  // the offset in the arena, or the index of the argument, the result or the check
  Tensor constant = {};
  VariablePtr variable = {};
};

struct Location {
  int buffer;
  Layout layout;

  bool operator==(const Location&) const = default;
};

/// From its one input to its one output, whatever their strides.
struct Copy {};

/// The back end's kernel for a primitive.
struct PrimitiveCall {
  const Primitive* primitive;
};

/// A plain loop on the host, whose operands are row-major.
struct HostCall {
  const HostLoop* loop;
};

struct Step {
  std::variant<Copy, ElementChain, PrimitiveCall, HostCall> work;
  std::vector<Location> inputs;
  std::vector<Location> outputs;  // Each is a whole buffer. The last of a check is its CheckStatus.
  Origin origin;
  MemoryNeeds needs = {};
  size_t scratch_offset = 0;

  bool is_copy() const { return std::holds_alternative<Copy>(work); }
  /// Null unless it is a PrimitiveCall.
  const Primitive* primitive() const {
    const auto* call = std::get_if<PrimitiveCall>(&work);
    return call != nullptr ? call->primitive : nullptr;
  }
  bool is_check() const { return primitive() != nullptr && primitive()->is_check(); }
};

/// Every check and every call of the host comes before the first step that writes a variable.
struct Schedule {
  std::vector<Buffer> buffers;
  std::vector<Step> steps;
  std::vector<const Instruction*> checks;
  size_t argument_count = 0;
  TensorTypes result_types;
  std::vector<VariablePtr> assigned;
  size_t arena_bytes = 0;
  bool lends_results = false;
  std::vector<size_t> result_offsets;  // in the arena, if it does
  size_t read_results = SIZE_MAX;
};

Layouts layouts_of(const std::vector<Location>& locations);
/// For an element-wise step that was not fused.
ElementChain one_link_chain(ElementOp op, const Layouts& inputs, const Layout& output);
/// For the profiler.
double bytes_touched_by(const Step& step, const Schedule& schedule);

}  // namespace ongrad
