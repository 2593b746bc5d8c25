// The declared types of inputs and outputs.
#pragma once

#include "graph/graph.h"
#include "onnx/draft.h"

namespace ongrad::onnx {

/// A sequence of maps, which is what ZipMap declares, counts as the matrix that it is made from.
DeclaredType type_of(const PortDraft& port);
PortDraft port_of(const std::string& name, const DeclaredType& type);
/// Of a tensor: the name of each dimension, or an empty one.
Strings dimension_symbols(const PortDraft& port);
/// With the type that `other` has.
PortDraft port_of(const std::string& name, const PortDraft& other);

/// Of an output or an inner tensor. Empty if the graph declares none.
DeclaredType declared_type(const GraphDraft& graph, const std::string& name);

/// Keeps the declared types of only some of the graph's inner tensors.
void filter_value_infos(GraphDraft& graph, const std::function<bool(const std::string&)>& keeps);

/// Gives one dimension of a tensor the symbol, which may be empty, in place of its size, if it has that dimension.
void free_dimension(PortDraft& port, int64_t axis, std::string_view symbol);

}  // namespace ongrad::onnx
