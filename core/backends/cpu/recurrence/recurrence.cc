#include "backends/cpu/recurrence/recurrence.h"

#include <algorithm>

#include "backends/cpu/gemm/packed_matrix.h"

namespace ongrad {
namespace {

constexpr int64_t kFewestRows = 2;  // One row alone takes as long, since its product waits on the weights.
constexpr int64_t kMostRows = 48;

/// What both directions of differentiation share.
class Sweep {
 public:
  Sweep(const Recurrence& recurrence, const Layout& weights)
      : shape(recurrence),
        loops(simd::cell_loops(recurrence.kind)),
        narrow_rows(multiples(kMostRows, shape.size)),
        wide_rows(multiples(kMostRows, shape.width())),
        weights_(simd::panel_loops(), weights.shape[0], weights.shape[1], weights.strides[0], weights.strides[1]) {}

  /// Of the first of some sequences, at the step that comes `i`th.
  int64_t position(int64_t i, int64_t first) const {
    return (shape.is_reversed ? shape.steps - 1 - i : i) * shape.batch + first;
  }

  template <class Body>
  void for_each_block(const KernelCall& call, size_t weights_operand, const Body& body) const {
    weights_.pack(call, call.operand<float>(weights_operand), call.shared<float>());
    const int64_t rounds = ceil_div(shape.batch, kMostRows * call.threads);
    const int64_t blocks = std::clamp<int64_t>(shape.batch / kFewestRows, 1, rounds * call.threads);
    call.for_each_task(blocks, [&](int64_t block, std::byte* scratch) {
      const int64_t first = shape.batch * block / blocks;
      body(first, shape.batch * (block + 1) / blocks - first, reinterpret_cast<float*>(scratch));
    });
  }

  const PackedMatrix& weights() const { return weights_; }

  Kernel kernel(const char* name, std::function<void(const KernelCall&)> run) const {
    return named(name, 2 * shape.steps * shape.batch * shape.size * shape.width(),
                 {std::move(run), weights_.float_count() * sizeof(float), kMostRows * shape.width() * sizeof(float)});
  }

  Recurrence shape;
  CellLoops loops;
  std::vector<int64_t> narrow_rows, wide_rows;

 private:
  PackedMatrix weights_;
};

void run_forward(const Sweep& sweep, const KernelCall& call, int64_t first, int64_t rows, float* from_state) {
  const int64_t size = sweep.shape.size;
  const int64_t width = sweep.shape.width();
  const int64_t kept_length = sweep.shape.kept();
  const float* last_output = call.operand<float>(3) + first * size;
  const float* last_memory = call.operand<float>(4) + first * size;
  int64_t memory_stride = size;
  for (int64_t i = 0; i < sweep.shape.steps; ++i) {
    const int64_t at = sweep.position(i, first);
    float* output = call.operand<float>(5) + at * size;
    float* kept = call.operand<float>(7) + at * kept_length;
    sweep.weights().multiply(call.shared<float>(), {.a = last_output,
                                                    .a_rows = sweep.narrow_rows.data(),
                                                    .a_step = 1,
                                                    .c = from_state,
                                                    .c_rows = sweep.wide_rows.data(),
                                                    .rows = rows,
                                                    .bias = call.operand<float>(2)});
    for (int64_t row = 0; row < rows; ++row) {
      sweep.loops.step({call.operand<float>(0) + (at + row) * width, from_state + row * width, last_output + row * size,
                        last_memory + row * memory_stride, output + row * size, kept + row * kept_length},
                       size);
    }
    std::tie(last_output, last_memory, memory_stride) = std::tuple(output, kept + width, kept_length);
  }
  for (int64_t row = 0; row < rows; ++row)
    std::copy_n(last_memory + row * memory_stride, size, call.operand<float>(6) + (first + row) * size);
}

void run_backward(const Sweep& sweep, const KernelCall& call, int64_t first, int64_t rows) {
  const int64_t size = sweep.shape.size;
  const int64_t width = sweep.shape.width();
  const int64_t kept_length = sweep.shape.kept();
  float* carried_output = call.operand<float>(9) + first * size;
  float* carried_memory = call.operand<float>(10) + first * size;
  std::fill_n(carried_output, rows * size, 0.0F);
  std::copy_n(call.operand<float>(6) + first * size, rows * size, carried_memory);
  for (int64_t i = sweep.shape.steps; i-- > 0;) {
    const int64_t at = sweep.position(i, first);
    const int64_t before = i > 0 ? sweep.position(i - 1, first) : first;
    float* state_gradient = call.operand<float>(sweep.shape.kind == CellKind::kLstm ? 7 : 8) + at * width;
    for (int64_t row = 0; row < rows; ++row) {
      const float* last_memory = i > 0 ? call.operand<float>(1) + (before + row) * kept_length + width
                                       : call.operand<float>(4) + (before + row) * size;
      sweep.loops.gradient(
          {call.operand<float>(1) + (at + row) * kept_length,
           call.operand<float>(i > 0 ? 0 : 3) + (before + row) * size, last_memory,
           call.operand<float>(5) + (at + row) * size, carried_output + row * size, carried_memory + row * size,
           call.operand<float>(7) + (at + row) * width, state_gradient + row * width},
          size);
    }
    sweep.weights().multiply(call.shared<float>(), {.a = state_gradient,
                                                    .a_rows = sweep.wide_rows.data(),
                                                    .a_step = 1,
                                                    .c = carried_output,
                                                    .c_rows = sweep.narrow_rows.data(),
                                                    .rows = rows,
                                                    .accumulate = true});
  }
}

}  // namespace

Kernel recurrence_kernel(const Recurrence& recurrence, const Layout& weights) {
  const Sweep sweep(recurrence, weights);
  return sweep.kernel("recurrence", [sweep](const KernelCall& call) {
    sweep.for_each_block(
        call, 1, [&](int64_t first, int64_t rows, float* scratch) { run_forward(sweep, call, first, rows, scratch); });
  });
}

Kernel recurrence_gradient_kernel(const Recurrence& recurrence, const Layout& weights) {
  const Sweep sweep(recurrence, weights.permuted({1, 0}));
  return sweep.kernel("recurrence gradient", [sweep](const KernelCall& call) {
    sweep.for_each_block(call, 2, [&](int64_t first, int64_t rows, float*) { run_backward(sweep, call, first, rows); });
  });
}

}  // namespace ongrad
