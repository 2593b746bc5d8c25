// Splitting the tensors that an exporter merged because they were equal, where it left no record.
#include <algorithm>
#include <map>

#include "base/limits.h"
#include "base/text.h"
#include "source/structure.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

bool reads_statistic(Read read) { return is_node(*read.node, {"BatchNormalization"}, 5) && read.input >= 3; }

bool is_read_as_statistic(const DraftIndex& index, const std::string& name) {
  return std::ranges::any_of(index.reads(name), reads_statistic);
}

bool may_be_split(const DraftIndex& index, const TensorDraft& tensor) {
  return index.float_initializer(tensor.name) == &tensor && !tensor.provenance.stays_as_stored;
}

std::vector<NodeDraft*> identity_copies_of(const DraftIndex& index, const TensorDraft& tensor) {
  std::vector<NodeDraft*> copies;
  for (const auto [node, input] : index.reads(tensor.name)) {
    if (is_node(*node, {"Identity"}) && node->inputs.size() == 1 && node->outputs.size() == 1 &&
        index.is_in_main_graph(*node) && index.producer(node->outputs[0]) == node && !node->is_recorded)
      copies.push_back(node);
  }
  return copies;
}

bool is_exporters_copy(const NodeDraft& node, Exporter exporter) {
  return node.name.starts_with("Identity_") && exporter != Exporter::kTensorFlow && exporter != Exporter::kOngrad &&
         (node.outputs[0].find('.') != std::string::npos || node.outputs[0].starts_with("onnx::") ||
          exporter == Exporter::kTorchScript);
}

/// The module and the node in it: "block.fc" and "Add" for "/block/fc/Add". Empty if the nodes' names do not tell.
std::pair<std::string, std::string> place_that_reads(const DraftIndex& index, const std::string& name) {
  const std::vector<Read>& reads = index.reads(name);
  const auto reader = std::ranges::find_if(reads, [](Read read) { return read.node->type != "Identity"; });
  if (reader == reads.end()) return {};
  const std::string& node = reader->node->name;
  return {module_in_node_name(node), node.substr(node.rfind('/') + 1)};
}

/// The exporter calls the later applications of the module "block.fc" "block.fc_1", "block.fc_2" and so on.
std::string first_application_of(const std::string& module) {
  const size_t bar = module.find_last_not_of("0123456789");
  return bar != std::string::npos && bar + 1 < module.size() && module[bar] == '_' ? module.substr(0, bar) : module;
}

/// If a parameter with random values has a copy, the layers began as clones, as those of nn.TransformerEncoder do.
/// Without biases, only renamed matrices show it. One that another module reads may be a tie, and several are clones.
bool has_cloned_layers(const DraftIndex& index, Exporter exporter) {
  int repeated_matrices = 0;
  for (const TensorDraft& tensor : index.draft().graph.initializers) {
    bool is_parameter = false;
    bool is_in_another_module = false;
    for (const NodeDraft* node : identity_copies_of(index, tensor)) {
      if (!may_be_split(index, tensor) || !is_exporters_copy(*node, exporter)) continue;
      const std::string& name = node->outputs[0];
      is_parameter |= !is_named_by_an_exporter(name) && (name.ends_with("weight") || name.ends_with("bias"));
      is_in_another_module |=
          name.starts_with("onnx::MatMul") && first_application_of(place_that_reads(index, name).first) !=
                                                  first_application_of(place_that_reads(index, tensor.name).first);
    }
    if ((is_parameter || is_in_another_module) && !is_uniform(tensor.value) &&
        (is_parameter || ++repeated_matrices > 1))
      return true;
  }
  return false;
}

/// Two applications of one layer also share its other weights, and those are not uniform.
std::string distinct_weights_beside(const DraftIndex& index, const NodeDraft& node) {
  const NodeDraft* layer = node.type == "Add" ? index.producer(node.inputs[0]) : &node;
  const TensorDraft* weights = layer != nullptr ? index.float_initializer(input_name(*layer, 1)) : nullptr;
  const auto starts_uniform = [&] {
    return weights->value.number_at(0) == weights->value.number_at(weights->value.count() - 1);
  };
  return weights != nullptr && !starts_uniform() ? weights->name : "";
}

