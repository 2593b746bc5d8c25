#include "onnx/node_order.h"

#include <queue>
#include <unordered_map>

#include "base/error.h"

namespace ongrad::onnx {

std::vector<size_t> topological_order(const std::vector<Operation>& nodes, const std::vector<Strings>& needs) {
  std::unordered_map<std::string_view, size_t> producers;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& name : nodes[i].output_names) {
      if (!name.empty()) producers.emplace(name, i);
    }
  }
  std::vector<std::vector<size_t>> consumers(nodes.size());
  std::vector<size_t> waiting_for(nodes.size());
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& name : needs[i]) {
      const auto producer = producers.find(name);
      if (producer == producers.end()) continue;
      consumers[producer->second].push_back(i);
      ++waiting_for[i];
    }
    if (waiting_for[i] == 0) ready.push(i);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const size_t consumer : consumers[order.back()]) {
      if (--waiting_for[consumer] == 0) ready.push(consumer);
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (waiting_for[i] > 0) fail(ErrorCode::kInvalidModel, nodes[i].description(), " depends on a cycle");
  }
  return order;
}

}  // namespace ongrad::onnx
