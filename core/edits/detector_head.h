// A detector scores its classes with a convolution for each scale, and joins those scores with its boxes.
#pragma once

#include <memory>
#include <string>

#include "model/model.h"

namespace ongrad {

/// A copy with new layers in place of those that make the class scores in the tensor `output`. The boxes stay as they
/// are, and the nodes behind the layers get the new number of classes.
std::shared_ptr<Model> with_detector_head(const Model& model, const std::string& output, int64_t classes,
                                          uint64_t seed);

}  // namespace ongrad
