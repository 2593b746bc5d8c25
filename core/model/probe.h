// Trying a model on inputs, for the edits that must know its shapes or check their own work. The inputs are the model's
// example, or else are made up: only the model knows which sizes its free axes take, so those are searched for.
#pragma once

#include "model/model.h"

namespace ongrad {

/// Integers are 0 or 1, which suits both ids and masks. Half precision is float32.
Tensor random_input(DType dtype, const Shape& shape, uint64_t key);

/// Inputs that the model takes. Throws if it finds none.
NamedTensors trial_inputs(const Model& model);

/// The dimensions that change with the sizes of the inputs are free. If the model takes no trial input, it is the type
/// that the file declares. Throws if there is none.
DeclaredType probed_type(const Model& model, Output tensor);
/// For all the tensors of the main graph that trial inputs reach.
ByTensor<DeclaredType> probed_types(const Model& model);

/// Refuses an edit that gives other outputs, if the original runs on some trial input.
void require_same_outputs(Model& original, Model& edited);

/// The sum of the sizes of the finite elements, which does not depend on their order.
double magnitude(const Tensor& tensor);
/// Whether rounding explains their difference.
bool is_close(const Tensor& actual, const Tensor& expected);

}  // namespace ongrad
