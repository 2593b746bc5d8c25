#include "edits/lora.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/random.h"
#include "edits/branches.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "model/patterns.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/views.h"
#include "program/evaluator.h"

namespace ongrad {
namespace {

constexpr int64_t kMostRank = 4096;
/// A fused operator or a convolution reads the sum of its weights and the adapter, which has this suffix.
constexpr std::string_view kAdapted = "/with_lora";

/// A product of data and a stored matrix. Filters count as a matrix with a row for each position of their first axis.
struct Site {
  const Operation* node;
  size_t operand;
  Outputs chain;               // from the operand back to the stored tensor
  bool is_transposed = false;  // whether the product takes the transpose of what is stored

  const std::string& weight() const { return chain.back().name(); }
  const Variable& variable() const { return *chain.back().operation->variable; }
  /// Whether what is stored is [inputs, outputs].
  bool has_inputs_first() const { return !has_filters() && (operand == 1) != is_transposed; }
  bool has_filters() const { return variable().shape().size() > 2; }
};

bool is_fused_attention(const Operation& node) { return node.type == "Attention" && node.domain == "com.microsoft"; }

bool is_convolution(const Operation& node) { return node.is_one_of({"Conv", "ConvTranspose", "FusedConv"}); }
bool reads_adapted_weights(const Operation& node) { return is_fused_attention(node) || is_convolution(node); }

bool transposes(const Operation& node, size_t operand) {
  const auto* flag = find_attribute<int64_t>(node.attributes, operand == 0 ? "transA" : "transB");
  return flag != nullptr && *flag != 0;
}

std::optional<Site> site_at(const Operation& node, size_t operand, bool has_filters) {
  Site site{&node, operand, {node.inputs[operand]}, transposes(node, operand)};
  while (site.chain.back() && !site.chain.back().operation->variable) {
    const Operation& step = *site.chain.back().operation;
    if (!step.is_one_of({"Identity", "Transpose", "Cast"}) || step.inputs.empty() ||
        (has_filters && step.type == "Transpose"))
      return std::nullopt;
    const auto* order = find_attribute<Ints>(step.attributes, "perm");
    site.is_transposed ^= step.type == "Transpose" && (order == nullptr || *order != Ints{0, 1});
    site.chain.push_back(step.inputs[0]);
  }
  if (!site.chain.back() || !is_float(site.variable().dtype)) return std::nullopt;
  const Tensor& value = site.variable().read();
  return (has_filters ? site.has_filters() && value.count() > 0 : value.shape().size() == 2) ? std::optional(site)
                                                                                             : std::nullopt;
}

std::vector<Site> sites_in(const Model& model) {
  const std::vector<bool> is_live = model.graph().upstream_of(model.outputs());
  std::vector<Site> sites;
  for (const Operation* node : model.document().operations) {
    if (!is_live[node->id] || !(node->is_one_of({"MatMul", "Gemm"}) || reads_adapted_weights(*node)) ||
        node->inputs.size() < 2 || node->output_count() != 1 || !node->inputs[0] || !node->inputs[1])
      continue;
    std::optional<Site> site = site_at(*node, 1, is_convolution(*node));
    if (!site && !reads_adapted_weights(*node)) site = site_at(*node, 0, false);
    if (site) sites.push_back(*site);
  }
  return sites;
}

/// Of the matrix, its paths, its node and its bias.
std::vector<Strings> names_of(const Model& model, const std::vector<Site>& sites) {
  std::map<const Operation*, std::string> biases;
  for (const Operation* node : model.document().operations) {
    for (size_t i = 0; node->type == "Add" && node->inputs.size() == 2 && i < 2; ++i) {
      if (variable_behind(node->inputs[i])) biases[node->inputs[1 - i].operation] = node->inputs[i].name();
    }
  }
  ByTensor<Strings> paths;
  for (const StoredTensor& stored : model.stored_tensors()) paths[stored.tensor] = stored.provenance().paths;
  std::vector<Strings> names;
  for (const Site& site : sites) {
    const Outputs& inputs = site.node->inputs;
    names.push_back(
        {site.weight(), site.node->name, inputs.size() > 2 && inputs[2] ? inputs[2].name() : biases[site.node]});
    std::ranges::copy(paths[site.chain.back()], std::back_inserter(names.back()));
    std::erase(names.back(), "");
  }
  return names;
}

std::vector<Site> chosen_sites(const Model& model, const std::optional<Strings>& targets) {
  std::set<std::string> candidates;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.reason.empty() && stored.mark == onnx::Mark::kNone) candidates.insert(stored.tensor.name());
  }
  std::vector<Site> sites = sites_in(model);
  std::erase_if(sites, [&](const Site& site) { return !candidates.contains(site.weight()); });
  require(!sites.empty(), "the model has no MatMul, Gemm, fused Attention or convolution with weights to adapt");
  if (!targets) {
    if (!std::ranges::all_of(sites, &Site::has_filters)) std::erase_if(sites, std::mem_fn(&Site::has_filters));
    return sites;
  }
  require(!targets->empty(), "targets is an empty list");
  const std::vector<Strings> names = names_of(model, sites);
  std::set<const Operation*> chosen;
  for (const std::string& pattern : *targets) {
    bool has_match = false;
    Strings all;
    for (size_t i = 0; i < sites.size(); ++i) {
      all.insert(all.end(), names[i].begin(), names[i].end());
      if (std::ranges::none_of(names[i], [&](const std::string& name) { return matches_name_or_part(name, pattern); }))
        continue;
      chosen.insert(sites[i].node);
      has_match = true;
    }
    if (!has_match) refuse_pattern("matrix, bias or node of a MatMul, a Gemm or a convolution", pattern, all);
  }
  std::erase_if(sites, [&](const Site& site) { return !chosen.contains(site.node); });
  return sites;
}

