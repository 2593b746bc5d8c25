#include "train/trainer.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "model/summary.h"
#include "program/checks.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "train/ranks.h"
#include "train/update_rules.h"

namespace ongrad {
namespace {

/// What the results of a gradient plan are, after the metrics.
struct Notes {
  std::vector<bool> is_reached;  // for each trained weight: whether it has a gradient
  std::vector<VariablePtr> statistics;
};

constexpr Trainer::Outcome kEmptyShard{.turn = Trainer::Turn::kEmptyBatch};

double rows_of(const NamedTensors& tensors) {
  return tensors.empty() || tensors[0].tensor.shape().empty() ? 1 : static_cast<double>(tensors[0].tensor.shape()[0]);
}

/// One empty input among others, such as a cache, is no sign of it.
bool is_empty_shard(const Batch& batch) {
  const auto has_no_rows = [](const Tensor& tensor) { return !tensor.shape().empty() && tensor.shape()[0] == 0; };
  return batch.target ? has_no_rows(batch.target)
                      : !batch.inputs.empty() && std::ranges::all_of(batch.inputs, has_no_rows, &NamedTensor::tensor);
}

Outputs weights_of(const Model& model) { return model.tensors_named(model.weight_names()); }

Outputs chosen_for_training(const Model& model, Options& options) {
  const std::optional<Strings> patterns = options.get<Strings>("train");
  require(patterns || !model.weight_names().empty(), "the model has no weights to train");
  Outputs chosen = patterns ? model.stored_matching(*patterns) : weights_of(model);
  require(!chosen.empty(), "train is an empty list, so there is nothing to train");
  for (const Output frozen : model.stored_matching(options.get<Strings>("freeze", {}))) std::erase(chosen, frozen);
  require(!chosen.empty(), "freeze leaves nothing to train");
  return chosen;
}

Outputs followers_of(const Model& model, const Outputs& weights) {
  Outputs followers;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.follows() && std::ranges::count(weights, stored.tensor.operation->captures[0]) > 0)
      followers.push_back(stored.tensor);
  }
  return followers;
}

void add_loss_and_metrics(Trace& trace, const Objective::Traced& traced) {
  trace.interface.results = {traced.loss, traced.count};
  std::ranges::copy(traced.metrics, std::back_inserter(trace.interface.results));
  require_finite(traced.loss);
}

/// The arguments are pairs of a tensor from the host and one of the type that it must have.
void trace_checks(Trace& trace, Runner::Arguments arguments, const Strings& subjects) {
  for (const std::string& subject : subjects) {
    const Value given = add_argument(trace, arguments, subject);
    const TensorType& type = add_argument(trace, arguments, subject).type();
    require_safe_gradient(trace.interface.results.emplace_back(conform(given, {type.dtype, type.shape}, subject)));
  }
}

}  // namespace

Trainer::Trainer(std::shared_ptr<Model> model, const Guides& guides, std::shared_ptr<const Optimizer> optimizer,
                 Options& options)
    : model_(std::move(model)),
      loss_model_(guides.loss),
      optimizer_(std::move(optimizer)),
      objective_(model_, guides, options),
      mode_(TrainingMode::from(options)),
      seed_(options.get<uint64_t>("seed", 0)),
      options_text_(options.text_without("seed")),
      trained_(chosen_for_training(*model_, options)),
      trained_in_loss_(loss_model_ ? weights_of(*loss_model_) : Outputs()),
      followers_(followers_of(*model_, trained_)),
      updater_(optimizer_, trained_weights(options), objective_.takes_mean(), options),
      gradient_runner_([this](Trace& trace, Runner::Arguments arguments) { trace_gradients(trace, arguments); }),
      evaluation_runner_([this](Trace& trace, Runner::Arguments arguments) {
        add_loss_and_metrics(trace, objective_.trace(trace, arguments, TrainingMode::inference(), {}, {}));
      }),
      checking_runner_([this](Trace& trace, Runner::Arguments arguments) { trace_checks(trace, arguments, checked_); }),
      random_key_(Tensor::filled({DType::kUInt64, {}}, 0)) {
  const Locks locks = lock();
  require_available(mode_, loss_model_ ? std::vector<const Model*>{model_.get(), loss_model_.get()}
                                       : std::vector<const Model*>{model_.get()});
}

