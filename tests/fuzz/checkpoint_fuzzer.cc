// The input is a safetensors file, for a trainer of tests/data/mlp.onnx. A fit then goes on from it.
#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <vector>

#include "base/checksum.h"
#include "harness.h"

namespace {

/// Otherwise no change would get past the header's length and the checksum.
std::string repaired(std::string bytes) {
  const std::string key = R"("ongrad.crc32":")";
  const size_t last_entry = bytes.rfind("}}");
  if (bytes.size() < 8 || bytes.size() % 8 == 7 || last_entry == std::string::npos) return bytes;
  const uint64_t length = std::min(bytes.find_first_not_of(' ', last_entry + 2), bytes.size()) - 8;
  std::memcpy(bytes.data(), &length, sizeof length);
  const size_t at = bytes.find(key);
  if (at == std::string::npos || at + key.size() + 8 > bytes.size()) return bytes;
  bytes.replace(at + key.size(), 8, "00000000");
  std::array<char, 9> digits{};
  std::snprintf(digits.data(), digits.size(), "%08x", ongrad::crc32(bytes));
  return bytes.replace(at + key.size(), 8, digits.data());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  limit_the_library();
  const Scratch scratch;
  std::ofstream("file", std::ios::binary) << repaired({data, data + size});
  const std::array<int64_t, 2> shape{4, 5};
  const std::vector<float> rows(20, 0.5F);
  const std::vector<int64_t> labels{0, 1, 2, 3};
  ongrad_tensor *x = nullptr, *y = nullptr;
  ongrad_tensor_map* inputs = nullptr;
  ongrad_batch* batch = nullptr;
  ongrad_loader* loader = nullptr;
  ongrad_model* model = nullptr;
  ongrad_optimizer* optimizer = nullptr;
  ongrad_trainer* trainer = nullptr;
  ongrad_names* names = nullptr;
  ongrad_buffer* history = nullptr;
  tolerate(ongrad_tensor_borrow(ONGRAD_FLOAT32, shape.data(), 2, rows.data(), 80, &x));
  tolerate(ongrad_tensor_borrow(ONGRAD_INT64, shape.data(), 1, labels.data(), 32, &y));
  tolerate(ongrad_tensor_map_create(&inputs));
  tolerate(ongrad_tensor_map_set(inputs, "x", x));
  tolerate(ongrad_batch_create(inputs, y, &batch));
  tolerate(ongrad_loader_create(batch, R"({"batch_size": 1})", &loader));
  tolerate(ongrad_model_load(ONGRAD_DATA "mlp.onnx", &model));
  tolerate(ongrad_optimizer_create("sgd", R"({"learning_rate": 0.1, "momentum": 0.5})", &optimizer));
  tolerate(ongrad_trainer_create(model, optimizer, R"({"accumulate": 2})", &trainer));
  if (tolerate(ongrad_trainer_load_checkpoint(trainer, "file", size % 2 == 0 ? loader : nullptr))) {
    const char* options = R"({"epochs": 2, "resume": true, "patience": 1, "metrics": ["accuracy"]})";
    tolerate(ongrad_trainer_fit(trainer, loader, options, nullptr, nullptr, &history));
    tolerate(ongrad_trainer_save_checkpoint(trainer, "again", loader));
  }
  tolerate(ongrad_model_load_weights(model, "file", R"({"strict": false})", &names));
  for (const void* handle :
       std::initializer_list<const void*>{x, y, inputs, batch, loader, model, optimizer, trainer, names, history})
    ongrad_release(handle);
  return 0;
}
