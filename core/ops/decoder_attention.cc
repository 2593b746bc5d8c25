// ONNX Runtime's attention operators for language models, with their caches.
#include <cmath>

#include "ops/families.h"
#include "ops/fused.h"
#include "ops/heads.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/idioms.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/softmax.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// What goes between the two products. Each value may be none, and broadcasts to [batch, heads, queries, keys].
struct Scoring {
  double cap = 0;
  Value bias = {}, visible = {};
  Value sink = {};  // the score of one more key, whose value is zero
};

/// The joined heads of the result, the scores and the weights.
Values attended(const Node& node, Value queries, Value keys, Value values, Scoring scoring) {
  const int64_t added = scoring.sink ? 1 : 0;
  const Shape shape{queries.dim(0), queries.dim(1), queries.dim(2), keys.dim(2)};
  for (const Value each : {scoring.bias, scoring.visible}) {
    if (each) broadcast_to(each, shape);  // Refuses one that does not fit.
  }
  if (scoring.sink) {
    const auto in_front = [&](Value first, Value rest, int64_t axis) {
      Shape common = rest.shape();
      common[axis] = 1;
      return concat({broadcast_to(cast(first, rest.dtype()), common), rest}, axis);
    };
    const Value zero = node.program().scalar(queries.dtype(), 0);
    keys = in_front(zero, keys, 2);
    values = in_front(zero, values, 2);
    scoring.bias =
        in_front(scoring.sink,
                 scoring.bias ? broadcast_to(scoring.bias, shape) : broadcast_to(zero, {1, shape[1], 1, shape[3]}), 3);
    scoring.visible = in_front(zero + 1, scoring.visible, 3);
  }
  const double scale = node.number("scale") != 0 ? node.number("scale") : 1 / std::sqrt(real(queries.dim(3)));
  Value scores = matmul(queries, swap_last_axes(repeat_heads(keys, shape[1])));
  scores = scoring.cap > 0 ? tanh(scores * (scale / scoring.cap)) * scoring.cap : scores * scale;
  if (scoring.bias) scores = scores + scoring.bias;
  const Value weights =
      softmax(scoring.visible ? select(scoring.visible, scores, std::numeric_limits<float>::lowest()) : scores, -1);
  return {join_heads(with_idiom_found(matmul(weights, repeat_heads(values, shape[1])))),
          part(scores, 3, added, shape[3]), part(weights, 3, added, shape[3])};
}

/// By the tables at input `cosines` and the next, for positions of [batch or 1, steps].
Value rotated_at(const Node& node, Value x, Value positions, size_t cosines, int64_t pairs, bool is_interleaved) {
  require(node.input(cosines) && node.input(cosines + 1), "cos_cache or sin_cache is missing");
  const int64_t count = node.input_of_rank(cosines, 2).dim(0);
  require_each(logical_and(less_equal(0, positions), less(positions, real(count))), positions, "position",
               text_of("is not among the model's ", count, " positions; shorten the text"));
  // Or a lookup that is done while planning would fail first, in vaguer words.
  positions = clamp(positions, 0, real(count - 1));
  const auto rows = [&](size_t index) {
    return part(gather(node.input_of_shape(index, node.input(cosines).shape()), positions, 0), 2, 0, pairs);
  };
  return rotated(x, rows(cosines), rows(cosines + 1), is_interleaved);
}

/// None if it is left out or empty, since a cache that was filled in need not know the size of a head.
Value cache_like(const Node& node, size_t index, Value heads) {
  if (!node.input(index) || node.input_of_rank(index, 4).dim(2) == 0) return {};
  return node.input_of_shape(index, {heads.dim(0), heads.dim(1), kUnknownDim, heads.dim(3)});
}

