#include "losses/next_token.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Each chunk packs the last layer's weights again, which fewer rows would not repay.
constexpr int64_t kChunkLogits = 12 << 20, kFewestChunkRows = 128;

/// Computes some rows of the logits anew, from the last tensors that are narrower.
class Chunk {
 public:
  /// `is_labelled` is [tokens, 1].
  Chunk(Value is_labelled, int64_t first, int64_t count) : is_labelled_(is_labelled), first_(first), count_(count) {}

  /// Its rows of a matrix with one for each token.
  Value own(Value x) const { return part(x, 0, first_, count_); }
  /// What the rows were computed from, and may have a gradient.
  const Values& sources() const { return sources_; }

  Value rows_of(Value y, int depth = 0) {
    Value& rows = rows_[y.id()];
    if (!rows && depth < kMostDepth) rows = rebuilt(y, depth + 1);
    return rows ? rows : rows = labelled_rows(y);
  }

 private:
  static constexpr int kMostDepth = 24;

  Value source(Value x) {
    if (!x.is_static() && is_float(x.dtype()) && std::ranges::count(sources_, x) == 0) sources_.push_back(x);
    return x;
  }

  /// The choice tells the layers before it which rows they may skip.
  Value labelled_rows(Value x) {
    return source(own(select(is_labelled_, reshape(x, {is_labelled_.dim(0), x.dim(-1)}), 0)));
  }

  Value rebuilt(Value y, int depth) {
    const Instruction& made = y.producer();
    Values in = made.inputs;
    if (made_by<Reshape>(y) != nullptr && in[0].rank() > 0 && in[0].dim(-1) == y.dim(-1)) return rows_of(in[0], depth);
    if (const Value row = before_broadcast(y); row != y && (row.rank() == 0 || row.extent(0, row.rank() - 1) == 1))
      return broadcast_to(source(flatten(row)), {count_, y.dim(-1)});
    if (made_by<IntegerMatMul>(y) != nullptr) return cast(rows_of(in[2], depth), y.dtype());
    if (made_by<MatMul>(y) != nullptr && y.rank() == 2) {
      in[0] = labelled_rows(in[0]);
      std::for_each(in.begin() + 1, in.end(), [&](Value x) { source(x); });
      if (!PartialMatMul::suits(in[0], in[1])) return y.program().emit(made.primitive, in)[0];
      in.push_back(flatten(own(is_labelled_)));
      return emit(PartialMatMul{ProductAxis::kRows}, in);
    }
    if (!made_by<Elementwise>(y) && !made_by<Narrow>(y) && !made_by<Surrogate>(y)) return {};
    for (Value& x : in) x = rows_of(x, depth);
    return y.program().emit(made.primitive, in)[0];
  }

  Value is_labelled_;
  int64_t first_, count_;
  std::map<int32_t, Value> rows_;
  Values sources_;
};

/// Tensors, each followed by the sum of its gradients so far.
void add_gradients(Value loss, const Values& sources, Values& pairs) {
  const Values found = gradients({loss}, {loss.program().scalar(loss.dtype(), 1)}, sources, sources);
  for (size_t i = 0; i < found.size(); ++i) {
    if (!found[i]) continue;
    size_t at = 0;
    while (at < pairs.size() && pairs[at] != sources[i]) at += 2;
    if (at == pairs.size()) {
      pairs.insert(pairs.end(), {sources[i], found[i]});
    } else {  // Unlike a sum, this is never put off to join a later one.
      pairs[at + 1] = add_to_region(pairs[at + 1], Region::all_of(found[i].shape()), found[i]);
    }
  }
}

}  // namespace

Value token_labels(Value labels, Value ids, Value mask, int64_t ignored_label) {
  require(labels || ids, "the model takes no token ids, so the loss needs labels");
  const Value given = labels ? labels : ids;
  require(given.rank() == 2 && given.dtype() != DType::kString && (!ids || given.shape() == ids.shape()),
          "the labels are ", given.type(), "; expected a token for each of the ids");
  labels = exact_cast(given, DType::kInt64, "label");
  const int64_t steps = labels.dim(1);
  if (!mask || steps < 2) return labels;
  const Value is_real = logical_not(equal(part(mask, 1, mask.dim(1) - steps, steps), 0));
  const Value follows_real = concat({part(is_real, 1, 0, 1), part(is_real, 1, 0, steps - 1)}, 1);
  // Labels that repeat all of the padding are a copy of the ids. Any others mean it, as with an end token.
  Value counts = is_real;
  if (ids && given != ids) {
    const Value differs = logical_not(logical_or(is_real, equal(labels, cast(ids, DType::kInt64))));
    counts = logical_or(is_real, less(0, sum_to(cast(differs, DType::kInt64), {})));
  }
  return select(ids ? logical_and(counts, follows_real) : follows_real, labels, static_cast<double>(ignored_label));
}

LossTerms next_token(Value output, OutputKind& kind, Value labels, Value sample_weights, ClassSettings settings) {
  require(output.rank() == 3 && output.dim(2) > 1 && labels.shape() == Shape{output.dim(0), output.dim(1)} &&
              labels.dtype() != DType::kString,
          "the output is ", output.type(), " and the labels are ", labels.type(),
          "; expected [batch, tokens, vocabulary] and [batch, tokens]");
  const int64_t tokens = element_count(labels.shape());
  const int64_t vocabulary = output.dim(2);
  const auto ignored = static_cast<double>(settings.ignored_label);
  labels = exact_cast(labels, DType::kInt64, "label");
  require_each(logical_or(equal(labels, ignored),
                          logical_and(less_equal(0, labels), less(labels, static_cast<double>(vocabulary)))),
               labels, "label", text_of("is out of range for the model's vocabulary of ", vocabulary));
  const Value next =
      reshape(with_length(part(labels, 1, 1, labels.dim(1) - 1), 1, labels.dim(1), ignored), {tokens, 1});
  const Value is_labelled = logical_not(equal(next, ignored));
  // The weight of a token goes with its label.
  const Value weights =
      !sample_weights
          ? Value()
          : reshape(with_length(
                        part(broadcast_to(weights_for(sample_weights, labels.shape(), output.dtype()), labels.shape()),
                             1, 1, labels.dim(1) - 1),
                        1, labels.dim(1)),
                    {tokens});
  const Value logs = log_probabilities(output, kind, 2, settings);
  const Value logits = softmax_axis(logs) == 2 && !is_softmax_of_rows(logs) ? logs.producer().inputs[0] : logs;
  settings.from_logits = true;

  Values terms, places, surprises, pairs;
  const int64_t size = ceil_div(tokens, ceil_div(tokens, std::max(kFewestChunkRows, kChunkLogits / vocabulary)));
  for (int64_t first = 0; first < tokens; first += size) {
    Chunk chunk(is_labelled, first, std::min(size, tokens - first));
    const LossTerms found = cross_entropy(chunk.rows_of(logits), kind, flatten(chunk.own(next)), settings);
    terms.push_back(weights ? found.terms * chunk.own(weights) : found.terms);
    places.push_back(found.places);
    surprises.push_back(found.surprises);
    add_gradients(sum_to(terms.back(), {}), chunk.sources(), pairs);
  }
  LossTerms all{reshape(concat(terms, 0), labels.shape()), sum_to(cast(is_labelled, output.dtype()), {}),
                concat(places, 0), is_labelled};
  all.surprises = concat(surprises, 0);
  pairs.insert(pairs.begin(), sum_to(all.terms, {}));
  all.sum = emit(KnownGradients{}, pairs);
  return all;
}

}  // namespace ongrad
