// The model is traced twice, side by side: for one of the file's batches, and for several. Where a node that gets
// several still has a size of the one in it, that size is made to grow with the input.
#include "edits/free_batch.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <exception>
#include <numeric>

#include "base/error.h"
#include "base/random.h"
#include "edits/branches.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "graph/schema.h"
#include "model/inputs.h"
#include "model/probe.h"
#include "onnx/ports.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/narrowing.h"
#include "program/evaluator.h"

namespace ongrad {
namespace {

constexpr int64_t kBatches = 3;

Ints list_with(int64_t length, int64_t others, int64_t position, int64_t number) {
  Ints list(length, others);
  list.at(position) = number;
  return list;
}

/// The batch lies in this axis. If that joins several, `outer` is the product of those that come before the batch.
struct BatchPlace {
  int64_t axis = -1;
  int64_t outer = 1;
};

/// Thrown where the model's opset is too old for the nodes that it needs.
struct NeedsRange {};

/// Which axis of each input has the batch, or -1 for an input that all samples share.
struct BatchGuess {
  int64_t size;
  ByTensor<int64_t> axes;
};

class BatchFreeing {
 public:
  BatchFreeing(const Model& model, const NamedTensors& trial, const BatchGuess& guess)
      : model_(model), editor_(model), batch_size_(guess.size) {
    for (int64_t run = 0; run < kBatches; ++run)
      singles_.emplace_back(model.graph(), program_, TrainingMode::inference());
    for (const Output input : model.inputs())
      feed(input, std::ranges::find(trial, input.name(), &NamedTensor::name)->tensor, guess.axes.at(input));
    for (Tracer& single : singles_) single.trace(model.outputs());
  }

  std::shared_ptr<Model> run() && {
    const std::vector<bool> is_live = model_.graph().upstream_of(model_.outputs());
    const std::deque<Operation>& operations = model_.graph().operations();
    std::vector<bool> is_taken;
    for (const Operation& operation : operations) is_taken.push_back(singles_[0].is_traced(operation));
    for (const Operation& operation : operations) {
      if (!is_live[operation.id] || operation.kind == Operation::Kind::kInput) continue;
      is_taken[operation.id] ? follow(operation) : follow_other_branch(operation);
    }
    for (onnx::PortDraft& port : editor_.graph().inputs) free(port);
    for (onnx::PortDraft& port : editor_.graph().outputs) free(port);
    const std::shared_ptr<Model> nested = with_nested_branches(std::move(editor_).finish());
    std::shared_ptr<Model> freed = without_inner_sizes(*nested);
    for (const int64_t count : {kBatches * batch_size_, int64_t{1}}) verify(*freed, count);
    return freed;
  }

 private:
  /// What subgraphs declare may hold the batch in any axis.
  std::shared_ptr<Model> without_inner_sizes(const Model& model) const {
    Editor editor(model);
    onnx::visit_graphs(editor.graph(), [&](onnx::GraphDraft& graph) {
      graph.value_infos.clear();
      if (&graph == &editor.graph()) return;
      for (std::vector<onnx::PortDraft>* ports : {&graph.inputs, &graph.outputs}) {
        for (onnx::PortDraft& port : *ports) {
          const Shape shape = onnx::type_of(port).shape.value_or(Shape());
          for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
            if (shape[axis] > 0 && shape[axis] % batch_size_ == 0) free_dimension(port, axis, "");
          }
        }
      }
    });
    return std::move(editor).finish();
  }

  Value single(Output tensor) const { return singles_[0].value_of(tensor); }
  const Tensor& computed(Value value) { return program_.evaluator().evaluate(widened(value)); }
  BatchPlace& place(Output tensor) { return places_[tensor]; }

  void feed(Output input, const Tensor& trial, int64_t axis) {
    Shape shape = trial.shape();
    if (axis >= 0) shape[axis] = batch_size_;
    if (axis >= 0 && !first_input_) first_input_ = input;
    Values parts;
    for (Tracer& single : singles_) {
      const Tensor sample =
          axis < 0 ? trial : random_input(input.type().dtype, shape, random_key(input.operation->id, parts.size()));
      // One value for a shared input, so that what follows from it alone is seen to be the same.
      single.feed(
          input, parts.emplace_back(axis < 0 && !parts.empty() ? parts[0] : program_.parameter(sample.type(), sample)));
    }
    const Value whole = axis >= 0 ? concat(parts, axis) : parts[0];
    fed_[input.operation->id] = whole;
    several_.give(input, axis >= 0 ? narrowed(whole, input.type().dtype) : single(input));
    place(input).axis = axis;
  }