Values grouped_heads(const Node& node) {
  const int64_t heads = count_attribute(node, "num_heads");
  const int64_t shared = count_attribute(node, "kv_num_heads");
  require(bool{node.input(1)} == bool{node.input(2)}, "key and value must be given together");
  if (!node.input(1)) {
    const Value all = split_heads(node.input(0), heads + 2 * shared);
    return {part(all, 1, 0, heads), part(all, 1, heads, shared), part(all, 1, heads + shared, shared)};
  }
  const Value queries = split_heads(node.input(0), heads);
  const Shape shape{queries.dim(0), queries.dim(2), shared * queries.dim(3)};
  return {queries, split_heads(node.input_of_shape(1, shape), shared),
          split_heads(node.input_of_shape(2, shape), shared)};
}

/// `fresh` goes into the slots from each row's own start on, and those after it hold zeros.
Value written_into(Value cache, Value fresh, Value starts, int64_t slots) {
  const Value steps = iota_along(fresh.program(), slots, 2, 4) - unsqueeze(starts, {2, 3});
  const Shape shape{fresh.dim(0), fresh.dim(1), slots, fresh.dim(3)};
  const Value moved = take_along(fresh, broadcast_to(clamp(steps, 0, real(fresh.dim(2) - 1)), shape), 2);
  return select(less(steps, 0), with_length(cache, 2, slots), select(less(steps, real(fresh.dim(2))), moved, 0));
}

Values lower_group_query_attention(Node& node) {
  node.need_shapes();
  Program& program = node.program();
  Values heads = grouped_heads(node);
  const int64_t batch = heads[0].dim(0);
  const int64_t steps = heads[0].dim(2);
  const int64_t total = integer_input(node, 6);
  const Values caches{cache_like(node, 3, heads[1]), cache_like(node, 4, heads[2])};
  require(caches[0] ? caches[1] && caches[1].shape() == caches[0].shape() : !caches[1],
          "past_key and past_value must have one shape");
  const int64_t past = caches[0] ? caches[0].dim(2) : 0;
  if (past > 0 && node.flag("sliding_window_cache"))
    fail(ErrorCode::kUnsupported, "a sliding_window_cache must start empty; pass the whole text, and no caches");
  require(steps > 0 && total >= steps && total <= steps + past, "total_sequence_length is ", total, ", for ", steps,
          " new tokens and a cache of ", past);
  const bool is_first = total == steps;
  const Value lengths = cast(reshape(node.input(5), {batch, 1}), DType::kInt64) + 1;
  require_each(logical_and(less_equal(is_first ? 0 : real(steps), lengths), less_equal(lengths, real(total))),
               lengths - 1, "seqlens_k", text_of("does not fit a total_sequence_length of ", total));
  const Value starts = is_first ? full(program, {DType::kInt64, {1, 1}}, 0) : lengths - real(steps);
  const Value slots = starts + iota(program, steps);
  if (node.flag("do_rotary")) {
    const Value given = node.input_of_shape(9, {batch, kUnknownDim});
    const Value positions = !given     ? slots
                            : is_first ? slots + part(flatten(given), 0, 0, 1)
                                       : part(given, 1, 0, steps);
    const int64_t pairs = node.input(7) ? node.input(7).dim(-1) : 0;
    for (const size_t i : {0, 1})
      heads[i] = rotated_at(node, heads[i], positions, 7, pairs, node.flag("rotary_interleaved"));
  }
  Values present;
  for (const size_t i : {1, 2}) {
    if (!is_first) heads[i] = written_into(caches[i - 1], heads[i], starts, total);
    present.push_back(with_length(heads[i], 2, std::max(total, past)));
  }
  const Value keys = iota(program, total);
  const Value own = unsqueeze(slots, {1, 3});
  Scoring scoring{node.number("softcap")};
  scoring.visible = logical_and(less_equal(keys, own), less(keys, unsqueeze(lengths, {2, 3})));
  if (const int64_t window = node.integer("local_window_size"); window >= 0)
    scoring.visible = logical_and(scoring.visible, less(own - real(window), keys));
  if (node.input(10)) scoring.bias = part(node.input_of_rank(10, 4), 3, 0, total);
  if (node.input(11)) {
    scoring.sink = unsqueeze(node.input_of_shape(11, {heads[0].dim(1)}), {1, 2});
  } else if (node.integer("smooth_softmax") == 1) {
    scoring.sink = program.scalar(heads[0].dtype(), 0);
  }
  const Values found = attended(node, heads[0], heads[1], heads[2], scoring);
  return {found[0], present[0], present[1], found[node.integer("qk_output") == 2 ? 2 : 1]};
}

