// Gather and scatter. A scatter has no atomics: one thread takes all the updates of an entry, in order.
#include "backends/cpu/movement/indexing.h"
#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {
namespace {

enum class LookupPass { kGather, kLink, kFirstOccurrence, kScatter };

/// Each index is compared with all the others of its list. The CPU takes more than this.
bool can_compare(int64_t indices, int64_t list_length) { return indices * list_length <= int64_t{1} << 32; }

struct LookupOperands {
  std::optional<Address> table, rows, indices, links;
};

Dispatch lookup_dispatch(LookupPass pass, const RowLookup& lookup, const LookupOperands& at, int64_t threads,
                         Combine mode = Combine::kReplace) {
  // In an empty table every index has failed its check, and there is no entry to clamp it to.
  Dispatch dispatch{shader_with("lookup", pass),
                    Fields().add(at.table, at.rows, at.indices, at.links, threads, lookup.extent, lookup.count,
                                 lookup.inner, stored_dtype(lookup.dtype), mode, lookup.by_element),
                    lookup.extent > 0 ? groups_for(threads) : 0};
  if (pass == LookupPass::kLink || pass == LookupPass::kFirstOccurrence)
    dispatch.work += 1e4 * static_cast<double>(lookup.count);
  return dispatch;
}

}  // namespace

FoundKernel gather_kernel(const Step& step, const Gather& gather) {
  const RowLookup lookup = lookup_in(step.inputs[0].layout, step.inputs[1].layout, gather.axis, gather.by_element);
  const LookupOperands operands{input_of(step, 0), output_of(step), input_of(step, 1), {}};
  return DeviceKernel{
      "gather", 0, {lookup_dispatch(LookupPass::kGather, lookup, operands, step.outputs[0].layout.count())}};
}

FoundKernel scatter_kernel(const Step& step, const Scatter& scatter) {
  const RowLookup lookup = lookup_in(step.inputs[0].layout, step.inputs[1].layout, scatter.axis, scatter.by_element);
  const int64_t indices = step.inputs[1].layout.count();
  if (!can_compare(indices, lookup.count)) return {};
  const int64_t updates = lookup.outer * lookup.count * lookup.inner;
  DeviceKernel kernel{"scatter", updates, {}, {indices * sizeof(int32_t)}};
  keep_base(step, kernel);
  kernel.dispatches.push_back(
      lookup_dispatch(LookupPass::kLink, lookup, {{}, {}, input_of(step, 1), scratch_of(step, true)}, indices));
  const LookupOperands operands{output_of(step), input_of(step, 2), input_of(step, 1), scratch_of(step, false)};
  kernel.dispatches.push_back(lookup_dispatch(LookupPass::kScatter, lookup, operands, updates, scatter.mode));
  return kernel;
}

FoundKernel first_occurrence_kernel(const Step& step) {
  const int64_t count = step.inputs[0].layout.count();
  if (!can_compare(count, count)) return {};
  return DeviceKernel{"other",
                      0,
                      {lookup_dispatch(LookupPass::kFirstOccurrence, {DType::kInt64, 1, 1, 1, count, false},
                                       {{}, output_of(step), input_of(step, 0), {}}, count)}};
}

}  // namespace ongrad::vulkan
