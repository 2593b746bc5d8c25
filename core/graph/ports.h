// Callers exchange only tensors. The items of a sequence "s" are "s[0]", "s[1]"..., those of a map "m" are
// "m[keys]" and "m[values]", and an empty optional is left out.
#pragma once

#include "graph/tracer.h"
#include "plan/runner.h"

namespace ongrad {

/// Whether it is an input that is a sequence, a map or an optional.
bool is_container(Output input);

/// What the arguments of a run stand for, where their types do not say. It is part of a runner's key.
struct FeedLayout {
  std::vector<size_t> item_counts;  // of each input that is a sequence, a map or an optional
  std::vector<size_t> defaults;     // the positions of the stored tensors that are fed

  bool operator==(const FeedLayout&) const = default;
};

/// Turns a caller's named tensors into arguments, and overwrites `layout`. A lone feed with an empty name goes to a
/// lone input. The feeds may also name any of `defaults`, which are stored tensors. A warm call for plain tensors
/// allocates nothing.
void append_feeds(const Outputs& inputs, const Outputs& defaults, const NamedTensors& feeds, FeedLayout& layout,
                  std::vector<const Tensor*>& arguments);

/// Gives these tensors the next arguments of a trace, as `append_feeds` has arranged them.
/// Returns those of `defaults` that were fed.
Outputs feed_arguments(Tracer& tracer, Trace& trace, Arguments arguments, const Outputs& fed, const Outputs& defaults,
                       const FeedLayout& layout);

struct FlatOutputs {
  Strings names;
  Values values;
};

FlatOutputs flattened(const Outputs& outputs, const Values& values);

}  // namespace ongrad
