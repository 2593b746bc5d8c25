#include "train/ranks.h"

#include <algorithm>
#include <bit>

#include "base/checksum.h"
#include "base/error.h"
#include "kernels/isa.h"
#include "model/checksums.h"

namespace ongrad {
namespace {

enum Number : uint8_t { kTaken, kEmpty, kStopped, kRows, kLoss, kCount, kFirstMetric };
constexpr size_t kOutcomeNumbers = kFirstMetric + 2 * kMetricNames.size();

std::vector<VariablePtr> statistics_of(const Model& model) {
  std::vector<VariablePtr> statistics;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.may_change() && !stored.is_weight() && is_float(stored.variable()->dtype))
      statistics.push_back(stored.variable());
  }
  return statistics;
}

std::vector<TensorType> types_of(const std::vector<TrainedWeight>& weights, const std::vector<VariablePtr>& more) {
  std::vector<TensorType> types;
  for (const TrainedWeight& weight : weights) types.push_back(weight.variable->value.type());
  for (const VariablePtr& variable : more) types.push_back(variable->value.type());
  return types;
}

}  // namespace

Trainer::Ranks::Ranks(Trainer& trainer, std::shared_ptr<Communicator> communicator)
    : trainer_(trainer),
      communicator_(std::move(communicator)),
      statistics_(statistics_of(*trainer.model_)),
      buckets_({}) {
  list_tensors();
  require_alike();
  Meeting meeting(*communicator_, Purpose::kStarting);
  for (const VariablePtr& variable : variables_) {
    meeting.take_from_first_rank(variable->value.data(), variable->value.byte_size());
    ++variable->version;
  }
  meeting.take_from_first_rank(&trainer.seed_, sizeof trainer.seed_);
}

void Trainer::Ranks::list_tensors() {
  const std::vector<TrainedWeight>& weights = trainer_.updater_.weights();
  buckets_ = Buckets(types_of(weights, statistics_));
  parts_.resize(weights.size() + statistics_.size());
  numbers_.resize(parts_.size() + kOutcomeNumbers);
  variables_.clear();
  for (const auto& [name, variable] : trainer_.model_variables(true)) variables_.push_back(variable);
}

void Trainer::Ranks::require_alike() const {
  const Model& model = *trainer_.model_;
  const Optimizer& optimizer = *trainer_.optimizer_;
  const std::map<std::string, VariablePtr> variables = trainer_.model_variables(true);
  uint32_t types = 0;
  for (const auto& [name, variable] : variables) types = crc32(text_of(name, variable->value.type()), types);
  uint32_t trained = 0;
  for (const std::string& name : trainer_.trained_names()) trained = crc32(name, trained);
  const std::string rule = text_of(optimizer.rule_name(), optimizer.options_text());
  const auto checksum_of = [](const Model* other, const std::function<bool(const StoredTensor&)>& counts) {
    return other != nullptr ? uint64_t{structure_checksum(*other)} << 32 | constants_checksum(*other, counts) : 0;
  };
  const uint64_t loss = checksum_of(trainer_.loss_model_.get(), std::not_fn(&StoredTensor::is_weight));
  const auto is_constant = [&](const StoredTensor& stored) {
    return !variables.contains(stored.tensor.name()) && !stored.follows();
  };
  for (const Sameness sameness : {
           Sameness{structure_checksum(model), "another model: their nodes differ"},
           Sameness{types, "another model: the names or shapes of their weights differ"},
           Sameness{constants_checksum(model, is_constant), "another model: the tensors that do not train differ"},
           Sameness{trained, "other weights to train"},
           Sameness{crc32(rule), "another optimizer or learning rate"},
           Sameness{crc32(trainer_.options_text_) ^ loss, "another loss, or other options of the trainer"},
           Sameness{checksum_of(trainer_.objective_.teacher(), [](const StoredTensor&) { return true; }),
                    "another teacher"},
           Sameness{static_cast<uint64_t>(active_isa()), "other kernels, which round otherwise; set ONGRAD_ISA"},
       })
    Meeting::hold(*communicator_, Purpose::kStarting, nullptr, sameness);
}

