// A whole ONNX file.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "graph/graph.h"
#include "onnx/draft.h"

namespace ongrad::onnx {

/// A draft and the graph that it describes. They share the elements of the stored tensors.
struct Document {
  ModelDraft draft;
  std::shared_ptr<Graph> graph;
  Outputs inputs, outputs;
  /// Which operations of the graph the file has.
  Operations operations;
  /// The initializers that are listed as inputs too, so that a caller may feed them.
  Outputs defaults = {};
};

ModelDraft decode_model(std::string_view bytes, const DataFolder& folder);
/// The same, but it gives up the bytes of each tensor as it goes.
ModelDraft consume_model(std::string bytes, const DataFolder& folder);

/// Resolves names, schemas and calls of local functions. The float tensors that subgraphs and attributes store become
/// operations of the main graph, where whatever deals with weights looks for them.
Document link(ModelDraft draft);

/// The part of a built graph that computes `outputs` from `inputs`.
Document document_of(std::shared_ptr<Graph> graph, const Outputs& inputs, const Outputs& outputs);

/// The most that protobuf's parsers read, less room for the nodes.
inline constexpr uint64_t kMostInlineBytes = (uint64_t{1} << 31) - (uint64_t{1} << 26);

/// Refuses a path whose file holds the tensors of the ONNX file that the draft came from.
void require_no_data_file(const ModelDraft& draft, const std::string& path);

/// Both write the present values, and every node in its inference form. Tensors of more than `inline_limit` bytes in
/// all go to "<path>.data".
std::string encode_model(const ModelDraft& draft);
void save_model(const ModelDraft& draft, const std::string& path, uint64_t inline_limit);

}  // namespace ongrad::onnx
