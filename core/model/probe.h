// Trying a model on made-up inputs, for the edits that must know its shapes or check their own work.
#pragma once

#include <array>

#include "model/model.h"

namespace ongrad {

/// Sizes to try for free dimensions, since only the model knows which it takes.
inline constexpr std::array<int64_t, 3> kTrialSizes{8, 64, 256};

/// Integers are 0 or 1, which suits both ids and masks. Half precision is float32.
Tensor random_input(const DeclaredType& type, int64_t free_size, uint64_t key);

/// The dimensions that differ between inputs of two sizes are free. Throws if the model takes no made-up input.
DeclaredType probed_type(const Model& model, Output tensor);

/// The same for all the tensors of the main graph that made-up inputs reach.
ByTensor<DeclaredType> probed_types(const Model& model);

/// Refuses an edit that gives other outputs, if the original runs on some made-up input.
void require_same_outputs(Model& original, Model& edited);

/// The sum of the sizes of the finite elements, which does not depend on their order.
double magnitude(const Tensor& tensor);
/// Whether rounding explains their difference.
bool is_close(const Tensor& actual, const Tensor& expected);

}  // namespace ongrad