  void free(onnx::PortDraft& port) {
    const Output tensor = model_.graph().find(port.name);
    if (place(tensor).axis >= 0)
      free_dimension(port, place(tensor).axis,
                     single(tensor).dim(place(tensor).axis) == batch_size_ ? "batch" : port.name + "_rows");
  }

  /// Where the batch of `data` comes to lie when that is reshaped.
  BatchPlace place_after_reshape(Output data, const Shape& shape) {
    const int64_t before = single(data).extent(0, place(data).axis) * place(data).outer;
    BatchPlace best;
    int64_t leading = 1;
    for (int64_t axis = 0; axis < std::ssize(shape) && leading > 0; leading *= shape[axis++]) {
      if (before % leading != 0 || leading * shape[axis] % (before * batch_size_) != 0) continue;
      if (shape[axis] == batch_size_) return {axis, 1};
      // A batch of 1 also fits at the start of the next axis, but is seldom meant to join the features.
      if (best.axis < 0 || axis + 1 < std::ssize(shape)) best = {axis, before / leading};
    }
    return best;
  }

  std::string constant(const std::string& wanted, const Ints& numbers) {
    return editor_.add_constant(wanted, Tensor::of_ints(numbers));
  }

  /// The number of rows that the model is fed, as a list of one.
  const std::string& rows() {
    if (rows_.empty())
      rows_ = editor_.add(
          "Gather", {editor_.add("Shape", {first_input_.name()}), constant("first_axis", {place(first_input_).axis})});
    return rows_;
  }

  /// A list of ones, but for the number of rows at `axis`.
  const std::string& repeats(int64_t rank, int64_t axis) {
    std::string& name = repeats_[{rank, axis}];
    if (name.empty()) {
      const std::string one_or_rows = editor_.add("Concat", {constant("one", {1}), rows()}, {{"axis", int64_t{0}}});
      name = editor_.add("Gather", {one_or_rows, constant("batch_axis", list_with(rank, 0, axis, 1))});
    }
    return name;
  }

  /// What the first sample has of a tensor that holds something for each.
  std::string first_sample(Output tensor, int64_t axis) {
    if (batch_size_ == 1) return tensor.name();
    Ints positions(single(tensor).dim(axis) / batch_size_);
    std::iota(positions.begin(), positions.end(), 0);
    return editor_.add("Gather", {tensor.name(), constant("first_sample", positions)}, {{"axis", axis}});
  }

  void replace_input(const Operation& operation, size_t index, const std::string& name) {
    editor_.node_that_made(std::ranges::max(operation.output_names)).inputs[index] = name;  // Any but an empty one.
  }

  void grow_size(const Operation& operation, Values& inputs, size_t index, int64_t axis) {
    const int64_t rank = inputs[index].dim(0);
    inputs[index] = inputs[index] * program_.constant(Tensor::of_ints(list_with(rank, 1, axis, kBatches)));
    std::string sizes = editor_.add("Mul", {operation.inputs[index].name(), repeats(rank, axis)});
    if (batch_size_ > 1)
      sizes = editor_.add("Div", {sizes, constant("exported_batch_size", list_with(rank, 1, axis, batch_size_))});
    replace_input(operation, index, sizes);
  }

  /// Every sample gets the first one's part, so that they train the same numbers.
  void repeat(const Operation& operation, Values& inputs, size_t index, int64_t axis) {
    const std::string first = first_sample(operation.inputs[index], axis);
    replace_input(operation, index, editor_.add("Tile", {first, repeats(inputs[index].rank(), axis)}));
    inputs[index] = narrowed(concat(Values(kBatches, widened(inputs[index])), axis), inputs[index].dtype());
  }

