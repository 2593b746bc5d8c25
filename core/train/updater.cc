#include "train/updater.h"

#include <algorithm>

#include "base/error.h"
#include "base/options.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "primitives/views.h"

namespace ongrad {

std::vector<std::string> names_of_weights(const std::vector<TrainedWeight>& weights) {
  std::vector<std::string> names;
  for (const TrainedWeight& weight : weights) names.push_back(weight.name);
  return names;
}

Updater::Updater(std::shared_ptr<const Optimizer> optimizer, std::vector<TrainedWeight> weights, bool takes_mean,
                 Options& options, const Backend& backend)
    : optimizer_(std::move(optimizer)),
      weights_(std::move(weights)),
      takes_mean_(takes_mean),
      batches_per_update_(options.value<int64_t>("accumulate")),
      clip_norm_(options.get_positive("clip_norm")),
      clip_value_(options.get_positive("clip_value")),
      average_decay_(options.get<double>("average")),
      accumulation_runner_(std::bind_front(&Updater::trace_accumulation, this), backend),
      update_runner_(std::bind_front(&Updater::trace_update, this), backend),
      first_number_(Tensor::filled({DType::kFloat64, {}}, 0)),
      second_number_(Tensor::filled({DType::kFloat64, {}}, 0)) {
  require(batches_per_update_ >= 1, "accumulate is ", batches_per_update_, "; expected at least 1");
  require(average_decay_.value_or(0) >= 0 && average_decay_.value_or(0) < 1, "average is ", average_decay_.value_or(0),
          "; expected at least 0 and less than 1, such as 0.999");
  require(optimizer_->bound_names().empty(), "a trainer needs numbers for ", quoted_list(optimizer_->bound_names()),
          ", not tensors or functions");
  for (TrainedWeight& weight : weights_) equip(weight);
  State first{0, optimizer_->schedule_options(), optimizer_->learning_rate(), 0, 0, std::vector<bool>(weights_.size())};
  check(first);
  restore(std::move(first));
}

void Updater::equip(TrainedWeight& weight) const {
  const auto companion = [&](const std::string& name, double initial) {
    return std::make_shared<Variable>(text_of(weight.name, "/", name),
                                      Tensor::filled(weight.variable->type(), initial));
  };
  for (const SlotSpec& slot : optimizer_->slots()) weight.slots.push_back(companion(slot.name, slot.initial));
  if (batches_per_update_ > 1) weight.accumulated = companion("accumulated", 0);
  if (average_decay_) weight.average = companion("average", 0);
}

void Updater::make_room() const {
  for (const TrainedWeight& weight : weights_) {
    std::vector<VariablePtr> all = weight.slots;
    all.insert(all.end(), {weight.variable, weight.accumulated, weight.average});
    for (const VariablePtr& variable : all) {
      if (variable) update_runner_.backend().make_room_for(*variable);
    }
  }
}

void Updater::insert(size_t position, const std::vector<TrainedWeight>& weights) {
  std::vector<TrainedWeight> all = weights_;
  all.insert(all.begin() + position, weights.begin(), weights.end());
  for (const TrainedWeight& weight : weights) {
    if (weight.average) weight.average->write(weight.variable->read());
  }
  state_.is_waiting.insert(state_.is_waiting.begin() + position, weights.size(), false);
  weights_ = std::move(all);
}

void Updater::check(const State& state) const {
  require(state.steps >= 0 && state.steps < INT64_MAX / 2 && state.waiting_batches >= 0,
          "its count of steps is not valid");
  require(state.waiting_batches < batches_per_update_, "it has ", state.waiting_batches,
          " batches waiting for an update, and accumulate is ", batches_per_update_);
  optimizer_->check_setting("learning_rate", state.learning_rate);
  if (!state.schedule.empty()) make_schedule(state.schedule);
}

void Updater::restore(State state) {
  schedule_ = state.schedule.empty() ? nullptr : make_schedule(state.schedule);
  state_ = std::move(state);
}

void Updater::set_learning_rate(double rate) {
  state_.learning_rate = optimizer_->check_setting("learning_rate", rate);
  state_.schedule.clear();
  schedule_ = nullptr;
}

Updater::Gradients Updater::add_gradient_arguments(Trace& trace, const Reached& reached, Arguments arguments) {
  Gradients gradients(reached.size());
  for (size_t i = 0; i < reached.size(); ++i) {
    if (reached[i] != Reach::kNone) gradients[i].rows = add_argument(trace, arguments, "a gradient");
    if (reached[i] == Reach::kSparse) gradients[i].indices = add_argument(trace, arguments, "a gradient's rows");
  }
  return gradients;
}

None Updater::trace_accumulation(Trace& trace, const Reached& reached, Arguments arguments) const {
  const Program::Scope scope(trace.program, "the accumulation");
  const Value kept_share = add_argument(trace, arguments, "the share of the earlier batches");
  const Value new_share = add_argument(trace, arguments, "the share of this batch");
  const Gradients gradients = add_gradient_arguments(trace, reached, arguments);
  for (size_t i = 0; i < weights_.size(); ++i) {
    Value total = trace.program.read(weights_[i].accumulated);
    total = total * cast(kept_share, total.dtype());
    if (gradients[i].rows) total = multiply_add(gradients[i].rows, cast(new_share, total.dtype()), total);
    trace.interface.assignments.push_back({weights_[i].accumulated, total});
  }
  return {};
}

Updater::Gradients Updater::clipped(Gradients gradients) const {
  constexpr double kShrink = 0x1p-24;  // Exact, and keeps the sum of the largest squares finite.
  Value squares;
  for (auto& [indices, rows] : gradients) {
    if (rows && clip_value_) rows = clamp(rows, -*clip_value_, *clip_value_);
    if (!rows || !clip_norm_) continue;
    Value terms = (rows * kShrink) * (rows * kShrink);
    if (indices) {
      const Value is_first = equal(emit(FirstOccurrence{}, {indices}), iota(indices.program(), indices.dim(0)));
      terms = select(unsqueeze(is_first, axis_range(1, rows.rank())), terms, 0);
    }
    const Value sum = cast(sum_to(terms, {}), DType::kFloat64);
    squares = squares ? squares + sum : sum;
  }
  if (!squares || !clip_norm_) return gradients;
  const Value factor = minimum(*clip_norm_ / (sqrt(squares) / kShrink + 1e-6), 1);
  for (auto& [indices, rows] : gradients) rows = rows ? rows * cast(factor, rows.dtype()) : rows;
  return gradients;
}

/// A sparse gradient gives what the dense one would: the rows that it does not list move by a gradient of zero.
Value Updater::add_update(Trace& trace, const StepSettings& settings, const TrainedWeight& weight,
                          SparseRows gradient) const {
  std::vector<VariablePtr> variables = weight.slots;
  variables.push_back(weight.variable);
  const auto updated = [&](Values values, Value slope) {
    const Value old = values.back();
    values.pop_back();
    const Value fresh = optimizer_->update(settings, old, slope, values);
    values.push_back(fresh);
    return values;
  };
  Values values;
  Values listed;
  for (const VariablePtr& variable : variables) {
    values.push_back(trace.program.read(variable));
    if (gradient.indices) listed.push_back(gather(values.back(), gradient.indices, 0));
  }
  if (!gradient.indices) {
    values = updated(values, gradient.rows);
  } else {
    listed = updated(listed, gradient.rows);
    if (optimizer_->moves_without_gradient(settings)) values = updated(values, zeros_like(values[0]));
    for (size_t k = 0; k < values.size(); ++k) values[k] = scatter_replace(values[k], gradient.indices, listed[k], 0);
  }
  for (size_t k = 0; k < values.size(); ++k) trace.interface.assignments.push_back({variables[k], values[k]});
  return values.back();
}

None Updater::trace_update(Trace& trace, const Reached& reached, Arguments arguments) const {
  Program& program = trace.program;
  const Program::Scope scope(program, "the update");
  StepSettings settings = optimizer_->fixed_settings(program);
  const Value rate = add_argument(trace, arguments, "the learning rate");
  settings.step = add_argument(trace, arguments, "the step");
  const Gradients gradients = clipped(add_gradient_arguments(trace, reached, arguments));
  for (size_t i = 0; i < weights_.size(); ++i) {
    const TrainedWeight& weight = weights_[i];
    settings.numbers["learning_rate"] = weight.rate_factor == 1 ? rate : rate * weight.rate_factor;
    settings.weight_decay = weight.weight_decay;
    // As in PyTorch, a weight with no gradient does not even decay.
    const Value fresh = gradients[i].rows ? add_update(trace, settings, weight, gradients[i]) : Value();
    if (!average_decay_) continue;
    trace.interface.assignments.push_back(
        {weight.average,
         lerp(program.read(weight.average), fresh ? fresh : program.read(weight.variable), 1 - *average_decay_)});
  }
  return {};
}

void Updater::arrange(std::span<const Tensor* const> gradients, std::span<const Tensor* const> indices) {
  arguments_.assign({&first_number_, &second_number_});
  reached_.clear();
  for (size_t i = 0; i < gradients.size(); ++i) {
    const bool is_sparse = !indices.empty() && indices[i] != nullptr;
    reached_.push_back(gradients[i] == nullptr ? Reach::kNone : is_sparse ? Reach::kSparse : Reach::kDense);
    if (gradients[i] != nullptr) arguments_.push_back(gradients[i]);
    if (is_sparse) arguments_.push_back(indices[i]);
  }
}

void Updater::run(Runner<Reached>& runner, double first, double second) {
  *first_number_.data<double>() = first;
  *second_number_.data<double>() = second;
  std::vector<Tensor> none;
  runner.run(reached_, arguments_, none);
}

void Updater::update() {
  if (average_decay_ && !state_.has_average) {
    for (const TrainedWeight& weight : weights_) weight.average->write(weight.variable->read());
  }
  run(update_runner_, state_.learning_rate, static_cast<double>(state_.steps + 1));
  state_.has_average = keeps_average();
  ++state_.steps;
  if (schedule_) state_.learning_rate = schedule_(state_.steps);
}

void Updater::plan_update_after(std::span<const Tensor* const> gradients) {
  accumulated_.clear();
  for (size_t i = 0; i < weights_.size(); ++i)
    accumulated_.push_back(state_.is_waiting[i] || gradients[i] != nullptr ? &weights_[i].accumulated->as_argument()
                                                                           : nullptr);
  arrange(accumulated_);
  update_runner_.prepare(reached_, arguments_);
}

void Updater::take(std::span<const Tensor* const> gradients, std::span<const Tensor* const> indices, double count) {
  // An update that could not be planned, for want of memory, would leave a batch taken in a step that failed.
  if (batches_per_update_ > 1 && state_.waiting_batches + 1 == batches_per_update_) plan_update_after(gradients);
  arrange(gradients, indices);
  if (batches_per_update_ == 1) return update();
  const double total = state_.waiting_count + count;
  const double share = total > 0 ? count / total : 0;
  run(accumulation_runner_, takes_mean_ ? 1 - share : 1, takes_mean_ ? share : 1);
  state_.waiting_count = total;
  for (size_t i = 0; i < weights_.size(); ++i) state_.is_waiting[i] = state_.is_waiting[i] || gradients[i] != nullptr;
  if (++state_.waiting_batches == batches_per_update_) flush();
}

void Updater::flush() {
  if (state_.waiting_batches == 0) return;
  accumulated_.clear();
  for (size_t i = 0; i < weights_.size(); ++i)
    accumulated_.push_back(state_.is_waiting[i] ? &weights_[i].accumulated->as_argument() : nullptr);
  arrange(accumulated_);
  update();
  for (const TrainedWeight& weight : weights_) weight.accumulated->write_zeros();
  state_.is_waiting.assign(weights_.size(), false);
  state_.waiting_batches = 0;
  state_.waiting_count = 0;
}

}  // namespace ongrad
