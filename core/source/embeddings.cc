// Ties and padding rows, which only their values give away in a file without a record. Both are guesses.
#include <algorithm>
#include <bit>
#include <map>

#include "source/structure.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

bool looks_up_rows(Read read) {
  return is_node(*read.node, {"Gather"}, 2) && read.input == 0 &&
         onnx::attribute_of<int64_t>(*read.node, "axis", 0) == 0;
}

/// A matrix of which the record says nothing.
bool is_unrecorded_matrix(const DraftIndex& index, const TensorDraft& tensor) {
  return index.float_initializer(tensor.name) == &tensor && tensor.value.shape().size() == 2 &&
         tensor.provenance.role == onnx::Role::kUnknown;
}

bool is_zero_row(const Tensor& table, int64_t row) {
  const int64_t width = table.shape()[1];
  for (int64_t i = row * width; i < (row + 1) * width; ++i) {
    if (table.number_at(i) != 0) return false;
  }
  return true;
}

std::optional<int64_t> only_zero_row(const Tensor& table) {
  const int64_t rows = table.shape()[0];
  if (rows < 3 || table.shape()[1] < 2) return std::nullopt;
  const int64_t first = is_zero_row(table, 0) ? 0 : 1;
  if (!is_zero_row(table, first)) return std::nullopt;
  for (int64_t row = first + 1; row < rows; ++row) {
    if (is_zero_row(table, row)) return std::nullopt;
  }
  return first;
}

}  // namespace

void tie_transposes(const DraftIndex& index) {
  // A transpose keeps the first element and the last.
  using Key = std::tuple<DType, int64_t, int64_t, uint64_t, uint64_t>;
  const auto key_of = [](const TensorDraft& tensor, size_t first_axis) {
    const Tensor& value = tensor.value;
    return Key{tensor.dtype, value.shape()[first_axis], value.shape()[1 - first_axis],
               std::bit_cast<uint64_t>(value.number_at(0)),
               std::bit_cast<uint64_t>(value.number_at(value.count() - 1))};
  };
  const auto is_right_factor = [](Read read) { return read.node->type == "MatMul" && read.input == 1; };
  std::map<Key, std::pair<const TensorDraft*, bool>> originals;  // with whether each is a table
  std::vector<TensorDraft*> factors;
  for (TensorDraft& tensor : index.draft().graph.initializers) {
    if (!is_unrecorded_matrix(index, tensor) || tensor.provenance.stays_as_stored) continue;
    const std::vector<Read>& reads = index.reads(tensor.name);
    const bool is_table = std::ranges::any_of(reads, looks_up_rows);
    if (!is_table && std::ranges::any_of(reads, is_right_factor)) factors.push_back(&tensor);
    if (is_table || !is_named_by_an_exporter(tensor.name) || tensor.name.starts_with("onnx::MatMul"))
      originals.try_emplace(key_of(tensor, 0), &tensor, is_table);
  }
  for (TensorDraft* copy : factors) {
    const auto found = originals.find(key_of(*copy, 1));
    if (found == originals.end()) continue;
    const auto [original, is_table] = found->second;
    if (original->name.starts_with("onnx::") && original >= copy) continue;  // Of two such, the later follows.
    // Layers that start from the identity, or from one value, equal each other's transposes without being tied.
    if ((!is_table && !copy->name.starts_with("onnx::")) || !is_transpose_of(original->value, copy->value) ||
        is_uniform(copy->value) || is_same(original->value, copy->value))
      continue;
    copy->provenance.follows = original->name;
    copy->provenance.derivation = Derivation::kTranspose;
    copy->provenance.is_guess = true;
  }
}

void mark_padding_rows(const DraftIndex& index) {
  for (const TensorDraft& table : index.draft().graph.initializers) {
    const std::vector<Read>& reads = index.reads(table.name);
    if (!is_unrecorded_matrix(index, table) || std::ranges::none_of(reads, looks_up_rows)) continue;
    const std::optional<int64_t> row = only_zero_row(table.value);
    for (const Read read : reads) {
      if (!row || !looks_up_rows(read) || read.node->is_recorded) continue;
      read.node->marks.padding_row = row;
      read.node->marks.is_guess = true;
    }
  }
}

}  // namespace ongrad::source
