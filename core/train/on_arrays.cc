#include "train/on_arrays.h"

#include <algorithm>

#include "base/error.h"
#include "graph/tracer.h"
#include "primitives/differentiate.h"

namespace ongrad {
namespace {

Strings state_names(const Optimizer& rule) {
  Strings names{"weight"};
  for (const SlotSpec& slot : rule.slots()) names.push_back(slot.name);
  return names;
}

NamedTensors named_results(Runner<None, Strings>& runner, Arguments arguments) {
  std::vector<Tensor> results;
  NamedTensors named;
  for (const std::string& name : runner.run({}, arguments, results)->names)
    named.push_back({name, results[named.size()]});
  return named;
}

}  // namespace

ArrayLoss::ArrayLoss(Options& options)
    : loss_(options, "cross_entropy"), runner_([this](Trace& trace, None, Arguments arguments) {
        const Value output = add_argument(trace, arguments, "the output");
        const Value target = add_argument(trace, arguments, "the target");
        const Value weights = arguments.size() > 2 ? add_argument(trace, arguments, "the sample weights") : Value();
        require(is_float(output.dtype()), "the output is ", output.type(), "; expected floats");
        Loss::OutputKinds kinds;
        const LossTerms found = loss_.terms(output, target, weights, kinds);
        const Value total = loss_.total(found);
        trace.interface.results = {total, gradients({total}, {trace.program.scalar(total.dtype(), 1)}, {output})[0],
                                   found.terms};
        return Strings{"loss", "gradient", "terms"};
      }) {}

NamedTensors ArrayLoss::evaluate(const Tensor& output, const Tensor& target, const Tensor& sample_weights) {
  std::vector<const Tensor*> arguments{&output, &target};
  if (sample_weights) arguments.push_back(&sample_weights);
  const std::lock_guard lock(mutex_);
  return named_results(runner_, arguments);
}

ArrayOptimizer::ArrayOptimizer(std::shared_ptr<const Optimizer> rule)
    : rule_(std::move(rule)), runner_([this](Trace& trace, None, Arguments arguments) {
        StepSettings settings = rule_->fixed_settings(trace.program);
        settings.numbers["learning_rate"] = add_argument(trace, arguments, "the learning rate");
        settings.step = add_argument(trace, arguments, "the step");
        const Value weight = add_argument(trace, arguments, "the weight");
        require(is_float(weight.dtype()), "the weight is ", weight.type(), "; expected floats");
        const auto next = [&](const std::string& subject) {
          return conform(add_argument(trace, arguments, subject), {weight.dtype(), weight.shape()}, subject);
        };
        Values slots;
        for (const SlotSpec& slot : rule_->slots()) slots.push_back(next("the slot " + in_quotes(slot.name)));
        const Value gradient = next("the gradient");
        trace.interface.results = {rule_->update(settings, weight, gradient, slots)};
        trace.interface.results.insert(trace.interface.results.end(), slots.begin(), slots.end());
        return state_names(*rule_);
      }) {}

NamedTensors ArrayOptimizer::update(const NamedTensors& state, const Tensor& gradient, double learning_rate,
                                    int64_t step) {
  require(rule_->bound_names().empty(), "an optimizer with bound settings works only in a graph");
  require(step >= 1, "the step is ", step, "; expected 1 or more");
  const Strings names = state_names(*rule_);
  require(std::ranges::is_permutation(names, names_of(state)), "the state has ", quoted_list(names_of(state)),
          "; expected ", quoted_list(names));
  const Tensor rate = Tensor::filled({DType::kFloat64, {}}, rule_->check_setting("learning_rate", learning_rate));
  const Tensor count = Tensor::filled({DType::kFloat64, {}}, static_cast<double>(step));
  std::vector<const Tensor*> arguments{&rate, &count};
  for (const std::string& name : names)
    arguments.push_back(&std::ranges::find(state, name, &NamedTensor::name)->tensor);
  arguments.push_back(&gradient);
  const std::lock_guard lock(mutex_);
  return named_results(runner_, arguments);
}

}  // namespace ongrad
