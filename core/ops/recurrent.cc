// RNN, GRU and LSTM, as one kernel where they are of the usual kind, and otherwise unrolled.
// The input's share of every step is one matrix product.
#include <algorithm>
#include <array>
#include <cctype>

#include "base/limits.h"
#include "ops/families.h"
#include "primitives/activations.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/recurrence.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct Activation {
  std::string_view name;
  int parameters;
  double alpha, beta;
  Value (*formula)(Value x, double alpha, double beta);

  Value operator()(Value x) const { return formula(x, alpha, beta); }
};

constexpr std::array<Activation, 11> kActivations{{
    {"Relu", 0, 0, 0, [](Value x, double, double) { return relu(x); }},
    {"Tanh", 0, 0, 0, [](Value x, double, double) { return tanh(x); }},
    {"Sigmoid", 0, 0, 0, [](Value x, double, double) { return sigmoid(x); }},
    {"Softsign", 0, 0, 0, [](Value x, double, double) { return softsign(x); }},
    {"Softplus", 0, 0, 0, [](Value x, double, double) { return softplus(x); }},
    {"LeakyRelu", 1, 0.01, 0, [](Value x, double alpha, double) { return leaky_relu(x, alpha); }},
    {"ThresholdedRelu", 1, 1, 0, [](Value x, double alpha, double) { return thresholded_relu(x, alpha); }},
    {"Elu", 1, 1, 0, [](Value x, double alpha, double) { return elu(x, alpha); }},
    {"Affine", 2, 1, 0, [](Value x, double alpha, double beta) { return x * alpha + beta; }},
    {"ScaledTanh", 2, 1, 1, [](Value x, double alpha, double beta) { return tanh(x * beta) * alpha; }},
    {"HardSigmoid", 2, 0.2, 0.5, hard_sigmoid},
}};

/// Those of all directions. Each takes the next alpha and beta, if it has any.
std::vector<Activation> activations_of(const Node& node, const Strings& defaults, int64_t directions) {
  const auto list = [&]<class List>(std::string_view name, const List& fallback) {
    return node.find<List>(name) != nullptr ? node.get<List>(name) : fallback;
  };
  Strings names = list("activations", Strings());
  for (int64_t i = names.empty() ? directions : 0; i > 0; --i)
    names.insert(names.end(), defaults.begin(), defaults.end());
  require(names.size() >= defaults.size() * directions, "it has ", names.size(), " activations; expected ",
          defaults.size() * directions);
  const Floats alphas = list("activation_alpha", Floats());
  const Floats betas = list("activation_beta", Floats());
  auto alpha = alphas.begin();
  auto beta = betas.begin();
  std::vector<Activation> chosen;
  for (const std::string& name : names) {
    const auto lower = [](char letter) { return letter | 0x20; };  // std::tolower would follow the host's locale.
    const auto* const found = std::ranges::find_if(
        kActivations, [&](const Activation& each) { return std::ranges::equal(each.name, name, {}, lower, lower); });
    require(found != kActivations.end(), "unknown activation ", in_quotes(name));
    chosen.push_back(*found);
    if (found->parameters >= 1 && alpha != alphas.end()) chosen.back().alpha = *alpha++;
    if (found->parameters == 2 && beta != betas.end()) chosen.back().beta = *beta++;
  }
  return chosen;
}

/// What the steps of one direction share.
struct Cell {
  int64_t size;
  Value weights;          // [size, gates * size]
  Value bias, peepholes;  // Either may be none.
  std::vector<Activation> activations;
  std::optional<float> limit;
  bool resets_last, couples_gates;

  Value gate(Value gates, int64_t index, int64_t count = 1) const {
    return gates ? part(gates, -1, index * size, count * size) : gates;
  }

  Value activate(size_t which, Value x) const { return activations[which](limit ? clamp(x, -*limit, *limit) : x); }
};

