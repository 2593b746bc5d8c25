#include "primitives/packing.h"

#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// The quantiles of a normal distribution, from the QLoRA paper (Dettmers and others, 2023), appendix E.
constexpr std::array kNormalFloats{-1.0F,
                                   -0.6961928009986877F,
                                   -0.5250730514526367F,
                                   -0.39491748809814453F,
                                   -0.28444138169288635F,
                                   -0.18477343022823334F,
                                   -0.09105003625154495F,
                                   0.0F,
                                   0.07958029955625534F,
                                   0.16093020141124725F,
                                   0.24611230194568634F,
                                   0.33791524171829224F,
                                   0.44070982933044434F,
                                   0.5626170039176941F,
                                   0.7229568362236023F,
                                   1.0F};

constexpr std::array kSmallFloats = [] {
  constexpr std::array kTwelfths{0.0F, 0.0625F, 8.0F, 12.0F, 4.0F, 6.0F, 2.0F, 3.0F};
  std::array<float, 16> all{};
  for (size_t i = 0; i < all.size(); ++i) all[i] = kTwelfths[i % 8] / (i < 8 ? 12.0F : -12.0F);
  return all;
}();

/// What each code stands for, as one list.
Value plain_codes(const Packing& packing, Value bytes) {
  if (packing.bits >= 8) return cast(flatten(bytes), DType::kFloat32);
  const std::array<float, 16>* table = packing.table();
  Values parts;
  for (int shift = 0; shift < 8; shift += packing.bits)
    parts.push_back(
        bit_and(shift_right(flatten(bytes), table != nullptr ? 4 - shift : shift), (1 << packing.bits) - 1));
  const Value codes = flatten(stack(parts, 1));
  if (table != nullptr)
    return gather(bytes.program().constant(Tensor::copy_of({DType::kFloat32, {16}}, table->data())), codes, 0);
  const int sign = packing.code == Packing::Code::kSigned ? 1 << (packing.bits - 1) : 0;
  return cast(bit_xor(codes, sign), DType::kFloat32) - sign;
}

/// Null unless `matrix` is a whole packed one.
const Packing* packing_of(Value matrix) {
  const auto* made = made_by<Unpack>(matrix);
  return made != nullptr && !made->picks_rows ? &made->packing : nullptr;
}

}  // namespace

const std::array<float, 16>* Packing::table() const {
  return code == Code::kNormalFloat4 ? &kNormalFloats : code == Code::kFloat4 ? &kSmallFloats : nullptr;
}

TensorType Unpack::infer(const Values& inputs) const {
  Shape shape = picks_rows ? inputs.back().shape() : Shape{packing.rows};
  shape.push_back(packing.columns);
  return {DType::kFloat32, shape};
}

Value Unpack::decompose(const Values& inputs) const {
  const auto& [code, bits, rows, columns, row_length, has_scales, has_zero_points, block_rows, block_columns,
               zero_point] = packing;
  const auto repeated = [](Value x, int64_t axis, int64_t count, int64_t block) {
    return gather(x, iota(x.program(), count) / static_cast<double>(block), axis);
  };
  const Value codes = part(plain_codes(packing, inputs[0]), 0, 0, rows * row_length);
  Value matrix = part(reshape(codes, {rows, row_length}), 1, 0, columns);
  Values parameters(inputs.begin() + 1, inputs.begin() + static_cast<int64_t>(packing.operand_count()));
  for (Value& each : parameters) each = repeated(repeated(each, 1, columns, block_columns), 0, rows, block_rows);
  if (has_scales) matrix = (has_zero_points ? matrix - parameters[1] : matrix - zero_point) * parameters[0];
  return picks_rows ? emit(Gather{0}, {matrix, inputs.back()}) : matrix;
}

TensorType PackedMatMul::infer(const Values& inputs) const {
  return {DType::kFloat32, {inputs[0].shape()[0], is_transposed ? packing.rows : packing.columns}};
}

Value unpacked(const Packing& packing, Value bytes) { return emit(Unpack{packing}, {bytes}); }

