#include "edits/lora_sites.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.h"
#include "model/adapters.h"
#include "source/names.h"

namespace ongrad {
namespace {

bool is_convolution(const Operation& node) { return node.is_one_of({"Conv", "ConvTranspose", "FusedConv"}); }

int64_t integer_of(const Operation& node, std::string_view name, int64_t fallback = 0) {
  const auto* value = find_attribute<int64_t>(node.attributes, name);
  return value != nullptr ? *value : fallback;
}

/// The dtype of the stored floats that a node reads as this input. None if they are computed.
DType dtype_of_scales(const Operation& node, size_t index) {
  const VariablePtr scales = index < node.inputs.size() ? variable_behind(node.inputs[index]) : nullptr;
  return scales && is_float(scales->dtype) ? scales->dtype : DType{};
}

/// The site's dtype is that of the scales if it is quantized, and is otherwise left for the caller to judge.
std::optional<Site> stored_operand(const Operation& node, size_t operand, bool has_filters) {
  Site site{&node,        operand, {node.inputs[operand]}, transposes(node, operand), false, node.inputs[1 - operand],
            node.output()};
  while (site.chain.back() && !site.chain.back().operation->variable) {
    const Operation& step = *site.chain.back().operation;
    if (!step.is_one_of({"Identity", "Transpose", "Cast", "DequantizeLinear"}) || step.inputs.empty() ||
        (has_filters && step.type == "Transpose"))
      return std::nullopt;
    if (step.type == "DequantizeLinear") {
      site.is_quantized = true;
      site.matrix.dtype = static_cast<DType>(integer_of(step, "output_dtype"));
      if (site.matrix.dtype == DType{}) site.matrix.dtype = dtype_of_scales(step, 1);
    }
    const auto* order = find_attribute<Ints>(step.attributes, "perm");
    site.is_transposed ^= step.type == "Transpose" && (order == nullptr || *order != Ints{0, 1});
    site.chain.push_back(step.inputs[0]);
  }
  if (!site.chain.back()) return std::nullopt;
  const Variable& stored = *site.chain.back().operation->variable;
  site.matrix = {site.is_quantized ? site.matrix.dtype : stored.dtype, stored.shape()};
  return site;
}

bool is_usable(const std::optional<Site>& site, bool has_filters) {
  return site && site->data && site->result && is_float(site->matrix.dtype) && is_known(site->matrix.shape) &&
         (has_filters ? site->has_filters() && element_count(site->matrix.shape) > 0 : site->matrix.shape.size() == 2);
}

class SiteFinder {
 public:
  explicit SiteFinder(const Model& model) : model_(model) {
    for (const Operation* node : model.document().operations) {
      for (const Output input : node->inputs) readers_.emplace(input.operation, node);
      if (node->is_one_of({"GroupQueryAttention", "MultiHeadAttention"})) attentions_[node->marks.module] = node;
      modules_.insert(node->marks.module);
    }
    for (const StoredTensor& stored : model.stored_tensors()) paths_[stored.tensor] = stored.path();
  }

  /// With `are_adapted`, the sites that have adapters. Otherwise all.
  std::vector<AdapterUse> uses(bool are_adapted) const {
    const std::vector<bool> is_live = model_.graph().upstream_of(model_.outputs());
    std::vector<AdapterUse> all;
    for (const Operation* node : model_.document().operations) {
      if (!is_live[node->id] || node->inputs.size() < 2 || node->output_count() != 1 || !node->inputs[0] ||
          !node->inputs[1])
        continue;
      const Operation& weights = *node->inputs[1].operation;
      const bool reads_sum =
          reads_adapted_weights(*node) && node->inputs[1].name().ends_with(kAdapted) && weights.inputs.size() == 2;
      std::optional<Site> site = reads_sum ? stored_operand(weights, 0, is_convolution(*node)) : site_of(*node);
      if (!is_usable(site, is_convolution(*node)) ||
          (are_adapted && !reads_sum && !site->result.name().ends_with(kUnadapted)))
        continue;
      site->module = module_of(*node, *site);
      all.push_back({*site, site->weight(), site->module});
      add_packed_modules(*node, all);
    }
    add_split_modules(all);
    return all;
  }