std::string exact_name(Editor& editor, const std::string& name) {
  require(editor.free_name(name) == name, "the model already has a tensor named ", in_quotes(name));
  return name;
}

/// A starts as a fresh layer's weights do, and B at zero, so that nothing changes yet.
void add_adapter(Editor& editor, const Site& site, const LoraOptions& options, uint64_t key) {
  const DType dtype = site.variable().dtype;
  const Shape& shape = site.variable().shape();
  // For filters, the shapes are PEFT's: A has the kernel, and B is a convolution of one pixel.
  Shape down = site.has_inputs_first() ? Shape{shape[1], shape[0]} : shape;
  Shape up(shape.size(), 1);
  std::tie(up[0], up[1], down[0]) = std::tuple(int64_t{down[0]}, options.rank, options.rank);
  const bool is_new_kind =
      reads_adapted_weights(*site.node) || is_from_branch(editor.node_that_made(site.node->output().name()));
  const onnx::Provenance base = editor.provenance_of(site.weight());
  const auto add = [&](std::string_view suffix, const Tensor& value, onnx::Mark mark) {
    onnx::TensorDraft tensor{exact_name(editor, text_of(site.weight(), suffix)), dtype, value};
    set_mark(tensor, mark);
    if (!base.paths.empty()) tensor.provenance.paths = {text_of(base.paths[0], suffix)};
    // Files of release 0.1.0 have one adapter for merged matrices, and none for a fused operator, a convolution
    // or a layer inside an If.
    if (base.restored == onnx::Restored::kCopy || is_new_kind) {
      tensor.provenance.restored = base.restored == onnx::Restored::kCopy ? base.restored : onnx::Restored::kAdapter;
      tensor.provenance.origin = text_of(base.origin, suffix);
    }
    editor.add_initializer(std::move(tensor));
  };
  const onnx::Mark mark = site.has_inputs_first() ? onnx::Mark::kTransposedAdapter : onnx::Mark::kAdapter;
  add(kLoraDown, initial_weights(dtype, down, element_count(down) / options.rank, key), mark);
  add(kLoraUp, Tensor::filled({computing_dtype(dtype), up}, 0), mark);
  add(kLoraScale, Tensor::filled({computing_dtype(dtype), {}}, options.alpha / static_cast<double>(options.rank)),
      onnx::Mark::kAddedConstant);
}

