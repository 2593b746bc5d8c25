#include "base/options.h"
#include "building/initializers.h"
#include "building/variables.h"
#include "graph_handles.h"

using namespace ongrad;

namespace {

template <class Body>
auto with_builder_of(const ongrad_output* variable, const Body& body) {
  Builder& builder = *graph_of(variable).builder;
  return builder.transact([&] { return body(builder, unwrap(variable)); });
}

Output add_variable(const Scope& scope, const Tensor& initial, Options& options) {
  const bool is_trainable = options.get("trainable", is_float(initial.dtype()));
  const std::optional<int64_t> partitions = options.get<int64_t>("partitions");
  const auto axis = options.get<int64_t>("axis", 0);
  options.finish();
  return partitions ? partitioned_variable(scope, initial, *partitions, axis, is_trainable)
                    : scope.variable(initial, is_trainable);
}

}  // namespace

ongrad_error* ongrad_scope_variable(const ongrad_scope* scope, const ongrad_tensor* initial, const char* options,
                                    const ongrad_output** variable) {
  return add_part(scope, variable, [&](const Scope& in) {
    Options parsed(options_text(options), "the variable");
    return add_variable(in, unwrap(initial), parsed);
  });
}

ongrad_error* ongrad_scope_initialized_variable(const ongrad_scope* scope, int32_t dtype, const int64_t* shape,
                                                uint64_t rank, const char* options, const ongrad_output** variable) {
  return add_part(scope, variable, [&](const Scope& in) {
    Options parsed(options_text(options), "the variable");
    const std::optional<std::string> initializer = parsed.get_object("initializer");
    require(initializer.has_value(), "the variable needs an initializer");
    const TensorType type = type_given(dtype, shape, rank);
    return add_variable(in, Initializer::from_json(*initializer, type.shape).draw(in, type), parsed);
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
