#include "model/from_graph.h"

#include "base/error.h"

namespace ongrad {
namespace {

Output named(const Scope& root, Output tensor, const std::string& name) {
  if (name.empty() || name == tensor.name()) return tensor;
  const Output earlier = root.builder->graph()->find(name);
  if (earlier && earlier.operation->type == "Identity" && earlier.operation->inputs[0] == tensor) return earlier;
  const Output renamed = root.with_op_name(name).add("Identity", {tensor}).output();
  require(renamed.name() == name, "the graph already has another operation named ", in_quotes(name));
  return renamed;
}

}  // namespace

std::shared_ptr<Model> model_from_graph(const std::shared_ptr<Builder>& builder, const Outputs& inputs, Outputs outputs,
                                        const Strings& output_names) {
  for (const Output input : inputs) builder->require_own(*input.operation, "an input");
  for (size_t i = 0; i < outputs.size(); ++i) {
    builder->require_own(*outputs[i].operation, "an output");
    outputs[i] = named({builder}, outputs[i], output_names[i]);
  }
  onnx::Document document = onnx::document_of(builder->graph(), inputs, outputs);
  std::vector<StoredTensor> stored;
  for (const Operation* operation : document.operations) {
    if (!operation->variable) continue;
    const Builder::Details& details = builder->details(*operation);
    const char* reason = details.is_statistic ? "it is a running statistic" : "it is not trainable";
    stored.push_back({operation->output(), details.is_trainable ? "" : reason, {}, details.is_statistic});
  }
  return std::make_shared<Model>(std::move(document), std::move(stored));
}

}  // namespace ongrad
