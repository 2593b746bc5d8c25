#include "ops/registry.h"

#include "base/text.h"
#include "ops/families.h"
#include "ops/host_operators.h"

namespace ongrad {

const Registry& operator_registry() {
  // An explicit list, since static linking would drop a file that only registered itself.
  static const Registry registry = [] {
    Registry ops;
    for (const auto add_family :
         {add_activations,    add_arithmetic,   add_attention,         add_bit_packing,     add_casts,
          add_constants,      add_control_flow, add_convolutions,      add_differentiation, add_einsum,
          add_encoders,       add_experimental, add_fake_quantization, add_fused,           add_learned_quantization,
          add_linear,         add_logic,        add_lookups,           add_losses,          add_machine_learning,
          add_normalizations, add_optimizers,   add_pooling,           add_quantization,    add_quantized_layers,
          add_random,         add_rearranging,  add_recurrent,         add_reductions,      add_regions,
          add_reshaping,      add_resizing,     add_sampling,          add_searching,       add_sequences,
          add_signals,        add_slicing,      add_strings,           add_support_vectors, add_text,
          add_trees,          add_variables,    add_decoder_attention, add_packed_weights}) {
      add_family(ops);
    }
    return ops;
  }();
  return registry;
}

std::shared_ptr<const Schema> find_schema(std::string_view name, std::optional<std::string_view> domain) {
  if (domain == "ai.onnx") domain = "";
  std::shared_ptr<const Schema> schema = operator_registry().find(name, domain);
  return schema ? schema : find_host_operator(domain.value_or(""), name);
}

void resolve_schema(Operation& operation) {
  const std::shared_ptr<const Schema> schema = find_schema(operation.type, operation.domain);
  if (schema == nullptr || schema->is_stateful) {
    operation.unsupported = text_of("the operator ", in_quotes(operation.type), " is not supported");
    if (!operator_registry().find(operation.type))
      operation.unsupported += "; to supply it, call register_operator before the model is loaded";
  } else if (operation.domain.empty() && (operation.opset < kOldestOpset || operation.opset > kNewestOpset)) {
    operation.unsupported =
        text_of("opset ", operation.opset, " is not supported; expected ", kOldestOpset, " to ", kNewestOpset);
  } else if (!schema->opsets.contains(operation.opset)) {
    operation.unsupported =
        text_of("the operator ", in_quotes(operation.type), " does not exist at opset ", operation.opset);
  } else {
    operation.schema = schema;
    const auto* code = find_attribute<int64_t>(operation.attributes, schema->dtype_attribute);
    if (code != nullptr && *code != 0 && !is_supported(static_cast<DType>(*code)))
      operation.unsupported = text_of(static_cast<DType>(*code), " is not supported");
  }
}

}  // namespace ongrad
