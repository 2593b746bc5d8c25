// The file's own notes: the `metadata_props` of its model.
#include "base/error.h"
#include "base/json.h"
#include "model/model.h"
#include "onnx/fields.h"
#include "onnx/wire.h"
#include "source/own_marks.h"

namespace ongrad {

std::string Model::metadata() const {
  const auto lock = graph().lock();
  std::map<std::string, std::string> entries;
  for (const onnx::Field& field : onnx::fields_of(document_.draft.other_fields)) {
    if (field.number() != onnx::model_field::kMetadata) continue;
    entries.emplace(onnx::nested(field.bytes(), onnx::entry_field::kKey),
                    onnx::nested(field.bytes(), onnx::entry_field::kValue));
  }
  return Json(entries).text();
}

void Model::set_metadata(const std::string& key, const std::string& value) {
  require(key != source::kMarksKey, "the key ", in_quotes(key), " is Ongrad's own");
  const auto lock = graph().lock();
  std::string fields;
  for (const onnx::Field& field : onnx::fields_of(document_.draft.other_fields)) {
    if (field.number() != onnx::model_field::kMetadata || onnx::nested(field.bytes(), onnx::entry_field::kKey) != key)
      fields += field.encoded();
  }
  if (!value.empty()) onnx::write_metadata(fields, onnx::model_field::kMetadata, key, value);
  document_.draft.other_fields = std::move(fields);
}

}  // namespace ongrad
