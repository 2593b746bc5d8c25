// TensorFlow's six FakeQuant operators, under their own names, with each operation rounded as it rounds it.
#include "ops/families.h"
#include "primitives/checks.h"
#include "primitives/fake_quantize.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Where the range comes from.
enum class Range { kAttributes, kScalars, kPerChannel };

/// The range is first shifted so that 0 is on the grid. The range [0, 0] gives 0.
class Quantizer {
 public:
  Quantizer(Value x, Value min, Value max, const QuantizationGrid& grid)
      : x_(x), min_(min), max_(max), grid_(grid), is_empty_(logical_and(equal(min, 0), equal(max, 0))) {
    const Value is_valid = logical_and(less(min, max), less(max - min, kInfinity));
    require_each(logical_or(is_valid, is_empty_), min, "min", "is not below max by a finite amount");
    const double lowest = real(grid.lowest);
    const double highest = real(grid.highest);
    scale_ = (max - min) / (highest - lowest);
    const Value exact = clamp(lowest - min / scale_, lowest, highest);
    // Halves round up. Adding 0.5 first would also round up the float just below a half.
    zero_point_ = select(less(exact - floor(exact), 0.5), floor(exact), floor(exact) + 1);
    low_ = (lowest - zero_point_) * scale_;
    high_ = (highest - zero_point_) * scale_;
  }

  Value x() const { return x_; }

  /// The gradient is that of a clamp: it goes to x inside the range, and to the nearer bound outside it.
  Value result() const {
    const Value inverse = real(grid_.highest - grid_.lowest) / (max_ - min_);
    const Value rounded = select(is_empty_, 0, fake_quantize(x_, scale_, zero_point_, grid_, inverse));
    return with_gradient_of(rounded, select(less(x_, low_), min_, select(less(high_, x_), max_, inside(x_))));
  }

  /// For x, min and max. Selecting keeps an infinite dy out of the sums.
  Values gradients(Value dy) const {
    return {inside(dy), sum_to(select(less(x_, low_), dy, 0), min_.shape()),
            sum_to(select(less(high_, x_), dy, 0), max_.shape())};
  }

 private:
  /// An empty range has NaN for bounds, so nothing is below or above it.
  Value inside(Value y) const {
    return select(is_empty_, y, select(less_equal(low_, x_), select(less_equal(x_, high_), y, 0), 0));
  }

  Value x_, min_, max_;
  QuantizationGrid grid_;
  Value is_empty_, scale_, zero_point_, low_, high_;
};

/// `first` is the position of the input `inputs`.
Quantizer quantizer_of(const Node& node, Range range, size_t first) {
  const int64_t bits = node.integer("num_bits");
  require(bits >= 2 && bits <= 16, "num_bits is ", bits, "; expected 2 to 16");
  const Value x = node.input(first);
  const QuantizationGrid grid{node.flag("narrow_range") ? 1 : 0, (1 << bits) - 1,
                              range == Range::kPerChannel ? std::optional(x.rank() - 1) : std::nullopt,
                              range == Range::kScalars ? RoundingRule::kTiesUp : RoundingRule::kTiesUpByInverse};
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
    return quantizer_of(node, range, 0).result();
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
    const Quantizer quantizer = quantizer_of(node, range, 1);
    const Value x = quantizer.x();
    require(may_equal(node.input(0).shape(), x.shape()), "input gradients is ", node.input(0).type(),
            "; expected the shape of inputs, ", shape_text(x.shape()));
    return quantizer.gradients(node.input(0));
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
