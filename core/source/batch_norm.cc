#include "source/batch_norm.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/checksum.h"
#include "base/random.h"
#include "base/text.h"
#include "source/names.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

using onnx::attribute_of;

/// PyTorch draws a layer's weights and its bias evenly from within this of zero, unless told otherwise.
double initial_bound(const Tensor& weights) {
  return std::sqrt(static_cast<double>(weights.shape()[0]) / static_cast<double>(weights.count()));
}

bool is_drawn_evenly(const Tensor& values, double bound) {
  double largest = 0;
  const auto is_within = [&](double x) { return (largest = std::max(largest, std::abs(x))) <= bound * 1.001; };
  // Among n even draws, the largest falls short by more than 12 / n with a chance of e^-12.
  return all_elements(values, is_within) && largest >= bound * (0.998 - 12 / static_cast<double>(values.count()));
}

/// Whether their variance is that of Kaiming's or Xavier's rule, or one of two customary constants.
bool has_initial_variance(const Tensor& weights) {
  const auto count = static_cast<double>(weights.count());
  const double fan_in = count / static_cast<double>(weights.shape()[0]);
  const double fan_out = count / static_cast<double>(weights.shape()[1]);
  double variance = 0;
  all_elements(weights, [&](double x) { return std::isfinite(variance += x * x / count); });
  const auto is_near = [&](double rule) { return std::abs(variance / rule - 1) <= 4 * std::sqrt(2 / count); };
  return std::ranges::any_of(std::array{2 / fan_in, 2 / fan_out, 2 / (fan_in + fan_out), 1e-4, 4e-4}, is_near);
}

/// Folding a trained BatchNorm scales each channel and shifts its bias, which takes them past that bound or far short.
bool has_initial_values(const Tensor& weights, const Tensor& bias) {
  const double bound = initial_bound(weights);
  // A variance is weak evidence, so it needs a bias that is too long to fit by chance.
  return is_drawn_evenly(bias, bound) &&
         (is_drawn_evenly(weights, bound) || (bias.count() >= 8 && has_initial_variance(weights)));
}

/// The output channel of each element of the weights.
class Channels {
 public:
  Channels(const NodeDraft& layer, const Tensor& weights)
      : rows_(weights.shape()[0]),
        columns_(weights.shape()[1]),
        taps_(weights.count() / rows_ / columns_),
        groups_(layer.type == "ConvTranspose" ? attribute_of<int64_t>(layer, "group", 1) : 1),
        is_by_row_(layer.type == "Conv" || (layer.type == "Gemm" && attribute_of<int64_t>(layer, "transB", 0) != 0)) {}

  int64_t count() const { return is_by_row_ ? rows_ : groups_ > 0 && rows_ % groups_ == 0 ? columns_ * groups_ : 0; }

  int64_t of(int64_t element) const {
    const int64_t row = element / taps_ / columns_;
    return is_by_row_ ? row : row / (rows_ / groups_) * columns_ + element / taps_ % columns_;
  }

 private:
  int64_t rows_, columns_, taps_, groups_;
  bool is_by_row_;
};

/// The weights and the bias of a layer, if nothing else reads them and a BatchNorm can be folded into them.
struct OwnTensors {
  OwnTensors(const DraftIndex& index, const NodeDraft& layer)
      : weights(index.float_initializer(layer.inputs[1])), bias(index.float_initializer(input_name(layer, 2))) {
    const auto is_own = [&](const TensorDraft* tensor) {
      return tensor != nullptr && index.reads(tensor->name).size() == 1 && !index.is_result(tensor->name) &&
             tensor->provenance.follows.empty();
    };
    if (!is_own(weights) || attribute_of(layer, "alpha", 1.0F) != 1 || attribute_of(layer, "beta", 1.0F) != 1) return;
    channels = output_channels(layer, weights->value);
    if (!input_name(layer, 2).empty() &&
        !(is_own(bias) && bias->value.type() == TensorType{weights->value.dtype(), {channels}}))
      channels = 0;
  }

  TensorDraft* weights;
  TensorDraft* bias;
  int64_t channels = 0;  // 0 if they are not such
};

void note_trained_batch_norm(const DraftIndex& index, const NodeDraft& layer, const FoldedBatchNorm& norm) {
  for (size_t i = 1; i <= 2; ++i) {
    TensorDraft* tensor = index.float_initializer(input_name(layer, i));
    if (tensor == nullptr) continue;
    onnx::Provenance& provenance = tensor->provenance;
    provenance.has_folded_batch_norm = true;
    provenance.layout = onnx::PathLayout::kFolded;
    if (provenance.paths.empty()) provenance.paths = {tensor->name};
    if (!norm.paths[i - 1].empty()) provenance.paths.push_back(norm.paths[i - 1]);
  }
}

