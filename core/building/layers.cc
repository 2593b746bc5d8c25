#include "building/layers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/options.h"
#include "building/initializers.h"
#include "records/records.h"

namespace ongrad {
namespace {

/// Added to the score of a padded key. It is finite, so that a row of nothing but padding gives no NaN.
constexpr double kPaddingScore = -1e9;

class LayerMaker {
 public:
  LayerMaker(const Scope& outer, const Scope& inner, const Outputs& inputs, Options& options)
      : variables_{outer.builder, inner.prefix.substr(0, inner.prefix.size() - 1) + ".", {}, outer.device},
        scope_(inner),
        inputs_(inputs),
        options_(options),
        x_(inputs[0]),
        dtype_(x_.type().dtype) {}

  Output linear() {
    const int64_t features = size("features");
    const Initializer first = by_fan_in(width());
    const Output weight = variable("weight", {features, width()}, first);
    return product(x_, weight, options_.value<bool>("bias") ? variable("bias", {features}, first) : Output());
  }

  Output conv() {
    const int64_t channels = size("channels");
    const int64_t groups = size("groups");
    const int64_t given = known_size(1, 3, 5, "[batch, channels, ...] with 1 to 3 axes after the channels");
    require(given % groups == 0 && channels % groups == 0, "groups is ", groups, "; it must divide the input's ", given,
            " channels and the output's ", channels);
    Attributes attributes = window();
    attributes.insert(attributes.end(), {{"dilations", per_axis("dilation", 1).value()}, {"group", groups}});
    Shape filter = *find_attribute<Ints>(attributes, "kernel_shape");
    filter.insert(filter.begin(), given / groups);
    const Initializer first = by_fan_in(element_count(filter));
    filter.insert(filter.begin(), channels);
    std::vector<Argument> inputs{x_, variable("weight", filter, first)};
    if (options_.value<bool>("bias")) inputs.emplace_back(variable("bias", {channels}, first));
    return with_channels(op("Conv", inputs, std::move(attributes)), channels);
  }

  Output max_pool() { return pool("MaxPool", {}); }
  Output avg_pool() { return pool("AveragePool", {{"count_include_pad", 1}}); }

  Output global_avg_pool() {
    const Shape& shape = shape_of_rank(3, kMaxRank, "[batch, channels, ...]");
    return shaped(op("Flatten", {op("GlobalAveragePool", {x_})}), {shape[0], shape[1]});
  }

  Output batch_norm() {
    const Shape channels{known_size(1, 2, kMaxRank, "[batch, channels, ...]")};
    const double momentum = options_.value<double>("momentum");
    require(momentum >= 0 && momentum <= 1, "momentum is ", momentum, "; expected 0 to 1");
    return same_shape(op("BatchNormalization",
                         {x_, filled("weight", channels, 1), filled("bias", channels, 0),
                          filled("running_mean", channels, 0), filled("running_var", channels, 1)},
                         {epsilon(), {"momentum", static_cast<float>(1 - momentum)}, {"training_mode", 1}}));
  }

  Output layer_norm() {
    return same_shape(
        op("LayerNormalization", {x_, filled("weight", {width()}, 1), filled("bias", {width()}, 0)}, {epsilon()}));
  }

  Output dropout() {
    const double rate = options_.value<double>("rate");
    require(rate >= 0 && rate < 1, "rate is ", rate, "; expected at least 0 and less than 1");
    return same_shape(
        op("Dropout", {x_, Tensor::filled({DType::kFloat32, {}}, rate), Tensor::filled({DType::kBool, {}}, 1)}));
  }

  Output flatten() {
    const Shape& shape = shape_of_rank(1, kMaxRank, "[batch, ...]");
    const Shape rest(shape.begin() + 1, shape.end());
    return shaped(op("Flatten", {x_}), {shape[0], is_known(rest) ? element_count(rest) : kUnknownDim});
  }

