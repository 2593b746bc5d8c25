// From a draft to a graph.
#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/limits.h"
#include "onnx/document.h"
#include "onnx/node_count.h"
#include "onnx/node_order.h"
#include "onnx/ports.h"
#include "onnx/stored_levels.h"
#include "ops/registry.h"
#include "primitives/checks.h"

namespace ongrad::onnx {
namespace {

using Names = std::unordered_set<std::string>;

/// What all the graphs of a file share.
struct File {
  std::vector<FunctionDraft>& functions;
  Grids grids;       // of the main graph's tensors that have real values
  Names taken = {};  // in the main graph
  int64_t operation_count = 0;
  Outputs defaults = {};
};

struct Context;

/// An attribute, with the context of the node that spelled it out. References inside a graph mean what they do there.
struct Given {
  AttributeDraft* attribute = nullptr;
  const Context* context = nullptr;
};

/// What the nodes of a graph, or of one call of a function, are read under.
struct Context {
  Opsets opsets;
  std::map<std::string, Given> call_attributes = {};
  bool is_in_function = false;  // whose tensors every call shares, so that they are no weights
};

Operation source_operation(Operation::Kind kind, const std::string& name) {
  Operation operation;
  operation.kind = kind;
  operation.name = name;
  operation.output_names = {name};
  return operation;
}

Operation input_operation(const PortDraft& port) {
  Operation operation = source_operation(Operation::Kind::kInput, port.name);
  operation.output_types = {type_of(port)};
  return operation;
}

/// Whether a derived tensor can be computed from this one. An edit may have replaced either.
bool can_derive(const TensorDraft& tensor, const Variable& original) {
  Shape shape = tensor.value.shape();
  if (tensor.provenance.derivation == Derivation::kTranspose) std::ranges::reverse(shape);
  if (tensor.provenance.derivation == Derivation::kRepeatRows && !shape.empty()) shape[0] = 1;
  return is_float(tensor.dtype) && original.dtype == tensor.dtype && original.shape() == shape;
}

/// For a DequantizeLinear that is given real values.
void round_in_place_of_dequantizing(Operation& operation, const QuantizationGrid& grid) {
  operation.on_integers = std::make_shared<const Operation>(operation);
  operation.schema = operator_registry().find("FakeQuantize");
  operation.attributes = {{"lowest", grid.lowest}, {"highest", grid.highest}, {"axis", grid.axis.value_or(0)}};
}

/// Fills one graph: the main one, a subgraph, or one call's copy of a function.
class Linker {
 public:
  Linker(File& file, Graph& graph, const Context& context) : file_(file), graph_(graph), context_(context) {}

  /// For a subgraph of `owner`, which is about to join the graph of `outer`.
  Linker(Linker& outer, Operation& owner, Graph& graph, const Context& context)
      : file_(outer.file_), graph_(graph), context_(context), outer_(&outer), owner_(&owner), depth_(outer.depth_ + 1) {
    require_within(Limit::kNesting, depth_, "its subgraphs and calls of functions, within each other,");
  }

  void link_graph(GraphDraft& draft, Outputs& inputs, Outputs& outputs) {
    for (const bool is_derived : {false, true}) {
      for (const TensorDraft& tensor : draft.initializers) {
        if (is_derived != tensor.provenance.follows.empty()) add_initializer(tensor);
      }
    }
    for (const PortDraft& port : draft.inputs) {
      require(!port.name.empty(), "an input has no name");
      if (const Output stored = graph_.find(port.name)) {
        if (outer_ == nullptr && stored.operation->variable) file_.defaults.push_back(stored);
        continue;
      }
      Operation input = input_operation(port);
      const DType dtype = input.output_types[0].dtype;
      if (outer_ == nullptr && !is_supported(dtype))
        input.unsupported = dtype == DType{} ? "only tensors, sequences, maps and optionals are supported"
                                             : text_of(dtype, " is not supported");
      inputs.push_back(add(std::move(input)));
    }
    link_nodes(draft.nodes);
    for (const PortDraft& port : draft.outputs) outputs.push_back(required_tensor(port.name, "an output"));
  }

 private:
  Output add(Operation operation) {
    // The count beforehand leaves out what subgraphs borrow.
    require_within(Limit::kNodes, ++file_.operation_count / kOperationsPerNode, "its nodes and tensors");
    return graph_.add(std::move(operation)).output();
  }

  /// Lets this graph read a tensor of the enclosing one.
  Output borrow(Output outer, const std::string& name) {
    if (std::ranges::count(owner_->captures, outer) == 0) owner_->captures.push_back(outer);
    Operation operation = source_operation(Operation::Kind::kInput, name);
    operation.stands_for = outer;
    return add(std::move(operation));
  }

  Output find(const std::string& name) {
    if (const Output own = graph_.find(name); own || outer_ == nullptr || is_function_) return own;
    const Output outer = outer_->find(name);
    return outer ? borrow(outer, name) : outer;
  }

