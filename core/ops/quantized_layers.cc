// What ONNX Runtime's quantizer and optimizer write on integers. Each is the float layer between a dequantizing and a
// quantizing, and so has that layer's gradient.
#include "ops/families.h"
#include "ops/fused.h"
#include "ops/images.h"
#include "ops/quantization.h"
#include "primitives/assembly.h"
#include "primitives/idioms.h"
#include "primitives/matmul.h"
#include "primitives/narrowing.h"

namespace ongrad {
namespace {

constexpr ArgumentTraits kSetting{.use = Use::kSetting};
constexpr TypeRule kWeightBytes = kBytes.named("T2");

/// The floats that an input stands for. None if it is left out.
Value real_input(const Node& node, size_t index, size_t scale, size_t zero_point, int64_t axis = -1) {
  if (!node.input(index)) return {};
  require(bool{node.input(scale)}, "input ", scale, ", a scale, is missing");
  return real_values(node.input(index), node.input(scale), node.input(zero_point), axis);
}

/// For an input that is followed by its scale and its zero point.
Value real_input(const Node& node, size_t index) { return real_input(node, index, index + 1, index + 2); }

/// By the scale at this position, and the zero point after it.
Value quantized_result(const Node& node, Value y, size_t scale, DType dtype) {
  return quantized(y / scalar_input(node, scale), scalar_input(node, scale + 1), dtype);
}

/// What DynamicQuantizeLinear leaves of x.
Value dynamically_rounded(Value x) {
  const Values parts = dynamically_quantized(x);
  return (widened(parts[0], x.dtype()) - cast(parts[2], x.dtype())) * parts[1];
}

SchemaBuilder with_grid(SchemaBuilder schema, std::string_view scale, std::string_view zero_point) {
  return schema.input(scale, kFloat32, kSetting).optional_input(zero_point, kBytes);
}

SchemaBuilder add_quantized(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary, kMicrosoftDomain).only_in_files();
}

/// `type` is the float operator, which takes the node's attributes.
SchemaBuilder add_quantized_unary(Registry& ops, std::string_view name, std::string_view summary,
                                  std::string_view type) {
  SchemaBuilder schema =
      with_grid(with_grid(add_quantized(ops, name, summary).input("X", kBytes), "X_scale", "X_zero_point"), "Y_scale",
                "Y_zero_point");
  schema.output("Y", kBytes).lower([type](Node& node) {
    const bool has_channels_last = node.integer("channels_last", 0) != 0;
    const Value x = has_channels_last ? to_channels_first(real_input(node, 0)) : real_input(node, 0);
    Attributes attributes = node.operation().attributes;
    if (node.find<int64_t>("axis") != nullptr)
      attributes.push_back({"axis", node.integer("axis")});  // It has another default.
    const Value y = lower_as(node, type, {x}, attributes, node.integer("opset", 21) < 13 ? 11 : 21)[0];
    return quantized_result(node, has_channels_last ? to_channels_last(y) : y, 3, node.output_dtype());
  });
  return schema;
}

void add_quantized_binary(Registry& ops, std::string_view name, std::string_view summary,
                          Value (*function)(Operand, Operand)) {
  const SchemaBuilder with_a =
      with_grid(add_quantized(ops, name, summary).input("A", kBytes), "A_scale", "A_zero_point").input("B", kBytes);
  with_grid(with_grid(with_a, "B_scale", "B_zero_point"), "C_scale", "C_zero_point")
      .output("C", kBytes)
      .lower([function](Node& node) {
        return quantized_result(node, function(real_input(node, 0), real_input(node, 3)), 6, node.output_dtype());
      });
}

Value lower_quantized_concat(Node& node) {
  require(node.inputs().size() % 3 == 2, "each of its tensors needs a scale and a zero point");
  Values parts;
  for (size_t i = 2; i < node.inputs().size(); i += 3) {
    require(node.input(i) && node.input(i + 1) && node.input(i + 1).dtype() == DType::kFloat32, "input ", i,
            " is missing, or has no scale");
    parts.push_back(real_input(node, i));
  }
  return quantized_result(node, concat(parts, node.integer("axis")), 0, node.output_dtype());
}

Value lower_quantized_gemm(Node& node) {
  const bool is_transposed = node.flag("transB");
  Value sums = lower_as(node, "Gemm", {centered(node, 0, 2, 0), centered(node, 3, 5, is_transposed ? 0 : 1)},
                        {{"transA", node.integer("transA")}, {"transB", node.integer("transB")}})[0];
  if (node.input(6)) sums = sums + broadcast_to(cast(node.input(6), sums.dtype()), sums.shape());
  const Value y =
      cast(sums, DType::kFloat32) * (scalar_input(node, 1) * spread(node.input(4), sums, 1) * node.number("alpha"));
  require(bool{node.input(7)} == bool{node.input(8)}, "y_scale and y_zero_point must be given together");
  return node.input(8) ? quantized_result(node, y, 7, node.input(8).dtype()) : y;
}

Value plus_bias(const Node& node, Value y, size_t bias) {
  return node.input(bias) ? y + node.input_of_shape(bias, {y.dim(-1)}) : y;
}

/// Its matrices are LSTM's, transposed. ONNX Runtime also rounds the state at each step, which this leaves out.
Values lower_quantized_lstm(Node& node) {
  node.need_shapes();
  const auto matrices = [&](size_t index, size_t scale) {
    const Value levels = cast(node.input_of_rank(index, 3), DType::kFloat32);
    const auto for_columns = [&](Value x) {
      return broadcast_to(unsqueeze(cast(x, DType::kFloat32), axis_range(1, 4 - x.rank())), levels.shape());
    };
    return swap_last_axes((levels - for_columns(node.input(scale + 1))) * for_columns(node.input(scale)));
  };
  Values inputs{dynamically_rounded(node.input(0)), matrices(1, 8), matrices(2, 10)};
  inputs.insert(inputs.end(), node.inputs().begin() + 3, node.inputs().begin() + 8);
  return lower_as(node, "LSTM", inputs, node.operation().attributes);
}

void add_quantized_elementwise(Registry& ops) {
  add_quantized_binary(ops, "QLinearAdd", "Add, on quantized integers.", operator+);
  add_quantized_binary(ops, "QLinearMul", "Mul, on quantized integers.", operator*);
  add_quantized_unary(ops, "QLinearSigmoid", "Sigmoid, on quantized integers.", "Sigmoid");
  add_quantized_unary(ops, "QLinearLeakyRelu", "LeakyRelu, on quantized integers.", "LeakyRelu")
      .attribute("alpha", 0.01F);
  add_quantized_unary(ops, "QLinearSoftmax", "Softmax, on quantized integers.", "Softmax")
      .attribute("axis", -1)
      .required_attribute("opset", AttributeType::kInt);

  const SchemaBuilder where =
      add_quantized(ops, "QLinearWhere", "Where, on quantized integers.").input("condition", kBool).input("X", kBytes);
  with_grid(with_grid(with_grid(where, "x_scale", "x_zero_point").input("Y", kBytes), "y_scale", "y_zero_point"),
            "z_scale", "z_zero_point")
      .output("Z", kBytes)
      .lower([](Node& node) {
        return quantized_result(node, select(node.input(0), real_input(node, 1), real_input(node, 4)), 7,
                                node.output_dtype());
      });

  add_quantized(ops, "QLinearConcat", "Concat, on quantized integers.")
      .input("Y_scale", kFloat32, kSetting)
      .input("Y_zero_point", kBytes)
      .variadic_input("inputs", {"", kBytes.allowed | kFloat32.allowed}, {.use = Use::kFixture})
      .output("Y", kBytes)
      .required_attribute("axis", AttributeType::kInt)
      .lower(lower_quantized_concat);
}

void add_quantized_pools(Registry& ops) {
  add_quantized_unary(ops, "QLinearGlobalAveragePool", "GlobalAveragePool, on quantized integers.", "GlobalAveragePool")
      .attribute("channels_last", 0);
  with_window(add_quantized_unary(ops, "QLinearAveragePool", "AveragePool, on quantized integers.", "AveragePool"))
      .required_attribute("kernel_shape", AttributeType::kInts)
      .attribute("ceil_mode", 0)
      .attribute("channels_last", 0)
      .attribute("count_include_pad", 0);
  with_window(add_quantized(ops, "NhwcMaxPool", "MaxPool, on integers with the channels last."))
      .input("x", kBytes)
      .output("y", kBytes)
      .required_attribute("kernel_shape", AttributeType::kInts)
      .attribute("ceil_mode", 0)
      .optional_attribute("dilations", AttributeType::kInts)
      .lower([](Node& node) {
        const Value x = to_channels_first(widened(node.input(0), DType::kFloat32));
        return narrowed(to_channels_last(lower_as(node, "MaxPool", {x}, node.operation().attributes)[0]),
                        node.output_dtype());
      });
}

void add_quantized_products(Registry& ops) {
  with_grid(add_quantized(ops, "QGemm", "Gemm, on quantized integers.").input("A", kBytes), "a_scale", "a_zero_point")
      .input("B", kWeightBytes)
      .input("b_scale", kFloat32, kSetting)
      .input("b_zero_point", kWeightBytes)
      .optional_input("C", kInt32)
      .optional_input("y_scale", kFloat32, kSetting)
      .optional_input("y_zero_point", kBytes.named("TY"))
      .output("Y", {"TY", kBytes.allowed | kFloat32.allowed})
      .attribute("alpha", 1.0F)
      .attribute("transA", 0)
      .attribute("transB", 0)
      .lower(lower_quantized_gemm);

  add_quantized(ops, "MatMulIntegerToFloat", "The float product of two quantized matrices, plus a bias.")
      .input("A", kBytes)
      .input("B", kWeightBytes)
      .input("a_scale", kFloats.named("T3"), kSetting)
      .input("b_scale", kFloats.named("T3"), kSetting)
      .optional_input("a_zero_point", kBytes)
      .optional_input("b_zero_point", kWeightBytes)
      .optional_input("bias", kFloats.named("T3"), {.use = Use::kParameter})
      .output("Y", kFloats.named("T3"))
      .lower([](Node& node) {
        // The optimizer may put a scale for each column in either place.
        const Value sums = with_idiom_found(cast(centered_product(node, 0, 4, 1, 5), node.input(2).dtype()));
        return plus_bias(node, sums * broadcast_to(node.input(2) * node.input(3), sums.shape()), 6);
      });

  add_quantized(ops, "DynamicQuantizeMatMul", "A, quantized over its own range, times a quantized matrix, plus a bias.")
      .input("A", kFloat32)
      .input("B", kWeightBytes)
      .input("b_scale", kFloat32, kSetting)
      .optional_input("b_zero_point", kWeightBytes)
      .optional_input("bias", kFloat32, {.use = Use::kParameter})
      .output("Y", kFloat32)
      .lower([](Node& node) {
        return plus_bias(node, matmul(dynamically_rounded(node.input(0)), real_input(node, 1, 2, 3)), 4);
      });
}

void add_quantized_sequence_layers(Registry& ops) {
  with_packed_attention(add_quantized(ops, "QAttention", "Attention, with a quantized projection."))
      .input("input", kBytes)
      .input("weight", kWeightBytes)
      .input("bias", kFloat32, {.use = Use::kParameter})
      .input("input_scale", kFloat32, kSetting)
      .input("weight_scale", kFloat32, kSetting)
      .optional_input("mask_index", kInt32)
      .optional_input("input_zero_point", kBytes)
      .optional_input("weight_zero_point", kWeightBytes)
      .optional_input("past", kFloat32, kSetting)
      .output("output", kFloat32)
      .lower([](Node& node) {
        for (const size_t index : {0, 1}) node.input_of_rank(index, index == 0 ? 3 : 2);
        return packed_attention(node, plus_bias(node, matmul(real_input(node, 0, 3, 6), real_input(node, 1, 4, 7)), 2),
                                node.input(5), {});
      });

  SchemaBuilder embedding =
      add_quantized(ops, "QEmbedLayerNormalization", "EmbedLayerNormalization, with quantized tables.")
          .input("input_ids", kInt32)
          .optional_input("segment_ids", kInt32)
          .input("word_embedding_quant", kBytes)
          .input("position_embedding_quant", kBytes)
          .optional_input("segment_embedding", kBytes)
          .input("gamma_quant", kBytes)
          .input("beta_quant", kBytes)
          .optional_input("mask", kInt32);
  for (const char* name :
       {"word_embedding_scale", "position_embedding_scale", "segment_embedding_scale", "gamma_scale", "beta_scale"})
    embedding.optional_input(name, kFloat32, kSetting);
  for (const char* name : {"word_embedding_zero_point", "position_embedding_zero_point", "segment_embedding_zero_point",
                           "gamma_zero_point", "beta_zero_point"})
    embedding.optional_input(name, kBytes);
  embedding.output("layernorm_out", kFloat32)
      .optional_output("mask_index_out", kInt32)
      .attribute("epsilon", 1e-12F)
      .lower([](Node& node) {
        const auto table = [&](size_t index) { return real_input(node, index, index + 6, index + 11); };
        return embed_and_normalize(node, {table(2), table(3), table(4), table(5), table(6)}, {});
      });

  add_quantized(ops, "DynamicQuantizeLSTM", "LSTM, with quantized matrices.")
      .input("X", kFloat32)
      .input("W", kBytes)
      .input("R", kBytes)
      .optional_input("B", kFloat32, {.use = Use::kParameter})
      .optional_input("sequence_lens", kInt32)
      .optional_input("initial_h", kFloat32)
      .optional_input("initial_c", kFloat32)
      .optional_input("P", kFloat32, {.use = Use::kParameter})
      .input("W_scale", kFloat32, kSetting)
      .input("W_zero_point", kBytes)
      .input("R_scale", kFloat32, kSetting)
      .input("R_zero_point", kBytes)
      .optional_output("Y", kFloat32)
      .optional_output("Y_h", kFloat32)
      .optional_output("Y_c", kFloat32)
      .optional_attribute("activation_alpha", AttributeType::kFloats)
      .optional_attribute("activation_beta", AttributeType::kFloats)
      .optional_attribute("activations", AttributeType::kStrings)
      .optional_attribute("clip", AttributeType::kFloat)
      .attribute("direction", "forward")
      .one_of({"forward", "reverse", "bidirectional"})
      .optional_attribute("hidden_size", AttributeType::kInt)
      .attribute("input_forget", 0)
      .lower(lower_quantized_lstm);
}

}  // namespace

void add_quantized_layers(Registry& ops) {
  add_quantized_elementwise(ops);
  add_quantized_pools(ops);
  add_quantized_products(ops);
  add_quantized_sequence_layers(ops);
}

}  // namespace ongrad
