/* Trains a classifier of 28 x 28 images to tell a bright top half from a bright bottom half.
 * Usage: train MODEL.onnx TRAINED.onnx */
#include <ongrad.h>
#include <stdio.h>
#include <stdlib.h>

#include "half_bright_images.h"

enum { STEPS = 30 };

static void check(ongrad_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", ongrad_error_message(error));
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  if (argc != 3) return fputs("usage: train MODEL.onnx TRAINED.onnx\n", stderr), EXIT_FAILURE;
  const Images* data = half_bright_images();
  ongrad_tensor *x = NULL, *y = NULL;
  ongrad_tensor_map* inputs = NULL;
  ongrad_batch* batch = NULL;
  check(ongrad_tensor_borrow(ONGRAD_FLOAT32, data->shape, 4, data->pixels, sizeof data->pixels, &x));
  check(ongrad_tensor_borrow(ONGRAD_INT64, data->shape, 1, data->labels, sizeof data->labels, &y));
  check(ongrad_tensor_map_create(&inputs));
  check(ongrad_tensor_map_set(inputs, "x", x));
  check(ongrad_batch_create(inputs, y, &batch));

  ongrad_model* model = NULL;
  ongrad_optimizer* optimizer = NULL;
  ongrad_trainer* trainer = NULL;
  double loss = 0;
  check(ongrad_model_load(argv[1], &model));
  check(ongrad_optimizer_create("adamw", "{\"learning_rate\": 0.001}", &optimizer));
  check(ongrad_trainer_create(model, optimizer, "{\"loss\": \"cross_entropy\"}", &trainer));
  for (int step = 0; step < STEPS; ++step) check(ongrad_trainer_step(trainer, batch, &loss));
  printf("loss after %d steps: %.4f\n", STEPS, loss);
  check(ongrad_model_save(model, argv[2], NULL));

  const void* handles[] = {x, y, inputs, batch, model, optimizer, trainer};
  for (size_t i = 0; i < sizeof handles / sizeof handles[0]; ++i) ongrad_release(handles[i]);
  return EXIT_SUCCESS;
}
