// A trace takes the branch that this run takes, and unrolls each loop. Guards send other runs to other plans.
#include <algorithm>

#include "graph/tracer.h"
#include "ops/families.h"
#include "ops/registry.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/narrowing.h"
#include "primitives/sequences.h"

namespace ongrad {
namespace {

const Subgraph& body_of(const Node& node) { return *node.get<SubgraphPtr>("body"); }

Values call(const Node& node, const Subgraph& subgraph, const Values& inputs, int64_t iteration = 0) {
  return node.tracer().call(node.operation(), subgraph, inputs, iteration);
}

/// The values that one output of the body has had, along a new axis. With none, its declared type must do.
Value stacked(const Node& node, size_t output, Values steps, int64_t axis) {
  if (steps.empty()) {
    const DeclaredType& declared = body_of(node).output_types[output];
    require(is_supported(declared.dtype), "it takes no iteration, and its body declares no type for output ", output);
    Shape shape = declared.shape.value_or(Shape());
    std::ranges::replace(shape, kUnknownDim, 0);
    shape.insert(shape.begin() + normalize_axis(axis, std::ssize(shape) + 1), 0);
    return node.program().constant(Tensor::uninitialized({declared.dtype, shape}));
  }
  const DType dtype = steps[0].dtype();
  require(is_supported(dtype), "output ", output, " of its body is ", dtype, "; expected a tensor");
  for (Value& step : steps) step = widened(step);
  return narrowed(stack(steps, axis), dtype);
}

Values lower_loop(Node& node) {
  const Subgraph& body = body_of(node);
  Values carried(node.given().begin() + std::min<int64_t>(std::ssize(node.given()), 2), node.given().end());
  require(body.outputs.size() > carried.size() && std::ranges::count(carried, Value()) == 0,
          "its body must give a condition, and then each carried value");
  const int64_t most = node.input(0) ? integer_input(node, 0) : INT64_MAX;
  Value condition = node.input(1) ? node.input(1) : node.program().scalar(DType::kBool, 1);
  const bool counts_only = body.inputs.size() > 1 && origin_of(body.outputs[0]) == body.inputs[1];
  if (counts_only && is_true(condition)) node.tracer().unroll(most);
  std::vector<Values> scanned(body.outputs.size() - 1 - carried.size());
  for (int64_t iteration = 0; iteration < most && is_true(condition); ++iteration) {
    if (!counts_only) node.tracer().unroll(1);
    carried.insert(carried.begin(), {node.program().scalar(DType::kInt64, real(iteration)), condition});
    const Values results = call(node, body, carried, iteration);
    condition = results[0];
    carried.assign(results.begin() + 1, results.end() - std::ssize(scanned));
    for (size_t i = 0; i < scanned.size(); ++i) scanned[i].push_back(results[1 + carried.size() + i]);
  }
  for (const Values& steps : scanned) carried.push_back(stacked(node, 1 + carried.size(), steps, 0));
  return carried;
}

/// `path` tells the sequences of a batch apart.
Values scan(const Node& node, const Values& inputs, int64_t path) {
  const Subgraph& body = body_of(node);
  const int64_t input_count = count_attribute(node, "num_scan_inputs");
  const int64_t state_count = std::ssize(inputs) - input_count;
  const int64_t output_count = std::ssize(body.outputs) - state_count;
  require(state_count >= 0 && output_count >= 0, "num_scan_inputs does not suit its inputs and its body");
  const auto settings = [&](std::string_view name, int64_t count) {
    const Ints given = node.ints(name, Ints(count));
    require(std::ssize(given) == count, name, " is ", given, "; expected ", count, " numbers");
    return given;
  };
  const Ints axes = settings("scan_input_axes", input_count);
  const Ints is_reversed = settings(node.opset() < 9 ? "directions" : "scan_input_directions", input_count);
  const int64_t length = inputs[state_count].dim(axes[0]);
  node.tracer().unroll(length);
  Values states(inputs.begin(), inputs.begin() + state_count);
  std::vector<Values> scanned(output_count);
  for (int64_t step = 0; step < length; ++step) {
    for (int64_t i = 0; i < input_count; ++i) {
      const Value whole = inputs[state_count + i];
      require(whole.dim(axes[i]) == length, "its inputs have ", length, " and ", whole.dim(axes[i]), " steps");
      states.push_back(
          narrowed(entry(widened(whole), axes[i], is_reversed[i] != 0 ? length - 1 - step : step), whole.dtype()));
    }
    states = call(node, body, states, path * length + step);
    for (int64_t i = 0; i < output_count; ++i) scanned[i].push_back(states[state_count + i]);
    states.resize(state_count);
  }
  for (int64_t i = 0; i < output_count; ++i) {
    if (settings("scan_output_directions", output_count)[i] != 0) std::ranges::reverse(scanned[i]);
    states.push_back(stacked(node, state_count + i, scanned[i], settings("scan_output_axes", output_count)[i]));
  }
  return states;
}

/// At opset 8, everything has a batch axis, and each sequence may have its own length.
Values lower_batched_scan(Node& node) {
  const Values inputs(node.given().begin() + 1, node.given().end());
  const int64_t state_count = std::ssize(inputs) - node.integer("num_scan_inputs");
  const int64_t batch = inputs.back().dim(0);
  const int64_t longest = inputs.back().dim(1);
  node.input_of_shape(0, {batch});
  node.tracer().unroll(batch);
  const Ints lengths = node.ints("sequence_lens", Ints(batch, longest));
  std::vector<Values> rows(body_of(node).outputs.size());
  for (int64_t row = 0; row < batch; ++row) {
    Values own;
    for (const Value input : inputs) {
      const Value x = entry(widened(input), 0, row);
      own.push_back(narrowed(std::ssize(own) < state_count ? x : part(x, 0, 0, lengths[row]), input.dtype()));
    }
    const Values results = scan(node, own, row);
    for (int64_t i = 0; i < std::ssize(results); ++i)
      rows[i].push_back(i < state_count ? results[i]
                                        : narrowed(with_length(widened(results[i]), 0, longest), results[i].dtype()));
  }
  Values outputs;
  for (const Values& each : rows) outputs.push_back(stacked(node, outputs.size(), each, 0));
  return outputs;
}

Values lower_sequence_map(Node& node) {
  const size_t count = items_of(node.input(0)).size();
  std::vector<Values> results(body_of(node).outputs.size());
  for (size_t index = 0; index < count; ++index) {
    Values inputs = node.given();
    for (Value& input : inputs) {
      require(input && (input.dtype() != DType::kSequence || items_of(input).size() == count),
              "its sequences differ in length");
      if (input.dtype() == DType::kSequence) input = items_of(input)[index];
    }
    const Values outputs = call(node, body_of(node), inputs, static_cast<int64_t>(index));
    for (size_t i = 0; i < outputs.size(); ++i) results[i].push_back(outputs[i]);
  }
  Values sequences;
  for (const Values& items : results) sequences.push_back(sequence_of(node.program(), items));
  return sequences;
}

}  // namespace

const std::shared_ptr<const Schema>& function_call_schema() {
  static const std::shared_ptr<const Schema> schema = [] {
    const auto made = std::make_shared<Schema>();
    SchemaBuilder(*made)
        .variadic_output("outputs", kAnyValue)
        .required_attribute("body", AttributeType::kGraph)
        .lower([](Node& node) { return call(node, body_of(node), {}); });
    return made;
  }();
  return schema;
}

const std::shared_ptr<const Schema>& flat_if_schema() {
  static const std::shared_ptr<const Schema> schema = [] {
    const auto made = std::make_shared<Schema>();
    SchemaBuilder(*made)
        .input("cond", kBool)
        .variadic_input("results", kAnyValue)
        .variadic_output("outputs", kAnyValue);
    return made;
  }();
  return schema;
}

void add_control_flow(Registry& ops) {
  ops.add("If", "The outputs of one of two subgraphs.")
      .input("cond", kBool)
      .variadic_output("outputs", kAnyValue)
      .required_attribute("then_branch", AttributeType::kGraph)
      .required_attribute("else_branch", AttributeType::kGraph)
      .only_in_files()
      .lower([](Node& node) {
        return call(node, *node.get<SubgraphPtr>(is_true(node.input(0)) ? "then_branch" : "else_branch"), {});
      });

  ops.add("Loop", "Repeats a subgraph, at most M times and while a condition holds.")
      .optional_input("M", kInt64)
      .optional_input("cond", kBool)
      .optional_variadic_input("v_initial", kAnyValue)
      .variadic_output("v_final_and_scan_outputs", kAnyValue)
      .required_attribute("body", AttributeType::kGraph)
      .only_in_files()
      .lower(lower_loop);

  SchemaBuilder scanning = ops.add("Scan", "Runs a subgraph for each step of some inputs, and carries states along.");
  for (const char* name : {"scan_input_axes", "scan_input_directions", "scan_output_axes", "scan_output_directions"})
    scanning.optional_attribute(name, AttributeType::kInts, {.since = 9});
  scanning.since(8)
      .optional_input("sequence_lens", kInt64, {.until = 9})
      .variadic_input("initial_state_and_scan_inputs", kAnyType.named(""))
      .variadic_output("final_state_and_scan_outputs", kAnyType.named(""))
      .required_attribute("body", AttributeType::kGraph)
      .required_attribute("num_scan_inputs", AttributeType::kInt)
      .optional_attribute("directions", AttributeType::kInts, {.until = 9})
      .only_in_files()
      .lower([](Node& node) { return node.opset() < 9 ? lower_batched_scan(node) : scan(node, node.given(), 0); });

  ops.add("SequenceMap", "Runs a subgraph for each item of a sequence.")
      .since(17)
      .input("input_sequence", kSequence)
      .optional_variadic_input("additional_inputs", kAnyValue)
      .variadic_output("out_sequence", kSequence)
      .required_attribute("body", AttributeType::kGraph)
      .only_in_files()
      .lower(lower_sequence_map);
}

}  // namespace ongrad
