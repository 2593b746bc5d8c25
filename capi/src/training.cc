#include "base/options.h"
#include "handles.h"
#include "train/fit.h"
#include "train/graph_optimizer.h"
#include "train/on_arrays.h"
#include "train/schedules.h"
#include "train/trainer.h"

using namespace ongrad;

ongrad_error* ongrad_optimizer_create(const char* kind, const char* options, ongrad_optimizer** optimizer) {
  return create(optimizer, [&] {
    const auto rule = Optimizer::create(required_text(kind, "kind"), options_text(options));
    return OptimizerUses{std::make_shared<GraphOptimizer>(rule), std::make_shared<ArrayOptimizer>(rule)};
  });
}

ongrad_error* ongrad_trainer_create(ongrad_model* model, const ongrad_optimizer* optimizer, const char* options,
                                    ongrad_trainer** trainer) {
  return create(trainer, [&] {
    return Trainer::create(unwrap(model), unwrap(optimizer).in_graphs->rule(), options_text(options));
  });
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

ongrad_error* ongrad_trainer_get_slots(const ongrad_trainer* trainer, ongrad_tensor_map** slots) {
  return create(slots, [&] { return unwrap(trainer)->slots(); });
}

ongrad_error* ongrad_trainer_set_slots(ongrad_trainer* trainer, const ongrad_tensor_map* slots) {
  return guarded([&] { unwrap(trainer)->set_slots(unwrap(slots)); });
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

ongrad_error* ongrad_loss_create(const char* options, ongrad_loss** loss) {
  return create(loss, [&] {
    Options parsed(options_text(options), "the loss");
    auto made = std::make_shared<ArrayLoss>(parsed);
    parsed.finish();
    return made;
  });
}

ongrad_error* ongrad_loss_evaluate(const ongrad_loss* loss, const ongrad_tensor* output, const ongrad_tensor* target,
                                   const ongrad_tensor* sample_weights, ongrad_tensor_map** results) {
  return create(results,
                [&] { return unwrap(loss)->evaluate(unwrap(output), unwrap(target), tensor_or_none(sample_weights)); });
}

ongrad_error* ongrad_optimizer_update(const ongrad_optimizer* optimizer, const ongrad_tensor_map* state,
                                      const ongrad_tensor* gradient, double learning_rate, int64_t step,
                                      ongrad_tensor_map** updated) {
  return create(updated, [&] {
    return unwrap(optimizer).on_arrays->update(unwrap(state), unwrap(gradient), learning_rate, step);
  });
}

ongrad_error* ongrad_schedule_rate(const char* options, int64_t time, double* rate) {
  return answer(rate, [&] {
    require(time >= 0, "the time is ", time, "; expected 0 or more");
    return make_schedule(options_text(options))(time);
  });
}
