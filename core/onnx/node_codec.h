#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"

namespace ongrad::onnx {

/// An operation whose inputs are still names.
struct DecodedNode {
  Operation operation;
  Strings input_names;
};

DecodedNode decode_node(std::string_view message, const std::string& model_path);
std::string encode_node(const Operation& operation);

/// "ai.onnx" and the empty string are one domain.
inline std::string domain_named(std::string_view name) { return std::string(name == "ai.onnx" ? "" : name); }

}  // namespace ongrad::onnx
