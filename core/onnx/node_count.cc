#include "onnx/node_count.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/error.h"
#include "base/limits.h"

namespace ongrad::onnx {
namespace {

/// Some nodes, the inputs and initializers beside them, and so many copies of each attribute that the call around
/// them gives.
struct Size {
  int64_t nodes = 0;
  int64_t sources = 0;
  std::map<std::string_view, int64_t> copies = {};

  void add(const Size& other, int64_t times = 1) {
    nodes += times * other.nodes;
    sources += times * other.sources;
    require_within(Limit::kNodes, nodes, "its nodes");
    require_within(Limit::kNodes, (nodes + sources) / kOperationsPerNode, "its nodes and tensors");
    // Past the limit, one node in the attribute is too many already.
    for (const auto& [name, count] : other.copies)
      copies[name] = std::min(copies[name] + times * count, limit_of(Limit::kNodes) + 1);
  }
};

class Counter {
 public:
  explicit Counter(const ModelDraft& model) {
    for (const FunctionDraft& each : model.functions)
      functions_.try_emplace({each.domain, each.name, each.overload}, &each);
  }

  Size size_of(const GraphDraft& graph, int depth) {
    Size total = size_of(graph.nodes, depth);
    total.add({0, std::max(std::ssize(graph.initializers), std::ssize(graph.inputs))});  // A name may be in both.
    return total;
  }

 private:
  Size size_of(const std::vector<NodeDraft>& nodes, int depth) {
    require_within(Limit::kNesting, depth, "its subgraphs and calls of functions, within each other,");
    Size total;
    for (const NodeDraft& node : nodes) {
      total.add({1});
      if (const auto called = functions_.find({node.domain, node.type, node.overload}); called != functions_.end()) {
        total.add(size_of_call(node, *called->second, depth));
      } else {
        for (const AttributeDraft& attribute : node.attributes) total.add(size_of(attribute, depth));
      }
    }
    return total;
  }

  Size size_of(const AttributeDraft& attribute, int depth) {
    if (!attribute.reference.empty()) return {0, 0, {{attribute.reference, 1}}};
    return attribute.graph.empty() ? Size() : size_of(attribute.graph[0], depth + 1);
  }

  Size size_of_call(const NodeDraft& node, const FunctionDraft& function, int depth) {
    const Sizes& sizes = sizes_of(function, depth);
    Size total{sizes.body.nodes, sizes.body.sources + std::ssize(node.inputs)};
    std::map<std::string_view, int64_t> left_to_default = sizes.body.copies;
    for (const AttributeDraft& given : node.attributes) {
      const auto copies = sizes.body.copies.find(given.name);
      if (copies == sizes.body.copies.end()) continue;
      total.add(size_of(given, depth), copies->second);
      if (given.reference.empty()) left_to_default.erase(given.name);
    }
    for (const auto& [name, size] : sizes.defaults) total.add({size.nodes, size.sources}, left_to_default[name]);
    return total;
  }

  struct Sizes {
    Size body;
    std::map<std::string_view, Size> defaults = {};
  };

  const Sizes& sizes_of(const FunctionDraft& function, int depth) {
    const auto [known, is_new] = sizes_.try_emplace(&function);
    if (is_new) {
      Sizes sizes{size_of(function.nodes, depth + 1)};
      for (const AttributeDraft& each : function.defaults) sizes.defaults[each.name] = size_of(each, depth);
      known->second = std::move(sizes);
    }
    if (!known->second) fail(ErrorCode::kInvalidModel, "its function ", in_quotes(function.name), " calls itself");
    return *known->second;
  }

  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const FunctionDraft*> functions_;
  std::map<const FunctionDraft*, std::optional<Sizes>> sizes_;  // empty while it is being counted
};

}  // namespace

void require_linkable_size(const ModelDraft& model) { Counter(model).size_of(model.graph, 0); }

}  // namespace ongrad::onnx
