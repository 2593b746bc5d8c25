#include "onnx/opsets.h"

#include <algorithm>

#include "graph/schema.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

/// IR 10 holds opsets up to 22, and each later opset came with the next IR, up to 13.
int ir_version_for(int opset) {
  return opset < 15 ? 7 : opset < 19 ? 8 : opset < 21 ? 9 : std::clamp(opset - 12, 10, 13);
}

}  // namespace

int opset_needed_by(const Operation& node) {
  int opset = node.schema->opsets.since;
  for (size_t i = 0; i < node.inputs.size(); ++i)
    opset = std::max(opset, node.schema->input_at(i, node.opset)->opsets.since);
  for (const Attribute& given : node.attributes)
    opset = std::max(opset, node.schema->attribute(given.name, node.opset)->opsets.since);
  return opset;
}

void declare_opsets(ModelDraft& model, const Opsets& opsets) {
  model.opsets = opsets;
  int64_t ir_version = ir_version_for(model.opsets[""]);
  std::string others;
  for (const Field& field : fields_of(model.other_fields)) {
    if (field.number() == model_field::kIrVersion) {
      ir_version = std::max(ir_version, field.integer());
    } else if (field.number() != model_field::kOpsetImport) {
      others += field.encoded();
    }
  }
  model.other_fields.clear();
  write_integer(model.other_fields, model_field::kIrVersion, ir_version);
  model.other_fields += others;
  for (const auto& [domain, version] : opsets) {
    std::string opset;
    write_bytes(opset, opset_field::kDomain, domain);
    write_integer(opset, opset_field::kVersion, version);
    write_bytes(model.other_fields, model_field::kOpsetImport, opset);
  }
}

}  // namespace ongrad::onnx
