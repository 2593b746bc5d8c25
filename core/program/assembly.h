// Building a tensor out of parts.
#pragma once

#include "program/value.h"
#include "program/views.h"

namespace ongrad {

Value concat(const Values& parts, int64_t axis);

/// `base` with `update` in place of a region, or added to it. A plan writes into the base when nothing else needs it.
Value replace_region(Value base, const Region& region, Value update);
Value add_to_region(Value base, const Region& region, Value update);

}  // namespace ongrad
