#include "onnx/node_count.h"

#include <tuple>

#include "base/error.h"
#include "base/limits.h"

namespace ongrad::onnx {
namespace {

constexpr int64_t kBeingCounted = -1;

class Counter {
 public:
  explicit Counter(const ModelDraft& model) {
    for (const FunctionDraft& each : model.functions)
      functions_.try_emplace({each.domain, each.name, each.overload}, &each);
  }

  int64_t count(const std::vector<NodeDraft>& nodes, int depth) {
    require_within(Limit::kNesting, depth, "its subgraphs and calls of functions, within each other,");
    int64_t total = 0;
    for (const NodeDraft& node : nodes) {
      total += 1 + count_of_call(node, depth);
      for (const AttributeDraft& attribute : node.attributes) {
        for (const GraphDraft& inner : attribute.graph) total += count(inner.nodes, depth + 1);
      }
      require_within(Limit::kNodes, total, "its nodes");
    }
    return total;
  }

 private:
  int64_t count_of_call(const NodeDraft& node, int depth) {
    const auto found = functions_.find({node.domain, node.type, node.overload});
    if (found == functions_.end()) return 0;
    const auto [known, is_new] = counts_.try_emplace(found->second, kBeingCounted);
    if (is_new) known->second = count(found->second->nodes, depth + 1);
    if (known->second == kBeingCounted)
      fail(ErrorCode::kInvalidModel, "its function ", in_quotes(node.type), " calls itself");
    return known->second;
  }

  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const FunctionDraft*> functions_;
  std::map<const FunctionDraft*, int64_t> counts_;
};

}  // namespace

void require_linkable_size(const ModelDraft& model) { Counter(model).count(model.graph.nodes, 0); }

}  // namespace ongrad::onnx
