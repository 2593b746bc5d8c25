#include "program/variable.h"

#include <cstring>

#include "base/casts.h"
#include "base/error.h"

namespace ongrad {

void Variable::check_writable(const Tensor& source) const {
  const bool converts = is_float(source.dtype()) && is_float(value_.dtype());
  if (source.shape() != value_.shape() || (source.dtype() != value_.dtype() && !converts)) {
    fail(ErrorCode::kInvalidArgument, "cannot assign ", source.type(), " to ", in_quotes(name), ", which is ",
         value_.type());
  }
}

void Variable::write(const Tensor& source) {
  check_writable(source);
  if (source.dtype() == value_.dtype()) {
    std::memmove(value_.data(), source.data(), value_.byte_size());
  } else {
    cast_loop(source.dtype(), value_.dtype())(value_.data(), source.data(), nullptr, nullptr, value_.count());
  }
  count_write();
}

void Variable::modify(const std::function<void(const Tensor&)>& change) {
  count_write();
  change(value_);
}

void Variable::write_zeros() {
  std::memset(value_.data(), 0, value_.byte_size());
  count_write();
}

void Variable::refresh(const Tensor& derived) { std::memcpy(value_.data(), derived.data(), value_.byte_size()); }

}  // namespace ongrad
