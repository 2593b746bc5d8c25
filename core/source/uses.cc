#include "source/uses.h"

#include <algorithm>

#include "graph/schema.h"
#include "source/values.h"

namespace ongrad {
namespace {

bool rearranges(const Operation& operation) {
  return operation.derivation != Derivation::kNone ||
         operation.is_one_of({"Cast", "CastLike", "DequantizeLinear", "Expand", "FakeQuantize", "Flatten",
                              "QuantizeLinear", "Reshape", "Slice", "Split", "Squeeze", "Tile", "Transpose",
                              "Unsqueeze"});
}

bool is_linear_layer(Output tensor) {
  tensor = origin_of(tensor);
  while (tensor && rearranges(*tensor.operation) && !tensor.operation->inputs.empty())
    tensor = origin_of(tensor.operation->inputs[0]);
  return tensor && tensor.operation->is_one_of(
                       {"MatMul", "FusedMatMul", "Gemm", "FusedGemm", "Conv", "FusedConv", "ConvTranspose", "Einsum"});
}

bool casts_to_float(const Operation& operation) {
  const auto* target = find_attribute<int64_t>(operation.attributes, "to");
  return operation.type == "Cast" && target != nullptr && is_float(static_cast<DType>(*target));
}

/// A list of numbers that differ, as a fitted scaler has.
bool is_fitted_list(Output tensor) {
  const VariablePtr stored = variable_behind(tensor);
  return stored && is_float(stored->read().dtype()) && source::is_vector(stored->read()) &&
         !source::is_uniform(stored->read());
}

}  // namespace

bool DataFlow::passes_gradient(const Operation& operation, size_t input) const {
  if (!operation.schema || input >= operation.inputs.size()) return true;
  if (operation.domain == "ai.onnx.ml" && !operation.schema->has_gradient) return false;  // a fixed stage
  const ArgumentSchema* argument = operation.schema->input_at(input, operation.opset);
  const auto* target = find_attribute<int64_t>(operation.attributes, "to");
  const auto may_be_float = [](const ArgumentSchema& output) {
    return (output.type.allowed & (kFloats.allowed | kSequence.allowed)) != 0;
  };
  const bool quantizes = quantized_.contains(&operation);  // The gradient goes straight through the rounding.
  return argument != nullptr && argument->use != Use::kSetting &&
         std::ranges::count(operation.marks.detached_inputs, input) == 0 &&
         !operation.is_one_of({"Floor", "Ceil", "Round", "Sign"}) &&
         (quantizes || std::ranges::any_of(operation.schema->outputs, may_be_float)) &&
         (target == nullptr || quantizes || is_float(static_cast<DType>(*target)));
}

DataFlow::DataFlow(const onnx::Document& document) {
  const std::vector<bool> is_live = document.graph->upstream_of(document.outputs);
  for (const Output input : document.inputs) preprocessing_.insert(input.operation);
  for (const Output output : document.outputs) results_.insert(origin_of(output).operation);
  for (const Operation* operation : document.operations) {
    if (is_live[operation->id]) visit_nested(*operation, [&](const Operation& each) { add(each); });
  }
  for (auto operation = in_order_.rbegin(); operation != in_order_.rend(); ++operation) {
    const auto flows = [&](const Read& read) {
      return flowing_.contains(read.reader) && passes_gradient(*read.reader, read.input);
    };
    if (results_.contains(*operation) || std::ranges::any_of(reads_of(**operation), flows)) flowing_.insert(*operation);
    const auto leads_to_layer = [&](const Read& read) {
      const Operation& reader = *read.reader;
      return before_a_layer_.contains(&reader) || (reader.inputs.size() > 1 && use_of(reader, 1) == Use::kParameter);
    };
    if (std::ranges::any_of(reads_of(**operation), leads_to_layer)) before_a_layer_.insert(*operation);
  }
}

void DataFlow::add(const Operation& operation) {
  if (operation.follows_another()) reads_[operation.captures[0].operation].push_back({&operation, 0});
  if (operation.variable) return in_order_.push_back(&operation);
  if (operation.origin) return;
  in_order_.push_back(&operation);
  const Outputs& inputs = operation.inputs;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (const Output origin = origin_of(inputs[i])) reads_[origin.operation].push_back({&operation, i});
  }
  for (const Output capture : operation.captures) {
    const Operation* stored = origin_of(capture).operation;
    if (stored != nullptr && find_attribute(operation.attributes, stored->type) != nullptr)
      reads_[stored].push_back({&operation, inputs.size()});
  }
  for (const Attribute& attribute : operation.attributes) {
    if (const auto* subgraph = std::get_if<SubgraphPtr>(&attribute.value)) {
      for (const Output output : (*subgraph)->outputs) results_.insert(origin_of(output).operation);
    }
  }
  if (inputs.empty() || !inputs[0]) return;
  follow_input(operation);
  follow_levels(operation);
}

void DataFlow::follow_input(const Operation& operation) {
  const Outputs& inputs = operation.inputs;
  const Operation* earlier = origin_of(inputs[0]).operation;
  const bool continues = preprocessing_.contains(earlier);
  const bool standardizes = operation.is_one_of({"Sub", "Div"}) && inputs.size() == 2 && variable_behind(inputs[1]);
  if (continues && (inputs.size() == 1 || standardizes) && operation.captures.empty())
    preprocessing_.insert(&operation);
  const bool scales =
      (operation.type == "Mul" && continues) || (operation.is_one_of({"Add", "Sub"}) && scaling_.contains(earlier));
  if (scales && inputs.size() == 2 && is_fitted_list(inputs[1])) scaling_.insert(&operation);
}

