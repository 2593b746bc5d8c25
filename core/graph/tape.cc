#include "graph/tape.h"

#include <algorithm>

#include "base/error.h"
#include "graph/ports.h"
#include "primitives/differentiate.h"
#include "primitives/narrowing.h"
#include "primitives/views.h"

namespace ongrad {
namespace {

Values dense_gradients(const Values& ys, const Values& seeds, const Values& xs) {
  Values results = gradients(ys, seeds, xs);
  for (size_t i = 0; i < xs.size(); ++i) results[i] = results[i] ? results[i] : zeros_like(xs[i]);
  return results;
}

/// The computed values of the forward pass that the gradients of all outputs read.
Values worth_saving(Program& program, const Recording& recording) {
  Values forward;
  for (int32_t id = 0; id < program.value_count(); ++id) forward.emplace_back(&program, id);
  Values seeds;
  for (const Value output : recording.outputs) seeds.push_back(program.parameter(output.type()));
  Values results;
  try {
    results = dense_gradients(recording.outputs, seeds, recording.wrt);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNoGradient) throw;  // `backward` reports it, if it asks for that output.
  }
  std::vector<bool> is_read = dependencies(program, results, forward);
  Values saved;
  for (auto value = forward.rbegin(); value != forward.rend(); ++value) {
    if (!is_read[value->id()] || value->is_static()) continue;
    const Form form = value->producer().primitive->form();
    if (form == Form::kView) is_read[value->producer().inputs[0].id()] = true;
    if (form != Form::kView && form != Form::kLeaf) saved.push_back(*value);
  }
  std::ranges::reverse(saved);
  return saved;
}

Plan& backward_plan(Trace& trace, Recording& recording, const std::vector<const Tensor*>& seeds) {
  using BackwardPlan = Recording::BackwardPlan;
  Program& program = trace.program;
  std::vector<std::optional<DType>> dtypes;
  for (const Tensor* seed : seeds) dtypes.push_back(seed != nullptr ? std::optional(seed->dtype()) : std::nullopt);
  const auto found = std::ranges::find(recording.backward_plans, dtypes, &BackwardPlan::seed_dtypes);
  if (found != recording.backward_plans.end()) return *found->plan;

  Interface interface{recording.saved, {}, {}, {}};
  Values ys;
  Values dys;
  for (size_t i = 0; i < seeds.size(); ++i) {
    if (seeds[i] == nullptr) continue;
    ys.push_back(recording.outputs[i]);
    interface.arguments.push_back(program.parameter(seeds[i]->type()));
    dys.push_back(conform(interface.arguments.back(), {ys.back().dtype(), std::nullopt}, "the gradient"));
  }
  interface.results = dense_gradients(ys, dys, recording.wrt);
  return *recording.backward_plans.emplace_back(BackwardPlan{dtypes, compile(program, interface, {}, trace.backend)})
              .plan;
}

}  // namespace

Recorder::Recorder(std::shared_ptr<const Graph> graph, TapeSpec spec)
    : graph_(std::move(graph)),
      spec_(std::move(spec)),
      runner_(std::bind_front(&Recorder::trace, this), *spec_.backend) {}

Recording Recorder::trace(Trace& trace, const FeedLayout& layout, Arguments arguments) const {
  Tracer tracer(*graph_, trace.program, spec_.mode, add_argument(trace, arguments, "the random key"));
  feed_arguments(tracer, trace, arguments, spec_.fed, {}, layout);
  for (const Output x : spec_.wrt) tracer.watch(x);
  const FlatOutputs outputs = flattened(spec_.outputs, tracer.trace(spec_.outputs));
  Recording recording;
  recording.outputs = outputs.values;
  recording.wrt = tracer.trace(spec_.wrt);
  recording.saved = trace.interface.arguments;
  recording.statistics = tracer.statistics();
  for (Values* values : {&recording.outputs, &recording.wrt})
    std::ranges::transform(*values, values->begin(), [](Value value) { return widened(value); });
  for (size_t i = 0; i < spec_.wrt.size(); ++i) {
    require(is_float(recording.wrt[i].dtype()), in_quotes(spec_.wrt[i].name()), " is ", recording.wrt[i].dtype(),
            ", and only floats have a gradient");
  }
  recording.variables = trace.program.variables();
  const Values computed = worth_saving(trace.program, recording);
  recording.saved.insert(recording.saved.end(), computed.begin(), computed.end());
  for (size_t i = 0; i < outputs.values.size(); ++i)
    recording.output_results.emplace_back(outputs.names[i], add_result(trace, outputs.values[i]));
  for (const Value value : recording.saved) recording.saved_results.push_back(add_result(trace, value));
  for (const Assignment& update : recording.statistics.updates)
    recording.statistic_results.push_back(add_result(trace, update.value));
  return recording;
}

