#include "building/session.h"

#include <algorithm>

#include "base/error.h"
#include "base/random.h"
#include "graph/tracer.h"

namespace ongrad {
namespace {

constexpr size_t kMostRequests = 16;

}  // namespace

Runner& Session::runner_for(const Request& request) {
  const auto found = std::ranges::find(recent_, request, &std::pair<Request, Runner>::first);
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
    return found->second;
  }
  for (const Output fetch : request.fetches) builder_->require_own(*fetch.operation, "a fetch");
  for (const Operation* target : request.targets) builder_->require_own(*target, "a fetch");
  for (const Output fed : request.fed) {
    builder_->require_own(*fed.operation, "a fed tensor");
    require(std::ranges::count(request.fed, fed) == 1, fed.operation->description(), " is fed twice");
  }
  if (recent_.size() == kMostRequests) recent_.pop_back();
  const auto trace_request = [request, graph = builder_->graph()](Trace& trace, Runner::Arguments arguments) {
    Tracer tracer(*graph, trace.program, {}, add_argument(trace, arguments, "the random key"));
    for (const Output fed : request.fed) tracer.feed(fed, add_argument(trace, arguments, fed.operation->description()));
    trace.interface.results = tracer.trace(request.fetches, request.targets);
    trace.interface.assignments = tracer.assignments();
  };
  return recent_.emplace_front(request, Runner(trace_request)).second;
}

std::vector<Tensor> Session::run(const Outputs& fetches, const Operations& targets, const Feeds& feeds) {
  const auto lock = builder_->graph()->lock();
  const uint64_t key = random_key(0, runs_);
  const Tensor key_tensor = Tensor::borrow({DType::kUInt64, {}}, &key);
  Request request{fetches, targets, {}};
  std::vector<const Tensor*> arguments{&key_tensor};
  for (const auto& [tensor, value] : feeds) {
    request.fed.push_back(tensor);
    arguments.push_back(&value);
  }
  std::vector<Tensor> results;
  runner_for(request).run(arguments, results);
  ++runs_;
  return results;
}

}  // namespace ongrad