  Output embedding() {
    require(kIndices.allows(dtype_), "the input is ", x_.type(), "; expected ids of int32 or int64");
    dtype_ = DType::kFloat32;
    const Shape table{size("rows"), size("width")};
    const Output rows = op("Gather", {variable("weight", table, {Initializer::Kind::kNormal, 0, 1}), x_});
    if (!x_.type().shape) return rows;
    Shape shape = *x_.type().shape;
    shape.push_back(table[1]);
    return shaped(rows, shape);
  }

  // PyTorch's gates are i, f, g, o and r, z, n. ONNX's are i, o, f, g and z, r, n.
  Output lstm() { return recurrent("LSTM", {0, 3, 1, 2}, {}); }
  Output gru() { return recurrent("GRU", {1, 0, 2}, {{"linear_before_reset", 1}}); }

  Output attention() {
    const int64_t features = known_size(2, 3, 3, "[batch, steps, features]");
    const int64_t heads = size("heads");
    require(features % heads == 0, "heads is ", heads, "; it must divide the input's ", features, " features");
    const Initializer glorot = Initializer::within(std::sqrt(6 / static_cast<double>(4 * features)));
    const Output weight = variable("in_proj_weight", {3 * features, features}, glorot);
    const Output projected = product(x_, weight, filled("in_proj_bias", {3 * features}, 0));
    const Operation& parts = scope_.add("Split", {projected}, {{"axis", 2}, {"num_outputs", 3}});
    const auto in_heads = [&](int index, Ints order) {
      const Output split = op("Reshape", {parts.output(index), Tensor::of_ints({0, 0, heads, features / heads})});
      return op("Transpose", {split}, {{"perm", std::move(order)}});
    };
    const double scale = std::sqrt(static_cast<double>(heads) / static_cast<double>(features));
    Output scores = op("Mul", {op("MatMul", {in_heads(0, {0, 2, 1, 3}), in_heads(1, {0, 2, 3, 1})}), number(scale)});
    if (const Output mask = attention_mask()) scores = op("Add", {scores, mask});
    const Output mixed = op("MatMul", {op("Softmax", {scores}), in_heads(2, {0, 2, 1, 3})});
    const Output joined = op("Transpose", {mixed}, {{"perm", Ints{0, 2, 1, 3}}});
    const Output merged = same_shape(op("Reshape", {joined, Tensor::of_ints({0, 0, features})}));
    const Output out_weight = variable("out_proj.weight", {features, features}, by_fan_in(features));
    return product(merged, out_weight, filled("out_proj.bias", {features}, 0));
  }

 private:
  Output op(std::string_view type, const std::vector<Argument>& inputs, Attributes attributes = {}) const {
    return scope_.add(type, inputs, std::move(attributes)).output();
  }

  Output variable(const std::string& name, const Shape& shape, const Initializer& first) const {
    require(dtype_ == DType::kFloat32 || dtype_ == DType::kFloat64, "the input is ", x_.type(),
            "; expected float32 or float64");
    const Scope own = variables_.with_op_name(name);
    return own.variable(first.draw(own, {dtype_, shape}), true);
  }

  Output filled(const std::string& name, const Shape& shape, double value) const {
    return variable(name, shape, Initializer::constant(value));
  }

  static Initializer by_fan_in(int64_t count) { return Initializer::within(1 / std::sqrt(static_cast<double>(count))); }
  Tensor number(double value) const { return Tensor::filled({dtype_, {}}, value); }
  Attribute epsilon() { return {"epsilon", static_cast<float>(options_.get_positive("epsilon").value())}; }

  int64_t size(const std::string& name) {
    const auto value = options_.value<int64_t>(name);
    require(value >= 1 && value <= std::numeric_limits<int32_t>::max(), name, " is ", value,
            "; expected 1 to 2^31 - 1");
    return value;
  }

  const Shape& shape_of_rank(size_t least, size_t most, std::string_view expected) const {
    const std::optional<Shape>& shape = x_.type().shape;
    require(shape && shape->size() >= least && shape->size() <= most, "the input is ", x_.type(),
            shape ? "" : " of unknown rank", "; expected ", expected);
    return *shape;
  }

