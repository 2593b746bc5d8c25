// From a batch to a loss: the passes through the model, and then a named loss or one that is a model itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "data/data_loader.h"
#include "losses/losses.h"
#include "losses/metrics.h"
#include "model/model.h"
#include "train/causality.h"

namespace ongrad {

/// The models that say what a model should give. At most one is not null.
struct LossSources {
  std::shared_ptr<Model> loss = nullptr;
  /// What it makes of a batch's inputs is their target.
  std::shared_ptr<const Model> teacher = nullptr;
};

/// What the arguments of a batch stand for, and which metrics are wanted of it.
struct BatchLayout {
  std::vector<FeedLayout> passes;  // through the model
  bool has_target = false, has_target_pass = false, has_sample_weights = false;
  MetricSet metrics;

  bool operator==(const BatchLayout&) const = default;
};

class Objective {
 public:
  struct Traced {
    Value loss, count;
    Values metrics;  // from `trace_metrics`
    Values weights, loss_weights;
    int64_t rows;
    Statistics statistics;

    /// All that a step reads, apart from gradients.
    Values results() const;
  };

  /// Options: those of Loss, and "output".
  Objective(std::shared_ptr<Model> model, const LossSources& sources, Options& options);

  bool takes_mean() const { return loss_.takes_mean(); }
  /// Null if it has none.
  const Model* teacher() const { return teacher_.get(); }

  /// What the loss takes the output for: "logits", "probabilities" or "values".
  std::string_view reads() const;
  /// What the first batch decided, if the output's nodes left that open.
  std::optional<bool> is_normalized() const { return kinds_.output.is_normalized; }
  void set_normalized(bool is_normalized) { kinds_.output.is_normalized = is_normalized; }

  /// The layout and the arguments that `trace` expects. With a named loss, a warm call allocates nothing.
  void arrange(const Batch& given, const Tensor& random_key, MetricSet metrics, BatchLayout& layout,
               std::vector<const Tensor*>& arguments);
  /// Both lists of stored tensors can be differentiated against.
  Traced trace(Trace& trace, const BatchLayout& layout, Arguments arguments, TrainingMode mode, const Outputs& weights,
               const Outputs& loss_weights) const;

 private:
  /// What an input of the loss model reads.
  struct Source {
    enum class Kind { kPass, kTarget, kSampleWeights, kBatchInput };
    Kind kind;
    size_t pass = 0;
    Output tensor = {};  // of the model; none for the output that the loss reads
  };
  class Tracing;

  void take_teacher(const Model& teacher, const std::optional<std::string>& output);
  Source source_of(const std::string& name);
  void arrange_for_named_loss(const Batch& batch, BatchLayout& layout, std::vector<const Tensor*>& arguments);
  void arrange_for_loss_model(const Batch& batch, BatchLayout& layout, std::vector<const Tensor*>& arguments);
  /// Returns the feeds with all that was filled in.
  const NamedTensors& append_pass(size_t pass, const NamedTensors& feeds, BatchLayout& layout,
                                  std::vector<const Tensor*>& arguments);
  void append_target_pass(const Batch& batch, size_t pass, BatchLayout& layout, std::vector<const Tensor*>& arguments);

  std::shared_ptr<Model> model_, loss_model_, teacher_;
  Loss loss_;
  Outputs candidates_;  // The loss reads the first of these that is a float.
  Outputs teacher_candidates_;
  mutable Loss::OutputKinds kinds_;  // which the first trace completes
  Strings passes_;                   // that the loss model reads; the main one has no name
  std::vector<Source> sources_;
  std::vector<NamedTensors> feeds_;      // of each pass, while they are arguments
  std::vector<NamedTensors> completed_;  // the same, for a decoder
  Batch unpadded_;
  CausalityCheck causality_;
};

}  // namespace ongrad
