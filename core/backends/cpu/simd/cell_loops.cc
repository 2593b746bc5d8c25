#include "backends/cpu/recurrence/recurrence.h"
#include "backends/cpu/simd/transcendental.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

HWY_INLINE Vector sigmoid_slope(Vector y) { return hn::NegMulAdd(y, y, y); }
HWY_INLINE Vector tanh_slope(Vector y) { return hn::NegMulAdd(y, y, splat(1)); }

/// Short loops of one function each let the processor overlap their iterations.
template <auto kFunction>
HWY_INLINE void activate(const CellStep& at, int64_t first, int64_t count) {
  for_each_vector(count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    const int64_t j = first + i;
    access.store(kFunction(hn::Add(access.load(at.from_input + j), access.load(at.from_state + j))), at.kept + j);
  });
}

void lstm_step(const CellStep& shared, int64_t size) {
  const CellStep at = shared;  // A copy that no store can alias.
  activate<sigmoid>(at, 0, 3 * size);
  activate<tanh>(at, 3 * size, size);
  for_each_vector(size, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
    const auto gate = [&](int64_t index) ONGRAD_INLINE_LAMBDA { return access.load(at.kept + index * size + j); };
    const Vector memory = hn::MulAdd(gate(2), access.load(at.last_memory + j), hn::Mul(gate(0), gate(3)));
    access.store(memory, at.kept + 4 * size + j);
    access.store(hn::Mul(gate(1), tanh(memory)), at.output + j);
  });
}

void lstm_gradient(const CellGradientStep& shared, int64_t size) {
  const CellGradientStep at = shared;
  for_each_vector(size, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
    const auto kept = [&](int64_t index) ONGRAD_INLINE_LAMBDA { return access.load(at.kept + index * size + j); };
    const auto give = [&](int64_t index, Vector gradient, Vector slope) ONGRAD_INLINE_LAMBDA {
      access.store(hn::Mul(gradient, slope), at.input_gradient + index * size + j);
    };
    const Vector output = hn::Add(access.load(at.output_gradient + j), access.load(at.carried_output + j));
    const Vector squashed = tanh(kept(4));
    const Vector memory =
        hn::MulAdd(hn::Mul(output, kept(1)), tanh_slope(squashed), access.load(at.carried_memory + j));
    give(0, hn::Mul(memory, kept(3)), sigmoid_slope(kept(0)));
    give(1, hn::Mul(output, squashed), sigmoid_slope(kept(1)));
    give(2, hn::Mul(memory, access.load(at.last_memory + j)), sigmoid_slope(kept(2)));
    give(3, hn::Mul(memory, kept(0)), tanh_slope(kept(3)));
    access.store(hn::Mul(memory, kept(2)), at.carried_memory + j);
    access.store(zero(), at.carried_output + j);
  });
}

void gru_step(const CellStep& shared, int64_t size) {
  const CellStep at = shared;
  activate<sigmoid>(at, 0, 2 * size);
  for_each_vector(size, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
    const Vector recurrent = access.load(at.from_state + 2 * size + j);
    const Vector candidate =
        tanh(hn::MulAdd(access.load(at.kept + size + j), recurrent, access.load(at.from_input + 2 * size + j)));
    access.store(candidate, at.kept + 2 * size + j);
    access.store(recurrent, at.kept + 3 * size + j);
    access.store(hn::MulAdd(hn::Sub(access.load(at.last_output + j), candidate), access.load(at.kept + j), candidate),
                 at.output + j);
  });
}

void gru_gradient(const CellGradientStep& shared, int64_t size) {
  const CellGradientStep at = shared;
  for_each_vector(size, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
    const auto kept = [&](int64_t index) ONGRAD_INLINE_LAMBDA { return access.load(at.kept + index * size + j); };
    const Vector output = hn::Add(access.load(at.output_gradient + j), access.load(at.carried_output + j));
    const Vector candidate = hn::Mul(hn::NegMulAdd(output, kept(0), output), tanh_slope(kept(2)));
    const Vector update =
        hn::Mul(hn::Mul(output, hn::Sub(access.load(at.last_output + j), kept(2))), sigmoid_slope(kept(0)));
    const Vector reset = hn::Mul(hn::Mul(candidate, kept(3)), sigmoid_slope(kept(1)));
    for (float* gates : {at.input_gradient, at.state_gradient}) {
      access.store(update, gates + j);
      access.store(reset, gates + size + j);
    }
    access.store(candidate, at.input_gradient + 2 * size + j);
    access.store(hn::Mul(candidate, kept(1)), at.state_gradient + 2 * size + j);
    access.store(hn::Mul(output, kept(0)), at.carried_output + j);
  });
}

}  // namespace

CellLoops cell_loops(CellKind kind) {
  return kind == CellKind::kLstm ? CellLoops{lstm_step, lstm_gradient} : CellLoops{gru_step, gru_gradient};
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
