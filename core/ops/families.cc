#include "ops/families.h"

#include "program/checks.h"

namespace ongrad {

int64_t integer_input(const Node& node, size_t index) {
  return concrete(cast(scalar_input(node, index), DType::kInt64)).to_ints()[0];
}

double number_input(const Node& node, size_t index) { return concrete(scalar_input(node, index)).number_at(0); }

int64_t count_attribute(const Node& node, std::string_view name) {
  const int64_t count = node.integer(name, 0);
  require(count >= 1 && count <= 1 << 30, name, " is ", count, "; expected 1 to 2^30");
  return count;
}

}  // namespace ongrad
