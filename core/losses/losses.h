// The named losses, as formulas over primitives.
#pragma once

#include <optional>
#include <string>

#include "losses/classification.h"
#include "losses/loss_terms.h"
#include "program/value.h"

namespace ongrad {

class Options;

/// A named loss: how far an output is from its target. docs/training.md defines each.
class Loss {
 public:
  /// Reads the options "loss" and "reduction", and those of that loss. `classes` is the model's own list, or none.
  Loss(Options& options, const std::string& default_name, Tensor classes = {});

  /// Whether the output is the loss already.
  bool needs_no_target() const { return kind_ == Kind::kOutput; }
  /// Whether the target is what the model makes of other inputs.
  bool compares_two_passes() const { return kind_ == Kind::kContrastive; }
  bool needs_teacher() const { return kind_ == Kind::kDistillation; }
  bool is_cross_entropy() const { return kind_ == Kind::kCrossEntropy; }
  bool is_ctc() const { return kind_ == Kind::kCtc; }
  bool predicts_next_token() const { return kind_ == Kind::kNextToken; }
  int64_t ignored_label() const { return classification_.ignored_label; }
  bool needs_labels() const { return (reads_scores() && !needs_teacher()) || kind_ == Kind::kLog; }
  bool takes_mean() const { return takes_mean_; }

  /// Whether it must tell logits from probabilities.
  bool reads_scores() const {
    return kind_ == Kind::kCrossEntropy || kind_ == Kind::kBinaryCrossEntropy || needs_teacher() ||
           predicts_next_token() || kind_ == Kind::kCtc || kind_ == Kind::kFocal || kind_ == Kind::kDice;
  }
  bool takes_output_as_logits() const { return classification_.from_logits == true; }
  /// "logits", "probabilities" or "values"
  std::string_view reads(const OutputKind& kind) const;

  struct OutputKinds {
    OutputKind output, teacher;
  };

  /// `sample_weights` has one number for each row or for each term, or is none.
  LossTerms terms(Value output, Value target, Value sample_weights, OutputKinds& kinds) const;
  /// Rank 0. The mean of no terms is 0.
  Value total(const LossTerms& terms) const;

 private:
  enum class Kind {
    kCrossEntropy,
    kBinaryCrossEntropy,
    kMeanSquaredError,
    kL1,
    kHuber,
    kCosine,
    kContrastive,
    kOutput,
    kElastic,
    kLog,
    kDistillation,
    kNextToken,
    kCtc,
    kFocal,
    kDice
  };

  void read_settings(Options& options, Tensor classes);
  LossTerms unweighted_terms(Value output, Value target, OutputKinds& kinds) const;

  Kind kind_;
  bool takes_mean_;
  ClassSettings classification_;
  double delta_ = 0, temperature_ = 0, l1_weight_ = 0, l2_weight_ = 0, epsilon_ = 0;
  int64_t blank_ = 0;
  bool is_symmetric_ = false;
};

/// l1 * |x| + l2 * x^2
Value elastic_terms(Value x, double l1, double l2);

}  // namespace ongrad
