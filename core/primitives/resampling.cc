#include "primitives/resampling.h"

#include <algorithm>

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {

TensorType Resample::infer(const Values& inputs) const {
  TensorType type = inputs[0].type();
  type.shape[axis] = size;
  return type;
}

Value Resample::decompose(const Values& inputs) const {
  Program& program = inputs[0].program();
  const auto list = [&]<class T>(DType dtype, T ResamplingTerm::* field) {
    const Tensor tensor = Tensor::uninitialized({dtype, {std::ssize(*terms)}});
    std::ranges::transform(*terms, tensor.data<T>(), field);
    return program.constant(tensor);
  };
  const Value weights =
      unsqueeze(list(DType::kFloat32, &ResamplingTerm::weight), axis_range(1, inputs[0].rank() - axis));
  return scatter_add(full(program, infer(inputs), 0), list(DType::kInt64, &ResamplingTerm::target),
                     gather(inputs[0], list(DType::kInt64, &ResamplingTerm::source), axis) * weights, axis);
}

void Resample::vjp(Backward& backward) const {
  std::vector<ResamplingTerm> reversed = *terms;
  for (ResamplingTerm& term : reversed) std::swap(term.target, term.source);
  backward.add(0, resample(backward.gradient(), axis, backward.input(0).dim(axis), std::move(reversed)));
}

Value resample(Value x, int64_t axis, int64_t size, std::vector<ResamplingTerm> terms) {
  std::erase_if(terms, [](const ResamplingTerm& term) { return term.weight == 0; });
  std::ranges::sort(terms, {},
                    [](const ResamplingTerm& term) { return std::tuple(term.target, term.source, term.weight); });
  return emit(Resample{axis, size, std::make_shared<const std::vector<ResamplingTerm>>(std::move(terms))}, {x});
}

}  // namespace ongrad
