// Turns the instructions that a plan needs into steps over buffers.
#include <algorithm>
#include <optional>
#include <unordered_map>

#include "base/error.h"
#include "plan/backend.h"
#include "plan/passes.h"
#include "primitives/host_loop.h"
#include "primitives/packing.h"
#include "program/evaluator.h"
#include "program/leaves.h"

namespace ongrad {
namespace {

/// A larger constant is computed at each run rather than stored in every plan.
constexpr int64_t kMostFoldedElements = 16384;

class Placer {
 public:
  Placer(Program& program, const PlanOptions& options, const Backend& backend)
      : program_(program), options_(options), backend_(backend) {}

  Schedule run(const Interface& interface) && {
    for (size_t i = 0; i < interface.arguments.size(); ++i) {
      const Value argument = interface.arguments[i];
      locations_.try_emplace(argument.id(), new_buffer(argument.type(), Buffer::Home::kArgument, i));
    }
    for (const auto& [value, substitute] : interface.substitutes) substitutes_[value.id()] = substitute;
    schedule_.lends_results = interface.lends_results;
    schedule_.read_results = interface.read_results;
    schedule_.argument_count = interface.arguments.size();
    // What only the assignments need goes last, so that they can write in place.
    Values roots = interface.results;
    roots.insert(roots.end(), interface.checks.begin(), interface.checks.end());
    Values assigned;
    for (const Assignment& assignment : interface.assignments) assigned.push_back(assignment.value);
    for (const Value value : needed_by(assigned, interface)) {
      if (value.producer().primitive->is_check() || made_by<HostLoop>(value) != nullptr) roots.push_back(value);
    }
    for (const Value value : needed_by(roots, interface)) place(value);
    for (size_t i = 0; i < interface.results.size(); ++i) {
      const Value result = interface.results[i];
      schedule_.result_types.push_back(result.type());
      copy(at(result), new_buffer(result.type(), Buffer::Home::kResult, i), result);
    }
    for (const Value value : needed_by(assigned, interface)) place(value);
    assign(interface.assignments);
    return std::move(schedule_);
  }

 private:
  bool folds(Value value) const {
    return options_.fold_constants && value.is_static() && element_count(value.shape()) <= kMostFoldedElements;
  }

  /// In program order, which keeps checks ahead of what they protect.
  Values needed_by(const Values& roots, const Interface& interface) const {
    const std::vector<bool> needed = dependencies(program_, roots, interface.arguments);
    Values values;
    for (int32_t id = 0; id < std::ssize(needed); ++id) {
      if (needed[id]) values.emplace_back(&program_, id);
    }
    return values;
  }

  Location new_buffer(const TensorType& type, Buffer::Home home, size_t position = 0, Tensor constant = {},
                      VariablePtr variable = {}) {
    schedule_.buffers.push_back({home, type.byte_size(), position, std::move(constant), std::move(variable)});
    return {static_cast<int>(schedule_.buffers.size()) - 1, Layout::row_major(type)};
  }

  const Location& at(Value value) const { return locations_.at(value.id()); }

  Location copy(const Location& from, Location to, Value value) {
    schedule_.steps.push_back({Copy{}, {from}, {to}, value.producer().origin});
    return to;
  }

  Location contiguous(Value value) {
    const auto found = copies_.find(value.id());
    if (found != copies_.end()) return found->second;
    if (folds(value)) return copies_[value.id()] = folded(value);
    return copies_[value.id()] = copy(at(value), new_buffer(value.type(), Buffer::Home::kArena), value);
  }

  Location folded(Value value) {
    return new_buffer(value.type(), Buffer::Home::kConstant, 0, program_.evaluator().evaluate(value));
  }

  Location location_of(const VariablePtr& variable) {
    const auto found = variables_.find(variable.get());
    if (found != variables_.end()) return found->second;
    return variables_[variable.get()] = new_buffer(variable->type(), Buffer::Home::kVariable, 0, {}, variable);
  }

  void place(Value root) {
    complete_in_order(root, [&](Value value) { return attempt(value); });
  }

  Values unplaced(Values values) const {
    std::erase_if(values, [&](Value value) { return locations_.contains(value.id()); });
    return values;
  }

  Value substitute_for(Value value) {
    if (const auto found = substitutes_.find(value.id()); found != substitutes_.end()) return found->second;
    const Value packed = options_.reads_packed ? without_unpacking(value.producer()) : Value();
    return packed ? substitutes_[value.id()] = packed : packed;
  }

