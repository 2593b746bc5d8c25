#include "base/options.h"
#include "building/variables.h"
#include "graph_handles.h"
#include "model/from_graph.h"
#include "train/graph_checkpoint.h"

using namespace ongrad;

GraphState::Parts::Parts(const Operation* source, const Handle* graph) : operation(source) {
  operation.owner = graph;
  for (int i = 0; i < source->output_count(); ++i) outputs.emplace_back(source->output(i)).owner = graph;
  for (size_t i = 0; i < source->inputs.size(); ++i) inputs.emplace_back(InputSlot{source, i}).owner = graph;
}

GraphState::Parts& GraphState::parts_of(const Operation* operation) {
  const std::lock_guard lock(mutex_);
  return parts_.try_emplace(operation, operation, handle).first->second;
}

Argument ongrad::argument_of(const void* operand) {
  if (const auto* tensor = handle_as<ongrad_tensor>(operand)) return tensor->contents;
  return output_or_none(static_cast<const ongrad_output*>(operand));
}

std::vector<Argument> ongrad::arguments_of(const void* const* operands, uint64_t count) {
  std::vector<Argument> arguments;
  for (const void* operand : array_of(operands, count)) arguments.push_back(argument_of(operand));
  return arguments;
}

namespace {

Outputs outputs_of(const void* const* handles, uint64_t count) {
  Outputs outputs;
  for (const void* handle : array_of(handles, count))
    outputs.push_back(unwrap(static_cast<const ongrad_output*>(handle)));
  return outputs;
}

}  // namespace

ongrad_error* ongrad_graph_create(ongrad_graph** graph) {
  ongrad_error* error = create(graph, [] { return std::make_unique<GraphState>(); });
  if (error == nullptr) (*graph)->contents->handle = *graph;
  return error;
}

ongrad_error* ongrad_graph_set_seed(ongrad_graph* graph, uint64_t seed) {
  return guarded([&] {
    Builder& builder = *unwrap(graph)->builder;
    builder.transact([&] { builder.randomness() = {seed}; });
  });
}

ongrad_error* ongrad_graph_save_checkpoint(const ongrad_graph* graph, const char* path) {
  return guarded([&] { save_graph_checkpoint(*unwrap(graph)->builder, required_path(path)); });
}

ongrad_error* ongrad_graph_load_checkpoint(ongrad_graph* graph, const char* path) {
  return guarded([&] { load_graph_checkpoint(*unwrap(graph)->builder, required_path(path)); });
}

ongrad_error* ongrad_graph_operations(const ongrad_graph* graph, ongrad_list** operations) {
  return create(operations, [&] {
    GraphState& state = *unwrap(graph);
    const auto lock = state.builder->graph()->lock();
    Operations all;
    for (const Operation& operation : state.builder->graph()->operations()) all.push_back(&operation);
    return state.list_of(all);
  });
}

ongrad_error* ongrad_graph_trainable_variables(const ongrad_graph* graph, ongrad_list** variables) {
  return create(variables, [&] {
    GraphState& state = *unwrap(graph);
    return state.list_of(state.builder->transact([&] { return trainable_variables(*state.builder); }));
  });
}

ongrad_error* ongrad_graph_output(const ongrad_graph* graph, const char* name, const ongrad_output** output) {
  return answer(output, [&] {
    GraphState& state = *unwrap(graph);
    return state.handle_of(
        state.builder->transact([&] { return state.builder->output_named(required_text(name, "name")); }));
  });
}

ongrad_error* ongrad_graph_run(ongrad_graph* graph, const void* const* fetches, uint64_t fetch_count,
                               const void* const* feeds, uint64_t feed_count, ongrad_list** results) {
  return ongrad_graph_run_with_options(graph, fetches, fetch_count, feeds, feed_count, nullptr, results);
}

ongrad_error* ongrad_graph_run_with_options(ongrad_graph* graph, const void* const* fetches, uint64_t fetch_count,
                                            const void* const* feeds, uint64_t feed_count, const char* options,
                                            ongrad_list** results) {
  return create(results, [&] {
    Options parsed(options_text(options), "the run");
    const std::optional<bool> training = parsed.get<bool>("training");
    parsed.finish();
    Outputs outputs;
    Operations targets;
    for (const void* fetch : array_of(fetches, fetch_count)) {
      if (const auto* operation = handle_as<ongrad_operation>(fetch)) {
        targets.push_back(operation->contents);
      } else {
        outputs.push_back(unwrap(static_cast<const ongrad_output*>(fetch)));
      }
    }
    require(array_of(feeds, feed_count).size() % 2 == 0, "the feeds are not pairs of an output and a tensor");
    Session::Feeds pairs;
    for (uint64_t i = 0; i < feed_count; i += 2) {
      pairs.emplace_back(unwrap(static_cast<const ongrad_output*>(feeds[i])),
                         unwrap(static_cast<const ongrad_tensor*>(feeds[i + 1])));
    }
    std::vector<Tensor> tensors = unwrap(graph)->session.run(outputs, targets, pairs, training);
    std::vector<Retained> items(fetch_count);
    for (size_t i = 0, taken = 0; i < fetch_count; ++i) {
      if (handle_as<ongrad_output>(fetches[i]) != nullptr)
        items[i] = new_item<ongrad_tensor>(std::move(tensors[taken++]));
    }
    return items;
  });
}

ongrad_error* ongrad_graph_to_model(ongrad_graph* graph, const void* const* inputs, uint64_t input_count,
                                    const void* const* outputs, uint64_t output_count, const char* options,
                                    ongrad_model** model) {
  return create(model, [&] {
    Options parsed(options_text(options), "the model");
    const Strings names = parsed.get("output_names", Strings(output_count));
    parsed.finish();
    require(names.size() == output_count, "there are ", names.size(), " names for ", output_count, " outputs");
    const std::shared_ptr<Builder>& builder = unwrap(graph)->builder;
    return builder->transact([&] {
      return model_from_graph(builder, outputs_of(inputs, input_count), outputs_of(outputs, output_count), names);
    });
  });
}
