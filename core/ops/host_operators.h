// Operators that the host defines with callbacks. Each call of one is a loop on the host.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/schema.h"

namespace ongrad {

/// What a callback is given, and what it answers. The tensors are copies, which the host may keep.
struct OperatorCall {
  NamedTensors attributes;
  std::vector<TensorType> input_types;
  std::vector<Tensor> inputs = {}, outputs = {}, gradients = {};

  std::vector<TensorType> output_types = {};  // from `infer`
  std::vector<Tensor> results = {};           // from the others; none for an input without a gradient
};

struct OperatorCallbacks {
  using Callback = std::function<void(OperatorCall&)>;

  Callback infer, forward;
  Callback backward;  // may be empty
};

/// It replaces an earlier one of that name, for the nodes that are built or loaded from now on.
void register_host_operator(std::string domain, std::string name, OperatorCallbacks callbacks);
/// Null if there is none.
std::shared_ptr<const Schema> find_host_operator(std::string_view domain, std::string_view name);

}  // namespace ongrad
