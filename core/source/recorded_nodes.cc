// What each node did before the exporter optimized the graph, by the exporter's record.
#include <algorithm>
#include <map>

#include "base/text.h"
#include "source/batch_norm.h"
#include "source/names.h"
#include "source/recorded.h"

namespace ongrad::source {
namespace {

bool is_convolution(const FxNode& fx) { return fx.op.starts_with("conv") && !fx.op.starts_with("convert"); }

/// For each input of the ONNX node, the position of its argument. Empty if the pair of operators is not known.
Ints argument_positions(const NodeDraft& node, const FxNode& fx) {
  constexpr int64_t kNoArgument = INT32_MAX;
  const auto is = [&](std::string_view op, std::string_view type) { return fx.op == op && node.type == type; };
  if (is("linear", "Gemm") || is("instance_norm", "InstanceNormalization") || is("where", "Where")) return {0, 1, 2};
  if (is_convolution(fx) && is_node(node, {"Conv", "ConvTranspose"})) return {0, 1, 2};
  if (is("addmm", "Gemm")) return {1, 2, 0};
  if (is("layer_norm", "LayerNormalization") || is("group_norm", "GroupNormalization")) return {0, 2, 3};
  if (is("rms_norm", "RMSNormalization")) return {0, 2};
  if (is("group_norm", "InstanceNormalization")) return {0, kNoArgument, kNoArgument};
  if (is("linear", "Add") || is("group_norm", "Mul")) return {-1, 2};
  if (is("group_norm", "Add")) return {-1, 3};
  if (fx.is_batch_norm() && node.type == "BatchNormalization") return {0, 1, 2, 3, 4};
  const bool is_binary = is("linear", "MatMul") || is("matmul", "MatMul") || is("mm", "MatMul") ||
                         is("bmm", "MatMul") || is("embedding", "Gather") || is("add", "Add") || is("sub", "Sub") ||
                         is("mul", "Mul") || is("div", "Div") || is("pow", "Pow") || is("maximum", "Max") ||
                         is("minimum", "Min");
  return is_binary ? Ints{0, 1} : Ints();
}

bool is_detached(const std::string& reference) { return stem_of(reference) == "detach"; }

/// Whether it is another operator that leaves no node.
bool is_dropped(const std::string& reference) {
  const std::string_view op = stem_of(reference);
  return op == "clone" || op == "alias" || op == "_to_copy" || op == "dropout";
}

/// What the record calls the tensor that is read. Null if it does not tell.
const std::string* reference_behind(Read read, const FxNode& fx) {
  const Strings& listed = fx.argument(0).references;
  if (read.node->type == "Concat" && listed.size() == read.node->inputs.size()) return &listed[read.input];
  const FxArgument* argument = argument_behind(read, fx);
  return argument != nullptr && argument->is_reference() ? argument->references.data() : nullptr;
}

Strings references_in(const FxNode& fx) {
  Strings references;
  for (const FxArgument& argument : fx.arguments)
    references.insert(references.end(), argument.references.begin(), argument.references.end());
  return references;
}

/// The exporter drops `detach`, so the node reads the tensor before it, while its record still names it.
void mark_detached_inputs(const DraftIndex& index, const Record& record, NodeDraft& node, const FxNode& fx) {
  if (fx.op == "detach" && is_node(node, {"Identity"})) return node.marks.detached_inputs.push_back(0);
  const Strings references = references_in(fx);
  if (std::ranges::none_of(references, is_detached)) return;
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    const NodeDraft* producer = index.producer(node.inputs[i]);
    const FxNode* source = producer != nullptr ? record.fx_node(*producer) : nullptr;
    const bool is_own_step = source != nullptr && source->name == fx.name;
    if (node.inputs[i].empty() || (is_own_step && fx.op != "stack")) continue;
    const std::string* reference = reference_behind({&node, i}, fx);
    const bool is_unnamed = argument_behind({&node, i}, fx) == nullptr && source != nullptr && !is_own_step &&
                            !fx.refers_to(source->name) && std::ranges::none_of(references, is_dropped);
    if (reference != nullptr ? is_detached(*reference) : is_unnamed)
      node.marks.detached_inputs.push_back(static_cast<int64_t>(i));
  }
}

void mark_padding_row(const DraftIndex& index, NodeDraft& node, const FxNode& fx) {
  const Tensor table = is_node(node, {"Gather"}, 2) ? index.constant(node.inputs[0]) : Tensor();
  const double row = fx.argument(2).number().value_or(-1);
  if (table && table.shape().size() == 2 && row >= 0 && row < static_cast<double>(table.shape()[0]))
    node.marks.padding_row = static_cast<int64_t>(row);
}

const StateEntry* entry_in(const FxArgument& argument, const Record& record) {
  return argument.is_reference() ? record.entry_referred_to(argument.references[0]) : nullptr;
}

/// The exporter drops a bias of zeros.
void restore_bias(DraftIndex& index, NodeDraft& node, const StateEntry* bias) {
  if (!is_node(node, {"Conv", "ConvTranspose", "Gemm"}, 2) || !input_name(node, 2).empty()) return;
  const TensorDraft* weights = index.float_initializer(node.inputs[1]);
  if (bias == nullptr || !bias->is_parameter || weights == nullptr) return;
  const int64_t channels = output_channels(node, weights->value);
  if (channels == 0) return;
  const TensorDraft* restored = index.initializer(bias->path);  // A layer may be applied twice.
  if (restored == nullptr) {
    TensorDraft tensor{index.free_name(bias->path), weights->dtype,
                       Tensor::filled({weights->value.dtype(), {channels}}, 0)};
    tensor.provenance = {.paths = {bias->path},
                         .role = onnx::Role::kParameter,
                         .restored = onnx::Restored::kBias,
                         .origin = weights->name};
    restored = &index.add_initializer(std::move(tensor));
  }
  if (restored->provenance.restored == onnx::Restored::kBias && restored->dtype == weights->dtype &&
      restored->value.count() == channels)
    index.rewire({&node, 2}, restored->name);
}

/// The arguments are the input, the scale, the bias, the mean, the variance, and at the end the momentum and epsilon.
void restore_recorded_batch_norm(DraftIndex& index, const Record& record, NodeDraft& node, const FxNode& fx) {
  if (fx.arguments.size() < 7) return;
  FoldedBatchNorm norm;
  for (size_t i = 0; i < norm.paths.size(); ++i) {
    if (const StateEntry* entry = entry_in(fx.arguments[i + 1], record)) norm.paths[i] = entry->path;
  }
  const double momentum = fx.arguments.end()[-2].number().value_or(-1);
  const double epsilon = fx.arguments.back().number().value_or(-1);
  if (momentum > 0 && momentum <= 1) norm.momentum = momentum;  // 0 stands for PyTorch's cumulative average.
  if (epsilon > 0 && epsilon < 0.5) norm.epsilon = epsilon;
  restore_batch_norm(index, node, norm);
}

class NodeSplitting {
 public:
  NodeSplitting(DraftIndex& index, const Record& record) : index_(index), record_(record) {
    std::unordered_set<const StateEntry*> mentioned;
    for (const NodeDraft* node : index.nodes()) {
      const FxNode* fx = record.fx_node(*node);
      if (fx == nullptr) continue;
      fx_names_.insert(fx->name);
      for (const FxArgument& argument : fx->arguments) mentioned.insert(entry_in(argument, record));
    }
    for (const StateEntry& entry : record.state()) {
      if (entry.is_parameter && !mentioned.contains(&entry) && leaf_of(entry.path) == "weight")
        unmentioned_[std::string(module_of(module_of(entry.path)))].emplace_back(module_of(entry.path));
    }
  }

