// Quantization-aware training. docs/quantization.md has the method.
#pragma once

#include <memory>
#include <string>

#include "quant/samples.h"

namespace ongrad::quant {

struct Settings {
  int64_t weight_bits, activation_bits;
  Strings float_layers;
  bool has_only_weights;
  int64_t block_size;

  /// Options: the record "quant".
  static Settings from_json(std::string_view json);
};

/// A copy with fake quantization in it. A model that is quantized already needs no samples.
std::shared_ptr<Model> prepare(const Model& model, const Samples& samples, const Settings& settings);

/// A prepared model in standard operators, with integers for its weights.
std::shared_ptr<Model> convert(const Model& prepared);

/// As JSON: how far each layer of a prepared model moves the outputs, if it alone is quantized.
std::string error_report(const Model& prepared, const Samples& samples);

}  // namespace ongrad::quant
