#include "model/decoder_inputs.h"

#include <algorithm>

#include "base/error.h"
#include "graph/ports.h"
#include "source/names.h"

namespace ongrad {
namespace {

bool has_rank(Output input, size_t rank) {
  return input && (!input.type().shape || input.type().shape->size() == rank);
}

/// It has a free batch and a free length.
bool is_cache(Output input) {
  const std::optional<Shape>& shape = input.type().shape;
  return input.name().starts_with("past") && is_float(input.type().dtype) && !is_container(input) && shape &&
         std::ranges::count(*shape, kUnknownDim) >= 2;
}

/// The tensor behind the nodes that only convert or reshape it.
Output behind_conversions(Output tensor) {
  for (tensor = origin_of(tensor); tensor && !tensor.operation->inputs.empty() &&
                                   tensor.operation->is_one_of({"Cast", "DequantizeLinear", "Reshape", "Unsqueeze"});)
    tensor = origin_of(tensor.operation->inputs[0]);
  return tensor;
}

/// Of the stored table that a node looks rows up in.
std::optional<int64_t> table_rows(const Operation& lookup) {
  for (const char* name : {"axis", "gather_axis"}) {
    if (const auto* axis = find_attribute<int64_t>(lookup.attributes, name); axis != nullptr && *axis != 0)
      return std::nullopt;
  }
  // Only the bytes of a tied table keep their rows through a Reshape.
  const Output first = origin_of(lookup.inputs[0]);
  if (!first || (lookup.type == "Gather" && first.operation->type == "Reshape")) return std::nullopt;
  const VariablePtr table = variable_behind(behind_conversions(first));
  return table && table->shape().size() >= 2 ? std::optional(table->shape()[0]) : std::nullopt;
}

bool is_matrix_of_numbers(const Tensor* tensor) {
  return tensor != nullptr && tensor->shape().size() == 2 && tensor->dtype() != DType::kString &&
         !is_half(tensor->dtype());
}

}  // namespace

const Tensor* feed_for(Output input, const NamedTensors& feeds) {
  if (!input) return nullptr;
  if (feeds.size() == 1 && feeds[0].name.empty()) return &feeds[0].tensor;
  const auto found = std::ranges::find(feeds, input.name(), &NamedTensor::name);
  return found != feeds.end() ? &found->tensor : nullptr;
}

DecoderInputs::DecoderInputs(const onnx::Document& document) {
  const auto named = [&](std::string_view name, size_t rank) {
    const auto found = std::ranges::find(document.inputs, name, &Output::name);
    return found != document.inputs.end() && has_rank(*found, rank) && !is_container(*found) ? *found : Output();
  };
  ids_ = named("input_ids", 2);
  embeddings_ = named("inputs_embeds", 3);
  mask_ = named("attention_mask", 2);
  positions_ = named("position_ids", 2);
  branch_flag_ = named("use_cache_branch", 1);
  for (const Output input : ids_ || embeddings_ ? document.inputs : Outputs()) {
    // An encoder's keys can be left out only where a branch computes them.
    if (is_cache(input) && (branch_flag_ || input.name().find(".encoder.") == std::string::npos))
      caches_.push_back(input);
  }
  const bool has_usual_names = ids_ || embeddings_;
  for (const Output input : document.inputs) {
    if (!ids_ && !embeddings_ && input != mask_ && is_integer(input.type().dtype) && has_rank(input, 2) &&
        !is_container(input))
      ids_ = input;
  }
  if (!ids_ && !embeddings_) return;
  for (const Operation* outer : document.operations) visit_nested(*outer, [&](const Operation& node) { note(node); });
  const bool takes_positions = positions_ && !named("token_type_ids", 2) && document.outputs[0].name() == "logits";
  is_decoder_ = has_usual_names && (is_causal() || takes_positions);
}

void DecoderInputs::note(const Operation& node) {
  counts_tokens_ |= node.type == "GroupQueryAttention";
  if (node.inputs.size() < 2 || !node.inputs[0] || !node.inputs[1]) return;
  sums_mask_ |= node.type == "CumSum" && behind_conversions(node.inputs[0]) == mask_;
  if (node.type != "Gather" && node.type != "GatherBlockQuantized") return;
  const Output indices = behind_conversions(node.inputs[1]);
  if (indices && indices == ids_ && !vocabulary_) vocabulary_ = table_rows(node);
  const std::string_view module = source::leaf_of(node.marks.module);
  const bool reads_positions = positions_ ? indices == positions_ : module == "wpe";
  if (reads_positions && !most_positions_) most_positions_ = table_rows(node);
}

void DecoderInputs::check_ids(const NamedTensors& feeds) const {
  const Tensor* ids = feed_for(ids_, feeds);
  if (!is_matrix_of_numbers(ids) || !vocabulary_) return;
  for (int64_t i = 0, count = ids->count(); i < count; ++i) {
    if (ids->number_at(i) >= 0 && ids->number_at(i) < static_cast<double>(*vocabulary_)) continue;
    fail(ErrorCode::kInvalidArgument, "input ", in_quotes(ids_.name()), " has the token ", ids->text_at(i), " at [",
         i / ids->shape()[1], ", ", i % ids->shape()[1], "], which is out of range for the model's vocabulary of ",
         *vocabulary_);
  }
}

void DecoderInputs::check_length(int64_t row, int64_t tokens) const {
  require(tokens <= most_positions_.value_or(tokens), "row ", row, " has ", tokens, " tokens, but the model has only ",
          most_positions_.value_or(0), " positions; shorten the text");
}

void DecoderInputs::require_right_padding(const NamedTensors& feeds) const {
  const Tensor* mask = feeds.size() > 1 ? feed_for(mask_, feeds) : nullptr;
  if (!is_matrix_of_numbers(mask)) return;
  const int64_t steps = mask->shape()[1];
  for (int64_t i = 1, count = mask->count(); i < count; ++i) {
    if (i % steps == 0 || mask->number_at(i) == 0 || mask->number_at(i - 1) != 0) continue;
    fail(ErrorCode::kInvalidArgument, "row ", i / steps, " of ", in_quotes(mask_.name()),
         " has padding to the left of a token, but ",
         counts_tokens_ ? "GroupQueryAttention only counts the tokens" : "the model takes no position_ids",
         "; put the padding on the right");
  }
}

int64_t DecoderInputs::add_caches(NamedTensors& feeds, int64_t rows) const {
  for (const Output cache : caches_) {
    const Tensor* given = feed_for(cache, feeds);
    if (given == nullptr) continue;
    const Shape& declared = *cache.type().shape;
    const auto batch = std::ranges::find(declared, kUnknownDim);
    const size_t axis = std::find(batch + 1, declared.end(), kUnknownDim) - declared.begin();
    return axis < given->shape().size() ? given->shape()[axis] : 0;  // The others must be given too.
  }
  for (const Output cache : caches_) {
    Shape shape = *cache.type().shape;
    *std::ranges::find(shape, kUnknownDim) = rows;
    std::ranges::replace(shape, kUnknownDim, 0);
    feeds.push_back({cache.name(), Tensor::uninitialized({computing_dtype(cache.type().dtype), shape})});
  }
  return 0;
}

void DecoderInputs::add_positions(NamedTensors& feeds, int64_t rows, int64_t steps, int64_t past) const {
  const Tensor* mask = feed_for(mask_, feeds);
  const int64_t width = mask != nullptr ? mask->shape()[1] : past + steps;
  const Tensor positions = Tensor::uninitialized({DType::kInt64, {rows, steps}});
  for (int64_t row = 0; row < rows; ++row) {
    int64_t tokens = 0;
    for (int64_t i = 0; i < width; ++i) {
      tokens += mask == nullptr || mask->number_at(row * width + i) != 0 ? 1 : 0;
      if (i >= width - steps)
        positions.data<int64_t>()[row * steps + i - (width - steps)] = std::max<int64_t>(tokens - 1, 0);
    }
    check_length(row, tokens);
  }
  feeds.push_back({positions_.name(), positions});
}

const NamedTensors& DecoderInputs::completed(const NamedTensors& feeds, NamedTensors& room) const {
  const Output leading = ids_ ? ids_ : embeddings_;
  const Tensor* tokens = is_decoder_ ? feed_for(leading, feeds) : nullptr;
  if (tokens == nullptr) return feeds;
  require(tokens->shape().size() == (ids_ ? 2 : 3), leading.operation->description(), " is ", tokens->type(),
          "; expected ", leading.type());
  room = feeds;
  if (room.size() == 1) room[0].name = leading.name();
  check_ids(room);
  const int64_t rows = tokens->shape()[0];
  const int64_t steps = tokens->shape()[1];
  const int64_t past = add_caches(room, rows);
  if (const Tensor* mask = feed_for(mask_, room)) {
    // A cache of a fixed size is wider than the mask.
    require(is_matrix_of_numbers(mask) && mask->shape()[0] == rows && mask->shape()[1] >= steps &&
                mask->shape()[1] <= past + steps,
            "input ", in_quotes(mask_.name()), " is ", mask->type(), "; expected the shape ",
            Shape{rows, past + steps});
    if (counts_tokens_ && mask->shape()[1] == steps) require_right_padding(room);
  } else if (mask_) {
    room.push_back({mask_.name(), Tensor::filled({DType::kInt64, {rows, past + steps}}, 1)});
  }
  if (positions_ && feed_for(positions_, room) == nullptr) add_positions(room, rows, steps, past);
  if (branch_flag_ && feed_for(branch_flag_, room) == nullptr)
    room.push_back({branch_flag_.name(), Tensor::filled({DType::kBool, {1}}, past > 0 ? 1 : 0)});
  return room;
}

void DecoderInputs::check_for_training(const NamedTensors& feeds) const {
  if (!is_decoder_) check_ids(feeds);
  if (positions_ || sums_mask_) return;
  require_right_padding(feeds);
  if (const Tensor* ids = feed_for(ids_, feeds); is_matrix_of_numbers(ids)) check_length(0, ids->shape()[1]);
}

}  // namespace ongrad
