#include "building/layers.h"

#include "base/options.h"
#include "building/control_flow.h"
#include "graph_handles.h"
#include "losses/graph_loss.h"

using namespace ongrad;

namespace ongrad {

struct FlowInGraph {
  ControlFlow flow;
  Retained graph;

  GraphState& state() const { return *static_cast<const ongrad_graph&>(*graph).contents; }
};

}  // namespace ongrad

ONGRAD_HANDLE(ongrad_flow, FlowInGraph);

ongrad_error* ongrad_scope_layer(const ongrad_scope* scope, const char* kind, const void* const* inputs,
                                 uint64_t input_count, const char* options, const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    Outputs tensors;
    for (const void* input : array_of(inputs, input_count))
      tensors.push_back(output_or_none(static_cast<const ongrad_output*>(input)));
    return add_layer(in, required_text(kind, "kind"), tensors, options_text(options));
  });
}

ongrad_error* ongrad_scope_loss(const ongrad_scope* scope, const void* const* inputs, uint64_t input_count,
                                const char* options, const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    return add_loss(in, arguments_of(inputs, input_count), options_text(options));
  });
}

ongrad_error* ongrad_scope_begin_flow(const ongrad_scope* scope, const char* kind, const void* const* inputs,
                                      uint64_t input_count, const char* options, ongrad_flow** flow) {
  return create(flow, [&] {
    Options parsed(options_text(options), "the flow");
    const auto states = parsed.get<uint64_t>("states", 0);
    parsed.finish();
    return in_scope(scope, [&](const Scope& in) {
      return FlowInGraph{{in, required_text(kind, "kind"), arguments_of(inputs, input_count), states},
                         unwrap(scope).graph};
    });
  });
}

ongrad_error* ongrad_flow_arguments(const ongrad_flow* flow, ongrad_list** arguments) {
  return create(arguments, [&] {
    const FlowInGraph& own = unwrap(flow);
    return own.state().list_of(own.state().builder->transact([&] { return own.flow.arguments(); }));
  });
}

ongrad_error* ongrad_flow_end_block(ongrad_flow* flow, const void* const* inputs, uint64_t input_count,
                                    ongrad_list** results) {
  return answer(results, [&] {
    FlowInGraph& own = unwrap(flow);
    const std::optional<Outputs> outputs =
        own.state().builder->transact([&] { return own.flow.end_block(arguments_of(inputs, input_count)); });
    return outputs ? new ongrad_list(own.state().list_of(*outputs)) : nullptr;
  });
}
