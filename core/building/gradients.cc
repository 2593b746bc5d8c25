#include "building/gradients.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {
namespace {

/// Where a gradient flows, going back from some tensors along the differentiable inputs of each operation.
class Flow {
 public:
  Flow(const Graph& graph, const Outputs& ys, const Outputs& stops) : stops_(stops.begin(), stops.end()) {
    for (const Output y : ys) readers_[y].push_back(nullptr);
    for (auto operation = graph.operations().rbegin(); operation != graph.operations().rend(); ++operation) {
      if (!passes_through(*operation)) continue;
      active_.push_back(&*operation);
      for (const Output input : differentiable_inputs(*operation)) readers_[input].push_back(&*operation);
    }
    std::ranges::reverse(active_);
  }

  bool reaches(Output tensor) const { return readers_.contains(tensor); }

  /// The results of the lookups, if the gradient reaches this variable only through Gather along axis 0.
  Outputs lookups_of(Output variable) const {
    Outputs rows;
    for (const Operation* reader : readers_.at(variable)) {
      if (reader == nullptr || reader->type != "Gather" || !variable.operation->variable) return {};
      const auto* axis = find_attribute<int64_t>(reader->attributes, "axis");
      if (axis != nullptr && normalize_axis(*axis, std::ssize(variable.type().shape.value())) != 0) return {};
      rows.insert(rows.begin(), reader->output());
    }
    return rows;
  }

  /// The tensors from which the gradient flows on to one of `sources`. Refuses an operation on the way that has none.
  OutputSet downstream_of(const Outputs& sources) const {
    OutputSet affected(sources.begin(), sources.end());
    OutputSet downstream;
    for (const Operation* operation : active_) {
      if (std::ranges::none_of(differentiable_inputs(*operation),
                               [&](Output input) { return affected.contains(input); }))
        continue;
      if (!operation->schema->has_gradient) fail(ErrorCode::kNoGradient, operation->description(), " has no gradient");
      for (int i = 0; i < operation->output_count(); ++i) {
        if (stops_.contains(operation->output(i))) continue;
        affected.insert(operation->output(i));
        downstream.insert(operation->output(i));
      }
    }
    return downstream;
  }

 private:
  bool passes_through(const Operation& operation) const {
    for (int i = 0; i < operation.output_count(); ++i) {
      if (reaches(operation.output(i)) && !stops_.contains(operation.output(i))) return true;
    }
    return false;
  }

  static Outputs differentiable_inputs(const Operation& operation) {
    Outputs tensors = operation.captures;
    for (size_t i = 0; i < operation.inputs.size(); ++i) {
      if (operation.inputs[i] && operation.schema->input_at(i, operation.opset)->is_differentiable())
        tensors.push_back(operation.inputs[i]);
    }
    std::erase_if(tensors, [](Output tensor) { return !is_float(tensor.type().dtype); });
    return tensors;
  }

