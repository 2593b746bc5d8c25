#include "backends/vulkan/passes.h"

#include <algorithm>
#include <set>

#include "primitives/checks.h"
#include "primitives/matmul.h"

namespace ongrad::vulkan {
namespace {

template <class P>
const P* call_of(const Step& step) {
  return step.primitive() != nullptr ? step.primitive()->as<P>() : nullptr;
}

bool rectifies_all_of(const Step& step, const Layout& product) {
  const auto* chain = std::get_if<ElementChain>(&step.work);
  return chain != nullptr && chain->links.size() == 1 && chain->links[0].op == ElementOp::kRelu &&
         chain->count == product.count() && chain->sources[0].is_contiguous();
}

}  // namespace

std::map<int, Absorbed> absorb_neighbours(Schedule& schedule) {
  std::vector<int> readers(schedule.buffers.size());
  std::vector<Step*> writers(schedule.buffers.size());
  for (Step& step : schedule.steps) {
    for (const Location& input : step.inputs) ++readers[input.buffer];
    for (const Location& output : step.outputs) writers[output.buffer] = &step;
  }
  std::map<int, Absorbed> absorbed;
  for (Step& step : schedule.steps) {
    const int given = step.inputs.size() == 1 ? step.inputs[0].buffer : -1;
    if (given < 0 || writers[given] == nullptr || readers[given] != 1) continue;
    Step& writer = *writers[given];
    const auto* test = call_of<AllFinite>(writer);
    if (test != nullptr && call_of<CheckFinite>(step) != nullptr && writer.inputs[0].layout.dtype == DType::kFloat32) {
      step.inputs = writer.inputs;
      absorbed[step.outputs.back().buffer].finite_factor = test->factor;
      writer.outputs.clear();
    } else if ((call_of<MatMul>(writer) != nullptr || call_of<Conv>(writer) != nullptr) &&
               rectifies_all_of(step, writer.outputs[0].layout) && find_kernel(writer, {.rectifies = true})) {
      writer.outputs[0].buffer = step.outputs[0].buffer;
      absorbed[step.outputs[0].buffer].rectifies = true;
      step.outputs.clear();
    }
  }
  std::erase_if(schedule.steps, [](const Step& step) { return step.outputs.empty(); });
  return absorbed;
}

std::vector<PlacedStep> delay_host_steps(std::vector<PlacedStep> steps, const std::vector<Buffer>& buffers) {
  std::vector<PlacedStep> ordered;
  std::vector<PlacedStep> held;
  std::set<int> awaited;  // what the held steps write
  const auto release = [&] {
    std::ranges::move(held, std::back_inserter(ordered));
    held.clear();
    awaited.clear();
  };
  for (PlacedStep& placed : steps) {
    const Step& step = placed.step;
    const bool writes_variable = buffers[step.outputs[0].buffer].home == Buffer::Home::kVariable;
    // Checks keep their order, since one may fail only because a guard before it has. A callback sees no later work.
    const bool keeps_its_place = writes_variable || step.is_check() || std::holds_alternative<HostCall>(step.work);
    if (!placed.kernel && !keeps_its_place) {
      for (const Location& output : step.outputs) awaited.insert(output.buffer);
      held.push_back(std::move(placed));
      continue;
    }
    const auto is_awaited = [&](const Location& input) { return awaited.contains(input.buffer); };
    if (!placed.kernel || writes_variable || std::ranges::any_of(step.inputs, is_awaited)) release();
    ordered.push_back(std::move(placed));
  }
  release();
  return ordered;
}

}  // namespace ongrad::vulkan
