#include "edits/peft.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/safetensors.h"
#include "edits/branches.h"
#include "edits/edits.h"
#include "edits/lora.h"
#include "model/patterns.h"
#include "primitives/checks.h"
#include "source/names.h"
#include "source/values.h"

namespace ongrad {
namespace {

constexpr const char* kConfigFile = "/adapter_config.json";
constexpr const char* kTensorsFile = "/adapter_model.safetensors";
constexpr std::string_view kModulePrefix = "base_model.model.";

/// `matrix` is kLoraDown or kLoraUp.
std::string key_of(const std::string& module, std::string_view matrix) {
  return text_of(kModulePrefix, module, matrix, ".weight");
}

bool is_set(const Json& value) {
  if (value.is_list()) return !value.list().empty();
  return value.is_object() ? !value.members().empty()
                           : !value.is_null() && value != Json(false) && value != Json("none");
}

void refuse_other_kinds(const Json& config) {
  if (config["peft_type"] != Json("LORA"))
    fail(ErrorCode::kUnsupported, "its peft_type is ", config["peft_type"].text(), ", and only LORA is supported");
  for (const char* key : {"alora_invocation_tokens", "alpha_pattern", "arrow_config", "bias", "layer_replication",
                          "lora_bias", "modules_to_save", "rank_pattern", "target_parameters",
                          "trainable_token_indices", "use_bdlora", "use_dora", "use_qalora"}) {
    if (is_set(config[key]))
      fail(ErrorCode::kUnsupported, "its ", key, " is ", config[key].text(), ", which is not supported");
  }
  const std::string start = config["init_lora_weights"].get<std::string>().value_or("gaussian");
  if (start != "gaussian" && start != "eva" && start != "orthogonal") {
    fail(ErrorCode::kUnsupported, "its init_lora_weights is ", in_quotes(start),
         ", which changes the base weights; have PEFT convert it to plain LoRA");
  }
}

LoraOptions options_in(const std::string& folder) {
  const Json config = Json::parse(read_file(folder + kConfigFile));
  refuse_other_kinds(config);
  const std::optional<int64_t> rank = config["r"].get<int64_t>();
  const std::optional<double> alpha = config["lora_alpha"].get<double>();
  require(rank && alpha, "its r or its lora_alpha is missing, or is not a number");
  return {*rank, *alpha, 0, is_set(config["use_rslora"])};
}

std::set<std::string> modules_in(const TensorFile& file) {
  require(file.unreadable.empty() && !file.tensors.empty(),
          "it has no tensors, or some of a dtype that is not supported");
  std::set<std::string> modules;
  for (const auto& [key, tensor] : file.tensors) {
    const std::string_view path =
        std::string_view(key).substr(key.starts_with(kModulePrefix) ? kModulePrefix.size() : 0);
    const std::string module(source::module_of(source::module_of(path)));
    // PEFT also stores an output layer that has an adapter, as it was.
    if (key == key_of(module, ".base_layer") && file.tensors.contains(key_of(module, kLoraUp))) continue;
    if (key != key_of(module, kLoraDown) && key != key_of(module, kLoraUp))
      fail(ErrorCode::kUnsupported, "its tensor ", in_quotes(key),
           " is not the lora_A or the lora_B of a linear layer or a convolution");
    modules.insert(module);
  }
  return modules;
}

Tensor matrix_in(const TensorFile& file, const std::string& key, const Shape& shape) {
  const auto found = file.tensors.find(key);
  require(found != file.tensors.end(), "it has no tensor ", in_quotes(key));
  require(is_float(found->second.dtype()) && found->second.shape() == shape, "its tensor ", in_quotes(key), " is ",
          found->second.type(), "; the model needs the shape ", shape);
  Tensor matrix = converted(found->second, computing_dtype(found->second.dtype()));
  require(source::all_elements(matrix, [](double x) { return std::isfinite(x); }), "its tensor ", in_quotes(key),
          " is not finite");
  return matrix;
}

std::shared_ptr<Model> with_adapters_in(const Model& model, const std::string& folder) {
  const LoraOptions options = options_in(folder);
  require(file_exists(folder + kTensorsFile) || !file_exists(folder + "/adapter_model.bin"),
          "its adapters are a pickle; have PEFT save them with safe_serialization");
  const TensorFile file = read_safetensors(folder + kTensorsFile);
  const std::set<std::string> modules = modules_in(file);
  std::map<std::string, Tensor> values;
  const auto choose = [&](const Model&, std::vector<AdapterUse> uses) {
    Strings known;
    for (const AdapterUse& use : uses) known.push_back(use.module);
    std::erase(known, "");
    for (const std::string& module : modules) {
      if (std::ranges::count(known, module) == 0) refuse_pattern("layer of the model", module, known);
    }
    std::erase_if(uses, [&](const AdapterUse& use) { return !modules.contains(use.module); });
    for (const AdapterUse& use : uses) {
      for (const std::string_view suffix : {kLoraDown, kLoraUp}) {
        const Tensor matrix = matrix_in(file, key_of(use.module, suffix),
                                        suffix == kLoraUp ? use.up_shape(options.rank) : use.down_shape(options.rank));
        require(source::is_same(values.try_emplace(text_of(use.stem, suffix), matrix).first->second, matrix),
                "the layer ", in_quotes(use.module),
                " shares its weights with another, so it cannot have an adapter of its own");
      }
    }
    return uses;
  };
  std::shared_ptr<Model> adapted = with_adapters(model, options, choose);
  for (const auto& [name, value] : values) adapted->assign(name, value);
  return adapted;
}

/// The last parts of the modules' names, unless those would choose others too.
Strings target_modules(const std::set<std::string>& modules, const Model& model) {
  std::set<std::string> leaves;
  for (const std::string& module : modules) leaves.emplace(source::leaf_of(module));
  const bool choose_others = std::ranges::any_of(all_adapters(model), [&](const AdapterUse& use) {
    return leaves.contains(std::string(source::leaf_of(use.module))) && !modules.contains(use.module);
  });
  // A number would also choose the containers of that name.
  const bool has_numbers =
      std::ranges::any_of(leaves, [](const std::string& leaf) { return source::stem_of(leaf).empty(); });
  const std::set<std::string>& chosen = choose_others || has_numbers ? modules : leaves;
  return {chosen.begin(), chosen.end()};
}

}  // namespace

std::shared_ptr<Model> with_peft_adapters(const Model& model, const std::string& folder) {
  require_well_formed(model);
  try {
    return with_adapters_in(model, folder);
  } catch (const Error& error) {
    throw error.within("cannot load the PEFT folder " + in_quotes(folder));
  }
}

void save_peft(const Model& model, const std::string& folder) {
  const std::shared_ptr<Model> copy = with_flat_branches(model.copy(), Flatten::kThoseWithLayers);
  const std::vector<AdapterUse> uses = present_adapters(*copy);
  require(!uses.empty(), "the model has no adapters to save");
  for (const StoredTensor& stored : model.stored_tensors()) {
    require(is_adapter(stored.mark) || !stored.is_weight(), "a PEFT folder cannot hold ",
            in_quotes(stored.tensor.name()),
            ", which trains beside the adapters; save the weights or the model instead");
  }
  TensorFile file{{}, {{"format", "pt"}}};
  std::set<std::string> modules;
  for (const AdapterUse& use : uses) {
    require(!use.module.empty() && (use.site.has_filters() || !use.site.result.name().ends_with(kAdapted)),
            "the file does not say which module of PyTorch's ", in_quotes(use.site.weight()),
            " is from, so PEFT could not place its adapter; save the weights instead");
    require(!is_fused_in_pytorch(model, use.module), "PyTorch's model has no ", in_quotes(use.module),
            ", so PEFT would drop its adapter; attach to qkv_proj and gate_up_proj, or save the weights instead");
    modules.insert(use.module);
    for (const std::string_view suffix : {kLoraDown, kLoraUp}) {
      const Tensor matrix = copy->stored_value(text_of(use.stem, suffix));
      require(source::is_same(file.tensors.try_emplace(key_of(use.module, suffix), matrix).first->second, matrix),
              "the module ", in_quotes(use.module),
              " has several adapters, and PEFT takes one; save the weights instead");
    }
  }
  const Site& first = uses[0].site;
  const int64_t rank = copy->stored_value(text_of(uses[0].stem, kLoraDown)).shape()[0];
  const bool takes_root = is_stabilized(*copy, uses[0].stem);
  const double alpha =
      adapter_scale(*copy).value() * (takes_root ? std::sqrt(static_cast<double>(rank)) : static_cast<double>(rank));
  const bool is_whole = std::abs(alpha - std::round(alpha)) < 1e-6 * alpha;  // The scale was rounded to float32.
  const Json config = Json::object({{"peft_type", "LORA"},
                                    {"task_type", copy->decoder_inputs().is_causal() ? Json("CAUSAL_LM") : Json()},
                                    {"r", rank},
                                    {"lora_alpha", is_whole ? Json(std::llround(alpha)) : Json(alpha)},
                                    {"use_rslora", takes_root},
                                    {"lora_dropout", 0.0},
                                    {"bias", "none"},
                                    {"fan_in_fan_out", first.node->type == "Gemm" && first.has_inputs_first()},
                                    {"target_modules", target_modules(modules, *copy)}});
  create_folder(folder);
  write_safetensors(folder + kTensorsFile, file);
  write_file_atomically(folder + kConfigFile, {config.text(), "\n"});
}

}  // namespace ongrad
