// A forward pass whose backward pass comes later, from gradients that the caller supplies.
#pragma once

#include <memory>
#include <vector>

#include "graph/graph.h"
#include "graph/ports.h"
#include "graph/tracer.h"
#include "plan/runner.h"

namespace ongrad {

struct TapeSpec {
  Outputs fed;
  Outputs outputs;
  Outputs wrt;
  TrainingMode mode;
  const Backend* backend;

  bool operator==(const TapeSpec&) const = default;
};

/// The backward pass is added to the forward program, and planned with the saved values as its arguments.
/// It recomputes whatever else it needs, so the choice of what to save affects only speed.
struct Recording {
  struct BackwardPlan {
    std::vector<std::optional<DType>> seed_dtypes;  // one for each output; none if it gets no gradient
    std::unique_ptr<Plan> plan;
  };

  Values outputs, wrt, saved;  // The first two are never half precision.
  std::vector<std::pair<std::string, ResultIndex>> output_results;
  std::vector<ResultIndex> saved_results, statistic_results;
  std::vector<VariablePtr> variables;
  std::vector<BackwardPlan> backward_plans;
  Statistics statistics;
};

class Tape;

/// Makes tapes for one spec, and holds their plans. Callers of `record` hold the graph's lock.
class Recorder : public std::enable_shared_from_this<Recorder> {
 public:
  Recorder(std::shared_ptr<const Graph> graph, TapeSpec spec);

  const TapeSpec& spec() const { return spec_; }
  std::shared_ptr<Tape> record(const FeedLayout& layout, Arguments inputs, uint64_t random_key);

 private:
  friend class Tape;

  Recording trace(Trace& trace, const FeedLayout& layout, Arguments arguments) const;

  std::shared_ptr<const Graph> graph_;
  TapeSpec spec_;
  Runner<FeedLayout, Recording> runner_;
};

/// Owns all that its backward pass needs, so several can be alive at once.
class Tape {
 public:
  const NamedTensors& outputs() const { return outputs_; }
  /// Copies of what the backward pass keeps, each named after where it came from.
  NamedTensors saved_tensors() const;
  /// One gradient for each of the spec's `wrt`. Outputs that `output_gradients` leaves out count as zero.
  NamedTensors backward(const NamedTensors& output_gradients) const;

  const Graph& graph() const { return *recorder_->graph_; }
  /// The running statistics that a step from this tape would change, and their values after it.
  const Statistics& statistics() const;
  const std::vector<Tensor>& new_statistics() const { return new_statistics_; }
  /// Refuses a tape whose weights have changed. The caller holds the graph's lock.
  void require_current() const;

 private:
  friend class Recorder;

  std::vector<const Tensor*> seeds_from(const NamedTensors& output_gradients) const;

  std::shared_ptr<Recorder> recorder_;
  std::shared_ptr<Runner<FeedLayout, Recording>::Traced> trace_;
  NamedTensors outputs_;
  std::vector<Tensor> saved_, new_statistics_;
  std::vector<std::pair<VariablePtr, uint64_t>> versions_;
};

}  // namespace ongrad
