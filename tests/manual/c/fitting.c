/* Gives the sample a fit of 10 epochs with 3 batches each. Prints the steps that it took, and the last loss. */
#include "check.h"
#include "half_bright_images.h"

static ongrad_batch* only_batch = NULL;

static const ongrad_batch* next_batch(void) {
  static int calls = 0;
  return ++calls % 4 == 0 ? NULL : only_batch;
}

int main(void) {
  const Images* data = half_bright_images();
  ongrad_tensor *x = NULL, *y = NULL;
  ongrad_tensor_map* inputs = NULL;
  check(ongrad_tensor_borrow(ONGRAD_FLOAT32, data->shape, 4, data->pixels, sizeof data->pixels, &x));
  check(ongrad_tensor_borrow(ONGRAD_INT64, data->shape, 1, data->labels, sizeof data->labels, &y));
  check(ongrad_tensor_map_create(&inputs));
  check(ongrad_tensor_map_set(inputs, "x", x));
  check(ongrad_batch_create(inputs, y, &only_batch));

  ongrad_model* model = NULL;
  ongrad_optimizer* optimizer = NULL;
  ongrad_trainer* trainer = NULL;
  ongrad_fit* fit = NULL;
  check(ongrad_model_load("model.onnx", &model));
  check(ongrad_optimizer_create("adamw", "{\"learning_rate\": 0.001}", &optimizer));
  check(ongrad_trainer_create(model, optimizer, "{\"loss\": \"cross_entropy\"}", &trainer));
  ongrad_error* error = ongrad_fit_create(trainer, NULL, NULL, "{\"epochs\": 10}", &fit);

#include "sample.h"

  check(error);
  int64_t epoch = 0, step = 0, total_steps = 0;
  double loss = 0;
  check(ongrad_fit_progress(fit, &epoch, &step, &total_steps, &loss));
  printf("%d %f\n", (int)step, loss);
  return EXIT_SUCCESS;
}
