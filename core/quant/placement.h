// Where an integer runtime rounds.
#pragma once

#include <limits>
#include <set>
#include <string>
#include <vector>

#include "quant/survey.h"

namespace ongrad::quant {

struct Range {
  float min = -std::numeric_limits<float>::infinity(), max = std::numeric_limits<float>::infinity();

  bool operator==(const Range&) const = default;
};

/// A tensor that is quantized.
struct Site {
  Output tensor;
  /// What it is before the ReLU or Clip that saturation replaces, and the bounds of those.
  Output source;
  Range bounds;
  /// Those that read it quantized. If it has none, an integer kernel makes it, and so all do.
  std::vector<Edge> readers;
  /// A MaxPool that makes the source, and what it is to read. Rounding gives the same after it, for less work.
  Edge pool = {};
  Output pooled = {};
};

struct Placement {
  std::vector<Site> sites;
  std::vector<std::pair<Layer, size_t>> layers;  // each with the site of its data
  std::vector<Edge> recurrent_weights;           // Those layers compute in floats, so only their matrices are rounded.
};

/// The names of the nodes that these names, patterns or parts of names mean.
std::set<std::string> layers_matching(const Model& model, const Strings& patterns);

Placement place_quantizers(const Survey& survey, const ByTensor<TensorType>& types,
                           const std::set<std::string>& float_layers);

}  // namespace ongrad::quant
