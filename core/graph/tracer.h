// Walks a graph and lowers its nodes into a program, for the shapes of one call.
#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"
#include "graph/node.h"
#include "graph/write_order.h"
#include "plan/schedule.h"
#include "program/value.h"

namespace ongrad {

/// The running statistics that a training step would change.
struct Statistics {
  std::vector<Assignment> updates;
  bool has_computed_one = false;  // which is not stored, so that its update is lost
};

/// Lowers the operations of a graph into a program, for the shapes of one call.
class Tracer {
 public:
  /// `random_key` is a uint64 scalar. Without one, random operators draw the same numbers at every run.
  Tracer(const Graph& graph, Program& program, TrainingMode mode, Value random_key = {});

  /// Gives a tensor, usually an input, a value from the caller, after checking it against the tensor's type.
  void feed(Output tensor, Value value);
  /// The same, with no check.
  void give(Output tensor, Value value);
  /// Must come before `trace` for each tensor that will be differentiated against.
  void watch(Output tensor);
  /// Also traces `targets`, for their writes and checks.
  Values trace(const Outputs& outputs, const Operations& targets = {});

  /// Traces a subgraph of the operation that is being lowered. `iteration` tells its calls apart, for random numbers.
  Values call(const Operation& caller, const Subgraph& subgraph, const Values& inputs, uint64_t iteration = 0);

  /// Counts iterations that are about to be unrolled, over all the loops of the trace.
  void unroll(int64_t iterations);

  Program& program() const { return program_; }
  const TrainingMode& mode() const { return mode_; }
  Value random_key() const { return random_key_; }
  /// Different for each call of a subgraph, so that each draws other random numbers.
  uint64_t call_path() const { return call_path_; }
  /// Of a tensor that has been traced.
  Value value_of(Output tensor) const;
  /// Whether it has been traced, fed or given.
  bool has_value(Output tensor) const {
    const Values& outputs = states_[tensor.operation->id].outputs;
    return tensor.index < std::ssize(outputs) && outputs[tensor.index];
  }
  bool is_traced(const Operation& operation) const { return states_[operation.id].is_traced; }

  /// What `output` would be for `reader` if `tensors` had `values`. Writes along the way are dropped.
  Value trace_with(const Operation& reader, Output output, const Outputs& tensors, const Values& values) const;
  /// The gradients of the sum of `y`, with each of `xs` and `zs` taken as independent. None where there is no path.
  Values differentiate(Output y, const Outputs& xs, const Outputs& zs) const;

  /// For operations that write: the value that their write replaces, and the write itself.
  Value latest(const Operation& writer, const VariablePtr& variable) const;
  void write(const Operation& writer, const VariablePtr& variable, Value value);
  std::vector<Assignment> assignments() const { return writes_.assignments(); }

  /// The variable is null for a statistic that is not stored.
  void update_statistic(const VariablePtr& variable, const std::function<Value(Value)>& update);
  Statistics& statistics() { return statistics_; }

 private:
  struct State {
    bool is_traced = false;
    Values outputs;  // A tensor that was given its value has it from the start.
    std::vector<int> watched;
    Values rejoined;  // of a partitioned variable, for readers that see writes to its parts
  };

  void refuse_unsupported(const std::vector<bool>& needed) const;
  void trace_operation(const Operation& operation);
  Values lower(const Operation& operation);
  Values lower_flat_if(const Operation& operation);
  Value lower_stored(const Operation& operation);
  /// None unless the node can dequantize the file's own integers, in place of rounding their float twin.
  Value frozen_integers(const Operation& operation);
  Value input_of(const Operation& reader, Output input);
  Value rejoined(const Operation& reader, const Operation& join);
  /// Every value that reads of the tensor have seen. Only a variable that was written has more than one.
  Values versions_of(Output tensor) const;

  const Graph& graph_;
  Program& program_;
  TrainingMode mode_;
  Value random_key_;
  Tracer* outer_ = nullptr;
  const Operation* caller_ = nullptr;  // in the outer tracer's graph
  uint64_t call_path_ = 0;
  int64_t iterations_ = 0;
  std::vector<State> states_;
  Outputs given_;
  WriteOrder writes_;
  Statistics statistics_;
};

/// Checks a node against its schema, and lowers it. The tracer is null while the node is only being built.
Values lower_node(Program& program, Tracer* tracer, const Operation& operation, Values inputs);

/// A derived tensor, from the parameter that it follows.
Value derived(Value parameter, Derivation derivation, const Shape& shape);

/// The contents of a condition, which a guard then holds each run to.
bool is_true(Value condition);

/// `value` as `expected`, for data from the caller. `subject` names it in errors.
Value conform(Value value, const DeclaredType& expected, const std::string& subject);

}  // namespace ongrad