 private:
  /// Null unless the node's result has one reader, of this type.
  const Operation* only_reader(const Operation* node, std::string_view type) const {
    const auto found = readers_.find(node);
    return node != nullptr && readers_.count(node) == 1 && found->second->type == type &&
                   found->second->output_count() == 1
               ? found->second
               : nullptr;
  }

  std::optional<Site> site_of(const Operation& node) const {
    if (node.is_one_of({"MatMul", "Gemm"}) || reads_adapted_weights(node)) {
      const std::optional<Site> site = stored_operand(node, 1, is_convolution(node));
      return is_usable(site, false) || reads_adapted_weights(node) ? site : stored_operand(node, 0, false);
    }
    const bool is_in_blocks = node.is_one_of({"MatMulNBits", "MatMulBnb4"});
    if (!is_in_blocks && !node.is_one_of({"MatMulInteger", "MatMulIntegerToFloat", "DynamicQuantizeMatMul"}))
      return std::nullopt;
    std::optional<Site> site = stored_operand(node, 1, false);
    if (!site) return site;
    site->is_quantized = true;
    site->matrix.dtype = node.type == "MatMulInteger"
                             ? DType::kFloat32
                             : dtype_of_scales(node, node.type == "MatMulIntegerToFloat" ? 3 : 2);
    if (is_in_blocks) {
      site->matrix.shape = {integer_of(node, "N", kUnknownDim), integer_of(node, "K", kUnknownDim)};
      site->is_transposed = integer_of(node, "transB", 1) != 0;
    } else if (node.type != "DynamicQuantizeMatMul") {
      // The adapter reads the floats before they are rounded, and adds to the product once that is scaled.
      const Operation& rounding = *site->data.operation;
      site->data = rounding.type == "DynamicQuantizeLinear" && !rounding.inputs.empty() ? rounding.inputs[0] : Output();
      const Operation* scaling = node.type == "MatMulInteger" ? only_reader(only_reader(&node, "Cast"), "Mul") : &node;
      site->result = scaling != nullptr ? scaling->output() : Output();
    }
    return site;
  }

  /// Null unless ONNX Runtime's model builder wrote the node, for the projections around one.
  const Operation* attention_beside(const Operation& node) const {
    const auto found = attentions_.find(std::string(source::module_of(node.marks.module)));
    return found != attentions_.end() && found->first.ends_with(".attn") ? found->second : nullptr;
  }

  std::string module_of(const Operation& node, const Site& site) const {
    const std::string& module = node.marks.module;
    if (attention_beside(node) != nullptr) {
      const std::string_view layer = source::module_of(source::module_of(module));
      // Of the builder's decoders only Phi-2 has an fc1, and its o_proj has another name in PyTorch.
      const bool is_dense = source::leaf_of(module) == "o_proj" && modules_.contains(text_of(layer, ".mlp.fc1"));
      return text_of(layer, ".self_attn.", is_dense ? "dense" : source::leaf_of(module));
    }
    const std::string& path = paths_.at(site.chain.back());
    const size_t end = path.rfind(".weight");
    return !module.empty() || end == std::string::npos ? module : path.substr(0, end);
  }

  static AdapterUse beside(const AdapterUse& whole, std::string_view leaf) {
    return {whole.site, text_of(whole.stem, ".", leaf), source::path_in(source::module_of(whole.module), leaf)};
  }

  /// After the last of `all`, which is for the node.
  void add_packed_modules(const Operation& node, std::vector<AdapterUse>& all) const {
    const Operation* attention = attention_beside(node);
    const AdapterUse whole = all.back();
    if (attention == nullptr || source::leaf_of(whole.module) != "qkv_proj" || whole.site.operand != 1) return;
    const int64_t heads = integer_of(*attention, "num_heads");
    const int64_t shared = integer_of(*attention, "kv_num_heads", heads);
    if (std::min(heads, shared) < 1 || std::max(heads, shared) > whole.rows || whole.rows % (heads + 2 * shared) != 0)
      return;
    all.back().is_fused = true;
    int64_t first = 0;
    for (const auto& [leaf, count] : {std::pair("q_proj", heads), {"k_proj", shared}, {"v_proj", shared}}) {
      AdapterUse& use = all.emplace_back(beside(whole, leaf));
      use.rows = use.width = whole.rows / (heads + 2 * shared) * count;
      use.first_output = std::exchange(first, first + use.width);
    }
  }