std::shared_ptr<Tape> Recorder::record(const FeedLayout& layout, Arguments inputs, uint64_t random_key) {
  const Tensor key = Tensor::borrow({DType::kUInt64, {}}, &random_key);
  std::vector<const Tensor*> arguments{&key};
  arguments.insert(arguments.end(), inputs.begin(), inputs.end());
  std::vector<Tensor> results;
  auto tape = std::make_shared<Tape>();
  tape->recorder_ = shared_from_this();
  tape->trace_ = runner_.run(layout, arguments, results);
  const Recording& recording = tape->trace_->names;
  for (const auto& [name, index] : recording.output_results) tape->outputs_.push_back({name, results[index]});
  for (const ResultIndex index : recording.saved_results) tape->saved_.push_back(results[index]);
  for (const ResultIndex index : recording.statistic_results) tape->new_statistics_.push_back(results[index]);
  for (const VariablePtr& variable : recording.variables) {
    tape->versions_.emplace_back(variable, variable->version());
  }
  return tape;
}

NamedTensors Tape::saved_tensors() const {
  const auto lock = recorder_->graph_->lock();
  const Values& values = trace_->names.saved;
  NamedTensors tensors;
  for (size_t i = 1; i < saved_.size(); ++i) {  // The first is the random key.
    tensors.push_back({text_of(i - 1, ": ", values[i].producer().origin.text()), saved_[i].clone()});
  }
  return tensors;
}

std::vector<const Tensor*> Tape::seeds_from(const NamedTensors& output_gradients) const {
  std::vector<const Tensor*> seeds(outputs_.size());
  for (const auto& [name, seed] : output_gradients) {
    const auto output = std::ranges::find(outputs_, name, &NamedTensor::name);
    if (output == outputs_.end()) {
      fail(ErrorCode::kUnknownName, "there is no output ", in_quotes(name), "; the outputs are ",
           quoted_list(names_of(outputs_)));
    }
    require(is_float(output->tensor.dtype()), "output ", in_quotes(name), " is ", output->tensor.dtype(),
            ", and only floats have a gradient");
    require(is_float(seed.dtype()) && seed.shape() == output->tensor.shape(), "the gradient of output ",
            in_quotes(name), " is ", seed.type(), "; expected ", output->tensor.type());
    seeds[output - outputs_.begin()] = &seed;
  }
  return seeds;
}

const Statistics& Tape::statistics() const { return trace_->names.statistics; }

void Tape::require_current() const {
  for (const auto& [variable, version] : versions_) {
    if (variable->version() == version) continue;
    fail(ErrorCode::kInvalidArgument, in_quotes(variable->name), " has changed since this tape's forward pass");
  }
}

NamedTensors Tape::backward(const NamedTensors& output_gradients) const {
  const std::vector<const Tensor*> seeds = seeds_from(output_gradients);
  const auto lock = recorder_->graph_->lock();
  require_current();
  std::vector<const Tensor*> arguments;
  for (const Tensor& tensor : saved_) arguments.push_back(&tensor);
  std::ranges::copy_if(seeds, std::back_inserter(arguments), [](const Tensor* seed) { return seed != nullptr; });
  std::vector<Tensor> results;
  backward_plan(*trace_, trace_->names, seeds).run(arguments, results, recorder_->runner_.workspace());
  NamedTensors named;
  for (size_t i = 0; i < results.size(); ++i) named.push_back({recorder_->spec_.wrt[i].name(), results[i]});
  return named;
}

}  // namespace ongrad
