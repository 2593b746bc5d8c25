#include "handles.h"
#include "train/fit.h"
#include "train/trainer.h"

using namespace ongrad;

ongrad_error* ongrad_optimizer_create(const char* kind, const char* options, ongrad_optimizer** optimizer) {
  return create(optimizer, [&] { return Optimizer::create(required_text(kind, "kind"), options_text(options)); });
}

ongrad_error* ongrad_trainer_create(ongrad_model* model, const ongrad_optimizer* optimizer, const char* options,
                                    ongrad_trainer** trainer) {
  return create(trainer, [&] { return Trainer::create(unwrap(model), unwrap(optimizer), options_text(options)); });
}

ongrad_error* ongrad_trainer_weight_names(const ongrad_trainer* trainer, ongrad_names** names) {
  return create(names, [&] { return unwrap(trainer)->weight_names(); });
}

ongrad_error* ongrad_trainer_get_learning_rate(const ongrad_trainer* trainer, double* rate) {
  return answer(rate, [&] { return unwrap(trainer)->learning_rate(); });
}

ongrad_error* ongrad_trainer_set_learning_rate(ongrad_trainer* trainer, double rate) {
  return guarded([&] { unwrap(trainer)->set_learning_rate(rate); });
}

ongrad_error* ongrad_trainer_step(ongrad_trainer* trainer, const ongrad_batch* batch, double* loss) {
  return answer(loss, [&] { return unwrap(trainer)->step(unwrap(batch)); });
}

ongrad_error* ongrad_trainer_fit(ongrad_trainer* trainer, ongrad_loader* loader, const char* options,
                                 ongrad_progress_fn on_step, void* user, ongrad_buffer** history) {
  return create(history, [&] {
    const auto goes_on = [&](const Progress& at) {
      return on_step == nullptr || on_step(user, at.epoch, at.step, at.total_steps, at.loss) == 0;
    };
    // Copies, since the callback may release the handles.
    const std::shared_ptr<Trainer> held_trainer = unwrap(trainer);
    const std::shared_ptr<DataLoader> held_loader = unwrap(loader);
    return fit(*held_trainer, *held_loader, options_text(options), goes_on).to_json();
  });
}
