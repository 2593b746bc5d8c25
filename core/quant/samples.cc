#include "quant/samples.h"

#include "base/error.h"

namespace ongrad::quant {

void Samples::for_each(const Model& model, const std::function<void(const NamedTensors&)>& visit, int64_t most) const {
  const int64_t loaded = count() - std::ssize(listed_);
  const DataLoader::RowAxes axes = loader_ ? loader_->row_axes_for(&model) : DataLoader::RowAxes();
  Batch batch;
  for (int64_t i = 0; i < std::min(count(), most); ++i) {
    if (i < loaded) loader_->fill(0, i, axes, batch, DataLoader::Use::kWholeBatch);
    try {
      NamedTensors room;
      visit(model.decoder_inputs().completed(i < loaded ? batch.inputs : listed_[i - loaded], room));
    } catch (const Error& error) {
      throw error.within(text_of("batch ", i));
    }
  }
}

ByTensor<TensorType> Samples::types_in(Model& model) const {
  ByTensor<TensorType> types;
  const std::vector<bool> is_live = model.graph().upstream_of(model.outputs());
  const auto trace_batch = [&](const NamedTensors& feeds) {
    std::vector<const Tensor*> arguments;
    FeedLayout layout;
    model.append_feeds(feeds, layout, arguments);
    Trace trace;
    Tracer tracer(model.graph(), trace.program, TrainingMode::inference());
    model.feed(tracer, trace, arguments, layout);
    tracer.trace(model.outputs());
    for (const Operation& node : model.graph().operations()) {
      for (int i = 0; is_live[node.id] && i < node.output_count(); ++i) {
        if (tracer.has_value(node.output(i))) types.try_emplace(node.output(i), tracer.value_of(node.output(i)).type());
      }
    }
  };
  const bool has_branches = std::ranges::any_of(model.document().operations, &Operation::is_flat_if);
  for_each(model, trace_batch, has_branches ? INT64_MAX : 1);
  return types;
}

}  // namespace ongrad::quant
