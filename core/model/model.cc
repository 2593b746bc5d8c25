#include "model/model.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/options.h"
#include "base/random.h"
#include "base/utf8.h"
#include "model/patterns.h"
#include "model/summary.h"
#include "onnx/ports.h"
#include "plan/devices.h"
#include "primitives/checks.h"
#include "program/evaluator.h"
#include "records/records.h"
#include "source/recover.h"
#include "source/values.h"

namespace ongrad {
namespace {

constexpr size_t kMostRecorders = 4;

template <class Decode>
std::shared_ptr<Model> loaded(const std::string& subject, const Decode& decode) {
  try {
    return Model::from_draft(source::recovered(decode()));
  } catch (const Error& error) {
    const ErrorCode code = error.code() == ErrorCode::kInvalidArgument ? ErrorCode::kInvalidModel : error.code();
    fail(code, "cannot load ", subject, ": ", error.what());
  }
}

/// ONNX Runtime's model builder notes it in a file of its own. The model loads without that, too.
std::string architecture_beside(const std::string& path) {
  const std::string config = path.substr(0, path.find_last_of("/\\") + 1) + "genai_config.json";
  try {
    return file_exists(config) ? Json::parse(read_file(config))["model"]["type"].as<std::string>() : "";
  } catch (const JsonError&) {
    return "";
  }
}

Strings names_of(const Outputs& tensors) {
  Strings names;
  for (const Output tensor : tensors) names.push_back(tensor.name());
  return names;
}

Tensor derived_value(const Operation& tensor, const Tensor& original) {
  Program program;
  return program.evaluator().evaluate(derived(program.constant(original), tensor.derivation, tensor.variable->shape()));
}

bool is_named(const StoredTensor& stored, const std::function<bool(const std::string&)>& matches) {
  return matches(stored.tensor.name()) || std::ranges::any_of(stored.provenance().paths, matches);
}

}  // namespace

bool would_follow(const Operation& derived_tensor, const Tensor& value, const Tensor& original) {
  const Tensor& present = derived_tensor.captures[0].operation->variable->read();
  if (!is_float(value.dtype()) || (original && (!is_float(original.dtype()) || original.shape() != present.shape())))
    return false;
  return source::is_same(converted(value, present.dtype()),
                         derived_value(derived_tensor, original ? converted(original, present.dtype()) : present));
}

ForwardOptions ForwardOptions::from_json(std::string_view json) {
  Options options(json, "forward", &record_named("forward"));
  ForwardOptions result{options.get<Strings>("outputs"), options.get<Strings>("wrt"), TrainingMode::from(options),
                        options.get<uint64_t>("seed")};
  if (!options.value<bool>("training")) {
    result.mode.live_batch_norm = result.mode.live_batch_norm.value_or(false);
    result.mode.dropout = result.mode.dropout.value_or(false);
  }
  options.finish();
  return result;
}

Model::Model(onnx::Document document, std::vector<StoredTensor> stored)
    : document_(std::move(document)),
      stored_(std::move(stored)),
      decoder_inputs_(document_),
      runner_([this](Trace& trace, const FeedLayout& layout, Arguments arguments) {
        Tracer tracer(graph(), trace.program, TrainingMode::inference(),
                      add_argument(trace, arguments, "the random key"));
        feed(tracer, trace, arguments, layout);
        FlatOutputs flat = flattened(outputs(), tracer.trace(outputs()));
        trace.interface.results = std::move(flat.values);
        return std::move(flat.names);
      }) {}

std::shared_ptr<Model> Model::from_draft(onnx::ModelDraft draft, const Model* source) {
  for (onnx::TensorDraft& tensor : draft.graph.initializers) {
    const Output earlier = source != nullptr ? source->graph().find(tensor.name) : Output();
    if (earlier && !earlier.operation->follows_another()) tensor.provenance.follows.clear();
  }
  onnx::Document document = onnx::link(std::move(draft));
  std::vector<StoredTensor> stored =
      classify_stored_tensors(document, source != nullptr ? source->stored_ : std::vector<StoredTensor>());
  auto model = std::make_shared<Model>(std::move(document), std::move(stored));
  if (source != nullptr) model->example_ = source->example_;
  // Callers pass these names as text. Any other name in the file may hold any bytes.
  for (const Strings& names :
       {model->input_names(), model->output_names(), model->weight_names(), model->initializer_names()}) {
    const auto name = std::ranges::find_if_not(names, is_utf8);
    if (name != names.end()) fail(ErrorCode::kInvalidModel, "the name ", in_quotes(*name), " is not UTF-8");
  }
  return model;
}

std::shared_ptr<Model> Model::load(const std::string& path) {
  std::string bytes = read_file(path);
  return loaded(in_quotes(path), [&] {
    onnx::ModelDraft draft = onnx::consume_model(std::exchange(bytes, {}), DataFolder::beside(path));
    draft.architecture = architecture_beside(path);
    return draft;
  });
}

std::shared_ptr<Model> Model::from_bytes(std::string_view bytes, const DataFolder& folder) {
  return loaded("the model from bytes", [&] { return onnx::decode_model(bytes, folder); });
}

Strings Model::input_names() const { return names_of(inputs()); }
Strings Model::output_names() const { return names_of(outputs()); }

Strings Model::weight_names() const {
  Strings names;
  for (const StoredTensor& stored : stored_) {
    if (stored.is_weight()) names.push_back(stored.tensor.name());
  }
  return names;
}

Strings Model::weight_names_and_paths() const {
  Strings names;
  for (const StoredTensor& stored : stored_) {
    if (stored.is_weight()) names.push_back(stored.path());
    if (stored.is_weight() && stored.path() != stored.tensor.name()) names.push_back(stored.tensor.name());
  }
  return names;
}

Strings Model::initializer_names() const {
  Strings names;
  for (const StoredTensor& stored : stored_) {
    const bool is_initializer = stored.tensor.operation->kind == Operation::Kind::kInitializer;
    if (is_initializer && is_float(stored.variable()->type().dtype)) names.push_back(stored.tensor.name());
  }
  return names;
}

Output Model::stored_named(const std::string& name) const {
  const Output tensor = graph().find(name);
  if (!tensor || !tensor.operation->variable) {
    fail(ErrorCode::kUnknownName, "the model stores no tensor ", in_quotes(name), "; its weights are ",
         quoted_list(weight_names()));
  }
  return tensor;
}

const Tensor& Model::current_value(Output stored) const {
  const Operation& tensor = *stored.operation;
  const Variable* original = tensor.follows_another() ? tensor.captures[0].operation->variable.get() : nullptr;
  if (original != nullptr && original->version() > 0) tensor.variable->refresh(derived_value(tensor, original->read()));
  return tensor.variable->read();
}

const onnx::Document& Model::settled_document() const {
  for (const StoredTensor& stored : stored_) current_value(stored.tensor);
  return document_;
}

void Model::freeze_untrained_batch_norms() {
  trains_new_statistics_ = false;
  onnx::visit_graphs(document_.draft.graph, [](onnx::GraphDraft& graph) {  // for copies, and for the saved file
    for (onnx::NodeDraft& node : graph.nodes) node.marks.is_untrained_batch_norm = false;
  });
}

Tensor Model::stored_value(const std::string& name) const {
  const auto lock = graph().lock();
  const Tensor value = current_value(stored_named(name)).readable();
  return Tensor::copy_of({exchanged_dtype(value.dtype()), value.shape()}, value.data());
}

void Model::assign(const std::string& name, const Tensor& value) {
  const auto lock = graph().lock();
  const Operation& tensor = *stored_named(name).operation;
  if (!tensor.follows_another() || !would_follow(tensor, value)) tensor.variable->write(value);
}

void Model::set_example(const NamedTensors& feeds) {
  if (!feeds.empty()) run(feeds);
  NamedTensors copies;
  NamedTensors room;
  for (const auto& [name, tensor] : decoder_inputs_.completed(feeds, room))
    copies.push_back({name.empty() ? inputs()[0].name() : name, tensor.clone()});
  const auto lock = graph().lock();
  example_ = std::move(copies);
}

NamedTensors Model::run(const NamedTensors& feeds) {
  const auto lock = graph().lock();
  const uint64_t key = random_key(1, runs_++);
  const Tensor key_tensor = Tensor::borrow({DType::kUInt64, {}}, &key);
  std::vector<const Tensor*> arguments{&key_tensor};
  FeedLayout layout;
  NamedTensors room;
  append_feeds(decoder_inputs_.completed(feeds, room), layout, arguments);
  std::vector<Tensor> results;
  NamedTensors named;
  runner_.move_to(device_backend());
  for (const std::string& name : runner_.run(layout, arguments, results)->names)
    named.push_back({name, std::move(results[named.size()])});
  return named;
}

Outputs Model::tensors_named(const Strings& names) const {
  Outputs tensors;
  OutputSet seen;
  for (const std::string& name : names) {
    const Output tensor = graph().find(name);
    if (!tensor) {
      fail(ErrorCode::kUnknownName, "the model has no tensor ", in_quotes(name), "; its inputs are ",
           quoted_list(input_names()), ", and its weights ", quoted_list(weight_names()));
    }
    if (seen.insert(tensor).second) tensors.push_back(tensor);
  }
  return tensors;
}

int Model::opset() const {
  const auto found = document_.draft.opsets.find("");
  return found != document_.draft.opsets.end() ? found->second : 0;
}

Outputs Model::float_outputs() const {
  std::vector<bool> has_weights(graph().operations().size());
  for (const StoredTensor& stored : stored_) has_weights[stored.tensor.operation->id] = stored.is_parameter();
  const auto is_learned = [&](Output tensor) { return tensor && has_weights[tensor.operation->id]; };
  for (const Operation* operation : document_.operations) {
    if (std::ranges::any_of(operation->inputs, is_learned) || std::ranges::any_of(operation->captures, is_learned))
      has_weights[operation->id] = true;
  }
  Outputs floats;
  for (size_t i = 0; i < outputs().size(); ++i) {
    const DType dtype = onnx::type_of(document_.draft.graph.outputs[i]).dtype;
    if (is_float(dtype) || dtype == DType{}) floats.push_back(outputs()[i]);
  }
  // ML.NET lists its inputs and its features among the outputs, before the scores.
  const auto is_computed = [](Output tensor) { return origin_of(tensor).operation->kind != Operation::Kind::kInput; };
  if (std::ranges::any_of(floats, is_computed)) std::erase_if(floats, std::not_fn(is_computed));
  if (std::ranges::any_of(floats, is_learned)) std::erase_if(floats, std::not_fn(is_learned));
  return floats;
}

Output Model::tensor_or_first_float_output(const std::optional<std::string>& name) const {
  const auto plain = [](Output tensor) {
    const Operation& source = *origin_of(tensor).operation;
    return source.type == "ZipMap" && source.inputs.size() == 1 && source.inputs[0] ? source.inputs[0] : tensor;
  };
  if (name) return plain(tensors_named({*name}).front());
  const Outputs floats = float_outputs();
  require(!floats.empty(), "none of the outputs ", quoted_list(output_names()), " is a float");
  return plain(floats.front());
}

Outputs Model::stored_matching(const Strings& patterns) const {
  OutputSet chosen;
  for (const std::string& pattern : patterns) {
    bool has_match = false;
    const auto choose = [&](const auto& condition) {
      for (const StoredTensor& stored : stored_) {
        if (!is_float(stored.variable()->dtype) || !condition(stored)) continue;
        chosen.insert(stored.follows() ? stored.tensor.operation->captures[0] : stored.tensor);
        has_match = true;
      }
      return has_match;
    };
    const bool is_exact = choose([&](const StoredTensor& each) { return each.tensor.name() == pattern; });
    const auto matches = [&](const std::string& name) {
      return is_exact ? name == pattern : matches_pattern(name, pattern);
    };
    if (!choose([&](const StoredTensor& each) { return each.reason.empty() && is_named(each, matches); }) &&
        !choose([&](const StoredTensor& each) { return std::ranges::count(each.provenance().paths, pattern) > 0; }))
      refuse_pattern("weight", pattern, weight_names_and_paths());
  }
  return {chosen.begin(), chosen.end()};
}

std::shared_ptr<Tape> Model::forward(const NamedTensors& feeds, const ForwardOptions& options) {
  const auto lock = graph().lock();
  TapeSpec spec{{},
                options.outputs ? tensors_named(*options.outputs) : outputs(),
                tensors_named(options.wrt ? *options.wrt : weight_names()),
                options.mode,
                options.backend != nullptr ? options.backend : &device_backend()};
  if (!options.is_for_trainer) require_available(spec.mode, {this});
  spec.mode.trains_new_statistics = trains_new_statistics_;
  std::vector<const Tensor*> arguments;
  NamedTensors data;
  for (const NamedTensor& feed : feeds) {
    const Output tensor = graph().find(feed.name);
    if (!tensor || !tensor.operation->variable) {
      data.push_back(feed);
    } else {
      spec.fed.push_back(tensor);
      arguments.push_back(&feed.tensor);
    }
  }
  FeedLayout layout;
  NamedTensors room;
  ongrad::append_feeds(inputs(), {}, decoder_inputs_.completed(data, room), layout, arguments);
  spec.fed.insert(spec.fed.end(), inputs().begin(), inputs().end());
  auto recorder = std::ranges::find(recorders_, spec, &Recorder::spec);
  if (recorder == recorders_.end()) {
    if (recorders_.size() == kMostRecorders) recorders_.pop_back();
    recorder = recorders_.insert(recorders_.begin(), std::make_shared<Recorder>(document_.graph, spec));
  }
  return (*recorder)->record(layout, arguments,
                             options.seed ? random_key(*options.seed, 0) : random_key(0, ++tapes_recorded_));
}

std::shared_ptr<Model> Model::copy() const {
  const auto lock = graph().lock();
  return from_draft(onnx::independent_copy(settled_document().draft), this);
}

std::string Model::to_bytes() const {
  const auto lock = graph().lock();
  return onnx::encode_model(source::file_form(settled_document(), stored_));
}

void Model::save(const std::string& path, std::string_view options_json) const {
  Options options(options_json, "save");
  const auto inline_limit = options.get<uint64_t>("external_data_above", onnx::kMostInlineBytes);
  options.finish();
  const auto lock = graph().lock();
  onnx::save_model(source::file_form(settled_document(), stored_), path, inline_limit);
}

}  // namespace ongrad
