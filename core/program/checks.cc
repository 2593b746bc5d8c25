#include "program/checks.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "kernels/reduce.h"
#include "program/elementwise.h"
#include "program/evaluator.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Its output holds nothing, and only gives the program something to ask for.
struct Check {
  static constexpr bool kCanFail = true;
  std::function<void(const KernelCall&)> test;

  TensorType infer(const Values&) const { return {DType::kBool, {0}}; }
  Kernel kernel(const Layouts&, const Layouts&) const { return {test}; }
};

struct AllFinite {
  double factor;  // It asks about the elements times this.

  bool operator==(const AllFinite&) const = default;
  TensorType infer(const Values&) const { return {DType::kBool, {}}; }
  bool accepts(size_t, const Layout& input) const { return input.is_dense(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return all_finite_kernel(inputs[0].dtype, inputs[0].count(), factor);
  }
};

void add_check(const Values& inputs, std::function<void(const KernelCall&)> test) {
  inputs[0].program().add_check(emit(Check{std::move(test)}, inputs));
}

void require_finite_times(Value x, double factor) {
  add_check({emit(AllFinite{factor}, {x})}, [x](const KernelCall& call) {
    if (!*call.operand<bool>(0)) throw NotFinite{x};
  });
}

std::string position_text(int64_t position, const Shape& shape) {
  Shape index(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; position /= shape[axis]) index[axis] = position % shape[axis];
  return shape.empty() ? "" : text_of(" at ", index);
}

}  // namespace

Tensor concrete(Value value) {
  const Tensor& now = value.program().evaluator().evaluate(value);
  if (value.is_static()) return now;
  const Tensor expected = now.clone();  // It may be the caller's memory, or a variable's.
  add_check({value}, [expected](const KernelCall& call) {
    if (std::memcmp(call.operands[0], expected.data(), expected.byte_size()) != 0) throw GuardFailed();
  });
  return expected;
}

void require_each(Value holds, Value shown, std::string subject, std::string complaint) {
  add_check({holds, shown}, [type = shown.type(), count = element_count(shown.shape()), subject = std::move(subject),
                             complaint = std::move(complaint)](const KernelCall& call) {
    const uint8_t* flags = call.operand<uint8_t>(0);
    const int64_t position = std::find(flags, flags + count, 0) - flags;
    if (position == count) return;
    fail(ErrorCode::kInvalidArgument, subject, " ", Tensor::borrow(type, call.operands[1]).text_at(position),
         position_text(position, type.shape), " ", complaint);
  });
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
