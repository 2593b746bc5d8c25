// What ONNX Runtime's optimizer writes.
#include "ops/fused.h"

#include <algorithm>
#include <cmath>

#include "ops/convolutions.h"
#include "ops/families.h"
#include "ops/heads.h"
#include "ops/images.h"
#include "ops/linear.h"
#include "primitives/activations.h"
#include "primitives/idioms.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

constexpr ArgumentTraits kParameter{.use = Use::kParameter};

/// Adds an input, if it is given, with one element for each feature.
Value plus_features(Value x, const Node& node, size_t index) {
  return node.input(index) ? x + node.input_of_shape(index, {x.dim(-1)}) : x;
}

Values lower_skip_norm(Node& node, bool is_centered) {
  const Value x = node.input(0);
  const Value sum = plus_features(x + broadcast_to(node.input(1), x.shape()), node, is_centered ? 4 : 3);
  const auto [y, mean, inverse] = (is_centered ? standardize : scale_to_unit_square)(sum, {-1}, node.number("epsilon"));
  const Value scaled = y * node.input_of_shape(2, {x.dim(-1)});
  return {is_centered ? plus_features(scaled, node, 3) : scaled,
          cast(mean ? mean : zeros_like(inverse), DType::kFloat32), cast(inverse, DType::kFloat32), sum};
}

Value lower_fused_matmul(Node& node) {
  const auto operand = [&](size_t index, std::string_view batch_is_inner, std::string_view transposed) {
    const Value x = node.flag(batch_is_inner) ? move_axis(node.input(index), 0, -2) : node.input(index);
    return node.flag(transposed) && x.rank() > 1 ? swap_last_axes(x) : x;
  };
  return matmul(operand(0, "transBatchA", "transA"), operand(1, "transBatchB", "transB")) * node.number("alpha");
}

Values lower_embed_norm(Node& node) {
  node.need_shapes();
  return embed_and_normalize(
      node,
      {node.input_of_rank(2, 2), node.input_of_rank(3, 2), node.input_of_rank(4, 2), node.input(5), node.input(6)},
      node.input_of_rank(8, 2));
}

void refuse_past_and_rotary(const Operation& node) {
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    if (node.inputs[i] && node.schema->input_at(i, node.opset)->name == "past")
      fail(ErrorCode::kUnsupported, "a past state is not supported");
  }
  if (std::get<int64_t>(*attribute_or_default(node, "do_rotary")) != 0)
    fail(ErrorCode::kUnsupported, "do_rotary is not supported");
}

/// The activation is one of ONNX's operators, and `settings` are its attributes.
Value activated(const Node& node, Value x, const Attributes& settings) {
  if (node.choice("activation") == 0) return x;
  return lower_as(node, node.get<std::string>("activation"), {x}, settings,
                  node.get<std::string>("activation") == "HardSwish" ? 14 : 9)[0];
}

SchemaBuilder with_activation(SchemaBuilder schema) {
  return schema.attribute("activation", "")
      .one_of({"", "Clip", "Elu", "HardSigmoid", "HardSwish", "LeakyRelu", "ParametricSoftplus", "Relu", "ScaledTanh",
               "Selu", "Sigmoid", "Softplus", "Softsign", "Tanh", "ThresholdedRelu"})
      .only_in_files();
}

Value lower_fused_gemm(Node& node) {
  Attributes settings;
  for (const std::string name : {"alpha", "beta", "gamma"}) {
    if (const auto* given = node.find<float>("activation_" + name)) settings.push_back({name, *given});
  }
  return activated(node, lower_gemm(node), settings);
}

Value lower_fused_conv(Node& node) {
  const Value y = convolution(node, node.input(0), node.input(1), node.input(2));
  const auto& given = node.list<Floats>("activation_params");
  const Strings names =
      node.get<std::string>("activation") == "Clip" ? Strings{"min", "max"} : Strings{"alpha", "beta"};
  Attributes settings;
  for (size_t i = 0; i < std::min(given.size(), names.size()); ++i) settings.push_back({names[i], given[i]});
  return activated(node, node.input(3) ? y + node.input_of_shape(3, y.shape()) : y, settings);
}

