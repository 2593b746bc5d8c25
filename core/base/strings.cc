#include "base/strings.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "base/error.h"

namespace ongrad {
namespace {

static_assert(sizeof(const std::string*) == 8);

struct StringPool {
  std::mutex mutex;
  std::unordered_map<std::string, int64_t> holders;
};

/// The elements of a tensor, and a share in each text that it was made with.
class HeldStrings {
 public:
  explicit HeldStrings(const std::vector<std::string>& strings) : HeldStrings(strings.size()) {
    const std::lock_guard lock(pool_->mutex);
    for (const std::string& text : strings) {
      auto& [copy, holders] = *pool_->holders.try_emplace(text).first;
      ++holders;
      texts_.push_back(&copy);
    }
  }
  HeldStrings(const HeldStrings&) = delete;
  HeldStrings& operator=(const HeldStrings&) = delete;
  ~HeldStrings() {
    const std::lock_guard lock(pool_->mutex);
    for (const std::string* text : texts_) {
      const auto entry = pool_->holders.find(*text);
      if (--entry->second == 0) pool_->holders.erase(entry);
    }
  }

  std::byte* elements() {
    std::ranges::copy(texts_, reinterpret_cast<const std::string**>(elements_.get()));
    return elements_.get();
  }

 private:
  /// Once this has run, the destructor undoes whatever the other constructor does before it fails.
  explicit HeldStrings(size_t count) : elements_(allocate(count * sizeof(const std::string*))) {
    static const auto kPool = std::make_shared<StringPool>();
    pool_ = kPool;
    texts_.reserve(count);
  }

  std::shared_ptr<StringPool> pool_;
  std::shared_ptr<std::byte> elements_;
  std::vector<const std::string*> texts_;
};

}  // namespace

Tensor tensor_of_strings(const Shape& shape, const std::vector<std::string>& strings) {
  require(element_count(shape) == std::ssize(strings), "there are ", strings.size(), " strings for the shape ", shape);
  const auto held = std::make_shared<HeldStrings>(strings);
  return Tensor::over({DType::kString, shape}, {held, held->elements()});
}

std::vector<std::string> strings_of(const Tensor& tensor) {
  require(tensor.dtype() == DType::kString, "the tensor holds ", tensor.dtype(), ", not strings");
  std::vector<std::string> strings;
  for (const std::string* text : std::span(tensor.data<const std::string*>(), tensor.count())) strings.push_back(*text);
  return strings;
}

}  // namespace ongrad