  /// A Split of a packed parameter, as in cross-attention, has no record. Its readers tell whose it is.
  void split_by_readers(NodeDraft& node) {
    std::map<std::string, Strings> outputs;
    for (size_t i = 0; i < node.outputs.size(); ++i) {
      for (const Read read : index_.reads(node.outputs[i])) {
        const FxNode* fx = record_.fx_node(*read.node);
        if (fx == nullptr) continue;
        if (outputs.empty()) {
          outputs[node.marks.module = fx->module] = node.outputs;
        } else if (!outputs.contains(fx->module)) {
          outputs[fx->module] = duplicate(node, fx->module);
        }
        if (fx->module != node.marks.module) index_.rewire(read, outputs[fx->module][i]);
      }
    }
  }

  /// Equal layers on one input, such as the fresh LayerNorms of a parallel residual block, become one node. Their
  /// modules are those beside this one that no node mentions.
  void split_layer(NodeDraft& node, const FxNode& fx) {
    const Strings& siblings = unmentioned_[std::string(module_of(fx.module))];
    const auto twins = reads_of_twins(node, fx);
    if (twins.size() != siblings.size()) return;
    auto module = siblings.begin();
    for (const auto& [twin, reads] : twins) give_own_node(reads, node, *module++);
  }

  /// The same operator on a tensor and on its detached form becomes one node too.
  void split_detached(NodeDraft& node, const FxNode& fx) {
    for (const auto& [twin, reads] : reads_of_twins(node, fx)) give_own_node(reads, node, fx.module);
  }

