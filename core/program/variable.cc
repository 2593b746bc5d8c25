#include "program/variable.h"

#include <algorithm>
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
  if (const DeviceBytes* bytes = source.device_bytes(); bytes != nullptr && source.dtype() == value_.dtype()) {
    const std::scoped_lock lock(mutex_);
    if (Copy* copy = find_copy(bytes->device())) {
      copy->bytes->assign(*bytes);
      make_newest(copy);
      return count_write();
    }
  }
  if (source.dtype() == value_.dtype()) {
    std::memmove(value_.data(), source.data(), value_.byte_size());
  } else {
    cast_loop(source.dtype(), value_.dtype())(value_.data(), source.data(), nullptr, nullptr, value_.count());
  }
  outdate_copies();
  count_write();
}

void Variable::modify(const std::function<void(const Tensor&)>& change) {
  host_address(true);
  count_write();
  change(value_);
}

void Variable::write_zeros() {
  const std::scoped_lock lock(mutex_);
  if (newer_) {
    newer_->fill_with_zeros();
  } else {
    std::memset(value_.data(), 0, value_.byte_size());
    outdate_copies();
  }
  count_write();
}

void Variable::refresh(const Tensor& derived) {
  std::memcpy(value_.data(), derived.data(), value_.byte_size());
  outdate_copies();
}

const Tensor& Variable::as_argument() const {
  const std::scoped_lock lock(mutex_);
  return newer_ ? argument_ = Tensor::on_device(type(), newer_) : value_;
}

Variable::Copy* Variable::find_copy(const void* device) const {
  const auto found = std::ranges::find(copies_, device, [](const Copy& copy) { return copy.bytes->device(); });
  return found != copies_.end() ? &*found : nullptr;
}

void Variable::make_newest(Copy* copy) const {
  for (Copy& each : copies_) each.is_current = &each == copy;
  newer_ = copy != nullptr ? copy->bytes : nullptr;
}

void Variable::fetch() const {
  const std::scoped_lock lock(mutex_);
  if (newer_) newer_->download(value_.data());
  newer_ = nullptr;
}

void Variable::outdate_copies() const {
  const std::scoped_lock lock(mutex_);
  make_newest(nullptr);
}

DeviceBytes& Variable::copy_on(const void* device, const std::function<std::shared_ptr<DeviceBytes>()>& make) const {
  const std::scoped_lock lock(mutex_);
  if (const Copy* copy = find_copy(device)) return *copy->bytes;
  has_copies_ = true;
  return *copies_.emplace_back(Copy{make(), false}).bytes;
}

void Variable::use_on(const void* device, bool is_for_writing) const {
  const std::scoped_lock lock(mutex_);
  Copy* copy = find_copy(device);
  if (!copy->is_current) copy->bytes->upload(host_address(false));
  copy->is_current = true;
  if (is_for_writing) make_newest(copy);
}

}  // namespace ongrad