  OutputSet stops_;
  ByTensor<Operations> readers_;  // null stands for the caller, who reads the ys
  Operations active_;
};

Output cast_to(const Scope& scope, Output tensor, DType dtype) {
  return tensor.type().dtype == dtype ? tensor
                                      : scope.add("Cast", {tensor}, {{"to", static_cast<int64_t>(dtype)}}).output();
}

/// The one scalar that a Gradient node needs, and the tensors at which it must stop to leave the dys alone.
struct Objective {
  Output y;
  Outputs seeds;
};

Output weighted(const Scope& scope, Output y, const Argument& given, Outputs& seeds) {
  const Output dy = scope.output_of(given, y.type().dtype, "an upstream gradient");
  const std::optional<Shape>& shape = dy.type().shape;
  const bool is_scalar = shape && shape->empty();
  require(is_float(dy.type().dtype) && (is_scalar || !shape || !y.type().shape || may_equal(*shape, *y.type().shape)),
          "the upstream gradient of ", in_quotes(y.name()), " is ", dy.type(), "; expected a scalar or ", y.type());
  // Shapes that only a run will tell must agree then: stretching either side makes a Reshape fail.
  const bool fits = is_scalar || (shape && is_known(*shape) && shape == y.type().shape);
  const auto shape_of = [&](Output tensor) { return scope.add("Shape", {tensor}).output(); };
  const auto reshaped_like = [&](Output tensor, Output like) {
    return scope.add("Reshape", {tensor, shape_of(like)}, {{"allowzero", 1}}).output();
  };
  const Output checked = fits || !shape ? dy : reshaped_like(scope.add("Expand", {dy, shape_of(y)}).output(), dy);
  // A tensor of its own, since dy itself may lie on a path that must not be cut.
  seeds.push_back(scope.add("Identity", {cast_to(scope, checked, y.type().dtype)}).output());
  const Output product = scope.add("Mul", {y, seeds.back()}).output();
  return fits ? product : reshaped_like(product, y);
}

Objective objective_of(const Scope& scope, const std::vector<GradientRequest::Target>& targets) {
  Objective objective;
  for (const auto& [y, dy] : targets) {
    Output term = dy ? weighted(scope, y, *dy, objective.seeds) : y;
    if (term.type().shape != Shape()) term = scope.add("ReduceSum", {term}, {{"keepdims", 0}}).output();
    objective.y =
        objective.y ? scope.add("Add", {objective.y, cast_to(scope, term, objective.y.type().dtype)}).output() : term;
  }
  return objective;
}

/// `zs` are the other tensors to take as independent.
const Operation& add_gradient_node(const Scope& scope, Output y, const Outputs& xs, const Outputs& zs) {
  std::vector<Argument> inputs;
  OutputSet listed;
  const auto list = [&](const Outputs& tensors) {
    Strings names;
    for (const Output tensor : tensors) {
      if (!listed.insert(tensor).second) continue;
      inputs.emplace_back(tensor);
      names.push_back(tensor.name());
    }
    return names;
  };
  Attributes attributes{{"y", y.name()}, {"xs", list(xs)}};
  if (Strings names = list(zs); !names.empty()) attributes.push_back({"zs", std::move(names)});
  return scope.add("Gradient", inputs, std::move(attributes));
}

/// A Gradient node stops at each of its xs, so one that lies downstream of another gets a node to itself.
ByTensor<Output> dense_gradients(const Scope& scope, const GradientRequest& request, const Flow& flow,
                                 const Outputs& xs) {
  const OutputSet downstream = flow.downstream_of(xs);
  std::vector<Outputs> groups(1);
  for (const Output x : OutputSet(xs.begin(), xs.end()))
    (downstream.contains(x) ? groups.emplace_back() : groups.front()).push_back(x);

  auto [y, zs] = objective_of(scope, request.targets);
  std::ranges::copy_if(request.stops, std::back_inserter(zs), [&](Output stop) { return flow.reaches(stop); });
  const Graph& graph = *scope.builder->graph();
  const std::vector<bool> needed = graph.upstream_of({y}, {}, zs);
  for (const Operation& operation : graph.operations()) {
    if (needed[operation.id] && operation.kind == Operation::Kind::kInput) zs.push_back(operation.output());
  }

  ByTensor<Output> found;
  for (const Outputs& group : groups) {
    const Operation& node = add_gradient_node(scope, y, group, zs);
    for (size_t i = 0; i < group.size(); ++i) found[group[i]] = node.output(static_cast<int>(i));
  }
  return found;
}

Gradient sparse_gradient(const Scope& scope, Output variable, const Outputs& lookups, const ByTensor<Output>& dense) {
  Shape rows = variable.type().shape.value();
  rows.front() = -1;
  std::vector<Argument> values;
  std::vector<Argument> indices;
  for (const Output lookup : lookups) {
    values.emplace_back(scope.add("Reshape", {dense.at(lookup), Tensor::of_ints(rows)}).output());
    const Output flat = scope.add("Reshape", {lookup.operation->inputs[1], Tensor::of_ints({-1})}).output();
    indices.emplace_back(cast_to(scope, flat, DType::kInt64));
  }
  return {variable, scope.add("Concat", values, {{"axis", 0}}).output(),
          scope.add("Concat", indices, {{"axis", 0}}).output()};
}

}  // namespace

std::vector<Gradient> add_gradients(const Scope& outer, const GradientRequest& request) {
  const Builder& builder = *outer.builder;
  require(!request.targets.empty(), "there is nothing to differentiate");
  Outputs ys;
  for (const GradientRequest::Target& target : request.targets) {
    builder.require_own(*ys.emplace_back(target.y).operation, "a tensor to differentiate");
    require(is_float(target.y.type().dtype), in_quotes(target.y.name()), " is ", target.y.type(),
            "; expected a float to differentiate");
  }
  for (const Output source : request.sources)
    builder.require_own(*source.operation, "a tensor to differentiate against");
  for (const Output stop : request.stops) builder.require_own(*stop.operation, "a stopped tensor");

  const Flow flow(*builder.graph(), ys, request.stops);
  const auto lookups_of = [&](Output source) {
    return request.allows_sparse && element_count(source.type().shape.value_or(Shape{0})) != 0 ? flow.lookups_of(source)
                                                                                               : Outputs();
  };
  Outputs xs;
  for (const Output source : request.sources) {
    if (!flow.reaches(source)) continue;
    const Outputs lookups = lookups_of(source);
    xs.insert(xs.end(), lookups.begin(), lookups.end());
    if (lookups.empty()) xs.push_back(source);
  }
  std::vector<Gradient> results;
  for (const Output source : request.sources) results.push_back({source, {}});
  if (xs.empty()) return results;

  const Scope scope = outer.sub_scope(outer.naming("gradients").op_name).with_op_name("");
  const auto dense = dense_gradients(scope, request, flow, xs);
  for (Gradient& result : results) {
    if (!flow.reaches(result.source)) continue;
    const Outputs lookups = lookups_of(result.source);
    result = lookups.empty() ? Gradient{result.source, dense.at(result.source)}
                             : sparse_gradient(scope, result.source, lookups, dense);
  }
  return results;
}

Output dense_gradient(const Scope& scope, const Gradient& gradient) {
  if (!gradient.indices) return gradient.values;
  // Adding rows into a table of zeros is the gradient of looking them up.
  const Output rows = scope.with_op_name("").add("Gather", {gradient.source, gradient.indices}).output();
  return add_gradients(scope, {{{rows, gradient.values}}, {gradient.source}, {}, false}).front().values;
}

}  // namespace ongrad