  /// For indices that were folded from a count over the batch, by which each sample looks up its own data.
  void count_rows_anew(const Operation& operation, Values& inputs) {
    const Value indices = inputs[1];
    const bool has_coordinates = operation.type == "GatherND";
    const auto* setting = find_attribute<int64_t>(operation.attributes, has_coordinates ? "batch_dims" : "axis");
    if ((setting != nullptr && *setting != 0) || indices.dtype() != DType::kInt64 || indices.rank() < 2 ||
        indices.shape() != single(operation.inputs[1]).shape() || indices.dim(0) != batch_size_)
      return;
    if (editor_.opset() < kOpsetWithRange) throw NeedsRange();
    const int64_t size = single(operation.inputs[0]).dim(0);
    const Ints stride = list_with(has_coordinates ? indices.dim(-1) : 1, 0, 0, size / batch_size_);
    const Value batch_stride = program_.constant(Tensor::of_ints(stride)) * static_cast<double>(batch_size_);
    Values parts{indices};
    while (std::ssize(parts) < kBatches) parts.push_back(parts.back() + batch_stride);
    inputs[1] = concat(parts, 0);

    const auto scalar = [&](double x) { return editor_.add_constant("bound", Tensor::filled({DType::kInt64, {}}, x)); };
    const std::string count = editor_.add("Range", {scalar(0), editor_.add("Squeeze", {rows()}), scalar(1)});
    const std::string column = editor_.add("Reshape", {count, constant("column", list_with(indices.rank(), 1, 0, -1))});
    const std::string offsets = editor_.add("Mul", {column, constant("row_stride", stride)});
    replace_input(operation, 1, editor_.add("Add", {first_sample(operation.inputs[1], 0), offsets}));
  }

  /// Whether a list of sizes is the same for several batches as for one, with a plain size at `axis`.
  bool is_fixed(const Operation& operation, const Values& inputs, size_t index, int64_t axis) {
    if (index >= inputs.size() || !inputs[index] || axis < 0 || inputs[index].rank() != 1 ||
        axis >= inputs[index].dim(0))
      return false;
    const int64_t size = concrete(inputs[index]).to_ints()[axis];
    return size > 0 && size == concrete(single(operation.inputs[index])).to_ints()[axis];
  }

  void grow_sizes(const Operation& operation, Values& inputs) {
    if (inputs.size() < 2 || !inputs[0] || place(operation.inputs[0]).axis < 0) return;
    const Output data = operation.inputs[0];
    const Shape& result = single(operation.output()).shape();
    if (operation.type == "Reshape") {
      const int64_t axis = (place(operation.output()) = place_after_reshape(data, result)).axis;
      const bool follows_batch = concrete(inputs[1]).to_ints() != concrete(single(operation.inputs[1])).to_ints();
      if (!follows_batch && is_fixed(operation, inputs, 1, axis)) grow_size(operation, inputs, 1, axis);
    } else if (operation.type == "Resize" && is_fixed(operation, inputs, 3, place(data).axis)) {
      grow_size(operation, inputs, 3, place(data).axis);
    } else if ((operation.type == "Gather" || operation.type == "GatherND") && place(data).axis == 0) {
      count_rows_anew(operation, inputs);
    } else if (operation.type == "Expand") {
      const int64_t axis = place(data).axis + inputs[1].dim(0) - inputs[0].rank();
      if (is_fixed(operation, inputs, 1, axis) && single(data).dim(place(data).axis) > 1)
        grow_size(operation, inputs, 1, axis);
    }
  }

