// Forests of decision trees. They are fixed: nothing in them trains, and no gradient passes through them.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <tuple>

#include "base/limits.h"
#include "ops/families.h"
#include "ops/machine_learning.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/searching.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// In the order of TreeEnsemble's codes.
enum class Test { kAtMost, kLess, kAtLeast, kGreater, kEqual, kUnequal, kMember, kLeaf };
enum class Aggregate { kAverage, kSum, kMin, kMax };

struct TreeNode {
  Test test = Test::kLeaf;
  int64_t feature = 0;
  double threshold = 0;
  bool passes_missing = false;
  int64_t if_true = 0, if_false = 0;
  std::vector<double> members = {};
  std::vector<std::pair<int64_t, double>> votes = {};  // of a leaf: a target and its weight

  bool passes(double x) const {
    if (passes_missing && std::isnan(x)) return true;
    if (test == Test::kMember) return std::ranges::count(members, x) > 0;
    if (test == Test::kAtMost || test == Test::kLess) return test == Test::kLess ? x < threshold : x <= threshold;
    if (test == Test::kAtLeast || test == Test::kGreater)
      return test == Test::kGreater ? x > threshold : x >= threshold;
    return (x == threshold) == (test == Test::kEqual);
  }
};

struct Forest {
  std::vector<TreeNode> nodes;
  Ints roots;
  int64_t targets = 0;
  Aggregate aggregate = Aggregate::kSum;

  /// A walk could otherwise read outside its row, or never end.
  void check(int64_t features) const {
    Ints parents(nodes.size());
    const auto is_node = [&](int64_t index) { return index >= 0 && index < std::ssize(nodes); };
    require(std::ranges::all_of(roots, is_node), "the root of a tree is missing");
    for (const TreeNode& node : nodes) {
      for (const auto& [target, weight] : node.votes)
        require(target >= 0 && target < targets, "a leaf is for target ", target, " of ", targets);
      if (node.test == Test::kLeaf) continue;
      require(node.feature >= 0 && node.feature < features, "a tree reads feature ", node.feature, " of ", features);
      require(is_node(node.if_true) && is_node(node.if_false), "a branch leads to no node");
      for (const int64_t child : {node.if_true, node.if_false}) ++parents[child];
    }
    Ints reached = axis_range(0, std::ssize(nodes));
    std::erase_if(reached, [&](int64_t index) { return parents[index] > 0; });
    for (size_t next = 0; next < reached.size(); ++next) {
      const TreeNode& node = nodes[reached[next]];
      for (const int64_t child : {node.if_true, node.if_false}) {
        if (node.test != Test::kLeaf && --parents[child] == 0) reached.push_back(child);
      }
    }
    require(reached.size() == nodes.size(), "the branches of a tree form a cycle");
  }

  void score(const double* row, std::span<double> scores) const {
    const bool adds = aggregate == Aggregate::kSum || aggregate == Aggregate::kAverage;
    std::ranges::fill(scores, adds ? 0 : NAN);  // which fmin and fmax pass over
    for (const int64_t root : roots) {
      const TreeNode* node = &nodes[root];
      while (node->test != Test::kLeaf)
        node = &nodes[node->passes(row[node->feature]) ? node->if_true : node->if_false];
      for (const auto& [target, weight] : node->votes) {
        double& score = scores[target];
        score = adds                           ? score + weight
                : aggregate == Aggregate::kMin ? std::fmin(score, weight)
                                               : std::fmax(score, weight);
      }
    }
    for (double& score : scores) {
      if (aggregate == Aggregate::kAverage) score /= real(std::ssize(roots));
      if (!adds && std::isnan(score)) score = 0;
    }
  }
};

