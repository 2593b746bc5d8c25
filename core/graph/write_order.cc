#include "graph/write_order.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {

size_t WriteOrder::count_in(const Counts& counts, const VariablePtr& variable) {
  return counts && counts->contains(variable.get()) ? counts->at(variable.get()) : 0;
}

WriteOrder::Counts WriteOrder::merged(const Counts& a, const Counts& b) {
  if (!a || !b || a == b) return a ? a : b;
  auto both = std::make_shared<Counts::element_type>(*a);
  for (const auto& [variable, count] : *b) (*both)[variable] = std::max((*both)[variable], count);
  return both;
}

void WriteOrder::begin(const Operation& operation) {
  if (written_.empty()) return;
  Knowledge own;
  for (const Outputs* tensors : {&operation.inputs, &operation.captures}) {
    for (const Output tensor : *tensors) {
      const Knowledge& theirs = knowledge_[tensor.operation];
      own = {merged(own.preceding, theirs.preceding), merged(own.visible, theirs.visible)};
    }
  }
  for (const Operation* earlier : operation.control_inputs) {
    const Counts& theirs = knowledge_[earlier].preceding;
    own = {merged(own.preceding, theirs), merged(own.visible, theirs)};
  }
  knowledge_[&operation] = std::move(own);
}

Value WriteOrder::visible(const Operation& reader, const VariablePtr& variable) const {
  const auto known = knowledge_.find(&reader);
  const size_t count = known != knowledge_.end() ? count_in(known->second.visible, variable) : 0;
  return count > 0 ? writes_.at(variable.get())[count - 1].value : Value();
}

Value WriteOrder::latest(const Operation& writer, const VariablePtr& variable) const {
  const auto writes = writes_.find(variable.get());
  if (writes == writes_.end()) return {};
  if (count_in(knowledge_.at(&writer).preceding, variable) != writes->second.size()) {
    fail(ErrorCode::kInvalidArgument, writes->second.back().writer->description(), " also writes ",
         in_quotes(variable->name), " in this run, and neither depends on the other");
  }
  return writes->second.back().value;
}

void WriteOrder::record(const Operation& writer, const VariablePtr& variable, Value value) {
  latest(writer, variable);
  std::vector<Write>& writes = writes_[variable.get()];
  if (writes.empty()) written_.push_back(variable);
  writes.push_back({&writer, value});
  Counts& preceding = knowledge_[&writer].preceding;
  if (preceding.use_count() != 1)
    preceding = std::make_shared<Counts::element_type>(preceding ? *preceding : Counts::element_type());
  (*preceding)[variable.get()] = writes.size();
}

Values WriteOrder::versions(const VariablePtr& variable) const {
  Values values;
  if (const auto writes = writes_.find(variable.get()); writes != writes_.end()) {
    for (const Write& write : writes->second) values.push_back(write.value);
  }
  return values;
}

std::vector<Assignment> WriteOrder::assignments() const {
  std::vector<Assignment> all;
  for (const VariablePtr& variable : written_) all.push_back({variable, writes_.at(variable.get()).back().value});
  return all;
}

}  // namespace ongrad
