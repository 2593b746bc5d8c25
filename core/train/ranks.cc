#include "train/ranks.h"

#include <algorithm>
#include <bit>

#include "base/checksum.h"
#include "base/error.h"
#include "model/checksums.h"
#include "plan/backend.h"

namespace ongrad {
namespace {

enum Number : uint8_t { kTaken, kEmpty, kStopped, kRows, kLoss, kCount, kDetails, kFirstMetric };
constexpr size_t kOutcomeNumbers = kFirstMetric + 2 * kMeanMetrics;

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
  for (const TrainedWeight& weight : weights) types.push_back(weight.variable->type());
  for (const VariablePtr& variable : more) types.push_back(variable->type());
  return types;
}

/// Each rank puts its list in its own part of a list of zeros, so that their sum has them all.
void gather_details(Meeting& meeting, const Communicator& ranks, const std::vector<double>& own, Tally& joint) {
  std::vector<double> starts(ranks.size() + 1);
  std::fill(starts.begin() + ranks.rank() + 1, starts.end(), static_cast<double>(own.size()));
  meeting.sum(starts);
  std::vector<double> all(static_cast<size_t>(starts.back()));
  const auto start_of = [&](int64_t rank) { return all.begin() + static_cast<int64_t>(starts[rank]); };
  std::ranges::copy(own, start_of(ranks.rank()));
  meeting.sum(all);
  for (int64_t rank = 0; rank < ranks.size(); ++rank) joint.add_details({start_of(rank), start_of(rank + 1)});
}

}  // namespace

Ranks::Ranks(TrainingState& state, std::shared_ptr<Communicator> communicator)
    : state_(state), communicator_(std::move(communicator)), statistics_(statistics_of(*state.model)), buckets_({}) {
  list_tensors();
  require_alike();
  Meeting meeting(*communicator_, Purpose::kStarting);
  for (const VariablePtr& variable : variables_) {
    variable->modify([&](const Tensor& value) { meeting.take_from_first_rank(value.data(), value.byte_size()); });
  }
  meeting.take_from_first_rank(&state.seed, sizeof state.seed);
}

void Ranks::list_tensors() {
  const std::vector<TrainedWeight>& weights = state_.updater.weights();
  buckets_ = Buckets(types_of(weights, statistics_));
  parts_.resize(weights.size() + statistics_.size());
  numbers_.resize(parts_.size() + kOutcomeNumbers);
  variables_.clear();
  for (const auto& [name, variable] : state_.model_variables(true)) variables_.push_back(variable);
}

void Ranks::require_alike() const {
  const Model& model = *state_.model;
  const Optimizer& optimizer = *state_.optimizer;
  const std::map<std::string, VariablePtr> variables = state_.model_variables(true);
  uint32_t types = 0;
  for (const auto& [name, variable] : variables) types = crc32(text_of(name, variable->type()), types);
  uint32_t trained = 0;
  for (const std::string& name : state_.trained_names()) trained = crc32(name, trained);
  const std::string rule = text_of(optimizer.rule_name(), optimizer.options_text());
  const auto checksum_of = [](const Model* other, const std::function<bool(const StoredTensor&)>& counts) {
    return other != nullptr ? uint64_t{structure_checksum(*other)} << 32 | constants_checksum(*other, counts) : 0;
  };
  const uint64_t loss = checksum_of(state_.loss_model.get(), std::not_fn(&StoredTensor::is_weight));
  const auto is_constant = [&](const StoredTensor& stored) {
    return !variables.contains(stored.tensor.name()) && !stored.follows();
  };
  for (const Sameness sameness : {
           Sameness{structure_checksum(model), "another model: their nodes differ"},
           Sameness{types, "another model: the names or shapes of their weights differ"},
           Sameness{constants_checksum(model, is_constant), "another model: the tensors that do not train differ"},
           Sameness{trained, "other weights to train"},
           Sameness{crc32(rule), "another optimizer or learning rate"},
           Sameness{crc32(state_.options_text) ^ loss, "another loss, or other options of the trainer"},
           Sameness{checksum_of(state_.objective.teacher(), [](const StoredTensor&) { return true; }),
                    "another teacher"},
           Sameness{crc32(state_.backend.kernel_set()),
                    "other kernels, which round otherwise; set ONGRAD_ISA, and use devices of one model"},
       })
    Meeting::hold(*communicator_, Purpose::kStarting, nullptr, sameness);
}

