#include "primitives/activations.h"
#include "ops/families.h"
#include "primitives/indexing.h"
#include "primitives/narrowing.h"
#include "primitives/searching.h"
#include "primitives/softmax.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value clipped(const Node& node, Value x) {
  const auto bound = [&](size_t index, std::string_view name) {
    const auto* attribute = node.find<float>(name);
    if (attribute != nullptr) return node.program().scalar(x.dtype(), *attribute);
    return node.input(index) ? cast(scalar_input(node, index), x.dtype()) : Value();
  };
  const Value low = bound(1, "min");
  const Value high = bound(2, "max");
  if (low && high) return clamp(x, low, high);
  if (low) return select(less(x, low), low, x);
  return high ? select(less(high, x), high, x) : x;
}

/// The integers of a QuantizeLinear keep the floats behind them, through which its gradient goes.
Value lower_clip(Node& node) {
  const Value x = node.input(0);
  return is_narrowed(x) ? narrowed(clipped(node, widened(x, DType::kFloat32)), x.dtype()) : clipped(node, x);
}

Value hardmax(Value x, int64_t axis) {
  return cast(equal(arg_max(x, axis), iota_along(x.program(), x.dim(axis), axis, x.rank())), x.dtype());
}

/// Before opset 13, it spans all the axes from `axis` on.
void add_softmax(Registry& ops, std::string_view name, std::string_view summary, Value (*function)(Value, int64_t)) {
  ops.add(name, summary)
      .input("input", kFloats)
      .output("output", kFloats)
      .attribute("axis", 1, {.until = 13})
      .attribute("axis", -1, {.since = 13})
      .lower([function](Node& node) {
        const Value x = node.input(0);
        const int64_t axis = normalize_axis(node.integer("axis"), x.rank());
        if (node.opset() >= 13 || axis + 1 == x.rank()) return function(x, axis);
        return reshape(function(reshape(x, {x.extent(0, axis), x.extent(axis, x.rank())}), 1), x.shape());
      });
}

/// An operator from X to Y, with `formula(x, node)`.
template <class Formula>
void add_activation(SchemaBuilder schema, Formula formula) {
  schema.input("X", kFloats).output("Y", kFloats).lower([formula](Node& node) { return formula(node.input(0), node); });
}

void add_formulas(Registry& ops) {
  add_activation(ops.add("LeakyRelu", "X where it is positive, and alpha * X elsewhere.").attribute("alpha", 0.01F),
                 [](Value x, Node& node) { return leaky_relu(x, node.number("alpha")); });
  add_activation(ops.add("ThresholdedRelu", "X where it is above alpha, and 0 elsewhere.").attribute("alpha", 1.0F),
                 [](Value x, Node& node) { return thresholded_relu(x, node.number("alpha")); });
  add_activation(ops.add("Elu", "X where it is positive, and alpha * (exp(X) - 1) elsewhere.").attribute("alpha", 1.0F),
                 [](Value x, Node& node) { return elu(x, node.number("alpha")); });
  add_activation(ops.add("Selu", "gamma * Elu(X).").attribute("alpha", 1.67326324F).attribute("gamma", 1.05070102F),
                 [](Value x, Node& node) { return elu(x, node.number("alpha")) * node.number("gamma"); });
  add_activation(ops.add("Celu", "X where it is positive, and alpha * (exp(X / alpha) - 1) elsewhere.")
                     .since(12)
                     .attribute("alpha", 1.0F),
                 [](Value x, Node& node) {
                   return select(less(0, x), x,
                                 expm1(select(less(0, x), 0, x) / node.number("alpha")) * node.number("alpha"));
                 });
  add_activation(
      ops.add("HardSigmoid", "alpha * X + beta, limited to 0 to 1.").attribute("alpha", 0.2F).attribute("beta", 0.5F),
      [](Value x, Node& node) { return hard_sigmoid(x, node.number("alpha"), node.number("beta")); });
  add_activation(ops.add("HardSwish", "X times X / 6 + 0.5 limited to 0 to 1.").since(14),
                 [](Value x, Node&) { return x * hard_sigmoid(x, 1.0 / 6, 0.5); });
  add_activation(ops.add("Softplus", "log(1 + exp(X))."), [](Value x, Node&) { return softplus(x); });
  add_activation(ops.add("Mish", "X * tanh(Softplus(X)).").since(18),
                 [](Value x, Node&) { return x * tanh(softplus(x)); });
  add_activation(ops.add("Swish", "X * Sigmoid(alpha * X).").since(24).attribute("alpha", 1.0F),
                 [](Value x, Node& node) { return swish(x, node.number("alpha")); });
  add_activation(ops.add("Gelu", "X times the normal distribution function of X, exactly or by tanh.")
                     .since(20)
                     .attribute("approximate", "none")
                     .one_of({"none", "tanh"}),
                 [](Value x, Node& node) { return node.choice("approximate") == 0 ? gelu(x) : gelu_by_tanh(x); });
}

/// Before opset 7, a list of slopes has one for each channel.
Value slope_of(const Node& node) {
  const Value slope = node.input(1);
  return node.opset() < 7 && slope.rank() == 1 ? unsqueeze(slope, axis_range(1, node.input(0).rank() - 1)) : slope;
}