/// From the input's share of the gates and the states, the next states. The first is the output.
using Step = Values (*)(const Cell&, Value from_input, const Values& states);

Values rnn_step(const Cell& cell, Value from_input, const Values& states) {
  return {cell.activate(0, from_input + matmul(states[0], cell.weights, cell.bias))};
}

Values gru_step(const Cell& cell, Value from_input, const Values& states) {
  const Value h = states[0];
  const auto from_state = [&](Value x, int64_t index, int64_t count) {
    return matmul(x, cell.gate(cell.weights, index, count), cell.gate(cell.bias, index, count));
  };
  const bool resets_last = cell.resets_last;
  const Value recurrent = from_state(h, 0, resets_last ? 3 : 2);
  const Value update = cell.activate(0, cell.gate(from_input, 0) + cell.gate(recurrent, 0));
  const Value reset = cell.activate(0, cell.gate(from_input, 1) + cell.gate(recurrent, 1));
  const Value candidate = cell.activate(
      1, cell.gate(from_input, 2) + (resets_last ? reset * cell.gate(recurrent, 2) : from_state(reset * h, 2, 1)));
  return {lerp(candidate, h, update)};
}

Values lstm_step(const Cell& cell, Value from_input, const Values& states) {
  const Value gates = from_input + matmul(states[0], cell.weights, cell.bias);
  const auto opening = [&](int64_t index, Value memory) {
    return cell.activate(0, cell.peepholes ? cell.gate(gates, index) + cell.gate(cell.peepholes, index) * memory
                                           : cell.gate(gates, index));
  };
  const Value input = opening(0, states[1]);
  const Value forget = cell.couples_gates ? 1 - input : opening(2, states[1]);
  const Value memory = forget * states[1] + input * cell.activate(1, cell.gate(gates, 3));
  return {opening(1, memory) * cell.activations[2](memory), memory};
}

struct Kind {
  int64_t gates;
  size_t states;
  Strings activations;
  Step step;
};

/// The outputs [steps, batch, size], and then the last states. A sequence stands still past its length.
Values run_direction(const Cell& cell, Step step, Value from_inputs, Values states, Value lengths, bool is_reversed) {
  const int64_t count = from_inputs.dim(0);
  require_within(Limit::kIterations, count, "the steps of its sequences");
  Values outputs(count);
  for (int64_t i = 0; i < count; ++i) {
    const int64_t time = is_reversed ? count - 1 - i : i;
    const Values next = step(cell, entry(from_inputs, 0, time), states);
    const Value is_active = lengths ? less(real(time), lengths) : Value();
    outputs[time] = lengths ? select(is_active, next[0], 0) : next[0];
    for (size_t k = 0; k < states.size(); ++k) states[k] = lengths ? select(is_active, next[k], states[k]) : next[k];
  }
  // As in ONNX Runtime, a sequence of no steps ends in zeros, and not in its first state.
  for (Value& state : states) state = lengths ? select(less(0, lengths), state, 0) : state;
  states.insert(states.begin(), count > 0 ? stack(outputs, 0) : cell.gate(from_inputs, 0));
  return states;
}

bool is_usual(const Cell& cell, const Kind& kind) {
  return (kind.gates == 4 ? !cell.peepholes && !cell.couples_gates : cell.resets_last) && !cell.limit &&
         std::ranges::equal(cell.activations, kind.activations, {}, &Activation::name);
}

