#include "ops/registry.h"

#include "base/text.h"
#include "ops/families.h"

namespace ongrad {

const Registry& operator_registry() {
  // An explicit list, since static linking would drop a file that only registered itself.
  static const Registry registry = [] {
    Registry ops;
    for (const auto add_family : {add_activations, add_arithmetic, add_constants, add_convolutions, add_differentiation,
                                  add_fake_quantization, add_linear, add_logic, add_normalizations, add_pooling,
                                  add_reductions, add_reshaping, add_slicing, add_variables}) {
      add_family(ops);
    }
    return ops;
  }();
  return registry;
}

void resolve_schema(Operation& operation) {
  const std::shared_ptr<const Schema> schema = operator_registry().find(operation.type);
  if (schema == nullptr || schema->domain != operation.domain || schema->is_stateful) {
    operation.unsupported = text_of("the operator ", in_quotes(operation.type), " is not supported");
  } else if (operation.domain.empty() && (operation.opset < kOldestOpset || operation.opset > kNewestOpset)) {
    operation.unsupported =
        text_of("opset ", operation.opset, " is not supported; expected ", kOldestOpset, " to ", kNewestOpset);
  } else if (!schema->opsets.contains(operation.opset)) {
    operation.unsupported =
        text_of("the operator ", in_quotes(operation.type), " does not exist at opset ", operation.opset);
  } else {
    operation.schema = schema;
  }
}

}  // namespace ongrad
