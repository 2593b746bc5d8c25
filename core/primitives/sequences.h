// Sequences and optionals exist only while tracing. Lowerings take their items out, so no plan ever sees one.
// An optional that holds something is just that thing.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "program/value.h"

namespace ongrad {

Value sequence_of(Program& program, Values items);
/// In constant time, so that a loop which appends stays linear.
Value appended(Value sequence, Value item);
/// Valid until something is appended.
std::span<const Value> items_of(Value sequence);

/// Two lists of one length.
Value map_of(Value keys, Value values);
std::pair<Value, Value> keys_and_values_of(Value map);

/// An empty optional.
Value nothing(Program& program);

// The primitives.

struct Container {
  static constexpr bool kIsLeaf = true;
  DType kind;
  /// It holds the first `count`. The sequences that grew from it share the list.
  std::shared_ptr<Values> items;
  int64_t count;

  TensorType infer(const Values&) const;
};

}  // namespace ongrad
