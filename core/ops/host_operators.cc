#include "ops/host_operators.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <mutex>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/strings.h"
#include "graph/node.h"
#include "ops/registry.h"
#include "primitives/host_loop.h"
#include "primitives/narrowing.h"

namespace ongrad {
namespace {

/// While a graph is built, `infer` sees each of these in place of every free dimension. An output's dimension that
/// changes with them is free. They have many divisors, for operators that split an axis.
constexpr int64_t kFirstTrialSize = 1920, kSecondTrialSize = 96;

constexpr int kEndOfExperiments = 10;  // an opset

struct HostSchema : Schema {
  std::string own_domain, own_name;  // which the schema's views refer to
  OperatorCallbacks callbacks;
};

using HostSchemaPtr = std::shared_ptr<const HostSchema>;

struct HostRegistry {
  std::mutex mutex;
  std::map<std::pair<std::string, std::string>, HostSchemaPtr> schemas;
};

HostRegistry& host_registry() {
  // It is never destroyed: at exit, the runtime that would release a callback's data may be gone.
  alignas(HostRegistry) static std::array<std::byte, sizeof(HostRegistry)> room;
  static HostRegistry& registry = *new (room.data()) HostRegistry;
  return registry;
}

NamedTensors attribute_tensors(const Operation& operation) {
  NamedTensors tensors;
  for (const auto& [name, value] : operation.attributes) {
    const auto* text = std::get_if<std::string>(&value);
    const auto* texts = std::get_if<Strings>(&value);
    const Tensor tensor = text != nullptr    ? tensor_of_strings({}, {*text})
                          : texts != nullptr ? tensor_of_strings({std::ssize(*texts)}, *texts)
                                             : numbers_of(value);
    if (!tensor) {
      fail(ErrorCode::kUnsupported, "attribute ", in_quotes(name), " is of type ", name_of(type_of(value)),
           "; an operator of your own takes numbers, text, lists of those, and tensors");
    }
    tensors.push_back({name, tensor.clone()});
  }
  return tensors;
}

void call_host(const OperatorCallbacks::Callback& callback, std::string_view role, OperatorCall& call) {
  const ScopedFloatMode mode(ScopedFloatMode::Kind::kStandard);
  try {
    callback(call);
  } catch (const Error& error) {
    throw error.within(role);
  }
}

TensorTypes inferred_types(const Operation& operation, TensorTypes inputs) {
  OperatorCall call{attribute_tensors(operation), std::move(inputs)};
  call_host(static_cast<const HostSchema&>(*operation.schema).callbacks.infer, "infer", call);
  require(!call.output_types.empty(), "infer gave no output");
  for (const TensorType& type : call.output_types) {
    require(kNumbersOrBool.allows(type.dtype) && !is_half(type.dtype), "infer gave an output of ", type.dtype,
            "; expected float32, float64, an integer or bool");
  }
  return call.output_types;
}

/// Callbacks compute in float32. If the inputs were of half precision, so are the results.
DType declared_dtype(DType computed, const std::vector<DType>& inputs) {
  const auto first = std::ranges::find_if(inputs, is_float);
  return computed == DType::kFloat32 && first != inputs.end() && is_half(*first) ? *first : computed;
}

std::vector<DeclaredType> declare_host_outputs(const Operation& operation) {
  std::vector<DType> dtypes;
  for (const Output input : operation.inputs) {
    require(input.type().shape.has_value(), "the rank of ", in_quotes(input.name()),
            " is not known, and an operator of your own needs it; give it one with a Reshape");
    dtypes.push_back(input.type().dtype);
  }
  const auto types_at = [&](int64_t size) {
    TensorTypes inputs;
    for (const Output input : operation.inputs) {
      inputs.push_back({computing_dtype(input.type().dtype), *input.type().shape});
      std::ranges::replace(inputs.back().shape, kUnknownDim, size);
    }
    return inferred_types(operation, std::move(inputs));
  };
  const TensorTypes first = types_at(kFirstTrialSize);
  const TensorTypes second = types_at(kSecondTrialSize);
  require(first.size() == second.size(), "the number of its outputs depends on a free dimension");
  std::vector<DeclaredType> types;
  for (size_t i = 0; i < first.size(); ++i)
    types.push_back({declared_dtype(first[i].dtype, dtypes), common_shape(first[i].shape, second[i].shape)});
  return types;
}

TensorTypes types_of_values(const Values& values) {
  TensorTypes types;
  for (const Value value : values) types.push_back(value.type());
  return types;
}

/// One node's use of an operator, at fixed shapes.
struct HostNode {
  HostSchemaPtr schema;
  NamedTensors attributes;
  TensorTypes inputs, outputs;

  static std::vector<Tensor> copies(const KernelCall& call, size_t first, const TensorTypes& types) {
    std::vector<Tensor> tensors;
    for (const TensorType& type : types) tensors.push_back(Tensor::copy_of(type, call.operands[first++]));
    return tensors;
  }

  static void store(const Tensor& result, const TensorType& expected, void* place, std::string_view role,
                    size_t index) {
    require(result.type() == expected, role, " ", index, " as ", result.type(), "; expected ", expected);
    if (expected.byte_size() > 0) std::memcpy(place, result.data_to_read(), expected.byte_size());
  }

