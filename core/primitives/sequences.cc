#include "primitives/sequences.h"

#include "base/error.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value contain(Program& program, DType kind, Values items) {
  const Container container{kind, std::make_shared<Values>(items), std::ssize(items)};
  return program.emit(std::make_shared<PrimitiveOf<Container>>(container), std::move(items)).front();
}

void require_like(Value first, Value item) {
  require(is_supported(item.dtype()) && item.dtype() == first.dtype(), "a sequence cannot hold both ", first.dtype(),
          " and ", item.dtype());
}

}  // namespace

TensorType Container::infer(const Values&) const { return {kind, {count}}; }

Value sequence_of(Program& program, Values items) {
  for (const Value item : items) require_like(items[0], item);
  return contain(program, DType::kSequence, std::move(items));
}

Value appended(Value sequence, Value item) {
  const std::span<const Value> earlier = items_of(sequence);
  require_like(earlier.empty() ? item : earlier[0], item);
  std::shared_ptr<Values> items = made_by<Container>(sequence)->items;
  if (items->size() > earlier.size()) items = std::make_shared<Values>(earlier.begin(), earlier.end());
  items->push_back(item);
  return emit(Container{DType::kSequence, items, std::ssize(*items)}, {sequence, item});
}

std::span<const Value> items_of(Value sequence) {
  require(sequence.dtype() == DType::kSequence, "expected a sequence, but got ", sequence.type());
  return std::span(*made_by<Container>(sequence)->items).first(sequence.dim(0));
}

Value map_of(Value keys, Value values) {
  require(keys.rank() == 1 && keys.shape() == values.shape(), "its keys are ", keys.type(), " and its values ",
          values.type(), "; expected two lists of one length");
  return contain(keys.program(), DType::kMap, {keys, values});
}

std::pair<Value, Value> keys_and_values_of(Value map) { return {map.producer().inputs[0], map.producer().inputs[1]}; }

Value nothing(Program& program) { return contain(program, DType::kNothing, {}); }

}  // namespace ongrad
