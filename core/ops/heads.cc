#include "ops/heads.h"

#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/indexing.h"

namespace ongrad {

Value split_heads(Value x, int64_t heads) {
  require(x.rank() == 3 && x.dim(2) % heads == 0, x.type(), " does not divide into ", heads, " heads");
  return move_axis(reshape(x, {x.dim(0), x.dim(1), heads, x.dim(2) / heads}), 2, 1);
}

Value join_heads(Value x) { return reshape(move_axis(x, 1, 2), {x.dim(0), x.dim(2), x.dim(1) * x.dim(3)}); }

Value repeat_heads(Value x, int64_t count) {
  require(x.dim(1) > 0 && count % x.dim(1) == 0, count, " heads of queries cannot share ", x.dim(1),
          " of keys and values");
  return reshape(broadcast_to(unsqueeze(x, {2}), {x.dim(0), x.dim(1), count / x.dim(1), x.dim(2), x.dim(3)}),
                 {x.dim(0), count, x.dim(2), x.dim(3)});
}

Value causal_mask(Program& program, int64_t queries, int64_t keys, int64_t past) {
  return less_equal(iota(program, keys), iota_along(program, queries, 0, 2) + real(past));
}

Value rotated(Value x, Value cosines, Value sines, bool is_interleaved) {
  const int64_t pairs = cosines.dim(2);
  const int64_t width = 2 * pairs;
  require(pairs > 0 && width <= x.dim(3), "it cannot rotate ", width, " of ", x.dim(3), " features");
  const int64_t axis = is_interleaved ? 4 : 3;
  Shape shape{x.dim(0), x.dim(1), x.dim(2), pairs};
  shape.insert(shape.begin() + axis, 2);
  const auto for_pairs = [&](Value first, Value second) {
    return broadcast_to(unsqueeze(stack({first, second}, axis - 1), {1}), shape);
  };
  // Each feature meets its partner through a view, so that this is one pass.
  const Value paired = reshape(part(x, 3, 0, width), shape);
  const Value turned = reshape(paired * for_pairs(cosines, cosines) + flip(paired, axis) * for_pairs(-sines, sines),
                               {x.dim(0), x.dim(1), x.dim(2), width});
  return width < x.dim(3) ? concat({turned, part(x, 3, width, x.dim(3) - width)}, 3) : turned;
}

}  // namespace ongrad