/// `is_flipped`: whether the product takes the transpose of B A.
void adapt(Editor& editor, const Site& site, bool is_flipped) {
  const auto stored = [&](std::string_view suffix) {
    std::string name = text_of(site.weight(), suffix);
    const auto cast = std::ranges::find(site.chain, "Cast", [](Output step) { return step.operation->type; });
    const auto* dtype = cast != site.chain.end() ? find_attribute<int64_t>(cast->operation->attributes, "to") : nullptr;
    if (dtype != nullptr) name = editor.add("Cast", {name}, {{"to", *dtype}});
    if (site.has_filters() && suffix != kLoraScale) return editor.add("Flatten", {name});
    return is_flipped && suffix != kLoraScale ? editor.add("Transpose", {name}) : name;
  };
  const std::string left = stored(is_flipped ? kLoraDown : kLoraUp);
  const std::string right = stored(is_flipped ? kLoraUp : kLoraDown);
  if (reads_adapted_weights(*site.node)) {
    std::string change = editor.add("Mul", {editor.add("MatMul", {left, right}), stored(kLoraScale)});
    if (site.has_filters())
      change = editor.add("Reshape",
                          {change, editor.add_constant("filter_shape", Tensor::of_ints(site.variable().shape()))});
    const std::string sum = exact_name(editor, text_of(site.node->output().name(), kAdapted));
    editor.node_that_made(site.node->output().name()).inputs[1] = sum;
    return editor.add_node({"Add", {site.chain.front().name(), change}, {sum}});
  }
  std::string data = site.node->inputs[1 - site.operand].name();
  if (transposes(*site.node, 1 - site.operand)) data = editor.add("Transpose", {data});
  const auto times = [&](const std::string& x, const std::string& matrix) {
    return editor.add("MatMul", site.operand == 1 ? Strings{x, matrix} : Strings{matrix, x});
  };
  const std::string narrow = times(data, site.operand == 1 ? left : right);
  std::string scaled = editor.add("Mul", {narrow, stored(kLoraScale)});
  if (const auto* alpha = find_attribute<float>(site.node->attributes, "alpha"); alpha != nullptr && *alpha != 1)
    scaled = editor.add("Mul", {scaled, editor.add_constant("alpha", site.variable().dtype, *alpha)});
  const std::string change = times(scaled, site.operand == 1 ? right : left);
  const std::string& result = site.node->output().name();
  const std::string unadapted = exact_name(editor, text_of(result, kUnadapted));
  editor.node_that_made(result).outputs = {unadapted};
  editor.add_node({"Add", {unadapted, change}, {result}});
}

/// What the names of a matrix's adapter start with. Release 0.1.0 gave one adapter to matrices that were merged.
std::string adapter_of(const Model& model, const std::string& weight) {
  if (model.graph().find(text_of(weight, kLoraDown))) return weight;
  return std::ranges::find(model.stored_tensors(), model.graph().find(weight), &StoredTensor::tensor)
      ->provenance()
      .origin;
}

Tensor merged_matrix(const Model& model, const std::string& weight, bool has_inputs_first) {
  Program program;
  const auto stored = [&](std::string_view suffix) {
    return program.constant(model.stored_value(text_of(adapter_of(model, weight), suffix)));
  };
  const auto matrix = [](Value x) { return reshape(x, {x.dim(0), x.extent(1, x.rank())}); };
  const Value change = matmul(matrix(stored(kLoraUp)), matrix(stored(kLoraDown))) * stored(kLoraScale);
  const Value old = program.constant(model.stored_value(weight));
  return program.evaluator().evaluate(old + reshape(has_inputs_first ? swap_last_axes(change) : change, old.shape()));
}

/// Whether something other than these sites reads their matrix, as the lookup in a tied embedding does.
bool has_other_readers(const Model& model, const std::vector<Site>& sites) {
  std::set<const Operation*> chains;
  std::set<const Operation*> products;
  for (const Site& site : sites) {
    for (const Output step : site.chain) chains.insert(step.operation);
    products.insert(site.node);
  }
  const auto is_in_chain = [&](Output tensor) { return chains.contains(tensor.operation); };
  return std::ranges::any_of(model.outputs(), is_in_chain) ||
         std::ranges::any_of(model.document().operations, [&](const Operation* node) {
           const auto reads =
               std::ranges::count_if(node->inputs, is_in_chain) + std::ranges::count_if(node->captures, is_in_chain);
           return reads > (chains.contains(node) || products.contains(node) ? 1 : 0);
         });
}

