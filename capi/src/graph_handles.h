// The handles of graphs and of their parts.
#pragma once

#include <deque>
#include <mutex>
#include <unordered_map>

#include "building/session.h"
#include "handles.h"

namespace ongrad {

/// A slot of an operation that consumes a tensor.
struct InputSlot {
  const Operation* operation;
  size_t index;
};

struct ScopeInGraph {
  Scope scope;
  Retained graph;
};

}  // namespace ongrad

ONGRAD_HANDLE(ongrad_operation, const ongrad::Operation*);
ONGRAD_HANDLE(ongrad_output, ongrad::Output);
ONGRAD_HANDLE(ongrad_input, ongrad::InputSlot);
ONGRAD_HANDLE(ongrad_scope, ongrad::ScopeInGraph);
ONGRAD_HANDLE(ongrad_attributes, ongrad::Attributes);

namespace ongrad {

/// A graph, and one handle for each of its parts that a caller has seen.
class GraphState {
 public:
  std::shared_ptr<Builder> builder = std::make_shared<Builder>();
  Session session{builder};
  const Handle* handle = nullptr;

  // Only for operations whose transaction has succeeded. A missing output has a null handle.
  const ongrad_operation* handle_of(const Operation* operation) { return &parts_of(operation).operation; }
  const ongrad_output* handle_of(Output output) {
    return output ? &parts_of(output.operation).outputs[output.index] : nullptr;
  }
  const ongrad_input* handle_of(InputSlot input) { return &parts_of(input.operation).inputs[input.index]; }

  template <class Part>
  std::vector<Retained> list_of(const std::vector<Part>& parts) {
    std::vector<Retained> items;
    for (const Part& part : parts) items.push_back(retained(handle_of(part)));
    return items;
  }

 private:
  struct Parts {
    Parts(const Operation* source, const Handle* graph);

    ongrad_operation operation;
    std::deque<ongrad_output> outputs;
    std::deque<ongrad_input> inputs;
  };

  Parts& parts_of(const Operation* operation);

  std::mutex mutex_;
  std::unordered_map<const Operation*, Parts> parts_;
};

}  // namespace ongrad

ONGRAD_HANDLE(ongrad_graph, std::unique_ptr<ongrad::GraphState>);

namespace ongrad {

/// The graph of an operation, an output or an input.
template <class Part>
GraphState& graph_of(const Part* part) {
  unwrap(part);
  return *static_cast<const ongrad_graph*>(part->owner)->contents;
}

inline GraphState& graph_of(const ongrad_scope* scope) {
  return *static_cast<const ongrad_graph&>(*unwrap(scope).graph).contents;
}

inline Output output_or_none(const ongrad_output* output) { return output != nullptr ? unwrap(output) : Output(); }

/// From an output, a tensor or null.
Argument argument_of(const void* operand);
std::vector<Argument> arguments_of(const void* const* operands, uint64_t count);

/// Runs `build(scope)` as one transaction, and returns its result.
template <class Build>
auto in_scope(const ongrad_scope* handle, const Build& build) {
  const Scope& scope = unwrap(handle).scope;
  return scope.builder->transact([&] { return build(scope); });
}

/// An entry point whose result is the part of a graph that `build(scope)` adds.
template <class Part, class Build>
ongrad_error* add_part(const ongrad_scope* scope, const Part** result, const Build& build) {
  return answer(result, [&] { return graph_of(scope).handle_of(in_scope(scope, build)); });
}

}  // namespace ongrad
