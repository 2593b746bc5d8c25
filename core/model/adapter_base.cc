#include "model/adapter_base.h"

#include <cmath>

#include "base/checksum.h"
#include "base/json.h"
#include "base/random.h"
#include "model/adapters.h"

namespace ongrad {
namespace {

constexpr const char* kBaseKey = "ongrad.lora_base";

/// Empty if the file has no adapters. Each of 64 numbers adds up some elements of every matrix, with random signs.
std::vector<double> sketch_of_base(const Model& model, const TensorFile& file) {
  constexpr int64_t kMostSampled = 1024;  // of each matrix
  std::vector<double> sketch;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const std::string& name = stored.tensor.name();
    const std::string adapter = text_of(name, kLoraUp);
    if (!file.tensors.contains(adapter) || !model.graph().find(adapter) || file.tensors.contains(name)) continue;
    sketch.resize(64);
    const Tensor& value = model.current_value(stored.tensor);
    const int64_t count = value.count();
    const uint64_t key = random_key(crc32(name), 0);
    for (int64_t i = 0; i < count; i += count / kMostSampled | 1) {
      const uint64_t signs = random_bits(key, i);
      for (size_t k = 0; k < sketch.size(); ++k)
        sketch[k] += (signs >> k & 1) != 0 ? value.number_at(i) : -value.number_at(i);
    }
  }
  return sketch;
}

}  // namespace

void describe_adapter_base(const Model& model, TensorFile& file) {
  const std::vector<double> sketch = sketch_of_base(model, file);
  if (!sketch.empty()) file.metadata[kBaseKey] = Json(sketch).text();
}

void require_same_adapter_base(const Model& model, const TensorFile& file) {
  constexpr double kMostDistance = 0.02;  // Rounding a matrix to 8 bits moves it by about 1%.
  const std::vector<double> own = sketch_of_base(model, file);
  if (!file.metadata.contains(kBaseKey) || own.empty()) return;
  const auto saved = Json::parse(file.metadata_at(kBaseKey)).get<std::vector<double>>();
  if (!saved || saved->size() != own.size()) return;
  double distance = 0;
  double size = 0;
  for (size_t k = 0; k < own.size(); ++k) {
    distance += std::pow(own[k] - (*saved)[k], 2);
    size += std::pow((*saved)[k], 2);
  }
  require(!(distance > kMostDistance * kMostDistance * size),
          "its adapters were trained beside other weights than this model's; set strict to false to load them anyway");
}

}  // namespace ongrad
