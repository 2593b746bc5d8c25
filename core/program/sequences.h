// Sequences and optionals exist only while tracing. Lowerings take their items out, so no plan ever sees one.
// An optional that holds something is just that thing.
#pragma once

#include "program/value.h"

namespace ongrad {

Value sequence_of(Program& program, Values items);
const Values& items_of(Value sequence);

/// An empty optional.
Value nothing(Program& program);

}  // namespace ongrad
