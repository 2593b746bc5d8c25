#include "graph/tape.h"

#include "handles.h"

using namespace ongrad;

ongrad_error* ongrad_tape_outputs(const ongrad_tape* tape, ongrad_tensor_map** outputs) {
  return create(outputs, [&] { return unwrap(tape)->outputs(); });
}

ongrad_error* ongrad_tape_saved_tensors(const ongrad_tape* tape, ongrad_tensor_map** saved) {
  return create(saved, [&] { return unwrap(tape)->saved_tensors(); });
}

ongrad_error* ongrad_tape_backward(const ongrad_tape* tape, const ongrad_tensor_map* output_gradients,
                                   ongrad_tensor_map** gradients) {
  return create(gradients, [&] { return unwrap(tape)->backward(unwrap(output_gradients)); });
}