  /// The builder makes two products of a gate_up_proj.
  void add_split_modules(std::vector<AdapterUse>& all) const {
    for (size_t i = 0, count = attentions_.empty() ? 0 : all.size(); i < count; ++i) {
      if (source::leaf_of(all[i].module) != "gate_proj" || all[i].site.operand != 1) continue;
      const auto up = std::ranges::find(all, beside(all[i], "up_proj").module, &AdapterUse::module);
      if (up == all.end() || up->site.operand != 1 || up->site.matrix != all[i].site.matrix) continue;
      AdapterUse use = beside(all[i], "gate_up_proj");
      const Site second = up->site;
      use.rows *= 2;
      use.is_fused = true;
      all.push_back(use);
      use.site = second;
      use.first_row = use.width;
      all.push_back(use);
    }
  }

  const Model& model_;
  std::multimap<const Operation*, const Operation*> readers_;
  std::map<std::string, const Operation*> attentions_;  // by their modules
  std::set<std::string> modules_;
  ByTensor<std::string> paths_;
};

}  // namespace

Shape AdapterUse::down_shape(int64_t rank) const {
  Shape shape = site.matrix.shape;
  if (site.has_inputs_first()) shape[1] = shape[0];
  shape[0] = rank;
  return shape;
}

Shape AdapterUse::up_shape(int64_t rank) const {
  Shape shape{rows, rank};
  shape.resize(site.matrix.shape.size(), 1);
  return shape;
}

bool is_fused_in_pytorch(const Model& model, const std::string& module) {
  constexpr std::array<std::string_view, 5> kParts{"q_proj", "k_proj", "v_proj", "gate_proj", "up_proj"};
  const std::string& architecture = model.document().draft.architecture;
  return (architecture == "phi3" || architecture == "phi3v") && std::ranges::count(kParts, source::leaf_of(module)) > 0;
}

bool reads_adapted_weights(const Operation& node) {
  return is_convolution(node) || (node.type == "Attention" && node.domain == "com.microsoft");
}

bool transposes(const Operation& node, size_t operand) {
  return integer_of(node, operand == 0 ? "transA" : "transB") != 0;
}

std::vector<AdapterUse> all_adapters(const Model& model) {
  auto marks = onnx::marks_in(model.document().draft.graph);
  std::vector<AdapterUse> uses = SiteFinder(model).uses(false);
  std::erase_if(uses, [&](const AdapterUse& use) { return is_adapter(marks[use.site.weight()]); });
  return uses;
}

std::vector<AdapterUse> possible_adapters(const Model& model) {
  ByTensor<bool> is_weight;
  for (const StoredTensor& stored : model.stored_tensors())
    is_weight[stored.tensor] =
        stored.mark == onnx::Mark::kNone && (stored.reason.empty() || !is_float(stored.variable()->dtype));
  std::vector<AdapterUse> uses = all_adapters(model);
  std::erase_if(uses, [&](const AdapterUse& use) { return !is_weight[use.site.chain.back()]; });
  return uses;
}

std::vector<AdapterUse> present_adapters(const Model& model) {
  const auto has = [&](const std::string& stem) { return bool{model.graph().find(text_of(stem, kLoraDown))}; };
  std::vector<AdapterUse> uses = SiteFinder(model).uses(true);
  for (AdapterUse& use : uses) {
    // Release 0.1.0 gave one adapter to matrices that the exporter had merged.
    if (use.is_whole() && !has(use.stem))
      use.stem =
          std::ranges::find(model.stored_tensors(), use.site.chain.back(), &StoredTensor::tensor)->provenance().origin;
  }
  std::erase_if(uses, [&](const AdapterUse& use) { return !has(use.stem); });
  return uses;
}

}  // namespace ongrad
