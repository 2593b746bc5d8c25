#include "train/trainer.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "graph/ports.h"
#include "program/checks.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/narrowing.h"

namespace ongrad {
namespace {

/// What the results of a gradient plan are, after the loss.
struct Notes {
  std::vector<bool> is_reached;  // for each trained weight: whether it has a gradient
  std::vector<VariablePtr> statistics;
};

Outputs outputs_for_loss(const Model& model, const std::optional<std::string>& name) {
  if (!name) return model.outputs();
  const Output tensor = model.graph().find(*name);
  if (!tensor) {
    fail(ErrorCode::kUnknownName, "the model has no output ", in_quotes(*name), "; its outputs are ",
         quoted_list(model.output_names()));
  }
  return {tensor};
}

/// A pattern chooses among the weights; an exact name may be any stored float tensor.
Outputs chosen_for_training(const Model& model, const Strings& patterns) {
  std::vector<bool> is_chosen(model.stored_tensors().size());
  for (const std::string& pattern : patterns) {
    bool has_match = false;
    for (size_t i = 0; i < is_chosen.size(); ++i) {
      const StoredTensor& stored = model.stored_tensors()[i];
      const bool is_named = stored.tensor.name() == pattern && is_float(stored.variable()->value.dtype());
      if (is_named || (stored.is_weight() && matches_pattern(stored.tensor.name(), pattern)))
        has_match = is_chosen[i] = true;
    }
    if (!has_match) {
      fail(ErrorCode::kUnknownName, "no weight matches ", in_quotes(pattern), "; the weights are ",
           quoted_list(model.weight_names()));
    }
  }
  Outputs chosen;
  for (size_t i = 0; i < is_chosen.size(); ++i) {
    if (is_chosen[i]) chosen.push_back(model.stored_tensors()[i].tensor);
  }
  return chosen;
}

void check_statistic(const Model& model, const Outputs& trained, const VariablePtr& variable) {
  const StoredTensor& stored = *std::ranges::find(model.stored_tensors(), variable, &StoredTensor::variable);
  require(!stored.is_merged_statistic, in_quotes(variable->name),
          " is both a running statistic and something else, so it needs batch_norm frozen");
  require(std::ranges::count(trained, stored.tensor) == 0, in_quotes(variable->name),
          " is a running statistic, so it can train only with batch_norm frozen");
}

}  // namespace

std::shared_ptr<Trainer> Trainer::create(const std::shared_ptr<Model>& model,
                                         std::shared_ptr<const Optimizer> optimizer, std::string_view options_json) {
  Options options(options_json, "the trainer");
  const auto lock = model->graph().lock();
  auto trainer = std::make_shared<Trainer>(model, std::move(optimizer), options);
  options.finish();
  return trainer;
}

Trainer::Trainer(std::shared_ptr<Model> model, std::shared_ptr<const Optimizer> optimizer, Options& options)
    : model_(std::move(model)),
      optimizer_(std::move(optimizer)),
      loss_(options),
      mode_(TrainingMode::from(options)),
      seed_(options.get<uint64_t>("seed", 0)),
      schedule_(optimizer_->schedule()),
      candidates_(outputs_for_loss(*model_, options.get<std::string>("output"))),
      gradient_runner_([this](Trace& trace, Runner::Arguments arguments) { trace_gradients(trace, arguments); }),
      update_runner_([this](Trace& trace, Runner::Arguments arguments) { trace_update(trace, arguments); }),
      random_key_(Tensor::filled({DType::kUInt64, {}}, 0)),
      learning_rate_(Tensor::filled({DType::kFloat64, {}}, optimizer_->learning_rate())),
      step_number_(Tensor::filled({DType::kFloat64, {}}, 0)),
      no_gradient_(Tensor::filled({DType::kBool, {}}, 0)) {
  require(optimizer_->bound_names().empty(), "a trainer needs numbers for ", quoted_list(optimizer_->bound_names()),
          ", not tensors or functions");
  const std::optional<Strings> patterns = options.get<Strings>("train");
  require(patterns || !model_->weight_names().empty(), "the model has no weights to train");
  for (const Output tensor : chosen_for_training(*model_, patterns.value_or(Strings{"*"}))) {
    Trained& trained = trained_.emplace_back(Trained{tensor, {}});
    for (const SlotSpec& slot : optimizer_->slots()) {
      const Tensor initial = Tensor::filled(tensor.operation->variable->value.type(), slot.initial);
      trained.slots.push_back(std::make_shared<Variable>(text_of(tensor.name(), "/", slot.name), initial));
    }
  }
  require(!trained_.empty(), "train is an empty list, so there is nothing to train");
}

Strings Trainer::weight_names() const {
  Strings names;
  for (const Trained& trained : trained_) names.push_back(trained.tensor.name());
  return names;
}

double Trainer::learning_rate() const {
  const auto lock = model_->graph().lock();
  return *learning_rate_.data<double>();
}

void Trainer::set_learning_rate(double rate) {
  const auto lock = model_->graph().lock();
  *learning_rate_.data<double>() = optimizer_->check_setting("learning_rate", rate);
  schedule_ = nullptr;
}

NamedTensors Trainer::slots() const {
  const auto lock = model_->graph().lock();
  NamedTensors values;
  for (const Trained& trained : trained_) {
    for (const VariablePtr& slot : trained.slots) values.push_back({slot->name, slot->value.clone()});
  }
  return values;
}

void Trainer::set_slots(const NamedTensors& values) {
  std::map<std::string, VariablePtr> by_name;
  for (const Trained& trained : trained_) {
    for (const VariablePtr& slot : trained.slots) by_name[slot->name] = slot;
  }
  for (const auto& [name, value] : values) {
    if (!by_name.contains(name)) fail(ErrorCode::kUnknownName, "the trainer has no slot ", in_quotes(name));
    by_name[name]->check_assignable(value);
  }
  const auto lock = model_->graph().lock();
  for (const auto& [name, value] : values) by_name[name]->assign(value);
}

Value Trainer::trace_output(Tracer& tracer) const {
  for (const Output candidate : candidates_) {
    const Value value = tracer.trace({candidate}).front();
    if (is_float(value.dtype())) return widened(value);
  }
  fail(ErrorCode::kInvalidArgument, "the loss needs a float output, and ", in_quotes(candidates_.front().name()),
       " is not one");
}

void Trainer::trace_gradients(Trace& trace, Runner::Arguments arguments) const {
  Program& program = trace.program;
  Tracer tracer(model_->graph(), program, mode_, add_argument(trace, arguments, "the random key"));
  feed_arguments(tracer, trace, arguments, model_->inputs());
  const Value target = add_argument(trace, arguments, "the target");
  const Value sample_weights = arguments.size() > trace.interface.arguments.size()
                                   ? add_argument(trace, arguments, "the sample weights")
                                   : Value();
  Outputs tensors;
  for (const Trained& trained : trained_) tracer.watch(tensors.emplace_back(trained.tensor));
  const Value output = trace_output(tracer);
  Values weights = tracer.trace(tensors);
  for (Value& weight : weights) weight = widened(weight);

  const Program::Scope scope(program, "the loss");
  const Value loss = loss_(output, target, sample_weights).total;
  const Values found = gradients({loss}, {program.scalar(loss.dtype(), 1)}, weights);
  if (std::ranges::none_of(found, [](Value gradient) { return bool{gradient}; })) {
    fail(ErrorCode::kNoGradient, "the loss has no gradient for any of ", quoted_list(weight_names()));
  }
  Values& results = trace.interface.results;
  results.push_back(loss);
  for (const Value weight : weights) {
    const Value penalty = optimizer_->penalty(weight);
    if (penalty)
      results[0] =
          results[0] + cast(penalty, loss.dtype()) / static_cast<double>(output.rank() > 0 ? output.dim(0) : 1);
  }
  require_finite(results[0]);
  Notes notes;
  for (size_t i = 0; i < found.size(); ++i) {
    notes.is_reached.push_back(bool{found[i]});
    if (found[i]) require_safe_gradient(results.emplace_back(found[i]));
  }
  require(!tracer.has_computed_statistic(),
          "a BatchNormalization reads statistics that are computed rather than stored, so it needs batch_norm frozen");
  for (const auto& [variable, value] : tracer.statistics()) {
    check_statistic(*model_, tensors, variable);
    notes.statistics.push_back(variable);
    require_finite(results.emplace_back(value));
  }
  trace.notes = std::move(notes);
}

void Trainer::trace_update(Trace& trace, Runner::Arguments arguments) const {
  Program& program = trace.program;
  StepSettings settings = optimizer_->fixed_settings(program);
  settings.numbers["learning_rate"] = add_argument(trace, arguments, "the learning rate");
  settings.step = add_argument(trace, arguments, "the step");
  for (const Trained& trained : trained_) {
    const VariablePtr& weight = trained.tensor.operation->variable;
    const Value gradient = add_argument(trace, arguments, "a gradient");
    if (gradient.type() == no_gradient_.type()) continue;  // As in PyTorch, it does not even decay.
    Values slots;
    for (const VariablePtr& slot : trained.slots) slots.push_back(program.read(slot));
    trace.interface.assignments.push_back(
        {weight, optimizer_->update(settings, program.read(weight), gradient, slots)});
    for (size_t i = 0; i < slots.size(); ++i) trace.interface.assignments.push_back({trained.slots[i], slots[i]});
  }
}

double Trainer::step(const Batch& batch) {
  require(bool{batch.target}, "the loss needs a target");
  const auto lock = model_->graph().lock();
  *random_key_.data<uint64_t>() = random_key(seed_, steps_taken_);
  arguments_.assign({&random_key_});
  model_->append_feeds(batch.inputs, arguments_);
  arguments_.push_back(&batch.target);
  if (batch.sample_weights) arguments_.push_back(&batch.sample_weights);
  const Notes& notes = std::any_cast<const Notes&>(gradient_runner_.run(arguments_, results_)->notes);

  *step_number_.data<double>() = static_cast<double>(steps_taken_ + 1);
  arguments_.assign({&learning_rate_, &step_number_});
  auto result = results_.begin() + 1;
  for (const bool is_reached : notes.is_reached) arguments_.push_back(is_reached ? &*result++ : &no_gradient_);
  std::vector<Tensor> none;
  update_runner_.run(arguments_, none);
  for (const VariablePtr& statistic : notes.statistics) statistic->assign(*result++);
  ++steps_taken_;
  if (schedule_) *learning_rate_.data<double>() = schedule_(static_cast<int64_t>(steps_taken_));
  return results_.front().number_at(0);
}

}  // namespace ongrad
