#include "model/merged_weights.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "source/names.h"
#include "source/values.h"

namespace ongrad {
namespace {

/// Two uses of one layer read the same weights throughout, and those are not all uniform.
bool is_one_layer_used_again(const Operations& readers) {
  return std::ranges::any_of(readers.front()->inputs, [&](Output input) {
    const VariablePtr other = variable_behind(input);
    const auto reads_it = [&](const Operation* reader) {
      return std::ranges::count(reader->inputs, other, variable_behind) > 0;
    };
    return other && !other->is_constant && std::ranges::all_of(readers, reads_it) && !source::is_uniform(other->read());
  });
}

}  // namespace

Strings merged_weights(const Model& model) {
  if (source::exporter_of(model.document().draft) == source::Exporter::kTorchScript) return {};  // It leaves a trace.
  Strings names;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (!(stored.is_weight() || stored.is_merged_statistic) || stored.readers.size() < 2 ||
        stored.provenance().role != onnx::Role::kUnknown)
      continue;
    if (source::is_uniform(stored.variable()->read()) &&
        (stored.is_merged_statistic || !is_one_layer_used_again(stored.readers)))
      names.push_back(stored.tensor.name());
  }
  return names;
}

std::vector<Duplicate> duplicated_weights(const Model& model) {
  // A copy and a transpose both keep the count, the first element and the last.
  std::map<std::tuple<DType, int64_t, double, double>, std::vector<const Variable*>> originals;
  std::vector<Duplicate> duplicates;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const Variable& weight = *stored.variable();
    const Tensor& value = weight.read();
    if (!stored.reason.empty() || source::is_uniform(value) ||
        std::isnan(value.number_at(0) + value.number_at(value.count() - 1)))
      continue;
    auto& alike = originals[{weight.dtype, value.count(), value.number_at(0), value.number_at(value.count() - 1)}];
    const auto is_equal = [&](const Variable* other) { return source::is_same(other->read(), value); };
    const auto found = std::ranges::find_if(
        alike, [&](const Variable* other) { return is_equal(other) || source::is_transpose_of(value, other->read()); });
    if (found == alike.end()) {
      alike.push_back(&weight);
    } else {
      duplicates.push_back({weight.name, (*found)->name, !is_equal(*found)});
    }
  }
  return duplicates;
}

}  // namespace ongrad
