#include "quant/quant.h"

#include "base/options.h"
#include "handles.h"

using namespace ongrad;

namespace {

quant::Samples samples_of(const ongrad_loader* loader, const void* const* batches, uint64_t count) {
  std::vector<NamedTensors> listed;
  for (const void* batch : array_of(batches, count))
    listed.push_back(unwrap(static_cast<const ongrad_batch*>(batch)).inputs);
  return {shared_or_null(loader), std::move(listed)};
}

}  // namespace

ongrad_error* ongrad_quant_prepare(const ongrad_model* model, const ongrad_loader* loader, const void* const* batches,
                                   uint64_t batch_count, const char* options, ongrad_model** prepared) {
  return create(prepared, [&] {
    return quant::prepare(*unwrap(model), samples_of(loader, batches, batch_count),
                          quant::Settings::from_json(options_text(options)));
  });
}

ongrad_error* ongrad_quant_convert(const ongrad_model* prepared, ongrad_model** converted) {
  return create(converted, [&] { return quant::convert(*unwrap(prepared)); });
}

ongrad_error* ongrad_quant_report(const ongrad_model* prepared, const ongrad_loader* loader, const void* const* batches,
                                  uint64_t batch_count, const char* options, ongrad_buffer** json) {
  return create(json, [&] {
    Options(options_text(options), "the report").finish();
    return quant::error_report(*unwrap(prepared), samples_of(loader, batches, batch_count));
  });
}
