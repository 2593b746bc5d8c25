// Support vector machines, and the distances that they and nearest neighbours use. The machines are fixed: nothing in
// them trains, and no gradient passes through them.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>

#include "ops/families.h"
#include "ops/machine_learning.h"
#include "primitives/assembly.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Between the rows of two matrices. In float64, since the terms cancel.
Value squared_distances(Value a, Value b) {
  a = cast(a, DType::kFloat64);
  b = swap_last_axes(cast(b, DType::kFloat64));
  return relu(reduce_sum(a * a, {1}) + reduce_sum(b * b, {0}) - precise_matmul(a, b) * 2);
}

/// The first numbers of an attribute, in float64.
Value table_of(const Node& node, std::string_view name, const Shape& shape) {
  const auto& list = node.list<Floats>(name);
  require(std::ssize(list) >= element_count(shape), name, " has ", list.size(), " numbers; expected ",
          shape_text(shape));
  return cast(node.program().constant(Tensor::copy_of({DType::kFloat32, shape}, list.data())), DType::kFloat64);
}

/// [rows, count]: the rows' products with the matrix that an attribute holds.
Value products_with(const Node& node, Value x, std::string_view name, int64_t count) {
  require(std::ssize(node.list<Floats>(name)) == element_count(Shape{count, x.dim(1)}), "input X is ",
          node.input(0).type(), ", which does not suit the ", name);
  return precise_matmul(x, swap_last_axes(table_of(node, name, {count, x.dim(1)})));
}

/// [rows, vectors]
Value kernel_values(const Node& node, Value x, int64_t vectors) {
  Floats settings = node.list<Floats>("kernel_params");
  settings.resize(3);
  const auto [gamma, offset, degree] = std::array<double, 3>{settings[0], settings[1], settings[2]};
  const Value products = products_with(node, x, "support_vectors", vectors);
  const size_t kind = node.choice("kernel_type");
  if (kind == 2) return exp(squared_distances(x, table_of(node, "support_vectors", {vectors, x.dim(1)})) * -gamma);
  return kind == 0 ? products : kind == 1 ? pow(products * gamma + offset, degree) : tanh(products * gamma + offset);
}

Value lower_svm_regressor(Node& node) {
  const Value x = feature_rows(node, DType::kFloat64);
  const Value features = node.flag("n_supports") ? kernel_values(node, x, count_attribute(node, "n_supports")) : x;
  const Value scores = products_with(node, features, "coefficients", 1) + table_of(node, "rho", {1});
  if (node.flag("one_class")) return cast(less(0, scores), DType::kFloat32) * 2 - 1;
  return cast(transformed(scores, post_transform_of(node)), DType::kFloat32);
}

/// [rows, pairs], in the order (0, 1), (0, 2), ... (1, 2)... A vector has a coefficient for each class but its own.
Value pairwise_margins(const Node& node, Value x, const Shape& counts) {
  const int64_t classes = std::ssize(counts);
  const int64_t vectors = std::reduce(counts.begin(), counts.end());
  const Value coefficients = swap_last_axes(table_of(node, "coefficients", {classes - 1, vectors}));
  const Value offsets = table_of(node, "rho", {classes * (classes - 1) / 2});
  const Value kernel = kernel_values(node, x, vectors);
  Values shares;
  Ints of_first;
  Ints of_second;
  for (int64_t i = 0, start = 0; i < classes; start += counts[i++]) {
    shares.push_back(precise_matmul(part(kernel, 1, start, counts[i]), part(coefficients, 0, start, counts[i])));
    for (int64_t j = i + 1; j < classes; ++j) {
      of_first.push_back(i * (classes - 1) + j - 1);
      of_second.push_back(j * (classes - 1) + i);
    }
  }
  const auto chosen = [&, all = concat(shares, 1)](const Ints& columns) {
    return gather(all, node.program().constant(Tensor::of_ints(columns)), 1);
  };
  return chosen(of_first) + chosen(of_second) + offsets;
}

using PairRule = void (*)(const double* pairs, std::span<double> classes);

Value from_pairs(Value pairs, int64_t classes, PairRule rule) {
  return host_loop(
      {pairs}, {DType::kFloat64, {pairs.dim(0), classes}}, [=, shape = pairs.shape()](const KernelCall& call) {
        for (int64_t row = 0; row < shape[0]; ++row)
          rule(call.operand<double>(0) + row * shape[1], std::span(call.operand<double>(1) + row * classes, classes));
      });
}

void count_votes(const double* margins, std::span<double> votes) {
  std::ranges::fill(votes, 0);
  for (size_t i = 0; i < votes.size(); ++i) {
    for (size_t j = i + 1; j < votes.size(); ++j) ++votes[*margins++ > 0 ? i : j];
  }
}

