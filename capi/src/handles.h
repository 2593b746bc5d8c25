// What the opaque handles are, and the checks that every entry point makes.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/tensor.h"
#include "data/data_loader.h"
#include "ongrad.h"

namespace ongrad {

class ArrayLoss;
class ArrayOptimizer;
class GraphOptimizer;
class Model;
class Tape;
class Trainer;

/// The start of every handle.
struct Handle {
  explicit Handle(const char* type_name) : type_name(type_name) {}
  virtual ~Handle() = default;

  const char* type_name;  // compared by address
  mutable std::atomic<int64_t> references = 1;
  /// Whose references count: its own, or for a part of a graph the graph's.
  const Handle* owner = this;
  std::atomic<bool> is_changing = false;  // See Change.
};

/// One reference to a handle, or null.
using Retained = std::shared_ptr<const Handle>;

inline Retained retained(const Handle* handle) {
  ongrad_retain(handle);
  return {handle, ongrad_release};
}

/// The ways in which one optimizer is used.
struct OptimizerUses {
  std::shared_ptr<GraphOptimizer> in_graphs;
  std::shared_ptr<ArrayOptimizer> on_arrays;
};

}  // namespace ongrad

#define ONGRAD_HANDLE(Name, Contents)                                                      \
  struct Name final : ongrad::Handle { /* NOLINT(*-macro-parentheses) */                   \
    static constexpr char kTypeName[] = #Name;                                             \
    explicit Name(Contents contents) : Handle(kTypeName), contents(std::move(contents)) {} \
    Contents contents;                                                                     \
  }

ONGRAD_HANDLE(ongrad_error, ongrad::Error);
ONGRAD_HANDLE(ongrad_buffer, std::string);
ONGRAD_HANDLE(ongrad_names, std::vector<std::string>);
ONGRAD_HANDLE(ongrad_tensor, ongrad::Tensor);
ONGRAD_HANDLE(ongrad_tensor_map, ongrad::NamedTensors);
ONGRAD_HANDLE(ongrad_model, std::shared_ptr<ongrad::Model>);
ONGRAD_HANDLE(ongrad_tape, std::shared_ptr<ongrad::Tape>);
ONGRAD_HANDLE(ongrad_batch, ongrad::Batch);
ONGRAD_HANDLE(ongrad_loader, std::shared_ptr<ongrad::DataLoader>);
ONGRAD_HANDLE(ongrad_optimizer, ongrad::OptimizerUses);
ONGRAD_HANDLE(ongrad_loss, std::shared_ptr<ongrad::ArrayLoss>);
ONGRAD_HANDLE(ongrad_list, std::vector<ongrad::Retained>);
ONGRAD_HANDLE(ongrad_trainer, std::shared_ptr<ongrad::Trainer>);

namespace ongrad {

/// The exception that is being handled, as an error object.
ongrad_error* current_error() noexcept;

template <class Body>
ongrad_error* guarded(const Body& body) noexcept {
  const ScopedFloatMode mode(ScopedFloatMode::Kind::kStandard);  // The host may trap, or round otherwise.
  try {
    body();
    return nullptr;
  } catch (...) {
    return current_error();
  }
}

/// What a handle holds.
template <class H>
auto& unwrap(H* handle) {
  require(handle != nullptr, "the ", H::kTypeName, " is NULL");
  require(handle->type_name == H::kTypeName, "a handle of another type was given for an ", H::kTypeName);
  require(!handle->is_changing.load(std::memory_order_relaxed), "another thread is changing the ", H::kTypeName);
  return handle->contents;
}

/// For the handles that have no lock. While it lives, another thread's use of one is an error, if it is seen in time.
class Change {
 public:
  template <class H>
  explicit Change(H* handle) : handle_(handle) {
    unwrap(handle);
    require(!handle->is_changing.exchange(true), "another thread is changing the ", H::kTypeName);
  }
  ~Change() { handle_->is_changing = false; }
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;

 private:
  Handle* handle_;
};

/// For a handle that may be of several types: null unless it is an H.
template <class H>
const H* handle_as(const void* handle) {
  const auto* base = static_cast<const Handle*>(handle);
  return base != nullptr && base->type_name == H::kTypeName ? static_cast<const H*>(base) : nullptr;
}

template <class H, class Contents>
Retained new_item(Contents contents) {
  return {new H(std::move(contents)), ongrad_release};
}

template <class T>
std::span<const T> array_of(const T* first, uint64_t count) {
  require(first != nullptr || count == 0, "an array of ", count, " items is NULL");
  return {first, count};
}

/// For a handle that holds a shared_ptr, and may be null.
template <class H>
auto shared_or_null(H* handle) {
  return handle != nullptr ? unwrap(handle) : nullptr;
}

inline Tensor tensor_or_none(const ongrad_tensor* tensor) { return tensor != nullptr ? unwrap(tensor) : Tensor(); }
inline ongrad_tensor* handle_or_null(const Tensor& tensor) { return tensor ? new ongrad_tensor(tensor) : nullptr; }

/// Where a result goes. Entry points ask for it first, so that a NULL is refused before anything changes.
template <class T>
T& destination(T* pointer) {
  require(pointer != nullptr, "the pointer for a result is NULL");
  return *pointer;
}

TensorType type_given(int32_t dtype, const int64_t* shape, uint64_t rank);
std::string required_text(const char* text, std::string_view name);
/// A path may hold any bytes that the system allows.
std::string required_path(const char* path);

inline std::string_view options_text(const char* options) { return options != nullptr ? options : ""; }

/// An entry point whose result is a new handle around `make()`.
template <class H, class Make>
ongrad_error* create(H** result, const Make& make) {
  return guarded([&] {
    H*& handle = destination(result);
    handle = new H(make());
  });
}

/// An entry point whose result is the plain value `get()`.
template <class T, class Get>
ongrad_error* answer(T* result, const Get& get) {
  return guarded([&] {
    T& value = destination(result);
    value = static_cast<T>(get());
  });
}

}  // namespace ongrad
