// A stored tensor that outlives programs: a weight, an optimizer's slot, a running statistic. All access to its value
// is through the calls below, so that no caller depends on where or in what form a back end keeps it.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

class Variable {
 public:
  Variable(std::string name, Tensor value, DType file_dtype = {})
      : name(std::move(name)), dtype(is_half(file_dtype) ? file_dtype : value.dtype()), value_(std::move(value)) {}

  /// Of the value. It never changes.
  const TensorType& type() const { return value_.type(); }
  const Shape& shape() const { return value_.shape(); }
  int64_t count() const { return value_.count(); }

  /// The present value, in the host's memory. The caller must not change it, and the next write may.
  const Tensor& read() const {
    if (has_copies_) fetch();
    return value_;
  }
  /// Whether the value is still as small as its file has it. Asking moves nothing.
  bool is_compact() const { return bool{value_.compact()}; }
  /// The present value wherever it lies, as a plan's argument. It holds until the next write, or the next call of this.
  const Tensor& as_argument() const;
  /// Copies `source` in, converting between float dtypes.
  void write(const Tensor& source);
  void check_writable(const Tensor& source) const;
  /// The first write may allocate. After this it does not, so that several variables can change together or not at all.
  void reserve() const { value_.data(); }
  /// A write that `change` makes to the present value, in the host's memory.
  void modify(const std::function<void(const Tensor&)>& change);
  void write_zeros();
  /// For a value that is derived from another variable's: brings it up to date, which counts as no write.
  void refresh(const Tensor& derived);

  /// For a back end whose kernels work on the host's memory. The address may change until it is first asked for
  /// writing.
  std::byte* host_address(bool is_for_writing) const {
    if (has_copies_) fetch();
    if (has_copies_ && is_for_writing) outdate_copies();
    return is_for_writing ? value_.data() : const_cast<std::byte*>(value_.data_to_read());
  }
  /// For a back end with memory of its own. `make` allocates the copy, the first time. It lasts as long as the
  /// variable.
  DeviceBytes& copy_on(const void* device, const std::function<std::shared_ptr<DeviceBytes>()>& make) const;
  /// Brings that copy up to date, before a step uses it. One that is written is then the only one that is.
  void use_on(const void* device, bool is_for_writing) const;
  /// A plan calls this after it has assigned the variable.
  void count_write() { ++version_; }
  /// Rises with every write, which tells whoever derived something from the value that it is stale.
  uint64_t version() const { return version_; }

  const std::string name;
  /// What its readers take it for. If that is half precision, the value is float32, so that small updates add up.
  const DType dtype;
  /// Seldom or never written, so that tracers may fold it.
  bool is_constant = false;

 private:
  struct Copy {
    std::shared_ptr<DeviceBytes> bytes;
    bool is_current;
  };

  Copy* find_copy(const void* device) const;
  void make_newest(Copy* copy) const;
  /// Brings the host's value up to date.
  void fetch() const;
  /// The host's value has been written whole.
  void outdate_copies() const;

  const Tensor value_;
  // Reading may move the value, and several threads may read at once.
  mutable std::recursive_mutex mutex_;
  mutable std::atomic<bool> has_copies_ = false;
  mutable std::vector<Copy> copies_;
  mutable std::shared_ptr<DeviceBytes> newer_;  // the copy that has a write which the host's value lacks, if any
  mutable Tensor argument_;
  uint64_t version_ = 0;
};

using VariablePtr = std::shared_ptr<Variable>;

}  // namespace ongrad
