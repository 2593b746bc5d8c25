#include "quant/samples.h"

#include "base/error.h"

namespace ongrad::quant {

void Samples::for_each(const std::function<void(const NamedTensors&)>& visit, int64_t most) const {
  const int64_t loaded = count() - std::ssize(listed_);
  Batch batch;
  for (int64_t i = 0; i < std::min(count(), most); ++i) {
    if (i < loaded) loader_->fill(0, i, batch, DataLoader::Use::kWholeBatch);
    try {
      visit(i < loaded ? batch.inputs : listed_[i - loaded]);
    } catch (const Error& error) {
      throw error.within(text_of("batch ", i));
    }
  }
}

ByTensor<TensorType> Samples::types_in(Model& model) const {
  ByTensor<TensorType> types;
  const auto trace_first = [&](const NamedTensors& feeds) {
    std::vector<const Tensor*> arguments;
    model.append_feeds(feeds, arguments);
    Trace trace;
    Tracer tracer(model.graph(), trace.program, TrainingMode::inference());
    feed_arguments(tracer, trace, arguments, model.inputs());
    tracer.trace(model.outputs());
    const std::vector<bool> is_live = model.graph().upstream_of(model.outputs());
    for (const Operation& node : model.graph().operations()) {
      for (int i = 0; is_live[node.id] && i < node.output_count(); ++i) {
        if (const Value value = tracer.value_of(node.output(i))) types[node.output(i)] = value.type();
      }
    }
  };
  for_each(trace_first, 1);
  return types;
}

}  // namespace ongrad::quant
