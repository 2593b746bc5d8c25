// Classes that a file names in its metadata. Any runtime can read them there, also one that has no string tensors.
#pragma once

#include "base/tensor.h"

namespace ongrad {

class Model;

/// None if the metadata names none.
Tensor named_classes(const Model& model);

/// `labels` is a list of strings or of int64. None removes the names.
void set_named_classes(Model& model, const Tensor& labels);

}  // namespace ongrad