void merge(Editor& editor, const Model& model, const std::vector<Site>& sites, bool has_inputs_first) {
  const std::string& weight = sites[0].weight();
  const Tensor merged = merged_matrix(model, weight, has_inputs_first);
  if (!has_other_readers(model, sites)) return sites[0].chain.back().operation->variable->write(merged);
  const std::string own = editor.add_weight(weight + ".merged", sites[0].variable().dtype, merged, onnx::Mark::kNone);
  for (const Site& site : sites) {
    std::string operand = own;
    for (auto step = site.chain.rbegin() + 1; step != site.chain.rend(); ++step)
      operand = editor.add(step->operation->type, {operand}, editor.node_that_made(step->name()).attributes);
    editor.node_that_made(site.node->output().name()).inputs[site.operand] = operand;
  }
}

}  // namespace

std::shared_ptr<Model> with_adapters(const Model& model, const LoraOptions& options) {
  require(options.rank >= 1 && options.rank <= kMostRank, "rank is ", options.rank, "; expected 1 to ", kMostRank);
  require(options.alpha > 0 && options.alpha <= 65504, "alpha is ", options.alpha, "; expected above 0, up to 65504");
  const std::shared_ptr<Model> copy =
      with_flat_branches(at_opset(model, kOpsetWithBroadcasting), Flatten::kThoseWithLayers);
  require(!adapter_scale(*copy), "the model already has adapters; merge them first");
  const std::vector<Site> sites = chosen_sites(*copy, options.targets);
  if (copy->opset() < kOpsetWithIntegerConstants && std::ranges::any_of(sites, &Site::has_filters))
    return with_adapters(*at_opset(model, kOpsetWithIntegerConstants), options);
  Editor editor(*copy);
  std::map<std::string, bool> has_inputs_first;
  for (const Site& site : sites) {
    const auto [layout, is_new] = has_inputs_first.try_emplace(site.weight(), site.has_inputs_first());
    if (is_new) add_adapter(editor, site, options, random_key(options.seed, has_inputs_first.size()));
    adapt(editor, site, layout->second != site.is_transposed);
  }
  return with_nested_branches(std::move(editor).finish());
}

std::shared_ptr<Model> with_merged_adapters(const Model& model) {
  const std::shared_ptr<Model> copy = with_flat_branches(model.copy(), Flatten::kThoseWithLayers);
  require(adapter_scale(*copy).has_value(), "the model has no adapters to merge");
  Editor editor(*copy);
  std::map<std::string, std::vector<Site>> by_weight;
  for (const Site& site : sites_in(*copy)) {
    if (site.node->output().name().ends_with(kUnadapted)) by_weight[site.weight()].push_back(site);
  }
  Operations fused;
  for (const Operation* node : copy->document().operations) {
    const Output sum = reads_adapted_weights(*node) && node->inputs.size() > 1 ? node->inputs[1] : Output();
    if (!sum || !sum.name().ends_with(kAdapted) || sum.operation->inputs.empty()) continue;
    if (const std::optional<Site> site = site_at(*sum.operation, 0, is_convolution(*node)))
      by_weight[site->weight()].push_back(*site);
    fused.push_back(node);
  }
  auto marks = onnx::marks_in(editor.graph());
  for (const auto& [weight, sites] : by_weight) {
    merge(editor, *copy, sites, marks[text_of(adapter_of(*copy, weight), kLoraDown)] == onnx::Mark::kTransposedAdapter);
    for (const Site& site : sites) {
      const std::string& unadapted = site.node->output().name();
      if (!unadapted.ends_with(kUnadapted)) continue;
      const std::string result = unadapted.substr(0, unadapted.size() - kUnadapted.size());
      editor.node_that_made(result).outputs = {editor.free_name(result)};
      editor.node_that_made(unadapted).outputs = {result};
    }
  }
  for (const Operation* node : fused)
    editor.node_that_made(node->output().name()).inputs[1] = editor.node_that_made(node->inputs[1].name()).inputs[0];
  editor.drop_what_is_no_longer_needed();
  return with_nested_branches(std::move(editor).finish());
}

}  // namespace ongrad