/// None if the back end has no kernel for it.
Values run_fused(const Cell& cell, const Kind& kind, Value from_inputs, const Values& states, bool is_reversed) {
  const bool is_lstm = kind.gates == 4;
  const Recurrence recurrence{is_lstm ? CellKind::kLstm : CellKind::kGru, from_inputs.dim(0), from_inputs.dim(1),
                              cell.size, is_reversed};
  const auto unrolled = [=, step = kind.step](const Values& in) -> Values {
    Cell own = cell;
    std::tie(own.weights, own.bias) = std::pair(in[1], in[2]);
    const Values all = run_direction(own, step, in[0], is_lstm ? Values{in[3], in[4]} : Values{in[3]}, {}, is_reversed);
    return {all[0], is_lstm ? all[2] : in[4]};
  };
  const Value bias =
      cell.bias ? cell.bias : full(from_inputs.program(), {from_inputs.dtype(), {recurrence.width()}}, 0);
  const Value memory = is_lstm ? states[1] : zeros_like(states[0]);
  const ForwardSweep sweep{recurrence, unrolled};
  const Values inputs{from_inputs, cell.weights, bias, states[0], memory};
  if (!has_kernel(sweep, inputs)) return {};
  const Values& found = emit_all(sweep, inputs);
  Values results{found[0], entry(found[0], 0, is_reversed ? 0 : recurrence.steps - 1), found[1]};
  results.resize(1 + kind.states);
  return results;
}

/// The same for sequences that end early. Each runs forwards from step 0, and past its end an LSTM's gates are held so
/// that it keeps its memory.
Values run_fused(const Cell& cell, const Kind& kind, Value from_inputs, const Values& states, Value lengths,
                 bool is_reversed) {
  if (!lengths) return run_fused(cell, kind, from_inputs, states, is_reversed);
  Program& program = lengths.program();
  const int64_t batch = from_inputs.dim(1);
  const Value ends = flatten(cast(lengths, DType::kInt64));
  const Value time = iota_along(program, from_inputs.dim(0), 0, 2);
  const Value is_active = less(time, ends);
  const auto at = [&](Value x, Value times) {
    return gather(reshape(x, {x.extent(0, 2), x.dim(2)}), times * real(batch) + iota(program, batch), 0);
  };
  const auto turned = [&](Value x) { return is_reversed ? at(x, select(is_active, ends - 1 - time, time)) : x; };
  const Value is_forget_gate = equal(iota(program, kind.gates * cell.size) / real(cell.size), 2);
  const Value held = select(is_forget_gate, 1e30, program.scalar(from_inputs.dtype(), -1e30));
  Values results = run_fused(cell, kind, select(unsqueeze(is_active, {2}), turned(from_inputs), held), states, false);
  if (results.empty()) return results;
  results[1] = at(results[0], maximum(ends - 1, 0));
  results[0] = select(unsqueeze(is_active, {2}), turned(results[0]), 0);
  for (size_t k = 1; k < results.size(); ++k) results[k] = select(less(0, lengths), results[k], 0);
  return results;
}