Trainer::~Trainer() = default;

void Trainer::set_communicator(std::shared_ptr<Communicator> communicator) {
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  if (communicator.get() == communicator_) return;
  require(!ranks_, "the trainer has another communicator already");
  require(batches_taken_ == 0 && !fit_state_, "a trainer must get its communicator before any step or checkpoint");
  ranks_ = std::make_unique<Ranks>(*this, std::move(communicator));
  communicator_ = &ranks_->communicator();
}

std::vector<TrainedWeight> Trainer::trained_weights(Options& options) const {
  std::vector<TrainedWeight> weights;
  for (const Output tensor : trained_) weights.push_back({tensor.name(), tensor.operation->variable});
  for (const Output tensor : trained_in_loss_) {
    require(std::ranges::count(model_->stored_tensors(), tensor, &StoredTensor::tensor) == 0,
            "the loss has the model's own variable ", in_quotes(tensor.name()),
            "; give it an input of that name instead");
    weights.push_back({"loss/" + tensor.name(), tensor.operation->variable});
  }
  std::vector<bool> has_group(trained_.size());
  for (const std::string& text : options.get_objects("groups")) {
    Options group(text, "a group");
    const Strings patterns = group.get<Strings>("weights", {});
    const std::optional<double> rate = group.get<double>("learning_rate");
    const std::optional<double> decay = group.get<double>("weight_decay");
    group.finish();
    require(!rate || optimizer_->base_rate() > 0, "a group's learning_rate needs an optimizer whose own is above 0");
    require(!decay || optimizer_->has_weight_decay(), "a group has a weight_decay, which this optimizer lacks");
    bool has_member = false;
    for (const Output tensor : model_->stored_matching(patterns)) {
      const size_t i = std::ranges::find(trained_, tensor) - trained_.begin();
      if (i == trained_.size() || has_group[i]) continue;
      has_member = has_group[i] = true;
      if (rate) weights[i].rate_factor = checked_range("learning_rate", *rate) / optimizer_->base_rate();
      if (decay) weights[i].weight_decay = checked_range("weight_decay", *decay);
    }
    require(has_member, "the group of ", quoted_list(patterns),
            " has no weight that trains and is in no earlier group");
  }
  return weights;
}

Trainer::Untied Trainer::untied(const std::function<bool(Output)>& chosen) const {
  Untied found;
  for (const Output tensor : followers_) {
    if (!chosen(tensor)) continue;
    const TrainedWeight& original =
        updater_.weights()[std::ranges::find(trained_, tensor.operation->captures[0]) - trained_.begin()];
    found.tensors.push_back(tensor);
    found.weights.push_back({tensor.name(), tensor.operation->variable, original.rate_factor, original.weight_decay});
    updater_.equip(found.weights.back());
  }
  return found;
}

void Trainer::adopt(const Untied& untied) {
  if (untied.tensors.empty()) return;
  trained_.reserve(trained_.size() + untied.tensors.size());
  updater_.insert(trained_.size(), untied.weights);
  for (const Output tensor : untied.tensors) {
    trained_.push_back(tensor);
    std::erase(followers_, tensor);
  }
  was_reached_.clear();
  gradient_runner_.forget_plans();
  if (ranks_) ranks_->list_tensors();
}

void Trainer::follow_model() {
  const auto stands_alone = [](Output tensor) { return !tensor.operation->follows_another(); };
  if (std::ranges::any_of(followers_, stands_alone)) adopt(untied(stands_alone));
  if (std::exchange(mode_.trains_new_statistics, model_->trains_new_statistics()) != model_->trains_new_statistics())
    gradient_runner_.forget_plans();
}

void Trainer::decide_normalization(std::optional<bool> is_normalized) {
  if (!is_normalized || is_normalized == objective_.is_normalized()) return;
  objective_.set_normalized(*is_normalized);
  gradient_runner_.forget_plans();
  evaluation_runner_.forget_plans();
}

Strings Trainer::weight_names() const {
  const Locks locks = lock();
  return trained_names();
}

