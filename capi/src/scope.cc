#include "base/limits.h"
#include "graph_handles.h"

using namespace ongrad;

namespace {

template <class Change>
ongrad_error* derive(const ongrad_scope* scope, ongrad_scope** changed, const Change& change) {
  return create(changed, [&] { return ScopeInGraph{in_scope(scope, change), unwrap(scope).graph}; });
}

}  // namespace

ongrad_error* ongrad_graph_root_scope(ongrad_graph* graph, ongrad_scope** scope) {
  return create(scope, [&] { return ScopeInGraph{{unwrap(graph)->builder}, retained(graph)}; });
}

ongrad_error* ongrad_scope_sub_scope(const ongrad_scope* scope, const char* name, ongrad_scope** changed) {
  return derive(scope, changed, [&](const Scope& from) { return from.sub_scope(required_text(name, "name")); });
}

ongrad_error* ongrad_scope_with_op_name(const ongrad_scope* scope, const char* name, ongrad_scope** changed) {
  return derive(scope, changed, [&](const Scope& from) { return from.with_op_name(required_text(name, "name")); });
}

ongrad_error* ongrad_scope_with_device(const ongrad_scope* scope, const char* name, ongrad_scope** changed) {
  return derive(scope, changed, [&](const Scope& from) { return from.with_device(required_text(name, "name")); });
}

ongrad_error* ongrad_scope_with_control_dependencies(const ongrad_scope* scope, const void* const* operations,
                                                     uint64_t operation_count, ongrad_scope** changed) {
  return derive(scope, changed, [&](const Scope& from) {
    Operations more;
    for (const void* handle : array_of(operations, operation_count))
      more.push_back(unwrap(static_cast<const ongrad_operation*>(handle)));
    return from.with_control_inputs(more);
  });
}

ongrad_error* ongrad_scope_with_no_control_dependencies(const ongrad_scope* scope, ongrad_scope** changed) {
  return derive(scope, changed, [](Scope from) {
    from.control_inputs.clear();
    return from;
  });
}

ongrad_error* ongrad_scope_add(const ongrad_scope* scope, const char* type, const void* const* inputs,
                               uint64_t input_count, const ongrad_attributes* attributes,
                               const ongrad_operation** operation) {
  return add_part(scope, operation, [&](const Scope& in) {
    return &in.add(required_text(type, "type"), arguments_of(inputs, input_count),
                   attributes != nullptr ? unwrap(attributes) : Attributes());
  });
}

ongrad_error* ongrad_scope_input(const ongrad_scope* scope, int32_t dtype, const int64_t* shape, int64_t rank,
                                 const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    if (rank == -1) return in.input({DType{dtype}, std::nullopt});
    require(static_cast<uint64_t>(rank) <= kMaxRank, "the rank is ", rank, "; expected -1 to ", kMaxRank);
    const std::span<const int64_t> dims = array_of(shape, rank);
    return in.input({DType{dtype}, Shape(dims.begin(), dims.end())});
  });
}

ongrad_error* ongrad_scope_constant(const ongrad_scope* scope, const ongrad_tensor* value,
                                    const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) { return in.constant(unwrap(value)); });
}
