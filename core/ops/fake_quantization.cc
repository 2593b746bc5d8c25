// TensorFlow's six FakeQuant operators, under their own names.
#include "ops/families.h"
#include "program/fake_quantize.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Where the range comes from.
enum class Range { kAttributes, kScalars, kPerChannel };

struct Quantizer {
  Value x, min, max;
  QuantizationGrid grid;
};

/// `first` is the position of the input `inputs`.
Quantizer quantizer_of(const Node& node, Range range, size_t first) {
  const int64_t bits = node.integer("num_bits");
  require(bits >= 2 && bits <= 16, "num_bits is ", bits, "; expected 2 to 16");
  const QuantizationGrid grid{node.flag("narrow_range") ? 1 : 0, (1 << bits) - 1, range == Range::kScalars};
  const Value x = node.input(first);
  if (range == Range::kAttributes) {
    const float min = node.get<float>("min");
    const float max = node.get<float>("max");
    require(min < max, "min is ", min, "; expected it below max, which is ", max);
    return {x, node.program().scalar(x.dtype(), min), node.program().scalar(x.dtype(), max), grid};
  }
  require(range == Range::kScalars || x.rank() > 0, "input inputs is a scalar; expected a last axis of channels");
  const Shape expected = range == Range::kScalars ? Shape() : Shape{x.shape().back()};
  const auto bound = [&](size_t offset, std::string_view name) {
    const Value value = node.input(first + offset);
    require(may_equal(value.shape(), expected), "input ", name, " is ", value.type(), "; expected the shape ",
            shape_text(expected));
    return value;
  };
  return {x, bound(1, "min"), bound(2, "max"), grid};
}

SchemaBuilder& with_quantizer(SchemaBuilder& schema, Range range) {
  schema.input("inputs", kFloat32);
  if (range == Range::kAttributes) {
    schema.attribute("min", -6.0F).attribute("max", 6.0F);
  } else {
    schema.input("min", kFloat32).input("max", kFloat32);
  }
  return schema.attribute("num_bits", 8).boolean_attribute("narrow_range", false);
}

void add_pair(Registry& ops, Range range, std::string_view name, std::string_view gradient_name,
              std::string_view summary) {
  SchemaBuilder forward = ops.add(name, summary, kOwnDomain);
  with_quantizer(forward, range).output("outputs", kFloat32).lower([range](Node& node) {
    const auto [x, min, max, grid] = quantizer_of(node, range, 0);
    return fake_quantize(x, min, max, grid);
  });

  SchemaBuilder backward = ops.add(gradient_name, "The gradients of the operator of the same name.", kOwnDomain);
  with_quantizer(backward.input("gradients", kFloat32), range).without_gradient();
  if (range == Range::kAttributes) {
    backward.output("backprops", kFloat32);
  } else {
    backward.output("backprops_wrt_input", kFloat32)
        .output("backprop_wrt_min", kFloat32)
        .output("backprop_wrt_max", kFloat32);
  }
  backward.lower([range](Node& node) {
    const auto [x, min, max, grid] = quantizer_of(node, range, 1);
    require(may_equal(node.input(0).shape(), x.shape()), "input gradients is ", node.input(0).type(),
            "; expected the shape of inputs, ", shape_text(x.shape()));
    return fake_quantize_gradients(node.input(0), x, min, max, grid);
  });
}

}  // namespace

void add_fake_quantization(Registry& ops) {
  add_pair(ops, Range::kAttributes, "FakeQuantWithMinMaxArgs", "FakeQuantWithMinMaxArgsGradient",
           "Rounds to 2^num_bits levels between the attributes min and max.");
  add_pair(ops, Range::kScalars, "FakeQuantWithMinMaxVars", "FakeQuantWithMinMaxVarsGradient",
           "Rounds to 2^num_bits levels between the scalars min and max.");
  add_pair(ops, Range::kPerChannel, "FakeQuantWithMinMaxVarsPerChannel", "FakeQuantWithMinMaxVarsPerChannelGradient",
           "Rounds to 2^num_bits levels, with a range for each position along the last axis.");
}

}  // namespace ongrad
