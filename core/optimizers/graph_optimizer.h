// An optimizer that adds its updates to a built graph, as TensorFlow's do.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "building/gradients.h"
#include "optimizers/update_operation.h"

namespace ongrad {

class Communicator;

/// A request for the gradients of variables, with TensorFlow's options.
struct VariableGradientRequest {
  GradientRequest request;
  /// With no sources, take only the trainable variables that the targets read, rather than all.
  bool takes_only_read = false;
  bool is_divided_among_ranks = false;

  /// Options: "sparse", "only_read", "gate_gradients", "aggregation_method", "scale_loss_by_num_replicas".
  static VariableGradientRequest from_json(std::string_view json);
};

/// An optimizer as operations of built graphs, with variables of those graphs as its slots.
/// The calls that take a scope run inside Builder::transact.
class GraphOptimizer {
 public:
  explicit GraphOptimizer(std::shared_ptr<const Optimizer> rule) : rule_(std::move(rule)) {}
  const std::shared_ptr<const Optimizer>& rule() const { return rule_; }

  /// Supplies one of the rule's bound settings, for updates that are built from now on.
  void bind(const std::string& name, Argument scalar, std::shared_ptr<Builder> owner);

  /// Updates that are built from now on take the sums of all ranks' gradients.
  void set_communicator(std::shared_ptr<Communicator> communicator);
  /// It may be null.
  std::shared_ptr<Communicator> communicator() const;

  /// Partitioned variables stand for their parts.
  std::vector<Gradient> compute_gradients(const Scope& scope, VariableGradientRequest wanted) const;
  /// Updates each variable that has a gradient, and adds 1 to `global_step` if there is one.
  const Operation& apply_gradients(const Scope& outer, const std::vector<Gradient>& gradients, Output global_step);

  /// None if the variable has no such slot yet.
  Output slot(Output variable, const std::string& name) const;
  /// Sorted, and empty before the first update is built.
  Strings slot_names() const;
  /// All its state in one graph, sorted by name.
  Outputs variables(const Builder& builder) const;

 private:
  struct State {
    std::shared_ptr<Builder> builder;
    std::map<std::string, Output> slots;
  };

  struct Binding {
    Argument scalar;
    std::shared_ptr<Builder> owner;  // keeps an Output alive
  };

  const State& state_of(const Scope& scope, Output variable, const std::map<std::string, Output>& bound);
  Output clock_in(const std::shared_ptr<Builder>& builder);
  const Operation& add_joint_update(const Scope& scope, UpdateOperation update) const;
  std::map<std::string, Output> bound_settings(const Scope& scope) const;

  std::shared_ptr<const Optimizer> rule_;
  mutable std::recursive_mutex mutex_;
  std::shared_ptr<Communicator> communicator_;
  std::map<std::string, Binding> bindings_;
  std::map<const Operation*, State> states_;
  std::map<std::shared_ptr<Builder>, Output> clocks_;  // of the schedule, in each graph
};

}  // namespace ongrad