  int64_t known_size(int64_t axis, size_t least_rank, size_t most_rank, std::string_view expected) const {
    const Shape& shape = shape_of_rank(least_rank, most_rank, expected);
    axis = normalize_axis(axis, std::ssize(shape));
    require(shape[axis] > 0, "the input is ", x_.type(), "; the layer's variables need the size of its axis ", axis,
            ", so fix that in the graph's input, or with a Reshape");
    return shape[axis];
  }

  int64_t width() const { return known_size(-1, 1, kMaxRank, "[..., features]"); }

  Output shaped(Output output, Shape shape) const {
    scope_.builder->graph()->declare_shape(output, std::move(shape));
    return output;
  }

  Output same_shape(Output output) const { return x_.type().shape ? shaped(output, *x_.type().shape) : output; }

  /// Where the picture's size is free, inference gives up on the channels too.
  Output with_channels(Output output, int64_t channels) const {
    const Shape& given = *x_.type().shape;
    Shape shape = output.type().shape.value_or(Shape(given.size(), kUnknownDim));
    shape[0] = given[0];
    shape[1] = channels;
    return shaped(output, shape);
  }

  std::optional<Ints> per_axis(const std::string& name, int64_t least) {
    const size_t count = x_.type().shape->size() - 2;
    std::optional<Ints> sizes = options_.get_sizes(name);
    if (!sizes) return sizes;
    if (sizes->size() == 1) sizes->resize(count, sizes->front());
    require(sizes->size() == count && std::ranges::min(*sizes) >= least, name, " is ", *sizes,
            "; expected one number of at least ", least, ", or one for each of ", count, " axes");
    return sizes;
  }

  Attributes window() {
    const Ints kernel = per_axis("kernel_size", 1).value();
    const Ints padding = per_axis("padding", 0).value();
    Ints pads = padding;
    pads.insert(pads.end(), padding.begin(), padding.end());
    return {{"kernel_shape", kernel}, {"strides", per_axis("stride", 1).value_or(kernel)}, {"pads", pads}};
  }

  Output pool(std::string_view type, const Attributes& more) {
    const int64_t channels = shape_of_rank(3, 5, "[batch, channels, ...] with 1 to 3 axes after the channels")[1];
    Attributes attributes = window();
    const Ints& kernel = *find_attribute<Ints>(attributes, "kernel_shape");
    for (size_t i = 0; i < kernel.size(); ++i)
      require((*find_attribute<Ints>(attributes, "pads"))[i] <= kernel[i] / 2,
              "padding is more than half of kernel_size");
    attributes.insert(attributes.end(), more.begin(), more.end());
    return with_channels(op(type, {x_}, std::move(attributes)), channels);
  }

  /// `weight` is [outputs, inputs], and `bias` may be none.
  Output product(Output x, Output weight, Output bias) const {
    Shape shape = *x.type().shape;
    shape.back() = weight.type().shape->front();
    if (shape.size() == 2) return shaped(op("Gemm", {x, weight, bias}, {{"transB", 1}}), shape);
    const Output y = shaped(op("MatMul", {x, op("Transpose", {weight})}), shape);
    return bias ? shaped(op("Add", {y, bias}), shape) : y;
  }

