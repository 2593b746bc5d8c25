#include "primitives/narrowing.h"

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "program/program.h"

namespace ongrad {

TensorType Narrow::infer(const Values& inputs) const { return {dtype, inputs[0].shape()}; }

Value Narrow::decompose(const Values& inputs) const { return cast(inputs[0], dtype); }

void Narrow::vjp(Backward& backward) const { backward.add(0, cast(backward.gradient(), backward.input(0).dtype())); }

TensorType Surrogate::infer(const Values& inputs) const { return inputs[0].type(); }

Value Surrogate::decompose(const Values& inputs) const { return inputs[0]; }

void Surrogate::vjp(Backward& backward) const { backward.add(1, backward.gradient()); }

Value narrowed(Value x, DType dtype) { return x.dtype() == dtype ? x : emit(Narrow{dtype}, {x}); }

bool is_narrowed(Value x) { return made_by<Narrow>(x) != nullptr; }

Value widened(Value x, DType dtype) { return cast(is_narrowed(x) ? x.producer().inputs[0] : x, dtype); }

Value with_gradient_of(Value value, Value surrogate) { return emit(Surrogate{}, {value, surrogate}); }

}  // namespace ongrad
