#include "primitives/checks.h"

#include <algorithm>

#include "base/error.h"
#include "primitives/elementwise.h"
#include "program/evaluator.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// What the checks below give. It holds nothing, and only gives the program something to ask for.
TensorType no_result() { return {DType::kBool, {0}}; }

std::string position_text(int64_t position, const Shape& shape) {
  Shape index(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; position /= shape[axis]) index[axis] = position % shape[axis];
  return shape.empty() ? "" : text_of(" at ", index);
}

void require_finite_times(Value x, double factor) {
  x.program().add_check(emit(CheckFinite{x}, {emit(AllFinite{factor}, {x})}));
}

}  // namespace

TensorType Guard::infer(const Values&) const { return no_result(); }

void Guard::refuse(const CheckStatus& status, const Values& inputs) const {
  throw GuardFailed{inputs[1], status.element};
}

TensorType CheckEach::infer(const Values&) const { return no_result(); }

void CheckEach::refuse(const CheckStatus& status, const Values& inputs) const {
  fail(ErrorCode::kInvalidArgument, subject, " ", Tensor::borrow({inputs[1].dtype(), {}}, &status.element).text_at(0),
       position_text(status.position, inputs[1].shape()), " ", complaint);
}

TensorType CheckFinite::infer(const Values&) const { return no_result(); }

void CheckFinite::refuse(const CheckStatus&, const Values&) const { throw NotFinite{value}; }

TensorType AllFinite::infer(const Values&) const { return {DType::kBool, {}}; }

Tensor concrete(Value value) {
  const Tensor& now = value.program().evaluator().evaluate(value);
  if (value.is_static()) return now;
  const Tensor expected = now.clone();  // It may be the caller's memory, or a variable's.
  value.program().add_check(emit(Guard{}, {value, value.program().constant(expected)}));
  return expected;
}

void require_each(Value holds, Value shown, std::string subject, std::string complaint) {
  holds.program().add_check(emit(CheckEach{std::move(subject), std::move(complaint)}, {holds, shown}));
}

Value all_finite(Value x) { return emit(AllFinite{1}, {x}); }

void require_finite(Value x) { require_finite_times(x, 1); }
void require_safe_gradient(Value x) { require_finite_times(x, x.dtype() == DType::kFloat64 ? 0x1p513 : 0x1p65); }

Value exact_cast(Value x, DType dtype, std::string subject) {
  x = cast(x, computing_dtype(x.dtype()));
  if (is_sub_byte(dtype) && x.dtype() != dtype) {
    const Value bytes = exact_cast(x, exchanged_dtype(dtype), subject);
    const auto [lowest, highest] = range_of(dtype);
    require_each(equal(clamp(bytes, lowest, highest), bytes), x, std::move(subject), text_of("does not fit ", dtype));
    return cast(bytes, dtype);
  }
  const Value result = cast(x, dtype);
  const bool always_fits =
      x.dtype() == DType::kBool || (dtype == DType::kInt64 && is_integer(x.dtype()) && size_of(x.dtype()) < 8);
  if (result == x || always_fits) return result;
  if (dtype == DType::kBool) {
    require_each(equal(cast(result, x.dtype()), x), x, std::move(subject), "is neither 0 nor 1");
    return result;
  }
  const Value survives = logical_and(equal(cast(result, x.dtype()), x), equal(less(x, 0), less(result, 0)));
  require_each(survives, x, std::move(subject),
               is_float(x.dtype()) ? "is not a whole number" : text_of("does not fit ", dtype));
  return result;
}

Tensor converted(const Tensor& tensor, DType dtype) {
  if (tensor.dtype() == dtype) return tensor;
  Program program;
  const Value given = program.constant(tensor);
  const Value result = is_float(dtype) ? cast(given, dtype) : exact_cast(given, dtype, "the value");
  for (const Value check : program.checks()) program.evaluator().evaluate(check);
  return program.evaluator().evaluate(result);
}

}  // namespace ongrad
