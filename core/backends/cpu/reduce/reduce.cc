#include "backends/cpu/reduce/reduce.h"

#include <algorithm>
#include <atomic>

#include "backends/cpu/isa.h"

namespace ongrad {
namespace {

constexpr int64_t kMostChunks = 32;
constexpr int64_t kStripColumns = 256;

ReduceLoops loops_for(ReduceOp op, DType dtype) {
  return is_tuned(dtype) ? simd::reduce_loops(op) : reference::reduce_loops(op, dtype);
}

int64_t chunks_for(int64_t rows, int64_t columns) {
  return std::clamp<int64_t>(std::min(rows * columns / kTaskElements, rows / 16), 1, kMostChunks);
}

/// Turns [outer, extent, inner] into [outer, chunks, inner].
struct Pass {
  int64_t outer, extent, inner, chunks;

  int64_t result_count() const { return outer * chunks * inner; }

  void run(const KernelCall& call, const ReduceLoops& loops, int64_t size, const std::byte* in, std::byte* out) const {
    if (inner == 1 && chunks == 1) {
      return call.for_each_range(outer, extent, [&](int64_t begin, int64_t end) {
        loops.each_row(in + begin * extent * size, end - begin, extent, extent, out + begin * size);
      });
    }
    const int64_t strips = ceil_div(inner, kStripColumns);
    const int64_t cost = extent / chunks * std::min(inner, kStripColumns);
    call.for_each_range(outer * chunks * strips, cost, [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task) {
        const int64_t column = task % strips * kStripColumns;
        const int64_t chunk = task / strips % chunks;
        const int64_t first = extent * chunk / chunks;
        const int64_t rows = extent * (chunk + 1) / chunks - first;
        const std::byte* block = in + ((task / strips / chunks * extent + first) * inner + column) * size;
        std::byte* result = out + (task / strips * inner + column) * size;
        if (inner == 1) {
          loops.each_row(block, 1, rows, rows, result);
        } else {
          loops.each_column(block, rows, std::min(kStripColumns, inner - column), inner, result);
        }
      }
    });
  }
};

/// One or two passes for each run of reduced axes, from the innermost run outwards.
std::vector<Pass> passes_for(const Layout& input, const Axes& axes) {
  const Axes order = input.axis_order();
  const Shape sizes = input.permuted(order).shape;
  const auto is_reduced = [&](size_t i) { return std::ranges::find(axes, order[i]) != axes.end(); };
  std::vector<Pass> passes;
  int64_t inner = 1;
  for (size_t end = sizes.size(); end > 0;) {
    int64_t extent = 1;
    while (end > 0 && (is_reduced(end - 1) || sizes[end - 1] == 1)) extent *= sizes[--end];
    const int64_t outer = element_count(std::span(sizes).first(end));
    if (extent != 1) {
      const bool has_enough_tasks = outer * ceil_div(inner, kStripColumns) >= kMostChunks;
      const int64_t chunks = has_enough_tasks ? 1 : chunks_for(extent, inner);
      passes.push_back({outer, extent, inner, chunks});
      if (chunks > 1) passes.push_back({outer, chunks, inner, 1});
    }
    if (end > 0) inner *= sizes[--end];
  }
  if (passes.empty()) passes.push_back({1, 1, inner, 1});
  return passes;
}

}  // namespace

Kernel reduce_kernel(ReduceOp op, const Layout& input, const Axes& axes) {
  const std::vector<Pass> passes = passes_for(input, axes);
  const auto size = static_cast<int64_t>(size_of(input.dtype));
  size_t scratch = 0;
  for (size_t i = 0; i + 1 < passes.size(); ++i) scratch += passes[i].result_count() * size;
  return named("reduction", input.count(),
               {[=, loops = loops_for(op, input.dtype)](const KernelCall& call) {
                  const std::byte* in = call.operand<std::byte>(0);
                  std::byte* partial = call.shared_scratch;
                  for (size_t i = 0; i + 1 < passes.size(); ++i) {
                    passes[i].run(call, loops, size, in, partial);
                    in = partial;
                    partial += passes[i].result_count() * size;
                  }
                  passes.back().run(call, loops, size, in, call.operand<std::byte>(1));
                },
                scratch});
}

Kernel column_sums_kernel(int64_t images, int64_t rows, int64_t columns, size_t inputs, SumsOfRows sum_rows) {
  const ReduceLoop add_up = simd::reduce_loops(ReduceOp::kSum).each_column;
  const int64_t chunks = ceil_div(chunks_for(images * rows, columns), images);
  const int64_t stride = round_up(columns, 16);  // No two chunks write to one cache line.
  const int64_t tasks = images * chunks;
  const auto run = [=, sum_rows = std::move(sum_rows)](const KernelCall& call) {
    auto* partials = call.shared<float>();
    call.for_each_task(tasks, [&](int64_t task, std::byte*) {
      sum_rows(call.operands, rows * task / chunks, rows * (task + 1) / chunks, partials + task * stride,
               partials + (tasks + task) * stride);
    });
    call.for_each_range(2 * images, chunks * columns / 4, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        add_up(partials + i * chunks * stride, chunks, columns, stride,
               call.operand<float>(inputs + i / images) + i % images * columns);
      }
    });
  };
  return named("reduction", 5 * images * rows * columns, {run, 2 * tasks * stride * sizeof(float)});
}

Kernel all_finite_kernel(DType dtype, int64_t count, double factor) {
  const AllFiniteLoop loop = is_tuned(dtype) ? simd::all_finite_loop() : reference::all_finite_loop(dtype);
  return named("check", count, {[=, size = size_of(dtype)](const KernelCall& call) {
                 std::atomic<bool> finite = true;
                 call.for_each_range(count, 1, [&](int64_t begin, int64_t end) {
                   if (!loop(call.operand<std::byte>(0) + begin * size, end - begin, factor)) finite = false;
                 });
                 *call.operand<bool>(1) = finite;
               }});
}

}  // namespace ongrad
