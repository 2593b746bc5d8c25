/* Trains as train.c does, but links nothing: it loads the library, finds each function by name, and unloads it.
 * Usage: train_dlopen LIBRARY MODEL.onnx TRAINED.onnx */
#include <ongrad.h> /* for the types and constants alone */
#include <stdio.h>
#include <stdlib.h>

#include "half_bright_images.h"

#ifdef _WIN32
#include <windows.h>
static void* open_library(const char* path) { return LoadLibraryA(path); }
static void* find_symbol(void* from, const char* name) { return (void*)(intptr_t)GetProcAddress(from, name); }
static const char* loader_error(void) { return "cannot load the library, or a function of it"; }
static int close_library(void* opened) { return !FreeLibrary(opened); }
#else
#include <dlfcn.h>
static void* open_library(const char* path) { return dlopen(path, RTLD_NOW | RTLD_LOCAL); }
static void* find_symbol(void* from, const char* name) { return dlsym(from, name); }
static const char* loader_error(void) { return dlerror(); }
static int close_library(void* opened) { return dlclose(opened); }
#endif

enum { STEPS = 30 };

static void* library;

static void (*find(const char* name))(void) {
  void (*function)(void) = NULL;
  *(void**)&function = find_symbol(library, name);
  if (function != NULL) return function;
  fprintf(stderr, "%s\n", loader_error());
  exit(EXIT_FAILURE);
}

/* The function of that name, with the type that the header gives it. */
#define OG(name) ((__typeof__(&ongrad_##name))find("ongrad_" #name))

static void check(ongrad_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", OG(error_message)(error));
  exit(EXIT_FAILURE);
}

static void train(const char* source, const char* destination) {
  const Images* data = half_bright_images();
  ongrad_tensor *x = NULL, *y = NULL;
  ongrad_tensor_map* inputs = NULL;
  ongrad_batch* batch = NULL;
  check(OG(tensor_borrow)(ONGRAD_FLOAT32, data->shape, 4, data->pixels, sizeof data->pixels, &x));
  check(OG(tensor_borrow)(ONGRAD_INT64, data->shape, 1, data->labels, sizeof data->labels, &y));
  check(OG(tensor_map_create)(&inputs));
  check(OG(tensor_map_set)(inputs, "x", x));
  check(OG(batch_create)(inputs, y, &batch));

  ongrad_model* model = NULL;
  ongrad_optimizer* optimizer = NULL;
  ongrad_trainer* trainer = NULL;
  double loss = 0;
  check(OG(model_load)(source, &model));
  check(OG(optimizer_create)("adamw", "{\"learning_rate\": 0.001}", &optimizer));
  check(OG(trainer_create)(model, optimizer, "{\"loss\": \"cross_entropy\"}", &trainer));
  for (int step = 0; step < STEPS; ++step) check(OG(trainer_step)(trainer, batch, &loss));
  printf("loss after %d steps: %.4f\n", STEPS, loss);
  check(OG(model_save)(model, destination, NULL));

  /* Every handle must go before the library does. */
  const void* handles[] = {x, y, inputs, batch, model, optimizer, trainer};
  for (size_t i = 0; i < sizeof handles / sizeof handles[0]; ++i) OG(release)(handles[i]);
}

int main(int argc, char** argv) {
  library = argc == 4 ? open_library(argv[1]) : NULL;
  if (library == NULL) {
    fprintf(stderr, "%s\n", argc == 4 ? loader_error() : "usage: train_dlopen LIBRARY MODEL.onnx TRAINED.onnx");
    return EXIT_FAILURE;
  }
  check(OG(require_abi)(ONGRAD_ABI_MAJOR, ONGRAD_ABI_MINOR));
  train(argv[2], argv[3]);
  return close_library(library);
}
