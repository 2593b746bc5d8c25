// Gradients, and optimizers as operations of a graph.
#include "graph_handles.h"
#include "optimizers/graph_optimizer.h"

namespace ongrad {

struct HeldRequest {
  VariableGradientRequest wanted;
  std::vector<Retained> graphs;

  Output keep(const ongrad_output* output) {
    const Output tensor = unwrap(output);
    graphs.push_back(retained(output));
    return tensor;
  }
};

struct HeldGradient {
  Gradient gradient;
  Retained graph;

  const ongrad_output* handle_of(Output part) const {
    return static_cast<const ongrad_graph&>(*graph).contents->handle_of(part);
  }
};

}  // namespace ongrad

ONGRAD_HANDLE(ongrad_gradient_request, ongrad::HeldRequest);
ONGRAD_HANDLE(ongrad_gradient, ongrad::HeldGradient);

using namespace ongrad;

namespace {

template <class Build>
ongrad_error* add_gradient_list(const ongrad_scope* scope, ongrad_list** result, const Build& build) {
  return create(result, [&] {
    std::vector<Retained> items;
    for (const Gradient& gradient : in_scope(scope, build))
      items.push_back(new_item<ongrad_gradient>(HeldGradient{gradient, unwrap(scope).graph}));
    return items;
  });
}

ongrad_error* part_of(const ongrad_gradient* gradient, Output Gradient::* part, const ongrad_output** result) {
  return answer(result, [&] { return unwrap(gradient).handle_of(unwrap(gradient).gradient.*part); });
}

}  // namespace

ongrad_error* ongrad_gradient_request_create(const char* options, ongrad_gradient_request** request) {
  return create(request, [&] { return HeldRequest{VariableGradientRequest::from_json(options_text(options)), {}}; });
}

ongrad_error* ongrad_gradient_request_add_target(ongrad_gradient_request* request, const ongrad_output* y,
                                                 const void* operand) {
  return guarded([&] {
    HeldRequest& held = unwrap(request);
    std::optional<Argument> dy;
    if (const auto* tensor = handle_as<ongrad_tensor>(operand)) {
      dy = tensor->contents.clone();
    } else if (operand != nullptr) {
      dy = held.keep(static_cast<const ongrad_output*>(operand));
    }
    held.wanted.request.targets.push_back({held.keep(y), std::move(dy)});
  });
}

ongrad_error* ongrad_gradient_request_add_source(ongrad_gradient_request* request, const ongrad_output* x) {
  return guarded([&] { unwrap(request).wanted.request.sources.push_back(unwrap(request).keep(x)); });
}

ongrad_error* ongrad_gradient_request_add_stop(ongrad_gradient_request* request, const ongrad_output* stop) {
  return guarded([&] { unwrap(request).wanted.request.stops.push_back(unwrap(request).keep(stop)); });
}

ongrad_error* ongrad_scope_gradients(const ongrad_scope* scope, const ongrad_gradient_request* request,
                                     ongrad_list** gradients) {
  return add_gradient_list(scope, gradients,
                           [&](const Scope& in) { return add_gradients(in, unwrap(request).wanted.request); });
}

ongrad_error* ongrad_gradient_create(const ongrad_output* source, const ongrad_output* values,
                                     const ongrad_output* indices, ongrad_gradient** gradient) {
  return create(gradient, [&] {
    const Gradient parts{unwrap(source), output_or_none(values), output_or_none(indices)};
    require(values != nullptr || indices == nullptr, "a sparse gradient needs values");
    for (const ongrad_output* part : {values, indices}) {
      require(part == nullptr || part->owner == source->owner, "a gradient belongs to another graph than its variable");
    }
    return HeldGradient{parts, retained(source->owner)};
  });
}

ongrad_error* ongrad_gradient_source(const ongrad_gradient* gradient, const ongrad_output** source) {
  return part_of(gradient, &Gradient::source, source);
}

ongrad_error* ongrad_gradient_values(const ongrad_gradient* gradient, const ongrad_output** values) {
  return part_of(gradient, &Gradient::values, values);
}

ongrad_error* ongrad_gradient_indices(const ongrad_gradient* gradient, const ongrad_output** indices) {
  return part_of(gradient, &Gradient::indices, indices);
}

ongrad_error* ongrad_scope_dense_gradient(const ongrad_scope* scope, const ongrad_gradient* gradient,
                                          const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    in.builder->require_own(*unwrap(gradient).gradient.source.operation, "the gradient");
    return dense_gradient(in, unwrap(gradient).gradient);
  });
}

ongrad_error* ongrad_optimizer_bind(ongrad_optimizer* optimizer, const char* name, const void* operand) {
  return guarded([&] {
    require(operand != nullptr, "the value to bind is NULL");
    const auto* output = handle_as<ongrad_output>(operand);
    unwrap(optimizer).in_graphs->bind(required_text(name, "name"), argument_of(operand),
                                      output != nullptr ? graph_of(output).builder : nullptr);
  });
}

ongrad_error* ongrad_optimizer_compute_gradients(const ongrad_optimizer* optimizer, const ongrad_scope* scope,
                                                 const ongrad_gradient_request* request, ongrad_list** gradients) {
  return add_gradient_list(scope, gradients, [&](const Scope& in) {
    return unwrap(optimizer).in_graphs->compute_gradients(in, unwrap(request).wanted);
  });
}

ongrad_error* ongrad_optimizer_apply_gradients(ongrad_optimizer* optimizer, const ongrad_scope* scope,
                                               const void* const* gradients, uint64_t gradient_count,
                                               const ongrad_output* global_step, const ongrad_operation** operation) {
  return add_part(scope, operation, [&](const Scope& in) {
    std::vector<Gradient> all;
    for (const void* handle : array_of(gradients, gradient_count))
      all.push_back(unwrap(static_cast<const ongrad_gradient*>(handle)).gradient);
    return &unwrap(optimizer).in_graphs->apply_gradients(in, all, output_or_none(global_step));
  });
}

ongrad_error* ongrad_optimizer_minimize(ongrad_optimizer* optimizer, const ongrad_scope* scope,
                                        const ongrad_gradient_request* request, const ongrad_output* global_step,
                                        const ongrad_operation** operation) {
  return add_part(scope, operation, [&](const Scope& in) {
    const std::vector<Gradient> gradients = unwrap(optimizer).in_graphs->compute_gradients(in, unwrap(request).wanted);
    return &unwrap(optimizer).in_graphs->apply_gradients(in, gradients, output_or_none(global_step));
  });
}

ongrad_error* ongrad_optimizer_slot(const ongrad_optimizer* optimizer, const ongrad_output* variable, const char* name,
                                    const ongrad_output** slot) {
  return answer(slot, [&] {
    GraphState& graph = graph_of(variable);
    const auto lock = graph.builder->graph()->lock();  // An update that is being built may yet be taken back.
    return graph.handle_of(unwrap(optimizer).in_graphs->slot(unwrap(variable), required_text(name, "name")));
  });
}

ongrad_error* ongrad_optimizer_slot_names(const ongrad_optimizer* optimizer, ongrad_names** names) {
  return create(names, [&] { return unwrap(optimizer).in_graphs->slot_names(); });
}

ongrad_error* ongrad_optimizer_variables(const ongrad_optimizer* optimizer, const ongrad_graph* graph,
                                         ongrad_list** variables) {
  return create(variables, [&] {
    GraphState& state = *unwrap(graph);
    const auto lock = state.builder->graph()->lock();
    return state.list_of(unwrap(optimizer).in_graphs->variables(*state.builder));
  });
}
