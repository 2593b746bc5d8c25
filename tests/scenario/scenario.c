/* The tour of scenario.py, in C. */
#include <ongrad_ops.h>
#include <stdio.h>

enum { ROWS = 20, PIXELS = 28 * 28, CLASSES = 10, MOST_STEPS = 16, PATH_SIZE = 4096 };

static const char* folder;

static void check(ongrad_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", ongrad_error_message(error));
  exit(EXIT_FAILURE);
}

static void record(const char* name, const void* data, uint64_t size) {
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s/%s.bin", folder, name);
  FILE* file = fopen(path, "wb");
  if (file == NULL || fwrite(data, 1, size, file) != size || fclose(file) != 0) exit(EXIT_FAILURE);
}

static void record_tensor(const char* name, const ongrad_tensor* tensor) {
  const void* data = NULL;
  uint64_t size = 0;
  check(ongrad_tensor_data(tensor, &data, &size));
  record(name, data, size);
}

static void record_entry(const char* name, const ongrad_tensor_map* map, const char* key) {
  ongrad_tensor* tensor = NULL;
  check(ongrad_tensor_map_get(map, key, &tensor));
  record_tensor(name, tensor);
  ongrad_release(tensor);
}

static ongrad_tensor* pattern(uint64_t rank, const int64_t* shape) {
  static float values[ROWS * PIXELS];
  int64_t count = 1;
  for (uint64_t axis = 0; axis < rank; ++axis) count *= shape[axis];
  for (int64_t i = 0; i < count; ++i) values[i] = (float)(i * 37 % 101 - 50) / 50.0F;
  ongrad_tensor* tensor = NULL;
  check(ongrad_tensor_copy(ONGRAD_FLOAT32, shape, rank, values, count * sizeof(float), &tensor));
  return tensor;
}

static ongrad_tensor_map* named_pattern(const char* name, uint64_t rank, const int64_t* shape) {
  ongrad_tensor* tensor = pattern(rank, shape);
  ongrad_tensor_map* map = NULL;
  check(ongrad_tensor_map_create(&map));
  check(ongrad_tensor_map_set(map, name, tensor));
  ongrad_release(tensor);
  return map;
}

static ongrad_loader* make_loader(void) {
  const int64_t shape[] = {ROWS, 1, 28, 28};
  int64_t classes[ROWS];
  for (int64_t row = 0; row < ROWS; ++row) classes[row] = row * 7 % CLASSES;
  ongrad_tensor_map* images = named_pattern("x", 4, shape);
  ongrad_tensor* labels = NULL;
  ongrad_batch* data = NULL;
  ongrad_loader* loader = NULL;
  check(ongrad_tensor_copy(ONGRAD_INT64, shape, 1, classes, sizeof classes, &labels));
  check(ongrad_batch_create(images, labels, &data));
  check(ongrad_loader_create(data, "{\"batch_size\": 8, \"seed\": 3}", &loader));
  ongrad_release(images);
  ongrad_release(labels);
  ongrad_release(data);
  return loader;
}

typedef struct {
  double values[MOST_STEPS];
  int64_t count;
} Losses;

static int32_t keep_loss(void* user, int64_t epoch, int64_t step, int64_t total_steps, double loss) {
  (void)epoch;
  Losses* losses = user;
  losses->values[step - 1] = loss;
  losses->count = step;
  return total_steps > MOST_STEPS;
}

/* Returns the rate that the next step would have. */
static double train(const char* name, ongrad_model* model, ongrad_loader* loader, const char* kind,
                    const char* settings) {
  ongrad_optimizer* optimizer = NULL;
  ongrad_trainer* trainer = NULL;
  ongrad_buffer* history = NULL;
  Losses losses = {{0}, 0};
  double rate = 0;
  check(ongrad_optimizer_create(kind, settings, &optimizer));
  check(ongrad_trainer_create(model, optimizer, "{\"loss\": \"cross_entropy\"}", &trainer));
  check(ongrad_trainer_fit(trainer, loader, "{\"epochs\": 2}", keep_loss, &losses, &history));
  check(ongrad_trainer_get_learning_rate(trainer, &rate));
  record(name, losses.values, losses.count * sizeof(double));
  ongrad_release(history);
  ongrad_release(trainer);
  ongrad_release(optimizer);
  return rate;
}

