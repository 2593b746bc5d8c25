#include "train/causality.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "primitives/checks.h"
#include "primitives/narrowing.h"

namespace ongrad {
namespace {

bool repeats_ids(const Tensor& labels, const Tensor& ids, int64_t ignored_label) {
  if (!labels || labels.shape() != ids.shape() || labels.dtype() == DType::kString || is_half(labels.dtype()) ||
      !is_integer(ids.dtype()))
    return false;
  int64_t counted = 0;
  for (int64_t i = 0, count = labels.count(); i < count; ++i) {
    if (labels.number_at(i) == static_cast<double>(ignored_label)) continue;
    if (labels.number_at(i) != ids.number_at(i)) return false;
    ++counted;
  }
  return counted > 2;
}

/// A few tokens of the first row, twice. Nothing unless the model takes any size and the feeds have nothing else.
std::optional<NamedTensors> short_twins(const Model& model, NamedTensors feeds) {
  constexpr int64_t kMostTokens = 8;
  const Output ids = model.decoder_inputs().ids();
  const Shape shape = feed_for(ids, feeds)->shape();
  const auto is_like_ids = [&](const NamedTensor& feed) {
    return feed.tensor.shape() == shape && feed.tensor.dtype() != DType::kString;
  };
  if (ids.type().shape != Shape(2, kUnknownDim) || !std::ranges::all_of(feeds, is_like_ids)) return std::nullopt;
  const Tensor* mask = feeds.size() > 1 ? feed_for(model.decoder_inputs().mask(), feeds) : nullptr;
  int64_t first = 0;
  while (mask != nullptr && first + 1 < shape[1] && mask->number_at(first) == 0) ++first;
  for (auto& [name, tensor] : feeds) {
    const Tensor twins = Tensor::uninitialized({tensor.dtype(), {2, std::min(kMostTokens, shape[1] - first)}});
    const size_t bytes = twins.byte_size() / 2;
    for (const size_t row : {0, 1})
      std::copy_n(tensor.data() + first * size_of(tensor.dtype()), bytes, twins.data() + row * bytes);
    tensor = twins;
  }
  return feeds;
}

/// How much the scores of the first row change before the position, at it and after it, when its token does. Nothing if
/// there is no such row to try. A twin changes the other way, so that a scale taken from the whole batch stays.
std::optional<std::array<double, 3>> changes_with_a_token(const Model& model, Output output, NamedTensors feeds,
                                                          bool has_twin) {
  const DecoderInputs& inputs = model.decoder_inputs();
  Tensor& ids =
      feeds.size() == 1 ? feeds[0].tensor : std::ranges::find(feeds, inputs.ids().name(), &NamedTensor::name)->tensor;
  const Tensor* mask = feeds.size() > 1 ? feed_for(inputs.mask(), feeds) : nullptr;
  Ints real;
  for (int64_t i = 0; i < ids.shape()[1]; ++i) {
    if (mask == nullptr || mask->shape() != ids.shape() || mask->number_at(i) != 0) real.push_back(i);
  }
  if (real.size() < 3) return std::nullopt;
  Runner<FeedLayout> runner([&](Trace& trace, const FeedLayout& layout, Arguments arguments) {
    Tracer tracer(model.graph(), trace.program, TrainingMode::inference());
    model.feed(tracer, trace, arguments, layout);
    add_result(trace, widened(tracer.trace({output})[0]));
    return None();
  });
  const int64_t changed = real[real.size() / 2];
  ids = converted(ids, DType::kInt64).clone();
  int64_t& token = ids.data<int64_t>()[changed];
  int64_t spare = 0;
  int64_t& other = has_twin ? ids.data<int64_t>()[ids.shape()[1] + changed] : spare;
  other = token > 0 ? token - 1 : 1;
  std::array<std::vector<Tensor>, 2> results;
  for (std::vector<Tensor>& each : results) {
    FeedLayout layout;
    std::vector<const Tensor*> arguments;
    model.append_feeds(feeds, layout, arguments);
    runner.run(layout, arguments, each);
    std::swap(token, other);
  }
  const Shape& shape = results[0][0].shape();
  if (shape.size() != 3 || shape[0] != ids.shape()[0] || shape[1] != ids.shape()[1]) return std::nullopt;
  std::array<double, 3> changes{};
  for (const int64_t position : real) {
    double& change = changes[position < changed ? 0 : position == changed ? 1 : 2];
    for (int64_t i = position * shape[2]; i < (position + 1) * shape[2]; ++i)
      change = std::max(change, std::abs(results[0][0].number_at(i) - results[1][0].number_at(i)));
  }
  return changes;
}

}  // namespace

std::optional<CausalityCheck::Reach> CausalityCheck::reach_in(const Model& model, Output output,
                                                              const NamedTensors& feeds) {
  if (model.decoder_inputs().is_causal()) return Reach{false, true};
  const Tensor* ids = feed_for(model.decoder_inputs().ids(), feeds);
  if (reach_ || ids == nullptr || !is_integer(ids->dtype()) || ids->shape().size() != 2 || ids->count() == 0)
    return reach_;
  std::optional<std::array<double, 3>> changes;
  std::optional<NamedTensors> twins = short_twins(model, feeds);
  try {
    if (twins) changes = changes_with_a_token(model, output, *twins, true);
  } catch (const Error&) {  // A file may declare a free size, and work for only one.
    twins.reset();
  }
  if (!twins) changes = changes_with_a_token(model, output, feeds, false);
  if (!changes) return std::nullopt;
  // With no twin, a scale that is taken from the whole batch makes every token round differently.
  const bool rounds = !twins && std::ranges::any_of(model.document().operations, [](const Operation* node) {
    return node->type.starts_with("DynamicQuantize");
  });
  return reach_ = Reach{(*changes)[0] > (rounds ? 0.3 : 1e-4) * (*changes)[1], (*changes)[2] > 1e-4 * (*changes)[1]};
}

void CausalityCheck::check(const Model& model, Output output, const Loss& loss, const NamedTensors& feeds,
                           const Tensor& target) {
  const Tensor* ids = feed_for(model.decoder_inputs().ids(), feeds);
  if (loss.predicts_next_token()) {
    model.decoder_inputs().check_for_training(feeds);
    const std::optional<Reach> reach = reach_in(model, output, feeds);
    require(!reach || !reach->earlier,
            "the loss 'next_token' needs a causal model, but this one's scores for a token depend on later tokens");
  } else if (loss.is_cross_entropy() && ids != nullptr && repeats_ids(target, *ids, loss.ignored_label())) {
    const std::optional<Reach> reach = reach_in(model, output, feeds);
    require(!reach || reach->earlier || !reach->later,
            "the labels are the input's own tokens, which this causal model would learn to copy; use the loss "
            "'next_token', which shifts them");
  }
}

}  // namespace ongrad
