#include "optimizers/graph_optimizer.h"

#include <algorithm>

#include "base/error.h"
#include "base/options.h"
#include "building/variables.h"
#include "graph/tracer.h"
#include "optimizers/gradient_exchange.h"
#include "program/evaluator.h"

namespace ongrad {
namespace {

void require_distinct(const Outputs& variables) {
  OutputSet seen;
  for (const Output variable : variables) {
    require(seen.insert(variable).second, in_quotes(variable.name()), " is listed twice");
  }
}

Outputs with_parts_expanded(const Outputs& tensors) {
  Outputs expanded;
  for (const Output tensor : tensors) {
    const Outputs parts = is_partitioned(*tensor.operation) ? parts_of(tensor) : Outputs{tensor};
    expanded.insert(expanded.end(), parts.begin(), parts.end());
  }
  return expanded;
}

void check_gradient(const Builder& builder, const Gradient& gradient) {
  const Output variable = gradient.source;
  for (const Output tensor : {variable, gradient.values, gradient.indices}) {
    if (tensor) builder.require_own(*tensor.operation, "a gradient or its variable");
  }
  const std::string name = in_quotes(variable.name());
  require(variable.operation->variable && is_float(variable.type().dtype), name,
          " is not a whole float variable, so it cannot be updated");
  DeclaredType expected = variable.type();
  if (gradient.indices) {
    const DeclaredType& indices = gradient.indices.type();
    require(
        kIndices.allows(indices.dtype) && (!indices.shape || indices.shape->size() == 1) && !expected.shape->empty(),
        "the indices of the gradient of ", name, " are ", indices, "; expected a list of its rows");
    expected.shape->front() = indices.shape ? indices.shape->front() : kUnknownDim;
  }
  const DeclaredType& actual = gradient.values.type();
  require(actual.dtype == expected.dtype && (!actual.shape || may_equal(*actual.shape, *expected.shape)),
          "the gradient of ", name, " is ", actual, "; expected ", expected);
}

Output add_slot(const Scope& scope, const std::string& name, const TensorType& type, double initial) {
  const Output slot = scope.with_op_name(name).variable(Tensor::filled(type, initial), false);
  scope.builder->details(*slot.operation).is_slot = true;
  return slot;
}

double present_value(const Builder& builder, Output scalar, const std::string& setting) {
  Program program;
  try {
    return program.evaluator().evaluate(Tracer(*builder.graph(), program, {}).trace({scalar}).front()).number_at(0);
  } catch (const Error& error) {
    throw error.within(text_of("a slot starts at ", setting, ", so that needs a value when the update is built"));
  }
}

}  // namespace

VariableGradientRequest VariableGradientRequest::from_json(std::string_view json) {
  Options options(json, "the gradients");
  VariableGradientRequest result;
  result.request.allows_sparse = options.get("sparse", true);
  result.takes_only_read = options.get("only_read", false);
  // Every gradient is complete before any update, and contributions are always a running sum. That satisfies each
  // choice.
  for (const char* name : {"gate_gradients", "aggregation_method"}) {
    const auto choice = options.get<int64_t>(name, 0);
    require(choice >= 0 && choice <= 2, name, " is ", choice, "; expected 0, 1 or 2");
  }
  result.is_divided_among_ranks = options.get("scale_loss_by_num_replicas", false);
  options.finish();
  return result;
}

void GraphOptimizer::bind(const std::string& name, Argument scalar, std::shared_ptr<Builder> owner) {
  if (std::ranges::count(rule_->bound_names(), name) == 0) {
    fail(ErrorCode::kUnknownName, in_quotes(name),
         " is not among the optimizer's bound settings: ", quoted_list(rule_->bound_names()));
  }
  if (auto* tensor = std::get_if<Tensor>(&scalar)) *tensor = tensor->clone();
  const std::lock_guard lock(mutex_);
  bindings_[name] = {std::move(scalar), std::move(owner)};
}

void GraphOptimizer::set_communicator(std::shared_ptr<Communicator> communicator) {
  const std::lock_guard lock(mutex_);
  require(states_.empty(), "an optimizer must get its communicator before it builds an update");
  communicator_ = std::move(communicator);
}

std::shared_ptr<Communicator> GraphOptimizer::communicator() const {
  const std::lock_guard lock(mutex_);
  return communicator_;
}

std::vector<Gradient> GraphOptimizer::compute_gradients(const Scope& scope, VariableGradientRequest wanted) const {
  Builder& builder = *scope.builder;
  GradientRequest& request = wanted.request;
  for (const Output source : request.sources) builder.require_own(*source.operation, "a variable");
  Outputs variables = with_parts_expanded(request.sources);
  request.stops = with_parts_expanded(request.stops);
  if (request.sources.empty()) variables = trainable_variables(builder);
  if (request.sources.empty() && wanted.takes_only_read) {
    Outputs ys;
    for (const auto& target : request.targets) builder.require_own(*ys.emplace_back(target.y).operation, "the loss");
    const std::vector<bool> is_read = builder.graph()->upstream_of(ys);
    std::erase_if(variables, [&](Output variable) { return !is_read[variable.operation->id]; });
  }
  require(!variables.empty(), "there are no variables to optimize");
  require_distinct(variables);
  request.sources = variables;
  const Scope unnamed = scope.with_op_name("");
  std::vector<Gradient> gradients = add_gradients(unnamed, request);
  const std::shared_ptr<Communicator> ranks = wanted.is_divided_among_ranks ? communicator() : nullptr;
  for (Gradient& gradient : gradients) {
    if (!gradient.values || !ranks || ranks->size() == 1) continue;
    const Tensor size = Tensor::filled({DType::kFloat64, {}}, static_cast<double>(ranks->size()));
    gradient.values = unnamed.add("Div", {gradient.values, size}).output();
  }
  return gradients;
}

const Operation& GraphOptimizer::add_joint_update(const Scope& scope, UpdateOperation update) const {
  std::vector<Gradient> own;
  for (const UpdateOperation::Entry& entry : update.entries) own.push_back(entry.gradient);
  Builder::Exchange exchange;
  const std::vector<Gradient> joint = joint_gradients(scope, own, *rule_, communicator_, exchange);
  for (size_t i = 0; i < joint.size(); ++i) update.entries[i].gradient = joint[i];
  update.earlier = exchange.own;
  exchange.update = &add_update(scope, std::move(update));
  return *scope.builder->exchanges().emplace_back(std::move(exchange)).update;
}

std::map<std::string, Output> GraphOptimizer::bound_settings(const Scope& scope) const {
  std::map<std::string, Output> bound;
  for (const std::string& name : rule_->bound_names()) {
    require(bindings_.contains(name), "the optimizer's ", name, " has not been bound");
    const Output scalar = bound[name] =
        scope.with_op_name(name).output_of(bindings_.at(name).scalar, DType::kFloat64, name);
    const DeclaredType& type = scalar.type();
    require(kNumbers.allows(type.dtype) && (!type.shape || type.shape->empty()), name, " is ", type,
            "; expected one number");
    if (type.value) rule_->check_setting(name, type.value.number_at(0));
  }
  return bound;
}

const GraphOptimizer::State& GraphOptimizer::state_of(const Scope& scope, Output variable,
                                                      const std::map<std::string, Output>& bound) {
  const auto [entry, is_new] = states_.try_emplace(variable.operation, State{scope.builder, {}});
  if (!is_new) return entry->second;
  scope.builder->on_failure([this, entry = entry] {
    const std::lock_guard lock(mutex_);
    states_.erase(entry);
  });
  const Scope beside{scope.builder, text_of(variable.name(), "/", rule_->name(), "/")};
  for (const SlotSpec& spec : rule_->slots()) {
    const auto source = bound.find(spec.initial_setting);
    const double initial =
        source != bound.end() ? present_value(*scope.builder, source->second, source->first) : spec.initial;
    entry->second.slots[spec.name] = add_slot(beside, spec.name, variable.operation->variable->type(), initial);
  }
  if (rule_->counts_steps()) entry->second.slots["step"] = add_slot(beside, "step", {DType::kInt64, {}}, 0);
  return entry->second;
}

Output GraphOptimizer::clock_in(const std::shared_ptr<Builder>& builder) {
  const auto [entry, is_new] = clocks_.try_emplace(builder);
  if (!is_new) return entry->second;
  builder->on_failure([this, entry = entry] {
    const std::lock_guard lock(mutex_);
    clocks_.erase(entry);
  });
  return entry->second = add_slot({builder, rule_->name() + "/"}, "schedule_step", {DType::kInt64, {}}, 0);
}

const Operation& GraphOptimizer::apply_gradients(const Scope& outer, const std::vector<Gradient>& gradients,
                                                 Output global_step) {
  const std::lock_guard lock(mutex_);
  Builder& builder = *outer.builder;
  require(!gradients.empty(), "there are no gradients to apply");
  const Scope scope = outer.naming(rule_->name());
  UpdateOperation update{rule_, bound_settings(Scope{outer.builder}.sub_scope(scope.prefix + scope.op_name)), {}, {}};
  Outputs variables;
  Strings names;
  for (const Gradient& gradient : gradients) {
    names.push_back(gradient.source.name());
    if (!gradient.values) continue;
    check_gradient(builder, gradient);
    const Output constraint = builder.details(*variables.emplace_back(gradient.source).operation).constraint;
    if (constraint && gradient.indices)
      fail(ErrorCode::kUnsupported, in_quotes(names.back()), " has a constraint, so its gradient cannot be sparse");
    update.entries.push_back({gradient, state_of(scope, gradient.source, update.bound).slots, constraint});
  }
  if (variables.empty()) fail(ErrorCode::kNoGradient, "there is no gradient for any of ", quoted_list(names));
  require_distinct(variables);
  if (!rule_->schedule_options().empty()) update.clock = clock_in(outer.builder);
  if (global_step) {
    builder.require_own(*global_step.operation, "global_step");
    update.counters = parts_of(global_step);
    require(!update.counters.empty() && kNumbers.allows(global_step.type().dtype),
            "global_step is not a variable that holds numbers");
    require(is_partitioned(*global_step.operation) || global_step.type().shape->empty(), "global_step is ",
            global_step.type(), "; expected a scalar");
  }
  return communicator_ ? add_joint_update(scope, std::move(update)) : add_update(scope, std::move(update));
}

Output GraphOptimizer::slot(Output variable, const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto state = states_.find(variable.operation);
  return state != states_.end() && state->second.slots.contains(name) ? state->second.slots.at(name) : Output();
}

Strings GraphOptimizer::slot_names() const {
  const std::lock_guard lock(mutex_);
  Strings names;
  if (states_.empty()) return names;
  for (const auto& entry : states_.begin()->second.slots) names.push_back(entry.first);
  return names;
}

Outputs GraphOptimizer::variables(const Builder& builder) const {
  const std::lock_guard lock(mutex_);
  Outputs all;
  for (const auto& [variable, state] : states_) {
    if (state.builder.get() != &builder) continue;
    for (const auto& entry : state.slots) all.push_back(entry.second);
  }
  for (const auto& [owner, clock] : clocks_) {
    if (owner.get() == &builder) all.push_back(clock);
  }
  std::ranges::sort(all, {}, &Output::name);
  return all;
}

}  // namespace ongrad