/// The queries, the keys and the values, in whichever of the operator's layouts they come, with their bias.
Values multiple_heads(const Node& node) {
  const int64_t count = count_attribute(node, "num_heads");
  Values inputs{node.input(0), node.input(1), node.input(2)};
  for (const int64_t i : {0, 1}) {
    if (!inputs[i] || inputs[i].rank() != 5) continue;
    const Value packed = node.input_of_shape(i, {kUnknownDim, kUnknownDim, count, 3 - i, kUnknownDim});
    for (int64_t j = i; j < 3; ++j) inputs[j] = join_heads(move_axis(entry(packed, 3, j - i), 2, 1));
  }
  require(inputs[1] && inputs[2], "key or value is missing");
  int64_t start = 0;
  for (Value& x : inputs) {
    const int64_t width = x.rank() == 4 ? count * x.dim(3) : x.dim(-1);
    if (x.rank() != 4) x = split_heads(node.input(3) ? x + part(node.input_of_rank(3, 1), 0, start, width) : x, count);
    start += width;
  }
  return inputs;
}

Values lower_multi_head_attention(Node& node) {
  node.need_shapes();
  Values heads = multiple_heads(node);
  require(bool{node.input(6)} == bool{node.input(7)}, "past_key and past_value must be given together");
  const int64_t fresh = heads[1].dim(2);
  for (const size_t i : {1, 2}) {
    if (const Value cache = cache_like(node, 5 + i, heads[i])) heads[i] = concat({cache, heads[i]}, 2);
  }
  const int64_t keys = heads[1].dim(2);
  Scoring scoring{0, node.input_of_rank(5, 4)};
  if (node.input(4)) {
    const Value zero = node.program().scalar(heads[0].dtype(), 0);
    const Value mask =
        select(keys_allowed(node.input(4), heads[0].dim(0), keys), zero, node.number("mask_filter_value"));
    scoring.bias = scoring.bias ? scoring.bias + mask : mask;
  }
  if (node.flag("unidirectional") && heads[0].dim(2) > 1)
    scoring.visible = causal_mask(node.program(), heads[0].dim(2), keys, keys - fresh);
  const Values found = attended(node, heads[0], heads[1], heads[2], scoring);
  return {found[0], heads[1], heads[2], found[1]};
}

Value lower_runtime_rotary_embedding(Node& node) {
  node.need_shapes();
  const int64_t stated = node.integer("rotary_embedding_dim");
  const int64_t width = stated != 0 ? stated : 2 * node.input_of_rank(2, 2).dim(1);
  require(width > 0 && width % 2 == 0, "it cannot rotate ", width, " features");
  const bool is_packed = node.input(0).rank() == 3;
  const Value x = !is_packed ? node.input_of_rank(0, 4)
                             : split_heads(node.input(0), stated != 0 || node.flag("num_heads")
                                                              ? count_attribute(node, "num_heads")
                                                              : std::max<int64_t>(node.input(0).dim(2) / width, 1));
  const Value positions = element_count(node.input(1).shape()) == 1
                              ? reshape(node.input(1), {1, 1}) + iota(node.program(), x.dim(2))
                              : node.input_of_shape(1, {x.dim(0), x.dim(2)});
  const Value y = rotated_at(node, x, positions, 2, width / 2, node.flag("interleaved"));
  return is_packed ? join_heads(y) : y;
}

/// Refuses the inputs from `kFirst` on, and the attributes that are for them.
template <size_t kFirst>
void refuse_later_inputs(const Operation& node) {
  for (size_t i = kFirst; i < node.inputs.size(); ++i) {
    if (node.inputs[i])
      fail(ErrorCode::kUnsupported, "input ", node.schema->input_at(i, node.opset)->name, " is not supported");
  }
  const auto* is_packed = find_attribute<int64_t>(node.attributes, "is_packed_batching");
  if (is_packed != nullptr && *is_packed != 0) fail(ErrorCode::kUnsupported, "is_packed_batching is not supported");
}

}  // namespace

