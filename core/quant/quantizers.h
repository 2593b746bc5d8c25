// The nodes of a prepared model: each FakeQuantize has its scale and zero point from a LearnedGrid.
#pragma once

#include <string>

#include "edits/editor.h"
#include "primitives/fake_quantize.h"
#include "quant/placement.h"

namespace ongrad::quant {

inline constexpr std::string_view kFakeQuantize = "FakeQuantize", kLearnedGrid = "LearnedGrid";

/// Where training starts.
struct Quantizer {
  DType dtype;
  QuantizationGrid grid;
  /// In float32. Both ends of an activation's range are learned, and it has scalars. Weights have lists.
  Tensor scale, zero_point;
  Range bounds = {};
};

/// For the nodes that it has added.
struct QuantizerNames {
  std::string result, scale;
  size_t grid_position;
};

/// `subject` names the range. `result` is a name that no other node makes.
QuantizerNames add_quantizer(Editor& editor, const Quantizer& quantizer, const std::string& subject,
                             const std::string& input, const std::string& result);
/// Returns the name of the bias as an int32 accumulator holds it. The weights' scale then grows if it would not fit.
std::string add_bias_quantizer(Editor& editor, const std::string& bias, const QuantizerNames& data,
                               const QuantizerNames& weights);

/// Gives a node's output another name, and returns that.
std::string rename_output(Editor& editor, Output tensor, std::string_view suffix);
void rewire(Editor& editor, Edge edge, const std::string& name);

bool is_fake_quantize(const Operation& node);
/// The FakeQuantize node of each tensor that lies on a grid.
ByTensor<const Operation*> quantizers_in(const Survey& survey);
void require_prepared(const Survey& survey);

}  // namespace ongrad::quant
