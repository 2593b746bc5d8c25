#include "model/migration.h"

#include "source/values.h"

namespace ongrad {

bool is_from_before_recovery(const TensorFile& file) { return file.is_ours() && !file.metadata.contains(kRecoveryKey); }

std::string name_before_recovery(const StoredTensor& stored, const TensorFile& file) {
  const onnx::Provenance& provenance = stored.provenance();
  if (provenance.restored != onnx::Restored::kCopy) return "";
  return file.tensors.contains(provenance.split_name) ? provenance.split_name
         : file.tensors.contains(provenance.origin)   ? provenance.origin
                                                      : "";
}

void add_restored_tensors(const Model& model, TensorFile& file) {
  std::map<std::string, Tensor> added;
  Strings renamed;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const std::string& name = stored.tensor.name();
    const onnx::Provenance& provenance = stored.provenance();
    const Tensor& value = stored.variable()->read();
    if (file.tensors.contains(name)) continue;
    const bool was_absent =
        provenance.restored == onnx::Restored::kBias || provenance.restored == onnx::Restored::kBatchNorm;
    if (const std::string earlier = name_before_recovery(stored, file); !earlier.empty()) {
      added[name] = file.tensors.at(earlier);
      if (earlier == provenance.split_name && !model.graph().find(earlier)) renamed.push_back(earlier);
    } else if ((was_absent && file.tensors.contains(provenance.origin)) ||
               (provenance.restored == onnx::Restored::kAdapter && name.ends_with("lora_B"))) {
      added[name] = Tensor::filled(value.type(), provenance.neutral);
    } else if (stored.may_change() && (provenance.restored != onnx::Restored::kNo || source::is_uniform(value))) {
      added[name] = value;  // Such as a gate of one number, which was a constant then.
    }
  }
  for (const std::string& name : renamed) file.tensors.erase(name);
  file.tensors.merge(added);
}

}  // namespace ongrad
