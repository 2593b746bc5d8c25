#include "ops/heads.h"

#include "ops/families.h"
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

}  // namespace ongrad
