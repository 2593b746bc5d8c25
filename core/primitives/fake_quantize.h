// Rounding floats to what an integer can stand for: (level - zero point) * scale.
#pragma once

#include <optional>

#include "program/value.h"

namespace ongrad {

/// Near a tie, each of these gives other levels.
enum class RoundingRule {
  kTiesToEven,       // QuantizeLinear's
  kTiesUp,           // TensorFlow's for a range of two scalars
  kTiesUpByInverse,  // its others, which multiply where that divides
};

struct QuantizationGrid {
  int64_t lowest, highest;           // the integer levels
  std::optional<int64_t> axis = {};  // along which the scale and the zero point vary, unless they have one element
  RoundingRule rule = RoundingRule::kTiesToEven;

  bool operator==(const QuantizationGrid&) const = default;
};

/// The gradient goes straight through the rounding, so it also reaches the scale and the zero point.
/// `inverse` is 1 / scale, for the rule that needs it.
Value fake_quantize(Value x, Value scale, Value zero_point, const QuantizationGrid& grid, Value inverse = {});

/// The two halves of that, with ties to even. The levels are whole numbers, in the dtype of x.
Value levels_of(Value x, Value scale, Value zero_point, const QuantizationGrid& grid);
Value dequantized(Value levels, Value scale, Value zero_point, const QuantizationGrid& grid);

/// The last axis of some weights in blocks, each with the scale that puts its largest element on the lowest level.
struct BlockLevels {
  Value levels;  // [rows, blocks, block], from -2^(bits - 1) on, and padded with zeros
  Value scales;  // [rows, blocks, 1]
};
BlockLevels block_levels(Value weights, int64_t bits, int64_t block);

// The primitives.

/// From dy and the inputs of FakeQuantize, the gradients of those.
struct FakeQuantizeGradient {
  QuantizationGrid grid;

  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
};

/// Rounding with ties to even, from x, the scale and the zero point, which all have one rank.
struct FakeQuantize {
  QuantizationGrid grid;

  bool operator==(const FakeQuantize&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
