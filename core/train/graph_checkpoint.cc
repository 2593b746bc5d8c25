#include "train/graph_checkpoint.h"

#include "base/error.h"
#include "model/migration.h"
#include "train/checkpoint.h"

namespace ongrad {
namespace {

constexpr const char* kGraphKey = "ongrad.graph";

/// Slots have the names that `load_weights` passes over.
std::map<std::string, VariablePtr> variables_in(Builder& builder) {
  std::map<std::string, VariablePtr> variables;
  for (const Operation& operation : builder.graph()->operations()) {
    if (!operation.variable) continue;
    require(operation.variable->dtype != DType::kString, operation.description(),
            " holds text, which a checkpoint cannot");
    variables[builder.details(operation).is_slot ? slot_name(operation.name) : operation.name] = operation.variable;
  }
  return variables;
}

void restore_graph(Builder& builder, const TensorFile& file) {
  require(file.metadata.contains(kGraphKey),
          "it is no checkpoint of a graph; load_weights of a model reads any weights");
  const Json state = Json::parse(file.metadata_at(kGraphKey));
  const Builder::Randomness randomness{state["seed"].as<uint64_t>(), state["runs"].as<uint64_t>()};
  const std::map<std::string, VariablePtr> variables = variables_in(builder);
  for (const auto& [name, tensor] : file.tensors) {
    require(
        variables.contains(name), "the graph has no variable ", in_quotes(name),
        name.starts_with(kTrainerPrefix) ? "; build the optimizer's update first, or use load_weights of a model" : "");
  }
  for (const auto& [name, variable] : variables) {
    const auto found = file.tensors.find(name);
    require(found != file.tensors.end(), "it is of another graph: it has no ", in_quotes(name));
    require(found->second.type() == variable->type(), "it is of another graph: its ", in_quotes(name), " is ",
            found->second.type(), "; expected ", variable->type());
    variable->reserve();
  }
  for (const auto& [name, variable] : variables) variable->write(file.tensors.at(name));
  builder.randomness() = randomness;
}

}  // namespace

void save_graph_checkpoint(Builder& builder, const std::string& path) {
  const auto lock = builder.graph()->lock();
  TensorFile file;
  for (const auto& [name, variable] : variables_in(builder)) file.add(name, variable->read());
  const auto [seed, runs] = builder.randomness();
  file.metadata = {{kGraphKey, Json::object({{"seed", seed}, {"runs", runs}}).text()}, {kRecoveryKey, "1"}};
  write_safetensors(path, file);
}

void load_graph_checkpoint(Builder& builder, const std::string& path) {
  const TensorFile file = read_safetensors(path);
  const auto lock = builder.graph()->lock();
  try {
    restore_graph(builder, file);
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace ongrad