  /// For a node that refuses several batches: repeats the constants that have a row for each sample of one.
  void grow_constants(const Operation& operation, Values& inputs) {
    if (operation.type == "Expand" && place(operation.inputs[0]).axis < 0) {
      const Ints sizes = concrete(inputs[1]).to_ints();
      const Ints single_sizes = concrete(single(operation.inputs[1])).to_ints();
      const int64_t from_end = sizes.end() - std::ranges::mismatch(sizes, single_sizes).in1;
      if (from_end > 0 && from_end <= inputs[0].rank()) repeat(operation, inputs, 0, inputs[0].rank() - from_end);
    }
    const auto batched =
        std::ranges::find_if(operation.inputs, [&](Output input) { return input && place(input).axis >= 0; });
    if (batched == operation.inputs.end()) return;
    const int64_t from_end = single(*batched).rank() - place(*batched).axis;
    const int64_t size = single(*batched).dim(-from_end);
    const bool is_recurrent = operation.type == "RNN" || operation.type == "GRU" || operation.type == "LSTM";
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!inputs[i] || place(operation.inputs[i]).axis >= 0 || use_of(operation, i) == Use::kParameter) continue;
      const int64_t axis = is_recurrent && inputs[i].rank() == 1 ? 0 : inputs[i].rank() - from_end;
      if (axis >= 0 && inputs[i].shape()[axis] == size) repeat(operation, inputs, i, axis);
    }
  }

  Values lower_for_several(const Operation& operation) {
    if (operation.variable) return {single(operation.output())};
    if (operation.is_flat_if) {
      Outputs results;
      for (int i = 0; i < operation.output_count(); ++i) results.push_back(operation.output(i));
      return several_.trace(results);
    }
    Values inputs;
    for (const Output input : operation.inputs) inputs.push_back(input ? several_.value_of(input) : Value());
    grow_sizes(operation, inputs);
    try {
      return lower_node(program_, &several_, operation, inputs);
    } catch (const Error&) {
      grow_constants(operation, inputs);
      return lower_node(program_, &several_, operation, inputs);
    }
  }

  void follow(const Operation& operation) {
    try {
      const Values outputs = lower_for_several(operation);
      for (int i = 0; i < std::ssize(outputs); ++i) {
        several_.give(operation.output(i), outputs[i]);
        if (!outputs[i] || !is_supported(outputs[i].dtype())) continue;
        locate_batch(operation.output(i), outputs[i]);
        compare_with_singles(operation.output(i), outputs[i]);
      }
    } catch (const Error& error) {
      throw error.within(operation.description());
    }
  }

  /// For a node in a branch that the trial inputs do not take. It may not suit them at all, and then stays as it is.
  void follow_other_branch(const Operation& operation) {
    const auto is_followed = [&](Output input) { return !input || several_.has_value(input); };
    if (!std::ranges::all_of(operation.inputs, is_followed) || !std::ranges::all_of(operation.captures, is_followed))
      return;
    try {
      for (Tracer& single : singles_) single.trace({}, {&operation});
    } catch (const Error&) {
      return;
    }
    follow(operation);
  }

  void locate_batch(Output tensor, Value value) {
    const Operation& operation = *tensor.operation;
    Shape expected = single(tensor).shape();
    if (value.shape() == expected) {
      const auto has_batch = [&](Output input) { return input && place(input).axis >= 0; };
      require(value.is_static() || operation.is_flat_if || value == single(tensor) ||
                  std::ranges::none_of(operation.inputs, has_batch) || operation.type == "CastLike",
              "it mixes or drops the rows of a batch");
      return;
    }
    const int64_t axis = std::ranges::mismatch(expected, value.shape()).in1 - expected.begin();
    if (axis < std::ssize(expected)) expected[axis] *= kBatches;
    require(value.shape() == expected, "it gives ", value.shape(), " for ", kBatches, " batches, and ",
            single(tensor).shape(), " for one");
    if (place(tensor).axis == axis) return;
    place(tensor) = {axis, 1};
    for (const Output input : operation.inputs) {
      if (input && several_.has_value(input) && place(input).axis >= 0 &&
          single(input).dim(place(input).axis) == single(tensor).dim(axis))
        place(tensor).outer = place(input).outer;
    }
  }

  /// Outputs can hide that rows mix, as they do behind a head of zeros.
  void compare_with_singles(Output tensor, Value value) {
    if (place(tensor).axis < 0 || !is_float(value.dtype()) || value.is_static()) return;
    double expected = 0;
    for (const Tracer& each : singles_) expected += magnitude(computed(each.value_of(tensor)));
    require(std::abs(magnitude(computed(value)) - expected) <= 1e-2 * expected + 1e-2, "it mixes the rows of a batch");
  }

  /// On the first `count` samples.
  void verify(Model& freed, int64_t count) {
    const auto first = [&](Output tensor, Value all) {
      const int64_t axis = place(tensor).axis;
      return axis < 0 ? all : part(all, axis, 0, all.dim(axis) * count / (kBatches * batch_size_));
    };
    NamedTensors feeds;
    for (const Output input : model_.inputs())
      feeds.push_back({input.name(), computed(first(input, fed_.at(input.operation->id)))});
    const NamedTensors results = freed.run(feeds);
    for (const Output output : model_.outputs()) {
      const auto result = std::ranges::find(results, output.name(), &NamedTensor::name);
      if (result == results.end() || result->tensor.dtype() == DType::kString) continue;
      Values parts;
      for (const Tracer& each : singles_) parts.push_back(widened(each.value_of(output)));
      const Value expected = place(output).axis < 0 ? parts[0] : first(output, concat(parts, place(output).axis));
      require(is_close(result->tensor, computed(expected)), "output ", in_quotes(output.name()),
              " differs from that of separate runs, so the rows of a batch affect each other");
    }
  }

  const Model& model_;
  Editor editor_;
  int64_t batch_size_;
  Program program_;
  std::deque<Tracer> singles_;
  Tracer several_{model_.graph(), program_, TrainingMode::inference()};
  std::map<int, Value> fed_;
  Output first_input_;
  ByTensor<BatchPlace> places_;
  std::string rows_;
  std::map<std::pair<int64_t, int64_t>, std::string> repeats_;
};

