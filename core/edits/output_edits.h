// Edits that give a model other outputs. What those do not need is dropped, inputs included.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/model.h"

namespace ongrad {

/// As the file declares it for an output, if that has the rank and the width, or else as trial inputs show.
DeclaredType float_type_of(const Model& model, Output tensor);

/// Gives a model that an edit has just made its source's list of classes, or none.
std::shared_ptr<Model> with_classes(std::shared_ptr<Model> model, const Tensor& classes);

/// A copy whose scores stand for these labels.
std::shared_ptr<Model> with_named_classes(const Model& model, const Tensor& labels);

std::shared_ptr<Model> with_outputs(const Model& model, const Strings& names);

/// The mean over axis 1 of the first float output or `after`, where `mask` is 1. An empty name means no mask.
std::shared_ptr<Model> with_mean_pooling(const Model& model, const std::string& mask,
                                         const std::optional<std::string>& after, bool normalizes);

}  // namespace ongrad
