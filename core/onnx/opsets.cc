#include "onnx/opsets.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "graph/schema.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

/// IR 10 holds opsets up to 22. Each later opset came with the next IR, up to 13, and opset 28 with IR 14.
int ir_version_for(int opset) {
  return opset < 15 ? 7 : opset < 19 ? 8 : opset < 21 ? 9 : opset < 28 ? std::clamp(opset - 12, 10, 13) : 14;
}

/// Operators that gained dtypes after opset 13.
struct Widening {
  int opset;
  uint32_t dtypes;
  std::string_view operators;  // with a space on each side of each
};

constexpr uint32_t kBFloat16 = dtype_bits({DType::kBFloat16});
constexpr uint32_t kHalves = dtype_bits({DType::kFloat16, DType::kBFloat16});
constexpr uint32_t kSigned = dtype_bits({DType::kInt8, DType::kInt16, DType::kInt32, DType::kInt64});
constexpr uint32_t kShort = dtype_bits({DType::kInt16, DType::kUInt16});

constexpr auto kWidenings = std::to_array<Widening>({
    {14, kBFloat16, " BatchNormalization "},
    {14, kHalves, " CumSum "},
    {14, kSigned, " Relu "},
    {14, kShort | dtype_bits({DType::kInt8, DType::kUInt8}), " Add Div Mul Sub "},
    {15, kBFloat16, " Pow "},
    {16, kBFloat16, " GreaterOrEqual If LeakyRelu LessOrEqual Loop PRelu Scan Where "},
    {17, kFloats.allowed, " LayerNormalization "},  // which ONNX Runtime has at every opset
    {19, kHalves, " DequantizeLinear QuantizeLinear "},
    {19, kString.allowed, " Equal "},
    {20, kBFloat16, " ConstantOfShape "},
    {20, kHalves, " IsInf "},
    {20, kBool.allowed, " ReduceMax ReduceMin "},
    {21, kHalves, " QLinearMatMul "},
    {21, kShort, " DequantizeLinear QuantizeLinear "},
    {21, kSubBytes.allowed,
     " Cast CastLike DequantizeLinear Flatten Identity QuantizeLinear Reshape Shape Squeeze Transpose Unsqueeze "},
    {22, kBFloat16,
     " Acos Acosh Asin Asinh Atan Atanh AveragePool Bernoulli Conv ConvTranspose Cos Cosh DeformConv Det Dropout Elu "
     "EyeLike GRU GlobalAveragePool GlobalLpPool GlobalMaxPool GridSample HardSigmoid HardSwish InstanceNormalization "
     "LSTM LpNormalization LpPool MaxPool MaxRoiPool MaxUnpool Mish Multinomial NegativeLogLikelihoodLoss RNN "
     "RandomNormal RandomNormalLike RandomUniform RandomUniformLike RoiAlign Round Selu Sin Sinh Softplus Softsign Tan "
     "ThresholdedRelu "},
    {24, kBFloat16, " SplitToSequence TopK "},
    {25, dtype_bits({DType::kInt2, DType::kUInt2}), " Cast CastLike DequantizeLinear QuantizeLinear "},
    {27, kHalves, " Range "},
    {28, kBFloat16, " Compress Einsum OneHot ReverseSequence Unique "},
    {28, kHalves | dtype_bits({DType::kFloat64}), " Celu "},
    {28, kSigned, " BitShift "},
});

int opset_for_dtypes(const Operation& node, const DTypeTable& dtypes) {
  Outputs tensors = node.inputs;
  for (int i = 0; i < node.output_count(); ++i) tensors.push_back(node.output(i));
  int opset = 1;
  for (const auto& [since, added, operators] : kWidenings) {
    const auto is_added = [&, rule = TypeRule{"", added}](Output tensor) { return rule.allows(dtypes.of(tensor)); };
    if (operators.find(text_of(" ", node.type, " ")) != std::string_view::npos &&
        std::ranges::any_of(tensors, is_added))
      opset = since;
  }
  return opset;
}

/// For the other things that operators have gained.
int opset_for_values(const Operation& node, const DTypeTable& dtypes) {
  const auto has = [&](std::string_view name, std::string_view value) {
    const auto* text = find_attribute<std::string>(node.attributes, name);
    return text != nullptr && *text == value;
  };
  if (node.type == "Gemm" && !node.inputs[0].operation->output_types.empty())
    return node.inputs[0].type().shape.value_or(Shape(2)).size() != 2 ? 29 : 1;
  if (node.is_one_of({"GatherND", "ScatterND"}) && dtypes.of(node.inputs[1]) == DType::kInt32) return 29;
  if (node.type.starts_with("Scatter"))
    return has("reduction", "mean") ? 29 : has("reduction", "max") || has("reduction", "min") ? 18 : 1;
  if (node.type == "Mod" && is_float(dtypes.of(node.inputs[0])))
    return std::get<int64_t>(*attribute_or_default(node, "fmod")) == 0 ? 28 : 1;
  if (node.type == "BatchNormalization" &&
      std::ranges::any_of(node.inputs, [&](Output x) { return dtypes.of(x) != dtypes.of(node.output()); }))
    return 15;
  return has("mode", "wrap") || has("coordinate_transformation_mode", "half_pixel_symmetric") ? 19 : 1;
}

}  // namespace

int opset_needed_by(const Operation& node, const DTypeTable& dtypes) {
  int opset = node.schema->opsets.since;
  for (size_t i = 0; i < node.inputs.size(); ++i)
    opset = std::max(opset, node.schema->input_at(i, node.opset)->opsets.since);
  for (const Attribute& given : node.attributes) {
    // The earliest entry of its name, since a later one may only have other choices.
    const auto entry = std::ranges::find(node.schema->attributes, given.name, &AttributeSchema::name);
    if (entry != node.schema->attributes.end()) opset = std::max(opset, entry->opsets.since);
  }
  return node.domain.empty() ? std::max({opset, opset_for_dtypes(node, dtypes), opset_for_values(node, dtypes)})
                             : opset;
}

int64_t ir_version_of(const ModelDraft& model) {
  int64_t version = 0;
  for (const Field& field : fields_of(model.other_fields)) {
    if (field.number() == model_field::kIrVersion) version = field.integer();
  }
  return version;
}

void declare_opsets(ModelDraft& model, const Opsets& opsets) {
  model.opsets = opsets;
  const int64_t ir_version = std::max<int64_t>(ir_version_for(model.opsets[""]), ir_version_of(model));
  std::string others;
  for (const Field& field : fields_of(model.other_fields)) {
    if (field.number() != model_field::kIrVersion && field.number() != model_field::kOpsetImport)
      others += field.encoded();
  }
  model.other_fields.clear();
  write_integer(model.other_fields, model_field::kIrVersion, ir_version);
  model.other_fields += others;
  for (const auto& [domain, version] : opsets) {
    std::string opset;
    write_bytes(opset, opset_field::kDomain, domain);
    write_integer(opset, opset_field::kVersion, version);
    write_bytes(model.other_fields, model_field::kOpsetImport, opset);
  }
}

}  // namespace ongrad::onnx
