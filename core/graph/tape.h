// A forward pass whose backward pass comes later, from gradients that the caller supplies.
#pragma once

#include <memory>
#include <vector>

#include "graph/graph.h"
#include "graph/tracer.h"
#include "plan/runner.h"

namespace ongrad {

struct TapeSpec {
  Outputs fed;
  Outputs outputs;
  Outputs wrt;
  TrainingMode mode;

  bool operator==(const TapeSpec&) const = default;
};

class Tape;

/// Makes tapes for one spec, and holds their plans. Callers of `record` hold the graph's lock.
class Recorder : public std::enable_shared_from_this<Recorder> {
 public:
  Recorder(std::shared_ptr<const Graph> graph, TapeSpec spec);

  const TapeSpec& spec() const { return spec_; }
  std::shared_ptr<Tape> record(Runner::Arguments inputs, uint64_t random_key);

 private:
  friend class Tape;

  void trace(Trace& trace, Runner::Arguments arguments) const;

  std::shared_ptr<const Graph> graph_;
  TapeSpec spec_;
  Runner runner_;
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
  std::shared_ptr<Trace> trace_;
  NamedTensors outputs_;
  std::vector<Tensor> saved_, new_statistics_;
  std::vector<std::pair<VariablePtr, uint64_t>> versions_;
};

}  // namespace ongrad
