#include "plan/schedule.h"

#include <algorithm>

namespace ongrad {

Layouts layouts_of(const std::vector<Location>& locations) {
  Layouts layouts;
  for (const Location& location : locations) layouts.push_back(location.layout);
  return layouts;
}

ElementChain one_link_chain(ElementOp op, const Layouts& inputs, const Layout& output) {
  ElementChain chain{output.count(), {}, {{op, output.dtype, {}, true}}};
  for (const Layout& input : inputs) {
    chain.links[0].arguments.push_back(chain.sources.size());
    chain.sources.push_back(input.permuted(output.axis_order()));
  }
  return chain;
}

double bytes_touched_by(const Step& step, const Schedule& schedule) {
  size_t bytes = 0;
  for (const auto* locations : {&step.inputs, &step.outputs}) {
    for (const auto& [buffer, layout] : *locations)
      bytes += std::min(schedule.buffers[buffer].bytes, layout.count() * size_of(layout.dtype));
  }
  return static_cast<double>(bytes);
}

}  // namespace ongrad
