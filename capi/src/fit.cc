#include "train/fit.h"

#include "base/options.h"
#include "handles.h"
#include "records/records.h"

using namespace ongrad;

ONGRAD_HANDLE(ongrad_fit, std::unique_ptr<Fit>);

namespace {

std::unique_ptr<Fit> new_fit(ongrad_trainer* trainer, std::shared_ptr<DataLoader> training,
                             std::shared_ptr<DataLoader> validation, const char* options) {
  Options parsed(options_text(options), "fit", &record_named("fit"));
  return std::make_unique<Fit>(unwrap(trainer), std::move(training), std::move(validation), parsed);
}

}  // namespace

ongrad_error* ongrad_fit_create(ongrad_trainer* trainer, ongrad_loader* training, ongrad_loader* validation,
                                const char* options, ongrad_fit** fit) {
  return create(fit, [&] { return new_fit(trainer, shared_or_null(training), shared_or_null(validation), options); });
}

ongrad_error* ongrad_fit_advance(ongrad_fit* fit, const ongrad_batch* batch, int32_t* event) {
  return answer(event, [&] { return unwrap(fit)->advance(batch != nullptr ? &unwrap(batch) : nullptr); });
}

ongrad_error* ongrad_fit_fail(ongrad_fit* fit, const char* message) {
  return guarded([&] { unwrap(fit)->abandon(required_text(message, "message")); });
}

ongrad_error* ongrad_fit_stop(ongrad_fit* fit) {
  return guarded([&] { unwrap(fit)->stop(); });
}

ongrad_error* ongrad_fit_cancel(ongrad_fit* fit) {
  return guarded([&] { unwrap(fit)->cancel(); });
}

ongrad_error* ongrad_fit_progress(const ongrad_fit* fit, int64_t* epoch, int64_t* step, int64_t* total_steps,
                                  double* loss) {
  return guarded([&] {
    auto results = std::tie(destination(epoch), destination(step), destination(total_steps), destination(loss));
    const Fit::Progress at = unwrap(fit)->progress();
    results = std::tie(at.epoch, at.step, at.total_steps, at.loss);
  });
}

ongrad_error* ongrad_fit_history(const ongrad_fit* fit, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(fit)->history_json(); });
}

ongrad_error* ongrad_fit_new_history(ongrad_fit* fit, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(fit)->new_history_json(); });
}

ongrad_error* ongrad_trainer_fit(ongrad_trainer* trainer, ongrad_loader* loader, const char* options,
                                 ongrad_progress_fn on_step, void* user, ongrad_buffer** history) {
  return create(history, [&] {
    const std::unique_ptr<Fit> fit = new_fit(trainer, unwrap(loader), nullptr, options);
    for (Fit::Event event = fit->advance(nullptr); event != Fit::Event::kDone; event = fit->advance(nullptr)) {
      if (event != Fit::Event::kStepped || on_step == nullptr) continue;
      const Fit::Progress at = fit->progress();
      if (on_step(user, at.epoch, at.step, at.total_steps, at.loss) != 0) fit->cancel();
    }
    return fit->history_json();
  });
}
