// Questions about operations, outputs and inputs.
#include <algorithm>

#include "graph_handles.h"

using namespace ongrad;

namespace {

void require_named(const Operation& operation, std::vector<ArgumentSchema> Schema::* list, const std::string& name) {
  if (operation.schema && std::ranges::count((*operation.schema).*list, name, &ArgumentSchema::name) > 0) return;
  fail(ErrorCode::kUnknownName, operation.description(), " has no ", list == &Schema::inputs ? "input " : "output ",
       in_quotes(name));
}

void require_index(const Operation& operation, std::string_view kind, uint64_t index, uint64_t count) {
  if (index >= count)
    fail(ErrorCode::kInvalidArgument, operation.description(), " has ", count, " ", kind, "s, and no ", kind, " ",
         index);
}

}  // namespace

ongrad_error* ongrad_operation_name(const ongrad_operation* operation, const char** name) {
  return answer(name, [&] { return unwrap(operation)->name.c_str(); });
}

ongrad_error* ongrad_operation_type(const ongrad_operation* operation, const char** type) {
  return answer(type, [&] { return unwrap(operation)->type.c_str(); });
}

ongrad_error* ongrad_operation_device(const ongrad_operation* operation, ongrad_buffer** device) {
  return create(device, [&] {
    Builder& builder = *graph_of(operation).builder;
    return builder.transact([&] { return builder.details(*unwrap(operation)).device; });
  });
}

ongrad_error* ongrad_operation_input_count(const ongrad_operation* operation, uint64_t* count) {
  return answer(count, [&] { return unwrap(operation)->inputs.size(); });
}

ongrad_error* ongrad_operation_output_count(const ongrad_operation* operation, uint64_t* count) {
  return answer(count, [&] { return unwrap(operation)->output_count(); });
}

ongrad_error* ongrad_operation_input(const ongrad_operation* operation, uint64_t index, const ongrad_input** input) {
  return answer(input, [&] {
    require_index(*unwrap(operation), "input", index, unwrap(operation)->inputs.size());
    return graph_of(operation).handle_of(InputSlot{unwrap(operation), index});
  });
}

ongrad_error* ongrad_operation_output(const ongrad_operation* operation, uint64_t index, const ongrad_output** output) {
  return answer(output, [&] {
    require_index(*unwrap(operation), "output", index, unwrap(operation)->output_count());
    return graph_of(operation).handle_of(unwrap(operation)->output(static_cast<int>(index)));
  });
}

ongrad_error* ongrad_operation_inputs_named(const ongrad_operation* operation, const char* name, ongrad_list** inputs) {
  return create(inputs, [&] {
    const Operation& own = *unwrap(operation);
    require_named(own, &Schema::inputs, required_text(name, "name"));
    std::vector<InputSlot> slots;
    for (size_t i = 0; i < own.inputs.size(); ++i) {
      if (own.inputs[i] && own.schema->input_at(i, own.opset)->name == name) slots.push_back({&own, i});
    }
    return graph_of(operation).list_of(slots);
  });
}

ongrad_error* ongrad_operation_outputs_named(const ongrad_operation* operation, const char* name,
                                             ongrad_list** outputs) {
  return create(outputs, [&] {
    const Operation& own = *unwrap(operation);
    require_named(own, &Schema::outputs, required_text(name, "name"));
    Outputs found;
    for (int i = 0; i < own.output_count(); ++i) {
      if (own.schema->output_at(i, own.opset)->name == name) found.push_back(own.output(i));
    }
    return graph_of(operation).list_of(found);
  });
}

ongrad_error* ongrad_operation_control_inputs(const ongrad_operation* operation, ongrad_list** operations) {
  return create(operations, [&] { return graph_of(operation).list_of(unwrap(operation)->control_inputs); });
}

ongrad_error* ongrad_output_operation(const ongrad_output* output, const ongrad_operation** operation) {
  return answer(operation, [&] { return graph_of(output).handle_of(unwrap(output).operation); });
}

ongrad_error* ongrad_output_index(const ongrad_output* output, uint64_t* index) {
  return answer(index, [&] { return unwrap(output).index; });
}

ongrad_error* ongrad_output_dtype(const ongrad_output* output, int32_t* dtype) {
  return answer(dtype, [&] { return unwrap(output).type().dtype; });
}

ongrad_error* ongrad_output_rank(const ongrad_output* output, int64_t* rank) {
  return answer(rank, [&] {
    const std::optional<Shape>& shape = unwrap(output).type().shape;
    return shape ? std::ssize(*shape) : -1;
  });
}

ongrad_error* ongrad_output_shape(const ongrad_output* output, const int64_t** shape, uint64_t* rank) {
  return guarded([&] {
    const std::optional<Shape>& known = unwrap(output).type().shape;
    const auto dims = known ? std::span<const int64_t>(*known) : std::span<const int64_t>();
    std::tie(destination(shape), destination(rank)) = std::pair(dims.data(), dims.size());
  });
}

ongrad_error* ongrad_output_consumers(const ongrad_output* output, ongrad_list** inputs) {
  return create(inputs, [&] {
    const Graph& graph = *graph_of(output).builder->graph();
    const auto lock = graph.lock();
    std::vector<InputSlot> slots;
    for (const Operation& consumer : graph.operations()) {
      for (size_t i = 0; i < consumer.inputs.size(); ++i) {
        if (consumer.inputs[i] == output->contents) slots.push_back({&consumer, i});
      }
    }
    return graph_of(output).list_of(slots);
  });
}

ongrad_error* ongrad_input_operation(const ongrad_input* input, const ongrad_operation** operation) {
  return answer(operation, [&] { return graph_of(input).handle_of(unwrap(input).operation); });
}

ongrad_error* ongrad_input_index(const ongrad_input* input, uint64_t* index) {
  return answer(index, [&] { return unwrap(input).index; });
}

ongrad_error* ongrad_input_source(const ongrad_input* input, const ongrad_output** source) {
  return answer(source,
                [&] { return graph_of(input).handle_of(unwrap(input).operation->inputs[unwrap(input).index]); });
}
