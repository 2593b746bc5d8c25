#include "losses/ctc.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/host_loop.h"
#include "primitives/reductions.h"
#include "primitives/views.h"

namespace ongrad {
namespace {

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

double log_of_sum(double a, double b, double c) {
  const double most = std::max({a, b, c});
  return most == kImpossible ? most : most + std::log(std::exp(a - most) + std::exp(b - most) + std::exp(c - most));
}

/// Graves's forward-backward algorithm. The states of a label are its symbols, with a blank before and after each.
struct Alignments {
  int64_t batch, steps, classes, longest, blank, ignored;

  int64_t most_states() const { return 2 * longest + 1; }
  /// The symbols, a row of forward variables for each step, and one of backward variables.
  size_t scratch_bytes() const { return (steps + 2) * most_states() * sizeof(double); }

  void require_room(const int64_t* label, int64_t row) const {
    int64_t length = 0;
    int64_t repeats = 0;
    for (int64_t i = 0, last = blank; i < longest; ++i) {
      if (label[i] == ignored) continue;
      ++length;
      if (std::exchange(last, label[i]) == label[i]) ++repeats;
    }
    require(length + repeats <= steps, "the label of row ", row, " is longer than the output's ", steps,
            " steps: it has ", length, " symbols, and needs ", repeats, " blanks between those that repeat");
  }

  /// Returns minus the log-likelihood, and fills in its gradient for `logs`.
  template <class T>
  double align(const T* logs, const int64_t* label, T* gradient, std::byte* scratch) const {
    auto* symbols = reinterpret_cast<int64_t*>(scratch);
    int64_t states = 1;
    symbols[0] = blank;
    for (int64_t i = 0; i < longest; ++i) {
      if (label[i] == ignored) continue;
      symbols[states++] = label[i];
      symbols[states++] = blank;
    }
    const auto skips_to = [&](int64_t s) { return s >= 2 && s < states && symbols[s] != symbols[s - 2]; };
    double* backward = reinterpret_cast<double*>(scratch) + most_states();
    double* forward = backward + most_states();
    for (int64_t s = 0; s < states; ++s) forward[s] = s < 2 ? logs[symbols[s]] : kImpossible;
    for (int64_t t = 1; t < steps; ++t) {
      const double* before = forward + (t - 1) * states;
      for (int64_t s = 0; s < states; ++s) {
        forward[t * states + s] =
            logs[t * classes + symbols[s]] +
            log_of_sum(before[s], s > 0 ? before[s - 1] : kImpossible, skips_to(s) ? before[s - 2] : kImpossible);
      }
    }
    const double* last = forward + (steps - 1) * states;
    const double likelihood = log_of_sum(last[states - 1], states > 1 ? last[states - 2] : kImpossible, kImpossible);
    std::fill_n(gradient, steps * classes, 0);
    for (int64_t s = 0; s < states; ++s) backward[s] = s >= states - 2 ? 0 : kImpossible;
    for (int64_t t = steps - 1; t >= 0; --t) {
      for (int64_t s = 0; s < states; ++s) {
        gradient[t * classes + symbols[s]] -=
            static_cast<T>(std::exp(forward[t * states + s] + backward[s] - likelihood));
        backward[s] += logs[t * classes + symbols[s]];
      }
      for (int64_t s = 0; s < states; ++s) {
        backward[s] = log_of_sum(backward[s], s + 1 < states ? backward[s + 1] : kImpossible,
                                 skips_to(s + 2) ? backward[s + 2] : kImpossible);
      }
    }
    return -likelihood;
  }

  template <class T>
  void run(const KernelCall& call) const {
    const int64_t* labels = call.operand<int64_t>(1);
    for (int64_t row = 0; row < batch; ++row) require_room(labels + row * longest, row);
    call.for_each_task(batch, [&](int64_t row, std::byte* scratch) {
      const int64_t first = row * steps * classes;
      call.operand<T>(2)[row] = static_cast<T>(
          align(call.operand<T>(0) + first, labels + row * longest, call.operand<T>(3) + first, scratch));
    });
  }
};

}  // namespace

LossTerms ctc(Value output, OutputKind& kind, Value target, int64_t blank, bool takes_mean,
              const ClassSettings& settings) {
  require(output.rank() == 3, "the output is ", output.type(), "; expected [batch, steps, classes]");
  require(target.rank() == 2 && target.dim(0) == output.dim(0) && target.dtype() != DType::kString, "the labels are ",
          target.type(),
          "; expected integers, [batch, longest], for an output of [batch, steps, classes] = ", output.shape());
  const Alignments alignments{output.dim(0), output.dim(1), output.dim(2),
                              target.dim(1), blank,         settings.ignored_label};
  require(blank >= 0 && blank < alignments.classes, "blank is ", blank, "; expected 0 to ", alignments.classes - 1);
  require_fit_for_memory({DType::kFloat64, {alignments.steps + 2, alignments.most_states()}});

  const Value given = exact_cast(target, DType::kInt64, "label");
  const Value is_padding = equal(given, static_cast<double>(alignments.ignored));
  const Value is_symbol =
      logical_and(logical_and(less_equal(0, given), less(given, static_cast<double>(alignments.classes))),
                  logical_not(equal(given, static_cast<double>(blank))));
  require_each(logical_or(is_padding, is_symbol), given, "label",
               text_of("is not valid; expected 0 to ", alignments.classes - 1, " but not the blank, ", blank, ", or ",
                       alignments.ignored, " for padding"));
  const Value labels = select(is_symbol, given, static_cast<double>(alignments.ignored));

  const Value logs = log_probabilities(output, kind, 2, settings);
  const DType dtype = logs.dtype();
  const auto loop = [=](const KernelCall& call) {
    dtype == DType::kFloat64 ? alignments.run<double>(call) : alignments.run<float>(call);
  };
  const Values found = emit_all(
      HostLoop{{{dtype, {alignments.batch, 1, 1}}, logs.type()}, loop, alignments.scratch_bytes()}, {logs, labels});
  Value terms = flatten(emit(KnownGradients{}, {found[0], logs, found[1]}));
  if (takes_mean) terms = terms / maximum(flatten(reduce_sum(cast(logical_not(is_padding), dtype), {1})), 1);
  return {terms, logs.program().scalar(dtype, static_cast<double>(alignments.batch))};
}

}  // namespace ongrad
