// Which parameter or buffer each read of a stored tensor was, by the exporter's record.
#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "source/names.h"
#include "source/recorded.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

using onnx::PathLayout;
using onnx::Role;

/// The exporter merges equal tensors of up to 1,024 elements. A record that claims more of a large one is wrong.
constexpr int64_t kMostMergedElements = 4096;

/// What a read says that a tensor is.
struct Claim {
  Role role = Role::kUnknown;
  Strings paths = {};
  PathLayout layout = PathLayout::kFolded;

  auto key() const { return std::tuple(role, paths, layout == PathLayout::kTransposed); }
};

Claim claim_of(const StateEntry& entry, PathLayout layout) {
  return {entry.is_parameter ? Role::kParameter : Role::kConstant, {entry.path}, layout};
}

/// For a tensor that the exporter named after the one operator that made it from a parameter or a buffer.
PathLayout layout_of_view(const TensorDraft& tensor, const Strings& sources) {
  const auto is_helper = [](const std::string& name) { return name.starts_with("val_"); };
  if (std::ranges::count_if(sources, std::not_fn(is_helper)) != 1) return PathLayout::kFolded;
  const std::string_view op = stem_of(tensor.name);
  if (tensor.value.shape().size() == 2 && (op == "t" || op == "numpy_t" || op == "permute" || op == "transpose"))
    return PathLayout::kTransposed;
  const bool keeps_order = op == "view" || op == "unsqueeze" || op == "squeeze" || op == "clone" ||
                           (op == "expand" && !tensor.value.shape().empty() && tensor.value.shape()[0] == 1);
  return keeps_order ? PathLayout::kSame : PathLayout::kFolded;
}

class Attribution {
 public:
  Attribution(DraftIndex& index, const Record& record) : index_(index), record_(record) {}

  void attribute(TensorDraft& tensor) {
    const Claim own = own_claim(tensor);
    const std::vector<Read>& reads = index_.reads(tensor.name);
    const bool may_split = tensor.value.count() <= kMostMergedElements && !tensor.provenance.stays_as_stored;
    std::vector<Claim> claims;
    for (const Read read : reads) claims.push_back(claim_by(read, tensor, own));
    const auto is_own = [&](const Claim& claim) { return claim.role == own.role && claim.paths == own.paths; };
    auto kept = std::ranges::find_if(claims, is_own);
    // The exporter keeps the first name of those that it merges. So a record in which no reader has it is stale.
    if (claims.empty() || (kept == claims.end() && own.role != Role::kUnknown)) return assign(tensor, own);
    if (kept == claims.end()) kept = claims.begin();
    assign(tensor, *kept);
    if (!may_split || std::ranges::all_of(claims, &Strings::empty, &Claim::paths)) return;
    std::map<decltype(own.key()), std::string> names{{kept->key(), tensor.name}};
    for (size_t i = 0; i < reads.size(); ++i) {
      const auto [named, is_new] = names.try_emplace(claims[i].key());
      if (is_new) named->second = add_copy(tensor, claims[i], i);
      if (named->second != tensor.name) index_.rewire(reads[i], named->second);
    }
  }

  /// A tied parameter has one name in the record of each node, and the name of each module in the signature.
  void add_aliases(TensorDraft& tensor, const std::unordered_set<std::string>& paths_in_use) const {
    Strings& paths = tensor.provenance.paths;
    if (tensor.provenance.role != Role::kParameter || paths.size() != 1) return;
    for (const Read read : index_.reads(tensor.name)) {
      const FxNode* fx = record_.fx_node(*read.node);
      if (fx == nullptr || (fx->op != "linear" && fx->op != "embedding") || paths.size() > 8) continue;
      const std::string alias = path_in(fx->module, leaf_of(paths[0]));
      if (record_.entry_at(alias) != nullptr && !paths_in_use.contains(alias) && std::ranges::count(paths, alias) == 0)
        paths.push_back(alias);
    }
  }

 private:
  /// By its name, or by what it was folded from.
  Claim own_claim(const TensorDraft& tensor) const {
    if (const StateEntry* entry = record_.entry_at(tensor.name)) return claim_of(*entry, PathLayout::kSame);
    const Strings* sources = record_.folded_from(tensor.name);
    if (sources == nullptr) return {};
    Claim parameters{Role::kParameter, {}, layout_of_view(tensor, *sources)};
    Claim buffers{Role::kConstant, {}, parameters.layout};
    for (const std::string& name : *sources) {
      if (const StateEntry* entry = record_.entry_at(name))
        (entry->is_parameter ? parameters : buffers).paths.push_back(name);
    }
    // A filler takes only its shape or its dtype from a parameter.
    if (is_named_as_a_filler(tensor.name)) return {Role::kConstant};
    return parameters.paths.empty() ? buffers : parameters;
  }

