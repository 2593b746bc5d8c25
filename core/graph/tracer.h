#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "graph/graph.h"
#include "plan/schedule.h"
#include "program/value.h"

namespace ongrad {

class Options;

/// How BatchNormalization and Dropout behave. Where a field is empty, they do what the file says.
struct TrainingMode {
  std::optional<bool> live_batch_norm;
  std::optional<bool> dropout;

  static TrainingMode inference() { return {false, false}; }
  /// Reads the options "batch_norm" and "dropout".
  static TrainingMode from(Options& options);
  bool operator==(const TrainingMode&) const = default;
};

/// Lowers the operations of a graph into a program, for the shapes of one call.
class Tracer {
 public:
  /// `random_key` is a uint64 scalar. Without one, random operators draw the same numbers at every run.
  Tracer(const Graph& graph, Program& program, TrainingMode mode, Value random_key = {});

  /// Checks the value against the input's declared type. It converts between floats, and between integers.
  void feed(const Operation& input, Value value);
  /// Must come before `trace` for each tensor that will be differentiated against.
  void watch(Output output);
  Values trace(const Outputs& outputs);

  Program& program() const { return program_; }
  const TrainingMode& mode() const { return mode_; }
  Value random_key() const { return random_key_; }

  void update_statistic(const VariablePtr& variable, const std::function<Value(Value)>& update);
  const std::vector<Assignment>& statistics() const { return statistics_; }

 private:
  struct State {
    Value fed;
    Values outputs;  // empty until traced
    std::vector<int> watched;
  };

  void refuse_unsupported(const std::vector<bool>& needed) const;
  Values lower(const Operation& operation);

  const Graph& graph_;
  Program& program_;
  TrainingMode mode_;
  Value random_key_;
  std::vector<State> states_;
  std::vector<Assignment> statistics_;
};

/// `value` as `expected`, for data from the caller. `subject` names it in errors.
Value conform(Value value, const DeclaredType& expected, const std::string& subject);

}  // namespace ongrad
