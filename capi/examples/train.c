/* Trains a classifier of 28 x 28 images to tell a bright top half from a bright bottom half.
 * Usage: train MODEL.onnx TRAINED.onnx */
#include <ongrad.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 16, PIXELS = 28 * 28, STEPS = 30 };

static void check(ongrad_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", ongrad_error_message(error));
  ongrad_release(error);
  exit(EXIT_FAILURE);
}

static ongrad_batch* make_batch(void) {
  static float images[ROWS][PIXELS];
  static int64_t labels[ROWS];
  for (int row = 0; row < ROWS; ++row) {
    labels[row] = row % 2;
    for (int pixel = 0; pixel < PIXELS; ++pixel) images[row][pixel] = (pixel < PIXELS / 2) == labels[row] ? 1.0F : 0.0F;
  }
  const int64_t shape[] = {ROWS, 1, 28, 28};
  ongrad_tensor* x = NULL;
  ongrad_tensor* y = NULL;
  ongrad_tensor_map* inputs = NULL;
  ongrad_batch* batch = NULL;
  check(ongrad_tensor_borrow(ONGRAD_FLOAT32, shape, 4, images, sizeof images, &x));
  check(ongrad_tensor_borrow(ONGRAD_INT64, shape, 1, labels, sizeof labels, &y));
  check(ongrad_tensor_map_create(&inputs));
  check(ongrad_tensor_map_set(inputs, "x", x));
  check(ongrad_batch_create(inputs, y, &batch));
  ongrad_release(x);
  ongrad_release(y);
  ongrad_release(inputs);
  return batch;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s MODEL.onnx TRAINED.onnx\n", argv[0]);
    return EXIT_FAILURE;
  }
  ongrad_model* model = NULL;
  ongrad_optimizer* optimizer = NULL;
  ongrad_trainer* trainer = NULL;
  check(ongrad_model_load(argv[1], &model));
  check(ongrad_optimizer_create("adamw", "{\"learning_rate\": 0.001}", &optimizer));
  check(ongrad_trainer_create(model, optimizer, "{\"loss\": \"cross_entropy\"}", &trainer));

  ongrad_batch* batch = make_batch();
  double loss = 0;
  for (int step = 0; step < STEPS; ++step) check(ongrad_trainer_step(trainer, batch, &loss));
  printf("loss after %d steps: %.4f\n", STEPS, loss);
  check(ongrad_model_save(model, argv[2]));

  ongrad_release(batch);
  ongrad_release(trainer);
  ongrad_release(optimizer);
  ongrad_release(model);
  return EXIT_SUCCESS;
}
