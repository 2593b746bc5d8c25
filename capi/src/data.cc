#include "handles.h"

using namespace ongrad;

ongrad_error* ongrad_batch_create(const ongrad_tensor_map* inputs, const ongrad_tensor* target, ongrad_batch** batch) {
  return create(batch, [&] { return Batch{unwrap(inputs), tensor_or_none(target)}; });
}

ongrad_error* ongrad_batch_inputs(const ongrad_batch* batch, ongrad_tensor_map** inputs) {
  return create(inputs, [&] { return unwrap(batch).inputs; });
}

ongrad_error* ongrad_batch_set_sample_weights(ongrad_batch* batch, const ongrad_tensor* weights) {
  return guarded([&] {
    const Change change(batch);
    batch->contents.sample_weights = Tensor(unwrap(weights));
  });
}

ongrad_error* ongrad_batch_set_target_inputs(ongrad_batch* batch, const ongrad_tensor_map* inputs) {
  return guarded([&] {
    const Change change(batch);
    batch->contents.target_inputs = NamedTensors(unwrap(inputs));
  });
}

ongrad_error* ongrad_batch_target_inputs(const ongrad_batch* batch, ongrad_tensor_map** inputs) {
  return create(inputs, [&] { return unwrap(batch).target_inputs; });
}

ongrad_error* ongrad_batch_target(const ongrad_batch* batch, ongrad_tensor** target) {
  return answer(target, [&] { return handle_or_null(unwrap(batch).target); });
}

ongrad_error* ongrad_batch_sample_weights(const ongrad_batch* batch, ongrad_tensor** weights) {
  return answer(weights, [&] { return handle_or_null(unwrap(batch).sample_weights); });
}

ongrad_error* ongrad_loader_create(const ongrad_batch* data, const char* options, ongrad_loader** loader) {
  return create(loader, [&] { return std::make_shared<DataLoader>(unwrap(data), options_text(options)); });
}

ongrad_error* ongrad_loader_stand_for(ongrad_loader* loader, const ongrad_loader* data) {
  return guarded([&] { unwrap(loader)->stand_for(*unwrap(data)); });
}

ongrad_error* ongrad_loader_batch_count(const ongrad_loader* loader, uint64_t* count) {
  return answer(count, [&] { return unwrap(loader)->batch_count(); });
}

ongrad_error* ongrad_loader_next_epoch(ongrad_loader* loader, uint64_t* epoch, uint64_t* first_batch) {
  return guarded([&] {
    auto results = std::tie(destination(epoch), destination(first_batch));
    const DataLoader::Position start = unwrap(loader)->begin_epoch();
    results = std::tie(start.epoch, start.batch);
  });
}

ongrad_error* ongrad_loader_batch(const ongrad_loader* loader, uint64_t epoch, uint64_t index, ongrad_batch** batch) {
  return create(batch, [&] {
    Batch rows;
    unwrap(loader)->fill(epoch, static_cast<int64_t>(index), unwrap(loader)->row_axes_for(nullptr), rows);
    return rows;
  });
}
