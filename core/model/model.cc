#include "model/model.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/options.h"
#include "base/random.h"
#include "base/utf8.h"

namespace ongrad {
namespace {

constexpr size_t kMostRecorders = 4;

std::shared_ptr<Model> model_of(onnx::Document document) {
  std::vector<StoredTensor> stored = classify_stored_tensors(document);
  auto model = std::make_shared<Model>(std::move(document), std::move(stored));
  // Callers pass these names as text. Any other name in the file may hold any bytes.
  for (const Strings& names :
       {model->input_names(), model->output_names(), model->weight_names(), model->initializer_names()}) {
    const auto name = std::ranges::find_if_not(names, is_utf8);
    if (name != names.end()) fail(ErrorCode::kInvalidModel, "the model's name ", in_quotes(*name), " is not UTF-8");
  }
  return model;
}

}  // namespace

ForwardOptions ForwardOptions::from_json(std::string_view json) {
  Options options(json, "forward");
  ForwardOptions result{options.get<Strings>("outputs"), options.get<Strings>("wrt"), TrainingMode::from(options),
                        options.get<uint64_t>("seed")};
  if (!options.get("training", false)) {
    result.mode = {result.mode.live_batch_norm.value_or(false), result.mode.dropout.value_or(false)};
  }
  options.finish();
  return result;
}

Model::Model(onnx::Document document, std::vector<StoredTensor> stored)
    : document_(std::move(document)),
      stored_(std::move(stored)),
      runner_([this](Trace& trace, Runner::Arguments arguments) {
        Tracer tracer(graph(), trace.program, TrainingMode::inference());
        feed_arguments(tracer, trace, arguments);
        trace.interface.results = tracer.trace(outputs_);
      }) {
  for (const onnx::Port& input : document_.inputs) inputs_.push_back(input.tensor.operation);
  for (const onnx::Port& output : document_.outputs) outputs_.push_back(output.tensor);
}

std::shared_ptr<Model> Model::load(const std::string& path) {
  return model_of(onnx::read_document(read_file(path), path));
}
std::shared_ptr<Model> Model::from_bytes(std::string_view bytes) { return model_of(onnx::read_document(bytes, "")); }

Strings Model::input_names() const {
  Strings names;
  for (const Operation* input : inputs_) names.push_back(input->name);
  return names;
}

Strings Model::output_names() const {
  Strings names;
  for (const Output output : outputs_) names.push_back(output.name());
  return names;
}

Strings Model::weight_names() const {
  Strings names;
  for (const StoredTensor& stored : stored_) {
    if (stored.is_weight()) names.push_back(stored.tensor.name());
  }
  return names;
}

Strings Model::initializer_names() const {
  Strings names;
  for (const StoredTensor& stored : stored_) {
    const bool is_initializer = stored.tensor.operation->kind == Operation::Kind::kInitializer;
    if (is_initializer && is_float(stored.variable()->value.dtype())) names.push_back(stored.tensor.name());
  }
  return names;
}

const VariablePtr& Model::variable_named(const std::string& name) const {
  const Output tensor = graph().find(name);
  if (!tensor || !tensor.operation->variable) {
    fail(ErrorCode::kUnknownName, "the model stores no tensor ", in_quotes(name), "; its weights are ",
         quoted_list(weight_names()));
  }
  return tensor.operation->variable;
}

Tensor Model::stored_value(const std::string& name) const {
  const auto lock = graph().lock();
  return variable_named(name)->value.clone();
}

void Model::assign(const std::string& name, const Tensor& value) {
  const auto lock = graph().lock();
  variable_named(name)->assign(value);
}

void Model::append_feeds(const NamedTensors& feeds, std::vector<const Tensor*>& arguments) const {
  if (feeds.size() == 1 && feeds[0].name.empty()) {
    if (inputs_.size() == 1) return arguments.push_back(&feeds[0].tensor);
    fail(ErrorCode::kInvalidArgument, "the array needs a name, since the model's inputs are ",
         quoted_list(input_names()));
  }
  for (const NamedTensor& feed : feeds) {
    if (std::ranges::find(inputs_, feed.name, &Operation::name) != inputs_.end()) continue;
    fail(ErrorCode::kUnknownName, "the model has no input ", in_quotes(feed.name), "; its inputs are ",
         quoted_list(input_names()));
  }
  for (const Operation* input : inputs_) {
    const auto feed = std::ranges::find(feeds, input->name, &NamedTensor::name);
    if (feed == feeds.end())
      fail(ErrorCode::kInvalidArgument, input->description(), " is missing; expected ", input->output().type());
    arguments.push_back(&feed->tensor);
  }
}

void Model::feed_arguments(Tracer& tracer, Trace& trace, Runner::Arguments arguments) const {
  for (const Operation* input : inputs_)
    tracer.feed(input->output(), add_argument(trace, arguments, input->description()));
}

NamedTensors Model::run(const NamedTensors& feeds) {
  std::vector<const Tensor*> arguments;
  append_feeds(feeds, arguments);
  std::vector<Tensor> results;
  const auto lock = graph().lock();
  runner_.run(arguments, results);
  NamedTensors named;
  for (size_t i = 0; i < results.size(); ++i) named.push_back({outputs_[i].name(), std::move(results[i])});
  return named;
}

Outputs Model::tensors_named(const Strings& names) const {
  Outputs tensors;
  for (const std::string& name : names) {
    const Output tensor = graph().find(name);
    if (!tensor) {
      fail(ErrorCode::kUnknownName, "the model has no tensor ", in_quotes(name), "; its inputs are ",
           quoted_list(input_names()), ", and its weights ", quoted_list(weight_names()));
    }
    if (std::ranges::find(tensors, tensor) == tensors.end()) tensors.push_back(tensor);
  }
  return tensors;
}

std::shared_ptr<Tape> Model::forward(const NamedTensors& feeds, const ForwardOptions& options) {
  const auto lock = graph().lock();
  TapeSpec spec{{},
                options.outputs ? tensors_named(*options.outputs) : outputs_,
                tensors_named(options.wrt ? *options.wrt : weight_names()),
                options.mode};
  std::vector<const Tensor*> arguments;
  NamedTensors inputs;
  for (const NamedTensor& feed : feeds) {
    const Output tensor = graph().find(feed.name);
    if (!tensor || !tensor.operation->variable) {
      inputs.push_back(feed);
    } else {
      spec.fed.push_back(tensor);
      arguments.push_back(&feed.tensor);
    }
  }
  append_feeds(inputs, arguments);
  for (const Operation* input : inputs_) spec.fed.push_back(input->output());
  auto recorder = std::ranges::find(recorders_, spec, &Recorder::spec);
  if (recorder == recorders_.end()) {
    if (recorders_.size() == kMostRecorders) recorders_.pop_back();
    recorder = recorders_.insert(recorders_.begin(), std::make_shared<Recorder>(document_.graph, spec));
  }
  return (*recorder)->record(arguments, options.seed ? random_key(*options.seed, 0) : random_key(0, ++tapes_recorded_));
}

std::string Model::to_bytes() const {
  const auto lock = graph().lock();
  return onnx::write_document(document_);
}

void Model::save(const std::string& path) const { write_file_atomically(path, to_bytes()); }

}  // namespace ongrad
