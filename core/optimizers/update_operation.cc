#include "optimizers/update_operation.h"

#include "base/error.h"
#include "building/session.h"
#include "graph/tracer.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/views.h"

namespace ongrad {
namespace {

/// Lowers an update whose inputs are the bound settings, and then the values and any indices of each gradient.
class UpdateLowering {
 public:
  UpdateLowering(const UpdateOperation& update, Node& node)
      : update_(update), node_(node), tracer_(node.tracer()), settings_(update.rule->fixed_settings(node.program())) {}

  void run() {
    for (const auto& entry : update_.bound) {
      settings_.numbers[entry.first] = update_.rule->checked_setting(entry.first, reshape(next_input(), {}));
    }
    if (update_.clock) follow_schedule();
    for (const UpdateOperation::Entry& entry : update_.entries) apply(entry);
    for (const Output counter : update_.counters) write(counter, latest(counter) + 1);
  }

 private:
  Value next_input() { return node_.input(inputs_taken_++); }
  Value latest(Output variable) const { return tracer_.latest(node_.operation(), variable.operation->variable); }
  void write(Output variable, Value value) { tracer_.write(node_.operation(), variable.operation->variable, value); }

  void follow_schedule() {
    const Value time = latest(update_.clock);
    require_each(less_equal(0, time), time, "the schedule's step", "is negative");
    settings_.numbers["learning_rate"] =
        host_loop({time}, {DType::kFloat64, {}},
                  [rate_at = make_schedule(update_.rule->schedule_options())](const KernelCall& call) {
                    *call.operand<double>(1) = rate_at(*call.operand<int64_t>(0));
                  });
    write(update_.clock, time + 1);
  }

  Value constrained(const UpdateOperation::Entry& entry, Value updated) const {
    const Value result = tracer_.trace_with(node_.operation(), entry.constraint, {entry.gradient.source}, {updated});
    require_finite(result);
    return result;
  }

  void apply(const UpdateOperation::Entry& entry) {
    const Output variable = entry.gradient.source;
    Value gradient = next_input();
    const Value indices = entry.gradient.indices ? next_input() : Value();
    // A sparse update takes out the rows that are listed, updates them as if they were all there is, and puts them
    // back.
    const auto take = [&](Output stored) { return indices ? gather(latest(stored), indices, 0) : latest(stored); };
    const auto put = [&](Output stored, Value value) {
      write(stored, indices ? scatter_replace(latest(stored), indices, value, 0) : value);
    };
    const Value weight = take(variable);
    require(gradient.type() == weight.type(), "the gradient of ", in_quotes(variable.name()), " is ", gradient.type(),
            "; expected ", weight.type());
    require_safe_gradient(gradient);
    if (indices) gradient = sum_repeated_rows(indices, gradient, latest(variable).dim(0));

    if (update_.rule->counts_steps()) {
      const Value count = latest(entry.slots.at("step")) + 1;
      write(entry.slots.at("step"), count);
      settings_.step = cast(count, DType::kFloat64);
    }
    const std::vector<SlotSpec> specs = update_.rule->slots();
    Values slots;
    for (const SlotSpec& spec : specs) slots.push_back(take(entry.slots.at(spec.name)));
    const Value updated = update_.rule->update(settings_, weight, gradient, slots);
    put(variable, entry.constraint ? constrained(entry, updated) : updated);
    for (size_t i = 0; i < specs.size(); ++i) put(entry.slots.at(specs[i].name), slots[i]);
  }

  const UpdateOperation& update_;
  Node& node_;
  Tracer& tracer_;
  StepSettings settings_;
  size_t inputs_taken_ = 0;
};

}  // namespace

const Operation& add_update(const Scope& scope, UpdateOperation update) {
  std::vector<Argument> inputs;
  for (const auto& entry : update.bound) inputs.emplace_back(entry.second);
  for (const UpdateOperation::Entry& entry : update.entries) {
    inputs.emplace_back(entry.gradient.values);
    if (entry.gradient.indices) inputs.emplace_back(entry.gradient.indices);
  }
  inputs.insert(inputs.end(), update.earlier.begin(), update.earlier.end());
  const auto schema = std::make_shared<Schema>();
  schema->name = kUpdateType;
  SchemaBuilder(*schema)
      .variadic_input("gradients", kNumbers.named(""))
      .stateful()
      .lower([update = std::move(update)](Node& node) {
        UpdateLowering(update, node).run();
        return Values();
      });
  return scope.add(schema, inputs);
}

}  // namespace ongrad
