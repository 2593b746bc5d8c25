// Callers exchange only tensors. The items of a sequence "s" are "s[0]", "s[1]"..., and an empty optional is left out.
#pragma once

#include <map>

#include "graph/tracer.h"
#include "plan/runner.h"

namespace ongrad {

/// Turns a caller's named tensors into the arguments of a Runner.
class FeedOrder {
 public:
  /// A lone feed with an empty name goes to a lone input. A warm call for plain tensors allocates nothing.
  void append(const Outputs& inputs, const NamedTensors& feeds, std::vector<const Tensor*>& arguments);

 private:
  size_t append_container(Output input, const NamedTensors& feeds, std::vector<const Tensor*>& arguments);

  /// An empty tensor goes before the items of a container. Its shape counts them, and so takes part in choosing a plan.
  std::map<size_t, Tensor> counts_;
};

/// Gives these tensors the next arguments of a trace, as FeedOrder has arranged them.
void feed_arguments(Tracer& tracer, Trace& trace, Runner::Arguments arguments, const Outputs& fed);

struct FlatOutputs {
  Strings names;
  Values values;
};

FlatOutputs flattened(const Outputs& outputs, const Values& values);

}  // namespace ongrad
