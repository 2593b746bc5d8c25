// The operators of ai.onnx.ml that scikit-learn's linear models and perceptrons need.
#include <cmath>

#include "base/strings.h"
#include "ops/families.h"
#include "program/assembly.h"
#include "program/indexing.h"
#include "program/matmul.h"
#include "program/program.h"
#include "program/reductions.h"
#include "program/searching.h"
#include "program/softmax.h"

namespace ongrad {
namespace {

constexpr std::string_view kDomain = "ai.onnx.ml";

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
  const auto order = static_cast<int64_t>(node.choice("norm", {"MAX", "L1", "L2"}));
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
  const Value x = node.input(0).rank() == 1 ? unsqueeze(features_of(node), {0}) : features_of(node);
  const Value coefficients = node.weight("coefficients");
  require(x.rank() == 2 && x.dim(1) > 0 && coefficients && coefficients.dim(0) % x.dim(1) == 0, "input X is ",
          node.input(0).type(), ", which does not suit the coefficients");
  const Value intercepts = node.weight("intercepts");
  const Value matrix = reshape(cast(coefficients, x.dtype()), {coefficients.dim(0) / x.dim(1), x.dim(1)});
  return matmul(x, swap_last_axes(matrix), intercepts && intercepts.dim(0) > 0 ? cast(intercepts, x.dtype()) : Value());
}

Value transformed(const Node& node, Value scores) {
  const size_t kind = node.choice("post_transform", {"NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"});
  if (kind == 4) fail(ErrorCode::kUnsupported, "the post_transform PROBIT is not supported");
  if (kind == 3) scores = select(less(abs(scores), 1e-7), -kInfinity, scores);
  return cast(kind == 0 ? scores : kind == 2 ? sigmoid(scores) : softmax(scores, 1), DType::kFloat32);
}

Tensor class_labels(const Node& node, std::string_view integers) {
  const auto* names = node.find<Strings>("classlabels_strings");
  if (names != nullptr && !names->empty()) return tensor_of_strings({std::ssize(*names)}, *names);
  return Tensor::of_ints(node.ints(integers, {}));
}

Values lower_linear_classifier(Node& node) {
  const Value labels = node.program().constant(class_labels(node, "classlabels_ints"));
  const Value scores = linear_scores(node);
  const bool has_one_score = scores.dim(1) == 1 && labels.dim(0) == 2;
  require(has_one_score || scores.dim(1) == labels.dim(0), "it has ", labels.dim(0), " labels for ", scores.dim(1),
          " scores");
  const Value winners = has_one_score ? cast(less(0, scores), DType::kInt64) : arg_max(scores, 1);
  const Value chosen = gather(labels, squeeze(winners, {1}), 0);
  if (!has_one_score) return {chosen, transformed(node, scores)};
  // For one score, ONNX Runtime gives its complement too, and applies no other transform than the logistic one.
  const Value p = node.get<std::string>("post_transform") == "LOGISTIC" ? sigmoid(scores) : scores;
  return {chosen, cast(concat({1 - p, p}, 1), DType::kFloat32)};
}

Value lower_zip_map(Node& node) {
  const Value x = node.input(0).rank() == 1 ? unsqueeze(node.input(0), {0}) : node.input_of_rank(0, 2);
  const int64_t count = class_labels(node, "classlabels_int64s").count();
  require(x.dim(1) == count, "input X is ", x.type(), "; expected a column for each of ", count, " labels");
  return x;
}

SchemaBuilder add_linear_model(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary, kDomain)
      .input("X", kNumbers)
      .weight_attribute("coefficients")
      .weight_attribute("intercepts")
      .attribute("post_transform", "NONE");
}

}  // namespace

void add_machine_learning(Registry& ops) {
  ops.add("Scaler", "(X - offset) * scale.", kDomain)
      .input("X", kNumbers)
      .output("Y", kFloat32)
      .optional_attribute("offset", AttributeType::kFloats)
      .optional_attribute("scale", AttributeType::kFloats)
      .lower(lower_scaler);
  ops.add("Normalizer", "Divides each row by its MAX, or its L1 or L2 norm.", kDomain)
      .input("X", kNumbers)
      .output("Y", kFloat32)
      .attribute("norm", "MAX")
      .lower(lower_normalizer);
  ops.add("Binarizer", "1 above the threshold, and 0 elsewhere.", kDomain)
      .input("X", kNumbers)
      .output("Y", kNumbers)
      .attribute("threshold", 0.0F)
      .lower([](Node& node) { return cast(less(node.number("threshold"), features_of(node)), node.input(0).dtype()); });
  ops.add("Imputer", "Replaces missing values.", kDomain)
      .input("X", kNumbers)
      .output("Y", kNumbers)
      .optional_attribute("imputed_value_floats", AttributeType::kFloats)
      .optional_attribute("imputed_value_int64s", AttributeType::kInts)
      .attribute("replaced_value_float", 0.0F)
      .attribute("replaced_value_int64", 0)
      .lower(lower_imputer);
  ops.add("ArrayFeatureExtractor", "The columns of X that Y lists.", kDomain)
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
        return transformed(node, scores);
      });
  add_linear_model(ops, "LinearClassifier", "The best label and the scores of a linear model, which trains.")
      .output("Y", {"labels", dtype_bits({DType::kInt64, DType::kString})})
      .output("Z", kFloat32)
      .optional_attribute("classlabels_ints", AttributeType::kInts)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .attribute("multi_class", 0)
      .only_in_files()
      .lower(lower_linear_classifier);
  ops.add("ZipMap", "The matrix itself, whose columns are in the order of the labels.", kDomain)
      .input("X", kFloat32)
      .output("Z", kFloat32)
      .optional_attribute("classlabels_int64s", AttributeType::kInts)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .only_in_files()
      .lower(lower_zip_map);
}

}  // namespace ongrad
