#include "base/options.h"
#include "distributed/communicator.h"
#include "handles.h"
#include "optimizers/graph_optimizer.h"
#include "optimizers/schedules.h"
#include "records/records.h"
#include "train/on_arrays.h"
#include "train/trainer.h"

using namespace ongrad;

ongrad_error* ongrad_optimizer_create(const char* kind, const char* options, ongrad_optimizer** optimizer) {
  return create(optimizer, [&] {
    const auto rule = Optimizer::create(required_text(kind, "kind"), options_text(options));
    return OptimizerUses{std::make_shared<GraphOptimizer>(rule), std::make_shared<ArrayOptimizer>(rule)};
  });
}

namespace {

std::shared_ptr<Trainer> new_trainer(ongrad_model* model, const LossSources& sources, const ongrad_optimizer* optimizer,
                                     const char* options) {
  Options parsed(options_text(options), "the trainer", &record_named("trainer"));
  auto trainer = std::make_shared<Trainer>(unwrap(model), sources, unwrap(optimizer).in_graphs->rule(), parsed);
  parsed.finish();
  if (auto communicator = unwrap(optimizer).in_graphs->communicator())
    trainer->set_communicator(std::move(communicator));
  return trainer;
}

}  // namespace

ongrad_error* ongrad_trainer_create(ongrad_model* model, const ongrad_optimizer* optimizer, const char* options,
                                    ongrad_trainer** trainer) {
  return create(trainer, [&] { return new_trainer(model, {}, optimizer, options); });
}

ongrad_error* ongrad_trainer_create_with_loss(ongrad_model* model, ongrad_model* loss,
                                              const ongrad_optimizer* optimizer, const char* options,
                                              ongrad_trainer** trainer) {
  return create(trainer, [&] { return new_trainer(model, {.loss = unwrap(loss)}, optimizer, options); });
}

ongrad_error* ongrad_trainer_create_with_teacher(ongrad_model* model, const ongrad_model* teacher,
                                                 const ongrad_optimizer* optimizer, const char* options,
                                                 ongrad_trainer** trainer) {
  return create(trainer, [&] { return new_trainer(model, {.teacher = unwrap(teacher)}, optimizer, options); });
}

ongrad_error* ongrad_trainer_unreached_weights(const ongrad_trainer* trainer, ongrad_names** names) {
  return create(names, [&] { return unwrap(trainer)->unreached_weights(); });
}

ongrad_error* ongrad_trainer_step_count(const ongrad_trainer* trainer, int64_t* count) {
  return answer(count, [&] { return unwrap(trainer)->step_count(); });
}

ongrad_error* ongrad_trainer_summary(const ongrad_trainer* trainer, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(trainer)->summary(); });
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

ongrad_error* ongrad_trainer_averaged_model(const ongrad_trainer* trainer, ongrad_model** model) {
  return create(model, [&] { return unwrap(trainer)->averaged_model(); });
}

ongrad_error* ongrad_trainer_get_slots(const ongrad_trainer* trainer, ongrad_tensor_map** slots) {
  return create(slots, [&] { return unwrap(trainer)->slots(); });
}

ongrad_error* ongrad_trainer_set_slots(ongrad_trainer* trainer, const ongrad_tensor_map* slots) {
  return guarded([&] { unwrap(trainer)->set_slots(unwrap(slots)); });
}

ongrad_error* ongrad_trainer_step(ongrad_trainer* trainer, const ongrad_batch* batch, double* loss) {
  return answer(loss, [&] { return unwrap(trainer)->step(unwrap(batch)).loss; });
}

ongrad_error* ongrad_trainer_flush(ongrad_trainer* trainer) {
  return guarded([&] { unwrap(trainer)->flush(); });
}

ongrad_error* ongrad_trainer_forward(ongrad_trainer* trainer, const ongrad_tensor_map* inputs, ongrad_tape** tape) {
  return create(tape, [&] { return unwrap(trainer)->forward(unwrap(inputs)); });
}

ongrad_error* ongrad_trainer_apply(ongrad_trainer* trainer, const ongrad_tape* tape,
                                   const ongrad_tensor_map* gradients) {
  return guarded([&] { unwrap(trainer)->apply(*unwrap(tape), unwrap(gradients)); });
}

ongrad_error* ongrad_trainer_save_checkpoint(const ongrad_trainer* trainer, const char* path,
                                             const ongrad_loader* loader) {
  return guarded([&] { unwrap(trainer)->save_checkpoint(required_path(path), shared_or_null(loader).get()); });
}

ongrad_error* ongrad_trainer_load_checkpoint(ongrad_trainer* trainer, const char* path, ongrad_loader* loader) {
  return guarded([&] { unwrap(trainer)->load_checkpoint(required_path(path), shared_or_null(loader).get()); });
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
    const std::shared_ptr<Communicator> ranks = unwrap(optimizer).in_graphs->communicator();
    return unwrap(optimizer).on_arrays->update(unwrap(state), ranks ? ranks->sum(unwrap(gradient)) : unwrap(gradient),
                                               learning_rate, step);
  });
}

ongrad_error* ongrad_schedule_rate(const char* options, int64_t time, double* rate) {
  return answer(rate, [&] {
    require(time >= 0, "the time is ", time, "; expected 0 or more");
    return make_schedule(options_text(options))(time);
  });
}