void DataFlow::follow_levels(const Operation& operation) {
  const Output first = origin_of(operation.inputs[0]);
  const VariablePtr& stored = first.operation->variable;
  const bool reads_levels = first.index == 0 && quantized_.contains(first.operation);
  if (casts_to_float(operation)) {
    const bool reads_bytes = stored && (stored->dtype == DType::kInt8 || stored->dtype == DType::kUInt8) &&
                             !source::all_elements(stored->read(), [](double x) { return x == 0 || x == 1; });
    if (reads_levels || reads_bytes) unscaled_.insert(&operation);
  } else if (operation.is_one_of({"QuantizeLinear", "DynamicQuantizeLinear", "MatMulInteger", "ConvInteger"}) ||
             operation.type.starts_with("QLinear") ||
             (reads_levels &&
              !operation.is_one_of(
                  {"DequantizeLinear", "MatMulIntegerToFloat", "QAttention", "Shape", "Size", "ArgMax", "ArgMin"}) &&
              (operation.type != "QGemm" || operation.inputs.size() >= 9))) {
    quantized_.insert(&operation);
  } else if (unscaled_.contains(first.operation) && (rearranges(operation) || operation.type == "Sub")) {
    unscaled_.insert(&operation);
  }
}

bool DataFlow::dequantizes(const Read& read) const {
  const Operation& reader = *read.reader;
  if (reader.inputs.size() != 2 || read.input > 1 || !reader.is_one_of({"Mul", "Sub"})) return false;
  const Output other = origin_of(reader.inputs[1 - read.input]);
  if (!other) return false;
  if (unscaled_.contains(other.operation) || (other.operation->type == "DynamicQuantizeLinear" && other.index == 1))
    return true;
  // The product of two stored scales.
  const auto scales_levels = [&](const Read& next) {
    const Outputs& factors = next.reader->inputs;
    return next.reader->type == "Mul" && factors.size() == 2 && next.input < 2 &&
           unscaled_.contains(origin_of(factors[1 - next.input]).operation);
  };
  return other.operation->variable && std::ranges::any_of(reads_of(reader), scales_levels);
}

const std::vector<DataFlow::Read>& DataFlow::reads_of(const Operation& operation) const {
  static const std::vector<Read> kNone;
  const auto found = reads_.find(&operation);
  return found != reads_.end() ? found->second : kNone;
}

void DataFlow::note(const Read& read, Uses& uses) const {
  const Operation& reader = *read.reader;
  const Use use = read.input < reader.inputs.size() ? use_of(reader, read.input) : Use::kParameter;
  (use == Use::kStatistic ? uses.is_statistic : uses.has_other_use) = true;
  if (!passes_gradient(reader, read.input)) return;
  uses.is_parameter |= use == Use::kParameter;
  uses.is_fixture &= use == Use::kFixture;
  uses.is_added |= reader.type == "Add";
  uses.is_concatenated |= reader.type == "Concat";
  uses.is_bias |= reader.type == "Add" && std::ranges::any_of(reader.inputs, is_linear_layer);
  uses.scales_or_shifts |=
      reader.is_one_of({"Mul", "Add"}) || (use == Use::kParameter && !reader.type.ends_with("Normalization"));
  uses.is_combined_whole &= reader.is_one_of({"Add", "Sub", "Mul", "Div", "Where", "Max", "Min"});
  uses.only_preprocesses &= preprocessing_.contains(&reader);
  uses.only_scales_an_input &= scaling_.contains(&reader) && before_a_layer_.contains(&reader);
  uses.dequantizes |= dequantizes(read);
}

bool DataFlow::only_makes_angles(const Operation& stored) const {
  constexpr size_t kMostSteps = 64;  // A frequency is a few products away from its sine.
  Operations pending{&stored};
  bool has_sine = false;
  bool has_cosine = false;
  for (size_t next = 0; next < pending.size(); ++next) {
    if (next == kMostSteps || results_.contains(pending[next])) return false;
    for (const auto& [reader, input] : reads_of(*pending[next])) {
      has_sine |= reader->type == "Sin";
      has_cosine |= reader->type == "Cos";
      if (reader->is_one_of({"Sin", "Cos"}) || !passes_gradient(*reader, input)) continue;
      if (!rearranges(*reader) && !reader->is_one_of({"Mul", "Div", "MatMul", "Einsum", "Concat"})) return false;
      pending.push_back(reader);
    }
  }
  return has_sine && has_cosine;
}

Uses DataFlow::uses_of(const Operation& stored) const {
  Uses uses;
  for (const Read& read : reads_of(stored)) {
    if (!read.reader->variable && (read.reader->type != "LearnedGrid" || read.input == 0))
      uses.readers.push_back(read.reader);
  }
  uses.is_live = results_.contains(&stored) || !reads_of(stored).empty();
  uses.reaches_an_output = flowing_.contains(&stored);
  uses.only_makes_angles = only_makes_angles(stored);
  for (Operations pending{&stored}; !pending.empty();) {
    const Operation& source = *pending.back();
    pending.pop_back();
    if (results_.contains(&source)) uses.is_fixture = uses.only_preprocesses = uses.only_scales_an_input = false;
    for (const Read& read : reads_of(source)) {
      if (rearranges(*read.reader) && read.input == 0) {
        pending.push_back(read.reader);
      } else {
        note(read, uses);
      }
    }
  }
  return uses;
}

}  // namespace ongrad