/// A BatchNorm whose scale starts at zero, as the last of a residual block may, leaves nothing of its layer's filters.
/// They were random, so new ones serve as well.
Tensor redrawn(const TensorDraft& weights) {
  Tensor value = weights.value.clone();
  const double bound = initial_bound(value);
  const uint64_t key = random_key(crc32(weights.name), 0);
  for (int64_t i = 0, count = value.count(); i < count; ++i)
    set_float_at(value, i, (2 * random_uniform(key, i) - 1) * bound);
  return value;
}

/// The TorchScript exporter numbers the node, the weights and the bias that it folds in a row: "onnx::Conv_59" and
/// "onnx::Conv_60". Filters and biases that it computes for other reasons have no node's number between them.
bool are_numbered_in_a_row(const DraftIndex& index, std::string_view weights, std::string_view bias) {
  const auto number = [](std::string_view name) -> int64_t {
    if (name.starts_with("onnx::Conv_")) name.remove_prefix(name.find('_') + 1);
    int32_t value = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), value);
    return error == std::errc() && end == name.data() + name.size() ? value : -2;
  };
  const auto is_stored = [&](int64_t other) { return index.initializer(text_of("onnx::Conv_", other)) != nullptr; };
  const int64_t first = number(weights);
  return first >= 0 && number(bias) == first + 1 && !is_stored(first - 1) && !is_stored(first + 2);
}

bool is_restored_batch_norm(const TensorDraft* tensor) {
  return tensor != nullptr && tensor->provenance.restored == onnx::Restored::kBatchNorm;
}

void fold(DraftIndex& index, NodeDraft& norm) {
  NodeDraft* layer = index.producer(norm.inputs[0], {"Conv", "ConvTranspose", "Gemm"}, 2);
  if (layer == nullptr || index.reads(norm.inputs[0]).size() != 1 || index.is_result(norm.inputs[0])) return;
  const OwnTensors own(index, *layer);
  std::array<TensorDraft*, 4> tensors{};
  for (size_t i = 0; i < tensors.size(); ++i) {
    tensors[i] = index.float_initializer(norm.inputs[i + 1]);
    if (tensors[i] == nullptr || tensors[i]->value.count() != own.channels ||
        (index.reads(tensors[i]->name).size() != 1 && !is_restored_batch_norm(tensors[i])) ||
        index.is_result(tensors[i]->name))
      return;
  }
  const auto [scale, shift, mean, variance] = tensors;
  std::vector<double> gains;
  const Tensor bias = shift->value.clone();
  for (int64_t c = 0; c < own.channels; ++c) {
    // In float32, so that the statistics that it was restored with give a gain of exactly 1.
    gains.push_back(scale->value.number_at(c) /
                    std::sqrt(static_cast<float>(variance->value.number_at(c)) + attribute_of(norm, "epsilon", 0.0F)));
    const double before = own.bias != nullptr ? own.bias->value.number_at(c) : 0;
    set_float_at(bias, c, (before - mean->value.number_at(c)) * gains[c] + bias.number_at(c));
  }
  const Tensor weights = own.weights->value = own.weights->value.clone();
  const Channels channels(*layer, weights);
  // Adding zero turns -0 into 0.
  for (int64_t i = 0, count = weights.count(); i < count; ++i)
    set_float_at(weights, i, weights.number_at(i) * gains[channels.of(i)] + 0.0);
  TensorDraft& home = own.bias != nullptr ? *own.bias : *shift;
  if (is_restored_batch_norm(&home)) {  // Under its path, it would pass for the BatchNorm's.
    TensorDraft renamed{index.free_name(own.weights->name + "_bias"), home.dtype, bias};
    renamed.provenance.restored = onnx::Restored::kBias;
    index.rewire({layer, 2}, index.add_initializer(std::move(renamed)).name);
  } else {
    home.value = bias;
    index.rewire({layer, 2}, home.name);
  }
  layer->outputs[0] = norm.outputs[0];
  index.remove(norm);
}

}  // namespace

int64_t output_channels(const NodeDraft& layer, const Tensor& weights) {
  const size_t rank = weights.shape().size();
  return weights.count() > 0 && (layer.type == "Gemm" ? rank == 2 : rank > 2) ? Channels(layer, weights).count() : 0;
}

