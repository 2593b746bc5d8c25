#include "model/probe.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/error.h"
#include "base/random.h"
#include "base/strings.h"
#include "model/inputs.h"
#include "onnx/ports.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

constexpr std::array<int64_t, 3> kFirstSizes{8, 64, 256};
/// What else models ask for: the heights of lines of text, the sides of pictures, and frames and clips of audio.
constexpr std::array<int64_t, 13> kOtherSizes{1, 2, 16, 32, 48, 96, 128, 224, 320, 512, 576, 1024, 16000};
constexpr int kMostTrials = 100;
constexpr int64_t kMostTrialElements = int64_t{1} << 24;
constexpr const char* kBatchGroup = "";

/// For each group of free axes that have one size.
using Sizes = std::map<std::string, int64_t>;

struct Trial {
  Sizes sizes;
  NamedTensors feeds = {};
  ByTensor<TensorType> types = {};  // up to the first node that refused its inputs
  std::optional<Error> error = {};
};

class Prober {
 public:
  Prober(const Model& model, const Outputs& wanted) : model_(model), is_needed_(model.graph().upstream_of(wanted)) {
    group_free_axes();
    best_ = example_sizes_.empty() ? searched() : tried(example_sizes_);
    for (const Output tensor : wanted) {
      if (!best_.error && !best_.types.contains(tensor)) best_.error = refusal_of(tensor);
    }
  }

  void require_success() const {
    if (!best_.error) return;
    const bool may_be_the_sizes = best_.error->code() != ErrorCode::kUnsupported && model_.example().empty();
    fail(best_.error->code(), best_.error->what(),
         may_be_the_sizes ? " (on made-up inputs; give the model a batch that it takes, with set_example)" : "");
  }

  const NamedTensors& feeds() const { return best_.feeds; }

  ByTensor<DeclaredType> types() const {
    ByTensor<DeclaredType> types;
    for (const auto& [tensor, type] : best_.types) types[tensor] = {type.dtype, type.shape};
    const auto varies = [&](const Sizes& sizes) {
      const Trial other = tried(sizes);
      if (other.types.size() < best_.types.size()) return false;
      for (auto& [tensor, type] : types) {
        if (other.types.contains(tensor)) free_what_differs(type.shape, other.types.at(tensor).shape);
      }
      return true;
    };
    Sizes all = best_.sizes;
    for (auto& [group, size] : all) size = group == kBatchGroup ? size + 1 : 2 * size;
    if (all.empty() || varies(all)) return types;
    for (const auto& [group, size] : best_.sizes) {
      // A group may be bound to another of its size, although the file does not name them alike.
      for (const int64_t other : {2 * size, size + size / 2 + 1, size + 1}) {
        Sizes alone = best_.sizes;
        Sizes together = best_.sizes;
        alone[group] = other;
        for (auto& entry : together) entry.second = entry.second == size ? other : entry.second;
        if (varies(alone) || (together != alone && varies(together))) break;
      }
    }
    return types;
  }

 private:
  static void free_what_differs(std::optional<Shape>& shape, const Shape& other) {
    if (shape && shape->size() != other.size()) shape.reset();
    for (size_t axis = 0; shape && axis < other.size(); ++axis) {
      if ((*shape)[axis] != other[axis]) (*shape)[axis] = kUnknownDim;
    }
  }

  /// None if it has none, or if an edit has changed the input.
  Tensor example_for(Output input) const {
    const auto found = std::ranges::find(model_.example(), input.name(), &NamedTensor::name);
    const std::optional<Shape>& declared = input.type().shape;
    return found != model_.example().end() && (!declared || may_equal(*declared, found->tensor.shape())) ? found->tensor
                                                                                                         : Tensor();
  }

  Shape declared_shape(Output input) const {
    const Tensor example = example_for(input);
    return input.type().shape.value_or(Shape(example ? example.shape().size() : 0, kUnknownDim));
  }

