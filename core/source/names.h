// What the names in a file say about where its tensors and nodes came from.
#pragma once

#include <string>
#include <string_view>

#include "onnx/draft.h"

namespace ongrad::source {

enum class Exporter { kOther, kTorchScript, kTorchDynamo, kTensorFlow, kScikitLearn, kOngrad };

Exporter exporter_of(const onnx::ModelDraft& draft);

/// Only a tie-breaker: a fresh parameter and an exporter's filler can have the same values and the same use.
bool is_named_by_an_exporter(std::string_view name);
/// Whether it is named as the result of an operator that fills a tensor with one value, such as "zeros_3".
bool is_named_as_a_filler(std::string_view name);
/// Whether PyTorch's users give such a name to buffers, such as "std", or with `as_last_word`, such as "pixel_std".
bool is_named_as_a_buffer(std::string_view name, bool as_last_word);

/// "expand" for "expand_12".
std::string_view stem_of(std::string_view name);
/// "encoder.norm" and "weight" for "encoder.norm.weight".
std::string_view module_of(std::string_view path);
std::string_view leaf_of(std::string_view path);
std::string path_in(std::string_view module, std::string_view leaf);

/// "encoder.layer.0.dense" for the TorchScript exporter's node "/encoder/layer.0/dense/MatMul". Empty for other names.
std::string module_in_node_name(std::string_view name);

}  // namespace ongrad::source
