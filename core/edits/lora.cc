#include "edits/lora.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"
#include "base/random.h"
#include "edits/branches.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "model/patterns.h"
#include "onnx/fields.h"
#include "onnx/wire.h"
#include "primitives/assembly.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/views.h"
#include "program/evaluator.h"

namespace ongrad {
namespace {

constexpr int64_t kMostRank = 4096;
constexpr int kOpsetWithPadsInput = 11;
constexpr std::string_view kStabilizedKey = "ongrad.rslora";

/// Of the matrix, its paths, its node and its bias. An adapter for other outputs than a node's has only its module.
std::vector<Strings> names_of(const Model& model, const std::vector<AdapterUse>& uses) {
  std::map<const Operation*, std::string> biases;
  for (const Operation* node : model.document().operations) {
    for (size_t i = 0; node->type == "Add" && node->inputs.size() == 2 && i < 2; ++i) {
      if (variable_behind(node->inputs[i])) biases[node->inputs[1 - i].operation] = node->inputs[i].name();
    }
  }
  ByTensor<Strings> paths;
  for (const StoredTensor& stored : model.stored_tensors()) paths[stored.tensor] = stored.provenance().paths;
  std::vector<Strings> names;
  for (const AdapterUse& use : uses) {
    const Site& site = use.site;
    const Outputs& inputs = site.node->inputs;
    Strings& own = names.emplace_back();
    if (use.is_whole()) {
      own = {site.weight(), site.node->name,
             inputs.size() > 2 && inputs[2] && !site.is_quantized ? inputs[2].name() : biases[site.result.operation]};
      std::ranges::copy(paths[site.chain.back()], std::back_inserter(own));
    }
    own.push_back(use.module);
    std::erase(own, "");
  }
  return names;
}

std::vector<AdapterUse> matching(const Model& model, const std::vector<AdapterUse>& uses, const Strings& targets) {
  require(!targets.empty(), "targets is an empty list");
  const std::vector<Strings> names = names_of(model, uses);
  std::set<size_t> chosen;
  for (const std::string& pattern : targets) {
    std::vector<size_t> found;
    std::set<const Operation*> in_parts;
    Strings all;
    for (size_t i = 0; i < uses.size(); ++i) {
      all.insert(all.end(), names[i].begin(), names[i].end());
      if (std::ranges::none_of(names[i], [&](const std::string& name) { return matches_name_or_part(name, pattern); }))
        continue;
      found.push_back(i);
      if (!uses[i].is_fused) in_parts.insert(uses[i].site.node);
    }
    if (found.empty()) refuse_pattern("matrix, bias or node of a MatMul, a Gemm or a convolution", pattern, all);
    for (const size_t i : found) {
      if (!uses[i].is_fused || !in_parts.contains(uses[i].site.node)) chosen.insert(i);
    }
  }
  std::vector<AdapterUse> result;
  for (const size_t i : chosen) result.push_back(uses[i]);
  return result;
}

std::string exact_name(Editor& editor, const std::string& name) {
  require(editor.free_name(name) == name, "the model already has a tensor named ", in_quotes(name));
  return name;
}

/// A starts as a fresh layer's weights do, and B at zero, so that nothing changes yet.
void add_adapter(Editor& editor, const AdapterUse& use, const LoraOptions& options, uint64_t key) {
  const Site& site = use.site;
  const DType dtype = site.matrix.dtype;
  const bool is_new_kind = reads_adapted_weights(*site.node) || site.is_quantized ||
                           is_from_branch(editor.node_that_made(site.result.name()));
  const onnx::Provenance base = use.is_whole() ? editor.provenance_of(site.weight()) : onnx::Provenance();
  const auto add = [&](std::string_view suffix, const Tensor& value, onnx::Mark mark) {
    onnx::TensorDraft tensor{exact_name(editor, text_of(use.stem, suffix)), dtype, value};
    set_mark(tensor, mark);
    if (options.is_stabilized && suffix == kLoraScale)
      onnx::write_metadata(tensor.unparsed, onnx::tensor_field::kMetadata, kStabilizedKey, "1");
    if (!base.paths.empty()) tensor.provenance.paths = {text_of(base.paths[0], suffix)};
    // Files of release 0.1.0 have one adapter for merged matrices, and none for a fused operator, a convolution,
    // a quantized matrix or a layer inside an If.
    if (base.restored == onnx::Restored::kCopy || is_new_kind) {
      tensor.provenance.restored = base.restored == onnx::Restored::kCopy ? base.restored : onnx::Restored::kAdapter;
      tensor.provenance.origin = text_of(base.origin, suffix);
    }
    editor.add_initializer(std::move(tensor));
  };
  const onnx::Mark mark = site.has_inputs_first() ? onnx::Mark::kTransposedAdapter : onnx::Mark::kAdapter;
  const Shape down = use.down_shape(options.rank);
  const auto rank = static_cast<double>(options.rank);
  add(kLoraDown, initial_weights(dtype, down, element_count(down) / options.rank, key), mark);
  add(kLoraUp, Tensor::filled({computing_dtype(dtype), use.up_shape(options.rank)}, 0), mark);
  add(kLoraScale,
      Tensor::filled({computing_dtype(dtype), {}}, options.alpha / (options.is_stabilized ? std::sqrt(rank) : rank)),
      onnx::Mark::kAddedConstant);
}

/// What the site's matrix gains is left * right * scale.
struct Factors {
  std::string left, right, scale;
};

/// `is_flipped`: whether the product takes the transpose of B A.
Factors factors_for(Editor& editor, const AdapterUse& use, bool is_flipped) {
  const Site& site = use.site;
  const auto stored = [&](std::string_view suffix) {
    std::string name = text_of(use.stem, suffix);
    const auto cast = std::ranges::find(site.chain, "Cast", [](Output step) { return step.operation->type; });
    const auto* dtype = cast != site.chain.end() ? find_attribute<int64_t>(cast->operation->attributes, "to") : nullptr;
    if (dtype != nullptr) name = editor.add("Cast", {name}, {{"to", *dtype}});
    if (site.has_filters() && suffix != kLoraScale) return editor.add("Flatten", {name});
    return is_flipped && suffix != kLoraScale ? editor.add("Transpose", {name}) : name;
  };
  Factors factors{stored(is_flipped ? kLoraDown : kLoraUp), stored(is_flipped ? kLoraUp : kLoraDown),
                  stored(kLoraScale)};
  const auto list = [&](const Ints& values) { return editor.add_constant("lora_columns", Tensor::of_ints(values)); };
  if (use.width < use.rows)
    factors.right =
        editor.add("Slice", {factors.right, list({use.first_row}), list({use.first_row + use.width}), list({1})});
  if (use.width < site.outputs())
    factors.right = editor.add(
        "Pad", {factors.right, list({0, use.first_output, 0, site.outputs() - use.first_output - use.width})});
  return factors;
}

/// Several adapters of one product act as one of their joint rank.
Factors joined(Editor& editor, const std::vector<Factors>& parts) {
  if (parts.size() == 1) return parts[0];
  Strings lefts, rights;
  for (const Factors& part : parts) {
    lefts.push_back(part.left);
    rights.push_back(editor.add("Mul", {part.right, part.scale}));
  }
  return {editor.add("Concat", lefts, {{"axis", int64_t{1}}}), editor.add("Concat", rights, {{"axis", int64_t{0}}}),
          ""};
}

void adapt(Editor& editor, const Site& site, const Factors& factors) {
  const auto& [left, right, scale] = factors;
  const std::string& result = site.result.name();
  if (reads_adapted_weights(*site.node)) {
    std::string change = editor.add("Mul", {editor.add("MatMul", {left, right}), scale});
    if (site.has_filters())
      change = editor.add("Reshape", {change, editor.add_constant("filter_shape", Tensor::of_ints(site.matrix.shape))});
    const std::string sum = exact_name(editor, text_of(result, kAdapted));
    editor.node_that_made(result).inputs[1] = sum;
    return editor.add_node({"Add", {site.chain.front().name(), change}, {sum}});
  }
  std::string data = site.data.name();
  if (transposes(*site.node, 1 - site.operand)) data = editor.add("Transpose", {data});
  const auto times = [&](const std::string& x, const std::string& matrix) {
    return editor.add("MatMul", site.operand == 1 ? Strings{x, matrix} : Strings{matrix, x});
  };
  std::string narrow = times(data, site.operand == 1 ? left : right);
  if (!scale.empty()) narrow = editor.add("Mul", {narrow, scale});
  if (const auto* alpha = find_attribute<float>(site.node->attributes, "alpha"); alpha != nullptr && *alpha != 1)
    narrow = editor.add("Mul", {narrow, editor.add_constant("alpha", site.matrix.dtype, *alpha)});
  const std::string change = times(narrow, site.operand == 1 ? right : left);
  const std::string unadapted = exact_name(editor, text_of(result, kUnadapted));
  editor.node_that_made(result).outputs = {unadapted};
  editor.add_node({"Add", {unadapted, change}, {result}});
}

/// The uses are all of one matrix.
Tensor merged_matrix(const Model& model, const std::vector<AdapterUse>& uses, bool has_inputs_first) {
  Program program;
  const Site& site = uses[0].site;
  const auto matrix = [](Value x) { return reshape(x, {x.dim(0), x.extent(1, x.rank())}); };
  Value sum = matrix(program.constant(site.chain.back().operation->follows_another()
                                          ? model.stored_value(site.weight())
                                          : site.chain.back().operation->variable->read()));
  std::set<std::string> merged;
  for (const AdapterUse& use : uses) {
    if (!merged.insert(use.stem).second) continue;
    const auto stored = [&](std::string_view suffix) {
      return program.constant(model.stored_value(text_of(use.stem, suffix)));
    };
    const bool is_part = use.width < use.rows || use.width < site.outputs();
    const Value up = matrix(stored(kLoraUp));
    const Value left = (is_part ? part(up, 0, use.first_row, use.width) : up) * stored(kLoraScale);
    const Value down = matrix(stored(kLoraDown));
    const Value change = has_inputs_first ? matmul(swap_last_axes(down), swap_last_axes(left)) : matmul(left, down);
    const Region region = is_part ? Region::along(sum.shape(), has_inputs_first ? 1 : 0, use.first_output, use.width)
                                  : Region::all_of(sum.shape());
    require(change.shape() == region.shape, "the adapter of ", in_quotes(site.weight()), " does not fit it");
    sum = add_to_region(sum, region, change);
  }
  return program.evaluator().evaluate(reshape(sum, site.matrix.shape));
}

/// Whether something other than these sites reads their matrix, as the lookup in a tied embedding does.
bool has_other_readers(const Model& model, const std::vector<AdapterUse>& uses) {
  std::set<const Operation*> chains;
  std::set<const Operation*> products;
  for (const AdapterUse& use : uses) {
    for (const Output step : use.site.chain) chains.insert(step.operation);
    products.insert(use.site.node);
  }
  const auto is_in_chain = [&](Output tensor) { return chains.contains(tensor.operation); };
  return std::ranges::any_of(model.outputs(), is_in_chain) ||
         std::ranges::any_of(model.document().operations, [&](const Operation* node) {
           const auto reads =
               std::ranges::count_if(node->inputs, is_in_chain) + std::ranges::count_if(node->captures, is_in_chain);
           return reads > (chains.contains(node) || products.contains(node) ? 1 : 0);
         });
}

void merge(Editor& editor, const Model& model, const std::vector<AdapterUse>& uses, bool has_inputs_first) {
  const Site& first = uses[0].site;
  require(!first.is_quantized, in_quotes(first.weight()),
          " is quantized, so merging its adapter would round the training away. Save the model with its adapters, or "
          "load them into the float model and merge there");
  const Tensor merged = merged_matrix(model, uses, has_inputs_first);
  if (!has_other_readers(model, uses)) return first.chain.back().operation->variable->write(merged);
  const std::string own = editor.add_weight(first.weight() + ".merged", first.matrix.dtype, merged, onnx::Mark::kNone);
  for (const AdapterUse& use : uses) {
    std::string operand = own;
    for (auto step = use.site.chain.rbegin() + 1; step != use.site.chain.rend(); ++step)
      operand = editor.add(step->operation->type, {operand}, editor.node_that_made(step->name()).attributes);
    editor.node_that_made(use.site.result.name()).inputs[use.site.operand] = operand;
  }
}

}  // namespace

ChooseAdapters adapters_matching(std::optional<Strings> targets) {
  return [targets = std::move(targets)](const Model& model, std::vector<AdapterUse> uses) {
    if (targets) return matching(model, uses, *targets);
    const auto has_filters = [](const AdapterUse& use) { return use.site.has_filters(); };
    if (!std::ranges::all_of(uses, has_filters)) std::erase_if(uses, has_filters);
    std::set<const Operation*> packable, packed;
    for (const AdapterUse& use : uses) {
      if (use.is_fused) packable.insert(use.site.node);
    }
    for (const AdapterUse& use : uses) {
      if (packable.contains(use.site.node) && is_fused_in_pytorch(model, use.module)) packed.insert(use.site.node);
    }
    std::erase_if(uses, [&](const AdapterUse& use) { return use.is_fused != packed.contains(use.site.node); });
    return uses;
  };
}

std::shared_ptr<Model> with_adapters(const Model& model, const LoraOptions& options, const ChooseAdapters& choose) {
  require(options.rank >= 1 && options.rank <= kMostRank, "rank is ", options.rank, "; expected 1 to ", kMostRank);
  require(options.alpha > 0 && options.alpha <= 65504, "alpha is ", options.alpha, "; expected above 0, up to 65504");
  const std::shared_ptr<Model> copy =
      with_flat_branches(at_opset(model, kOpsetWithBroadcasting), Flatten::kThoseWithLayers);
  require(!adapter_scale(*copy), "the model already has adapters; merge them first");
  std::vector<AdapterUse> uses = possible_adapters(*copy);
  require(!uses.empty(), "the model has no MatMul, Gemm, fused Attention or convolution with weights to adapt");
  uses = choose(*copy, std::move(uses));
  for (const AdapterUse& use : uses) {
    const int opset = !use.is_whole() ? kOpsetWithPadsInput : use.site.has_filters() ? kOpsetWithIntegerConstants : 0;
    if (copy->opset() < opset) return with_adapters(*at_opset(model, opset), options, choose);
  }
  Editor editor(*copy);
  std::map<std::string, bool> has_inputs_first;
  std::map<int, std::vector<const AdapterUse*>> by_node;
  for (const AdapterUse& use : uses) {
    if (has_inputs_first.try_emplace(use.stem, use.site.has_inputs_first()).second)
      add_adapter(editor, use, options, random_key(options.seed, has_inputs_first.size()));
    by_node[use.site.node->id].push_back(&use);
  }
  for (const auto& [id, own] : by_node) {
    std::vector<Factors> parts;
    for (const AdapterUse* use : own)
      parts.push_back(factors_for(editor, *use, has_inputs_first[use->stem] != use->site.is_transposed));
    adapt(editor, own[0]->site, joined(editor, parts));
  }
  return with_nested_branches(std::move(editor).finish());
}

std::shared_ptr<Model> with_merged_adapters(const Model& model) {
  const std::shared_ptr<Model> copy = with_flat_branches(model.copy(), Flatten::kThoseWithLayers);
  require(adapter_scale(*copy).has_value(), "the model has no adapters to merge");
  Editor editor(*copy);
  std::map<std::string, std::vector<AdapterUse>> by_weight;
  std::set<std::string> results;
  for (const AdapterUse& use : present_adapters(*copy)) {
    by_weight[use.site.weight()].push_back(use);
    results.insert(use.site.result.name());
  }
  auto marks = onnx::marks_in(editor.graph());
  for (const auto& [weight, uses] : by_weight)
    merge(editor, *copy, uses, marks[text_of(uses[0].stem, kLoraDown)] == onnx::Mark::kTransposedAdapter);
  for (const std::string& name : results) {
    if (name.ends_with(kAdapted)) {
      editor.node_that_made(name.substr(0, name.size() - kAdapted.size())).inputs[1] =
          editor.node_that_made(name).inputs[0];
    } else {
      const std::string result = name.substr(0, name.size() - kUnadapted.size());
      editor.node_that_made(result).outputs = {editor.free_name(result)};
      editor.node_that_made(name).outputs = {result};
    }
  }
  editor.drop_what_is_no_longer_needed();
  return with_nested_branches(std::move(editor).finish());
}

bool is_stabilized(const Model& model, const std::string& stem) {
  const std::vector<onnx::TensorDraft>& stored = model.document().draft.graph.initializers;
  const auto scale = std::ranges::find(stored, text_of(stem, kLoraScale), &onnx::TensorDraft::name);
  return scale != stored.end() &&
         !onnx::metadata_in(scale->unparsed, onnx::tensor_field::kMetadata, kStabilizedKey).empty();
}

}  // namespace ongrad