std::string Trainer::summary() const {
  const Locks locks = lock();
  int64_t trained = 0;
  int64_t frozen = 0;
  for (const TrainedWeight& weight : updater_.weights()) trained += weight.variable->value.count();
  const OutputSet is_trained(trained_.begin(), trained_.end());
  for (const StoredTensor& stored : model_->stored_tensors()) {
    if (stored.is_parameter() && !stored.follows() && !is_trained.contains(stored.tensor))
      frozen += stored.variable()->value.count();
  }
  const auto is_double = [](const TrainedWeight& weight) { return weight.variable->dtype == DType::kFloat64; };
  TrainingMode mode = mode_;
  mode.trains_new_statistics = model_->trains_new_statistics();
  return Json::object({{"trained", trained},
                       {"frozen", frozen},
                       {"reads", objective_.reads()},
                       {"recovered", recovered_facts(*model_)},
                       {"assumed", assumed_facts(*model_, mode, trained_)},
                       {"precision", std::ranges::any_of(updater_.weights(), is_double) ? "float64" : "float32"},
                       {"device", "cpu"}})
      .text();
}

Strings Trainer::unreached_weights() const {
  const Locks locks = lock();
  Strings names;
  for (size_t i = 0; i < was_reached_.size(); ++i) {
    if (!was_reached_[i]) names.push_back(updater_.weights()[i].name);
  }
  return names;
}

int64_t Trainer::step_count() const {
  const Locks locks = lock();
  return updater_.state().steps;
}

double Trainer::learning_rate() const {
  const Locks locks = lock();
  return updater_.state().learning_rate;
}

void Trainer::set_learning_rate(double rate) {
  const Locks locks = lock();
  updater_.set_learning_rate(rate);
}

NamedTensors Trainer::slots() const {
  const Locks locks = lock();
  NamedTensors values;
  for (const TrainedWeight& weight : updater_.weights()) {
    for (const VariablePtr& slot : weight.slots) values.push_back({slot->name, slot->value.clone()});
  }
  return values;
}

void Trainer::set_slots(const NamedTensors& values) {
  std::map<std::string, VariablePtr> by_name;
  for (const TrainedWeight& weight : updater_.weights()) {
    for (const VariablePtr& slot : weight.slots) by_name[slot->name] = slot;
  }
  for (const auto& [name, value] : values) {
    if (!by_name.contains(name)) fail(ErrorCode::kUnknownName, "the trainer has no slot ", in_quotes(name));
    by_name[name]->check_assignable(value);
  }
  const Locks locks = lock();
  for (const auto& [name, value] : values) by_name[name]->assign(value);
}

std::map<std::string, VariablePtr> Trainer::model_variables(bool includes_frozen) const {
  std::map<std::string, VariablePtr> variables;
  for (const StoredTensor& stored : model_->stored_tensors()) {
    if (stored.may_change() && (includes_frozen || !stored.is_weight()))
      variables[stored.tensor.name()] = stored.variable();
  }
  for (const TrainedWeight& weight : updater_.weights()) variables[weight.name] = weight.variable;
  return variables;
}

NamedTensors Trainer::snapshot() const {
  const Locks locks = lock();
  NamedTensors values;
  for (const auto& [name, variable] : model_variables(false)) values.push_back({name, variable->value.clone()});
  return values;
}

void Trainer::restore(const NamedTensors& snapshot) {
  const Locks locks = lock();
  const std::map<std::string, VariablePtr> variables = model_variables(false);
  for (const auto& [name, value] : snapshot)
    (variables.contains(name) ? variables.at(name) : model_->graph().find(name).operation->variable)->assign(value);
}

void Trainer::check_statistics(const Statistics& statistics) const {
  require(!statistics.has_computed_one,
          "a BatchNormalization reads statistics that are computed rather than stored, so it needs batch_norm frozen");
  for (const auto& [variable, value] : statistics.updates) {
    const auto stored = std::ranges::find(model_->stored_tensors(), variable, &StoredTensor::variable);
    require(stored != model_->stored_tensors().end(), "the loss cannot have running statistics, as ",
            in_quotes(variable->name), " is");
    require(!stored->is_merged_statistic, in_quotes(variable->name),
            " is both a running statistic and something else, so it needs batch_norm frozen");
    require(std::ranges::count(trained_, stored->tensor) == 0, in_quotes(variable->name),
            " is a running statistic, so it can train only with batch_norm frozen");
  }
}