  Values attempt(Value value) {
    if (locations_.contains(value.id())) return {};
    if (const Value other = substitute_for(value)) {
      if (!locations_.contains(other.id())) return {other};
      locations_.emplace(value.id(), at(other));
      return {};
    }
    const Instruction& instruction = value.producer();
    const bool computes = instruction.primitive->form() == Form::kOperation && !instruction.primitive->is_check() &&
                          !needs_expanding(instruction);
    if ((computes && folds(value)) || made_by<Constant>(value) != nullptr) {
      locations_[value.id()] = folded(value);
      return {};
    }
    if (Values missing = unplaced(instruction.inputs); !missing.empty()) return missing;
    switch (instruction.primitive->form()) {
      case Form::kLeaf:
        place_read(value);
        break;
      case Form::kView:
        place_view(value);
        break;
      case Form::kOperation:
        needs_expanding(instruction) ? place_decomposition(instruction) : place_call(instruction);
        break;
    }
    return {};
  }

  void place_read(Value value) {
    const auto* read = made_by<Read>(value);
    if (read == nullptr) fail(ErrorCode::kInternal, "a plan needs a parameter that is not among its arguments");
    locations_[value.id()] = location_of(read->variable);
  }

  void place_view(Value value) {
    const Primitive& primitive = *value.producer().primitive;
    const Value input = value.producer().inputs[0];
    Location source = at(input);
    std::optional<Layout> view = primitive.view(source.layout, value.type());
    if (!view) {
      source = contiguous(input);
      view = primitive.view(source.layout, value.type());
    }
    locations_[value.id()] = {source.buffer, view.value()};
  }

  void place_decomposition(const Instruction& instruction) {
    const Values parts = expand(instruction);
    for (size_t i = 0; i < parts.size(); ++i) {
      place(parts[i]);
      locations_.try_emplace(instruction.outputs[i].id(), at(parts[i]));
    }
  }

  void place_call(const Instruction& instruction) {
    const Primitive& primitive = *instruction.primitive;
    const auto* loop = primitive.as<HostLoop>();
    Step step{PrimitiveCall{&primitive}, {}, {}, instruction.origin};
    if (loop != nullptr) step.work = HostCall{loop};
    Layouts layouts;
    for (size_t i = 0; i < instruction.inputs.size(); ++i) {
      const Value input = instruction.inputs[i];
      const Layout& layout = at(input).layout;
      const bool is_accepted = loop != nullptr ? layout.is_contiguous() : backend_.accepts(primitive, i, layout);
      step.inputs.push_back(is_accepted ? at(input) : contiguous(input));
      layouts.push_back(step.inputs.back().layout);
    }
    const Axes order = loop != nullptr ? Axes() : backend_.output_order(primitive, layouts);
    for (const Value output : instruction.outputs) {
      Location location = new_buffer(output.type(), Buffer::Home::kArena);
      if (!order.empty()) location.layout.strides = dense_strides(output.shape(), order);
      step.outputs.push_back(location);
      locations_.try_emplace(output.id(), std::move(location));
    }
    if (primitive.is_check()) {
      step.outputs.push_back(
          new_buffer({DType::kUInt8, {sizeof(CheckStatus)}}, Buffer::Home::kStatus, schedule_.checks.size()));
      schedule_.checks.push_back(&instruction);
    }
    schedule_.steps.push_back(std::move(step));
  }

  void assign(const std::vector<Assignment>& assignments) {
    std::vector<Location> sources;
    for (const auto& [variable, value] : assignments) {
      // A source that is itself a variable is set aside first, in case it is assigned too.
      const bool is_variable = schedule_.buffers[at(value).buffer].home == Buffer::Home::kVariable;
      sources.push_back(is_variable ? contiguous(value) : at(value));
    }
    for (size_t i = 0; i < assignments.size(); ++i) {
      schedule_.assigned.push_back(assignments[i].variable);
      copy(sources[i], location_of(assignments[i].variable), assignments[i].value);
    }
  }

  Program& program_;
  const PlanOptions& options_;
  const Backend& backend_;
  Schedule schedule_;
  std::unordered_map<int32_t, Location> locations_;
  std::unordered_map<int32_t, Location> copies_;
  std::unordered_map<int32_t, Value> substitutes_;
  std::unordered_map<const Variable*, Location> variables_;
};

}  // namespace

Schedule place(Program& program, const Interface& interface, const PlanOptions& options, const Backend& backend) {
  return Placer(program, options, backend).run(interface);
}

}  // namespace ongrad
