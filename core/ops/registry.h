// The schemas of all operators, by name and domain.
#pragma once

#include "graph/schema.h"

namespace ongrad {

/// The opsets of ONNX's own domain that we know.
inline constexpr int kOldestOpset = 1;
inline constexpr int kNewestOpset = 29;

const Registry& operator_registry();

/// One of the registry's, or else of the host's. Null if there is none.
std::shared_ptr<const Schema> find_schema(std::string_view name, std::optional<std::string_view> domain);

/// Of every other domain we know one version.
inline int newest_opset(std::string_view domain) { return domain.empty() ? kNewestOpset : 1; }

/// Sets the schema of a file's node from its domain, type and opset, or else says why it is unsupported.
void resolve_schema(Operation& operation);

/// For a node that calls a local function, which is its attribute "body".
const std::shared_ptr<const Schema>& function_call_schema();

/// For an operation that `is_flat_if`. The tracer lowers that itself.
const std::shared_ptr<const Schema>& flat_if_schema();

/// Every operator at its newest opset, as JSON.
std::string registry_json();

}  // namespace ongrad
