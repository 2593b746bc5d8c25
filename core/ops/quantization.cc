// ONNX's operators on quantized integers. They compute in floats, which hold those integers exactly, and have the
// gradient of the float operators that they stand for.
#include "ops/quantization.h"

#include "ops/convolutions.h"
#include "ops/families.h"
#include "ops/images.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/narrowing.h"
#include "primitives/packing.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr TypeRule kLevels{"T", kBytes.allowed | kSubBytes.allowed | dtype_bits({DType::kInt16, DType::kUInt16})};
constexpr ArgumentTraits kFixture{.use = Use::kFixture};

Value parameter_of(const Node& node, size_t index) {
  return node.input(index)
             ? spread(node.input(index), node.input(0), node.integer("axis", 1), node.integer("block_size", 0))
             : Value();
}

Value lower_quantize(Node& node) {
  const DType dtype = node.output_dtype();
  require(!node.input(2) || node.input(2).dtype() == dtype, "output_dtype differs from that of y_zero_point");
  const Value x = is_float(node.input(0).dtype()) ? node.input(0) : cast(node.input(0), DType::kFloat32);
  return quantized(x / cast(parameter_of(node, 1), x.dtype()), parameter_of(node, 2), dtype);
}

Value lower_dequantize(Node& node) {
  return cast(
      real_values(node.input(0), node.input(1), node.input(2), node.integer("axis", 1), node.integer("block_size", 0)),
      computing_dtype(node.output_dtype()));
}

/// The scales are inputs 1, 4 and 6, and the zero point of the result is input 7.
Value requantized(const Node& node, Value sums, int64_t left_axis, int64_t right_axis) {
  const Value factor =
      spread(node.input(1), sums, left_axis) * spread(node.input(4), sums, right_axis) / scalar_input(node, 6);
  return quantized(cast(sums, factor.dtype()) * factor, scalar_input(node, 7), node.output_dtype());
}

void add_conversions(Registry& ops) {
  const auto with_axis = [](SchemaBuilder schema) {
    return schema.since(10)
        .attribute("axis", 1, {.since = 13})
        .attribute("block_size", 0, {.since = 21})
        .dtype_attribute("output_dtype");
  };
  with_axis(ops.add("QuantizeLinear", "x / y_scale + y_zero_point, rounded to even and saturated."))
      .input("x", {"T1", kFloats.allowed | kInt32.allowed})
      .input("y_scale", {"T2", kFloats.allowed | kInt32.allowed}, kFixture)
      .optional_input("y_zero_point", kLevels)
      .output("y", kLevels)
      .attribute("saturate", 1, {.since = 19})
      .attribute("output_dtype", 0, {.since = 21})
      .attribute("precision", 0, {.since = 23})
      .lower(lower_quantize);

  constexpr TypeRule kStored{"T", kLevels.allowed | kInt32.allowed};
  with_axis(ops.add("DequantizeLinear", "(x - x_zero_point) * x_scale."))
      .input("x", kStored)
      .input("x_scale", kFloats.named("T2"), kFixture)
      .optional_input("x_zero_point", kStored)
      .output("y", kFloats.named("T2"))
      .attribute("output_dtype", 0, {.since = 23})
      .lower(lower_dequantize);

  // ONNX Runtime's quantizer writes these for integers of 4 and 16 bits before opset 21.
  ops.add("QuantizeLinear", "ONNX's QuantizeLinear.", kMicrosoftDomain)
      .input("x", kFloats.named("T1"))
      .input("y_scale", kFloats.named("T1"), kFixture)
      .optional_input("y_zero_point", kLevels)
      .output("y", kLevels)
      .attribute("axis", 1)
      .only_in_files()
      .lower(lower_quantize);
  ops.add("DequantizeLinear", "ONNX's DequantizeLinear.", kMicrosoftDomain)
      .input("x", kStored)
      .input("x_scale", kFloats.named("T2"), kFixture)
      .optional_input("x_zero_point", kStored)
      .output("y", kFloats.named("T2"))
      .attribute("axis", 1)
      .only_in_files()
      .lower(lower_dequantize);

  constexpr TypeRule kUInt8{"uint8", dtype_bits({DType::kUInt8})};
  ops.add("DynamicQuantizeLinear", "Quantizes x to uint8 over its own range, widened to include 0.")
      .since(11)
      .input("x", kFloat32)
      .output("y", kUInt8)
      .output("y_scale", kFloat32)
      .output("y_zero_point", kUInt8)
      .lower([](Node& node) { return dynamically_quantized(node.input(0)); });
}

/// None unless `levels` is a stored matrix, and the other two have their usual shapes.
Value packed_real_values(Value levels, Value scale, Value zero_point, int64_t axis, int64_t block) {
  if (levels.rank() != 2 || is_narrowed(levels) || !is_known(levels.shape())) return {};
  const auto is_single = [](Value x) { return !x || element_count(x.shape()) == 1; };
  Shape sizes = levels.shape();  // of a block
  if (block > 0 || !is_single(scale) || !is_single(zero_point)) {
    axis = normalize_axis(axis, 2);
    Shape expected = block > 0 ? sizes : Shape{sizes[axis]};
    if (block > 0) std::tie(expected[axis], sizes[1 - axis]) = std::pair(ceil_div(sizes[axis], block), 1);
    sizes[axis] = std::max<int64_t>(block, 1);
    for (const Value each : {scale, zero_point}) {
      if (!is_single(each) && each.shape() != expected) return {};
    }
  }
  return scaled_blocks(levels, scale, zero_point, sizes[0], sizes[1]);
}

