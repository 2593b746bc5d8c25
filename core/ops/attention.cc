#include <cmath>

#include "graph/tracer.h"
#include "ops/families.h"
#include "ops/heads.h"
#include "primitives/assembly.h"
#include "primitives/idioms.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

Value scores_of(const Node& node, Value queries, Value keys) {
  const auto* scale = node.find<float>("scale");
  return matmul(queries * (scale != nullptr ? *scale : 1 / std::sqrt(real(queries.dim(3)))),
                swap_last_axes(repeat_heads(keys, queries.dim(1))));
}

Value weighted_values(Value weights, Value values) {
  return with_idiom_found(matmul(cast(weights, values.dtype()), repeat_heads(values, weights.dim(1))));
}

/// What is added to the scores: minus infinity for a key that a query may not see. None if it sees them all.
Value attention_bias(const Node& node, Value scores, int64_t past) {
  const int64_t keys = scores.dim(3);
  Value bias;
  const auto allow = [&](Value is_allowed) {
    bias = select(is_allowed, bias ? bias : node.program().scalar(scores.dtype(), 0), -kInfinity);
  };
  if (Value mask = node.input(3)) {
    const bool is_bool = mask.dtype() == DType::kBool;
    mask = is_bool ? mask : cast(mask, scores.dtype());
    if (mask.rank() > 0 && mask.dim(-1) > 1 && mask.dim(-1) < keys)
      mask = with_length(mask, -1, keys, is_bool ? 0 : -kInfinity);
    broadcast_to(mask, scores.shape());  // Refuses one that does not fit.
    is_bool ? allow(mask) : void(bias = mask);
  }
  if (node.flag("is_causal")) allow(causal_mask(node.program(), scores.dim(2), keys, past));
  if (node.input(6))
    allow(less(iota(node.program(), keys), unsqueeze(node.input_of_shape(6, {scores.dim(0)}), {1, 2, 3})));
  return bias && bias.rank() == 0 ? flatten(bias) : bias;
}

Values lower_attention(Node& node) {
  node.need_shapes();
  const bool is_packed = node.input(0).rank() == 3;
  const auto heads = [&](size_t index) {
    return is_packed
               ? split_heads(node.input(index), count_attribute(node, index == 0 ? "q_num_heads" : "kv_num_heads"))
               : node.input_of_rank(index, 4);
  };
  require(bool{node.input(4)} == bool{node.input(5)}, "past_key and past_value must be given together");
  const Value keys = node.input(4) ? concat({node.input(4), heads(1)}, 2) : heads(1);
  const Value values = node.input(5) ? concat({node.input(5), heads(2)}, 2) : heads(2);
  const Value scores = scores_of(node, heads(0), keys);
  const double cap = node.number("softcap");
  const Value capped = cap > 0 ? tanh(scores / cap) * cap : scores;
  const Value bias = attention_bias(node, scores, keys.dim(2) - heads(1).dim(2));
  const Value biased = bias ? capped + bias : capped;
  // A query that may see no key sees them all, and its result is then dropped.
  const Value is_blind = node.input(3) || node.input(6) ? equal(reduce_max(bias, {-1}), -kInfinity) : Value();
  const auto unless_blind = [&](Value x) { return is_blind ? select(is_blind, 0, x) : x; };
  const Value weights = softmax(bias ? capped + unless_blind(bias) : capped, -1);
  const Value y = cast(unless_blind(weighted_values(weights, values)), scores.dtype());
  const int64_t shown = node.integer("qk_matmul_output_mode");
  require(shown >= 0 && shown <= 3, "qk_matmul_output_mode is ", shown, "; expected 0 to 3");
  return {is_packed ? join_heads(y) : y, keys, values, Values{scores, capped, biased, unless_blind(weights)}[shown]};
}

