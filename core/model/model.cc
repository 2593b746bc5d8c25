#include "model/model.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/options.h"
#include "base/random.h"
#include "base/utf8.h"
#include "model/patterns.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

constexpr size_t kMostRecorders = 4;

template <class Decode>
std::shared_ptr<Model> loaded(const std::string& subject, const Decode& decode) {
  try {
    return Model::from_draft(decode());
  } catch (const Error& error) {
    const ErrorCode code = error.code() == ErrorCode::kInvalidArgument ? ErrorCode::kInvalidModel : error.code();
    fail(code, "cannot load ", subject, ": ", error.what());
  }
}

Strings names_of(const Outputs& tensors) {
  Strings names;
  for (const Output tensor : tensors) names.push_back(tensor.name());
  return names;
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
        Tracer tracer(graph(), trace.program, TrainingMode::inference(),
                      add_argument(trace, arguments, "the random key"));
        feed_arguments(tracer, trace, arguments, inputs());
        FlatOutputs flat = flattened(outputs(), tracer.trace(outputs()));
        trace.interface.results = std::move(flat.values);
        trace.notes = std::move(flat.names);
      }) {}

std::shared_ptr<Model> Model::from_draft(onnx::ModelDraft draft, const Model* source) {
  onnx::Document document = onnx::link(std::move(draft));
  std::vector<StoredTensor> stored =
      classify_stored_tensors(document, source != nullptr ? source->stored_ : std::vector<StoredTensor>());
  auto model = std::make_shared<Model>(std::move(document), std::move(stored));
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
  return loaded(in_quotes(path),
                [&] { return onnx::decode_model(std::exchange(bytes, {}), DataFolder::beside(path)); });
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

NamedTensors Model::run(const NamedTensors& feeds) {
  const auto lock = graph().lock();
  const uint64_t key = random_key(1, runs_++);
  const Tensor key_tensor = Tensor::borrow({DType::kUInt64, {}}, &key);
  std::vector<const Tensor*> arguments{&key_tensor};
  append_feeds(feeds, arguments);
  std::vector<Tensor> results;
  NamedTensors named;
  for (const std::string& name : std::any_cast<const Strings&>(runner_.run(arguments, results)->notes))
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

Output Model::tensor_or_first_float_output(const std::optional<std::string>& name) const {
  const auto plain = [](Output tensor) {
    const Operation& source = *origin_of(tensor).operation;
    return source.type == "ZipMap" && source.inputs.size() == 1 && source.inputs[0] ? source.inputs[0] : tensor;
  };
  if (name) return plain(tensors_named({*name}).front());
  for (size_t i = 0; i < outputs().size(); ++i) {
    const DType dtype = onnx::type_of(document_.draft.graph.outputs[i]).dtype;
    if (is_float(dtype) || dtype == DType{}) return plain(outputs()[i]);
  }
  fail(ErrorCode::kInvalidArgument, "none of the outputs ", quoted_list(output_names()), " is a float");
}

Outputs Model::stored_matching(const Strings& patterns) const {
  std::vector<bool> is_chosen(stored_.size());
  for (const std::string& pattern : patterns) {
    bool has_match = false;
    const auto choose = [&](const auto& condition) {
      for (size_t i = 0; i < stored_.size(); ++i) {
        if (condition(stored_[i])) has_match = is_chosen[i] = true;
      }
      return has_match;
    };
    if (!choose([&](const StoredTensor& each) {
          return each.tensor.name() == pattern && is_float(each.variable()->dtype);
        }) &&
        !choose(
            [&](const StoredTensor& each) { return each.is_weight() && matches_pattern(each.tensor.name(), pattern); }))
      refuse_pattern("weight", pattern, weight_names());
  }
  Outputs chosen;
  for (size_t i = 0; i < stored_.size(); ++i) {
    if (is_chosen[i]) chosen.push_back(stored_[i].tensor);
  }
  return chosen;
}

std::shared_ptr<Tape> Model::forward(const NamedTensors& feeds, const ForwardOptions& options) {
  const auto lock = graph().lock();
  TapeSpec spec{{},
                options.outputs ? tensors_named(*options.outputs) : outputs(),
                tensors_named(options.wrt ? *options.wrt : weight_names()),
                options.mode};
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
  append_feeds(data, arguments);
  spec.fed.insert(spec.fed.end(), inputs().begin(), inputs().end());
  auto recorder = std::ranges::find(recorders_, spec, &Recorder::spec);
  if (recorder == recorders_.end()) {
    if (recorders_.size() == kMostRecorders) recorders_.pop_back();
    recorder = recorders_.insert(recorders_.begin(), std::make_shared<Recorder>(document_.graph, spec));
  }
  return (*recorder)->record(arguments, options.seed ? random_key(*options.seed, 0) : random_key(0, ++tapes_recorded_));
}

std::shared_ptr<Model> Model::copy() const {
  const auto lock = graph().lock();
  return from_draft(onnx::independent_copy(document_.draft), this);
}

std::string Model::to_bytes() const {
  const auto lock = graph().lock();
  return onnx::encode_model(document_.draft);
}

void Model::save(const std::string& path, std::string_view options_json) const {
  Options options(options_json, "save");
  const auto inline_limit = options.get<uint64_t>("external_data_above", onnx::kMostInlineBytes);
  options.finish();
  const auto lock = graph().lock();
  onnx::save_model(document_.draft, path, inline_limit);
}

}  // namespace ongrad
