// The model is traced twice, side by side: for one of the file's batches, and for several. Where a node that gets
// several still has a size of the one in it, that size is made to grow with the input.
#include "model/free_batch.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "base/random.h"
#include "graph/schema.h"
#include "model/editor.h"
#include "onnx/ports.h"
#include "program/assembly.h"
#include "program/checks.h"
#include "program/elementwise.h"
#include "program/evaluator.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

constexpr int64_t kBatches = 3;

/// Integers are 0 or 1, which suits both ids and masks.
Tensor random_input(const DeclaredType& type, int64_t free_size, uint64_t key) {
  require(type.shape && type.dtype != DType::kString && !type.is_sequence && !type.is_optional,
          "its inputs must be numbers, with a declared shape");
  Shape shape = *type.shape;
  std::ranges::replace(shape, kUnknownDim, free_size);
  const Tensor numbers = Tensor::uninitialized({DType::kFloat32, shape});
  for (int64_t i = 0, count = numbers.count(); i < count; ++i) {
    const float uniform = random_uniform(key, i);
    numbers.data<float>()[i] = is_float(type.dtype) ? 2 * uniform - 1 : uniform < 0.75F || i == 0 ? 1 : 0;
  }
  return converted(numbers, type.dtype);
}

/// The batch lies in this axis. If that joins several, `outer` is the product of those that come before the batch.
struct BatchPlace {
  int64_t axis = -1;
  int64_t outer = 1;
};

class BatchFreeing {
 public:
  BatchFreeing(const Model& model, int64_t free_size) : model_(model), editor_(model.document().draft) {
    for (int64_t run = 0; run < kBatches; ++run)
      singles_.emplace_back(model.graph(), program_, TrainingMode::inference());
    for (const Output input : model.inputs()) feed(input, free_size);
    for (Tracer& single : singles_) single.trace(model.outputs());
  }

  std::shared_ptr<Model> run() && {
    const std::vector<bool> is_live = model_.graph().upstream_of(model_.outputs());
    for (const Operation& operation : model_.graph().operations()) {
      if (is_live[operation.id] && operation.kind != Operation::Kind::kInput) follow(operation);
    }
    for (onnx::PortDraft& port : editor_.graph().inputs) free(port);
    for (onnx::PortDraft& port : editor_.graph().outputs) free(port);
    onnx::visit_graphs(editor_.graph(), [](onnx::GraphDraft& graph) { graph.value_infos.clear(); });
    std::shared_ptr<Model> freed = std::move(editor_).finish();
    verify(*freed);
    return freed;
  }

 private:
  Value single(Output tensor) const { return singles_[0].value_of(tensor); }
  BatchPlace& place(Output tensor) { return places_[{tensor.operation->id, tensor.index}]; }

  void feed(Output input, int64_t free_size) {
    const DeclaredType& type = input.type();
    const int64_t rows = type.shape && !type.shape->empty() ? type.shape->front() : kUnknownDim;
    if (!first_input_ && rows != kUnknownDim) std::tie(first_input_, batch_size_) = std::pair(input, rows);
    const bool is_batched = first_input_ && rows == batch_size_;
    Values parts;
    for (Tracer& single : singles_) {
      const Tensor sample =
          random_input(type, free_size, random_key(input.operation->id, is_batched ? parts.size() : 0));
      single.feed(input, parts.emplace_back(program_.parameter(sample.type(), sample)));
    }
    const Value whole = is_batched ? concat(parts, 0) : parts[0];
    feeds_.push_back({input.name(), program_.evaluator().evaluate(whole)});
    several_.give(input, whole);
    if (is_batched) place(input).axis = 0;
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

  /// A list of ones, but for the number of batches at `axis`: as a value, and as nodes.
  std::pair<Value, std::string> factors(int64_t rank, int64_t axis) {
    if (batch_count_.empty()) {
      const std::string rows = editor_.add("Gather", {editor_.add("Shape", {first_input_.name()}),
                                                      editor_.add_constant("first_axis", Tensor::of_ints({0}))});
      batch_count_ =
          editor_.add("Div", {rows, editor_.add_constant("exported_batch_size", Tensor::of_ints({batch_size_}))});
    }
    Ints numbers(rank, 1);
    numbers[axis] = kBatches;
    Ints choice(rank, 0);
    choice[axis] = 1;
    if (one_or_count_.empty())
      one_or_count_ = editor_.add("Concat", {editor_.add_constant("one", Tensor::of_ints({1})), batch_count_},
                                  {{"axis", int64_t{0}}});
    return {program_.constant(Tensor::of_ints(numbers)),
            editor_.add("Gather", {one_or_count_, editor_.add_constant("batch_axis", Tensor::of_ints(choice))})};
  }

  /// Passes an input of the node through Mul, for a shape, or Tile, for data.
  void grow(const Operation& operation, Values& inputs, size_t index, int64_t axis, bool is_shape) {
    const auto [numbers, name] = factors(is_shape ? inputs[index].dim(0) : inputs[index].rank(), axis);
    inputs[index] = is_shape ? inputs[index] * numbers : concat(Values(kBatches, inputs[index]), axis);
    const std::string grown = editor_.add(is_shape ? "Mul" : "Tile", {operation.inputs[index].name(), name});
    std::ranges::find(editor_.graph().nodes, operation.output_names, &onnx::NodeDraft::outputs)->inputs[index] = grown;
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
      if (is_fixed(operation, inputs, 1, axis)) grow(operation, inputs, 1, axis, true);
    } else if (operation.type == "Resize" && is_fixed(operation, inputs, 3, place(data).axis)) {
      grow(operation, inputs, 3, place(data).axis, true);
    } else if (operation.type == "Expand") {
      const int64_t axis = place(data).axis + inputs[1].dim(0) - inputs[0].rank();
      if (is_fixed(operation, inputs, 1, axis) && single(data).dim(place(data).axis) > 1)
        grow(operation, inputs, 1, axis, true);
    }
  }