uint64_t Trainer::Ranks::state_checksum() const {
  const Updater::State& state = trainer_.updater_.state();
  uint32_t sum = 0;
  for (const VariablePtr& variable : variables_) sum = sampled_checksum(variable->value, sum);
  return (uint64_t{sum} << 32 | state.waiting_batches) + state.steps + std::bit_cast<uint64_t>(state.learning_rate);
}

Trainer::Outcome Trainer::Ranks::join(Purpose purpose, const std::exception_ptr& failure, const Outcome& own) {
  Meeting meeting(*communicator_, purpose, failure,
                  {state_checksum(), "other weights or settings; whatever changes them must be done on every rank"});
  const bool has_gradients = purpose == Purpose::kStep && own.turn == Turn::kTaken;
  std::ranges::fill(parts_, Buckets::Part());
  const size_t weights = parts_.size() - statistics_.size();
  if (has_gradients) {
    for (size_t i = 0; i < weights; ++i) parts_[i].own = trainer_.gradients_[i];
    for (const auto& [variable, value] : trainer_.new_statistics_)
      parts_[weights + (std::ranges::find(statistics_, variable, &VariablePtr::get) - statistics_.begin())].own = value;
  }
  const Outcome joint = joint_outcome(meeting, own);
  if (purpose == Purpose::kStep && joint.turn == Turn::kTaken) join_tensors(meeting, own, joint);
  return joint;
}

Trainer::Outcome Trainer::Ranks::joint_outcome(Meeting& meeting, const Outcome& own) {
  const bool takes_mean = trainer_.objective_.takes_mean();
  for (size_t i = 0; i < parts_.size(); ++i) numbers_[i] = parts_[i].own != nullptr ? own.rows : 0;
  double* const all = &numbers_[parts_.size()];
  all[kTaken] = own.turn == Turn::kTaken ? 1 : 0;
  all[kEmpty] = own.turn == Turn::kEmptyBatch ? 1 : 0;
  all[kStopped] = own.turn == Turn::kStopped ? 1 : 0;
  all[kRows] = own.rows;
  all[kLoss] = takes_mean ? own.tally.loss.sum : own.loss;
  all[kCount] = own.tally.loss.count;
  for (size_t i = 0; i < kMetricNames.size(); ++i) {
    all[kFirstMetric + 2 * i] = own.tally.metrics[i].sum;
    all[kFirstMetric + 2 * i + 1] = own.tally.metrics[i].count;
  }
  meeting.sum(numbers_);
  Outcome joint{takes_mean ? Mean{all[kLoss], all[kCount]}.value() : all[kLoss], {}, all[kRows]};
  joint.turn = all[kStopped] > 0 ? Turn::kStopped : all[kTaken] > 0 ? Turn::kTaken : Turn::kNoRows;
  require(joint.turn != Turn::kNoRows || all[kEmpty] == 0, "the batch is empty on every rank");
  joint.tally.loss = {joint.loss * all[kCount], all[kCount]};
  for (size_t i = 0; i < kMetricNames.size(); ++i)
    joint.tally.metrics[i] = {all[kFirstMetric + 2 * i], all[kFirstMetric + 2 * i + 1]};
  return joint;
}

void Trainer::Ranks::join_tensors(Meeting& meeting, const Outcome& own, const Outcome& joint) {
  const size_t weights = parts_.size() - statistics_.size();
  const double share =
      trainer_.objective_.takes_mean() ? Mean{own.tally.loss.count, joint.tally.loss.count}.value() : 1;
  for (size_t i = 0; i < parts_.size(); ++i) {
    parts_[i].is_wanted = numbers_[i] > 0;
    parts_[i].factor = i < weights ? share : Mean{own.rows, numbers_[i]}.value();
  }
  buckets_.sum(meeting, parts_);
  trainer_.gradients_.clear();
  trainer_.new_statistics_.clear();
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Tensor* total = parts_[i].is_wanted ? &buckets_.total(i) : nullptr;
    if (i < weights) trainer_.gradients_.push_back(total);
    if (i >= weights && total != nullptr) trainer_.new_statistics_.emplace_back(statistics_[i - weights].get(), total);
  }
}

}  // namespace ongrad
