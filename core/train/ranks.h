// A trainer's share of a data-parallel job.
#pragma once

#include "distributed/buckets.h"
#include "train/step.h"
#include "train/training_state.h"

namespace ongrad {

/// Its callers hold the trainer's locks.
class Ranks {
 public:
  /// Refuses ranks whose trainers differ, and then gives all the weights of rank 0.
  Ranks(TrainingState& state, std::shared_ptr<Communicator> communicator);

  Communicator& communicator() const { return *communicator_; }

  /// Again whenever the trainer has gained a weight.
  void list_tensors();

  /// Turns a rank's own outcome into that of the joint batch, and for a step its gradients and statistics too.
  StepOutcome join(Purpose purpose, const std::exception_ptr& failure, const StepOutcome& own, StepChanges& changes);

 private:
  void require_alike() const;
  uint64_t state_checksum() const;
  StepOutcome joint_outcome(Meeting& meeting, const StepOutcome& own);
  void join_tensors(Meeting& meeting, const StepOutcome& own, const StepOutcome& joint, StepChanges& changes);

  TrainingState& state_;
  std::shared_ptr<Communicator> communicator_;
  std::vector<VariablePtr> variables_;  // all that must stay equal, frozen ones too
  std::vector<VariablePtr> statistics_;
  // These have an entry for each weight that trains, and then for each of the statistics.
  Buckets buckets_;
  std::vector<Buckets::Part> parts_;
  std::vector<double> numbers_;  // the rows that each comes from, and then the outcome
};

}  // namespace ongrad
