// What ONNX Runtime's optimizer writes.
#include <cmath>

#include "ops/convolutions.h"
#include "ops/families.h"
#include "ops/heads.h"
#include "ops/images.h"
#include "ops/linear.h"
#include "program/activations.h"
#include "program/indexing.h"
#include "program/matmul.h"
#include "program/normalization.h"
#include "program/reductions.h"
#include "program/softmax.h"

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
  const Value ids = node.input_of_rank(0, 2);
  const Value positions = node.input(8) ? node.input_of_rank(8, 2) : iota(node.program(), ids.dim(1));
  require(bool{node.input(1)} == bool{node.input(4)}, "segment_ids and segment_embedding must be given together");
  Value sum = gather(node.input_of_rank(2, 2), ids, 0) + gather(node.input_of_rank(3, 2), positions, 0);
  if (node.input(1)) sum = sum + gather(node.input_of_rank(4, 2), node.input_of_shape(1, ids.shape()), 0);
  const Value y =
      plus_features(standardize(sum, {-1}, node.number("epsilon")).y * node.input_of_shape(5, {sum.dim(-1)}), node, 6);
  const Value mask = node.input(7) ? node.input_of_shape(7, ids.shape()) : zeros_like(ids);
  return {y, squeeze(reduce_sum(mask, {1}), {1}), sum};
}

/// [batch, 1, 1 or queries, keys]
Value keys_allowed(Value mask, int64_t batch, int64_t steps) {
  if (mask.shape() == Shape{batch})
    return less(cast(iota(mask.program(), steps), mask.dtype()), unsqueeze(mask, {1, 2, 3}));
  if (mask.rank() != 2 && mask.rank() != 3)
    fail(ErrorCode::kUnsupported, "a mask_index of ", mask.type(), " is not supported");
  return less(0, unsqueeze(mask, mask.rank() == 2 ? Axes{1, 2} : Axes{1}));
}

Value lower_packed_attention(Node& node) {
  node.need_shapes();
  if (node.input(4) || node.flag("do_rotary"))
    fail(ErrorCode::kUnsupported, "a past state and rotary embeddings are not supported");
  const Value all = plus_features(matmul(node.input_of_rank(0, 3), node.input_of_rank(1, 2)), node, 2);
  const Shape widths =
      node.find<Ints>("qkv_hidden_sizes") != nullptr ? node.sizes("qkv_hidden_sizes") : Shape(3, all.dim(2) / 3);
  require(widths.size() == 3 && widths[0] + widths[1] + widths[2] == all.dim(2),
          "the weights do not divide into queries, keys and values");
  const auto heads = [&](int64_t start, int64_t width) {
    return split_heads(part(all, 2, start, width), count_attribute(node, "num_heads"));
  };
  const Value queries = heads(0, widths[0]);
  const double scale = node.number("scale") != 0 ? node.number("scale") : 1 / std::sqrt(real(queries.dim(3)));
  Value scores = matmul(queries * scale, swap_last_axes(heads(widths[0], widths[1])));
  if (node.input(5)) scores = scores + broadcast_to(node.input(5), scores.shape());
  if (node.input(3))
    scores =
        select(keys_allowed(node.input(3), all.dim(0), all.dim(1)), scores, scores + node.number("mask_filter_value"));
  if (node.flag("unidirectional"))
    scores = select(causal_mask(node.program(), all.dim(1), all.dim(1), 0), scores, -kInfinity);
  return join_heads(matmul(softmax(scores, -1), heads(widths[0] + widths[1], widths[2])));
}

Value activated(const Node& node, Value x, const Floats& settings) {
  const auto setting = [&](size_t index) {
    require(index < settings.size(), "its activation has too few parameters");
    return double{settings[index]};
  };
  const size_t kind = node.choice("activation", {"", "Relu", "Tanh", "Sigmoid", "LeakyRelu", "Clip", "HardSigmoid"});
  if (kind < 4) return kind == 0 ? x : kind == 1 ? relu(x) : kind == 2 ? tanh(x) : sigmoid(x);
  if (kind == 4) return leaky_relu(x, setting(0));
  return kind == 5 ? clamp(x, setting(0), setting(1)) : hard_sigmoid(x, setting(0), setting(1));
}

void add_activated_layers(Registry& ops) {
  with_gemm_operands(ops.add("FusedGemm", "An activation of Gemm.", kMicrosoftDomain))
      .attribute("activation", "")
      .attribute("activation_alpha", 0.0F)
      .attribute("activation_beta", 0.0F)
      .only_in_files()
      .lower([](Node& node) {
        return activated(node, lower_gemm(node),
                         {node.get<float>("activation_alpha"), node.get<float>("activation_beta")});
      });
  with_filter(with_window(ops.add("FusedConv", "An activation of Conv plus Z.", kMicrosoftDomain)))
      .input("X", kFloats)
      .input("W", kFloats, kParameter)
      .optional_input("B", kFloats, kParameter)
      .optional_input("Z", kFloats)
      .output("Y", kFloats)
      .attribute("activation", "")
      .optional_attribute("activation_params", AttributeType::kFloats)
      .only_in_files()
      .lower([](Node& node) {
        const Value y = convolution(node, node.input(0), node.input(1), node.input(2));
        const auto* settings = node.find<Floats>("activation_params");
        return activated(node, node.input(3) ? y + node.input_of_shape(3, y.shape()) : y,
                         settings != nullptr ? *settings : Floats());
      });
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

  ops.add("Attention", "Self-attention with its projection to queries, keys and values.", kMicrosoftDomain)
      .input("input", kFloats)
      .input("weights", kFloats, kParameter)
      .optional_input("bias", kFloats, kParameter)
      .optional_input("mask_index", kInt32)
      .optional_input("past", kFloats, {.use = Use::kSetting})
      .optional_input("attention_bias", kFloats)
      .output("output", kFloats)
      .required_attribute("num_heads", AttributeType::kInt)
      .attribute("do_rotary", 0)
      .attribute("mask_filter_value", -10000.0F)
      .attribute("past_present_share_buffer", 0)
      .optional_attribute("qkv_hidden_sizes", AttributeType::kInts)
      .attribute("scale", 0.0F)
      .attribute("unidirectional", 0)
      .only_in_files()
      .lower(lower_packed_attention);
}

}  // namespace ongrad