Values lower_recurrent(Node& node, const Kind& kind) {
  node.need_shapes();
  const bool is_batch_first = node.integer("layout", 0) != 0;
  const auto swapped = [&](Value x) { return is_batch_first ? move_axis(x, 0, 1) : x; };
  const Value x = swapped(node.input_of_rank(0, 3));
  const size_t direction = node.choice("direction");
  const int64_t directions = direction == 2 ? 2 : 1;
  const int64_t size = node.input_of_rank(2, 3).dim(2);
  require(node.integer("hidden_size", size) == size, "hidden_size differs from that of R, which is ",
          node.input(2).type());
  const int64_t width = kind.gates * size;
  const Value w = node.input_of_shape(1, {directions, width, x.dim(2)});
  const Value r = node.input_of_shape(2, {directions, width, size});
  const Value biases = node.input_of_shape(3, {directions, 2 * width});
  const Value peepholes = node.input_of_shape(7, {directions, 3 * size});
  Value lengths = node.input_of_shape(4, {x.dim(1)});
  if (lengths) {
    require_each(logical_and(less_equal(0, lengths), less_equal(lengths, real(x.dim(0)))), lengths, "the length",
                 text_of("is outside 0 to ", x.dim(0)));
    lengths = unsqueeze(lengths, {1});
  }
  const std::vector<Activation> activations = activations_of(node, kind.activations, directions);
  std::vector<Values> results(1 + kind.states);
  for (int64_t d = 0; d < directions; ++d) {
    const auto bias = [&](int64_t half) { return biases ? part(entry(biases, 0, d), 0, half * width, width) : biases; };
    const auto first_activation = activations.begin() + d * std::ssize(kind.activations);
    const Cell cell{size,
                    swap_last_axes(entry(r, 0, d)),
                    bias(1),
                    peepholes ? entry(peepholes, 0, d) : peepholes,
                    {first_activation, first_activation + std::ssize(kind.activations)},
                    node.find<float>("clip") != nullptr ? std::optional(node.get<float>("clip")) : std::nullopt,
                    node.integer("linear_before_reset", 0) != 0,
                    node.integer("input_forget", 0) != 0};
    Values states;
    for (size_t k = 0; k < kind.states; ++k) {
      const Value given = node.input_of_shape(
          5 + k, is_batch_first ? Shape{x.dim(1), directions, size} : Shape{directions, x.dim(1), size});
      states.push_back(given ? entry(swapped(given), 0, d) : full(node.program(), {x.dtype(), {x.dim(1), size}}, 0));
    }
    const Value from_inputs = matmul(x, swap_last_axes(entry(w, 0, d)), bias(0));
    const bool is_reversed = direction == 1 || d == 1;
    Values own = is_usual(cell, kind) ? run_fused(cell, kind, from_inputs, states, lengths, is_reversed) : Values();
    if (own.empty()) own = run_direction(cell, kind.step, from_inputs, states, lengths, is_reversed);
    for (size_t k = 0; k < own.size(); ++k) results[k].push_back(own[k]);
  }
  Values outputs{is_batch_first ? move_axis(stack(results[0], 1), 2, 0) : stack(results[0], 1)};
  for (size_t k = 1; k < results.size(); ++k) outputs.push_back(swapped(stack(results[k], 0)));
  return outputs;
}

SchemaBuilder add_layer(Registry& ops, std::string_view name, std::string_view summary, const Kind& kind) {
  constexpr ArgumentTraits kParameter{.use = Use::kParameter};
  SchemaBuilder schema = ops.add(name, summary);
  schema.input("X", kFloats)
      .input("W", kFloats, kParameter)
      .input("R", kFloats, kParameter)
      .optional_input("B", kFloats, kParameter)
      .optional_input("sequence_lens", kInt32)
      .optional_input("initial_h", kFloats)
      .optional_output("Y", kFloats)
      .optional_output("Y_h", kFloats)
      .optional_attribute("activation_alpha", AttributeType::kFloats)
      .optional_attribute("activation_beta", AttributeType::kFloats)
      .optional_attribute("activations", AttributeType::kStrings)
      .optional_attribute("clip", AttributeType::kFloat)
      .attribute("direction", "forward")
      .one_of({"forward", "reverse", "bidirectional"})
      .optional_attribute("hidden_size", AttributeType::kInt)
      .attribute("output_sequence", 0, {.until = 7})
      .attribute("layout", 0, {.since = 14})
      .lower([kind](Node& node) { return lower_recurrent(node, kind); });
  return schema;
}

}  // namespace

void add_recurrent(Registry& ops) {
  add_layer(ops, "RNN", "A plain recurrent layer.", {1, 1, {"Tanh"}, rnn_step});
  add_layer(ops, "GRU", "A layer of gated recurrent units. Its gates are update, reset and hidden.",
            {3, 1, {"Sigmoid", "Tanh"}, gru_step})
      .attribute("linear_before_reset", 0);
  add_layer(ops, "LSTM", "A long short-term memory layer. Its gates are input, output, forget and cell.",
            {4, 2, {"Sigmoid", "Tanh", "Tanh"}, lstm_step})
      .optional_input("initial_c", kFloats)
      .optional_input("P", kFloats, {.use = Use::kParameter})
      .optional_output("Y_c", kFloats)
      .attribute("input_forget", 0);
}

}  // namespace ongrad
