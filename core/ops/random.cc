// The numbers follow from the step, the seed of the trainer or the tape, and the node or its own `seed`.
#include <numbers>

#include "ops/families.h"
#include "primitives/reductions.h"
#include "primitives/scans.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

Shape shape_to_draw(const Node& node) { return node.input(0) ? node.input(0).shape() : node.sizes("shape"); }
Value as_output(const Node& node, Value x) { return cast(x, computing_dtype(node.output_dtype())); }

Value lower_uniform(Node& node) {
  return as_output(node, node.noise(shape_to_draw(node))) * (node.number("high") - node.number("low")) +
         node.number("low");
}

/// Box and Muller's method.
Value lower_normal(Node& node) {
  Shape shape = shape_to_draw(node);
  shape.insert(shape.begin(), 2);
  const Value noise = as_output(node, node.noise(shape));
  return sqrt(log1p(-entry(noise, 0, 0)) * -2) * cos(entry(noise, 0, 1) * (2 * std::numbers::pi)) *
             node.number("scale") +
         node.number("mean");
}

Value lower_multinomial(Node& node) {
  const Value totals = unsqueeze(cumulative_sum(softmax(node.input_of_rank(0, 2), 1), 1), {1});
  const Value draws = cast(node.noise({totals.shape()[0], count_attribute(node, "sample_size"), 1}), totals.dtype());
  const Value passed = less_equal(totals, draws * entry(unsqueeze(totals, {2}), 3, totals.dim(2) - 1));
  return squeeze(reduce_sum(as_output(node, passed), {2}), {2});
}

SchemaBuilder add_drawn(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary).optional_attribute("seed", AttributeType::kFloat).dtype_attribute("dtype");
}

/// Adds the operator with a shape, and its twin that takes the shape of an input.
template <class Finish>
void add_pair(Registry& ops, std::string_view name, std::string_view twin, std::string_view summary,
              const Finish& finish) {
  finish(add_drawn(ops, name, summary)
             .required_attribute("shape", AttributeType::kInts)
             .attribute("dtype", 1)
             .output("output", kFloats));
  finish(add_drawn(ops, twin, summary)
             .input("input", kAnyType, {.use = Use::kSetting})
             .optional_attribute("dtype", AttributeType::kInt)
             .output("output", kFloats));
}

}  // namespace

void add_random(Registry& ops) {
  add_pair(ops, "RandomUniform", "RandomUniformLike", "Draws evenly from low up to high.",
           [](SchemaBuilder& schema) { schema.attribute("high", 1.0F).attribute("low", 0.0F).lower(lower_uniform); });
  add_pair(ops, "RandomNormal", "RandomNormalLike", "Draws from a normal distribution.",
           [](SchemaBuilder& schema) { schema.attribute("mean", 0.0F).attribute("scale", 1.0F).lower(lower_normal); });

  add_drawn(ops, "Bernoulli", "Draws 1 with each given probability, and otherwise 0.")
      .since(15)
      .input("input", kFloats, {.use = Use::kSetting})
      .output("output", kNumbersOrBool)
      .optional_attribute("dtype", AttributeType::kInt)
      .lower([](Node& node) {
        return as_output(node, less(cast(node.noise(node.input(0).shape()), node.input(0).dtype()), node.input(0)));
      });

  add_drawn(ops, "Multinomial", "Draws classes from the softmax of each row.")
      .input("input", kFloats, {.use = Use::kSetting})
      .output("output", kIndices)
      .attribute("dtype", 6)
      .attribute("sample_size", 1)
      .lower(lower_multinomial);
}

}  // namespace ongrad
