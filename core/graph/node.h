// What a lowering sees of the node that it turns into primitives.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "graph/graph.h"
#include "program/value.h"

namespace ongrad {

class Options;

/// How BatchNormalization and Dropout behave. Where a field is empty, they do what the file says.
struct TrainingMode {
  std::optional<bool> live_batch_norm;
  std::optional<bool> dropout;
  /// Whether a BatchNorm that was never trained is live, where neither the file nor `live_batch_norm` says so.
  bool trains_new_statistics = true;
  /// Whether an embedding's padding row gets a gradient.
  bool trains_padding = false;
  /// Whether the nodes that `follows_run` are live, where the first two fields are empty.
  bool trains_layers = true;

  static TrainingMode inference() { return {false, false}; }
  /// Reads the options "batch_norm", "dropout" and "train_padding".
  static TrainingMode from(Options& options);
  bool operator==(const TrainingMode&) const = default;
};

class Tracer;

/// What a lowering sees of the operation that it lowers. The schema's checks have passed.
class Node {
 public:
  /// With no tracer, the operation is only being built, and the program only tells its shapes.
  Node(Program& program, Tracer* tracer, const Operation& operation, Values inputs);

  Program& program() const { return program_; }
  bool is_traced() const { return tracer_ != nullptr; }
  /// Throws NotYetKnown unless it is being traced.
  Tracer& tracer() const;
  const Operation& operation() const { return operation_; }
  TrainingMode mode() const;
  int opset() const { return operation_.opset; }

  /// With float32 in place of half precision. Results get their declared dtype back by themselves.
  const Values& inputs() const { return inputs_; }
  /// None if it was left out.
  Value input(size_t index) const { return index < inputs_.size() ? inputs_[index] : Value(); }
  /// The inputs in their own dtypes, for an operator that only hands them on.
  const Values& given() const { return given_; }
  /// As declared by the schema's rules.
  DType output_dtype(int index = 0) const;
  /// For a lowering that computes with most dimensions. Throws NotYetKnown unless the inputs' shapes are known.
  void need_shapes() const;
  /// Refuses another rank or shape. A dimension of kUnknownDim fits any size.
  Value input_of_rank(size_t index, int64_t rank) const;
  Value input_of_shape(size_t index, const Shape& shape) const;
  int output_count() const { return operation_.output_count(); }
  bool has_output(int index) const { return index < output_count() && !operation_.output_names[index].empty(); }

  /// The attribute, its default, or null.
  template <class T>
  const T* find(std::string_view name) const {
    return std::get_if<T>(attribute(name));
  }

  /// For an attribute that is required or has a default.
  template <class T>
  const T& get(std::string_view name) const {
    return std::get<T>(*attribute(name));
  }

  int64_t integer(std::string_view name) const { return get<int64_t>(name); }
  bool flag(std::string_view name) const { return integer(name) != 0; }
  double number(std::string_view name) const { return get<float>(name); }
  /// For an attribute that not every opset has, or that has no default.
  int64_t integer(std::string_view name, int64_t fallback) const;
  /// Which of its schema's choices a text attribute is. Refuses any other.
  size_t choice(std::string_view name) const;
  /// Empty if it is not set.
  template <class List>
  const List& list(std::string_view name) const {
    static const List kNone;
    return find<List>(name) != nullptr ? get<List>(name) : kNone;
  }
  /// An attribute that trains, as a list. None if it is not set.
  Value weight(std::string_view name) const;

  /// A list that is an attribute at some opsets and an input at others.
  std::optional<Ints> ints(std::string_view name) const;
  Ints ints(std::string_view name, Ints fallback) const { return ints(name).value_or(std::move(fallback)); }
  /// The same for sizes, which cannot be negative. Empty if it is not given.
  Shape sizes(std::string_view name) const;

  /// float32 in [0, 1), different for each step, and for each node or else each value of its attribute "seed".
  Value noise(const Shape& shape) const;
  /// If the input is a stored tensor, a training step sets it to `update(its value)`.
  void update_statistic(size_t index, const std::function<Value(Value)>& update) const;

 private:
  const AttributeValue* attribute(std::string_view name) const;

  Program& program_;
  Tracer* tracer_;
  const Operation& operation_;
  Values given_, inputs_;
  std::vector<DType> dtypes_;
};

}  // namespace ongrad