void add_activated_layers(Registry& ops) {
  with_gemm_operands(with_activation(ops.add("FusedGemm", "An activation of Gemm.", kMicrosoftDomain)))
      .optional_attribute("activation_alpha", AttributeType::kFloat)
      .optional_attribute("activation_beta", AttributeType::kFloat)
      .optional_attribute("activation_gamma", AttributeType::kFloat)
      .lower(lower_fused_gemm);

  with_filter(with_window(with_activation(ops.add("FusedConv", "An activation of Conv plus Z.", kMicrosoftDomain))))
      .input("X", kFloats)
      .input("W", kFloats, kParameter)
      .optional_input("B", kFloats, kParameter)
      .optional_input("Z", kFloats)
      .output("Y", kFloats)
      .optional_attribute("activation_params", AttributeType::kFloats)
      .lower(lower_fused_conv);
}

void add_skip_norm(Registry& ops, std::string_view name, std::string_view summary, bool is_centered) {
  SchemaBuilder schema = ops.add(name, summary, kMicrosoftDomain)
                             .input("input", kFloats)
                             .input("skip", kFloats)
                             .input("gamma", kFloats, kParameter);
  if (is_centered) schema.optional_input("beta", kFloats, kParameter);
  schema.optional_input("bias", kFloats, kParameter)
      .output("output", kFloats)
      .optional_output("mean", kFloat32)
      .optional_output("inv_std_var", kFloat32)
      .optional_output("input_skip_bias_sum", kFloats)
      .attribute("epsilon", 1e-12F)
      .lower([=](Node& node) { return lower_skip_norm(node, is_centered); });
}

}  // namespace

Value keys_allowed(Value mask, int64_t batch, int64_t keys) {
  if (mask.shape() == Shape{batch})
    return less(cast(iota(mask.program(), keys), mask.dtype()), unsqueeze(mask, {1, 2, 3}));
  if (mask.rank() != 2 && mask.rank() != 3)
    fail(ErrorCode::kUnsupported, "a mask of ", mask.type(), " is not supported");
  return less(0, unsqueeze(mask, mask.rank() == 2 ? Axes{1, 2} : Axes{1}));
}

SchemaBuilder with_packed_attention(SchemaBuilder schema) {
  return schema.required_attribute("num_heads", AttributeType::kInt)
      .attribute("do_rotary", 0)
      .attribute("mask_filter_value", -10000.0F)
      .attribute("past_present_share_buffer", 0)
      .optional_attribute("qkv_hidden_sizes", AttributeType::kInts)
      .attribute("scale", 0.0F)
      .attribute("unidirectional", 0)
      .check_support(refuse_past_and_rotary)
      .only_in_files();
}

Value packed_attention(const Node& node, Value projected, Value mask, Value bias) {
  const Shape widths =
      node.find<Ints>("qkv_hidden_sizes") != nullptr ? node.sizes("qkv_hidden_sizes") : Shape(3, projected.dim(2) / 3);
  require(widths.size() == 3 && widths[0] + widths[1] + widths[2] == projected.dim(2),
          "the weights do not divide into queries, keys and values");
  const auto heads = [&](int64_t start, int64_t width) {
    return split_heads(part(projected, 2, start, width), count_attribute(node, "num_heads"));
  };
  const Value queries = heads(0, widths[0]);
  const double scale = node.number("scale") != 0 ? node.number("scale") : 1 / std::sqrt(real(queries.dim(3)));
  Value scores = matmul(queries * scale, swap_last_axes(heads(widths[0], widths[1])));
  if (bias) scores = scores + broadcast_to(bias, scores.shape());
  if (mask)
    scores = select(keys_allowed(mask, projected.dim(0), projected.dim(1)), scores,
                    scores + node.number("mask_filter_value"));
  if (node.flag("unidirectional"))
    scores = select(causal_mask(node.program(), projected.dim(1), projected.dim(1), 0), scores, -kInfinity);
  return join_heads(with_idiom_found(matmul(softmax(scores, -1), heads(widths[0] + widths[1], widths[2]))));
}

