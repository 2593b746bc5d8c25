// Makes a model of part of a graph that was built op by op.
#pragma once

#include "building/builder.h"
#include "model/model.h"

namespace ongrad {

/// A model that shares the graph's variables. Its weights are the trainable ones.
/// An output with a name other than its own gets an Identity of that name. Call inside Builder::transact.
std::shared_ptr<Model> model_from_graph(const std::shared_ptr<Builder>& builder, const Outputs& inputs, Outputs outputs,
                                        const Strings& output_names);

}  // namespace ongrad
