#include "train/trainer.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/files.h"
#include "base/options.h"
#include "base/random.h"
#include "model/summary.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/unseen_rows.h"
#include "train/checkpoint.h"
#include "train/ranks.h"

namespace ongrad {
namespace {

StepOutcome empty_shard() { return {.status = StepStatus::kEmptyBatch}; }

double rows_of(const NamedTensors& tensors) {
  return tensors.empty() || tensors[0].tensor.shape().empty() ? 1 : static_cast<double>(tensors[0].tensor.shape()[0]);
}

/// Only the CPU has bfloat16.
const Backend& step_backend(const TrainingState& state, Options& options) {
  const auto name = options.value<std::string>("precision");
  require(name == "float32" || name == "bfloat16", "unknown precision ", in_quotes(name),
          "; expected 'float32' or 'bfloat16'");
  return name == "bfloat16" && &state.backend == &default_backend() ? default_backend(DType::kBFloat16) : state.backend;
}

/// One empty input among others, such as a cache, is no sign of it.
bool is_empty_shard(const Batch& batch) {
  const auto has_no_rows = [](const Tensor& tensor) { return !tensor.shape().empty() && tensor.shape()[0] == 0; };
  return batch.target ? has_no_rows(batch.target)
                      : !batch.inputs.empty() && std::ranges::all_of(batch.inputs, has_no_rows, &NamedTensor::tensor);
}

}  // namespace

Trainer::Trainer(std::shared_ptr<Model> model, const LossSources& sources, std::shared_ptr<const Optimizer> optimizer,
                 Options& options)
    : state_(std::move(model), sources, std::move(optimizer), options),
      mode_(TrainingMode::from(options)),
      recomputes_(options.get<bool>("recompute")),
      gradient_runner_(std::bind_front(&Trainer::trace_gradients, this), step_backend(state_, options)),
      evaluation_runner_(std::bind_front(&Trainer::trace_evaluation, this), state_.backend),
      checking_runner_(trace_checks),
      random_key_(Tensor::filled({DType::kUInt64, {}}, 0)) {
  const Locks locks = lock();
  require_available(mode_, state_.loss_model ? std::vector<const Model*>{state_.model.get(), state_.loss_model.get()}
                                             : std::vector<const Model*>{state_.model.get()});
}

Trainer::~Trainer() = default;

Trainer::Locks Trainer::lock() const {
  return state_.model->graph().lock_with((state_.loss_model ? state_.loss_model : state_.model)->graph());
}

void Trainer::set_communicator(std::shared_ptr<Communicator> communicator) {
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  if (communicator.get() == communicator_) return;
  require(!ranks_, "the trainer has another communicator already");
  require(state_.batches_taken == 0 && !state_.fit,
          "a trainer must get its communicator before any step or checkpoint");
  ranks_ = std::make_unique<Ranks>(state_, std::move(communicator));
  communicator_ = &ranks_->communicator();
  gradient_runner_.forget_plans();  // A step that was refused may have left one with sparse gradients.
  changes_.indices.clear();
}

void Trainer::follow_model() {
  const auto stands_alone = [](Output tensor) { return !tensor.operation->follows_another(); };
  if (std::ranges::any_of(state_.followers, stands_alone)) state_.adopt(state_.untied(stands_alone));
  if (planned_weights_ == state_.trained.size() && mode_.trains_new_statistics == state_.model->trains_new_statistics())
    return;
  gradient_runner_.forget_plans();
  if (ranks_) ranks_->list_tensors();
  planned_weights_ = state_.trained.size();
  mode_.trains_new_statistics = state_.model->trains_new_statistics();
}

Strings Trainer::weight_names() const {
  const Locks locks = lock();
  return state_.trained_names();
}

std::string Trainer::summary() const {
  const Locks locks = lock();
  int64_t trained = 0;
  int64_t frozen = 0;
  for (const TrainedWeight& weight : state_.updater.weights()) trained += weight.variable->count();
  const OutputSet is_trained(state_.trained.begin(), state_.trained.end());
  for (const StoredTensor& stored : state_.model->stored_tensors()) {
    if (stored.is_parameter() && !stored.follows() && !is_trained.contains(stored.tensor))
      frozen += stored.variable()->count();
  }
  const auto is_double = [](const TrainedWeight& weight) { return weight.variable->dtype == DType::kFloat64; };
  const DType precision = std::ranges::any_of(state_.updater.weights(), is_double)
                              ? DType::kFloat64
                              : gradient_runner_.backend().precision();
  std::set<std::string> on_cpu;
  gradient_runner_.list_host_work(on_cpu);
  evaluation_runner_.list_host_work(on_cpu);
  state_.updater.list_host_work(on_cpu);
  TrainingMode mode = mode_;
  mode.trains_new_statistics = state_.model->trains_new_statistics();
  return Json::object({{"trained", trained},
                       {"frozen", frozen},
                       {"reads", state_.objective.reads()},
                       {"recovered", recovered_facts(*state_.model)},
                       {"assumed", assumed_facts(*state_.model, mode, state_.trained)},
                       {"precision", text_of(precision)},
                       {"device", state_.backend.device()},
                       {"on_cpu", Strings(on_cpu.begin(), on_cpu.end())}})
      .text();
}

Strings Trainer::unreached_weights() const {
  const Locks locks = lock();
  Strings names;
  for (size_t i = 0; i < state_.was_reached.size(); ++i) {
    if (!state_.was_reached[i]) names.push_back(state_.updater.weights()[i].name);
  }
  return names;
}

int64_t Trainer::step_count() const {
  const Locks locks = lock();
  return state_.updater.state().steps;
}

double Trainer::learning_rate() const {
  const Locks locks = lock();
  return state_.updater.state().learning_rate;
}

void Trainer::set_learning_rate(double rate) {
  const Locks locks = lock();
  state_.updater.set_learning_rate(rate);
}

NamedTensors Trainer::slots() const {
  const Locks locks = lock();
  NamedTensors values;
  for (const TrainedWeight& weight : state_.updater.weights()) {
    for (const VariablePtr& slot : weight.slots) values.push_back({slot->name, slot->read().clone()});
  }
  return values;
}

void Trainer::set_slots(const NamedTensors& values) {
  std::map<std::string, VariablePtr> by_name;
  for (const TrainedWeight& weight : state_.updater.weights()) {
    for (const VariablePtr& slot : weight.slots) by_name[slot->name] = slot;
  }
  for (const auto& [name, value] : values) {
    if (!by_name.contains(name)) fail(ErrorCode::kUnknownName, "the trainer has no slot ", in_quotes(name));
    by_name[name]->check_writable(value);
  }
  const Locks locks = lock();
  for (const auto& [name, value] : values) by_name[name]->write(value);
}

std::shared_ptr<Model> Trainer::averaged_model() const {
  require(state_.updater.keeps_average(), "the trainer keeps no average; give it the option average, such as 0.999");
  std::shared_ptr<Model> copy = state_.model->copy();
  const Locks locks = lock();
  for (size_t i = 0; i < state_.trained.size() && state_.updater.state().has_average; ++i)
    copy->assign(state_.trained[i].name(), state_.updater.weights()[i].average->read());
  return copy;
}

NamedTensors Trainer::snapshot() const {
  const Locks locks = lock();
  NamedTensors values;
  for (const auto& [name, variable] : state_.model_variables(false)) values.push_back({name, variable->read().clone()});
  return values;
}

void Trainer::restore(const NamedTensors& snapshot) {
  const Locks locks = lock();
  const std::map<std::string, VariablePtr> variables = state_.model_variables(false);
  for (const auto& [name, value] : snapshot)
    (variables.contains(name) ? variables.at(name) : state_.model->graph().find(name).operation->variable)
        ->write(value);
}

void Trainer::check_statistics(const Statistics& statistics) const {
  require(!statistics.has_computed_one,
          "a BatchNormalization reads statistics that are computed rather than stored, so it needs batch_norm frozen");
  for (const auto& [variable, value] : statistics.updates) {
    const auto stored = std::ranges::find(state_.model->stored_tensors(), variable, &StoredTensor::variable);
    require(stored != state_.model->stored_tensors().end(), "the loss cannot have running statistics, as ",
            in_quotes(variable->name), " is");
    require(!stored->is_merged_statistic, in_quotes(variable->name),
            " is both a running statistic and something else, so it needs batch_norm frozen");
    require(std::ranges::count(state_.trained, stored->tensor) == 0, in_quotes(variable->name),
            " is a running statistic, so it can train only with batch_norm frozen");
  }
}

Trainer::LossResults Trainer::add_loss_results(Trace& trace, const Objective::Traced& traced) {
  const LossResults names{add_result(trace, traced.loss), add_result(trace, traced.count)};
  for (const Value metric : traced.metrics) add_result(trace, metric);
  require_finite(traced.loss);
  return names;
}

Trainer::LossResults Trainer::trace_evaluation(Trace& trace, const BatchLayout& layout, Arguments arguments) const {
  const Objective::Traced traced = state_.objective.trace(trace, layout, arguments, TrainingMode::inference(), {}, {});
  trace.interface.substitutes = skip_unseen_rows(traced.results(), {});
  return add_loss_results(trace, traced);
}

None Trainer::trace_checks(Trace& trace, const Expectations& expectations, Arguments arguments) {
  for (const auto& [subject, type] : expectations) {
    const Value conformed = conform(add_argument(trace, arguments, subject), {type.dtype, type.shape}, subject);
    add_result(trace, conformed);
    require_safe_gradient(conformed);
  }
  return {};
}

Trainer::GradientResults Trainer::trace_gradients(Trace& trace, const BatchLayout& layout, Arguments arguments) const {
  Objective::Traced traced =
      state_.objective.trace(trace, layout, arguments, mode_, state_.trained, state_.trained_in_loss);
  Values weights = traced.weights;
  weights.insert(weights.end(), traced.loss_weights.begin(), traced.loss_weights.end());
  trace.interface.substitutes = skip_unseen_rows(traced.results(), weights);
  trace.interface.lends_results = true;
  trace.recomputes = recomputes_;
  state_.updater.make_room();  // Whether to recompute depends on what is left.
  const Program::Scope scope(trace.program, "the loss");
  const DType dtype = traced.loss.dtype();
  const Values found = gradients({traced.loss}, {trace.program.scalar(dtype, 1)}, weights);
  if (std::ranges::none_of(found, [](Value gradient) { return bool{gradient}; })) {
    fail(ErrorCode::kNoGradient, "the loss has no gradient for any of ", quoted_list(state_.trained_names()));
  }
  for (const Value weight : weights) {
    if (const Value penalty = state_.optimizer->penalty(weight))
      traced.loss =
          traced.loss + cast(penalty, dtype) / static_cast<double>(traced.rows * (ranks_ ? communicator()->size() : 1));
  }
  GradientResults names{add_loss_results(trace, traced), {}, {}, {}};
  if (!ranks_) trace.interface.read_results = trace.interface.results.size();
  for (Value gradient : found) {
    const SparseRows sparse =
        gradient && !ranks_ && state_.updater.takes_sparse_rows() ? sparse_rows_of(gradient) : SparseRows();
    if (sparse.rows) gradient = sparse.rows;
    names.gradients.push_back(gradient ? std::optional(add_result(trace, gradient)) : std::nullopt);
    names.indices.push_back(sparse.rows ? std::optional(add_result(trace, sparse.indices)) : std::nullopt);
    if (gradient) require_safe_gradient(gradient);
  }
  check_statistics(traced.statistics);
  for (const auto& [variable, value] : traced.statistics.updates) {
    variable->reserve();
    names.statistics.emplace_back(variable, add_result(trace, value));
    require_finite(value);
  }
  return names;
}

StepOutcome Trainer::outcome_in(const std::vector<Tensor>& results, const LossResults& names, double rows) const {
  const auto number = [&](ResultIndex index) { return results[index].number_at(0); };
  StepOutcome outcome{number(names.loss), {}, std::max(rows, 1.0)};
  outcome.tally.loss = {outcome.loss * number(names.count), number(names.count)};
  outcome.tally.add_metrics(layout_.metrics, std::span(results).subspan(names.count + 1));
  return outcome;
}

void Trainer::commit(double count) {
  const std::vector<const Tensor*>& gradients = changes_.gradients;
  state_.was_reached.resize(gradients.size());
  state_.updater.take(gradients, changes_.indices, count);
  for (size_t i = 0; i < gradients.size(); ++i)
    state_.was_reached[i] = state_.was_reached[i] || gradients[i] != nullptr;
  for (const auto& [statistic, value] : changes_.statistics) statistic->write(*value);
  ++state_.batches_taken;
}

uint64_t Trainer::next_random_key() const {
  const uint64_t key = random_key(state_.seed, state_.batches_taken);
  return ranks_ && communicator()->rank() > 0 ? random_bits(~key, communicator()->rank()) : key;
}

template <class Compute>
StepOutcome Trainer::run_step(bool evaluates, const Compute& compute) {
  StepOutcome outcome;
  if (ranks_) {
    const std::exception_ptr failure = failure_of([&] { outcome = compute(); });
    outcome = ranks_->join(evaluates ? Purpose::kEvaluation : Purpose::kStep, failure, outcome, changes_);
  } else {
    outcome = compute();
  }
  if (!evaluates && outcome.status == StepStatus::kTaken) commit(outcome.tally.loss.count);
  return outcome;
}

void Trainer::arrange(const Batch& batch, MetricSet metrics) {
  *random_key_.data<uint64_t>() = next_random_key();
  state_.objective.arrange(batch, random_key_, metrics, layout_, arguments_);
}

StepOutcome Trainer::find_gradients(const Batch& batch, MetricSet metrics) {
  arrange(batch, metrics);
  const GradientResults& names = gradient_runner_.run(layout_, arguments_, results_)->names;
  changes_.gradients.clear();
  for (const std::optional<ResultIndex> index : names.gradients)
    changes_.gradients.push_back(index ? &results_[*index] : nullptr);
  changes_.indices.clear();
  for (const std::optional<ResultIndex> index : names.indices)
    changes_.indices.push_back(index ? &results_[*index] : nullptr);
  changes_.statistics.clear();
  for (const auto& [statistic, index] : names.statistics)
    changes_.statistics.emplace_back(statistic.get(), &results_[index]);
  return outcome_in(results_, names.loss, rows_of(batch.inputs));
}

StepOutcome Trainer::step(const Batch& batch, MetricSet metrics) {
  const Locks locks = lock();
  follow_model();
  const bool is_empty = ranks_ && is_empty_shard(batch);
  return run_step(false, [&] { return is_empty ? empty_shard() : find_gradients(batch, metrics); });
}

StepOutcome Trainer::evaluate(const Batch& batch, MetricSet metrics) {
  const Locks locks = lock();
  follow_model();
  return run_step(true, [&] {
    if (ranks_ && is_empty_shard(batch)) return empty_shard();
    arrange(batch, metrics);
    std::vector<Tensor> results;
    const LossResults& names = evaluation_runner_.run(layout_, arguments_, results)->names;
    return outcome_in(results, names, rows_of(batch.inputs));
  });
}

StepOutcome Trainer::join_without_batch(bool evaluates, StepStatus reason) {
  const Locks locks = lock();
  follow_model();
  return run_step(evaluates, [&] { return StepOutcome{.status = reason}; });
}

void Trainer::flush() {
  const Locks locks = lock();
  state_.updater.flush();
}

std::shared_ptr<Tape> Trainer::forward(const NamedTensors& feeds) {
  ForwardOptions options{std::nullopt, Strings(), {}, std::nullopt, &gradient_runner_.backend(), true};
  {
    const Locks locks = lock();
    follow_model();
    for (const Output tensor : state_.trained) options.wrt->push_back(tensor.name());
    options.mode = mode_;
    options.seed = next_random_key();
  }
  return state_.model->forward(feeds, options);
}

void Trainer::apply(const Tape& tape, const NamedTensors& gradients) {
  const bool is_empty = communicator() != nullptr && rows_of(tape.outputs()) == 0;
  const bool are_of_outputs = std::ranges::any_of(gradients, [&](const NamedTensor& gradient) {
    return std::ranges::count(tape.outputs(), gradient.name, &NamedTensor::name) > 0;
  });
  NamedTensors of_weights;
  const std::exception_ptr failure = failure_of([&] {
    require(&tape.graph() == &state_.model->graph(), "the tape is of another model");
    of_weights = are_of_outputs && !is_empty ? tape.backward(gradients) : gradients;
  });
  const Locks locks = lock();
  follow_model();
  run_step(false, [&] {
    if (failure) std::rethrow_exception(failure);
    return is_empty ? empty_shard() : check_gradients(tape, of_weights);
  });
  checked_results_.clear();
}

StepOutcome Trainer::check_gradients(const Tape& tape, const NamedTensors& of_weights) {
  tape.require_current();
  check_statistics(tape.statistics());
  std::map<std::string, const Tensor*> by_name;
  for (const auto& [name, gradient] : of_weights)
    by_name[state_.model->tensors_named({name}).front().name()] = &gradient;
  arguments_.clear();
  Expectations expected;
  for (const TrainedWeight& weight : state_.updater.weights()) {
    if (!by_name.contains(weight.name)) continue;
    arguments_.push_back(by_name[weight.name]);
    expected.push_back({"the gradient of " + in_quotes(weight.name), weight.variable->type()});
  }
  require(!expected.empty(), "there is no gradient for any of ", quoted_list(state_.trained_names()));
  const std::vector<Assignment>& statistics = tape.statistics().updates;
  for (size_t i = 0; i < statistics.size(); ++i) {
    arguments_.push_back(&tape.new_statistics()[i]);
    expected.push_back({"the new value of " + in_quotes(statistics[i].variable->name), statistics[i].variable->type()});
  }
  checking_runner_.run(expected, arguments_, checked_results_);
  const Tensor* result = checked_results_.data();
  changes_.indices.clear();
  changes_.gradients.clear();
  for (const TrainedWeight& weight : state_.updater.weights())
    changes_.gradients.push_back(by_name.contains(weight.name) ? result++ : nullptr);
  changes_.statistics.clear();
  for (const Assignment& statistic : statistics) changes_.statistics.emplace_back(statistic.variable.get(), result++);
  const double rows = rows_of(tape.outputs());
  return {0, {{0, rows}, {}}, rows};
}

void Trainer::save_checkpoint(const std::string& path, const DataLoader* loader, bool tells_ranks) const {
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  if (communicator() != nullptr && communicator()->rank() > 0) return;
  const std::exception_ptr failure =
      failure_of([&] { write_weights_file(*state_.model, path, checkpoint_of(state_, loader)); });
  // The other ranks need not call this, so they learn of a failure at their next step.
  if (communicator() != nullptr && communicator()->size() > 1 && tells_ranks) communicator()->fail_next(failure);
  if (failure) std::rethrow_exception(failure);
}

void Trainer::load_checkpoint(const std::string& path, DataLoader* loader) {
  TensorFile file = decode_safetensors(
      made_on_first_rank(communicator(), Purpose::kCheckpoint, [&] { return read_file(path); }), path);
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  follow_model();
  const std::optional<bool> was_normalized = state_.objective.is_normalized();
  restore_checkpoint(state_, std::move(file), path, loader);
  if (was_normalized != state_.objective.is_normalized()) {
    gradient_runner_.forget_plans();
    evaluation_runner_.forget_plans();
  }
}

}  // namespace ongrad
