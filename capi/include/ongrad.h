/* Ongrad differentiates and trains ONNX models inside the caller's process.
 *
 * These conventions hold for every function.
 *
 * Errors.   A function that can fail returns NULL on success, and otherwise an error that the caller releases.
 *           After an error, its outputs and its objects are as they were. Nothing throws, aborts or prints.
 *           A NULL handle, or one of another type, is an error unless the function says that it may be NULL.
 * Handles.  A handle that comes back through a pointer is the caller's, to be given to ongrad_release once.
 *           Handles keep alive whatever they need, so they may be released in any order and from any thread.
 *           Using a released handle is undefined.
 * Text.     Strings are UTF-8 and end in NUL. A string that a function returns lives as long as its handle.
 * Options.  `options` is the text of a JSON object, or NULL for the defaults. An unknown key is an error.
 * Threads.  Any function may be called from any thread. Calls that use one model, or trainers and tapes of it, take
 *           turns. Only a tensor map needs the caller's own lock, while one thread changes it. Callbacks run on the
 *           calling thread, and may call the library.
 */
#ifndef ONGRAD_H
#define ONGRAD_H

#include <stdint.h>

#ifndef ONGRAD_API
#define ONGRAD_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C */

typedef struct ongrad_error ongrad_error;
typedef struct ongrad_buffer ongrad_buffer;
typedef struct ongrad_names ongrad_names;
typedef struct ongrad_tensor ongrad_tensor;
typedef struct ongrad_tensor_map ongrad_tensor_map;
typedef struct ongrad_model ongrad_model;
typedef struct ongrad_tape ongrad_tape;
typedef struct ongrad_batch ongrad_batch;
typedef struct ongrad_loader ongrad_loader;
typedef struct ongrad_optimizer ongrad_optimizer;
typedef struct ongrad_trainer ongrad_trainer;

/* ---- Handles and errors ---- */

/** Each retain needs one more release. Both take a handle of any type, and ignore NULL. */
ONGRAD_API void ongrad_retain(const void* handle);
ONGRAD_API void ongrad_release(const void* handle);

enum {
  ONGRAD_OK = 0,
  ONGRAD_ERROR_INTERNAL = 1,
  ONGRAD_ERROR_INVALID_ARGUMENT = 2,
  ONGRAD_ERROR_UNKNOWN_NAME = 3,
  ONGRAD_ERROR_INVALID_MODEL = 4,
  ONGRAD_ERROR_UNSUPPORTED = 5,
  ONGRAD_ERROR_NO_GRADIENT = 6,
  ONGRAD_ERROR_NOT_FINITE = 7,
  ONGRAD_ERROR_FILE_NOT_FOUND = 8,
  ONGRAD_ERROR_IO = 9,
  ONGRAD_ERROR_OUT_OF_MEMORY = 10
};

/** ONGRAD_OK and an empty message for NULL. Later versions may add codes. */
ONGRAD_API int32_t ongrad_error_code(const ongrad_error* error);
ONGRAD_API const char* ongrad_error_message(const ongrad_error* error);

/* ---- The library ---- */

/** "major.minor.patch" */
ONGRAD_API const char* ongrad_version(void);

/** How many threads a computation uses, the caller's included: 1 to 256. Results do not depend on it.
 *  The default is the environment's ONGRAD_NUM_THREADS, or else the cores that this process may use. */
ONGRAD_API ongrad_error* ongrad_set_num_threads(int64_t count);
ONGRAD_API ongrad_error* ongrad_get_num_threads(int64_t* count);

/** The kernels in use: "avx512", "avx2", "sse", "neon" or "reference". The environment's ONGRAD_ISA forces one. */
ONGRAD_API ongrad_error* ongrad_instruction_set(const char** name);

/** A JSON list of the operators, each with its inputs, outputs and attributes at the newest opset. */
ONGRAD_API ongrad_error* ongrad_operators(ongrad_buffer** json);

/* ---- Bytes and names ---- */

/** A NUL follows the `size` bytes, so text can be used as it is. */
ONGRAD_API ongrad_error* ongrad_buffer_view(const ongrad_buffer* buffer, const char** data, uint64_t* size);

