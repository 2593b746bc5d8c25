#include "model/weight_files.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/options.h"
#include "base/safetensors.h"
#include "model/lora.h"
#include "model/patterns.h"
#include "program/checks.h"

namespace ongrad {
namespace {

constexpr const char* kScaleKey = "ongrad.lora_scale";

std::string scale_text(const Model& model) {
  const std::optional<double> scale = adapter_scale(model);
  return scale ? text_of(static_cast<float>(*scale)) : "";
}

bool has_nan(const Tensor& tensor) {
  if (!is_float(tensor.dtype())) return false;
  const Tensor floats = converted(tensor, DType::kFloat32);
  return std::any_of(floats.data<float>(), floats.data<float>() + floats.count(),
                     [](float x) { return std::isnan(x); });
}

Strings assign_from(Model& model, const TensorFile& file, bool is_strict) {
  std::map<std::string, VariablePtr> variables;
  Strings names;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const std::string& name = stored.tensor.name();
    variables[name] = stored.variable();
    if (file.tensors.contains(name)) names.push_back(name);
    if (is_strict && stored.may_change() && !file.tensors.contains(name))
      fail(ErrorCode::kUnknownName, "it lacks the ", stored.is_weight() ? "weight " : "running statistic ",
           in_quotes(name));
  }
  for (const auto& [name, value] : file.tensors) {
    if (variables.contains(name)) {
      variables[name]->check_assignable(value);
      if (has_nan(value)) fail(ErrorCode::kNotFinite, in_quotes(name), " holds NaN");
    } else if (!name.starts_with(kTrainerPrefix) && (is_strict || names.empty())) {
      refuse_pattern("tensor of the model", name, model.weight_names());
    }
  }
  const std::string scale = file.metadata_at(kScaleKey);
  require(scale.empty() || !adapter_scale(model) || scale == scale_text(model), "its adapters have an alpha / rank of ",
          in_quotes(scale), ", and the model's have ", scale_text(model));
  for (const std::string& name : names) variables[name]->assign(file.tensors.at(name));
  return names;
}

}  // namespace

void save_weights(const Model& model, const std::string& path, std::string_view options_json) {
  Options options(options_json, "save_weights");
  const std::optional<Strings> patterns = options.get<Strings>("names");
  options.finish();
  const auto lock = model.graph().lock();
  TensorFile file;
  if (patterns) {
    for (const Output tensor : model.stored_matching(*patterns))
      file.add(tensor.name(), tensor.operation->variable->value);
  } else {
    for (const StoredTensor& stored : model.stored_tensors()) {
      if (stored.may_change() || stored.has_changed()) file.add(stored.tensor.name(), stored.variable()->value);
    }
  }
  if (adapter_scale(model)) file.metadata[kScaleKey] = scale_text(model);
  write_safetensors(path, file);
}

Strings load_weights(Model& model, const std::string& path, std::string_view options_json) {
  Options options(options_json, "load_weights");
  const bool is_strict = options.get("strict", true);
  options.finish();
  const TensorFile file = read_safetensors(path);
  const auto lock = model.graph().lock();
  try {
    return assign_from(model, file, is_strict);
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace ongrad
