#include "model/state_dict.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.h"
#include "primitives/checks.h"
#include "primitives/views.h"
#include "program/evaluator.h"
#include "source/values.h"

namespace ongrad {
namespace {

using onnx::PathLayout;

/// The evaluator takes no half precision.
Tensor in_dtype_of(const Tensor& stored, const Tensor& given) {
  return is_float(given.dtype()) && is_float(stored.dtype()) ? converted(given, stored.dtype()) : given;
}

Tensor transposed(const Tensor& matrix) {
  Program program;
  return program.evaluator().evaluate(swap_last_axes(program.constant(matrix))).clone();
}

/// With the axes of size 1 that the stored tensor has. If they differ in more, it is left for the caller to refuse.
Tensor in_layout_of(const StoredTensor& stored, const Tensor& given) {
  const Tensor& value = stored.variable()->read();
  Tensor laid_out = in_dtype_of(value, given);
  if (stored.provenance().layout == PathLayout::kTransposed && laid_out.shape().size() == 2)
    return transposed(laid_out);
  Shape ours = value.shape();
  Shape theirs = laid_out.shape();
  std::erase(ours, 1);
  std::erase(theirs, 1);
  const bool needs_axes = ours == theirs && value.shape() != laid_out.shape() && !stored.provenance().paths.empty();
  return needs_axes ? Tensor::copy_of({laid_out.dtype(), value.shape()}, laid_out.data()) : laid_out;
}

bool has_same_elements(const Tensor& stored, const Tensor& given) {
  const Tensor elements = in_dtype_of(stored, given);
  return elements.dtype() == stored.dtype() && elements.count() == stored.count() &&
         source::is_same(stored, Tensor::borrow(stored.type(), elements.data()));
}

/// Without a record, a renamed matrix is taken for its layer's parameter. This shows that it was a multiple of that.
bool is_multiple_of(const Tensor& stored, const Tensor& given) {
  if (!is_float(stored.dtype()) || given.type() != stored.type() || source::is_uniform(stored)) return false;
  double ours = 0;
  double theirs = 0;
  double product = 0;
  for (int64_t i = 0; i < stored.count(); ++i) {
    ours += stored.number_at(i) * stored.number_at(i);
    theirs += given.number_at(i) * given.number_at(i);
    product += stored.number_at(i) * given.number_at(i);
  }
  return product * product > 0.999 * ours * theirs && std::abs(product / ours - 1) > 0.1;
}

/// Whether the file holds the model's own tensors, as one of ours does once its metadata is gone. A folded layer's
/// filters have the same name there as in a state_dict, but its bias does not.
bool is_keyed_by_names(const Model& model, const TensorFile& file) {
  const auto is_stored = [&](const auto& entry) {
    const Output tensor = model.graph().find(entry.first);
    return tensor && tensor.operation->variable;
  };
  const auto is_missing = [&](const StoredTensor& stored) {
    return stored.provenance().has_folded_batch_norm && !file.tensors.contains(stored.tensor.name());
  };
  return std::ranges::all_of(file.tensors, is_stored) && std::ranges::none_of(model.stored_tensors(), is_missing);
}

}  // namespace

TensorFile in_terms_of(const Model& model, const TensorFile& file, bool is_strict) {
  const bool is_by_name = is_keyed_by_names(model, file);
  std::unordered_multimap<std::string, const StoredTensor*> by_path;
  for (const StoredTensor& stored : model.stored_tensors()) {
    for (const std::string& path : stored.provenance().paths) by_path.emplace(path, &stored);
  }
  TensorFile renamed{{}, file.metadata, file.bytes};
  std::vector<std::pair<const StoredTensor*, Tensor>> of_followers;
  for (const auto& [key, given] : file.tensors) {
    const auto [first, last] = by_path.equal_range(key);
    if (first == last && !key.ends_with("num_batches_tracked")) renamed.tensors.emplace(key, given);
    for (auto entry = first; entry != last; ++entry) {
      const StoredTensor& stored = *entry->second;
      const std::string& name = stored.tensor.name();
      const bool is_folded = stored.provenance().layout == PathLayout::kFolded;
      if (stored.follows()) {
        if (!is_folded) of_followers.emplace_back(&stored, in_layout_of(stored, given));
      } else if (!is_folded) {
        const Tensor value = in_layout_of(stored, given);
        const Tensor& own = stored.variable()->read();
        require(name == key || stored.provenance().role != onnx::Role::kUnknown ||
                    !(is_multiple_of(own, value) || is_multiple_of(own, given)),
                "the exporter folded a factor and ", in_quotes(key), " into the tensor ", in_quotes(name),
                "; load the weights in PyTorch and export again");
        require(has_same_elements(renamed.tensors.emplace(name, value).first->second, value), in_quotes(key),
                " differs from another of ", quoted_list(stored.provenance().paths),
                ", which are one tensor in the model");
      } else if (is_by_name && name == key) {
        renamed.tensors[name] = given;
      } else if (has_same_elements(stored.variable()->read(), given)) {
        renamed.tensors[name] = stored.variable()->read();
      } else {
        require(!stored.is_parameter() && !is_strict, "the exporter folded ", in_quotes(key), " into the tensor ",
                in_quotes(name), stored.provenance().has_folded_batch_norm ? " with a BatchNorm" : "",
                "; load the weights in PyTorch and export again, or export with optimize=False");
      }
    }
  }
  // A file may have only one of two tied tensors, and either one.
  for (const auto& [stored, value] : of_followers) {
    renamed.tensors.emplace(stored->tensor.name(), value);
    if (value.shape().size() == 2)
      renamed.tensors.emplace(stored->tensor.operation->captures[0].name(), transposed(value));
  }
  return renamed;
}

}  // namespace ongrad
