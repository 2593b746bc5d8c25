// A whole ONNX file.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace ongrad::onnx {

/// An input or an output of the model.
struct Port {
  Output tensor;
  std::string encoded;  // its ValueInfoProto
};

struct Document {
  std::shared_ptr<Graph> graph;
  std::vector<Port> inputs, outputs;
  /// Which operations of the graph the file has.
  Operations operations;
  /// The fields of the model and of its graph that saving passes through.
  std::string model_fields, graph_fields;
};

/// `path` is where the bytes came from, or empty. External data is looked for beside it.
Document read_document(std::string_view bytes, const std::string& path);

/// The part of a built graph that computes `outputs` from `inputs`.
Document document_of(std::shared_ptr<Graph> graph, const Outputs& inputs, const Outputs& outputs);

/// One self-contained file, with the variables' present values and every node in its inference form.
std::string write_document(const Document& document);

}  // namespace ongrad::onnx