  Claim claim_by(Read read, const TensorDraft& tensor, const Claim& own) const {
    const FxNode* fx = record_.fx_node(*read.node);
    if (fx == nullptr) return in_module(read.node->marks.module, own).value_or(own);
    const FxArgument* argument = argument_behind(read, *fx);
    // A layer into which a BatchNorm was folded has the BatchNorm's record.
    if (argument == nullptr) return fx->is_batch_norm() || fx->refers_to(tensor.name) ? own : among_arguments(*fx, own);
    if (!argument->is_reference()) return {Role::kConstant};
    const std::string& reference = argument->references[0];
    if (const StateEntry* entry = record_.entry_referred_to(reference)) {
      const bool is_transposed = fx->op == "linear" && read.node->type == "MatMul" && read.input == 1;
      return claim_of(*entry, is_transposed ? PathLayout::kTransposed : PathLayout::kSame);
    }
    if (is_named_as_a_filler(reference)) return {Role::kConstant};
    return reference == tensor.name ? own : in_module(fx->module, own).value_or(own);
  }

  /// The tensors of that module that have the same names within it, as the layers of a fresh stack do.
  std::optional<Claim> in_module(const std::string& module, const Claim& own) const {
    Claim claim = own;
    for (std::string& path : claim.paths) {
      const StateEntry* entry = record_.entry_at(path = path_in(module, leaf_of(path)));
      if (entry == nullptr || entry->is_parameter != (own.role == Role::kParameter)) return std::nullopt;
    }
    return claim;
  }

  /// For an operator whose ONNX form we do not know: by the parameters and buffers among its arguments.
  Claim among_arguments(const FxNode& fx, Claim own) const {
    if (own.paths.empty()) return own;
    std::vector<const StateEntry*> entries;
    for (const FxArgument& argument : fx.arguments) {
      for (const std::string& reference : argument.references) {
        if (const StateEntry* entry = record_.entry_referred_to(reference)) entries.push_back(entry);
      }
    }
    if (entries.size() == 1 && own.paths.size() == 1) {
      const bool is_only_cast = fx.op == "index" || fx.op == "stft" || fx.op == "prelu";
      return claim_of(*entries[0], is_only_cast ? PathLayout::kSame : own.layout);
    }
    for (const StateEntry* entry : entries) {
      if (leaf_of(entry->path) == leaf_of(own.paths[0]))
        return in_module(std::string(module_of(entry->path)), own).value_or(own);
    }
    return entries.empty() ? in_module(fx.module, own).value_or(own) : own;
  }

  static void assign(TensorDraft& tensor, const Claim& claim) {
    onnx::Provenance& provenance = tensor.provenance;
    provenance.paths = claim.paths;
    provenance.layout = claim.paths.empty() ? PathLayout::kSame : claim.layout;
    provenance.role = claim.role;
    if (claim.role != Role::kConstant) return;
    provenance.reason = claim.paths.empty() ? "the exporter's record shows that it is no parameter"
                                            : "the exporter's record shows that it is a buffer";
  }

  std::string add_copy(const TensorDraft& original, const Claim& claim, size_t read) {
    const bool takes_path =
        claim.layout == PathLayout::kSame && !claim.paths.empty() && record_.entry_at(original.name) != nullptr;
    TensorDraft& copy = index_.add_initializer(
        onnx::merged_copy(original, index_.free_name(takes_path ? claim.paths[0] : original.name)));
    assign(copy, claim);
    copy.provenance.split_name = text_of(original.name, "_", read);
    return copy.name;
  }

  DraftIndex& index_;
  const Record& record_;
};

/// How the exporter made it from its one parameter, by the names that it gave to the steps.
Derivation derivation_in_record(const TensorDraft& tensor, const Record& record) {
  const Strings* sources = record.folded_from(tensor.name);
  if (sources == nullptr) return Derivation::kNone;
  Strings steps;
  for (const std::string& name : *sources) {
    if (!name.starts_with("val_") && name != tensor.provenance.paths[0]) steps.emplace_back(stem_of(name));
  }
  const std::string_view last = stem_of(tensor.name);
  const Tensor& value = tensor.value;
  if (last == "exp" && steps.empty() && all_elements(value, [](double x) { return x > 0 && std::isfinite(x); }))
    return Derivation::kExp;
  if (last == "neg" && steps == Strings{"exp"} &&
      all_elements(value, [](double x) { return x < 0 && std::isfinite(x); }))
    return Derivation::kNegatedExp;
  if ((last != "expand" && last != "repeat") || !steps.empty() || value.shape().size() < 2) return Derivation::kNone;
  const size_t row = value.byte_size() / value.shape()[0];
  const bool repeats =
      value.shape()[0] > 1 && std::equal(value.data() + row, value.data() + value.byte_size(), value.data());
  return repeats ? Derivation::kRepeatRows : Derivation::kNone;
}