  bool is_absent(const std::string& name) const {
    if (is_function_ || outer_ == nullptr) return absent_.contains(name);
    return !graph_.find(name) && outer_->is_absent(name);
  }

  Output required_tensor(const std::string& name, const std::string& user) {
    const Output tensor = find(name);
    if (!tensor) fail(ErrorCode::kInvalidModel, user, " needs the tensor ", in_quotes(name), ", which nothing makes");
    return tensor;
  }

  /// Adds a stored tensor to the main graph, under a name that is free there. This graph knows it as `local_name`.
  Output hoist(Operation operation, const TensorDraft& tensor, const std::string& local_name) {
    if (outer_ != nullptr) return borrow(outer_->hoist(std::move(operation), tensor, ""), local_name);
    std::string name = operation.output_names[0];
    for (int n = 2; !file_.taken.insert(name).second; ++n) name = text_of(operation.output_names[0], "#", n);
    operation.output_names = {name};
    operation.variable = std::make_shared<Variable>(name, tensor.value, tensor.dtype);
    return add(std::move(operation));
  }

  void add_initializer(const TensorDraft& tensor) {
    require(!tensor.name.empty(), "an initializer has no name");
    Operation operation = source_operation(Operation::Kind::kInitializer, tensor.name);
    const Output original = graph_.find(tensor.provenance.follows);
    if (original && original.operation->variable && !original.operation->follows_another() &&
        can_derive(tensor, *original.operation->variable)) {
      operation.derivation = tensor.provenance.derivation;
      operation.captures = {original};
    }
    add_stored(std::move(operation), tensor);
  }

  void add_stored(Operation operation, const TensorDraft& tensor) {
    const std::string name = operation.output_names[0];
    if (!tensor.value) {
      operation.unsupported = text_of(tensor.dtype, " is not supported");
    } else if (outer_ != nullptr && !context_.is_in_function && is_float(tensor.dtype)) {
      hoist(std::move(operation), tensor, name);
      return;
    } else {
      operation.variable = std::make_shared<Variable>(name, tensor.real ? tensor.real : tensor.value, tensor.dtype);
      operation.variable->is_constant = outer_ != nullptr;
    }
    add(std::move(operation));
  }

  /// Empty for a reference to an attribute that the call does not have.
  Given resolved(AttributeDraft& attribute) const {
    if (attribute.reference.empty()) return {&attribute, &context_};
    const auto found = context_.call_attributes.find(attribute.reference);
    return found != context_.call_attributes.end() ? found->second : Given();
  }

  FunctionDraft* function_called_by(const NodeDraft& node) const {
    const auto found =
        std::ranges::find_if(file_.functions, [&](const auto& function) { return calls(node, function); });
    return found != file_.functions.end() ? &*found : nullptr;
  }

  /// With its schema and plain attributes, but no inputs yet.
  Operation unlinked_operation(NodeDraft& node) const {
    Operation operation;
    operation.name = node.name;
    operation.domain = node.domain;
    operation.type = node.type;
    operation.output_names = node.outputs;
    operation.marks = node.marks;
    const auto opset = context_.opsets.find(node.domain);
    operation.opset = opset != context_.opsets.end() ? opset->second : 1;
    operation.is_flat_if = node.first_branch != 0;
    if (operation.is_flat_if || function_called_by(node) != nullptr) {
      operation.schema = operation.is_flat_if ? flat_if_schema() : function_call_schema();
      return operation;
    }
    for (AttributeDraft& attribute : node.attributes) {
      const AttributeDraft* given = resolved(attribute).attribute;
      if (given != nullptr && given->graph.empty()) operation.attributes.push_back({attribute.name, given->value});
    }
    resolve_schema(operation);
    return operation;
  }

  void link_nodes(std::vector<NodeDraft>& nodes) {
    std::vector<Operation> operations;
    std::vector<Strings> needs;
    for (NodeDraft& node : nodes) {
      needs.push_back(captured_names(operations.emplace_back(unlinked_operation(node))));
      std::ranges::move(names_read_by(node), std::back_inserter(needs.back()));
    }
    for (const size_t index : topological_order(operations, needs))
      link_node(nodes[index], std::move(operations[index]));
  }