void Trainer::trace_gradients(Trace& trace, Runner::Arguments arguments) const {
  Objective::Traced traced = objective_.trace(trace, arguments, mode_, trained_, trained_in_loss_);
  Values weights = traced.weights;
  weights.insert(weights.end(), traced.loss_weights.begin(), traced.loss_weights.end());
  const Program::Scope scope(trace.program, "the loss");
  const DType dtype = traced.loss.dtype();
  const Values found = gradients({traced.loss}, {trace.program.scalar(dtype, 1)}, weights);
  if (std::ranges::none_of(found, [](Value gradient) { return bool{gradient}; })) {
    fail(ErrorCode::kNoGradient, "the loss has no gradient for any of ", quoted_list(trained_names()));
  }
  for (const Value weight : weights) {
    if (const Value penalty = optimizer_->penalty(weight))
      traced.loss =
          traced.loss + cast(penalty, dtype) / static_cast<double>(traced.rows * (ranks_ ? communicator()->size() : 1));
  }
  add_loss_and_metrics(trace, traced);
  Notes notes;
  for (const Value gradient : found) {
    notes.is_reached.push_back(bool{gradient});
    if (gradient) require_safe_gradient(trace.interface.results.emplace_back(gradient));
  }
  check_statistics(traced.statistics);
  for (const auto& [variable, value] : traced.statistics.updates) {
    notes.statistics.push_back(variable);
    require_finite(trace.interface.results.emplace_back(value));
  }
  trace.notes = std::move(notes);
}

Trainer::Outcome Trainer::outcome_in(const std::vector<Tensor>& results, MetricSet metrics, double rows) {
  auto result = results.begin();
  const auto next = [&] { return (result++)->number_at(0); };
  Outcome outcome{next(), {}, std::max(rows, 1.0)};
  const double count = next();
  outcome.tally.loss = {outcome.loss * count, count};
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (metrics[i]) outcome.tally.metrics[i] = {next(), next()};
  }
  return outcome;
}

void Trainer::commit(double count) {
  was_reached_.resize(gradients_.size());
  updater_.take(gradients_, count);
  for (size_t i = 0; i < gradients_.size(); ++i) was_reached_[i] = was_reached_[i] || gradients_[i] != nullptr;
  for (const auto& [statistic, value] : new_statistics_) statistic->assign(*value);
  ++batches_taken_;
}

uint64_t Trainer::next_random_key() const {
  const uint64_t key = random_key(seed_, batches_taken_);
  return ranks_ && communicator()->rank() > 0 ? random_bits(~key, communicator()->rank()) : key;
}

template <class Compute>
Trainer::Outcome Trainer::take_turn(bool evaluates, const Compute& compute) {
  Outcome outcome;
  if (ranks_) {
    const std::exception_ptr failure = failure_of([&] { outcome = compute(); });
    outcome = ranks_->join(evaluates ? Purpose::kEvaluation : Purpose::kStep, failure, outcome);
  } else {
    outcome = compute();
  }
  if (!evaluates && outcome.turn == Turn::kTaken) commit(outcome.tally.loss.count);
  return outcome;
}

Trainer::Outcome Trainer::find_gradients(const Batch& batch, MetricSet metrics) {
  *random_key_.data<uint64_t>() = next_random_key();
  objective_.arrange(batch, random_key_, metrics, arguments_);
  const Notes& notes = std::any_cast<const Notes&>(gradient_runner_.run(arguments_, results_)->notes);
  const Tensor* result = results_.data() + 2 + 2 * metrics.count();
  gradients_.clear();
  for (const bool is_reached : notes.is_reached) gradients_.push_back(is_reached ? result++ : nullptr);
  new_statistics_.clear();
  for (const VariablePtr& statistic : notes.statistics) new_statistics_.emplace_back(statistic.get(), result++);
  return outcome_in(results_, metrics, rows_of(batch.inputs));
}

