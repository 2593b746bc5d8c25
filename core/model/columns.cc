// The names of a table's columns, so that a model that was trained on them takes them in any order.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"
#include "model/model.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

const onnx::PortDraft& port_named(const Model& model, const std::string& name) {
  const onnx::GraphDraft& graph = model.document().draft.graph;
  const Strings inputs = model.input_names();
  const std::vector<onnx::PortDraft>& ports = std::ranges::count(inputs, name) > 0 ? graph.inputs : graph.outputs;
  const auto port = std::ranges::find(ports, name, &onnx::PortDraft::name);
  if (port == ports.end()) {
    fail(ErrorCode::kUnknownName, "the model has no input or output ", in_quotes(name), "; its inputs are ",
         quoted_list(inputs), ", and its outputs ", quoted_list(model.output_names()));
  }
  return *port;
}

}  // namespace

void Model::set_columns(const std::string& port, const Strings& names) {
  const auto lock = graph().lock();
  const Shape shape = onnx::type_of(port_named(*this, port)).shape.value_or(Shape{kUnknownDim, kUnknownDim});
  const int64_t width = shape.size() < 2 ? 1 : shape.back();
  require(names.empty() || width == kUnknownDim || width == std::ssize(names), "there are ", names.size(),
          " names, and ", in_quotes(port), " has ", width, " columns");
  std::unordered_set<std::string_view> seen;
  for (const std::string& name : names)
    require(seen.insert(name).second, "the column ", in_quotes(name), " is listed twice");
  if (names.empty()) {
    document_.draft.columns.erase(port);
  } else {
    document_.draft.columns.insert_or_assign(port, Strings(names));
  }
}

Ints Model::column_order(const std::string& port, const Strings& names) const {
  const auto lock = graph().lock();
  port_named(*this, port);
  const auto known = document_.draft.columns.find(port);
  if (known == document_.draft.columns.end()) return axis_range(0, std::ssize(names));
  constexpr int64_t kRepeated = -1;
  std::unordered_map<std::string_view, int64_t> positions;
  for (int64_t i = 0; i < std::ssize(names); ++i) {
    if (!positions.emplace(names[i], i).second) positions[names[i]] = kRepeated;
  }
  Ints order;
  for (const std::string& name : known->second) {
    if (!positions.contains(name)) {
      fail(ErrorCode::kUnknownName, "there is no column ", in_quotes(name), "; ", in_quotes(port), " was trained on ",
           quoted_list(known->second), ". Pass a plain array to go by position, or change the names with set_columns");
    }
    require(order.emplace_back(positions[name]) != kRepeated, "there are several columns named ", in_quotes(name));
  }
  return order;
}

}  // namespace ongrad