Tensor parameter_behind(const Tensor& derived, Derivation derivation) {
  TensorType type = derived.type();
  if (derivation == Derivation::kRepeatRows) type.shape[0] = 1;
  Tensor parameter = Tensor::copy_of(type, derived.data());
  for (int64_t i = 0; derivation != Derivation::kRepeatRows && i < parameter.count(); ++i)
    set_float_at(parameter, i, std::log(std::abs(parameter.number_at(i))));
  return parameter;
}

}  // namespace

void attribute_recorded_tensors(DraftIndex& index, const Record& record) {
  Attribution attribution(index, record);
  for (TensorDraft& tensor : index.draft().graph.initializers) {
    if (index.float_initializer(tensor.name) == &tensor) attribution.attribute(tensor);
  }
  index.commit();
  std::unordered_set<std::string> paths;
  for (const TensorDraft& tensor : index.draft().graph.initializers)
    paths.insert(tensor.provenance.paths.begin(), tensor.provenance.paths.end());
  for (TensorDraft& tensor : index.draft().graph.initializers) attribution.add_aliases(tensor, paths);
}

void derive_recorded_tensors(DraftIndex& index, const Record& record) {
  const auto is_one_parameter = [&](const TensorDraft& tensor) {
    return tensor.provenance.role == Role::kParameter && !tensor.provenance.paths.empty() &&
           !tensor.provenance.stays_as_stored;
  };
  std::unordered_map<std::string, const TensorDraft*> parameters;
  for (const PathLayout layout : {PathLayout::kSame, PathLayout::kTransposed}) {
    for (const TensorDraft& tensor : index.draft().graph.initializers) {
      if (is_one_parameter(tensor) && tensor.provenance.layout == layout)
        parameters.emplace(tensor.provenance.paths[0], &tensor);
    }
  }
  for (TensorDraft& tensor : index.draft().graph.initializers) {
    onnx::Provenance& provenance = tensor.provenance;
    if (!is_one_parameter(tensor) || provenance.layout == PathLayout::kSame) continue;
    const std::string& path = provenance.paths[0];
    if (parameters.contains(path)) {
      const TensorDraft& original = *parameters[path];
      // Of a tensor that was computed in an unknown way, only the values can show that it is the transpose.
      const bool may_follow =
          provenance.layout == PathLayout::kTransposed
              ? original.provenance.layout == PathLayout::kSame
              : provenance.paths.size() == 1 && !is_same(original.value, tensor.value) && !is_uniform(tensor.value);
      if (!may_follow || original.dtype != tensor.dtype || !is_transpose_of(original.value, tensor.value)) continue;
      provenance.follows = original.name;
      provenance.derivation = Derivation::kTranspose;
      provenance.layout = original.provenance.layout == PathLayout::kSame ? PathLayout::kTransposed : PathLayout::kSame;
    } else if (provenance.paths.size() == 1) {
      provenance.derivation = derivation_in_record(tensor, record);
      if (provenance.derivation == Derivation::kNone) continue;
      TensorDraft parameter{index.free_name(path), tensor.dtype, parameter_behind(tensor.value, provenance.derivation)};
      parameter.provenance = {.paths = {path}, .role = Role::kParameter, .restored = onnx::Restored::kParameter};
      provenance.follows = parameters.emplace(path, &index.add_initializer(std::move(parameter))).first->second->name;
    }
  }
  index.commit();
}

Strings lost_parameters(const onnx::ModelDraft& draft, const Record& record) {
  std::unordered_set<std::string> found;
  for (const TensorDraft& tensor : draft.graph.initializers)
    found.insert(tensor.provenance.paths.begin(), tensor.provenance.paths.end());
  Strings lost;
  for (const StateEntry& entry : record.state()) {
    if (entry.is_parameter && !found.contains(entry.path)) lost.push_back(entry.path);
  }
  return lost;
}

}  // namespace ongrad::source
