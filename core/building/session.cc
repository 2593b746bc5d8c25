#include "building/session.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "base/random.h"
#include "graph/tracer.h"
#include "plan/devices.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

constexpr size_t kMostRequests = 16;

bool has_update(const Graph& graph, const std::vector<bool>& is_needed) {
  return std::ranges::any_of(graph.operations(), [&](const Operation& operation) {
    return is_needed[operation.id] && operation.type == kUpdateType && operation.schema->is_stateful;
  });
}

/// A statistic that the run assigns by itself keeps that value.
void add_statistics(const Statistics& statistics, std::vector<Assignment>& assignments) {
  for (const Assignment& update : statistics.updates) {
    if (std::ranges::count(assignments, update.variable, &Assignment::variable) > 0) continue;
    require_finite(update.value);
    assignments.push_back(update);
  }
}

}  // namespace

void Session::check(const Request& request) const {
  for (const Output fetch : request.fetches) builder_->require_own(*fetch.operation, "a fetch");
  for (const Operation* target : request.targets) builder_->require_own(*target, "a fetch");
  for (const Output fed : request.fed) {
    builder_->require_own(*fed.operation, "a fed tensor");
    require(std::ranges::count(request.fed, fed) == 1, fed.operation->description(), " is fed twice");
  }
}

Runner<>& Session::runner_for(const Request& request) {
  const auto found = std::ranges::find(recent_, request, &std::pair<Request, Runner<>>::first);
  if (found != recent_.end()) {
    found->second.move_to(device_backend());
    recent_.splice(recent_.begin(), recent_, found);
    return found->second;
  }
  check(request);
  if (recent_.size() == kMostRequests) recent_.pop_back();
  const std::shared_ptr<Graph>& graph = builder_->graph();
  const bool trains = request.training.value_or(
      request.serves_update || has_update(*graph, graph->upstream_of(request.fetches, request.targets, request.fed)));
  TrainingMode mode = request.training == false ? TrainingMode::inference() : TrainingMode();
  mode.trains_layers = trains;
  const auto trace_request = [request, graph, mode](Trace& trace, None, Arguments arguments) {
    Tracer tracer(*graph, trace.program, mode, add_argument(trace, arguments, "the random key"));
    for (const Output fed : request.fed) tracer.feed(fed, add_argument(trace, arguments, fed.operation->description()));
    trace.interface.results = tracer.trace(request.fetches, request.targets);
    if (request.is_trial) trace.interface.results.clear();
    std::vector<Assignment> assignments = tracer.assignments();
    if (mode.trains_layers) add_statistics(tracer.statistics(), assignments);
    if (request.gradients == 0 && !request.is_trial) trace.interface.assignments = std::move(assignments);
    for (const Value gradient : std::span(trace.interface.results).first(request.gradients)) {
      if (gradient.dtype() == DType::kFloat32 || gradient.dtype() == DType::kFloat64) require_safe_gradient(gradient);
    }
    return None();
  };
  return recent_.emplace_front(request, Runner<>(trace_request, device_backend())).second;
}

/// No plan communicates, so a rank may trace again or fail at any point without leaving the others waiting.
std::vector<Tensor> Session::run_with_exchanges(Request request, std::vector<const Tensor*> arguments) {
  check(request);
  const Graph& graph = *builder_->graph();
  const std::vector<bool> is_needed = graph.upstream_of(request.fetches, request.targets, request.fed);
  const Outputs fetches = std::exchange(request.fetches, {});
  std::vector<Tensor> results(fetches.size());
  std::deque<Tensor> joint;
  const Builder::Exchange* last = nullptr;
  for (Builder::Exchange& exchange : builder_->exchanges()) {
    if (!is_needed[exchange.update->id]) continue;
    // What needs no later sum comes with the gradients, so that the forward pass runs once.
    Request early{exchange.own, {}, request.fed, request.training, true, exchange.own.size()};
    std::vector<size_t> positions;
    for (size_t i = 0; i < fetches.size(); ++i) {
      const std::vector<bool> is_upstream = graph.upstream_of({fetches[i]}, {}, request.fed);
      const auto is_waited_for = [&](const Builder::Exchange& each) { return is_upstream[each.update->id]; };
      if (results[i] || !is_upstream[fetches[i].operation->id] || std::ranges::count(request.fed, fetches[i]) > 0 ||
          std::ranges::any_of(builder_->exchanges(), is_waited_for))
        continue;
      early.fetches.push_back(fetches[i]);
      positions.push_back(i);
      request.targets.push_back(fetches[i].operation);  // for its writes
    }
    const auto compute = [&] {
      std::vector<Tensor> found;
      runner_for(early).run({}, arguments, found);
      for (size_t i = 0; i < positions.size(); ++i) results[positions[i]] = found[early.gradients + i];
      found.resize(early.gradients);
      return found;
    };
    for (Tensor& sum : exchange.run(compute)) arguments.push_back(&joint.emplace_back(std::move(sum)));
    request.fed.insert(request.fed.end(), exchange.joint.begin(), exchange.joint.end());
    last = &exchange;
  }
  for (size_t i = 0; i < fetches.size(); ++i) {
    if (!results[i]) request.fetches.push_back(fetches[i]);
  }
  std::vector<Tensor> rest;
  if (last != nullptr) {
    Request trial = request;
    trial.is_trial = true;
    last->agree([&] { runner_for(trial).run({}, arguments, rest); });
  }
  runner_for(request).run({}, arguments, rest);
  auto next = rest.begin();
  for (Tensor& result : results) result = result ? result : *next++;
  return results;
}

std::vector<Tensor> Session::run(const Outputs& fetches, const Operations& targets, const Feeds& feeds,
                                 std::optional<bool> training) {
  const auto lock = builder_->graph()->lock();
  auto& [seed, runs] = builder_->randomness();
  const int64_t rank = builder_->exchanges().empty() ? 0 : builder_->exchanges().front().rank;
  const uint64_t key = random_key((seed == 0 ? 0 : random_bits(seed, 0)) + rank, runs);
  const Tensor key_tensor = Tensor::borrow({DType::kUInt64, {}}, &key);
  Request request{fetches, targets, {}, training};
  std::vector<const Tensor*> arguments{&key_tensor};
  for (const auto& [tensor, value] : feeds) {
    request.fed.push_back(tensor);
    arguments.push_back(&value);
  }
  std::vector<Tensor> results;
  if (builder_->exchanges().empty()) {
    runner_for(request).run({}, arguments, results);
  } else {
    results = run_with_exchanges(std::move(request), std::move(arguments));
  }
  ++runs;
  return results;
}

}  // namespace ongrad