  /// The batch is one group. Other axes go by their names, or else by their positions.
  void group_free_axes() {
    ByTensor<int64_t> batch_axes = recurrent_batch_axes(model_);
    std::set<std::string> batch_symbols;
    for (const onnx::PortDraft& port : model_.document().draft.graph.inputs) {
      const Output input = model_.graph().find(port.name);
      if (input.operation->kind != Operation::Kind::kInput || !is_needed_[input.operation->id]) continue;
      Strings& symbols = groups_[input] = onnx::dimension_symbols(port);
      symbols.resize(declared_shape(input).size());
      std::ranges::replace(symbols, std::string("?"), std::string());
      if (!symbols.empty() && !symbols[batch_axes[input]].empty()) batch_symbols.insert(symbols[batch_axes[input]]);
    }
    const bool has_example =
        std::ranges::all_of(groups_, [&](const auto& entry) { return bool{example_for(entry.first)}; });
    for (auto& [input, groups] : groups_) {
      for (int64_t axis = 0; axis < std::ssize(groups); ++axis) {
        std::string& group = groups[axis];
        if (declared_shape(input)[axis] != kUnknownDim) continue;
        group = axis == batch_axes[input] || batch_symbols.contains(group) ? kBatchGroup
                : group.empty()                                            ? text_of(axis, " of ", groups.size())
                                                                           : group;
        if (has_example) {
          const int64_t size = example_for(input).shape()[axis];
          example_sizes_[group += text_of(" = ", size)] = size;
        }
        free_groups_.insert(group);
      }
    }
  }

  Tensor feed_for(Output input, const Sizes& sizes) const {
    const DeclaredType& type = input.type();
    Tensor example = example_for(input);
    require((type.shape || example) && !type.is_sequence && !type.is_optional && type.key_dtype == DType{},
            input.operation->description(), " is no tensor with a declared shape");
    Shape shape = declared_shape(input);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (shape[axis] == kUnknownDim) shape[axis] = sizes.at(groups_.at(input)[axis]);
    }
    if (example && example.shape() == shape) return example;
    require(!example_sizes_.empty() || is_known(declared_shape(input)) || element_count(shape) <= kMostTrialElements,
            input.operation->description(), " would be too large");
    return random_input(type.dtype, shape, input.operation->id);
  }

  /// It goes round the nodes that are not supported.
  Trial tried(const Sizes& sizes) const {
    Trial trial{sizes};
    Program program;
    Tracer tracer(model_.graph(), program, TrainingMode::inference());
    std::vector<bool> is_reached(is_needed_.size());
    Operations reached;
    for (const Operation* operation : model_.document().operations) {
      const auto is_at_hand = [&](Output input) { return !input || is_reached[input.operation->id]; };
      bool can_run = is_needed_[operation->id] && std::ranges::all_of(operation->inputs, is_at_hand) &&
                     std::ranges::all_of(operation->captures, is_at_hand);
      visit_nested(*operation, [&](const Operation& each) { can_run &= each.unsupported.empty(); });
      try {
        if (can_run && operation->kind == Operation::Kind::kInput) {
          const Tensor sample = feed_for(operation->output(), sizes);
          tracer.feed(operation->output(), program.parameter(sample.type(), sample));
          trial.feeds.push_back({operation->name, sample});
        }
      } catch (const Error& error) {
        trial.error = error;
        can_run = false;
      }
      is_reached[operation->id] = can_run;
      if (can_run) reached.push_back(operation);
    }
    try {
      tracer.trace({}, reached);
    } catch (const Error& error) {
      trial.error = error;
    }
    for (const Operation* operation : reached) {
      for (int i = 0; i < operation->output_count(); ++i) {
        if (tracer.has_value(operation->output(i)))
          trial.types[operation->output(i)] = tracer.value_of(operation->output(i)).type();
      }
    }
    return trial;
  }

  /// For a tensor behind a node that is not supported.
  Error refusal_of(Output tensor) const {
    try {
      Program program;
      Tracer(model_.graph(), program, TrainingMode::inference()).trace({tensor});
    } catch (const Error& error) {
      return error;
    }
    return {ErrorCode::kInvalidArgument, "nothing makes " + in_quotes(tensor.name())};
  }

  /// One size for all the groups, and then another for one group at a time, for as long as the trace gets further.
  Trial searched() const {
    std::optional<Trial> best;
    std::set<Sizes> seen;
    const auto improves = [&](const Sizes& sizes) {
      if ((best && !best->error) || std::ssize(seen) == kMostTrials || !seen.insert(sizes).second) return false;
      Trial trial = tried(sizes);
      const bool is_better = !best || !trial.error || trial.types.size() > best->types.size();
      if (is_better) best = std::move(trial);
      return is_better;
    };
    const auto all_of_size = [&](int64_t size) {
      Sizes sizes;
      for (const std::string& group : free_groups_) sizes[group] = group == kBatchGroup ? 2 : size;
      return sizes;
    };
    for (const int64_t size : kFirstSizes) improves(all_of_size(size));
    for (const int64_t size : kOtherSizes) improves(all_of_size(size));
    for (bool has_improved = true; std::exchange(has_improved, false);) {
      for (const std::string& group : free_groups_) {
        for (const int64_t size : kOtherSizes) {
          Sizes sizes = best.value().sizes;
          sizes[group] = size;
          has_improved |= improves(sizes);
        }
      }
    }
    return best.value();
  }

  const Model& model_;
  std::vector<bool> is_needed_;
  ByTensor<Strings> groups_;  // of each free axis of each input that is needed
  std::set<std::string> free_groups_;
  Sizes example_sizes_;
  Trial best_;
};

}  // namespace