Value lower_flex_attention(Node& node) {
  const auto modified = [&](std::string_view name, Value x) {
    const auto* subgraph = node.find<SubgraphPtr>(name);
    if (subgraph == nullptr) return x;
    const Values results = node.tracer().call(node.operation(), **subgraph, {x}, name == "prob_mod" ? 1 : 0);
    require(results.size() == 1 && results[0].shape() == x.shape(), name,
            " must give one tensor, in the shape of its input");
    return widened(results[0]);
  };
  const Value scores = modified("score_mod", scores_of(node, node.input_of_rank(0, 4), node.input_of_rank(1, 4)));
  return weighted_values(modified("prob_mod", masked_softmax(scores, -1, scores)), node.input_of_rank(2, 4));
}

Values lower_linear_attention(Node& node) {
  node.need_shapes();
  const int64_t key_heads = count_attribute(node, "kv_num_heads");
  const bool has_own_count = node.integer("v_num_heads", 0) != 0;
  const int64_t heads = has_own_count ? count_attribute(node, "v_num_heads") : key_heads;
  Value queries = split_heads(node.input(0), count_attribute(node, "q_num_heads"));
  Value keys =
      split_heads(node.input_of_shape(1, {queries.dim(0), queries.dim(2), key_heads * queries.dim(3)}), key_heads);
  if (has_own_count) std::tie(queries, keys) = std::pair(repeat_heads(queries, heads), repeat_heads(keys, heads));
  const Value values = split_heads(node.input_of_shape(2, {queries.dim(0), queries.dim(2), kUnknownDim}), heads);
  const size_t rule = node.choice("update_rule");
  const auto per_step = [&](size_t index, std::string_view name, bool is_needed) {
    require(!is_needed || node.input(index), "input ", name, " is missing");
    const Value given = is_needed ? node.input_of_shape(index, {queries.dim(0), queries.dim(2), kUnknownDim}) : Value();
    return given ? split_heads(given, given.dim(2) == 1 ? 1 : heads) : given;
  };
  const Value decay = per_step(4, "decay", rule % 2 == 1);
  const Value beta = per_step(5, "beta", rule >= 2);
  const Shape shape{keys.dim(0), heads, keys.dim(3), values.dim(3)};
  Value state = node.input(3) ? cast(node.input_of_shape(3, shape), keys.dtype())
                              : full(node.program(), {keys.dtype(), shape}, 0);
  Values outputs{part(repeat_heads(values, queries.dim(1)), 2, 0, 0)};
  Values states{part(unsqueeze(state, {1}), 1, 0, 0)};
  for (int64_t time = 0; time < keys.dim(2); ++time) {
    const auto now = [&](Value x) { return part(x, 2, time, 1); };
    if (decay) state = state * broadcast_to(swap_last_axes(exp(now(decay))), shape);
    state =
        state + swap_last_axes(now(keys)) * (beta ? now(beta) * (now(values) - matmul(now(keys), state)) : now(values));
    outputs.push_back(weighted_values(now(queries), state));
    if (node.has_output(2)) states.push_back(unsqueeze(state, {1}));
  }
  const double scale = node.number("scale") != 0 ? node.number("scale") : 1 / std::sqrt(real(keys.dim(3)));
  const DType state_dtype = node.given()[node.input(3) ? 3 : 0].dtype();
  return {join_heads(concat(outputs, 2) * scale), narrowed(state, state_dtype),
          narrowed(concat(states, 1), state_dtype)};
}

Value lower_rotary_embedding(Node& node) {
  node.need_shapes();
  const bool is_packed = node.input(0).rank() == 3;
  const Value x = is_packed ? split_heads(node.input(0), count_attribute(node, "num_heads")) : node.input_of_rank(0, 4);
  const int64_t width = node.flag("rotary_embedding_dim") ? node.integer("rotary_embedding_dim") : x.dim(3);
  require(width > 0 && width % 2 == 0 && width <= x.dim(3), "it cannot rotate ", width, " of ", x.dim(3), " features");
  const int64_t pairs = width / 2;
  const auto table = [&](size_t index) {
    const Value rows = node.input(3) ? gather(node.input_of_rank(index, 2), node.input_of_rank(3, 2), 0)
                                     : node.input_of_rank(index, 3);
    return part(rows, 2, 0, pairs);
  };
  const Value y = rotated(x, table(1), table(2), node.flag("interleaved"));
  return is_packed ? join_heads(y) : y;
}

}  // namespace

