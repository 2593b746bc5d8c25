#pragma once

#include <gtest/gtest.h>
#include <ongrad.h>

#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(const void*)>;

inline void check(ongrad_error* error) {
  const Owned<ongrad_error> owned(error, ongrad_release);
  if (error != nullptr) throw std::runtime_error(ongrad_error_message(error));
}

/// Calls a function whose last parameter receives a handle.
template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  check(function(arguments..., &handle));
  return {handle, ongrad_release};
}

inline Owned<ongrad_model> load(const std::string& path) { return make<ongrad_model>(ongrad_model_load, path.c_str()); }

inline Owned<ongrad_trainer> trainer_for(ongrad_model* model, const char* kind, const char* settings) {
  const auto optimizer = make<ongrad_optimizer>(ongrad_optimizer_create, kind, settings);
  return make<ongrad_trainer>(ongrad_trainer_create, model, optimizer.get(), nullptr);
}

/// Random numbers for the input "x", and labels from 0 to 9.
inline Owned<ongrad_batch> random_batch(const std::vector<int64_t>& shape) {
  std::mt19937 random(0);
  size_t count = 1;
  for (const int64_t dim : shape) count *= dim;
  std::vector<float> x(count);
  for (float& value : x) value = std::normal_distribution<float>()(random);
  std::vector<int32_t> y(shape[0]);
  for (int32_t& label : y) label = static_cast<int32_t>(random() % 10);
  const auto inputs = make<ongrad_tensor_map>(ongrad_tensor_map_create);
  const auto data =
      make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, shape.data(), shape.size(), x.data(), 4 * count);
  const auto labels = make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_INT32, shape.data(), 1, y.data(), 4 * y.size());
  check(ongrad_tensor_map_set(inputs.get(), "x", data.get()));
  return make<ongrad_batch>(ongrad_batch_create, inputs.get(), labels.get());
}

inline std::string text_of(const Owned<ongrad_buffer>& buffer) {
  const char* data = nullptr;
  uint64_t size = 0;
  check(ongrad_buffer_view(buffer.get(), &data, &size));
  return {data, size};
}

inline std::string bytes_of(const ongrad_model* model) {
  return text_of(make<ongrad_buffer>(ongrad_model_to_bytes, model));
}

/// A small residual network after three steps.
inline std::string trained_bytes() {
  const auto model = load("data/resnet.onnx");
  const auto trainer = trainer_for(model.get(), "adam", R"({"learning_rate": 0.01})");
  const auto batch = random_batch({40, 3, 8, 8});
  double loss = 0;
  for (int step = 0; step < 3; ++step) check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
  return bytes_of(model.get());
}
