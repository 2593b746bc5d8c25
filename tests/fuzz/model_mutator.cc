// Most changes of bytes only break the encoding. These change a model's shapes, values, attributes and wiring instead.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <random>

#include "graph/schema.h"
#include "onnx/document.h"
#include "onnx/opsets.h"
#include "ops/registry.h"

using namespace ongrad;

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace {

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  size_t below(size_t count) { return random_() % count; }

  void change(onnx::ModelDraft& model) {
    std::vector<onnx::GraphDraft*> graphs;
    onnx::visit_graphs(model.graph, [&](onnx::GraphDraft& graph) { graphs.push_back(&graph); });
    onnx::GraphDraft& graph = *one_of(graphs);
    const size_t choice = below(16);
    if (choice == 0) return onnx::declare_opsets(model, with_other_opset(model.opsets));
    if (choice < 9 && !graph.initializers.empty()) return change(one_of(graph.initializers), graph);
    if (graph.nodes.empty()) return;
    choice < 13 ? change_attribute(one_of(graph.nodes)) : change_wiring(graph);
  }

 private:
  template <class List>
  auto one_of(List& list) -> decltype(list[0]) {
    return list[below(list.size())];
  }

  int64_t integer() {
    static constexpr std::array<int64_t, 9> kExtremes{INT64_MIN, INT64_MAX, INT32_MAX, INT32_MIN, 1LL << 32,
                                                      1LL << 47, 1 << 16,   -1000,     1LL << 62};
    return below(4) == 0 ? one_of(kExtremes) : static_cast<int64_t>(below(9)) - 3;
  }

  float number() {
    static constexpr std::array<float, 6> kExtremes{NAN, INFINITY, -INFINITY, 1e30F, 1e-30F, 0.5F};
    return below(3) == 0 ? one_of(kExtremes) : static_cast<float>(integer());
  }

  onnx::Opsets with_other_opset(onnx::Opsets opsets) {
    opsets[""] = kOldestOpset + static_cast<int>(below(kNewestOpset - kOldestOpset + 1));
    return opsets;
  }

  template <class T, class Make>
  void change_list(std::vector<T>& list, const Make& item) {
    const size_t choice = list.empty() ? 0 : below(5);
    if (choice == 0) list.insert(list.begin() + below(list.size() + 1), item());
    if (choice == 1) list.erase(list.begin() + below(list.size()));
    if (choice > 1) one_of(list) = item();
  }

  static void resize(onnx::TensorDraft& tensor, const TensorType& type) {
    if (!tensor.value || tensor.dtype == DType::kString || element_count(type.shape) > 600) return;
    const Tensor old = std::exchange(tensor.value, Tensor::filled(type, 0));
    if (old.dtype() != type.dtype) tensor.dtype = type.dtype;
    for (size_t i = 0; old.dtype() == type.dtype && old.count() > 0 && i < tensor.value.byte_size(); ++i)
      tensor.value.data()[i] = old.data()[i % old.byte_size()];
  }

  void change(onnx::TensorDraft& tensor, onnx::GraphDraft& graph) {
    if (!tensor.value) return;
    TensorType type = tensor.value.type();
    const size_t choice = below(8);
    if (choice == 0)
      return resize(tensor, {static_cast<DType>(std::array{1, 2, 3, 6, 7, 9, 11}[below(7)]), type.shape});
    if (choice < 3) {
      change_list(type.shape, [&] { return static_cast<int64_t>(below(4)); });
      return resize(tensor, type);
    }
    if (choice == 3 && !type.shape.empty()) {  // The same size changes in every tensor, so that they still fit.
      const int64_t from = one_of(type.shape);
      const auto to = static_cast<int64_t>(below(3));
      for (onnx::TensorDraft& each : graph.initializers) {
        type = each.value.type();
        std::ranges::replace(type.shape, from, to);
        resize(each, type);
      }
    } else if (tensor.value.count() > 0) {
      const size_t at = below(tensor.value.count());
      if (type.dtype == DType::kFloat32) tensor.value.data<float>()[at] = number();
      if (type.dtype == DType::kInt64) tensor.value.data<int64_t>()[at] = integer();
      if (type.dtype == DType::kInt32) tensor.value.data<int32_t>()[at] = static_cast<int32_t>(integer());
    }
  }

  void change_attribute(onnx::NodeDraft& node) {
    const std::shared_ptr<const Schema> schema = operator_registry().find(node.type, node.domain);
    if (!schema || schema->attributes.empty()) return;
    const AttributeSchema& declared = one_of(schema->attributes);
    auto found = std::ranges::find(node.attributes, declared.name, &onnx::AttributeDraft::name);
    if (found != node.attributes.end() && below(6) == 0) return void(node.attributes.erase(found));
    AttributeValue value = found != node.attributes.end() ? found->value : AttributeValue();
    if (declared.type == AttributeType::kInt) value = integer();
    if (declared.type == AttributeType::kFloat) value = number();
    if (declared.type == AttributeType::kInts && type_of(value) != declared.type) value = Ints(below(4), 1);
    if (declared.type == AttributeType::kFloats && type_of(value) != declared.type) value = Floats();
    if (auto* list = std::get_if<Ints>(&value)) change_list(*list, [&] { return integer(); });
    if (auto* list = std::get_if<Floats>(&value)) change_list(*list, [&] { return number(); });
    if (auto* list = std::get_if<Strings>(&value); list != nullptr && !list->empty())
      change_list(*list, [&] { return one_of(*list); });
    if (type_of(value) == AttributeType::kOther) return;
    if (found == node.attributes.end()) found = node.attributes.emplace(found);
    *found = {std::string(declared.name), value};
  }

  void change_wiring(onnx::GraphDraft& graph) {
    onnx::NodeDraft& node = one_of(graph.nodes);
    Strings names{""};
    for (const onnx::TensorDraft& tensor : graph.initializers) names.push_back(tensor.name);
    for (const onnx::NodeDraft* earlier = graph.nodes.data(); earlier != &node; ++earlier)
      names.insert(names.end(), earlier->outputs.begin(), earlier->outputs.end());
    const size_t choice = below(6);
    const Schema& other = *one_of(operator_registry().schemas());
    if (choice < 2) change_list(node.inputs, [&] { return one_of(names); });
    if (choice == 2) change_list(node.outputs, [&] { return below(2) == 0 ? "" : "extra" + std::to_string(below(9)); });
    if (choice == 3) node = {std::string(other.name), node.inputs, node.outputs, {}, "", std::string(other.domain)};
    if (choice < 4 || node.outputs.empty()) return;
    const std::string inner = "inner" + std::to_string(below(1000));
    Strings inputs{inner};
    while (inputs.size() < other.inputs.size() && below(3) > 0) inputs.push_back(one_of(names));
    const std::string result = std::exchange(node.outputs[0], inner);
    graph.nodes.push_back({std::string(other.name), inputs, {result}, {}, "", std::string(other.domain)});
  }

  std::mt19937 random_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  Mutator mutator(seed);
  if (mutator.below(5) == 0) return LLVMFuzzerMutate(data, size, most);
  try {
    onnx::ModelDraft model = onnx::decode_model({reinterpret_cast<const char*>(data), size}, {});
    for (size_t count = 1 + mutator.below(3); count > 0; --count) mutator.change(model);
    const std::string bytes = onnx::encode_model(model);
    if (bytes.size() > most) return LLVMFuzzerMutate(data, size, most);
    std::ranges::copy(bytes, data);
    return bytes.size();
  } catch (const std::exception&) {
    return LLVMFuzzerMutate(data, size, most);
  }
}