void add_attention(Registry& ops) {
  constexpr TypeRule kValues = kFloats.named("T2");
  ops.add("Attention", "softmax(scale * Q K' + mask) V, for each head. A query that may see no key gets zeros.")
      .since(23)
      .input("Q", kFloats)
      .input("K", kFloats)
      .input("V", kValues)
      .optional_input("attn_mask", kNumbersOrBool.named("U"), {.use = Use::kFixture})
      .optional_input("past_key", kFloats)
      .optional_input("past_value", kValues)
      .optional_input("nonpad_kv_seqlen", kInt64, {.since = 24})
      .output("Y", kFloats)
      .optional_output("present_key", kFloats)
      .optional_output("present_value", kValues)
      .optional_output("qk_matmul_output", kFloats)
      .attribute("is_causal", 0)
      .optional_attribute("kv_num_heads", AttributeType::kInt)
      .optional_attribute("q_num_heads", AttributeType::kInt)
      .attribute("qk_matmul_output_mode", 0)
      .optional_attribute("scale", AttributeType::kFloat)
      .attribute("softcap", 0.0F)
      .optional_attribute("softmax_precision", AttributeType::kInt)
      .lower(lower_attention);

  ops.add("FlexAttention", "Attention whose scores and weights pass through subgraphs.", "ai.onnx.preview")
      .input("Q", kFloats)
      .input("K", kFloats)
      .input("V", kFloats)
      .output("Y", kFloats)
      .optional_attribute("prob_mod", AttributeType::kGraph)
      .optional_attribute("score_mod", AttributeType::kGraph)
      .optional_attribute("scale", AttributeType::kFloat)
      .optional_attribute("softmax_precision", AttributeType::kInt)
      .only_in_files()
      .lower(lower_flex_attention);

  ops.add("LinearAttention", "Attention as a recurrence over a matrix for each head, with decay or the delta rule.")
      .since(27)
      .input("query", kFloats)
      .input("key", kFloats)
      .input("value", kFloats)
      .optional_input("past_state", kFloats.named("S"))
      .optional_input("decay", kFloats)
      .optional_input("beta", kFloats)
      .output("output", kFloats)
      .output("present_state", kFloats.named("S"))
      .optional_output("states", kFloats.named("S"), {.since = 29})
      .required_attribute("q_num_heads", AttributeType::kInt)
      .required_attribute("kv_num_heads", AttributeType::kInt)
      .attribute("v_num_heads", 0, {.since = 29})
      .attribute("chunk_size", 64)
      .attribute("scale", 0.0F)
      .attribute("update_rule", "gated_delta")
      .one_of({"linear", "gated", "delta", "gated_delta"})
      .declare([](const Operation& node) {
        const Output state = node.inputs[node.inputs.size() > 3 && node.inputs[3] ? 3 : 0];
        return std::vector<DeclaredType>{{node.inputs[0].type().dtype, std::nullopt},
                                         {state.type().dtype, std::nullopt}};
      })
      .lower(lower_linear_attention);

  ops.add("RotaryEmbedding", "Rotates pairs of features by an angle for each position.")
      .since(23)
      .input("X", kFloats)
      .input("cos_cache", kFloats, {.use = Use::kFixture})
      .input("sin_cache", kFloats, {.use = Use::kFixture})
      .optional_input("position_ids", kInt64)
      .output("Y", kFloats)
      .attribute("interleaved", 0)
      .optional_attribute("num_heads", AttributeType::kInt)
      .attribute("rotary_embedding_dim", 0)
      .lower(lower_rotary_embedding);
}

}  // namespace ongrad