void add_gated_units(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary, int since) {
    return ops.add(name, summary).since(since).input("A", kFloats).input("B", kFloats).output("Y", kFloats);
  };
  add("SwiGLU", "Swish(A) * B.", 28).attribute("alpha", 1.0F).lower([](Node& node) {
    return swish(node.input(0), node.number("alpha")) * node.input_of_shape(1, node.input(0).shape());
  });
  add("GeGLU", "Gelu(A) * B.", 29).attribute("approximate", "none").one_of({"none", "tanh"}).lower([](Node& node) {
    return (node.choice("approximate") == 0 ? gelu : gelu_by_tanh)(node.input(0)) *
           node.input_of_shape(1, node.input(0).shape());
  });
}

std::vector<DeclaredType> declare_dropout(const Operation& node) {
  const DeclaredType& data = node.inputs[0].type();
  return {{data.dtype, data.shape}, {DType::kBool, data.shape}};
}

Value lower_shrink(Node& node) {
  const Value x = is_float(node.input(0).dtype()) ? node.input(0) : cast(node.input(0), DType::kFloat64);
  const double bias = node.number("bias");
  return cast(select(less(x, -node.number("lambd")), x + bias, select(less(node.number("lambd"), x), x - bias, 0)),
              node.input(0).dtype());
}

Values lower_dropout(Node& node) {
  const Value x = node.input(0);
  const DType mask_dtype = node.opset() < 10 ? x.dtype() : DType::kBool;
  const std::optional<bool> chosen = node.mode().dropout;
  const bool is_on = chosen ? *chosen : node.input(2) && number_input(node, 2) != 0;
  const auto* attribute = node.find<float>("ratio");
  const double ratio = !is_on ? 0 : node.input(1) ? number_input(node, 1) : attribute != nullptr ? *attribute : 0.5;
  require(ratio >= 0 && ratio < 1, "the ratio is ", ratio, "; expected at least 0 and less than 1");
  if (ratio == 0) return {x, full(node.program(), {mask_dtype, x.shape()}, 1)};
  const Value kept = less_equal(ratio, node.noise(x.shape()));
  return {select(kept, x * (1 / (1 - ratio)), 0), cast(kept, mask_dtype)};
}

}  // namespace

void add_activations(Registry& ops) {
  ops.add("Relu", "max(X, 0).").input("X", kNumbers).output("Y", kNumbers).lower(unary(relu));
  ops.add("Sigmoid", "1 / (1 + exp(-X)).").input("X", kFloats).output("Y", kFloats).lower(unary(sigmoid));
  ops.add("Tanh", "The hyperbolic tangent.").input("input", kFloats).output("output", kFloats).lower(unary(tanh));

  ops.add("Softsign", "input / (1 + |input|).")
      .input("input", kFloats)
      .output("output", kFloats)
      .lower(unary(softsign));
  add_formulas(ops);
  add_gated_units(ops);

  ops.add("PRelu", "X where it is positive, and slope * X elsewhere.")
      .input("X", kNumbers)
      .input("slope", kNumbers, {.use = Use::kParameter})
      .output("Y", kNumbers)
      .lower([](Node& node) { return leaky_relu(node.input(0), broadcast_to(slope_of(node), node.input(0).shape())); });

  ops.add("Shrink", "0 within lambd of zero, and elsewhere the input moved towards zero by bias.")
      .since(9)
      .input("input", kNumbers)
      .output("output", kNumbers)
      .attribute("bias", 0.0F)
      .attribute("lambd", 0.5F)
      .lower(lower_shrink);

  ops.add("Clip", "Limits the input to the range from min to max.")
      .input("input", kNumbers)
      .optional_input("min", kNumbers, {.use = Use::kFixture, .since = 11})
      .optional_input("max", kNumbers, {.use = Use::kFixture, .since = 11})
      .output("output", kNumbers)
      .optional_attribute("min", AttributeType::kFloat, {.until = 11})
      .optional_attribute("max", AttributeType::kFloat, {.until = 11})
      .lower(lower_clip);

  add_softmax(ops, "Softmax", "exp(input), scaled to sum to 1 along an axis.", softmax);
  add_softmax(ops, "LogSoftmax", "The logarithm of Softmax.", log_softmax);
  add_softmax(ops, "Hardmax", "1 for the first maximum along an axis, and 0 elsewhere.", hardmax);

  ops.add("Dropout", "In training, zeroes a random share of the elements and scales up the others.")
      .input("data", kFloats)
      .optional_input("ratio", kFloats.named("T1"), {.use = Use::kSetting, .since = 12})
      .optional_input("training_mode", kBool, {.since = 12})
      .output("output", kFloats)
      .optional_output("mask", kBool)
      .attribute("ratio", 0.5F, {.until = 12})
      .optional_attribute("seed", AttributeType::kInt, {.since = 12})
      .attribute("is_test", 0, {.until = 7})
      .declare(declare_dropout)
      .saved_form({.most_inputs = 2})
      .lower(lower_dropout);
}

}  // namespace ongrad
