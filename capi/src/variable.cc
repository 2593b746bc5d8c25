#include "base/options.h"
#include "building/variables.h"
#include "graph_handles.h"

using namespace ongrad;

namespace {

template <class Body>
auto with_builder_of(const ongrad_output* variable, const Body& body) {
  Builder& builder = *graph_of(variable).builder;
  return builder.transact([&] { return body(builder, unwrap(variable)); });
}

}  // namespace

ongrad_error* ongrad_scope_variable(const ongrad_scope* scope, const ongrad_tensor* initial, const char* options,
                                    const ongrad_output** variable) {
  return add_part(scope, variable, [&](const Scope& in) {
    Options parsed(options_text(options), "the variable");
    const bool is_trainable = parsed.get("trainable", is_float(unwrap(initial).dtype()));
    const std::optional<int64_t> partitions = parsed.get<int64_t>("partitions");
    const auto axis = parsed.get<int64_t>("axis", 0);
    parsed.finish();
    return partitions ? partitioned_variable(in, unwrap(initial), *partitions, axis, is_trainable)
                      : in.variable(unwrap(initial), is_trainable);
  });
}

ongrad_error* ongrad_scope_assign(const ongrad_scope* scope, const char* type, const ongrad_output* variable,
                                  const void* operand, const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    require(operand != nullptr, "the value to assign is NULL");
    return assign(in, required_text(type, "type"), unwrap(variable), argument_of(operand));
  });
}

ongrad_error* ongrad_scope_assign_parts(const ongrad_scope* scope, const char* type, const ongrad_output* variable,
                                        const void* const* inputs, uint64_t input_count, const ongrad_output** output) {
  return add_part(scope, output, [&](const Scope& in) {
    return assign_parts(in, required_text(type, "type"), unwrap(variable), arguments_of(inputs, input_count));
  });
}

ongrad_error* ongrad_variable_parts(const ongrad_output* variable, ongrad_list** parts) {
  return create(parts, [&] { return graph_of(variable).list_of(parts_of(unwrap(variable))); });
}

ongrad_error* ongrad_variable_get(const ongrad_output* variable, ongrad_tensor** value) {
  return create(value, [&] { return with_builder_of(variable, read_variable); });
}

ongrad_error* ongrad_variable_set(const ongrad_output* variable, const ongrad_tensor* value) {
  return guarded([&] {
    with_builder_of(variable, [&](Builder& builder, Output own) { write_variable(builder, own, unwrap(value)); });
  });
}

ongrad_error* ongrad_variable_set_constraint(const ongrad_output* variable, const ongrad_output* constrained) {
  return guarded([&] {
    with_builder_of(variable, [&](Builder& builder, Output own) { set_constraint(builder, own, unwrap(constrained)); });
  });
}
