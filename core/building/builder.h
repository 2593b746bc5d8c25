// Building a graph one operation at a time. All that is here and in the files beside it runs inside Builder::transact.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "graph/graph.h"
#include "graph/schema.h"

namespace ongrad {

/// A graph, with what only its building needs to know.
class Builder {
 public:
  struct Details {
    std::string device;
    bool is_trainable = false;  // of a variable
    bool is_statistic = false;  // of a variable: whether a live BatchNormalization updates it
    bool is_slot = false;       // of a variable: whether it is an optimizer's
    Output constraint = {};     // of a variable: what it becomes after an update, as a function of itself
  };

  /// Before a run that has `update`, `own` is computed, and `joint` is fed with what all the ranks make of that.
  struct Exchange {
    const Operation* update = nullptr;
    Outputs own = {}, joint = {};
    int64_t rank = 0;
    /// It calls `compute` itself, so that the other ranks learn of an error.
    std::function<std::vector<Tensor>(const std::function<std::vector<Tensor>()>& compute)> run = {};
    /// The same for the checks of the rest of the run, which all ranks must pass before any writes.
    std::function<void(const std::function<void()>& check)> agree = {};
  };

  /// With a variable's name, it decides what an initializer draws. With the count of runs, it decides their noise.
  struct Randomness {
    uint64_t seed = 0, runs = 0;
  };

  Randomness& randomness() { return randomness_; }
  std::vector<Exchange>& exchanges() { return exchanges_; }
  const std::shared_ptr<Graph>& graph() const { return graph_; }
  Details& details(const Operation& operation) { return details_[operation.id]; }

  /// Runs `body` under the graph's lock. If it throws, the graph is left as it was.
  template <class Body>
  decltype(auto) transact(const Body& body) {
    const auto lock = graph_->lock();
    const size_t count = graph_->operations().size();
    undo_.clear();
    try {
      return body();
    } catch (...) {
      roll_back(count);
      throw;
    }
  }

  void on_failure(std::function<void()> undo) { undo_.push_back(std::move(undo)); }

  /// Refuses an operation of another graph. `role` names it in the error.
  void require_own(const Operation& operation, std::string_view role) const;

  /// "operation:index", or "operation" for index 0.
  Output output_named(const std::string& name) const;

  /// `name`, or else the first of name_1, name_2... that is free.
  std::string unique_operation_name(const std::string& name) { return claim(operation_names_, name); }
  /// What that would give.
  std::string next_operation_name(const std::string& name) const { return first_free(operation_names_, name).first; }
  std::string unique_scope_name(const std::string& name) { return claim(scope_names_, name); }

  /// Names its outputs after it.
  const Operation& add(Operation operation, Details details);

 private:
  using Names = std::unordered_map<std::string, int>;  // for each, the last suffix that was tried

  /// With its suffix.
  static std::pair<std::string, int> first_free(const Names& names, const std::string& name);
  std::string claim(Names& names, const std::string& name);
  void roll_back(size_t count);

  std::shared_ptr<Graph> graph_ = std::make_shared<Graph>();
  std::vector<Details> details_;
  std::vector<Exchange> exchanges_;
  Randomness randomness_;
  Names operation_names_, scope_names_;
  std::vector<std::function<void()>> undo_;
};

/// An input of a new operation. A Tensor becomes a constant, of the dtype that the operator needs there.
using Argument = std::variant<Output, Tensor>;

/// Says how new operations are named, and what they wait for.
struct Scope {
  Scope() = default;
  // It is no aggregate, since GCC 12 can destroy a member of one twice if building the next throws.
  Scope(std::shared_ptr<Builder> builder, std::string prefix = {}, std::string op_name = {},  // NOLINT(*-explicit-*)
        std::string device = {})
      : builder(std::move(builder)),
        prefix(std::move(prefix)),
        op_name(std::move(op_name)),
        device(std::move(device)) {}

  std::shared_ptr<Builder> builder;
  std::string prefix;   // empty, or ending in "/"
  std::string op_name;  // in place of the operator's name
  std::string device;
  Operations control_inputs;
  bool is_in_layer = false;  // See Operation::follows_run.

  Scope sub_scope(const std::string& name) const;
  Scope with_op_name(const std::string& name) const;
  Scope with_device(const std::string& name) const;
  Scope with_control_inputs(const Operations& more) const;
  /// This scope, with `fallback` as the name of operations unless it has one.
  Scope naming(const std::string& fallback) const { return op_name.empty() ? with_op_name(fallback) : *this; }

  /// Any operator, at its newest opset. "domain.Name" says its domain, as one of the host's needs.
  const Operation& add(std::string_view type, const std::vector<Argument>& inputs, Attributes attributes = {}) const;
  const Operation& add(const std::shared_ptr<const Schema>& schema, const std::vector<Argument>& inputs,
                       Attributes attributes = {}) const;

  Output input(DeclaredType type) const;
  Output constant(const Tensor& value) const;
  Output variable(const Tensor& initial, bool is_trainable) const;
  /// A Tensor becomes a constant of `dtype`, if it can without more loss than rounding.
  Output output_of(const Argument& argument, std::optional<DType> dtype, std::string_view role) const;
};

}  // namespace ongrad
