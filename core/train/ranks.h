// A trainer's share of a data-parallel job.
#pragma once

#include "distributed/buckets.h"
#include "train/trainer.h"

namespace ongrad {

/// Its callers hold the trainer's locks.
class Trainer::Ranks {
 public:
  /// Refuses ranks whose trainers differ, and then gives all the weights of rank 0.
  Ranks(Trainer& trainer, std::shared_ptr<Communicator> communicator);

  Communicator& communicator() const { return *communicator_; }

  /// Again whenever the trainer has gained a weight.
  void list_tensors();

  /// Turns a rank's own outcome into that of the joint batch, and for a step its gradients and statistics too.
  Outcome join(Purpose purpose, const std::exception_ptr& failure, const Outcome& own);

 private:
  void require_alike() const;
  uint64_t state_checksum() const;
  Outcome joint_outcome(Meeting& meeting, const Outcome& own);
  void join_tensors(Meeting& meeting, const Outcome& own, const Outcome& joint);

  Trainer& trainer_;
  std::shared_ptr<Communicator> communicator_;
  std::vector<VariablePtr> variables_;  // all that must stay equal, frozen ones too
  std::vector<VariablePtr> statistics_;
  // These have an entry for each weight that trains, and then for each of the statistics.
  Buckets buckets_;
  std::vector<Buckets::Part> parts_;
  std::vector<double> numbers_;  // the rows that each comes from, and then the outcome
};

}  // namespace ongrad
