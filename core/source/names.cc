#include "source/names.h"

#include <algorithm>

#include "base/text.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::source {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

Exporter exporter_of(const onnx::ModelDraft& draft) {
  std::string_view producer;
  try {
    producer = onnx::nested(draft.other_fields, onnx::model_field::kProducerName);
  } catch (const std::runtime_error&) {
    return Exporter::kOther;
  }
  if (producer == "pytorch") {
    const auto is_named_by_dynamo = [](const onnx::NodeDraft& node) { return node.name.starts_with("node_"); };
    return std::ranges::any_of(draft.graph.nodes, is_named_by_dynamo) ? Exporter::kTorchDynamo : Exporter::kTorchScript;
  }
  if (producer == "tf2onnx") return Exporter::kTensorFlow;
  if (producer == "skl2onnx") return Exporter::kScikitLearn;
  return producer == "ongrad" ? Exporter::kOngrad : Exporter::kOther;
}

std::string_view stem_of(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789_") + 1); }

bool is_named_as_a_filler(std::string_view name) {
  return is_among(stem_of(name), {"zeros", "ones", "full", "new_zeros", "new_ones", "new_full", "zeros_like",
                                  "ones_like", "full_like", "scalar_tensor"});
}

bool is_named_by_an_exporter(std::string_view name) {
  const auto starts_it = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return is_named_as_a_filler(name) || is_among(stem_of(name), {"", "expand", "view", "unsqueeze"}) ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"val_", "tmp_", "onnx::", "/", "const", "Constant",
                                                                     "_v_", "ortshared_"},
                             starts_it);
}

bool is_named_as_a_buffer(std::string_view name, bool as_last_word) {
  std::string_view word = leaf_of(name);
  // A policy's "log_std" is a parameter.
  if (as_last_word && !word.starts_with("log_")) word.remove_prefix(word.rfind('_') + 1);
  return is_among(word, {"anchor", "anchors", "basis", "eps", "epsilon", "fb", "filterbank", "grid", "mask", "mean",
                         "means", "mel", "std", "stds", "stride", "strides", "var", "variance", "window"});
}

std::string_view leaf_of(std::string_view path) { return path.substr(path.rfind('.') + 1); }

std::string_view module_of(std::string_view path) {
  const size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string path_in(std::string_view module, std::string_view leaf) {
  return text_of(module, module.empty() ? "" : ".", leaf);
}

std::string module_in_node_name(std::string_view name) {
  std::string path;
  if (!name.starts_with('/')) return path;
  std::string_view previous;
  for (size_t start = 1, end = 0; (end = name.find('/', start)) != std::string_view::npos; start = end + 1) {
    // A numbered child repeats the name of its container: "/features/features.1/features.1.0/Conv".
    const std::string_view part = name.substr(start, end - start);
    const bool repeats =
        !previous.empty() && part.starts_with(previous) && part.substr(previous.size()).starts_with('.');
    if (!repeats && !path.empty()) path += '.';
    path += part.substr(repeats ? previous.size() : 0);
    previous = part;
  }
  return path;
}

}  // namespace ongrad::source