  void link_node(NodeDraft& node, Operation operation) {
    const std::string description = operation.description();
    for (const std::string& name : node.inputs)
      operation.inputs.push_back(name.empty() || is_absent(name) ? Output() : required_tensor(name, description));
    for (const std::string& name : captured_names(operation))
      operation.captures.push_back(required_tensor(name, description));
    if (operation.schema && operation.type == "Constant" && node.outputs.size() == 1 && node.attributes.size() == 1) {
      const AttributeDraft* value =
          node.attributes[0].name == "value" ? resolved(node.attributes[0]).attribute : nullptr;
      if (value != nullptr && value->tensor.dtype != DType{}) return add_stored(std::move(operation), value->tensor);
    }
    if (!context_.is_in_function && operation.schema && !node.inputs.empty() && file_.grids.contains(node.inputs[0]))
      round_in_place_of_dequantizing(operation, file_.grids[node.inputs[0]]);
    try {
      if (FunctionDraft* function = function_called_by(node)) {
        link_call(*function, node, operation);
      } else {
        for (AttributeDraft& attribute : node.attributes) link_attribute(attribute, operation);
      }
    } catch (const Error& error) {
      throw depth_ == 0 ? error.within(description) : error;
    }
    add(std::move(operation));
  }

  void link_attribute(AttributeDraft& attribute, Operation& operation) {
    const auto [given, origin] = resolved(attribute);
    if (given == nullptr) return;
    const AttributeSchema* declared =
        operation.schema ? operation.schema->attribute(attribute.name, operation.opset) : nullptr;
    if (!given->graph.empty()) {
      const auto subgraph = std::make_shared<Subgraph>();
      const Context context{origin->opsets, origin->call_attributes, context_.is_in_function};
      Linker(*this, operation, subgraph->graph, context)
          .link_graph(given->graph[0], subgraph->inputs, subgraph->outputs);
      for (const PortDraft& output : given->graph[0].outputs) subgraph->output_types.push_back(type_of(output));
      operation.attributes.push_back({attribute.name, subgraph});
    } else if (declared != nullptr && declared->is_weight && type_of(given->value) == AttributeType::kFloats &&
               !context_.is_in_function) {
      if (!std::exchange(given->saves_tensor_as_floats, true))
        given->tensor = {"", DType::kFloat32, numbers_of(given->value)};
      given->encoded.clear();
      Operation stored =
          source_operation(Operation::Kind::kInitializer,
                           text_of(operation.name.empty() ? operation.type : operation.name, ".", attribute.name));
      stored.type = attribute.name;
      operation.captures.push_back(hoist(std::move(stored), given->tensor, ""));
    } else if (given->tensor.value) {
      std::ranges::find(operation.attributes, attribute.name, &Attribute::name)->value =
          converted(given->tensor.value, given->tensor.dtype);
    } else if (given->tensor.dtype != DType{}) {
      operation.unsupported = text_of(given->tensor.dtype, " is not supported");
    }
  }

  void link_call(FunctionDraft& function, NodeDraft& node, Operation& call) {
    require(call.inputs.size() <= function.inputs.size(), call.inputs.size(), " inputs are too many for its function");
    Context context{function.opsets, {}, true};
    context.opsets.insert(context_.opsets.begin(), context_.opsets.end());
    const Context of_defaults = context;
    for (AttributeDraft& attribute : function.defaults)
      context.call_attributes[attribute.name] = {&attribute, &of_defaults};
    for (AttributeDraft& attribute : node.attributes) {
      if (const Given given = resolved(attribute); given.attribute != nullptr)
        context.call_attributes[attribute.name] = given;
    }
    const auto body = std::make_shared<Subgraph>();
    Linker inner(*this, call, body->graph, context);
    inner.is_function_ = true;
    for (size_t i = 0; i < function.inputs.size(); ++i) {
      if (i < call.inputs.size() && call.inputs[i]) {
        inner.borrow(call.inputs[i], function.inputs[i]);
      } else {
        inner.absent_.insert(function.inputs[i]);
      }
    }
    call.inputs.clear();  // They are its captures now.
    inner.link_nodes(function.nodes);
    for (const std::string& name : function.outputs)
      body->outputs.push_back(inner.required_tensor(name, "an output of its function"));
    call.attributes = {{"body", body}};
  }

  File& file_;
  Graph& graph_;
  const Context& context_;
  Linker* outer_ = nullptr;
  Operation* owner_ = nullptr;
  int depth_ = 0;
  bool is_function_ = false;
  Names absent_;  // inputs of the function that this call leaves out
};

}  // namespace

Document link(ModelDraft draft) {
  require_linkable_size(draft);
  Document document{std::move(draft), std::make_shared<Graph>(), {}, {}, {}};
  GraphDraft& main = document.draft.graph;
  File file{document.draft.functions, attach_real_values(main)};
  for (const TensorDraft& tensor : main.initializers) file.taken.insert(tensor.name);
  for (const PortDraft& input : main.inputs) file.taken.insert(input.name);
  for (const NodeDraft& node : main.nodes) file.taken.insert(node.outputs.begin(), node.outputs.end());
  const Context context{document.draft.opsets};
  Linker(file, *document.graph, context).link_graph(main, document.inputs, document.outputs);
  document.defaults = file.defaults;
  require(!document.outputs.empty(), "its graph has no outputs");
  for (const Operation& operation : document.graph->operations()) document.operations.push_back(&operation);
  return document;
}

}  // namespace ongrad::onnx
