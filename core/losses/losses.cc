#include "losses/losses.h"

#include <algorithm>

#include "base/error.h"
#include "base/options.h"
#include "losses/ctc.h"
#include "losses/next_token.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"
#include "records/records.h"

namespace ongrad {
namespace {

Value target_like(Value output, Value target) {
  require(alike(output.shape(), target.shape()) && target.dtype() != DType::kString, "the target is ", target.type(),
          "; expected the output's shape, ", output.shape());
  return reshape(cast(target, output.dtype()), output.shape());
}

Value count_of(Value like, int64_t count) { return like.program().scalar(like.dtype(), static_cast<double>(count)); }
LossTerms each_counted(Value terms, Value errors = {}) {
  return {terms, count_of(terms, element_count(terms.shape())), {}, {}, errors};
}
int64_t rows_of(Value x) { return x.rank() > 0 ? x.dim(0) : 1; }

Value unit_length(Value x) { return x / maximum(norm(x, {-1}, 2), 1e-8); }

LossTerms cosine_terms(Value output, Value target) {
  require(output.rank() > 0, "the output is a scalar; expected vectors");
  return each_counted(1 - squeeze(reduce_sum(unit_length(output) * unit_length(target), {-1}), {-1}), output - target);
}

/// Each row must pick its own partner from among all the rows of the other side.
LossTerms contrastive_terms(Value output, Value partners, double temperature, bool is_symmetric) {
  require(output.rank() == 2 && partners.shape() == output.shape(), "the two sides give ", output.type(), " and ",
          partners.type(), "; expected one embedding for each row of both, as with_mean_pooling makes");
  const Value scores =
      precise_matmul(unit_length(output), swap_last_axes(unit_length(cast(partners, output.dtype())))) / temperature;
  if (scores.dim(0) == 1) {  // The short last batch of an epoch may have no other row to compare with.
    const Value zero = flatten(scores) * 0;
    return {zero, count_of(zero, 1), zero, equal(zero, 0)};
  }
  ClassSettings settings;
  settings.from_logits = true;
  const Value own = iota(output.program(), scores.dim(0));
  OutputKind kind;
  LossTerms found = cross_entropy(scores, kind, own, settings);
  if (is_symmetric) found.terms = (found.terms + cross_entropy(swap_last_axes(scores), kind, own, settings).terms) / 2;
  return found;
}

/// The gradient is p - y even where the probability is clamped, so that a confident mistake is still corrected.
Value log_terms(Value scores, Value labels, double epsilon) {
  require_each(logical_and(less_equal(0, labels), less_equal(labels, 1)), labels, "label",
               "is out of range; expected 0 to 1");
  const Value p = stop_gradient(clamp(sigmoid(scores), epsilon, 1 - epsilon));
  return (scores - stop_gradient(scores)) * (p - labels) - labels * log(p) - (1 - labels) * log(1 - p);
}

std::vector<double> weight_list(Options& options, const std::string& name) {
  std::vector<double> weights = options.get<std::vector<double>>(name, {});
  require(std::ranges::all_of(weights, [](double weight) { return weight >= 0; }), name, " cannot be negative");
  return weights;
}

}  // namespace

Value weights_for(Value sample_weights, Shape terms, DType dtype) {
  if (!alike(sample_weights.shape(), terms) && !terms.empty()) std::fill(terms.begin() + 1, terms.end(), 1);
  require(alike(sample_weights.shape(), terms) && sample_weights.dtype() != DType::kString, "the sample weights are ",
          sample_weights.type(), "; expected one for each of ", terms.empty() ? 1 : terms[0], " rows");
  return reshape(cast(sample_weights, dtype), terms);
}

Value elastic_terms(Value x, double l1, double l2) {
  if (l1 == 0) return x * x * l2;
  return l2 == 0 ? abs(x) * l1 : abs(x) * l1 + x * x * l2;
}

Loss::Loss(Options& options, const std::string& default_name, Tensor classes) {
  options.include(record_named("loss"));
  const auto reduction = options.value<std::string>("reduction");
  require(reduction == "mean" || reduction == "sum", "reduction is ", in_quotes(reduction),
          "; expected 'mean' or 'sum'");
  takes_mean_ = reduction == "mean";
  const std::vector<std::string> names{"cross_entropy", "binary_cross_entropy", "mse",    "l1",      "huber",
                                       "cosine",        "contrastive",          "output", "elastic", "log",
                                       "distillation",  "next_token",           "ctc",    "focal",   "dice"};
  const std::string name = options.get("loss", default_name);
  const auto found = std::ranges::find(names, name);
  require(found != names.end(), "unknown loss ", in_quotes(name), "; expected one of ", quoted_list(names));
  kind_ = static_cast<Kind>(found - names.begin());
  options.include(record_named(name));
  read_settings(options, std::move(classes));
}

void Loss::read_settings(Options& options, Tensor classes) {
  if (kind_ == Kind::kCrossEntropy || kind_ == Kind::kBinaryCrossEntropy) {
    classification_ = {std::move(classes),
                       options.get<bool>("from_logits"),
                       options.get<int64_t>("class_axis"),
                       options.value<int64_t>("ignored_label"),
                       options.value<double>("label_smoothing"),
                       weight_list(options, "class_weights"),
                       kind_ == Kind::kCrossEntropy ? std::vector<double>() : weight_list(options, "positive_weights")};
    require(classification_.smoothing >= 0 && classification_.smoothing <= 1, "label_smoothing is ",
            classification_.smoothing, "; expected 0 to 1");
  } else if (kind_ == Kind::kDistillation) {
    classification_ = {std::move(classes), options.get<bool>("from_logits"), options.get<int64_t>("class_axis")};
    temperature_ = options.get_positive("temperature").value();
  } else if (kind_ == Kind::kNextToken) {
    classification_.ignored_label = options.value<int64_t>("ignored_label");
  } else if (kind_ == Kind::kCtc) {
    classification_ = {{}, options.get<bool>("from_logits"), {}, options.value<int64_t>("ignored_label")};
    blank_ = options.value<int64_t>("blank");
  } else if (kind_ == Kind::kFocal || kind_ == Kind::kDice) {
    classification_ = {std::move(classes), options.get<bool>("from_logits"), options.get<int64_t>("class_axis"),
                       options.value<int64_t>("ignored_label")};
    if (kind_ == Kind::kDice) return;
    classification_.focal_alpha = options.value<double>("alpha");
    classification_.focal_gamma = options.value<double>("gamma");
    require(classification_.focal_alpha <= 1, "alpha is ", classification_.focal_alpha, "; expected at most 1");
    require(classification_.focal_gamma >= 0, "gamma cannot be negative");
  } else if (kind_ == Kind::kHuber) {
    delta_ = options.get_positive("delta").value();
  } else if (kind_ == Kind::kContrastive) {
    temperature_ = options.get_positive("temperature").value();
    is_symmetric_ = options.value<bool>("symmetric");
  } else if (kind_ == Kind::kElastic) {
    l1_weight_ = options.value<double>("l1_weight");
    l2_weight_ = options.value<double>("l2_weight");
    require(l1_weight_ >= 0 && l2_weight_ >= 0, "l1_weight and l2_weight cannot be negative");
  } else if (kind_ == Kind::kLog) {
    epsilon_ = options.value<double>("epsilon");
    require(epsilon_ >= 0 && epsilon_ < 0.5, "epsilon is ", epsilon_, "; expected at least 0 and less than 0.5");
  }
}

std::string_view Loss::reads(const OutputKind& kind) const {
  if (!reads_scores()) return kind_ == Kind::kLog ? "logits" : "values";
  return classification_.from_logits.value_or(!kind.is_normalized.value_or(kind.is_bounded)) ? "logits"
                                                                                             : "probabilities";
}

LossTerms Loss::unweighted_terms(Value output, Value target, OutputKinds& kinds) const {
  if (kind_ == Kind::kOutput) return each_counted(output);
  if (kind_ == Kind::kCrossEntropy) return cross_entropy(output, kinds.output, target, classification_);
  if (kind_ == Kind::kBinaryCrossEntropy || kind_ == Kind::kFocal)
    return binary_cross_entropy(output, kinds.output, target, classification_);
  if (kind_ == Kind::kCtc) return ctc(output, kinds.output, target, blank_, takes_mean_, classification_);
  if (kind_ == Kind::kDice) return dice(output, kinds.output, target, classification_);
  if (kind_ == Kind::kContrastive) return contrastive_terms(output, target, temperature_, is_symmetric_);
  if (kind_ == Kind::kDistillation)
    return distillation(output, kinds.output, target, kinds.teacher, temperature_, classification_);
  target = target_like(output, target);
  const Value errors = output - target;
  switch (kind_) {
    case Kind::kMeanSquaredError:
      return each_counted(errors * errors, errors);
    case Kind::kL1:
      return each_counted(abs(errors), errors);
    case Kind::kHuber: {
      const Value near = minimum(abs(errors), delta_);
      return each_counted(near * (abs(errors) - near / 2), errors);
    }
    case Kind::kCosine:
      return cosine_terms(output, target);
    case Kind::kElastic:
      return {elastic_terms(errors, l1_weight_, l2_weight_), count_of(output, rows_of(output)), {}, {}, errors};
    default:
      return {log_terms(output, target, epsilon_), count_of(output, rows_of(output))};
  }
}

LossTerms Loss::terms(Value output, Value target, Value sample_weights, OutputKinds& kinds) const {
  require(element_count(output.shape()) > 0, "the batch is empty");
  if (predicts_next_token()) return next_token(output, kinds.output, target, sample_weights, classification_);
  require(!sample_weights || kind_ != Kind::kDice,
          "the loss 'dice' is of the whole batch, so it takes no sample weights");
  LossTerms found = unweighted_terms(output, target, kinds);
  if (sample_weights) found.terms = found.terms * weights_for(sample_weights, found.terms.shape(), found.terms.dtype());
  return found;
}

Value Loss::total(const LossTerms& terms) const {
  const Value sum = terms.sum ? terms.sum : sum_to(terms.terms, {});
  return takes_mean_ ? sum / select(equal(terms.count, 0), 1, terms.count) : sum;
}

}  // namespace ongrad