/// The likeliest first. -1 is for an input that all samples share.
Ints possible_axes(Output input, int64_t batch_size) {
  Ints axes;
  if (declared_size(input, 0) == batch_size) axes.push_back(0);
  const bool fits_second = declared_size(input, 1) == batch_size;
  if (fits_second && declared_size(input, 2))
    axes.push_back(1);  // as in a state, a cache or a sequence with time first
  axes.push_back(-1);
  return axes;
}

/// The likeliest first. Inputs of one type, such as the caches of all layers, are taken to be alike.
void add_guesses(const Model& model, ByTensor<int64_t> known, int64_t batch_size, std::vector<BatchGuess>& guesses) {
  constexpr size_t kMostForEachLead = 8;
  std::map<std::string, Outputs> alike;
  for (const Output input : model.inputs()) {
    if (!known.contains(input)) alike[text_of(input.type())].push_back(input);
  }
  Shape counts;
  for (const auto& [type, inputs] : alike) counts.push_back(std::ssize(possible_axes(inputs[0], batch_size)));
  Shape choices(counts.size());
  for (size_t count = 0; count == 0 || (count < kMostForEachLead && next_index(choices, counts)); ++count) {
    auto choice = choices.begin();
    for (const auto& [type, inputs] : alike) {
      for (const Output input : inputs) known[input] = possible_axes(input, batch_size)[*choice];
      ++choice;
    }
    guesses.push_back({batch_size, known});
  }
}

std::vector<BatchGuess> batch_guesses(const Model& model, int64_t batch_size) {
  std::vector<BatchGuess> guesses;
  ByTensor<int64_t> known = recurrent_batch_axes(model);
  const Output leading = leading_input(model);
  const bool is_open = known.try_emplace(leading, 0).second;
  add_guesses(model, known, batch_size, guesses);
  const int64_t second = declared_size(leading, 1).value_or(kUnknownDim);
  known[leading] = 1;  // time first
  if (is_open && second != kUnknownDim && declared_size(leading, 2) && known.size() == 1)
    add_guesses(model, known, second, guesses);
  return guesses;
}

std::shared_ptr<Model> freed_at_opset(const Model& model, int opset) {
  const std::shared_ptr<Model> copy = at_opset(model, opset);
  const NamedTensors trial = trial_inputs(*copy);
  const std::shared_ptr<Model> flat = with_flat_branches(copy, Flatten::kAll);
  std::exception_ptr first_refusal;
  for (const BatchGuess& guess : batch_guesses(*flat, fixed_batch_size(*copy).value())) {
    try {
      return BatchFreeing(*flat, trial, guess).run();
    } catch (const NeedsRange&) {
      return freed_at_opset(model, kOpsetWithRange);
    } catch (const Error&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  std::rethrow_exception(first_refusal);
}

}  // namespace

std::shared_ptr<Model> with_free_batch(const Model& model) {
  if (!fixed_batch_size(model)) return model.copy();
  try {
    return freed_at_opset(model, kOpsetWithIntegerConstants);
  } catch (const Error& error) {
    throw error.within("cannot free the batch size");
  }
}

}  // namespace ongrad