  void forward(const KernelCall& kernel) const {
    OperatorCall call{attributes, inputs, copies(kernel, 0, inputs)};
    call_host(schema->callbacks.forward, "forward", call);
    require(call.results.size() == outputs.size(), "forward gave ", call.results.size(), " outputs, but infer gave ",
            outputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      require(bool{call.results[i]}, "forward gave nothing for output ", i);
      store(call.results[i], outputs[i], kernel.operands[inputs.size() + i], "forward gave output", i);
    }
  }

  /// Its operands are the inputs, the outputs and their gradients, and then a gradient for each float input.
  void backward(const KernelCall& kernel) const {
    OperatorCall call{attributes, inputs, copies(kernel, 0, inputs), copies(kernel, inputs.size(), outputs),
                      copies(kernel, inputs.size() + outputs.size(), outputs)};
    call_host(schema->callbacks.backward, "backward", call);
    require(call.results.size() == inputs.size(), "backward gave ", call.results.size(),
            " gradients; expected one for each of ", inputs.size(), " inputs");
    size_t next = inputs.size() + 2 * outputs.size();
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!is_float(inputs[i].dtype)) continue;
      store(call.results[i] ? call.results[i] : Tensor::filled(inputs[i], 0), inputs[i], kernel.operands[next++],
            "backward gave the gradient of input", i);
    }
  }
};

void add_host_gradient(const std::shared_ptr<const HostNode>& host, Backward& backward) {
  Values operands = backward.inputs();
  for (size_t i = 0; i < host->outputs.size(); ++i) operands.push_back(backward.output(i));
  for (size_t i = 0; i < host->outputs.size(); ++i) operands.push_back(backward.gradient(i));
  TensorTypes results = host->inputs;
  std::erase_if(results, [](const TensorType& type) { return !is_float(type.dtype); });
  const Values found = emit_all(HostLoop{results, std::bind_front(&HostNode::backward, host)}, operands);
  for (size_t i = 0, next = 0; i < host->inputs.size(); ++i) {
    if (is_float(host->inputs[i].dtype)) backward.add(i, found[next++]);
  }
}

Values lower_host_operator(Node& node) {
  if (!node.is_traced()) throw NotYetKnown();  // Building computes nothing, and `declare` has the shapes.
  const Operation& operation = node.operation();
  const TensorTypes inputs = types_of_values(node.inputs());
  const auto host = std::make_shared<const HostNode>(
      HostNode{std::static_pointer_cast<const HostSchema>(operation.schema), attribute_tensors(operation), inputs,
               inferred_types(operation, inputs)});
  require(std::ssize(host->outputs) >= node.output_count(), "infer gave ", host->outputs.size(),
          " outputs; the node has ", node.output_count());
  HostLoop loop{host->outputs, std::bind_front(&HostNode::forward, host)};
  if (host->schema->callbacks.backward) loop.gradient = std::bind_front(add_host_gradient, host);
  Values outputs = emit_all(std::move(loop), node.inputs());
  std::vector<DType> dtypes;
  for (const Value given : node.given()) dtypes.push_back(given.dtype());
  for (Value& output : outputs) output = narrowed(output, declared_dtype(output.dtype(), dtypes));
  return outputs;
}

/// Edits know operators by name, whatever their domain. Only ONNX's early experiments, such as Scale, leave theirs
/// free.
bool is_free_for_host(std::string_view domain, std::string_view name) {
  const std::shared_ptr<const Schema> standard = operator_registry().find(name);
  return !standard || (!domain.empty() && standard->opsets.until <= kEndOfExperiments && name != "Upsample");
}

}  // namespace

void register_host_operator(std::string domain, std::string name, OperatorCallbacks callbacks) {
  if (domain == "ai.onnx") domain.clear();
  require(!name.empty() && name.find_first_of(".:") == std::string::npos, "the name ", in_quotes(name),
          " is not valid for an operator; expected one such as 'Scale'");
  require(is_free_for_host(domain, name), in_quotes(name),
          " is a standard operator, which cannot be replaced; give yours another name");
  require(callbacks.infer && callbacks.forward, "an operator needs the callbacks infer and forward");
  const auto schema = std::make_shared<HostSchema>();
  schema->domain = schema->own_domain = domain;
  schema->name = schema->own_name = name;
  schema->takes_any_attribute = true;
  schema->has_gradient = bool{callbacks.backward};
  schema->callbacks = std::move(callbacks);
  SchemaBuilder(*schema)
      .variadic_input("inputs", kNumbersOrBool.named(""))
      .variadic_output("outputs", kNumbersOrBool.named(""))
      .declare(declare_host_outputs)
      .lower(lower_host_operator);
  HostSchemaPtr replaced = schema;  // It ends after the lock, since its callbacks' release may register another.
  const std::lock_guard lock(host_registry().mutex);
  host_registry().schemas[{std::move(domain), std::move(name)}].swap(replaced);
}

std::shared_ptr<const Schema> find_host_operator(std::string_view domain, std::string_view name) {
  const std::lock_guard lock(host_registry().mutex);
  const auto found = host_registry().schemas.find({std::string(domain), std::string(name)});
  return found != host_registry().schemas.end() ? found->second : nullptr;
}

}  // namespace ongrad
