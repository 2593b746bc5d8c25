// The operators of ai.onnx.ml on numbers: scalers, imputers and linear models.
#include "ops/machine_learning.h"

#include <cmath>
#include <numbers>

#include "base/strings.h"
#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "primitives/softmax.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value features_of(const Node& node) {
  return cast(node.input(0), node.input(0).dtype() == DType::kFloat64 ? DType::kFloat64 : DType::kFloat32);
}

/// A list attribute with one number, or one for each feature of x.
template <class List>
Value per_feature(const Node& node, std::string_view name, Value x) {
  require(node.find<List>(name) != nullptr, "attribute ", name, " is missing");
  return broadcast_to(cast(node.program().constant(numbers_of(node.get<List>(name))), x.dtype()), x.shape());
}

Value lower_scaler(Node& node) {
  Value x = features_of(node);
  if (node.find<Floats>("offset") != nullptr) x = x - per_feature<Floats>(node, "offset", x);
  return cast(node.find<Floats>("scale") != nullptr ? x * per_feature<Floats>(node, "scale", x) : x, DType::kFloat32);
}

Value lower_normalizer(Node& node) {
  const Value x = features_of(node);
  const auto order = static_cast<int64_t>(node.choice("norm"));
  if (order == 1 && is_softmax_of_rows(x)) return cast(x, DType::kFloat32);  // So that a loss still finds the softmax.
  const Value length = order == 0 ? reduce_max(x, {-1}) : norm(x, {-1}, order);
  return cast(x / select(equal(length, 0), 1, length), DType::kFloat32);
}

Value lower_imputer(Node& node) {
  const Value x = node.input(0);
  if (!is_float(x.dtype()))
    return select(equal(x, real(node.integer("replaced_value_int64"))),
                  per_feature<Ints>(node, "imputed_value_int64s", x), x);
  const double missing = node.number("replaced_value_float");
  return select(std::isnan(missing) ? is_nan(x) : equal(x, missing),
                per_feature<Floats>(node, "imputed_value_floats", x), x);
}

/// [rows, outputs]
Value linear_scores(const Node& node) {
  const Value x = feature_rows(node, features_of(node).dtype());
  const Value coefficients = node.weight("coefficients");
  require(x.dim(1) > 0 && coefficients && coefficients.dim(0) % x.dim(1) == 0, "input X is ", node.input(0).type(),
          ", which does not suit the coefficients");
  const Value intercepts = node.weight("intercepts");
  const Value matrix = reshape(cast(coefficients, x.dtype()), {coefficients.dim(0) / x.dim(1), x.dim(1)});
  return matmul(x, swap_last_axes(matrix), intercepts && intercepts.dim(0) > 0 ? cast(intercepts, x.dtype()) : Value());
}

Value transformed_scores(const Node& node, Value scores) {
  return cast(transformed(scores, post_transform_of(node)), DType::kFloat32);
}

/// The normal distribution's quantile, by Winitzki's approximation of the inverse error function, as in ONNX Runtime.
Value probit(Value p) {
  constexpr double kShape = 0.147;
  const Value x = p * 2 - 1;
  const Value logarithm = log((1 - x) * (1 + x));
  const Value middle = logarithm / 2 + 2 / (std::numbers::pi * kShape);
  return sign(x) * sqrt(sqrt(middle * middle - logarithm / kShape) - middle) * std::numbers::sqrt2;
}

Values lower_linear_classifier(Node& node) {
  const Value labels = node.program().constant(class_labels(node, "classlabels_ints"));
  const Value scores = linear_scores(node);
  const bool has_one_score = scores.dim(1) == 1 && labels.dim(0) == 2;
  require(has_one_score || scores.dim(1) == labels.dim(0), "it has ", labels.dim(0), " labels for ", scores.dim(1),
          " scores");
  const Value winners = has_one_score ? cast(less(0, scores), DType::kInt64) : arg_max(scores, 1);
  const Value chosen = gather(labels, squeeze(winners, {1}), 0);
  if (!has_one_score) return {chosen, transformed_scores(node, scores)};
  // For one score, ONNX Runtime gives its complement too, and applies no other transform than the logistic one.
  const Value p = node.get<std::string>("post_transform") == "LOGISTIC" ? sigmoid(scores) : scores;
  return {chosen, cast(concat({1 - p, p}, 1), DType::kFloat32)};
}

Value lower_feature_vectorizer(Node& node) {
  const Shape widths = node.sizes("inputdimensions");
  require(widths.size() == node.inputs().size(), "inputdimensions is ", widths, "; expected one for each input");
  Values blocks;
  for (const Value x : node.inputs()) {
    require(x && x.rank() > 0, "an input is missing, or is a scalar");
    const Value rows = x.rank() == 1 ? unsqueeze(x, {0}) : reshape(x, {x.dim(0), x.extent(1, x.rank())});
    blocks.push_back(with_length(cast(rows, DType::kFloat32), 1, widths[blocks.size()]));
  }
  return concat(blocks, 1);
}

