// The edit that lets a file take any batch size.
#pragma once

#include <memory>

#include "model/model.h"

namespace ongrad {

/// A copy that takes any number of the batches that the file was exported for, along whichever axis of each input has
/// them. It is refused unless, on random inputs, it gives what separate runs give.
std::shared_ptr<Model> with_free_batch(const Model& model);

}  // namespace ongrad