 private:
  /// The readers of a node that was merged into this one still name it. They are listed by that name, in its order.
  std::map<std::pair<size_t, std::string>, std::vector<Read>> reads_of_twins(const NodeDraft& node,
                                                                             const FxNode& fx) const {
    std::map<std::pair<size_t, std::string>, std::vector<Read>> twins;
    for (const Read read : index_.reads(node.outputs[0])) {
      const FxNode* reader = record_.fx_node(*read.node);
      if (reader == nullptr) continue;
      const std::string* reference = reference_behind(read, *reader);
      if (reference == nullptr && reader->argument(0).is_reference()) reference = reader->argument(0).references.data();
      if (reference != nullptr && stem_of(*reference) == stem_of(fx.name) && !fx_names_.contains(*reference))
        twins[{reference->size(), *reference}].push_back(read);
    }
    return twins;
  }

  void give_own_node(const std::vector<Read>& reads, const NodeDraft& node, const std::string& module) {
    const std::string output = duplicate(node, module)[0];
    for (const Read read : reads) index_.rewire(read, output);
  }

  Strings duplicate(const NodeDraft& node, const std::string& module) {
    NodeDraft copy{node.type, node.inputs, {}, node.attributes};
    for (const std::string& name : node.outputs) copy.outputs.push_back(name.empty() ? name : index_.free_name(name));
    copy.marks.module = module;
    copy.merged_with = node.outputs[0];
    index_.insert_after(node, copy);
    return copy.outputs;
  }

  DraftIndex& index_;
  const Record& record_;
  std::unordered_set<std::string> fx_names_;
  std::unordered_map<std::string, Strings> unmentioned_;  // modules with a weight that no node reads, by their parent
};

}  // namespace

const FxArgument* argument_behind(Read read, const FxNode& fx) {
  const Ints positions = read.node->domain.empty() ? argument_positions(*read.node, fx) : Ints();
  return read.input < positions.size() && positions[read.input] >= 0 ? &fx.argument(positions[read.input]) : nullptr;
}

void split_recorded_nodes(DraftIndex& index, const Record& record) {
  constexpr size_t kMostParts = 4;
  NodeSplitting splitting(index, record);
  for (NodeDraft& node : index.draft().graph.nodes) {
    const FxNode* fx = record.fx_node(node);
    const bool is_split = is_node(node, {"Split"}) && node.outputs.size() <= kMostParts && node.inputs.size() <= 2 &&
                          node.attributes.size() <= 2;
    const bool is_layer = is_node(node, {"Conv", "Gemm", "LayerNormalization"}, 2);
    const TensorDraft* parameter =
        is_split || is_layer ? index.float_initializer(node.inputs[is_split ? 0 : 1]) : nullptr;
    if (parameter != nullptr && !parameter->provenance.stays_as_stored && record.entry_at(parameter->name) != nullptr) {
      if (is_split && fx == nullptr) splitting.split_by_readers(node);
      if (is_layer && fx != nullptr) splitting.split_layer(node, *fx);
    } else if (fx != nullptr && node.attributes.size() <= 1 &&
               is_node(node, {"Exp", "Gelu", "LogSoftmax", "Relu", "Sigmoid", "Softmax", "Softplus", "Tanh"}) &&
               std::ranges::any_of(references_in(*fx), is_detached)) {
      splitting.split_detached(node, *fx);
    }
  }
  index.commit();
}

void restore_recorded_nodes(DraftIndex& index, const Record& record) {
  for (NodeDraft* node : index.nodes()) {
    const FxNode* fx = record.fx_node(*node);
    if (!node->merged_with.empty()) restore_bias(index, *node, record.entry_at(path_in(node->marks.module, "bias")));
    if (fx == nullptr) continue;
    node->is_recorded = true;
    node->marks.module = fx->module;
    mark_detached_inputs(index, record, *node, *fx);
    if (fx->op == "embedding") mark_padding_row(index, *node, *fx);
    if (const FxArgument* bias = argument_behind({node, 2}, *fx)) restore_bias(index, *node, entry_in(*bias, record));
  }
  for (NodeDraft& node : index.draft().graph.nodes) {
    const FxNode* fx = record.fx_node(node);
    if (fx != nullptr && fx->is_batch_norm() && is_node(node, {"Conv", "ConvTranspose", "Gemm"}, 2))
      restore_recorded_batch_norm(index, record, node, *fx);
  }
  index.commit();
}

}  // namespace ongrad::source