SchemaBuilder& with_quantized(SchemaBuilder& schema, std::string_view name, std::string_view scale,
                              std::string_view zero_point) {
  if (name != "y") schema.input(name, kBytes.named(name));
  return schema.input(scale, kFloats.named("TS"), {.use = Use::kSetting}).input(zero_point, kBytes.named(name));
}

Value lower_quantized_conv(Node& node) {
  const int64_t channels = node.integer("channels_last", 0) != 0 ? -1 : 1;
  const Value x = move_axis(centered(node, 0, 2, channels), channels, 1);
  const Value bias = node.input(8) ? cast(node.input(8), DType::kFloat64) : Value();
  return requantized(node, move_axis(convolution(node, x, centered(node, 3, 5, 0), bias), 1, channels), channels,
                     channels);
}

void add_quantized_conv(SchemaBuilder schema) {
  with_filter(with_window(SchemaBuilder(schema)));
  with_quantized(with_quantized(schema, "x", "x_scale", "x_zero_point"), "w", "w_scale", "w_zero_point");
  with_quantized(schema, "y", "y_scale", "y_zero_point")
      .optional_input("B", kInt32)
      .output("y", kBytes.named("y"))
      .lower(lower_quantized_conv);
}

}  // namespace

Value spread(Value parameter, Value x, int64_t axis, int64_t block) {
  if (element_count(parameter.shape()) == 1 && block == 0) return reshape(parameter, {});
  axis = normalize_axis(axis, x.rank());
  if (block > 0) {
    require(parameter.rank() == x.rank() && parameter.dim(axis) == ceil_div(x.dim(axis), block),
            "the scale or the zero point is ", parameter.type(), ", which does not fit ", x.type(), " in blocks of ",
            block, " along axis ", axis);
    parameter = gather(parameter, iota(x.program(), x.dim(axis)) / real(block), axis);
  }
  return broadcast_to(parameter.rank() == 1 ? unsqueeze(parameter, axis_range(1, x.rank() - axis)) : parameter,
                      x.shape());
}

Value real_values(Value levels, Value scale, Value zero_point, int64_t axis, int64_t block) {
  const auto spread_out = [&](Value x) { return x.rank() == 0 ? x : spread(x, levels, axis, block); };
  const Value scales = spread_out(scale);
  if (const Value packed = packed_real_values(levels, scale, zero_point, axis, block)) return packed;
  const Value wide = widened(levels, scale.dtype());
  return (zero_point ? wide - cast(spread_out(zero_point), scale.dtype()) : wide) * scales;
}

Value quantized(Value scaled, Value zero_point, DType dtype) {
  const auto [lowest, highest] = range_of(dtype);
  const Value rounded = with_gradient_of(round(scaled), scaled);
  return narrowed(clamp(zero_point ? rounded + cast(zero_point, scaled.dtype()) : rounded, lowest, highest), dtype);
}

Values dynamically_quantized(Value x) {
  const Value all = flatten(stop_gradient(x));
  const Value low = minimum(reshape(reduce_min(all, {0}), {}), 0);
  const Value range = maximum(reshape(reduce_max(all, {0}), {}), 0) - low;
  const Value scale = select(equal(range, 0), 1, range / 255);
  const Value zero_point = cast(clamp(round(-low / scale), 0, 255), DType::kUInt8);
  return {quantized(x / scale, zero_point, DType::kUInt8), scale, zero_point};
}

Value centered(const Node& node, size_t index, size_t zero_point, int64_t axis) {
  const Value x = widened(node.input(index), DType::kFloat64);
  return node.input(zero_point) ? x - spread(cast(node.input(zero_point), x.dtype()), x, axis) : x;
}

Value centered_product(const Node& node, size_t a, size_t a_zero_point, size_t b, size_t b_zero_point) {
  const Value one = node.program().scalar(DType::kFloat32, 1);
  return integer_matmul(real_values(node.input(a), one, node.input(a_zero_point), -2),
                        real_values(node.input(b), one, node.input(b_zero_point), -1));
}

void add_quantization(Registry& ops) {
  add_conversions(ops);
  ops.add("MatMulInteger", "The matrix product of A and B, each less its zero point.")
      .since(10)
      .input("A", kBytes)
      .input("B", kBytes.named("T2"))
      .optional_input("a_zero_point", kBytes)
      .optional_input("b_zero_point", kBytes.named("T2"))
      .output("Y", kInt32)
      .lower([](Node& node) { return narrowed(centered_product(node, 0, 2, 1, 3), DType::kInt32); });

  SchemaBuilder integer_conv =
      with_window(ops.add("ConvInteger", "The convolution of x and w, each less its zero point."));
  with_filter(integer_conv)
      .since(10)
      .input("x", kBytes)
      .input("w", kBytes.named("T2"))
      .optional_input("x_zero_point", kBytes)
      .optional_input("w_zero_point", kBytes.named("T2"))
      .output("y", kInt32)
      .lower([](Node& node) {
        return narrowed(convolution(node, centered(node, 0, 2, 1), centered(node, 1, 3, 0), {}), DType::kInt32);
      });

  SchemaBuilder product = ops.add("QLinearMatMul", "The quantized product of two quantized matrices.").since(10);
  with_quantized(with_quantized(product, "a", "a_scale", "a_zero_point"), "b", "b_scale", "b_zero_point");
  with_quantized(product, "y", "y_scale", "y_zero_point").output("y", kBytes.named("y")).lower([](Node& node) {
    return requantized(node, centered_product(node, 0, 2, 3, 5), -2, -1);
  });

  add_quantized_conv(ops.add("QLinearConv", "The quantized convolution of quantized images and filters.").since(10));
  add_quantized_conv(ops.add("QLinearConv", "ONNX's QLinearConv, also with the channels last.", kMicrosoftDomain)
                         .attribute("channels_last", 0)
                         .only_in_files());
}

}  // namespace ongrad