static void record_saved_tensors(const ongrad_tape* tape) {
  ongrad_tensor_map* saved = NULL;
  ongrad_names* names = NULL;
  uint64_t count = 0;
  check(ongrad_tape_saved_tensors(tape, &saved));
  check(ongrad_tensor_map_names(saved, &names));
  check(ongrad_names_count(names, &count));
  for (unsigned index = 0; index < count; ++index) {
    const char* key = NULL;
    char name[32];
    check(ongrad_names_at(names, index, &key));
    snprintf(name, sizeof name, "saved_%u", index);
    record_entry(name, saved, key);
  }
  ongrad_release(names);
  ongrad_release(saved);
}

static void run_tape(const ongrad_model* model) {
  ongrad_tensor_map* inputs = named_pattern("x", 4, (int64_t[]){2, 1, 28, 28});
  ongrad_tensor_map* upstream = named_pattern("logits", 2, (int64_t[]){2, CLASSES});
  ongrad_tape* tape = NULL;
  ongrad_tensor_map* outputs = NULL;
  ongrad_tensor_map* gradients = NULL;
  check(ongrad_model_forward(model, inputs, "{\"wrt\": [\"x\"]}", &tape));
  check(ongrad_tape_outputs(tape, &outputs));
  record_entry("logits", outputs, "logits");
  record_saved_tensors(tape);
  check(ongrad_tape_backward(tape, upstream, &gradients));
  record_entry("input_gradient", gradients, "x");
  const void* handles[] = {inputs, upstream, tape, outputs, gradients};
  for (size_t i = 0; i < sizeof handles / sizeof handles[0]; ++i) ongrad_release(handles[i]);
}

static void run_graph(void) {
  ongrad_graph* graph = NULL;
  ongrad_scope* scope = NULL;
  const ongrad_output* inputs = NULL;
  ongrad_tensor* values = pattern(2, (int64_t[]){5, 3});
  ongrad_tensor* low = NULL;
  ongrad_tensor* high = NULL;
  ongrad_list* results = NULL;
  check(ongrad_graph_create(&graph));
  check(ongrad_graph_root_scope(graph, &scope));
  check(ongrad_scope_input(scope, ONGRAD_FLOAT32, (int64_t[]){-1, 3}, 2, &inputs));
  check(ongrad_tensor_copy(ONGRAD_FLOAT32, (int64_t[]){3}, 1, (float[]){-0.5F, -0.25F, 0}, 3 * sizeof(float), &low));
  check(ongrad_tensor_copy(ONGRAD_FLOAT32, (int64_t[]){3}, 1, (float[]){0.5F, 0.75F, 0.25F}, 3 * sizeof(float), &high));

  const ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_args args = {
      .gradients = values, .inputs = inputs, .min = low, .max = high, .num_bits = ONGRAD_SET(4)};
  ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient_inst inst;
  check(ongrad_op_fake_quant_with_min_max_vars_per_channel_gradient(scope, &args, &inst));

  const char* names[] = {"backprops_wrt_input", "backprop_wrt_min", "backprop_wrt_max"};
  const void* fetches[] = {inst.backprops_wrt_input, inst.backprop_wrt_min, inst.backprop_wrt_max};
  check(ongrad_graph_run(graph, fetches, 3, (const void*[]){inputs, values}, 2, &results));
  for (uint64_t i = 0; i < 3; ++i) {
    const void* result = NULL;
    check(ongrad_list_at(results, i, &result));
    record_tensor(names[i], result);
  }
  const void* handles[] = {graph, scope, values, low, high, results};
  for (size_t i = 0; i < sizeof handles / sizeof handles[0]; ++i) ongrad_release(handles[i]);
}

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  folder = argv[2];
  ongrad_model* model = NULL;
  ongrad_loader* loader = make_loader();
  check(ongrad_model_load(argv[1], &model));

  train("rmsprop_losses", model, loader, "rmsprop", "{\"learning_rate\": 0.001, \"momentum\": 0.5}");
  const double rate =
      train("nesterov_losses", model, loader, "sgd",
            "{\"learning_rate\": {\"kind\": \"inverse_power\", \"learning_rate\": 0.01, \"power\": 0.5},"
            " \"momentum\": 0.9, \"nesterov\": true}");
  record("next_rate", &rate, sizeof rate);
  run_tape(model);

  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s/trained.onnx", folder);
  check(ongrad_model_save(model, path, NULL));
  ongrad_release(loader);
  ongrad_release(model);
  run_graph();
  return EXIT_SUCCESS;
}