/// [rows, targets], in float64.
Value forest_scores(const Node& node, Forest forest) {
  const Value x = feature_rows(node, DType::kFloat64);
  forest.check(x.dim(1));
  const Shape shape{x.dim(0), forest.targets};
  return host_loop(
      {x}, {DType::kFloat64, shape},
      [forest = std::make_shared<const Forest>(std::move(forest)), shape, width = x.dim(1)](const KernelCall& call) {
        call.for_each_range(shape[0], std::ssize(forest->roots) * 64, [&](int64_t begin, int64_t end) {
          for (int64_t row = begin; row < end; ++row)
            forest->score(call.operand<double>(0) + row * width,
                          std::span(call.operand<double>(1) + row * shape[1], shape[1]));
        });
      });
}

/// Of an attribute that is a tensor or a list of floats, or of the tensor "<name>_as_tensor".
std::vector<double> real_list(const Node& node, const std::string& name) {
  const auto* tensor =
      node.find<Tensor>(name) != nullptr ? node.find<Tensor>(name) : node.find<Tensor>(name + "_as_tensor");
  if (tensor == nullptr) return {node.list<Floats>(name).begin(), node.list<Floats>(name).end()};
  const Tensor wide = converted(*tensor, DType::kFloat64);
  return {wide.data<double>(), wide.data<double>() + wide.count()};
}

const Ints& list_of_length(const Node& node, const std::string& name, size_t length) {
  const auto& list = node.list<Ints>(name);
  require(list.size() == length, name, " has ", list.size(), " numbers; expected ", length);
  return list;
}

/// With no links between them yet.
std::vector<TreeNode> tree_nodes(const Node& node, const std::string& thresholds_name, size_t count) {
  const std::vector<double> thresholds = real_list(node, thresholds_name);
  require(thresholds.size() == count, thresholds_name, " has ", thresholds.size(), " numbers; expected ", count);
  const Ints& features = list_of_length(node, "nodes_featureids", count);
  const auto& missing = node.list<Ints>("nodes_missing_value_tracks_true");
  std::vector<TreeNode> nodes;
  for (size_t i = 0; i < count; ++i)
    nodes.push_back({Test::kLeaf, features[i], thresholds[i], i < missing.size() && missing[i] != 0});
  return nodes;
}

/// The older operators name each node by its tree and a number. `votes` starts the names of the leaves' attributes.
Forest numbered_forest(const Node& node, const std::string& votes, int64_t targets) {
  constexpr std::array<std::string_view, 8> kModes{"BRANCH_LEQ", "BRANCH_LT",  "BRANCH_GTE", "BRANCH_GT",
                                                   "BRANCH_EQ",  "BRANCH_NEQ", "",           "LEAF"};
  const auto& modes = node.list<Strings>("nodes_modes");
  Forest forest{tree_nodes(node, "nodes_values", modes.size()), {}, targets};
  const Ints& trees = list_of_length(node, "nodes_treeids", modes.size());
  const Ints& ids = list_of_length(node, "nodes_nodeids", modes.size());
  std::map<std::pair<int64_t, int64_t>, int64_t> indices;
  std::map<int64_t, bool> has_root;
  for (int64_t i = 0; i < std::ssize(modes); ++i) {
    require(indices.try_emplace({trees[i], ids[i]}, i).second, "tree ", trees[i], " has node ", ids[i], " twice");
    if (!std::exchange(has_root[trees[i]], true)) forest.roots.push_back(i);
  }
  const auto index_of = [&](int64_t tree, int64_t id) {
    require(indices.contains({tree, id}), "tree ", tree, " has no node ", id);
    return indices[{tree, id}];
  };
  const Ints& if_true = list_of_length(node, "nodes_truenodeids", modes.size());
  const Ints& if_false = list_of_length(node, "nodes_falsenodeids", modes.size());
  for (size_t i = 0; i < modes.size(); ++i) {
    const auto* const mode = std::ranges::find(kModes, modes[i]);
    require(mode != kModes.end() && !mode->empty(), "a node has the unknown mode ", in_quotes(modes[i]));
    TreeNode& each = forest.nodes[i];
    each.test = static_cast<Test>(mode - kModes.begin());
    if (each.test != Test::kLeaf)
      std::tie(each.if_true, each.if_false) =
          std::pair(index_of(trees[i], if_true[i]), index_of(trees[i], if_false[i]));
  }
  const std::vector<double> weights = real_list(node, votes + "weights");
  const Ints& leaf_trees = list_of_length(node, votes + "treeids", weights.size());
  const Ints& leaves = list_of_length(node, votes + "nodeids", weights.size());
  const Ints& leaf_targets = list_of_length(node, votes + "ids", weights.size());
  for (size_t i = 0; i < weights.size(); ++i)
    forest.nodes[index_of(leaf_trees[i], leaves[i])].votes.emplace_back(leaf_targets[i], weights[i]);
  return forest;
}

