/* Ongrad differentiates and trains ONNX models inside the caller's process.
 *
 * These conventions hold for every function.
 *
 * Errors.   A function that can fail returns NULL on success, and otherwise an error that the caller releases.
 *           After an error, its outputs and its objects are as they were. Nothing throws, aborts or prints.
 *           A NULL handle, or one of another type, is an error unless the function says that it may be NULL.
 * Handles.  A handle that comes back through a pointer is the caller's, to be given to ongrad_release once.
 *           Handles keep alive whatever they need, so they may be released in any order and from any thread.
 *           Using a released handle is undefined. Operations, outputs and inputs are the exception: they belong to
 *           their graph, need no release, and are equal exactly when their pointers are. Retaining one retains the
 *           graph.
 * Tensors.  A tensor that the library computes or copies owns its elements, and they never change. Only tensor maps,
 *           batches and loaders share the memory of the tensors that they are given.
 * Text.     Strings are UTF-8 and end in NUL; other bytes are an error, except in a path on a system that allows them.
 *           A string that a function returns lives as long as its handle.
 * Options.  `options` is the text of a JSON object, or NULL for the defaults. An unknown key is an error.
 *           Where a function names a record, that section of docs/options.md has the keys, and so does ongrad_records.
 * Threads.  Any function may be called from any thread. Calls that use one model or graph, or what was made from it,
 *           take turns. Only names, a tensor map, a batch, attributes and a gradient request need the caller's own
 *           lock, while one thread changes them. Callbacks run on the calling thread, and those of a fit may call
 *           the library.
 */
#ifndef ONGRAD_H
#define ONGRAD_H

#include <stdint.h>

#ifndef ONGRAD_API
#ifdef _WIN32
#define ONGRAD_API
#else
#define ONGRAD_API __attribute__((visibility("default")))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C */

typedef struct ongrad_error ongrad_error;
typedef struct ongrad_buffer ongrad_buffer;
typedef struct ongrad_names ongrad_names;
typedef struct ongrad_list ongrad_list;
typedef struct ongrad_tensor ongrad_tensor;
typedef struct ongrad_tensor_map ongrad_tensor_map;
typedef struct ongrad_model ongrad_model;
typedef struct ongrad_tape ongrad_tape;
typedef struct ongrad_batch ongrad_batch;
typedef struct ongrad_loader ongrad_loader;
typedef struct ongrad_optimizer ongrad_optimizer;
typedef struct ongrad_trainer ongrad_trainer;
typedef struct ongrad_fit ongrad_fit;
typedef struct ongrad_loss ongrad_loss;
typedef struct ongrad_profiler ongrad_profiler;
typedef struct ongrad_communicator ongrad_communicator;
typedef struct ongrad_graph ongrad_graph;
typedef struct ongrad_scope ongrad_scope;
typedef struct ongrad_operation ongrad_operation;
typedef struct ongrad_output ongrad_output;
typedef struct ongrad_input ongrad_input;
typedef struct ongrad_attributes ongrad_attributes;
typedef struct ongrad_gradient ongrad_gradient;
typedef struct ongrad_gradient_request ongrad_gradient_request;
typedef struct ongrad_flow ongrad_flow;
typedef struct ongrad_call ongrad_call;

/* ---- Handles and errors ---- */

/** Each retain needs one more release. Both take a handle of any type, and ignore NULL. */
ONGRAD_API void ongrad_retain(const void* handle);
ONGRAD_API void ongrad_release(const void* handle);

enum {
  ONGRAD_OK = 0,
  ONGRAD_ERROR_INTERNAL = 1,
  ONGRAD_ERROR_INVALID_ARGUMENT = 2,
  ONGRAD_ERROR_UNKNOWN_NAME = 3,
  ONGRAD_ERROR_INVALID_MODEL = 4, /* or a damaged checkpoint or file of weights */
  ONGRAD_ERROR_UNSUPPORTED = 5,
  ONGRAD_ERROR_NO_GRADIENT = 6,
  ONGRAD_ERROR_NOT_FINITE = 7,
  ONGRAD_ERROR_FILE_NOT_FOUND = 8,
  ONGRAD_ERROR_IO = 9,
  ONGRAD_ERROR_OUT_OF_MEMORY = 10,
  ONGRAD_ERROR_COMMUNICATION = 11,
  ONGRAD_ERROR_CALLBACK = 12, /* an operator of the host's has failed */
  ONGRAD_ERROR_DEVICE = 13    /* a GPU is missing, lacks a feature, or was lost */
};

/** ONGRAD_OK and an empty message for NULL. Later versions may add codes. */
ONGRAD_API int32_t ongrad_error_code(const ongrad_error* error);
ONGRAD_API const char* ongrad_error_message(const ongrad_error* error);

/* ---- The library ---- */

/** "major.minor.patch" */
ONGRAD_API const char* ongrad_version(void);

/** The version of this header's ABI. A release that adds to it raises the minor number; nothing is ever taken away. */
enum { ONGRAD_ABI_MAJOR = 1, ONGRAD_ABI_MINOR = 1 };

/** Fails with ONGRAD_ERROR_UNSUPPORTED unless the library has all of that version. Call it once, after loading. */
ONGRAD_API ongrad_error* ongrad_require_abi(int32_t major, int32_t minor);

/** How many threads a computation uses, the caller's included: 1 to 256. Results do not depend on it.
 *  The default is the environment's ONGRAD_NUM_THREADS, or else the cores that this process may use. */
ONGRAD_API ongrad_error* ongrad_set_num_threads(int64_t count);
ONGRAD_API ongrad_error* ongrad_get_num_threads(int64_t* count);

/** Input past these is refused. They hold for the whole process, and setting changes only those that it names.
 *    "nesting"     of subgraphs and calls of local functions (32; at most 128)
 *    "rank"        of a tensor (32; at most 64)
 *    "nodes"       of a model, with each call of a function as a copy (1,000,000)
 *    "iterations"  of all the loops of one run, which are unrolled (30,000)
 *    "memory"      bytes of all tensors and working memory together (what the machine or the container has) */
ONGRAD_API ongrad_error* ongrad_set_limits(const char* options);
ONGRAD_API ongrad_error* ongrad_get_limits(ongrad_buffer** json);

/** The kernels in use: "avx512", "avx2", "sse", "neon" or "reference". The environment's ONGRAD_ISA forces one. */
ONGRAD_API ongrad_error* ongrad_instruction_set(const char** name);

/** A JSON list of the record "device": the CPU, and then each device that Vulkan offers, the best first. */
ONGRAD_API ongrad_error* ongrad_devices(ongrad_buffer** json);
/** Where models and graphs run from now on, and where new trainers train unless their option "device" says otherwise:
 *  "cpu", "gpu" for the best GPU, "software" for a software Vulkan device, or a name from that list. The default is the
 *  environment's ONGRAD_DEVICE, or else "cpu". */
ONGRAD_API ongrad_error* ongrad_set_device(const char* name);
/** That device's name. It lasts as long as the process. */
ONGRAD_API ongrad_error* ongrad_get_device(const char** name);

