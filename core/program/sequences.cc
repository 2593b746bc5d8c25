#include "program/sequences.h"

#include "base/error.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct Container {
  DType kind;

  TensorType infer(const Values& items) const { return {kind, {std::ssize(items)}}; }
};

Value contain(Program& program, DType kind, Values items) {
  return program.emit(std::make_shared<PrimitiveOf<Container>>(Container{kind}), std::move(items)).front();
}

}  // namespace

Value sequence_of(Program& program, Values items) {
  for (const Value item : items) {
    require(is_supported(item.dtype()) && item.dtype() == items[0].dtype(), "a sequence cannot hold both ",
            items[0].dtype(), " and ", item.dtype());
  }
  return contain(program, DType::kSequence, std::move(items));
}

const Values& items_of(Value sequence) {
  require(sequence.dtype() == DType::kSequence, "expected a sequence, but got ", sequence.type());
  return sequence.producer().inputs;
}

Value nothing(Program& program) { return contain(program, DType::kNothing, {}); }

}  // namespace ongrad
