#include "base/strings.h"

#include <mutex>
#include <unordered_set>

#include "base/error.h"

namespace ongrad {

static_assert(sizeof(const std::string*) == 8);

Tensor tensor_of_strings(const Shape& shape, const std::vector<std::string>& strings) {
  static std::mutex mutex;
  static std::unordered_set<std::string> pool;
  require(element_count(shape) == std::ssize(strings), "there are ", strings.size(), " strings for the shape ", shape);
  Tensor tensor = Tensor::uninitialized({DType::kString, shape});
  const std::lock_guard lock(mutex);
  for (size_t i = 0; i < strings.size(); ++i) tensor.data<const std::string*>()[i] = &*pool.insert(strings[i]).first;
  return tensor;
}

std::vector<std::string> strings_of(const Tensor& tensor) {
  require(tensor.dtype() == DType::kString, "the tensor holds ", tensor.dtype(), ", not strings");
  std::vector<std::string> strings;
  for (const std::string* text : std::span(tensor.data<const std::string*>(), tensor.count())) strings.push_back(*text);
  return strings;
}

}  // namespace ongrad
