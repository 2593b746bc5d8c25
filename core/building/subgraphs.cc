#include "building/subgraphs.h"

#include <algorithm>

#include "base/error.h"
#include "ops/registry.h"

namespace ongrad {
namespace {

/// Copies operations into a subgraph. ONNX wants names that no enclosing graph has, so each gets a prefix.
class SubgraphCopier {
 public:
  /// Gives, for a tensor that is not copied, the one of the enclosing graph that stands in its place.
  using Capture = std::function<Output(Output)>;

  SubgraphCopier(const std::string& prefix, Capture capture) : prefix_(prefix), capture_(std::move(capture)) {}

  Output of(Output source) {
    if (!source) return source;
    if (const auto found = copies_.find(source); found != copies_.end()) return found->second;
    return copies_[source] = borrow(capture_(source));
  }

  void copy(const Operation& source) {
    if (source.stands_for) {
      copies_[source.output()] = borrow(capture_(source.stands_for));
      return;
    }
    Operation operation = source;
    operation.name = prefix_ + source.name;
    operation.control_inputs.clear();
    for (std::string& name : operation.output_names) name.insert(0, prefix_);
    for (Outputs* tensors : {&operation.inputs, &operation.captures}) {
      for (Output& tensor : *tensors) tensor = of(tensor);
    }
    for (Attribute& attribute : operation.attributes) {
      if (auto* nested = std::get_if<SubgraphPtr>(&attribute.value)) *nested = copy_nested(**nested);
    }
    const Operation& added = subgraph_->graph.add(std::move(operation));
    for (int i = 0; i < added.output_count(); ++i) copies_[source.output(i)] = added.output(i);
  }

  /// An output of a subgraph must be made by one of its own nodes, and listed once.
  Output result(Output source) {
    Operation identity;
    identity.type = "Identity";
    identity.opset = kNewestOpset;
    identity.schema = operator_registry().find(identity.type);
    identity.name = text_of(prefix_, "result:", subgraph_->outputs.size());
    identity.inputs = {of(source)};
    identity.output_names = {identity.name};
    identity.output_types = {source.type()};
    return subgraph_->graph.add(std::move(identity)).output();
  }

  SubgraphPtr finish(const Outputs& inputs, const Outputs& outputs, bool wraps_outputs) {
    for (const Output input : inputs) subgraph_->inputs.push_back(of(input));
    for (const Output output : outputs) {
      subgraph_->outputs.push_back(wraps_outputs ? result(output) : of(output));
      subgraph_->output_types.push_back(output.type());
    }
    return subgraph_;
  }

 private:
  Output borrow(Output outer) {
    Operation operation;
    operation.kind = Operation::Kind::kInput;
    operation.name = outer.name();
    operation.output_names = {outer.name()};
    operation.output_types = {outer.type()};
    operation.stands_for = outer;
    return subgraph_->graph.add(std::move(operation)).output();
  }

  SubgraphPtr copy_nested(const Subgraph& nested) {
    SubgraphCopier inner(prefix_, [this](Output tensor) { return of(tensor); });
    for (const Operation& operation : nested.graph.operations()) inner.copy(operation);
    return inner.finish(nested.inputs, nested.outputs, false);
  }

  const std::string& prefix_;
  Capture capture_;
  std::shared_ptr<Subgraph> subgraph_ = std::make_shared<Subgraph>();
  ByTensor<Output> copies_;
};

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

SubgraphPtr subgraph_of(const Graph& graph, const Block& block, const std::string& prefix, Operation& owner) {
  SubgraphCopier copier(prefix, [&](Output tensor) { return add_once(owner.captures, tensor), tensor; });
  for (const Output argument : block.arguments) copier.copy(*argument.operation);
  const std::vector<bool> is_needed = graph.upstream_of(block.results);
  for (auto operation = graph.operations().begin() + block.first; operation != graph.operations().end(); ++operation) {
    if (!is_needed[operation->id] || operation->kind != Operation::Kind::kNode) continue;
    require(!operation->schema->is_stateful && operation->schema->captures == nullptr, operation->description(),
            " cannot be inside a branch or a loop; build it outside, from their results");
    for (const Operation* earlier : operation->control_inputs) {
      if (earlier->id < block.first) add_once(owner.control_inputs, earlier);
    }
    copier.copy(*operation);
  }
  return copier.finish(block.arguments, block.results, true);
}

}  // namespace ongrad
