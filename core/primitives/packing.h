// Matrices that are held in 16 bits or fewer. Products and lookups widen only what they are about to use.
#pragma once

#include <array>

#include "base/tensor.h"
#include "program/value.h"

namespace ongrad {

/// How the bytes of a tensor hold a float32 matrix. An element is (what its code stands for - zero point) * scale, with
/// one scale and zero point for each block.
struct Packing {
  enum class Code {
    kFloat16,
    kBFloat16,
    kUnsigned,  // Integers fill a byte from its lowest bits on.
    kSigned,
    kFloat4,  // These two are bitsandbytes' tables, with the high half of a byte first.
    kNormalFloat4,
  };

  Code code;
  int bits;
  int64_t rows, columns;
  int64_t row_length = columns;  // with any padding
  bool has_scales = false, has_zero_points = false;
  int64_t block_rows = 1, block_columns = 1;
  float zero_point = 0;  // if it has no others

  bool operator==(const Packing&) const = default;
  Shape blocks() const { return {ceil_div(rows, block_rows), ceil_div(columns, block_columns)}; }
  /// The bytes, and any scales and zero points.
  size_t operand_count() const { return 1 + (has_scales ? 1 : 0) + (has_zero_points ? 1 : 0); }
  /// Null unless the codes stand for the entries of one.
  const std::array<float, 16>* table() const;
};

/// The codes' own numbers.
Value unpacked(const Packing& packing, Value bytes);

/// (levels - zero_points) * scales for a matrix, as one packed matrix, or else none. `levels` is an integer matrix or
/// comes from `unpacked`. The others hold a number for each block, or one for all. `zero_points` may be none.
Value scaled_blocks(Value levels, Value scales, Value zero_points, int64_t block_rows, int64_t block_columns);

/// Whether it is deferred, and held in half precision or in less than a byte.
bool is_packed(const Tensor& tensor);
Value unpacked_constant(Program& program, const Tensor& tensor);

/// The same result from the packed matrix itself, if the instruction multiplies by one or looks up its rows.
Value without_unpacking(const Instruction& instruction);

// The primitives.

/// From the packing's operands, and then with `picks_rows` checked indices.
struct Unpack {
  Packing packing;
  bool picks_rows = false;

  bool operator==(const Unpack&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
};

/// From a matrix, the bytes, any bias, the packing's other operands, and with `skips_rows` the flags of a
/// PartialMatMul.
struct PackedMatMul {
  Packing packing;
  bool is_transposed, has_bias, skips_rows;

  bool operator==(const PackedMatMul&) const = default;
  TensorType infer(const Values& inputs) const;
};

}  // namespace ongrad