/// The second method of Wu, Lin and Weng (2004), which minimizes p'Qp one class at a time. It stops where LIBSVM does.
void couple_probabilities(const double* chances, std::span<double> p) {
  const size_t count = p.size();
  std::vector<std::vector<double>> q(count, std::vector<double>(count));
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = i + 1; j < count; ++j, ++chances) {
      q[i][i] += (1 - *chances) * (1 - *chances);
      q[j][j] += *chances * *chances;
      q[i][j] = q[j][i] = *chances * (*chances - 1);
    }
  }
  std::ranges::fill(p, 1 / static_cast<double>(count));
  std::vector<double> slopes(count);
  const auto objective = [&] { return std::inner_product(p.begin(), p.end(), slopes.begin(), 0.0); };
  for (int round = 0; round < 100; ++round) {
    for (size_t i = 0; i < count; ++i) slopes[i] = std::inner_product(p.begin(), p.end(), q[i].begin(), 0.0);
    const auto [least, most] = std::ranges::minmax(slopes);
    if (std::max(most - objective(), objective() - least) < 0.005 / static_cast<double>(count)) return;
    for (size_t i = 0; i < count; ++i) {
      const double step = (objective() - slopes[i]) / q[i][i];
      p[i] += step;
      for (size_t j = 0; j < count; ++j)
        std::tie(p[j], slopes[j]) = std::pair(p[j] / (1 + step), (slopes[j] + step * q[i][j]) / (1 + step));
    }
  }
}

Values lower_svm_classifier(Node& node) {
  const Value labels = node.program().constant(class_labels(node, "classlabels_ints"));
  const int64_t classes = labels.dim(0);
  const Value x = feature_rows(node, DType::kFloat64);
  const Shape counts = node.sizes("vectors_per_class");
  require(classes >= 2 && classes <= 1 << 15 && (counts.empty() || std::ssize(counts) == classes), "it has ", classes,
          " labels, and vectors for ", counts.size(), " classes");
  Value scores = counts.empty() ? products_with(node, x, "coefficients", classes) + table_of(node, "rho", {1})
                                : pairwise_margins(node, x, counts);
  const Value winners =
      gather(labels, squeeze(arg_max(counts.empty() ? scores : from_pairs(scores, classes, count_votes), 1), {1}), 0);
  if (!counts.empty() && !node.list<Floats>("prob_a").empty()) {
    const Value logits = scores * table_of(node, "prob_a", {scores.dim(1)}) + table_of(node, "prob_b", {scores.dim(1)});
    scores = from_pairs(clamp(sigmoid(-logits), 1e-7, 1 - 1e-7), classes, couple_probabilities);
  } else if (scores.dim(1) == 1) {
    scores = concat({-scores, scores}, 1);
  }
  return {winners, cast(transformed(scores, post_transform_of(node)), DType::kFloat32)};
}

SchemaBuilder add_machine(Registry& ops, std::string_view name, std::string_view summary) {
  return with_post_transform(ops.add(name, summary, kMachineLearningDomain))
      .input("X", kNumbers)
      .optional_attribute("coefficients", AttributeType::kFloats)
      .optional_attribute("kernel_params", AttributeType::kFloats)
      .attribute("kernel_type", "LINEAR")
      .one_of({"LINEAR", "POLY", "RBF", "SIGMOID"})
      .optional_attribute("rho", AttributeType::kFloats)
      .optional_attribute("support_vectors", AttributeType::kFloats)
      .without_gradient()
      .only_in_files();
}

}  // namespace

void add_support_vectors(Registry& ops) {
  add_machine(ops, "SVMRegressor", "A weighted sum of kernels, or with one_class its sign.")
      .output("Y", kFloat32)
      .attribute("n_supports", 0)
      .attribute("one_class", 0)
      .lower(lower_svm_regressor);

  add_machine(ops, "SVMClassifier", "The label that wins most pairs, and the probabilities or the pairs' margins.")
      .output("Y", kClassLabels)
      .output("Z", kFloat32)
      .optional_attribute("classlabels_ints", AttributeType::kInts)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .optional_attribute("prob_a", AttributeType::kFloats)
      .optional_attribute("prob_b", AttributeType::kFloats)
      .optional_attribute("vectors_per_class", AttributeType::kInts)
      .lower(lower_svm_classifier);

  ops.add("CDist", "The distance from each row of A to each row of B.", kMicrosoftDomain)
      .input("A", kFloats)
      .input("B", kFloats, {.use = Use::kFixture})
      .output("C", kFloats)
      .attribute("metric", "sqeuclidean")
      .one_of({"sqeuclidean", "euclidean"})
      .only_in_files()
      .lower([](Node& node) {
        const Value squares = squared_distances(node.input_of_rank(0, 2), node.input_of_rank(1, 2));
        return cast(node.choice("metric") == 0 ? squares : root(squares, 2), node.input(0).dtype());
      });
}

}  // namespace ongrad