  Output recurrent(std::string_view type, const Ints& gates, Attributes attributes) {
    const int64_t features = known_size(2, 3, 3, "[batch, steps, features]");
    const int64_t units = size("size");
    const auto in_onnx_order = [&](const std::string& name, Shape shape) {
      shape.insert(shape.begin(), std::ssize(gates) * units);
      const Operation& parts =
          scope_.add("Split", {variable(name, shape, by_fan_in(units))}, {{"num_outputs", std::ssize(gates)}});
      std::vector<Argument> ordered;
      for (const int64_t gate : gates) ordered.emplace_back(parts.output(static_cast<int>(gate)));
      return op("Unsqueeze", {op("Concat", ordered, {{"axis", 0}}), Tensor::of_ints({0})});
    };
    const Output w = in_onnx_order("weight_ih_l0", {features});
    const Output r = in_onnx_order("weight_hh_l0", {units});
    const Output b = op("Concat", {in_onnx_order("bias_ih_l0", {}), in_onnx_order("bias_hh_l0", {})}, {{"axis", 1}});
    // ONNX Runtime takes only sequences whose steps come first.
    const auto swapped = [&](Output tensor) { return op("Transpose", {tensor}, {{"perm", Ints{1, 0, 2}}}); };
    attributes.push_back({"hidden_size", units});
    const Output states = op(type, {swapped(x_), w, r, b}, std::move(attributes));
    const Shape& given = *x_.type().shape;
    return shaped(swapped(op("Squeeze", {states, Tensor::of_ints({1})})), {given[0], given[1], units});
  }

  /// What is added to the scores, or none.
  Output attention_mask() {
    Output mask;
    if (const Output given = inputs_.size() > 1 ? inputs_[1] : Output()) {
      const Shape expected(x_.type().shape->begin(), x_.type().shape->end() - 1);
      require(!given.type().shape || may_equal(*given.type().shape, expected), "the mask is ", given.type(),
              "; expected [batch, steps] = ", shape_text(expected));
      const Output is_real = op("Cast", {given}, {{"to", static_cast<int64_t>(DType::kBool)}});
      mask = op("Unsqueeze", {op("Where", {is_real, number(0), number(kPaddingScore)}), Tensor::of_ints({1, 2})});
    }
    if (!options_.value<bool>("causal")) return mask;
    const Output steps = op("Shape", {x_}, {{"start", 1}, {"end", 2}});
    const Tensor never = Tensor::filled({dtype_, {1}}, -std::numeric_limits<double>::infinity());
    const Output square = op("ConstantOfShape", {op("Concat", {steps, steps}, {{"axis", 0}})}, {{"value", never}});
    const Output future = op("Trilu", {square, Tensor::filled({DType::kInt64, {}}, 1)});
    return mask ? op("Add", {mask, future}) : future;
  }

  Scope variables_, scope_;
  const Outputs& inputs_;
  Options& options_;
  Output x_;
  DType dtype_;  // of the variables
};

}  // namespace

Output add_layer(const Scope& scope, const std::string& kind, const Outputs& inputs, std::string_view options_json) {
  static const std::map<std::string_view, Output (LayerMaker::*)()> kMakers{
      {"linear", &LayerMaker::linear},
      {"conv", &LayerMaker::conv},
      {"max_pool", &LayerMaker::max_pool},
      {"avg_pool", &LayerMaker::avg_pool},
      {"global_avg_pool", &LayerMaker::global_avg_pool},
      {"batch_norm", &LayerMaker::batch_norm},
      {"layer_norm", &LayerMaker::layer_norm},
      {"dropout", &LayerMaker::dropout},
      {"flatten", &LayerMaker::flatten},
      {"embedding", &LayerMaker::embedding},
      {"lstm", &LayerMaker::lstm},
      {"gru", &LayerMaker::gru},
      {"attention", &LayerMaker::attention}};
  const Record& record = record_of_kind(Record::Kind::kLayer, "layer", kind);
  const std::string name = scope.naming(kind).op_name;
  Scope inner = scope.sub_scope(name).with_op_name("");
  inner.is_in_layer = true;
  try {
    require(!inputs.empty() && inputs[0], "it has no input");
    require(std::ssize(inputs) <= 1 + std::ranges::count(record.fields, "tensor", &Field::type), inputs.size(),
            " inputs are too many");
    for (const Output input : inputs) scope.output_of(input, {}, "an input");
    Options options(options_json, "its options", &record);
    LayerMaker maker(scope, inner, inputs, options);
    const Output output = (maker.*kMakers.at(kind))();
    options.finish();
    return output;
  } catch (const Error& error) {
    throw error.within(text_of("layer ", in_quotes(name), " (", kind, ")"));
  }
}

}  // namespace ongrad