Value plus_base_values(const Node& node, Value scores) {
  const std::vector<double> base = real_list(node, "base_values");
  if (base.empty()) return scores;
  return scores +
         broadcast_to(node.program().constant(Tensor::copy_of({DType::kFloat64, {std::ssize(base)}}, base.data())),
                      scores.shape());
}

Value lower_tree_regressor(Node& node) {
  Forest forest = numbered_forest(node, "target_", count_attribute(node, "n_targets"));
  forest.aggregate = static_cast<Aggregate>(node.choice("aggregate_function"));
  return cast(transformed(plus_base_values(node, forest_scores(node, std::move(forest))), post_transform_of(node)),
              DType::kFloat32);
}

/// For two classes, converters list the second one's score alone, as that of class 0. It is a probability if no weight
/// is negative, and otherwise a margin.
Value with_first_class(const Node& node, Value second) {
  const auto is_negative = [](double weight) { return weight < 0; };
  const bool is_margin = post_transform_of(node) == PostTransform::kLogistic ||
                         std::ranges::any_of(real_list(node, "class_weights"), is_negative);
  return concat({is_margin ? -second : 1 - second, second}, 1);
}

Values lower_tree_classifier(Node& node) {
  const Value labels = node.program().constant(class_labels(node, "classlabels_int64s"));
  const auto& ids = node.list<Ints>("class_ids");
  const bool has_one_score =
      labels.dim(0) == 2 && std::ranges::count(ids, 0) == std::ssize(ids) && real_list(node, "base_values").size() < 2;
  Value scores =
      plus_base_values(node, forest_scores(node, numbered_forest(node, "class_", has_one_score ? 1 : labels.dim(0))));
  PostTransform transform = post_transform_of(node);
  if (has_one_score) scores = with_first_class(node, scores);
  if (has_one_score && transform != PostTransform::kLogistic && transform != PostTransform::kProbit)
    transform = PostTransform::kNone;
  return {gather(labels, squeeze(arg_max(scores, 1), {1}), 0), cast(transformed(scores, transform), DType::kFloat32)};
}

int64_t code_up_to(const Node& node, std::string_view name, int64_t last) {
  require(node.integer(name) >= 0 && node.integer(name) <= last, name, " is ", node.integer(name), "; expected 0 to ",
          last);
  return node.integer(name);
}

/// Its leaves follow its branching nodes.
Value lower_tree_ensemble(Node& node) {
  const Ints modes = node.get<Tensor>("nodes_modes").to_ints();
  const int64_t count = std::ssize(modes);
  Forest forest{tree_nodes(node, "nodes_splits", count), node.get<Ints>("tree_roots"),
                count_attribute(node, "n_targets"), static_cast<Aggregate>(code_up_to(node, "aggregate_function", 3))};
  const std::vector<double> members = real_list(node, "membership_values");
  auto member = members.begin();
  for (int64_t i = 0; i < count; ++i) {
    const auto child = [&](const std::string& side) {
      const int64_t index =
          std::clamp<int64_t>(list_of_length(node, "nodes_" + side + "nodeids", count)[i], -1, kMaxElements);
      return list_of_length(node, "nodes_" + side + "leafs", count)[i] != 0 && index >= 0 ? count + index : index;
    };
    require(modes[i] >= 0 && modes[i] < static_cast<int64_t>(Test::kLeaf), "a node has the unknown mode ", modes[i]);
    TreeNode& each = forest.nodes[i];
    std::tie(each.test, each.if_true, each.if_false) =
        std::tuple(static_cast<Test>(modes[i]), child("true"), child("false"));
    if (each.test != Test::kMember) continue;
    const auto end = std::find_if(member, members.end(), [](double x) { return std::isnan(x); });
    each.members.assign(member, end);
    member = end == members.end() ? end : end + 1;
  }
  const std::vector<double> weights = real_list(node, "leaf_weights");
  const Ints& targets = list_of_length(node, "leaf_targetids", weights.size());
  for (size_t i = 0; i < weights.size(); ++i) forest.nodes.emplace_back().votes = {{targets[i], weights[i]}};
  const auto transform = static_cast<PostTransform>(code_up_to(node, "post_transform", 4));
  return cast(transformed(forest_scores(node, std::move(forest)), transform), node.input(0).dtype());
}

