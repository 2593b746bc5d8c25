#include "model/checksums.h"

#include "base/checksum.h"
#include "base/text.h"

namespace ongrad {

uint32_t structure_checksum(const Model& model) {
  uint32_t sum = 0;
  for (const Operation* operation : model.document().operations) {
    visit_nested(*operation, [&](const Operation& node) {
      if (node.variable || node.type.empty() || node.type == "Constant" || node.output_names.empty()) return;
      const std::string text = text_of(node.type, " ", node.output_names.front());
      sum += crc32(text);
      for (const auto& [name, value] : node.attributes) {
        if (const auto* list = std::get_if<Ints>(&value)) sum += crc32(text_of(text, name, *list));
        if (const auto* number = std::get_if<int64_t>(&value); number != nullptr && name != "training_mode")
          sum += crc32(text_of(text, name, *number));
      }
    });
  }
  return sum;
}

uint32_t constants_checksum(const Model& model, const std::function<bool(const StoredTensor&)>& counts) {
  uint32_t sum = 0;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (!is_float(stored.variable()->type().dtype) || !counts(stored)) continue;
    const Tensor value = model.current_value(stored.tensor).readable();
    sum += crc32({value.data<char>(), value.byte_size()}, crc32(stored.tensor.name()));
  }
  return sum;
}

}  // namespace ongrad
