// The experimental operators that ONNX dropped at opset 10, and ONNX Runtime still runs.
#include "ops/families.h"
#include "primitives/activations.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value lower_image_scaler(Node& node) {
  const Value scaled = node.input_of_rank(0, 4) * node.number("scale");
  const auto& bias = node.list<Floats>("bias");
  if (bias.empty()) return scaled;
  require(std::ssize(bias) == scaled.dim(1), "it has ", bias.size(), " biases for ", scaled.dim(1), " channels");
  return scaled + unsqueeze(cast(node.program().constant(numbers_of(bias)), scaled.dtype()), {1, 2});
}

/// The border is left, top, right and bottom. The scale is a height and a width.
Value lower_crop(Node& node) {
  const Value x = node.input_of_rank(0, 4);
  const Shape border = node.sizes("border");
  Shape size = node.sizes("scale");
  require(border.size() == 4 && (size.empty() || size.size() == 2), "border needs 4 numbers, and scale 2");
  if (size.empty()) size = {x.dim(2) - border[1] - border[3], x.dim(3) - border[0] - border[2]};
  require(std::min(size[0], size[1]) >= 0 && border[1] + size[0] <= x.dim(2) && border[0] + size[1] <= x.dim(3),
          "the input is ", x.type(), ", which is too small for the crop");
  return part(part(x, 2, border[1], size[0]), 3, border[0], size[1]);
}

}  // namespace

void add_experimental(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary) {
    return ops.add(name, summary).until(10).input("input", kFloats).output("output", kFloats);
  };
  const auto add_curve = [&](std::string_view name, std::string_view summary, Value (*curve)(Value)) {
    add(name, summary)
        .required_attribute("alpha", AttributeType::kFloat)
        .required_attribute("beta", AttributeType::kFloat)
        .lower([curve](Node& node) { return curve(node.input(0) * node.number("beta")) * node.number("alpha"); });
  };
  add_curve("ParametricSoftplus", "alpha * Softplus(beta * input).", softplus);
  add_curve("ScaledTanh", "alpha * Tanh(beta * input).", tanh);
  add("Affine", "alpha * input + beta.").attribute("alpha", 1.0F).attribute("beta", 0.0F).lower([](Node& node) {
    return node.input(0) * node.number("alpha") + node.number("beta");
  });
  add("Scale", "scale * input.").attribute("scale", 1.0F).lower([](Node& node) {
    return node.input(0) * node.number("scale");
  });
  add("ImageScaler", "scale * input, plus a bias for each channel.")
      .attribute("scale", 1.0F)
      .optional_attribute("bias", AttributeType::kFloats)
      .lower(lower_image_scaler);
  add("Crop", "The images without a border, or a part of a given size.")
      .required_attribute("border", AttributeType::kInts)
      .optional_attribute("scale", AttributeType::kInts)
      .lower(lower_crop);
}

}  // namespace ongrad