/** A JSON list of the operators, each with its inputs, outputs and attributes at the newest opset. */
ONGRAD_API ongrad_error* ongrad_operators(ongrad_buffer** json);
/** A list of the sets of options and the reports, which docs/options.md shows. Each has "name", "kind", "doc", "base"
 *  (or null) and "fields", each with "name", "type", "default" (or null), "required" and "doc". */
ONGRAD_API ongrad_error* ongrad_records(ongrad_buffer** json);

/* ---- Profiling ---- */

/** Times every kernel that the process runs from now on, until it is stopped or released. One records at a time. */
ONGRAD_API ongrad_error* ongrad_profiler_start(ongrad_profiler** profiler);
ONGRAD_API ongrad_error* ongrad_profiler_stop(ongrad_profiler* profiler);
/** A JSON object whose "rows" have the totals for each "node" and "kernel", the slowest first: "calls", "seconds",
 *  "flops", "bytes" (of the operands), "gflops" (billions a second), "tasks", "serial_seconds" and "spread_seconds". */
ONGRAD_API ongrad_error* ongrad_profiler_report(const ongrad_profiler* profiler, ongrad_buffer** json);
/** The first 200,000 kernel calls, in Chrome's trace format. */
ONGRAD_API ongrad_error* ongrad_profiler_save_trace(const ongrad_profiler* profiler, const char* path);

/* ---- Bytes, names and lists ---- */

/** A NUL follows the `size` bytes, so text can be used as it is. */
ONGRAD_API ongrad_error* ongrad_buffer_view(const ongrad_buffer* buffer, const char** data, uint64_t* size);

