// The input is an ONNX file. It is loaded, inspected, saved, run and differentiated, and now and then edited.
#include "../../capi/src/handles.h"
#include "edits/edits.h"
#include "harness.h"
#include "model/model.h"
#include "model/probe.h"
#include "quant/quant.h"

using namespace ongrad;

namespace {

template <class Body>
bool attempt(const Body& body) {
  return tolerate(guarded(body));
}

void differentiate(Model& model, const NamedTensors& feeds) {
  ForwardOptions options{std::nullopt, model.initializer_names(), {}, 0};
  for (const auto& [name, tensor] : feeds) {
    if (is_float(tensor.dtype())) options.wrt->push_back(name);
  }
  const std::shared_ptr<Tape> tape = model.forward(feeds, options);
  NamedTensors seeds = tape->outputs();
  std::erase_if(seeds, [](const NamedTensor& output) { return !is_float(output.tensor.dtype()); });
  tape->backward(seeds);
}

void edit(const Model& model, const NamedTensors& feeds, size_t choice) {
  constexpr std::array kKinds{"free_batch", "split_weights", "tie_weights", "attach_lora", "mean_pooling"};
  if (choice < kKinds.size()) edited(model, kKinds[choice], "")->to_bytes();
  if (choice == kKinds.size()) edited(model, "head", R"({"classes": 2})")->to_bytes();
  if (choice == kKinds.size() + 1) quant::convert(*quant::prepare(model, {nullptr, {feeds}}, {8, 8, {}}))->to_bytes();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  limit_the_library();
  std::shared_ptr<Model> model;
  if (!attempt([&] { model = Model::from_bytes({reinterpret_cast<const char*>(data), size}); })) return 0;
  attempt([&] { Model::from_bytes(model->to_bytes())->inspect(); });
  attempt([&] { model->signature(); });
  attempt([&] { model->tensors(); });
  attempt([&] { model->classes(); });
  NamedTensors feeds;
  attempt([&] {
    for (const Output input : model->inputs()) {
      Shape shape = input.type().shape.value_or(Shape());
      std::ranges::replace(shape, kUnknownDim, 2);
      feeds.push_back({input.name(), random_input(input.type().dtype, shape, 0)});
    }
  });
  if (attempt([&] { model->run(feeds); })) attempt([&] { differentiate(*model, feeds); });
  attempt([&] { edit(*model, feeds, size % 16); });
  return 0;
}