void add_decoder_attention(Registry& ops) {
  constexpr ArgumentTraits kTable{.use = Use::kFixture};
  constexpr ArgumentTraits kUnused{.use = Use::kSetting};
  ops.add("GroupQueryAttention", "Causal attention in which several heads of queries share their keys and values.",
          kMicrosoftDomain)
      .input("query", kFloats)
      .optional_input("key", kFloats)
      .optional_input("value", kFloats)
      .optional_input("past_key", kFloats)
      .optional_input("past_value", kFloats)
      .input("seqlens_k", kInt32)
      .input("total_sequence_length", kInt32)
      .optional_input("cos_cache", kFloats, kTable)
      .optional_input("sin_cache", kFloats, kTable)
      .optional_input("position_ids", kInt64)
      .optional_input("attention_bias", kFloats, kTable)
      .optional_input("head_sink", kFloats, {.use = Use::kParameter})
      .optional_input("k_scale", kFloat32, kUnused)
      .optional_input("v_scale", kFloat32, kUnused)
      .output("output", kFloats)
      .optional_output("present_key", kFloats)
      .optional_output("present_value", kFloats)
      .optional_output("output_qk", kFloats)
      .required_attribute("num_heads", AttributeType::kInt)
      .required_attribute("kv_num_heads", AttributeType::kInt)
      .attribute("do_rotary", 0)
      .attribute("k_quant_type", "NONE")
      .one_of({"NONE"})
      .attribute("v_quant_type", "NONE")
      .one_of({"NONE"})
      .optional_attribute("kv_cache_bit_width", AttributeType::kInt)
      .attribute("local_window_size", -1)
      .attribute("qk_output", 0)
      .attribute("rotary_interleaved", 0)
      .attribute("scale", 0.0F)
      .attribute("sliding_window_cache", 0)
      .attribute("smooth_softmax", -1)
      .attribute("softcap", 0.0F)
      .check_support(refuse_later_inputs<12>)
      .only_in_files()
      .lower(lower_group_query_attention);

  ops.add("MultiHeadAttention", "Attention for each head, from projected queries, keys and values.", kMicrosoftDomain)
      .input("query", kFloats)
      .optional_input("key", kFloats)
      .optional_input("value", kFloats)
      .optional_input("bias", kFloats, {.use = Use::kParameter})
      .optional_input("key_padding_mask", kInt32)
      .optional_input("attention_bias", kFloats)
      .optional_input("past_key", kFloats)
      .optional_input("past_value", kFloats)
      .optional_input("past_sequence_length", kInt32)
      .optional_input("cache_indirection", kInt32)
      .output("output", kFloats)
      .optional_output("present_key", kFloats)
      .optional_output("present_value", kFloats)
      .optional_output("qk", kFloats)
      .required_attribute("num_heads", AttributeType::kInt)
      .attribute("mask_filter_value", -10000.0F)
      .attribute("scale", 0.0F)
      .attribute("unidirectional", 0)
      .check_support(refuse_later_inputs<8>)
      .only_in_files()
      .lower(lower_multi_head_attention);

  ops.add("RotaryEmbedding", "ONNX's RotaryEmbedding, also with one first position for all.", kMicrosoftDomain)
      .input("input", kFloats)
      .input("position_ids", kInt64)
      .input("cos_cache", kFloats, kTable)
      .input("sin_cache", kFloats, kTable)
      .output("output", kFloats)
      .attribute("interleaved", 0)
      .attribute("is_packed_batching", 0)
      .attribute("num_heads", 0)
      .attribute("rotary_embedding_dim", 0)
      .attribute("scale", 1.0F)
      .check_support(refuse_later_inputs<4>)
      .only_in_files()
      .lower(lower_runtime_rotary_embedding);
}

}  // namespace ongrad