ONGRAD_API ongrad_error* ongrad_names_create(ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_names_append(ongrad_names* names, const char* name);
ONGRAD_API ongrad_error* ongrad_names_count(const ongrad_names* names, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_names_at(const ongrad_names* names, uint64_t index, const char** name);

/** Handles, of the type that the function which made the list names. An item lives as long as the list, and needs no
 *  release. It may be NULL. */
ONGRAD_API ongrad_error* ongrad_list_count(const ongrad_list* list, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_list_at(const ongrad_list* list, uint64_t index, const void** item);

/* ---- Tensors ---- */

/** ONNX's own codes. A bool is one byte, 0 or 1. */
enum {
  ONGRAD_FLOAT32 = 1,
  ONGRAD_UINT8 = 2,
  ONGRAD_INT8 = 3,
  ONGRAD_UINT16 = 4,
  ONGRAD_INT16 = 5,
  ONGRAD_INT32 = 6,
  ONGRAD_INT64 = 7,
  ONGRAD_STRING = 8,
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

/** Strings, such as a classifier's labels, go in and out through these two alone. The process keeps one copy of each
 *  distinct string until the library is unloaded. */
ONGRAD_API ongrad_error* ongrad_tensor_from_strings(const int64_t* shape, uint64_t rank, const ongrad_names* strings,
                                                    ongrad_tensor** tensor);
ONGRAD_API ongrad_error* ongrad_tensor_strings(const ongrad_tensor* tensor, ongrad_names** strings);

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
 *  folder. A model from bytes reads no file unless `folder` is given; that may be NULL or empty.
 *  Loading recovers the model that was exported: its weights' paths, its buffers, and what was merged or folded. */
ONGRAD_API ongrad_error* ongrad_model_load(const char* path, ongrad_model** model);
ONGRAD_API ongrad_error* ongrad_model_from_bytes(const void* data, uint64_t size, const char* folder,
                                                 ongrad_model** model);

/** The caller's own graph, in its inference form and with the present weights. A failed save leaves an earlier file
 *  whole. Options: the record "save". */
ONGRAD_API ongrad_error* ongrad_model_save(const ongrad_model* model, const char* path, const char* options);
ONGRAD_API ongrad_error* ongrad_model_to_bytes(const ongrad_model* model, ongrad_buffer** bytes);

/** In the file's order. The weights are the stored tensors that train by default. */
ONGRAD_API ongrad_error* ongrad_model_input_names(const ongrad_model* model, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_model_output_names(const ongrad_model* model, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_model_weight_names(const ongrad_model* model, ongrad_names** names);
/** The float initializers, weights or not. */
ONGRAD_API ongrad_error* ongrad_model_initializer_names(const ongrad_model* model, ongrad_names** names);

/** Both copy, and both take the name of any stored tensor, weight or not. Its shape cannot change.
 *  One of half precision is float32 until it is saved. */
ONGRAD_API ongrad_error* ongrad_model_get_weight(const ongrad_model* model, const char* name, ongrad_tensor** tensor);
ONGRAD_API ongrad_error* ongrad_model_set_weight(ongrad_model* model, const char* name, const ongrad_tensor* tensor);

/** A JSON object with the lists "weights", "constants", "shared", "unsupported", "notes" and "data_files". */
ONGRAD_API ongrad_error* ongrad_model_inspect(const ongrad_model* model, ongrad_buffer** json);
/** A JSON list of every named tensor of the main graph: "name", "dtype", "shape", the "node" that makes it, and the
 *  "path" of that node's module, or of a stored tensor. Each but the name is null where it is not known. */
ONGRAD_API ongrad_error* ongrad_model_tensors(const ongrad_model* model, ongrad_buffer** json);

/** A JSON object with the lists "inputs" and "outputs". Each entry has "name", "dtype", "shape" (null where it
 *  is free), "dimension_names" (null where there is none), "sequence", "optional", "key_dtype" (null unless it is a
 *  map), "takes_nan" (whether the model fills in missing values) and "columns" (or null). In a tensor map, the items of
 *  a sequence "s" are "s[0]", "s[1]"..., a map "m" is the two lists "m[keys]" and "m[values]", and an empty optional is
 *  left out. */
ONGRAD_API ongrad_error* ongrad_model_signature(const ongrad_model* model, ongrad_buffer** json);
/** Names the columns along the last axis of an input or an output. The saved file keeps them. No names forgets them. */
ONGRAD_API ongrad_error* ongrad_model_set_columns(ongrad_model* model, const char* port, const ongrad_names* names);
/** For a table with the columns `names`: the position of each that the port takes, as int64. It is an error if one is
 *  missing. If the port's columns have no names, it gives each position in turn. */
ONGRAD_API ongrad_error* ongrad_model_column_order(const ongrad_model* model, const char* port,
                                                   const ongrad_names* names, ongrad_tensor** positions);
/** The label of each column of a classifier's scores, or NULL if the file lists none. */
ONGRAD_API ongrad_error* ongrad_model_classes(const ongrad_model* model, ongrad_tensor** labels);
/** A copy that lists these labels, strings or integers, as its classes. It must have a score for each. */
ONGRAD_API ongrad_error* ongrad_model_with_classes(const ongrad_model* model, const ongrad_tensor* labels,
                                                   ongrad_model** named);

/** The file's metadata_props, as a JSON object of strings. An empty `value` removes the key. */
ONGRAD_API ongrad_error* ongrad_model_metadata(const ongrad_model* model, ongrad_buffer** json);
ONGRAD_API ongrad_error* ongrad_model_set_metadata(ongrad_model* model, const char* key, const char* value);

/** Keeps a copy of a batch that the model runs on. Edits learn its shapes from that, where the sizes that they try for
 *  free axes do not suit it. Edited copies keep the example, and an empty map forgets it. */
ONGRAD_API ongrad_error* ongrad_model_set_example(ongrad_model* model, const ongrad_tensor_map* inputs);

/** A changed copy, with weights of its own. The kinds, with their options:
 *    "copy"           changes nothing. It can serve other threads while this model trains.
 *    "free_batch"     takes any batch size, where the file fixes one. It is checked against separate runs.
 *    "split_weights"  "names" (those that still seem merged): each reader gets a weight of its own, and ties end
 *    "tie_weights"    "names" (all): weights that equal another, or its transpose, are computed from that
 *    "outputs"        "names": cuts the model at these tensors
 *    "head"           "classes", and the record "head": a new linear layer, "head.weight" and "head.bias". In a
 *                     detector it replaces the class layers, as "head.0.weight" and so on.
 *    "mean_pooling"   the record "mean_pooling": the output "embedding", the mean over the steps of a sequence
 *    "attach_lora"    the record "attach_lora". Only the adapters, and what other edits have added, are then weights.
 *    "merge_lora"     adds the adapters into their matrices */
ONGRAD_API ongrad_error* ongrad_model_edit(const ongrad_model* model, const char* kind, const char* options,
                                           ongrad_model** edited);

/** LoRA adapters as a folder of Hugging Face's PEFT. Loading gives a copy of the model with those adapters. */
ONGRAD_API ongrad_error* ongrad_model_load_peft(const ongrad_model* model, const char* folder, ongrad_model** adapted);
ONGRAD_API ongrad_error* ongrad_model_save_peft(const ongrad_model* model, const char* folder);

/** A copy of the model followed by a copy of `extension`, with the outputs of that. Options: the record
 *  "extension". */
ONGRAD_API ongrad_error* ongrad_model_extend(const ongrad_model* model, const ongrad_model* extension,
                                             const char* options, ongrad_model** extended);

/** A safetensors file, written atomically. Options: the record "save_weights". */
ONGRAD_API ongrad_error* ongrad_model_save_weights(const ongrad_model* model, const char* path, const char* options);
/** From any safetensors file: ours, a checkpoint, or a PyTorch state_dict, whose keys are paths. Options: the
 *  record "load_weights". */
ONGRAD_API ongrad_error* ongrad_model_load_weights(ongrad_model* model, const char* path, const char* options,
                                                   ongrad_names** loaded);

/** Inference. Wherever a model takes inputs, one float dtype converts to another, and one integer dtype to another
 *  if the values fit. The name of a model's only input may be empty. */
ONGRAD_API ongrad_error* ongrad_model_run(const ongrad_model* model, const ongrad_tensor_map* inputs,
                                          ongrad_tensor_map** outputs);

/* ---- Tapes ---- */

/** Runs the model and keeps what a backward pass needs, the inputs included. It changes nothing in the model.
 *  `inputs` may also name stored tensors, and then stands in for them.
 *  Options: the record "forward". */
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
/** In place of a target: a second set of inputs. What the same weights make of it is then the target. */
ONGRAD_API ongrad_error* ongrad_batch_set_target_inputs(ongrad_batch* batch, const ongrad_tensor_map* inputs);
/** Empty if the batch has none. */
ONGRAD_API ongrad_error* ongrad_batch_target_inputs(const ongrad_batch* batch, ongrad_tensor_map** inputs);
/** One number for each row, or for each term of the loss, which multiplies that part of the loss. */
ONGRAD_API ongrad_error* ongrad_batch_set_sample_weights(ongrad_batch* batch, const ongrad_tensor* weights);
/** Each gives NULL if the batch has none. */
ONGRAD_API ongrad_error* ongrad_batch_target(const ongrad_batch* batch, ongrad_tensor** target);
ONGRAD_API ongrad_error* ongrad_batch_sample_weights(const ongrad_batch* batch, ongrad_tensor** weights);

/** Cuts `data` into batches along the first axis. An epoch has each row once, and its last batch may be short.
 *  Options: the record "data_loader". A scalar goes whole into each batch. In a fit or a calibration, so does any input
 *  that the model declares without a batch axis. */
ONGRAD_API ongrad_error* ongrad_loader_create(const ongrad_batch* data, const char* options, ongrad_loader** loader);
/** For a loader of row numbers into a table of the host's: checkpoints then know it by the data of the other loader. */
ONGRAD_API ongrad_error* ongrad_loader_stand_for(ongrad_loader* loader, const ongrad_loader* data);
ONGRAD_API ongrad_error* ongrad_loader_batch_count(const ongrad_loader* loader, uint64_t* count);
/** Counts up from 0. The seed and the epoch decide the order of the rows. The first batch is 0, unless a checkpoint has
 *  put the loader in the middle of this epoch. */
ONGRAD_API ongrad_error* ongrad_loader_next_epoch(ongrad_loader* loader, uint64_t* epoch, uint64_t* first_batch);
ONGRAD_API ongrad_error* ongrad_loader_batch(const ongrad_loader* loader, uint64_t epoch, uint64_t index,
                                             ongrad_batch** batch);

/* ---- Training ---- */

/** Each trainer has its own state, so one optimizer can serve several. Every kind needs "learning_rate": a number,
 *  or the options of ongrad_schedule_rate, whose time then counts updates. Every kind takes "name", "use_locking",
 *  "bound" (see ongrad_optimizer_bind) and the record of its kind: "sgd", "adam", "adamw", "adagrad", "adadelta",
 *  "rmsprop" or "velocity". */
ONGRAD_API ongrad_error* ongrad_optimizer_create(const char* kind, const char* options, ongrad_optimizer** optimizer);

/** Options: those of ongrad_loss_create, and the record "trainer". */
ONGRAD_API ongrad_error* ongrad_trainer_create(ongrad_model* model, const ongrad_optimizer* optimizer,
                                               const char* options, ongrad_trainer** trainer);
/** With a loss that is a model, such as ongrad_graph_to_model makes. The loss is the mean of its first output, or the
 *  sum of that over an output named "count". Its own weights train too. Each of its inputs reads, by name:
 *    a tensor of the model, or "output" for the one that the option names
 *    "target" or "sample_weights"
 *    "<pass>/<tensor>"  that tensor in another pass through the same weights, which the batch's inputs "<pass>/<input>"
 *                       feed. The batch's target inputs feed the pass "target".
 *    or else the batch's input of that name */
ONGRAD_API ongrad_error* ongrad_trainer_create_with_loss(ongrad_model* model, ongrad_model* loss,
                                                         const ongrad_optimizer* optimizer, const char* options,
                                                         ongrad_trainer** trainer);
/** Distillation: batches have no target, and what a copy of `teacher` makes of their inputs takes its place.
 *  The loss is "mse" by default, and can be any that needs no labels, such as "distillation". */
ONGRAD_API ongrad_error* ongrad_trainer_create_with_teacher(ongrad_model* model, const ongrad_model* teacher,
                                                            const ongrad_optimizer* optimizer, const char* options,
                                                            ongrad_trainer** trainer);
/** A JSON object: "trained" and "frozen" (counts of numbers), "reads" ("logits", "probabilities" or "values"),
 *  "recovered" and "assumed" (lists of "what" and "names"; the second also has each "override"), "precision", "device",
 *  and "on_cpu" (the nodes that a GPU leaves to the CPU). */
ONGRAD_API ongrad_error* ongrad_trainer_summary(const ongrad_trainer* trainer, ongrad_buffer** json);
ONGRAD_API ongrad_error* ongrad_trainer_weight_names(const ongrad_trainer* trainer, ongrad_names** names);
/** Those of them that no step so far had a gradient for. Empty before the first step. */
ONGRAD_API ongrad_error* ongrad_trainer_unreached_weights(const ongrad_trainer* trainer, ongrad_names** names);
/** The updates made, which is the time of a schedule. */
ONGRAD_API ongrad_error* ongrad_trainer_step_count(const ongrad_trainer* trainer, int64_t* count);
/** The rate of the next step. Setting it ends any schedule. */
ONGRAD_API ongrad_error* ongrad_trainer_get_learning_rate(const ongrad_trainer* trainer, double* rate);
ONGRAD_API ongrad_error* ongrad_trainer_set_learning_rate(ongrad_trainer* trainer, double rate);

/** A copy of the model with the moving average of the weights, which the option "average" keeps. */
ONGRAD_API ongrad_error* ongrad_trainer_averaged_model(const ongrad_trainer* trainer, ongrad_model** model);

/** The optimizer's slots, named "<weight>/<slot>". Both copy, and any of the slots may be set. */
ONGRAD_API ongrad_error* ongrad_trainer_get_slots(const ongrad_trainer* trainer, ongrad_tensor_map** slots);
ONGRAD_API ongrad_error* ongrad_trainer_set_slots(ongrad_trainer* trainer, const ongrad_tensor_map* slots);

/** Updates the model's weights, and gives the loss before the update. If the loss or a gradient is not finite, it
 *  fails with ONGRAD_ERROR_NOT_FINITE and names where that began. A warm step allocates nothing. */
ONGRAD_API ongrad_error* ongrad_trainer_step(ongrad_trainer* trainer, const ongrad_batch* batch, double* loss);

/** Makes an update of the batches that have accumulated, if any. */
ONGRAD_API ongrad_error* ongrad_trainer_flush(ongrad_trainer* trainer);

/** For a loss in the caller's code. The tape is for the weights that train, in the trainer's mode and with the random
 *  numbers of its next step. `apply` takes that step, running statistics included, from any tape of the model. The
 *  gradients are those of the tape's outputs, or those that ongrad_tape_backward gives. */
ONGRAD_API ongrad_error* ongrad_trainer_forward(ongrad_trainer* trainer, const ongrad_tensor_map* inputs,
                                                ongrad_tape** tape);
ONGRAD_API ongrad_error* ongrad_trainer_apply(ongrad_trainer* trainer, const ongrad_tape* tape,
                                              const ongrad_tensor_map* gradients);

/** One safetensors file, written atomically, from which training goes on bit for bit. It knows where a fit was.
 *  `loader` may be NULL; it is for a loop of the caller's own, whose next epoch then goes on after the last
 *  batch taken. A file that is damaged, newer, or of another model, optimizer, choice of weights or data is refused. */
ONGRAD_API ongrad_error* ongrad_trainer_save_checkpoint(const ongrad_trainer* trainer, const char* path,
                                                        const ongrad_loader* loader);
ONGRAD_API ongrad_error* ongrad_trainer_load_checkpoint(ongrad_trainer* trainer, const char* path,
                                                        ongrad_loader* loader);

/* ---- Fitting ----
 *
 * A fit goes one batch further with each call, so the caller can report, cancel or supply batches in between. If it
 * is cancelled or released, the steps taken stay taken, and the trainer stays usable. A trainer has one fit at a
 * time: an earlier one fails once another begins, or a checkpoint is loaded. */

/** With no `training` loader, the fit asks the caller for its batches. Options: the record "fit", and
 *    "validate"       true to be asked for validation batches, where there is no `validation` loader
 *    "only_validate"  true for one pass over those, which changes nothing. Its curves have no prefix.
 *    "skip_refused"   for one epoch of a loader. A batch that is not finite still fails ongrad_fit_advance, but
 *                     the next call goes on with the next batch. */
ONGRAD_API ongrad_error* ongrad_fit_create(ongrad_trainer* trainer, ongrad_loader* training, ongrad_loader* validation,
                                           const char* options, ongrad_fit** fit);

/** Later versions may add events, which a caller can ignore. */
enum {
  ONGRAD_FIT_DONE = 0,
  ONGRAD_FIT_STEPPED = 1,
  ONGRAD_FIT_VALIDATED = 2, /* one batch */
  ONGRAD_FIT_EPOCH_ENDED = 3,
  ONGRAD_FIT_NEEDS_TRAINING_BATCH = 4,
  ONGRAD_FIT_NEEDS_VALIDATION_BATCH = 5
};

/** `batch` is NULL, except after an event that needs one. Then it is the next of that pass over the data, or NULL
 *  to end the pass. Each pass starts at its first batch, also in a resumed epoch: the fit skips what it has done.
 *  Before it resumes, it may ask for the last epoch's batches again, to see that they are the same. */
ONGRAD_API ongrad_error* ongrad_fit_advance(ongrad_fit* fit, const ongrad_batch* batch, int32_t* event);
/** In place of a batch that the host could not make. It ends the fit, and fails any other ranks' with this message. */
ONGRAD_API ongrad_error* ongrad_fit_fail(ongrad_fit* fit, const char* message);
/** Ends it now, as it would end after its last epoch. */
ONGRAD_API ongrad_error* ongrad_fit_stop(ongrad_fit* fit);
/** Ends it where it is, and saves its checkpoint if it has one, so that it can be resumed. After its end, this does
 *  nothing. */
ONGRAD_API ongrad_error* ongrad_fit_cancel(ongrad_fit* fit);

/** The epoch of the last event, from 0; the batches done and to do in all (0 while not known); the latest loss. */
ONGRAD_API ongrad_error* ongrad_fit_progress(const ongrad_fit* fit, int64_t* epoch, int64_t* step, int64_t* total_steps,
                                             double* loss);
/** A JSON object: "losses" (each epoch's mean), "step_losses", "best_epoch" (or null), "stopped_early",
 *  "cancelled", "unreached_weights", and "curves", with a list for "loss", "learning_rate" and each metric, and with
 * validation for "validation_loss" and "validation_<metric>". */
ONGRAD_API ongrad_error* ongrad_fit_history(const ongrad_fit* fit, ongrad_buffer** json);
/** The same, with only the steps and the whole epochs that no earlier call of this has given. Asking for it after each
 *  epoch costs no more in a long fit than in a short one. */
ONGRAD_API ongrad_error* ongrad_fit_new_history(ongrad_fit* fit, ongrad_buffer** json);

/** Called after each step, with the values of ongrad_fit_progress. It returns 0 to go on, and otherwise cancels. */
typedef int32_t (*ongrad_progress_fn)(void* user, int64_t epoch, int64_t step, int64_t total_steps, double loss);

/** A whole fit of one loader in one call, with the same options and history. `on_step` may be NULL. */
ONGRAD_API ongrad_error* ongrad_trainer_fit(ongrad_trainer* trainer, ongrad_loader* loader, const char* options,
                                            ongrad_progress_fn on_step, void* user, ongrad_buffer** history);

/* ---- Quantization ----
 *
 * The data is one epoch of `loader`, which may be NULL and does not move, and then `batches`, an array of ongrad_batch.
 * Only their inputs are read. */

/** A copy with BatchNorm folded and fake quantization in it, whose ranges are calibrated on the data. It trains as any
 *  model does, and its ranges are the weights "quant.range/<tensor>". A model that is quantized already keeps its
 *  ranges, and needs no data. Options: the record "quant". */
ONGRAD_API ongrad_error* ongrad_quant_prepare(const ongrad_model* model, const ongrad_loader* loader,
                                              const void* const* batches, uint64_t batch_count, const char* options,
                                              ongrad_model** prepared);
/** The same function in standard operators: QuantizeLinear and DequantizeLinear, int8 weights and int32 biases. */
ONGRAD_API ongrad_error* ongrad_quant_convert(const ongrad_model* prepared, ongrad_model** converted);
/** A JSON object. "error" is how far quantization moves the outputs, as a share of their size. "layers" has the "name"
 *  and "operator" of each quantized layer, the "error" if it alone is quantized, and its "weight_error" (or null).
 *  "float_layers" names those with products in float. It goes over the data once for each layer. No options yet. */
ONGRAD_API ongrad_error* ongrad_quant_report(const ongrad_model* prepared, const ongrad_loader* loader,
                                             const void* const* batches, uint64_t batch_count, const char* options,
                                             ongrad_buffer** json);

/* ---- Several ranks ----
 *
 * Every rank of a job runs the same program, and must make the calls that involve a communicator in the same order. If
 * one fails on any rank, it fails on all, with the same error. */

/** All the ranks of an MPI job, through a plug-in that is loaded now. It starts MPI unless the host has. Later calls
 *  give the same communicator. Options: "plugin", its path. By default that is the environment's ONGRAD_MPI_PLUGIN, or
 *  else libongrad_openmpi.so or libongrad_mpich.so, beside this library or on the loader's path. */
ONGRAD_API ongrad_error* ongrad_distributed_init(const char* options, ongrad_communicator** communicator);

/** An engine of the host's own. Each function waits for the other ranks, and returns NULL, or else a message that lasts
 *  until its next call. They are called one at a time, with at most 2^28 bytes.
 *    all_reduce  replaces `count` elements of ONGRAD_FLOAT32 or ONGRAD_FLOAT64 by their sums, with the same bits on
 *                all ranks
 *    all_gather  fills `all` with `size` bytes from each rank in turn
 *    broadcast   overwrites `size` bytes with those of rank 0 */
typedef const char* (*ongrad_all_reduce_fn)(void* user, void* data, uint64_t count, int32_t dtype);
typedef const char* (*ongrad_all_gather_fn)(void* user, const void* own, void* all, uint64_t size);
typedef const char* (*ongrad_broadcast_fn)(void* user, void* data, uint64_t size);
typedef void (*ongrad_release_fn)(void* user);

/** `release` may be NULL. It is called once nothing uses the communicator any more, and not if this call fails. */
ONGRAD_API ongrad_error* ongrad_communicator_create(int64_t rank, int64_t size, ongrad_all_reduce_fn all_reduce,
                                                    ongrad_all_gather_fn all_gather, ongrad_broadcast_fn broadcast,
                                                    ongrad_release_fn release, void* user,
                                                    ongrad_communicator** communicator);
ONGRAD_API ongrad_error* ongrad_communicator_rank(const ongrad_communicator* communicator, int64_t* rank);
ONGRAD_API ongrad_error* ongrad_communicator_size(const ongrad_communicator* communicator, int64_t* size);
/** Of each rank's tensor, which is float32 or float64. */
ONGRAD_API ongrad_error* ongrad_communicator_sum(ongrad_communicator* communicator, const ongrad_tensor* tensor,
                                                 ongrad_tensor** total);

/** Takes the place of a step that this rank cannot begin, such as for data that it could not read. That step then fails
 *  on the other ranks with this message, and this call returns the same error. */
ONGRAD_API ongrad_error* ongrad_communicator_fail(ongrad_communicator* communicator, const char* message);

/** Before its first step. It refuses ranks whose models differ, and gives all the weights of rank 0. Each update, loss
 *  and metric is then that of the ranks' joint batch, of which a rank's part may be empty. Only rank 0 writes and reads
 *  checkpoints; the others need not call ongrad_trainer_save_checkpoint, and if it fails, so does their next step. */
ONGRAD_API ongrad_error* ongrad_trainer_set_communicator(ongrad_trainer* trainer, ongrad_communicator* communicator);
/** It then gives this rank's part of each batch, so "batch_size" is that of the joint batch. */
ONGRAD_API ongrad_error* ongrad_loader_set_communicator(ongrad_loader* loader, ongrad_communicator* communicator);
/** Before its first use. Its updates, in graphs and on arrays, then take the sum of the ranks' gradients, and building
 *  one gives its variables the values of rank 0. A trainer that is made with it gets the communicator. */
ONGRAD_API ongrad_error* ongrad_optimizer_set_communicator(ongrad_optimizer* optimizer,
                                                           ongrad_communicator* communicator);

/* ---- Parts for a training loop of the caller's own ---- */

/** Options: "loss", which is the name of a loss such as "cross_entropy" or "mse", and the record of that name. */
ONGRAD_API ongrad_error* ongrad_loss_create(const char* options, ongrad_loss** loss);
/** Gives "loss", "gradient" (for the output) and "terms" (what the loss sums). `sample_weights` may be NULL. */
ONGRAD_API ongrad_error* ongrad_loss_evaluate(const ongrad_loss* loss, const ongrad_tensor* output,
                                              const ongrad_tensor* target, const ongrad_tensor* sample_weights,
                                              ongrad_tensor_map** results);

/** One update. `state` has "weight" and each slot, and `updated` gets their new values. `step` counts from 1. */
ONGRAD_API ongrad_error* ongrad_optimizer_update(const ongrad_optimizer* optimizer, const ongrad_tensor_map* state,
                                                 const ongrad_tensor* gradient, double learning_rate, int64_t step,
                                                 ongrad_tensor_map** updated);

/** The rate at `time`, which counts epochs or steps from 0. Options: "learning_rate", "warmup_steps" (0), during
 *  which it is learning_rate * (time + 1) / warmup_steps and after which time starts again, and "kind" with its own:
 *    "constant"
 *    "cosine", "linear"  falls to "final_rate" (0) at "total_steps", which includes the warm-up
 *    "step"           times "factor" (0.1) after each "every" steps
 *    "inverse_power"  learning_rate / (time + 1)^"power"
 *    "inverse_time"   learning_rate * "half_life" / ("half_life" + time) */
ONGRAD_API ongrad_error* ongrad_schedule_rate(const char* options, int64_t time, double* rate);

/* ---- Graphs built op by op ----
 *
 * An "operand" is an ongrad_output, or an ongrad_tensor that is copied into a constant of the dtype needed there.
 * A call that fails leaves the graph as it was. */

ONGRAD_API ongrad_error* ongrad_graph_create(ongrad_graph** graph);
/** It decides what initializers draw from now on, and the random numbers of each run. The default is 0. */
ONGRAD_API ongrad_error* ongrad_graph_set_seed(ongrad_graph* graph, uint64_t seed);
/** One safetensors file with every variable, those of optimizers included, from which runs go on bit for bit. Loading
 *  needs a graph with the same variables, so build its updates first. */
ONGRAD_API ongrad_error* ongrad_graph_save_checkpoint(const ongrad_graph* graph, const char* path);
ONGRAD_API ongrad_error* ongrad_graph_load_checkpoint(ongrad_graph* graph, const char* path);
/** Lists of operations and of outputs, in the order in which they were added. */
ONGRAD_API ongrad_error* ongrad_graph_operations(const ongrad_graph* graph, ongrad_list** operations);
ONGRAD_API ongrad_error* ongrad_graph_trainable_variables(const ongrad_graph* graph, ongrad_list** variables);
/** By its name, "operation:index". A bare "operation" means index 0. */
ONGRAD_API ongrad_error* ongrad_graph_output(const ongrad_graph* graph, const char* name, const ongrad_output** output);

/** Each fetch is an output, whose tensor is its item of `results`, or an operation, whose item is NULL. `feeds` holds
 *  pairs, each an output followed by the tensor that stands in for it; `feed_count` counts both.
 *  A read sees the value that a variable had when the run began, unless it is control-dependent on a write. Writes take
 *  effect together at the end, and two to one variable of which neither depends on the other are an error. */
ONGRAD_API ongrad_error* ongrad_graph_run(ongrad_graph* graph, const void* const* fetches, uint64_t fetch_count,
                                          const void* const* feeds, uint64_t feed_count, ongrad_list** results);
/** The same, with the option "training". In a run that trains, the layers "batch_norm" and "dropout" are live, and
 * every live BatchNormalization moves its running statistics. By default a run trains if it has an optimizer's update.
 */
ONGRAD_API ongrad_error* ongrad_graph_run_with_options(ongrad_graph* graph, const void* const* fetches,
                                                       uint64_t fetch_count, const void* const* feeds,
                                                       uint64_t feed_count, const char* options, ongrad_list** results);

/** The part of the graph that computes `outputs` from `inputs`, as a model that shares the graph's variables.
 *  Options: "output_names". */
ONGRAD_API ongrad_error* ongrad_graph_to_model(ongrad_graph* graph, const void* const* inputs, uint64_t input_count,
                                               const void* const* outputs, uint64_t output_count, const char* options,
                                               ongrad_model** model);

/** A scope says how new operations are named, and what they wait for. It never changes: these give changed copies.
 *  An operation is named prefix + (op name, or else its type), with _1, _2... on repeats, and a sub-scope likewise. */
ONGRAD_API ongrad_error* ongrad_graph_root_scope(ongrad_graph* graph, ongrad_scope** scope);
ONGRAD_API ongrad_error* ongrad_scope_sub_scope(const ongrad_scope* scope, const char* name, ongrad_scope** changed);
ONGRAD_API ongrad_error* ongrad_scope_with_op_name(const ongrad_scope* scope, const char* name, ongrad_scope** changed);
ONGRAD_API ongrad_error* ongrad_scope_with_device(const ongrad_scope* scope, const char* name, ongrad_scope** changed);
ONGRAD_API ongrad_error* ongrad_scope_with_control_dependencies(const ongrad_scope* scope,
                                                                const void* const* operations, uint64_t operation_count,
                                                                ongrad_scope** changed);
ONGRAD_API ongrad_error* ongrad_scope_with_no_control_dependencies(const ongrad_scope* scope, ongrad_scope** changed);

/** An int also serves for a float, and ints for floats. `append_string` adds to a list of strings. */
ONGRAD_API ongrad_error* ongrad_attributes_create(ongrad_attributes** attributes);
ONGRAD_API ongrad_error* ongrad_attributes_set_int(ongrad_attributes* attributes, const char* name, int64_t value);
ONGRAD_API ongrad_error* ongrad_attributes_set_float(ongrad_attributes* attributes, const char* name, double value);
ONGRAD_API ongrad_error* ongrad_attributes_set_string(ongrad_attributes* attributes, const char* name,
                                                      const char* value);
ONGRAD_API ongrad_error* ongrad_attributes_set_ints(ongrad_attributes* attributes, const char* name,
                                                    const int64_t* values, uint64_t count);
ONGRAD_API ongrad_error* ongrad_attributes_set_floats(ongrad_attributes* attributes, const char* name,
                                                      const float* values, uint64_t count);
ONGRAD_API ongrad_error* ongrad_attributes_append_string(ongrad_attributes* attributes, const char* name,
                                                         const char* value);
ONGRAD_API ongrad_error* ongrad_attributes_set_tensor(ongrad_attributes* attributes, const char* name,
                                                      const ongrad_tensor* value);

/** Adds any operator that ongrad_operators lists as "buildable". Each input is an operand, or NULL for an optional
 *  one that is left out. `attributes` may be NULL. The type of an operator of the host's is "domain.Name". */
ONGRAD_API ongrad_error* ongrad_scope_add(const ongrad_scope* scope, const char* type, const void* const* inputs,
                                          uint64_t input_count, const ongrad_attributes* attributes,
                                          const ongrad_operation** operation);

/** A dimension of -1 is free, and a `rank` of -1 leaves the whole shape so. */
ONGRAD_API ongrad_error* ongrad_scope_input(const ongrad_scope* scope, int32_t dtype, const int64_t* shape,
                                            int64_t rank, const ongrad_output** output);
ONGRAD_API ongrad_error* ongrad_scope_constant(const ongrad_scope* scope, const ongrad_tensor* value,
                                               const ongrad_output** output);

/** A variable is the output that reads it. Options: "trainable" (true for floats), and "partitions" with "axis" (0)
 *  to store it as that many variables. Wherever a variable is expected, a partitioned one stands for its parts. */
ONGRAD_API ongrad_error* ongrad_scope_variable(const ongrad_scope* scope, const ongrad_tensor* initial,
                                               const char* options, const ongrad_output** variable);
/** The same, with a first value from the option "initializer": an object with a "kind", such as "he_normal", and the
 *  record of that name. The graph's seed and the variable's name decide what it draws. */
ONGRAD_API ongrad_error* ongrad_scope_initialized_variable(const ongrad_scope* scope, int32_t dtype,
                                                           const int64_t* shape, uint64_t rank, const char* options,
                                                           const ongrad_output** variable);
/** `type` is "Assign", "AssignAdd" or "AssignSub", and `operand` is the value. The output is the new value. */
ONGRAD_API ongrad_error* ongrad_scope_assign(const ongrad_scope* scope, const char* type, const ongrad_output* variable,
                                             const void* operand, const ongrad_output** output);
/** The same, with one operand for each part of the variable. */
ONGRAD_API ongrad_error* ongrad_scope_assign_parts(const ongrad_scope* scope, const char* type,
                                                   const ongrad_output* variable, const void* const* inputs,
                                                   uint64_t input_count, const ongrad_output** output);
/** A list of outputs: the variable itself, the parts of a partitioned one, or none for any other output. */
ONGRAD_API ongrad_error* ongrad_variable_parts(const ongrad_output* variable, ongrad_list** parts);
/** Both copy, at once. */
ONGRAD_API ongrad_error* ongrad_variable_get(const ongrad_output* variable, ongrad_tensor** value);
ONGRAD_API ongrad_error* ongrad_variable_set(const ongrad_output* variable, const ongrad_tensor* value);
/** `constrained` is computed from the variable. After an optimizer's update, the variable takes that value. */
ONGRAD_API ongrad_error* ongrad_variable_set_constraint(const ongrad_output* variable,
                                                        const ongrad_output* constrained);

ONGRAD_API ongrad_error* ongrad_operation_name(const ongrad_operation* operation, const char** name);
ONGRAD_API ongrad_error* ongrad_operation_type(const ongrad_operation* operation, const char** type);
ONGRAD_API ongrad_error* ongrad_operation_device(const ongrad_operation* operation, ongrad_buffer** device);
ONGRAD_API ongrad_error* ongrad_operation_input_count(const ongrad_operation* operation, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_operation_output_count(const ongrad_operation* operation, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_operation_input(const ongrad_operation* operation, uint64_t index,
                                                const ongrad_input** input);
ONGRAD_API ongrad_error* ongrad_operation_output(const ongrad_operation* operation, uint64_t index,
                                                 const ongrad_output** output);
/** By the schema's name. The list is empty for an optional one that is left out, and longer for a variadic one. */
ONGRAD_API ongrad_error* ongrad_operation_inputs_named(const ongrad_operation* operation, const char* name,
                                                       ongrad_list** inputs);
ONGRAD_API ongrad_error* ongrad_operation_outputs_named(const ongrad_operation* operation, const char* name,
                                                        ongrad_list** outputs);
ONGRAD_API ongrad_error* ongrad_operation_control_inputs(const ongrad_operation* operation, ongrad_list** operations);
/** An attribute or its default: numbers as a tensor of int64 or float32, and one or more strings as names. */
ONGRAD_API ongrad_error* ongrad_operation_attribute(const ongrad_operation* operation, const char* name,
                                                    ongrad_tensor** value);
ONGRAD_API ongrad_error* ongrad_operation_string_attribute(const ongrad_operation* operation, const char* name,
                                                           ongrad_names** value);

ONGRAD_API ongrad_error* ongrad_output_operation(const ongrad_output* output, const ongrad_operation** operation);
ONGRAD_API ongrad_error* ongrad_output_index(const ongrad_output* output, uint64_t* index);
ONGRAD_API ongrad_error* ongrad_output_dtype(const ongrad_output* output, int32_t* dtype);
/** -1 where only a run will tell, for the rank or for a dimension. With no rank, the shape is empty. */
ONGRAD_API ongrad_error* ongrad_output_rank(const ongrad_output* output, int64_t* rank);
ONGRAD_API ongrad_error* ongrad_output_shape(const ongrad_output* output, const int64_t** shape, uint64_t* rank);
/** A list of inputs. */
ONGRAD_API ongrad_error* ongrad_output_consumers(const ongrad_output* output, ongrad_list** inputs);

/** An input is a slot of the operation that consumes it. Its source is NULL if it was left out. */
ONGRAD_API ongrad_error* ongrad_input_operation(const ongrad_input* input, const ongrad_operation** operation);
ONGRAD_API ongrad_error* ongrad_input_index(const ongrad_input* input, uint64_t* index);
ONGRAD_API ongrad_error* ongrad_input_source(const ongrad_input* input, const ongrad_output** source);

/* ---- Layers, losses and control flow in a graph ---- */

/** `kind` is a layer of docs/options.md, such as "conv", and the options are the record of that name. `inputs` are
 *  outputs: the layer's input, and for "attention" the mask, if there is one. The layer has the scope's op name, or
 *  else that of its kind, and its variables are "<name>.weight" and so on. */
ONGRAD_API ongrad_error* ongrad_scope_layer(const ongrad_scope* scope, const char* kind, const void* const* inputs,
                                            uint64_t input_count, const char* options, const ongrad_output** output);

/** A named loss, as a scalar. `inputs` are operands: the output, the target, and any sample weights. Options: those of
 *  ongrad_loss_create. A model cannot hold it. */
ONGRAD_API ongrad_error* ongrad_scope_loss(const ongrad_scope* scope, const void* const* inputs, uint64_t input_count,
                                           const char* options, const ongrad_output** output);

/** Begins an If, a Loop or a Scan. For each of its blocks in turn, get the arguments, build from them in any scope of
 * the graph, and end the block with its results. A block may read any earlier tensor. `inputs` and results are
 * operands. kind          inputs             blocks "cond"        the condition      if it holds: () -> results; if
 * not: () -> results "while_loop"  the first values   values -> condition; values -> values; values -> condition, once
 * more "scan"        states, then rows  (states, a row of each) -> (states, outputs); the outputs are stacked Options:
 * "states", how many states a scan has (0). */
ONGRAD_API ongrad_error* ongrad_scope_begin_flow(const ongrad_scope* scope, const char* kind, const void* const* inputs,
                                                 uint64_t input_count, const char* options, ongrad_flow** flow);
/** A list of outputs. */
ONGRAD_API ongrad_error* ongrad_flow_arguments(const ongrad_flow* flow, ongrad_list** arguments);
/** `inputs` are the block's results. `results` is NULL until the last block, and then a list of the flow's outputs. */
ONGRAD_API ongrad_error* ongrad_flow_end_block(ongrad_flow* flow, const void* const* inputs, uint64_t input_count,
                                               ongrad_list** results);

/* ---- Operators of the host's ---- */

/** It reads from `call`, and answers through it. It may run on any thread that uses a model, more or less often than
 * the model runs, so the same inputs must give the same results. It may use any model or graph but the one that calls
 * it. */
typedef void (*ongrad_operator_fn)(void* user, ongrad_call* call);

/** Defines an operator for the graphs that are built, and the files that are loaded, from now on. It replaces an
 * earlier one of the host's. The name of an operator that the library has is refused, in any domain. infer     adds the
 * type of each output. In a graph with free dimensions, it is given trial sizes for those. forward   adds each output
 * as a result backward  adds a result for each input: its gradient, or NULL if it has none. This callback may be NULL.
 *  Half precision arrives as float32. `release` may be NULL. It is called once the operator is replaced and nothing
 * uses it, and not if this call fails or when the process ends. */
ONGRAD_API ongrad_error* ongrad_register_operator(const char* domain, const char* name, ongrad_operator_fn infer,
                                                  ongrad_operator_fn forward, ongrad_operator_fn backward,
                                                  ongrad_release_fn release, void* user);

/** The node's attributes, as tensors of int64, float32 or strings: scalars and lists. A tensor is itself. */
ONGRAD_API ongrad_error* ongrad_call_attributes(const ongrad_call* call, ongrad_tensor_map** attributes);
ONGRAD_API ongrad_error* ongrad_call_input_count(const ongrad_call* call, uint64_t* count);
ONGRAD_API ongrad_error* ongrad_call_input_type(const ongrad_call* call, uint64_t index, int32_t* dtype,
                                                const int64_t** shape, uint64_t* rank);
/** Lists of tensors, whose elements last until the callback returns, or for as long as the host keeps the list.
 *  `forward` has the inputs. `backward` also has the outputs, and the
 * gradient that arrives at each. */
ONGRAD_API ongrad_error* ongrad_call_inputs(const ongrad_call* call, ongrad_list** tensors);
ONGRAD_API ongrad_error* ongrad_call_outputs(const ongrad_call* call, ongrad_list** tensors);
ONGRAD_API ongrad_error* ongrad_call_gradients(const ongrad_call* call, ongrad_list** tensors);

ONGRAD_API ongrad_error* ongrad_call_add_type(ongrad_call* call, int32_t dtype, const int64_t* shape, uint64_t rank);
/** It copies the tensor. */
ONGRAD_API ongrad_error* ongrad_call_add_result(ongrad_call* call, const ongrad_tensor* result);
/** Once the callback returns, whatever has called it fails with ONGRAD_ERROR_CALLBACK and this message, and changes
 *  nothing. */
ONGRAD_API ongrad_error* ongrad_call_fail(ongrad_call* call, const char* message);

/* ---- Gradients and optimizers in a graph ---- */

/** Asks for the gradients of the sum of the targets with respect to the sources. Nothing flows back through a stop.
 *  The operand of a target is the gradient that arrives at it: of its shape or a scalar, or NULL for ones.
 *  Options: "sparse" (true: a variable that is only gathered from along axis 0 gets a sparse gradient), "only_read",
 *  "scale_loss_by_num_replicas" (false; true divides an optimizer's gradients by the size of its communicator), and
 *  TensorFlow's "gate_gradients" and "aggregation_method", which change nothing. */
ONGRAD_API ongrad_error* ongrad_gradient_request_create(const char* options, ongrad_gradient_request** request);
ONGRAD_API ongrad_error* ongrad_gradient_request_add_target(ongrad_gradient_request* request, const ongrad_output* y,
                                                            const void* operand);
ONGRAD_API ongrad_error* ongrad_gradient_request_add_source(ongrad_gradient_request* request, const ongrad_output* x);
ONGRAD_API ongrad_error* ongrad_gradient_request_add_stop(ongrad_gradient_request* request, const ongrad_output* stop);

/** Adds the gradients to the graph. The list has an ongrad_gradient for each source. */
ONGRAD_API ongrad_error* ongrad_scope_gradients(const ongrad_scope* scope, const ongrad_gradient_request* request,
                                                ongrad_list** gradients);

/** `values` is NULL if no path leads to the source. `indices` is NULL unless the gradient is sparse; it then lists the
 *  row of the source that each row of `values` adds to. */
ONGRAD_API ongrad_error* ongrad_gradient_create(const ongrad_output* source, const ongrad_output* values,
                                                const ongrad_output* indices, ongrad_gradient** gradient);
ONGRAD_API ongrad_error* ongrad_gradient_source(const ongrad_gradient* gradient, const ongrad_output** source);
ONGRAD_API ongrad_error* ongrad_gradient_values(const ongrad_gradient* gradient, const ongrad_output** values);
ONGRAD_API ongrad_error* ongrad_gradient_indices(const ongrad_gradient* gradient, const ongrad_output** indices);
/** The gradient in the shape of its source. */
ONGRAD_API ongrad_error* ongrad_scope_dense_gradient(const ongrad_scope* scope, const ongrad_gradient* gradient,
                                                     const ongrad_output** output);

/** Supplies a scalar operand for a setting that the option "bound" lists, for the updates built from now on.
 *  Every optimizer can bind "learning_rate", and "rmsprop" also "decay", "momentum" and "epsilon". */
ONGRAD_API ongrad_error* ongrad_optimizer_bind(ongrad_optimizer* optimizer, const char* name, const void* operand);

/** As ongrad_scope_gradients, for variables. With no sources it takes the trainable ones, or with "only_read" those
 *  of them that the targets read. */
ONGRAD_API ongrad_error* ongrad_optimizer_compute_gradients(const ongrad_optimizer* optimizer,
                                                            const ongrad_scope* scope,
                                                            const ongrad_gradient_request* request,
                                                            ongrad_list** gradients);
/** An operation that updates each variable that has a gradient, and adds 1 to `global_step`, which may be NULL.
 *  A sparse gradient updates only its own rows. A run refuses gradients that are not finite. */
ONGRAD_API ongrad_error* ongrad_optimizer_apply_gradients(ongrad_optimizer* optimizer, const ongrad_scope* scope,
                                                          const void* const* gradients, uint64_t gradient_count,
                                                          const ongrad_output* global_step,
                                                          const ongrad_operation** operation);
/** The two in turn. */
ONGRAD_API ongrad_error* ongrad_optimizer_minimize(ongrad_optimizer* optimizer, const ongrad_scope* scope,
                                                   const ongrad_gradient_request* request,
                                                   const ongrad_output* global_step,
                                                   const ongrad_operation** operation);

/** Slots are variables, made by the first update of their variable. `slot` is NULL until then. Names and lists are
 *  sorted. */
ONGRAD_API ongrad_error* ongrad_optimizer_slot(const ongrad_optimizer* optimizer, const ongrad_output* variable,
                                               const char* name, const ongrad_output** slot);
ONGRAD_API ongrad_error* ongrad_optimizer_slot_names(const ongrad_optimizer* optimizer, ongrad_names** names);
ONGRAD_API ongrad_error* ongrad_optimizer_variables(const ongrad_optimizer* optimizer, const ongrad_graph* graph,
                                                    ongrad_list** variables);

/* NOLINTEND(modernize-*, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
