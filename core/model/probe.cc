#include "model/probe.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/random.h"
#include "onnx/ports.h"
#include "program/checks.h"

namespace ongrad {
namespace {

/// The batch is any free first axis, and any other axis of the same name.
Tensor random_batch(const Model& model, Output input, int64_t rows, int64_t free_size) {
  Strings own;
  Strings batch_symbols;
  for (const onnx::PortDraft& port : model.document().draft.graph.inputs) {
    const Strings symbols = onnx::dimension_symbols(port);
    if (!symbols.empty() && !symbols[0].empty()) batch_symbols.push_back(symbols[0]);
    if (port.name == input.name()) own = symbols;
  }
  DeclaredType type = input.type();
  for (size_t axis = 0; type.shape && axis < type.shape->size(); ++axis) {
    const bool is_batch = axis == 0 || (axis < own.size() && std::ranges::count(batch_symbols, own[axis]) > 0);
    if (is_batch && (*type.shape)[axis] == kUnknownDim) (*type.shape)[axis] = rows;
  }
  return random_input(type, free_size, input.operation->id);
}

TensorType traced_type(const Model& model, Output tensor, int64_t rows, int64_t free_size) {
  Program program;
  Tracer tracer(model.graph(), program, TrainingMode::inference());
  const std::vector<bool> is_needed = model.graph().upstream_of({tensor});
  for (const Output input : model.inputs()) {
    if (!is_needed[input.operation->id]) continue;
    const Tensor sample = random_batch(model, input, rows, free_size);
    tracer.feed(input, program.parameter(sample.type(), sample));
  }
  return tracer.trace({tensor}).front().type();
}

/// Up to the first node that refuses its inputs.
ByTensor<TensorType> traced_types(const Model& model, int64_t rows, int64_t free_size) {
  Program program;
  Tracer tracer(model.graph(), program, TrainingMode::inference());
  std::vector<bool> is_reached(model.graph().operations().size());
  Operations reached;
  for (const Operation* operation : model.document().operations) {
    const auto is_known = [&](Output input) { return !input || is_reached[input.operation->id]; };
    bool can_run =
        std::ranges::all_of(operation->inputs, is_known) && std::ranges::all_of(operation->captures, is_known);
    visit_nested(*operation, [&](const Operation& each) { can_run &= each.unsupported.empty(); });
    try {
      if (can_run && operation->kind == Operation::Kind::kInput) {
        const Tensor sample = random_batch(model, operation->output(), rows, free_size);
        tracer.feed(operation->output(), program.parameter(sample.type(), sample));
      }
    } catch (const Error&) {
      can_run = false;
    }
    is_reached[operation->id] = can_run;
    if (can_run) reached.push_back(operation);
  }
  try {
    tracer.trace({}, reached);
  } catch (const Error&) {
    std::erase_if(reached, [&](const Operation* operation) { return !tracer.is_traced(*operation); });
  }
  ByTensor<TensorType> types;
  for (const Operation* operation : reached) {
    for (int i = 0; i < operation->output_count(); ++i) {
      if (const Value value = tracer.value_of(operation->output(i))) types[operation->output(i)] = value.type();
    }
  }
  return types;
}

DeclaredType common_type(TensorType type, const Shape& other) {
  if (other.size() != type.shape.size()) return {type.dtype, std::nullopt};
  for (size_t axis = 0; axis < other.size(); ++axis) {
    if (other[axis] != type.shape[axis]) type.shape[axis] = kUnknownDim;
  }
  return {type.dtype, type.shape};
}

}  // namespace

ByTensor<DeclaredType> probed_types(const Model& model) {
  ByTensor<DeclaredType> types;
  const auto has_type = [&](Output output) { return types.contains(output); };
  for (const int64_t free_size : kTrialSizes) {
    const ByTensor<TensorType> larger = traced_types(model, 3, 2 * free_size);
    for (const auto& [tensor, type] : traced_types(model, 2, free_size)) {
      if (larger.contains(tensor)) types[tensor] = common_type(type, larger.at(tensor).shape);
    }
    if (std::ranges::all_of(model.outputs(), has_type)) break;
  }
  return types;
}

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
  return converted(numbers, computing_dtype(type.dtype));
}

DeclaredType probed_type(const Model& model, Output tensor) {
  for (const int64_t free_size : kTrialSizes) {
    try {
      const TensorType type = traced_type(model, tensor, 2, free_size);
      return common_type(type, traced_type(model, tensor, 3, 2 * free_size).shape);
    } catch (const Error&) {
      if (free_size == kTrialSizes.back()) throw;
    }
  }
  return {};
}

void require_same_outputs(Model& original, Model& edited) {
  for (const int64_t free_size : kTrialSizes) {
    NamedTensors feeds;
    NamedTensors expected;
    try {
      for (const Output input : original.inputs())
        feeds.push_back({input.name(), random_batch(original, input, 2, free_size)});
      expected = original.run(feeds);
    } catch (const Error&) {
      continue;
    }
    const NamedTensors actual = edited.run(feeds);
    for (size_t i = 0; i < expected.size(); ++i) {
      const auto& [name, value] = expected[i];
      require(value.dtype() == DType::kString || is_close(actual.at(i).tensor, converted(value, DType::kFloat64)),
              "output ", in_quotes(name), " would change");
    }
    return;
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