  /// For a node that refuses several batches: repeats the constants that have a row for each sample of one.
  void grow_constants(const Operation& operation, Values& inputs) {
    const auto batched =
        std::ranges::find_if(operation.inputs, [&](Output input) { return input && place(input).axis >= 0; });
    if (batched == operation.inputs.end()) return;
    const int64_t from_end = single(*batched).rank() - place(*batched).axis;
    const int64_t size = single(*batched).dim(-from_end);
    const bool is_recurrent = operation.type == "RNN" || operation.type == "GRU" || operation.type == "LSTM";
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!inputs[i] || place(operation.inputs[i]).axis >= 0 || use_of(operation, i) == Use::kParameter) continue;
      const int64_t axis = is_recurrent && inputs[i].rank() == 1 ? 0 : inputs[i].rank() - from_end;
      if (axis >= 0 && inputs[i].shape()[axis] == size) grow(operation, inputs, i, axis, false);
    }
  }

  Values lower_for_several(const Operation& operation) {
    if (operation.variable) return {single(operation.output())};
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
        if (outputs[i] && is_supported(outputs[i].dtype())) locate_batch(operation.output(i), outputs[i]);
      }
    } catch (const Error& error) {
      throw error.within(operation.description());
    }
  }

  void locate_batch(Output tensor, Value value) {
    const Operation& operation = *tensor.operation;
    Shape expected = single(tensor).shape();
    if (value.shape() == expected) {
      const auto has_batch = [&](Output input) { return input && place(input).axis >= 0; };
      require(value.is_static() || value == single(tensor) || std::ranges::none_of(operation.inputs, has_batch) ||
                  operation.type == "CastLike",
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
      if (input && place(input).axis >= 0 && single(input).dim(place(input).axis) == single(tensor).dim(axis))
        place(tensor).outer = place(input).outer;
    }
  }

  void verify(Model& freed) {
    const NamedTensors results = freed.run(feeds_);
    for (const Output output : model_.outputs()) {
      const auto result = std::ranges::find(results, output.name(), &NamedTensor::name);
      if (result == results.end() || result->tensor.dtype() == DType::kString) continue;
      Values parts;
      for (const Tracer& each : singles_) parts.push_back(cast(each.value_of(output), DType::kFloat64));
      const Value expected = place(output).axis < 0 ? parts[0] : concat(parts, place(output).axis);
      const Value actual = cast(program_.constant(result->tensor), DType::kFloat64);
      const Axes all = axis_range(0, expected.rank());
      const double tolerance = is_half(result->tensor.dtype()) ? 1e-2 : 1e-3;
      const Value differs = less(reduce_max(abs(expected), all) * tolerance + 1e-6, abs(actual - expected));
      require(element_count(expected.shape()) == 0 ||
                  program_.evaluator().evaluate(reduce_max(differs, all)).number_at(0) == 0,
              "output ", in_quotes(output.name()),
              " differs from that of separate runs, so the rows of a batch affect each other");
    }
  }

  const Model& model_;
  Editor editor_;
  Program program_;
  std::deque<Tracer> singles_;
  Tracer several_{model_.graph(), program_, TrainingMode::inference()};
  NamedTensors feeds_;
  Output first_input_;
  int64_t batch_size_ = kUnknownDim;
  std::map<std::pair<int, int>, BatchPlace> places_;
  std::string batch_count_, one_or_count_;
};

/// The check needs some size for any other free dimension, and only the model knows which ones it takes.
std::unique_ptr<BatchFreeing> traced(const Model& model) {
  for (const int64_t free_size : {8, 64}) {
    try {
      return std::make_unique<BatchFreeing>(model, free_size);
    } catch (const Error&) {
      continue;
    }
  }
  return std::make_unique<BatchFreeing>(model, 256);
}

}  // namespace

std::shared_ptr<Model> with_free_batch(const Model& model) {
  const std::shared_ptr<Model> copy = Model::from_draft(model.draft());
  const auto is_fixed = [](Output input) {
    return !input.type().shape.value_or(Shape()).empty() && input.type().shape->front() != kUnknownDim;
  };
  if (std::ranges::none_of(copy->inputs(), is_fixed)) return copy;
  try {
    return std::move(*traced(*copy)).run();
  } catch (const Error& error) {
    throw error.within("cannot free the batch size");
  }
}

}  // namespace ongrad