Value scaled_blocks(Value levels, Value scales, Value zero_points, int64_t block_rows, int64_t block_columns) {
  if (levels.rank() != 2 || element_count(levels.shape()) <= 0 || scales.dtype() != DType::kFloat32) return {};
  const auto* last = made_by<Elementwise>(levels);
  const Value codes = last != nullptr && last->op == ElementOp::kCast ? levels.producer().inputs[0] : levels;
  const Packing* inner = packing_of(codes);
  const bool is_packed = inner != nullptr && inner->bits <= 8 && !inner->has_scales;
  if (!is_packed && (size_of(levels.dtype()) != 1 || !levels.is_static())) return {};
  const Packing::Code code =
      exchanged_dtype(levels.dtype()) == DType::kInt8 ? Packing::Code::kSigned : Packing::Code::kUnsigned;
  Packing packing = is_packed ? *inner : Packing{code, 8, levels.dim(0), levels.dim(1)};
  packing.has_scales = true;
  packing.block_rows = std::min(block_rows, packing.rows);
  packing.block_columns = std::min(block_columns, packing.columns);
  const auto for_blocks = [&](Value x) {
    return element_count(x.shape()) == 1 ? broadcast_to(reshape(x, {}), packing.blocks())
                                         : reshape(x, packing.blocks());
  };
  Values inputs{is_packed ? codes.producer().inputs[0] : levels, for_blocks(scales)};
  if (zero_points && zero_points.is_static() && element_count(zero_points.shape()) == 1) {
    packing.zero_point = static_cast<float>(concrete(zero_points).number_at(0));
  } else if (zero_points) {
    packing.has_zero_points = true;
    inputs.push_back(for_blocks(cast(zero_points, DType::kFloat32)));
  }
  return emit(Unpack{packing}, inputs);
}

bool is_packed(const Tensor& tensor) {
  const Tensor compact = tensor.compact();
  return compact && (is_half(compact.dtype()) || is_sub_byte(tensor.dtype()));
}

Value unpacked_constant(Program& program, const Tensor& tensor) {
  using enum Packing::Code;
  const Tensor compact = tensor.compact();
  const bool is_integer = is_sub_byte(tensor.dtype());
  const Packing::Code code = is_integer ? (range_of(tensor.dtype()).first < 0 ? kSigned : kUnsigned)
                             : compact.dtype() == DType::kFloat16 ? kFloat16
                                                                  : kBFloat16;
  const int64_t rows = tensor.shape()[0];
  const Packing packing{code, is_integer ? bits_of(tensor.dtype()) : 16, rows, tensor.count() / rows};
  return reshape(cast(unpacked(packing, program.constant(compact)), tensor.dtype()), tensor.shape());
}

Value without_unpacking(const Instruction& instruction) {
  const Primitive& primitive = *instruction.primitive;
  const Values& in = instruction.inputs;
  const Program::Scope scope(instruction.outputs[0].program(), instruction.origin);
  if (const auto* lookup = primitive.as<Gather>()) {
    const Packing* packing = *lookup == Gather{0} ? packing_of(in[0]) : nullptr;
    if (packing == nullptr) return {};
    Values inputs = in[0].producer().inputs;
    inputs.push_back(in[1]);
    return has_kernel(Unpack{*packing, true}, inputs) ? emit(Unpack{*packing, true}, inputs) : Value();
  }
  const auto* whole = primitive.as<MatMul>();
  const auto* partial = primitive.as<PartialMatMul>();
  if ((whole == nullptr || whole->is_precise) && (partial == nullptr || partial->axis != ProductAxis::kRows)) return {};
  const bool is_transposed = has_swapped_last_axes(in[1]);
  const Value matrix = is_transposed ? in[1].producer().inputs[0] : in[1];
  if (packing_of(matrix) == nullptr) return {};
  const PackedMatMul product{*packing_of(matrix), is_transposed, in.size() == (partial != nullptr ? 4 : 3),
                             partial != nullptr};
  Values inputs = matrix.producer().inputs;
  if (product.has_bias) inputs.insert(inputs.begin() + 1, in[2]);
  inputs.insert(inputs.begin(), in[0]);
  if (product.skips_rows) inputs.push_back(in.back());
  return has_kernel(product, inputs) ? emit(product, inputs) : Value();
}

}  // namespace ongrad
