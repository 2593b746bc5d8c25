// Callers exchange only tensors. The items of a sequence "s" are "s[0]", "s[1]"..., those of a map "m" are
// "m[keys]" and "m[values]", and an empty optional is left out.
#pragma once

#include <map>

#include "graph/tracer.h"
#include "plan/runner.h"

namespace ongrad {

/// Turns a caller's named tensors into the arguments of a Runner.
class FeedOrder {
 public:
  /// A lone feed with an empty name goes to a lone input. A warm call for plain tensors allocates nothing.
  /// The feeds may also name any of `defaults`, which are stored tensors.
  void append(const Outputs& inputs, const Outputs& defaults, const NamedTensors& feeds,
              std::vector<const Tensor*>& arguments);

 private:
  size_t append_container(Output input, const NamedTensors& feeds, std::vector<const Tensor*>& arguments);

  size_t append_defaults(const Outputs& defaults, const NamedTensors& feeds, std::vector<const Tensor*>& arguments);
  /// An empty tensor whose shape holds a count or a position, which so takes part in choosing a plan.
  const Tensor* marker(size_t number);

  std::map<size_t, Tensor> markers_;
};

/// Gives these tensors the next arguments of a trace, as FeedOrder has arranged them.
/// Returns those of `defaults` that were fed.
Outputs feed_arguments(Tracer& tracer, Trace& trace, Runner::Arguments arguments, const Outputs& fed,
                       const Outputs& defaults);

struct FlatOutputs {
  Strings names;
  Values values;
};

FlatOutputs flattened(const Outputs& outputs, const Values& values);

}  // namespace ongrad
