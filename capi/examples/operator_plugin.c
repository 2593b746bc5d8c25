/* A plug-in that adds the operator com.example.Cube. A host in any language loads it after Ongrad, and calls
 * register_operators once. */
#include <ongrad.h>
#include <stdlib.h>

/* Fails the call if there is an error, and says whether there was none. */
static int ok(ongrad_call* call, ongrad_error* error) {
  if (error != NULL) ongrad_release(ongrad_call_fail(call, ongrad_error_message(error)));
  ongrad_release(error);
  return error == NULL;
}

static void infer(void* user, ongrad_call* call) {
  int32_t dtype = 0;
  const int64_t* shape = NULL;
  uint64_t rank = 0;
  (void)user;
  if (!ok(call, ongrad_call_input_type(call, 0, &dtype, &shape, &rank))) return;
  ok(call, dtype == ONGRAD_FLOAT32 ? ongrad_call_add_type(call, dtype, shape, rank)
                                   : ongrad_call_fail(call, "Cube takes only float32"));
}

/* The elements of the first tensor of a list. They live as long as the callback runs. */
static const float* first_of(ongrad_call* call, ongrad_error* (*list_of)(const ongrad_call*, ongrad_list**),
                             uint64_t* size) {
  ongrad_list* list = NULL;
  const void* tensor = NULL;
  const void* data = NULL;
  if (ok(call, list_of(call, &list)) && ok(call, ongrad_list_at(list, 0, &tensor)))
    ok(call, ongrad_tensor_data(tensor, &data, size));
  ongrad_release(list);
  return data;
}

/* Answers with factor * x * x * other, in the shape of the input x. */
static void answer(ongrad_call* call, float factor, ongrad_error* (*others)(const ongrad_call*, ongrad_list**)) {
  int32_t dtype = 0;
  const int64_t* shape = NULL;
  uint64_t rank = 0;
  uint64_t size = 0;
  const float* x = first_of(call, ongrad_call_inputs, &size);
  const float* other = first_of(call, others, &size);
  float* y = malloc(size + 1);
  ongrad_tensor* result = NULL;
  if (x != NULL && other != NULL && y != NULL && ok(call, ongrad_call_input_type(call, 0, &dtype, &shape, &rank))) {
    for (uint64_t i = 0; i < size / sizeof *y; ++i) y[i] = factor * x[i] * x[i] * other[i];
    if (ok(call, ongrad_tensor_borrow(dtype, shape, rank, y, size, &result)))
      ok(call, ongrad_call_add_result(call, result));
  }
  ongrad_release(result);
  free(y);
}

static void forward(void* user, ongrad_call* call) {
  (void)user;
  answer(call, 1, ongrad_call_inputs);
}

static void backward(void* user, ongrad_call* call) {
  (void)user;
  answer(call, 3, ongrad_call_gradients);
}

ongrad_error* register_operators(void) {
  return ongrad_register_operator("com.example", "Cube", infer, forward, backward, NULL, NULL);
}