uint64_t Ranks::state_checksum() const {
  const Updater::State& state = state_.updater.state();
  uint32_t sum = 0;
  for (const VariablePtr& variable : variables_) sum = sampled_checksum(variable->read(), sum);
  return (uint64_t{sum} << 32 | state.waiting_batches) + state.steps + std::bit_cast<uint64_t>(state.learning_rate);
}

StepOutcome Ranks::join(Purpose purpose, const std::exception_ptr& failure, const StepOutcome& own,
                        StepChanges& changes) {
  Meeting meeting(*communicator_, purpose, failure,
                  {state_checksum(), "other weights or settings; whatever changes them must be done on every rank"});
  const bool has_gradients = purpose == Purpose::kStep && own.status == StepStatus::kTaken;
  std::ranges::fill(parts_, Buckets::Part());
  const size_t weights = parts_.size() - statistics_.size();
  if (has_gradients) {
    for (size_t i = 0; i < weights; ++i) parts_[i].own = changes.gradients[i];
    for (const auto& [variable, value] : changes.statistics)
      parts_[weights + (std::ranges::find(statistics_, variable, &VariablePtr::get) - statistics_.begin())].own = value;
  }
  const StepOutcome joint = joint_outcome(meeting, own);
  if (purpose == Purpose::kStep && joint.status == StepStatus::kTaken) join_tensors(meeting, own, joint, changes);
  return joint;
}

StepOutcome Ranks::joint_outcome(Meeting& meeting, const StepOutcome& own) {
  const bool takes_mean = state_.objective.takes_mean();
  for (size_t i = 0; i < parts_.size(); ++i) numbers_[i] = parts_[i].own != nullptr ? own.rows : 0;
  double* const all = &numbers_[parts_.size()];
  all[kTaken] = own.status == StepStatus::kTaken ? 1 : 0;
  all[kEmpty] = own.status == StepStatus::kEmptyBatch ? 1 : 0;
  all[kStopped] = own.status == StepStatus::kStopped ? 1 : 0;
  all[kRows] = own.rows;
  all[kLoss] = takes_mean ? own.tally.loss.sum : own.loss;
  all[kCount] = own.tally.loss.count;
  const std::vector<double> details = own.tally.details();
  all[kDetails] = static_cast<double>(details.size());
  for (size_t i = 0; i < kMeanMetrics; ++i) {
    all[kFirstMetric + 2 * i] = own.tally.means[i].sum;
    all[kFirstMetric + 2 * i + 1] = own.tally.means[i].count;
  }
  meeting.sum(numbers_);
  StepOutcome joint{takes_mean ? Mean{all[kLoss], all[kCount]}.value() : all[kLoss], {}, all[kRows]};
  joint.status = all[kStopped] > 0 ? StepStatus::kStopped : all[kTaken] > 0 ? StepStatus::kTaken : StepStatus::kNoRows;
  require(joint.status != StepStatus::kNoRows || all[kEmpty] == 0, "the batch is empty on every rank");
  joint.tally.loss = {joint.loss * all[kCount], all[kCount]};
  for (size_t i = 0; i < kMeanMetrics; ++i)
    joint.tally.means[i] = {all[kFirstMetric + 2 * i], all[kFirstMetric + 2 * i + 1]};
  if (all[kDetails] > 0) gather_details(meeting, *communicator_, details, joint.tally);
  return joint;
}

void Ranks::join_tensors(Meeting& meeting, const StepOutcome& own, const StepOutcome& joint, StepChanges& changes) {
  const size_t weights = parts_.size() - statistics_.size();
  const double share = state_.objective.takes_mean() ? Mean{own.tally.loss.count, joint.tally.loss.count}.value() : 1;
  for (size_t i = 0; i < parts_.size(); ++i) {
    parts_[i].is_wanted = numbers_[i] > 0;
    parts_[i].factor = i < weights ? share : Mean{own.rows, numbers_[i]}.value();
  }
  buckets_.sum(meeting, parts_);
  changes.gradients.clear();
  changes.statistics.clear();
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Tensor* total = parts_[i].is_wanted ? &buckets_.total(i) : nullptr;
    if (i < weights) changes.gradients.push_back(total);
    if (i >= weights && total != nullptr) changes.statistics.emplace_back(statistics_[i - weights].get(), total);
  }
}

}  // namespace ongrad