Trainer::Outcome Trainer::step(const Batch& batch, MetricSet metrics) {
  const Locks locks = lock();
  follow_model();
  const bool is_empty = ranks_ && is_empty_shard(batch);
  return take_turn(false, [&] { return is_empty ? kEmptyShard : find_gradients(batch, metrics); });
}

Trainer::Outcome Trainer::evaluate(const Batch& batch, MetricSet metrics) {
  const Locks locks = lock();
  return take_turn(true, [&] {
    if (ranks_ && is_empty_shard(batch)) return kEmptyShard;
    *random_key_.data<uint64_t>() = next_random_key();
    objective_.arrange(batch, random_key_, metrics, arguments_);
    std::vector<Tensor> results;
    evaluation_runner_.run(arguments_, results);
    return outcome_in(results, metrics, rows_of(batch.inputs));
  });
}

Trainer::Outcome Trainer::sit_out(bool evaluates, Turn reason) {
  const Locks locks = lock();
  follow_model();
  return take_turn(evaluates, [&] { return Outcome{.turn = reason}; });
}

void Trainer::flush() {
  const Locks locks = lock();
  updater_.flush();
}

std::shared_ptr<Tape> Trainer::forward(const NamedTensors& feeds) {
  ForwardOptions options{std::nullopt, Strings(), {}, std::nullopt, true};
  {
    const Locks locks = lock();
    follow_model();
    for (const Output tensor : trained_) options.wrt->push_back(tensor.name());
    options.mode = mode_;
    options.seed = next_random_key();
  }
  return model_->forward(feeds, options);
}

void Trainer::apply(const Tape& tape, const NamedTensors& gradients) {
  const bool is_empty = communicator() != nullptr && rows_of(tape.outputs()) == 0;
  const bool are_of_outputs = std::ranges::any_of(gradients, [&](const NamedTensor& gradient) {
    return std::ranges::count(tape.outputs(), gradient.name, &NamedTensor::name) > 0;
  });
  NamedTensors of_weights;
  const std::exception_ptr failure = failure_of([&] {
    require(&tape.graph() == &model_->graph(), "the tape is of another model");
    of_weights = are_of_outputs && !is_empty ? tape.backward(gradients) : gradients;
  });
  const Locks locks = lock();
  follow_model();
  take_turn(false, [&] {
    if (failure) std::rethrow_exception(failure);
    return is_empty ? kEmptyShard : check_gradients(tape, of_weights);
  });
  checked_results_.clear();
}

Trainer::Outcome Trainer::check_gradients(const Tape& tape, const NamedTensors& of_weights) {
  tape.require_current();
  check_statistics(tape.statistics());
  std::map<std::string, const Tensor*> by_name;
  for (const auto& [name, gradient] : of_weights) by_name[model_->tensors_named({name}).front().name()] = &gradient;
  arguments_.clear();
  checked_.clear();
  for (const TrainedWeight& weight : updater_.weights()) {
    if (!by_name.contains(weight.name)) continue;
    arguments_.insert(arguments_.end(), {by_name[weight.name], &weight.variable->value});
    checked_.push_back("the gradient of " + in_quotes(weight.name));
  }
  require(!checked_.empty(), "there is no gradient for any of ", quoted_list(trained_names()));
  const std::vector<Assignment>& statistics = tape.statistics().updates;
  for (size_t i = 0; i < statistics.size(); ++i) {
    arguments_.insert(arguments_.end(), {&tape.new_statistics()[i], &statistics[i].variable->value});
    checked_.push_back("the new value of " + in_quotes(statistics[i].variable->name));
  }
  checking_runner_.run(arguments_, checked_results_);
  const Tensor* result = checked_results_.data();
  gradients_.clear();
  for (const TrainedWeight& weight : updater_.weights())
    gradients_.push_back(by_name.contains(weight.name) ? result++ : nullptr);
  new_statistics_.clear();
  for (const Assignment& statistic : statistics) new_statistics_.emplace_back(statistic.variable.get(), result++);
  const double rows = rows_of(tape.outputs());
  return {0, {{0, rows}, {}}, rows};
}

}  // namespace ongrad