Tensor random_input(DType dtype, const Shape& shape, uint64_t key) {
  const Tensor numbers = Tensor::uninitialized({DType::kFloat32, shape});
  if (dtype == DType::kString) return tensor_of_strings(shape, Strings(numbers.count(), "1"));
  for (int64_t i = 0, count = numbers.count(); i < count; ++i) {
    const float uniform = random_uniform(key, i);
    numbers.data<float>()[i] = is_float(dtype) ? 2 * uniform - 1 : uniform < 0.75F || i == 0 ? 1 : 0;
  }
  return converted(numbers, computing_dtype(dtype));
}

NamedTensors trial_inputs(const Model& model) {
  Outputs wanted = model.outputs();
  wanted.insert(wanted.end(), model.inputs().begin(), model.inputs().end());
  const Prober prober(model, wanted);
  prober.require_success();
  return prober.feeds();
}

ByTensor<DeclaredType> probed_types(const Model& model) {
  Outputs all;
  for (const Operation* operation : model.document().operations) {
    if (operation->output_count() > 0 && !operation->output().name().empty()) all.push_back(operation->output());
  }
  all.insert(all.end(), model.outputs().begin(), model.outputs().end());
  return Prober(model, all).types();
}

DeclaredType probed_type(const Model& model, Output tensor) {
  const Prober prober(model, {tensor});
  try {
    prober.require_success();
  } catch (const Error&) {
    DeclaredType declared = onnx::declared_type(model.document().draft.graph, tensor.name());
    if (!declared.shape) throw;
    return declared;
  }
  return prober.types().at(tensor);
}

void require_same_outputs(Model& original, Model& edited) {
  NamedTensors feeds;
  NamedTensors expected;
  try {
    feeds = trial_inputs(original);
    expected = original.run(feeds);
  } catch (const Error&) {
    return;
  }
  const NamedTensors actual = edited.run(feeds);
  for (size_t i = 0; i < expected.size(); ++i) {
    const auto& [name, value] = expected[i];
    require(value.dtype() == DType::kString || is_close(actual.at(i).tensor, converted(value, DType::kFloat64)),
            "output ", in_quotes(name), " would change");
  }
}

double magnitude(const Tensor& tensor) {
  double sum = 0;
  for (int64_t i = 0, count = tensor.count(); i < count; ++i) {
    if (const double x = tensor.number_at(i); std::isfinite(x)) sum += std::abs(x);
  }
  return sum;
}

bool is_close(const Tensor& actual, const Tensor& expected) {
  if (actual.shape() != expected.shape()) return false;
  const int64_t count = expected.count();
  const Tensor numbers = converted(actual, DType::kFloat64);
  const double typical = magnitude(expected) / static_cast<double>(count);
  for (int64_t i = 0; i < count; ++i) {
    const double x = numbers.number_at(i);
    const double y = expected.number_at(i);
    const double room = (is_half(actual.dtype()) ? 2e-2 : 2e-3) * (std::abs(y) + typical) + 1e-6;
    const bool agrees = std::isfinite(y) ? std::abs(x - y) <= room : x == y || (std::isnan(x) && std::isnan(y));
    if (!agrees) return false;
  }
  return true;
}

}  // namespace ongrad