Values embed_and_normalize(const Node& node, const Embeddings& tables, Value position_ids) {
  const Value ids = node.input_of_rank(0, 2);
  require(bool{node.input(1)} == bool{tables.segments}, "segment_ids and segment_embedding must be given together");
  Value sum = gather(tables.words, ids, 0) +
              gather(tables.positions, position_ids ? position_ids : iota(node.program(), ids.dim(1)), 0);
  if (node.input(1)) sum = sum + gather(tables.segments, node.input_of_shape(1, ids.shape()), 0);
  for (const size_t index : {5, 6}) node.input_of_shape(index, {sum.dim(-1)});
  const Value mask = node.input(7) ? node.input_of_shape(7, ids.shape()) : zeros_like(ids);
  return {standardize(sum, {-1}, node.number("epsilon")).y * tables.gamma + tables.beta,
          squeeze(reduce_sum(mask, {1}), {1}), sum};
}

void add_fused(Registry& ops) {
  add_activated_layers(ops);
  ops.add("Gelu", "ONNX's Gelu.", kMicrosoftDomain)
      .input("X", kFloats)
      .output("Y", kFloats)
      .only_in_files()
      .lower(unary(gelu));
  ops.add("FastGelu", "Gelu by tanh, of X + bias.", kMicrosoftDomain)
      .input("X", kFloats)
      .optional_input("bias", kFloats, kParameter)
      .output("Y", kFloats)
      .lower([](Node& node) { return gelu_by_tanh(plus_features(node.input(0), node, 1)); });
  ops.add("BiasGelu", "Gelu of A + B.", kMicrosoftDomain)
      .input("A", kFloats)
      .input("B", kFloats, kParameter)
      .output("C", kFloats)
      .lower([](Node& node) { return gelu(plus_features(node.input(0), node, 1)); });
  ops.add("QuickGelu", "X * Sigmoid(alpha * X).", kMicrosoftDomain)
      .input("X", kFloats)
      .output("Y", kFloats)
      .attribute("alpha", 1.702F)
      .lower([](Node& node) { return swish(node.input(0), node.number("alpha")); });

  add_skip_norm(ops, "SkipLayerNormalization", "LayerNormalization of input + skip + bias.", true);
  add_skip_norm(ops, "SkipSimplifiedLayerNormalization", "RMSNormalization of input + skip + bias.", false);

  ops.add("FusedMatMul", "alpha * A * B, with A and B transposed if asked.", kMicrosoftDomain)
      .input("A", kFloats)
      .input("B", kFloats, kParameter)
      .output("Y", kFloats)
      .attribute("alpha", 1.0F)
      .attribute("transA", 0)
      .attribute("transB", 0)
      .attribute("transBatchA", 0)
      .attribute("transBatchB", 0)
      .lower(lower_fused_matmul);

  ops.add("EmbedLayerNormalization", "LayerNormalization of the sum of BERT's embeddings.", kMicrosoftDomain)
      .input("input_ids", kInt32)
      .optional_input("segment_ids", kInt32)
      .input("word_embedding", kFloats, kParameter)
      .input("position_embedding", kFloats, kParameter)
      .optional_input("segment_embedding", kFloats, kParameter)
      .input("gamma", kFloats, kParameter)
      .input("beta", kFloats, kParameter)
      .optional_input("mask", kInt32)
      .optional_input("position_ids", kInt32)
      .output("output", kFloats)
      .optional_output("mask_index", kInt32)
      .optional_output("embedding_sum", kFloats)
      .attribute("epsilon", 1e-12F)
      .optional_attribute("mask_index_type", AttributeType::kInt)
      .only_in_files()
      .lower(lower_embed_norm);

  with_packed_attention(
      ops.add("Attention", "Self-attention with its projection to queries, keys and values.", kMicrosoftDomain))
      .input("input", kFloats)
      .input("weights", kFloats, kParameter)
      .optional_input("bias", kFloats, kParameter)
      .optional_input("mask_index", kInt32)
      .optional_input("past", kFloats, {.use = Use::kSetting})
      .optional_input("attention_bias", kFloats)
      .output("output", kFloats)
      .lower([](Node& node) {
        node.need_shapes();
        const Value projected = plus_features(matmul(node.input_of_rank(0, 3), node.input_of_rank(1, 2)), node, 2);
        return packed_attention(node, projected, node.input(3), node.input(5));
      });
}

}  // namespace ongrad
