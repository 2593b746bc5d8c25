#include "graph/dtype_table.h"

#include "graph/schema.h"

namespace ongrad {

DTypeTable::DTypeTable(const Graph& graph) {
  for (const Operation& outer : graph.operations()) {
    visit_nested(outer, [&](const Operation& operation) {
      for (int i = 0; i < operation.output_count(); ++i) {
        const DType dtype = inferred(operation, i);
        dtypes_[&operation].push_back(dtype);
      }
    });
  }
}

DType DTypeTable::inferred(const Operation& operation, int index) const {
  if (operation.variable) return operation.variable->dtype;
  if (operation.stands_for) return of(operation.stands_for);
  if (!operation.output_types.empty()) return operation.output_types[index].dtype;
  if (!operation.schema || !operation.unsupported.empty() || operation.is_flat_if) return {};
  if (operation.schema->takes_any_attribute) return {};  // Only its callback knows.
  if (const auto* value = find_attribute<Tensor>(operation.attributes, "value")) return value->dtype();
  for (const Attribute& attribute : operation.attributes) {
    const auto* subgraph = std::get_if<SubgraphPtr>(&attribute.value);
    const size_t position = operation.type == "Loop" ? index + 1 : index;  // Its body gives a condition first.
    if (subgraph != nullptr)
      return position < (*subgraph)->outputs.size() ? of((*subgraph)->outputs[position]) : DType{};
  }
  std::vector<DType> inputs;
  for (const Output input : operation.inputs) inputs.push_back(of(input));
  return operation.schema->output_dtype(operation, index, inputs);
}

}  // namespace ongrad
