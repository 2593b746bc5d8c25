#include "program/variable.h"

#include <cstring>

#include "base/error.h"
#include "kernels/element_op.h"

namespace ongrad {

void Variable::check_assignable(const Tensor& source) const {
  const bool converts = is_float(source.dtype()) && is_float(value.dtype());
  if (source.shape() != value.shape() || (source.dtype() != value.dtype() && !converts)) {
    fail(ErrorCode::kInvalidArgument, "cannot assign ", source.type(), " to ", in_quotes(name), ", which is ",
         value.type());
  }
}

void Variable::assign(const Tensor& source) {
  check_assignable(source);
  if (source.dtype() == value.dtype()) {
    std::memmove(value.data(), source.data(), value.byte_size());
  } else {
    element_loop(ElementOp::kCast, source.dtype(), value.dtype())(value.data(), source.data(), nullptr, nullptr,
                                                                  value.count());
  }
  ++version;
}

}  // namespace ongrad
