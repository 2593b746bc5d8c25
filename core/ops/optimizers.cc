// ONNX's own update rules. Their arithmetic differs from that of the optimizers in core/train, which is PyTorch's.
#include "ops/families.h"

namespace ongrad {
namespace {

struct Update {
  Value rate, count;
  Value weight, gradient;  // The gradient includes that of the L2 penalty.
  Values slots;
};

/// Gives the new weight, and then the new slots.
using Rule = Values (*)(const Node&, const Update&);

Values adagrad(const Node& node, const Update& at) {
  const Value squares = at.slots[0] + at.gradient * at.gradient;
  return {at.weight - at.rate / (1 + at.count * node.number("decay_factor")) * at.gradient /
                          (sqrt(squares) + node.number("epsilon")),
          squares};
}

Values adam(const Node& node, const Update& at) {
  const double alpha = node.number("alpha");
  const double beta = node.number("beta");
  const Value mean = lerp(at.gradient, at.slots[0], alpha);
  const Value squares = lerp(at.gradient * at.gradient, at.slots[1], beta);
  const Value correction = select(less(0, at.count), sqrt(1 - pow(beta, at.count)) / (1 - pow(alpha, at.count)), 1);
  const Value weight = at.weight - at.rate * correction * mean / (sqrt(squares) + node.number("epsilon"));
  return {weight * (1 - node.number("norm_coefficient_post")), mean, squares};
}

Values momentum(const Node& node, const Update& at) {
  const Value velocity =
      at.slots[0] * node.number("alpha") + select(less(0, at.count), at.gradient * node.number("beta"), at.gradient);
  const bool is_nesterov = node.choice("mode") == 1;
  return {at.weight - at.rate * (is_nesterov ? at.gradient + velocity * node.number("alpha") : velocity), velocity};
}

/// The inputs are all the weights, all the gradients, and then all of each slot. The outputs lack the gradients.
template <size_t kSlots>
size_t weight_count(const Operation& node) {
  require((node.inputs.size() - 2) % (2 + kSlots) == 0, "it needs ", 2 + kSlots, " inputs for each weight");
  return (node.inputs.size() - 2) / (2 + kSlots);
}

template <size_t kSlots>
SchemaBuilder add_optimizer(Registry& ops, std::string_view name, std::string_view summary, Rule rule) {
  SchemaBuilder schema = ops.add(name, summary, kTrainingDomain);
  schema.input("R", kFloats.named("T1"))
      .input("T", kInt64)
      .variadic_input("inputs", kFloats)
      .variadic_output("outputs", kFloats)
      .declare([](const Operation& node) {
        return std::vector<DeclaredType>(weight_count<kSlots>(node) * (1 + kSlots),
                                         {node.inputs[2].type().dtype, std::nullopt});
      })
      .lower([rule](Node& node) {
        const size_t count = weight_count<kSlots>(node.operation());
        Values outputs(count * (1 + kSlots));
        for (size_t i = 0; i < count; ++i) {
          const Value weight = node.input(2 + i);
          Update at{cast(scalar_input(node, 0), weight.dtype()),
                    cast(scalar_input(node, 1), weight.dtype()),
                    weight,
                    node.input(2 + count + i) + weight * node.number("norm_coefficient"),
                    {}};
          for (size_t slot = 0; slot < kSlots; ++slot) at.slots.push_back(node.input(2 + (2 + slot) * count + i));
          const Values results = rule(node, at);
          for (size_t k = 0; k < results.size(); ++k) outputs[k * count + i] = results[k];
        }
        return outputs;
      });
  return schema;
}

}  // namespace

void add_optimizers(Registry& ops) {
  add_optimizer<1>(ops, "Adagrad", "One step of Adagrad, at the rate R after T steps.", adagrad)
      .attribute("decay_factor", 0.0F)
      .attribute("epsilon", 1e-6F)
      .attribute("norm_coefficient", 0.0F);
  add_optimizer<2>(ops, "Adam", "One step of Adam, at the rate R after T steps.", adam)
      .attribute("alpha", 0.9F)
      .attribute("beta", 0.999F)
      .attribute("epsilon", 1e-6F)
      .attribute("norm_coefficient", 0.0F)
      .attribute("norm_coefficient_post", 0.0F);
  add_optimizer<1>(ops, "Momentum", "One step of gradient descent with momentum, at the rate R after T steps.",
                   momentum)
      .required_attribute("alpha", AttributeType::kFloat)
      .required_attribute("beta", AttributeType::kFloat)
      .required_attribute("mode", AttributeType::kString)
      .one_of({"standard", "nesterov"})
      .required_attribute("norm_coefficient", AttributeType::kFloat);
}

}  // namespace ongrad