void restore_batch_norm(DraftIndex& index, NodeDraft& layer, const FoldedBatchNorm& norm) {
  const OwnTensors own(index, layer);
  const bool has_bias = own.bias != nullptr && !is_filled_with(own.bias->value, 0);
  if (own.channels == 0 || own.weights->provenance.stays_as_stored ||
      (has_bias && !has_initial_values(own.weights->value, own.bias->value)))
    return note_trained_batch_norm(index, layer, norm);
  const bool starts_closed = !has_bias && is_filled_with(own.weights->value, 0);
  if (starts_closed) own.weights->value = redrawn(*own.weights);

  const auto epsilon = static_cast<float>(norm.epsilon);
  NodeDraft node{"BatchNormalization",
                 {index.free_name(layer.outputs[0] + "/before_batch_norm")},
                 {layer.outputs[0]},
                 {{"epsilon", epsilon}, {"momentum", static_cast<float>(1 - norm.momentum)}}};
  const std::array<double, 4> neutral{1, 0, 0, 1 - epsilon};
  for (size_t i = 0; i < neutral.size(); ++i) {
    // A folded bias of zeros was the BatchNorm's own.
    TensorDraft* tensor = i == 1 && !has_bias ? own.bias : nullptr;
    // One BatchNorm may follow several layers.
    TensorDraft* earlier = norm.is_guess ? nullptr : index.initializer(norm.paths[i]);
    if (is_restored_batch_norm(earlier) &&
        earlier->value.type() == TensorType{own.weights->value.dtype(), {own.channels}})
      tensor = earlier;
    if (tensor == nullptr) {
      const Tensor value =
          Tensor::filled({own.weights->value.dtype(), {own.channels}}, i == 0 && starts_closed ? 0 : neutral[i]);
      tensor = &index.add_initializer(
          {index.free_name(norm.paths[i].empty() ? node.inputs[0] : norm.paths[i]), own.weights->dtype, value});
      tensor->provenance = {.restored = onnx::Restored::kBatchNorm, .origin = own.weights->name, .neutral = neutral[i]};
    }
    onnx::Provenance& provenance = tensor->provenance;
    provenance.paths = norm.paths[i].empty() ? Strings() : Strings{norm.paths[i]};
    provenance.layout = onnx::PathLayout::kSame;
    provenance.role = i < 2 && !norm.paths[i].empty() ? onnx::Role::kParameter : onnx::Role::kConstant;
    provenance.reason = "its BatchNorm has no parameters";
    node.inputs.push_back(tensor->name);
  }
  node.marks.is_untrained_batch_norm = node.was_folded = node.is_recorded = true;
  node.marks.is_guess = norm.is_guess;
  node.marks.module = module_of(norm.paths[2]);
  layer.outputs[0] = node.inputs[0];
  if (!has_bias) layer.inputs.resize(2);
  index.insert_after(layer, std::move(node));
}

void restore_batch_norms_by_name(DraftIndex& index) {
  for (NodeDraft& layer : index.draft().graph.nodes) {
    if (layer.is_recorded || !is_node(layer, {"Conv", "ConvTranspose", "Gemm", "Mul"}, 2)) continue;
    const std::string weights = layer.inputs[1];
    const std::string bias = input_name(layer, 2);
    TensorDraft* stored = index.float_initializer(weights);
    if (stored == nullptr) continue;
    if (weights.find("fused_bn") != std::string::npos || weights.find("/batchnorm/") != std::string::npos) {
      note_trained_batch_norm(index, layer, {});
    } else if (layer.type != "Mul" &&
               (bias == weights + "_bias" || (layer.type == "Conv" && are_numbered_in_a_row(index, weights, bias)))) {
      // The file does not tell the BatchNorm's path. Within the layer's, patterns for the modules around it find it.
      const std::string module =
          path_in(stored->provenance.paths.empty() ? weights : module_of(stored->provenance.paths[0]), "batch_norm");
      restore_batch_norm(
          index, layer,
          {{module + ".weight", module + ".bias", module + ".running_mean", module + ".running_var"}, true});
      stored->provenance.layout = onnx::PathLayout::kFolded;
    }
  }
  index.commit();
}

void mark_untrained_batch_norms(const DraftIndex& index) {
  for (NodeDraft* node : index.nodes()) {
    if (!is_node(*node, {"BatchNormalization"}, 5) || node->was_folded) continue;
    const auto holds = [&](size_t input, double number) {
      const Tensor value = index.constant(node->inputs[input]);
      return value && is_float(value.dtype()) && is_filled_with(value, number);
    };
    // Converters also use the operator as a plain scale and shift, with such statistics but a bias that was learned.
    if (holds(2, 0) && holds(3, 0) && holds(4, 1) && attribute_of(*node, "epsilon", 1e-5F) > 0)
      node->marks.is_untrained_batch_norm = node->marks.is_guess = true;
  }
}

void fold_restored_batch_norms(DraftIndex& index) {
  for (NodeDraft& node : index.draft().graph.nodes) {
    if (node.was_folded) fold(index, node);
  }
  index.commit();
}

}  // namespace ongrad::source