SchemaBuilder with_attributes(SchemaBuilder schema, AttributeType type, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) schema.optional_attribute(name, type);
  return schema;
}

SchemaBuilder add_forest(Registry& ops, std::string_view name, std::string_view summary) {
  return with_attributes(
      ops.add(name, summary, kMachineLearningDomain).without_gradient().only_in_files(), AttributeType::kInts,
      {"nodes_falsenodeids", "nodes_featureids", "nodes_missing_value_tracks_true", "nodes_truenodeids"});
}

SchemaBuilder add_numbered_forest(Registry& ops, std::string_view name, std::string_view summary) {
  SchemaBuilder schema = with_post_transform(add_forest(ops, name, summary)).input("X", kNumbers);
  with_attributes(schema, AttributeType::kInts, {"nodes_nodeids", "nodes_treeids"});
  with_attributes(schema, AttributeType::kFloats, {"base_values", "nodes_hitrates", "nodes_values"});
  with_attributes(schema, AttributeType::kTensor,
                  {"base_values_as_tensor", "nodes_hitrates_as_tensor", "nodes_values_as_tensor"});
  return schema.optional_attribute("nodes_modes", AttributeType::kStrings);
}

}  // namespace

void add_trees(Registry& ops) {
  with_attributes(add_numbered_forest(ops, "TreeEnsembleRegressor", "Combines the leaves that each row reaches."),
                  AttributeType::kInts, {"target_ids", "target_nodeids", "target_treeids"})
      .output("Y", kFloat32)
      .optional_attribute("target_weights", AttributeType::kFloats)
      .optional_attribute("target_weights_as_tensor", AttributeType::kTensor)
      .attribute("n_targets", 1)
      .attribute("aggregate_function", "SUM")
      .one_of({"AVERAGE", "SUM", "MIN", "MAX"})
      .lower(lower_tree_regressor);

  with_attributes(add_numbered_forest(ops, "TreeEnsembleClassifier", "The best label and the scores of a forest."),
                  AttributeType::kInts, {"class_ids", "class_nodeids", "class_treeids", "classlabels_int64s"})
      .output("Y", kClassLabels)
      .output("Z", kFloat32)
      .optional_attribute("class_weights", AttributeType::kFloats)
      .optional_attribute("class_weights_as_tensor", AttributeType::kTensor)
      .optional_attribute("classlabels_strings", AttributeType::kStrings)
      .lower(lower_tree_classifier);

  const SchemaBuilder ensemble =
      with_attributes(add_forest(ops, "TreeEnsemble", "The newer form of TreeEnsembleRegressor."), AttributeType::kInts,
                      {"leaf_targetids", "nodes_falseleafs", "nodes_trueleafs"});
  with_attributes(ensemble, AttributeType::kTensor,
                  {"leaf_weights", "membership_values", "nodes_hitrates", "nodes_splits"})
      .input("X", kFloats)
      .output("Y", kFloats)
      .required_attribute("nodes_modes", AttributeType::kTensor)
      .required_attribute("tree_roots", AttributeType::kInts)
      .attribute("n_targets", 1)
      .attribute("aggregate_function", 1)
      .attribute("post_transform", 0)
      .lower(lower_tree_ensemble);
}

}  // namespace ongrad