Value lower_zip_map(Node& node) {
  const Value x = node.input(0).rank() == 1 ? unsqueeze(node.input(0), {0}) : node.input_of_rank(0, 2);
  const int64_t count = class_labels(node, "classlabels_int64s").count();
  require(x.dim(1) == count, "input X is ", x.type(), "; expected a column for each of ", count, " labels");
  return x;
}

SchemaBuilder add_linear_model(Registry& ops, std::string_view name, std::string_view summary) {
  return with_post_transform(ops.add(name, summary, kMachineLearningDomain))
      .input("X", kNumbers)
      .weight_attribute("coefficients")
      .weight_attribute("intercepts");
}

}  // namespace

Value feature_rows(const Node& node, DType dtype) {
  return cast(node.input(0).rank() == 1 ? unsqueeze(node.input(0), {0}) : node.input_of_rank(0, 2), dtype);
}

Tensor class_labels(const Node& node, std::string_view integers) {
  const auto& names = node.list<Strings>("classlabels_strings");
  return names.empty() ? Tensor::of_ints(node.ints(integers, {})) : tensor_of_strings({std::ssize(names)}, names);
}

SchemaBuilder with_post_transform(SchemaBuilder schema) {
  return schema.attribute("post_transform", "NONE").one_of({"NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"});
}

PostTransform post_transform_of(const Node& node) { return static_cast<PostTransform>(node.choice("post_transform")); }

Value transformed(Value scores, PostTransform transform) {
  if (transform == PostTransform::kNone) return scores;
  if (transform == PostTransform::kLogistic) return sigmoid(scores);
  if (transform == PostTransform::kProbit) return probit(scores);
  return softmax(transform == PostTransform::kSoftmax ? scores : select(less(abs(scores), 1e-7), -kInfinity, scores),
                 1);
}

void add_machine_learning(Registry& ops) {
  ops.add("Scaler", "(X - offset) * scale.", kMachineLearningDomain)
      .input("X", kNumbers)
      .output("Y", kFloat32)
      .optional_attribute("offset", AttributeType::kFloats)
      .optional_attribute("scale", AttributeType::kFloats)
      .lower(lower_scaler);
  ops.add("Normalizer", "Divides each row by its MAX, or its L1 or L2 norm.", kMachineLearningDomain)
      .input("X", kNumbers)
      .output("Y", kFloat32)
      .attribute("norm", "MAX")
      .one_of({"MAX", "L1", "L2"})
      .lower(lower_normalizer);
  ops.add("Binarizer", "1 above the threshold, and 0 elsewhere.", kMachineLearningDomain)
      .input("X", kNumbers)
      .output("Y", kNumbers)
      .attribute("threshold", 0.0F)
      .lower([](Node& node) { return cast(less(node.number("threshold"), features_of(node)), node.input(0).dtype()); });
  ops.add("Imputer", "Replaces missing values.", kMachineLearningDomain)
      .input("X", kNumbers)
      .output("Y", kNumbers)
      .optional_attribute("imputed_value_floats", AttributeType::kFloats)
      .optional_attribute("imputed_value_int64s", AttributeType::kInts)
      .attribute("replaced_value_float", 0.0F)
      .attribute("replaced_value_int64", 0)
      .lower(lower_imputer);
  ops.add("ArrayFeatureExtractor", "The columns of X that Y lists.", kMachineLearningDomain)
      .input("X", kAnyType, {.use = Use::kFixture})
      .input("Y", kInt64)
      .output("Z", kAnyType)
      .lower([](Node& node) {
        return gather(node.input(0).rank() == 1 ? unsqueeze(node.input(0), {0}) : node.input(0), flatten(node.input(1)),
                      -1);
      });

  add_linear_model(ops, "LinearRegressor", "X times the coefficients, plus the intercepts. Both train.")
      .output("Y", kFloat32)
      .attribute("targets", 1)
      .lower([](Node& node) {
        const Value scores = linear_scores(node);
        require(scores.dim(1) == node.integer("targets"), "the coefficients are for ", scores.dim(1), " targets, not ",
                node.integer("targets"));
        return transformed_scores(node, scores);
      });
  add_linear_model(ops, "LinearClassifier", "The best label and the scores of a linear model, which trains.")
      .output("Y", kClassLabels)
      .output("Z", kFloat32)
      .optional_attribute("classlabels_ints", AttributeType::kInts)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .attribute("multi_class", 0)
      .only_in_files()
      .lower(lower_linear_classifier);
  ops.add("FeatureVectorizer", "Joins the inputs' columns, each input cut or padded to its width.",
          kMachineLearningDomain)
      .variadic_input("X", kNumbers)
      .output("Y", kFloat32)
      .required_attribute("inputdimensions", AttributeType::kInts)
      .only_in_files()
      .lower(lower_feature_vectorizer);

  ops.add("ZipMap", "The matrix itself, whose columns are in the order of the labels.", kMachineLearningDomain)
      .input("X", kFloat32)
      .output("Z", kFloat32)
      .optional_attribute("classlabels_int64s", AttributeType::kInts)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .only_in_files()
      .lower(lower_zip_map);
}

}  // namespace ongrad