ONGRAD_API ongrad_error* ongrad_names_count(const ongrad_names* names, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_names_at(const ongrad_names* names, uint64_t index, const char** name);

/* ---- Tensors ---- */

/** ONNX's own codes. A bool is one byte. */
enum {
  ONGRAD_FLOAT32 = 1,
  ONGRAD_UINT8 = 2,
  ONGRAD_INT8 = 3,
  ONGRAD_UINT16 = 4,
  ONGRAD_INT16 = 5,
  ONGRAD_INT32 = 6,
  ONGRAD_INT64 = 7,
  ONGRAD_BOOL = 9,
  ONGRAD_FLOAT16 = 10,
  ONGRAD_FLOAT64 = 11,
  ONGRAD_UINT32 = 12,
  ONGRAD_UINT64 = 13,
  ONGRAD_BFLOAT16 = 16
};

/** A row-major tensor over the caller's memory, which the library only reads. It must stay valid for as long as the
 *  tensor, or a map, batch or loader made from it, is used. `size` counts bytes and must match the shape.
 *  Memory that is not aligned for its dtype is copied. */
ONGRAD_API ongrad_error* ongrad_tensor_borrow(int32_t dtype, const int64_t* shape, uint64_t rank, const void* data,
                                              uint64_t size, ongrad_tensor** tensor);
/** The same, with a copy of the memory. */
ONGRAD_API ongrad_error* ongrad_tensor_copy(int32_t dtype, const int64_t* shape, uint64_t rank, const void* data,
                                            uint64_t size, ongrad_tensor** tensor);

/** The pointers are valid while the tensor is. */
ONGRAD_API ongrad_error* ongrad_tensor_dtype(const ongrad_tensor* tensor, int32_t* dtype);
ONGRAD_API ongrad_error* ongrad_tensor_shape(const ongrad_tensor* tensor, const int64_t** shape, uint64_t* rank);
ONGRAD_API ongrad_error* ongrad_tensor_data(const ongrad_tensor* tensor, const void** data, uint64_t* size);

/** Tensors by name, in the order in which they were first set. */
ONGRAD_API ongrad_error* ongrad_tensor_map_create(ongrad_tensor_map** map);
ONGRAD_API ongrad_error* ongrad_tensor_map_set(ongrad_tensor_map* map, const char* name, const ongrad_tensor* tensor);
ONGRAD_API ongrad_error* ongrad_tensor_map_get(const ongrad_tensor_map* map, const char* name, ongrad_tensor** tensor);
ONGRAD_API ongrad_error* ongrad_tensor_map_names(const ongrad_tensor_map* map, ongrad_names** names);

/* ---- Models ---- */

/** A model with unsupported operators loads, so that it can be inspected. External data is read from the file's own
 *  folder; a model from bytes cannot have any. */
ONGRAD_API ongrad_error* ongrad_model_load(const char* path, ongrad_model** model);
ONGRAD_API ongrad_error* ongrad_model_from_bytes(const void* data, uint64_t size, ongrad_model** model);

/** The caller's own graph, in its inference form and with the present weights. A failed save leaves an earlier file
 *  whole. */
ONGRAD_API ongrad_error* ongrad_model_save(const ongrad_model* model, const char* path);
ONGRAD_API ongrad_error* ongrad_model_to_bytes(const ongrad_model* model, ongrad_buffer** bytes);

/** In the file's order. The weights are the stored tensors that train by default. */
ONGRAD_API ongrad_error* ongrad_model_input_names(const ongrad_model* model, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_model_output_names(const ongrad_model* model, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_model_weight_names(const ongrad_model* model, ongrad_names** names);

/** Both copy, and both take the name of any stored tensor, weight or not. Its shape cannot change. */
ONGRAD_API ongrad_error* ongrad_model_get_weight(const ongrad_model* model, const char* name, ongrad_tensor** tensor);
ONGRAD_API ongrad_error* ongrad_model_set_weight(ongrad_model* model, const char* name, const ongrad_tensor* tensor);

/** A JSON object with the lists "weights", "constants", "shared", "unsupported" and "notes". */
ONGRAD_API ongrad_error* ongrad_model_inspect(const ongrad_model* model, ongrad_buffer** json);

/** Inference. Wherever a model takes inputs, one float dtype converts to another, and one integer dtype to another
 *  if the values fit. The name of a model's only input may be empty. */
ONGRAD_API ongrad_error* ongrad_model_run(const ongrad_model* model, const ongrad_tensor_map* inputs,
                                          ongrad_tensor_map** outputs);

/* ---- Tapes ---- */

/** Runs the model and keeps what a backward pass needs, the inputs included. It changes nothing in the model.
 *  Options: "wrt" (names of weights or inputs; the weights by default), "training" (false), "batch_norm" ("live" or
 *  "frozen"), "dropout" (true or false), "seed" (for dropout; another for each call by default). */
ONGRAD_API ongrad_error* ongrad_model_forward(const ongrad_model* model, const ongrad_tensor_map* inputs,
                                              const char* options, ongrad_tape** tape);
ONGRAD_API ongrad_error* ongrad_tape_outputs(const ongrad_tape* tape, ongrad_tensor_map** outputs);
ONGRAD_API ongrad_error* ongrad_tape_saved_tensors(const ongrad_tape* tape, ongrad_tensor_map** saved);

/** One gradient for each of "wrt". An output that is left out counts as zero. It is an error once a weight has
 *  changed since the forward pass. */
ONGRAD_API ongrad_error* ongrad_tape_backward(const ongrad_tape* tape, const ongrad_tensor_map* output_gradients,
                                              ongrad_tensor_map** gradients);

/* ---- Data ---- */

/** Inputs and their target, which may be NULL. It shares their memory, so refilling that makes a new batch. */
ONGRAD_API ongrad_error* ongrad_batch_create(const ongrad_tensor_map* inputs, const ongrad_tensor* target,
                                             ongrad_batch** batch);
ONGRAD_API ongrad_error* ongrad_batch_inputs(const ongrad_batch* batch, ongrad_tensor_map** inputs);
/** NULL if it has none. */
ONGRAD_API ongrad_error* ongrad_batch_target(const ongrad_batch* batch, ongrad_tensor** target);

/** Cuts `data` into batches along the first axis. An epoch has each row once, and its last batch may be short.
 *  Options: "batch_size" (64), "shuffle" (true), "seed" (0). */
ONGRAD_API ongrad_error* ongrad_loader_create(const ongrad_batch* data, const char* options, ongrad_loader** loader);
ONGRAD_API ongrad_error* ongrad_loader_batch_count(const ongrad_loader* loader, uint64_t* count);
/** Counts up from 0. The seed and the epoch decide the order of the rows. */
ONGRAD_API ongrad_error* ongrad_loader_next_epoch(ongrad_loader* loader, uint64_t* epoch);
ONGRAD_API ongrad_error* ongrad_loader_batch(const ongrad_loader* loader, uint64_t epoch, uint64_t index,
                                             ongrad_batch** batch);

/* ---- Training ---- */

/** Settings only: each trainer has its own state. Every kind needs "learning_rate", and has these options:
 *    "sgd"      "momentum" (0), "nesterov" (false), "weight_decay" (0)
 *    "adam"     "betas" ([0.9, 0.999]), "epsilon" (1e-8), "weight_decay" (0)
 *    "adamw"    the same, with a "weight_decay" of 0.01
 *    "rmsprop"  "decay" (0.9), "momentum" (0), "epsilon" (1e-10), "centered" (false), "use_locking", "name",
 *               "convention" ("optimizer_v2", "train_v1" or "torch") */
ONGRAD_API ongrad_error* ongrad_optimizer_create(const char* kind, const char* options, ongrad_optimizer** optimizer);

/** Options: "loss" ("cross_entropy" or "mse"), "output" (the first float one), "from_logits", "train" (names or
 *  patterns; the weights by default), "batch_norm" ("live" or "frozen"), "dropout" (true or false), "seed" (0). */
ONGRAD_API ongrad_error* ongrad_trainer_create(ongrad_model* model, const ongrad_optimizer* optimizer,
                                               const char* options, ongrad_trainer** trainer);
ONGRAD_API ongrad_error* ongrad_trainer_weight_names(const ongrad_trainer* trainer, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_trainer_get_learning_rate(const ongrad_trainer* trainer, double* rate);
ONGRAD_API ongrad_error* ongrad_trainer_set_learning_rate(ongrad_trainer* trainer, double rate);

/** Updates the model's weights, and gives the loss before the update. If the loss or a gradient is not finite, it
 *  fails with ONGRAD_ERROR_NOT_FINITE and names where that began. A warm step allocates nothing. */
ONGRAD_API ongrad_error* ongrad_trainer_step(ongrad_trainer* trainer, const ongrad_batch* batch, double* loss);

/** Called after each step; `epoch` counts from 0 and `step` from 1. It returns 0 to go on, and anything else to stop.
 */
typedef int32_t (*ongrad_progress_fn)(void* user, int64_t epoch, int64_t step, int64_t total_steps, double loss);

/** Steps through the loader. Steps that were taken before an error stay taken. `on_step` may be NULL.
 *  Options: "epochs" (1). The history is a JSON object: "losses" has each epoch's mean, "step_losses" each step's. */
ONGRAD_API ongrad_error* ongrad_trainer_fit(ongrad_trainer* trainer, ongrad_loader* loader, const char* options,
                                            ongrad_progress_fn on_step, void* user, ongrad_buffer** history);

/* NOLINTEND(modernize-*, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