bool reads_as_parameter(Read read) {
  const NodeDraft& node = *read.node;
  return is_node(node, {"Add", "Mul"}, 2) ||
         (read.input > 0 &&
          (node.type.ends_with("Normalization") || is_node(node, {"Conv", "ConvTranspose", "Gemm", "PRelu"})));
}

/// Refuses early what could not fit, since a small file may ask for any number of copies.
class CopyBudget {
 public:
  TensorDraft copy(const TensorDraft& original, const std::string& name) {
    require_within(Limit::kMemory, bytes_ += static_cast<int64_t>(original.value.byte_size()),
                   "the bytes of its merged tensors");
    return onnx::merged_copy(original, name);
  }

 private:
  int64_t bytes_ = 0;
};

}  // namespace

void split_identity_copies(DraftIndex& index, Exporter exporter) {
  const bool has_clones = has_cloned_layers(index, exporter);
  CopyBudget budget;
  for (const TensorDraft& tensor : index.draft().graph.initializers) {
    const std::vector<NodeDraft*> copies =
        may_be_split(index, tensor) ? identity_copies_of(index, tensor) : std::vector<NodeDraft*>();
    if (copies.empty()) continue;
    const bool has_statistic =
        is_read_as_statistic(index, tensor.name) || std::ranges::any_of(copies, [&](const NodeDraft* node) {
          return is_read_as_statistic(index, node->outputs[0]);
        });
    const bool is_fresh = has_clones || is_uniform(tensor.value);
    std::map<std::pair<std::string, std::string>, std::string> by_place{
        {place_that_reads(index, tensor.name), tensor.name}};
    for (const NodeDraft* node : copies) by_place.emplace(place_that_reads(index, node->outputs[0]), node->outputs[0]);
    for (NodeDraft* node : copies) {
      const std::string& name = node->outputs[0];
      if (!has_statistic && !is_exporters_copy(*node, exporter)) continue;
      // A tensor that the exporter computed, such as a transpose, is computed again for each application of its layer.
      if (!has_statistic && is_named_by_an_exporter(name)) {
        if (!is_fresh) continue;
        const auto [module, reader] = place_that_reads(index, name);
        const auto first = by_place.find({first_application_of(module), reader});
        const bool is_applied_again = first != by_place.end() && first->first.first != module;
        if (is_applied_again && first->second != tensor.name) index.rewire({node, 0}, first->second);
        if (is_applied_again) continue;
      }
      onnx::Provenance& provenance = index.add_initializer(budget.copy(tensor, name)).provenance;
      provenance.identity = {static_cast<size_t>(node - index.draft().graph.nodes.data()), node->name, node->unparsed};
      index.remove(*node);
    }
  }
  index.commit();
}

void split_merged_tensors(DraftIndex& index, Exporter exporter) {
  const bool merges_equal_tensors = exporter == Exporter::kTorchDynamo || exporter == Exporter::kTensorFlow;
  CopyBudget budget;
  for (const TensorDraft& tensor : index.draft().graph.initializers) {
    const std::vector<Read>& reads = index.reads(tensor.name);
    if (reads.size() < 2 || !may_be_split(index, tensor) || tensor.provenance.role != onnx::Role::kUnknown) continue;
    const bool has_statistic = std::ranges::any_of(reads, reads_statistic);
    const bool is_fresh = merges_equal_tensors && tensor.value.count() > 1 && !is_named_by_an_exporter(tensor.name) &&
                          std::ranges::all_of(reads, reads_as_parameter) && is_uniform(tensor.value);
    if (!has_statistic && !is_fresh) continue;
    std::map<std::string, std::string> names;
    for (size_t i = 0; i < reads.size(); ++i) {
      const std::string layer = is_fresh ? distinct_weights_beside(index, *reads[i].node) : "";
      const std::string use = is_fresh && layer.empty()   ? text_of("read ", i)
                              : is_fresh                  ? "beside " + layer
                              : reads_statistic(reads[i]) ? text_of("statistic ", reads[i].input)
                                                          : "";
      const auto [named, is_new] = names.try_emplace(use, tensor.name);
      if (is_new && i > 0) {
        TensorDraft& copy = index.add_initializer(budget.copy(tensor, index.free_name(tensor.name)));
        copy.provenance.is_guess = is_fresh && !reads_statistic(reads[i]);
        named->second = copy.name;
      }
      if (named->second != tensor.name) index.rewire(reads[i], named->second);
    }
  }
  index.commit();
}

}  // namespace ongrad::source
