#include "graph/ports.h"

#include <algorithm>

#include "base/error.h"
#include "program/sequences.h"

namespace ongrad {
namespace {

bool is_container(Output input) {
  return input.operation->kind == Operation::Kind::kInput && (input.type().is_sequence || input.type().is_optional);
}

std::string item_name(const std::string& name, size_t index) { return text_of(name, "[", index, "]"); }

const Tensor* feed_named(const NamedTensors& feeds, const std::string& name) {
  const auto found = std::ranges::find(feeds, name, &NamedTensor::name);
  return found != feeds.end() ? &found->tensor : nullptr;
}

std::string names_text(const Outputs& inputs) {
  Strings names;
  for (const Output input : inputs) names.push_back(input.type().is_sequence ? input.name() + "[i]" : input.name());
  return quoted_list(names);
}

}  // namespace

size_t FeedOrder::append_container(Output input, const NamedTensors& feeds, std::vector<const Tensor*>& arguments) {
  std::vector<const Tensor*> items;
  if (input.type().is_sequence) {
    while (const Tensor* item = feed_named(feeds, item_name(input.name(), items.size()))) items.push_back(item);
  } else if (const Tensor* item = feed_named(feeds, input.name())) {
    items.push_back(item);
  }
  Tensor& count = counts_[items.size()];
  if (!count) count = Tensor::uninitialized({DType::kBool, {0, std::ssize(items)}});
  arguments.push_back(&count);
  arguments.insert(arguments.end(), items.begin(), items.end());
  return items.size();
}

void FeedOrder::append(const Outputs& inputs, const NamedTensors& feeds, std::vector<const Tensor*>& arguments) {
  if (feeds.size() == 1 && feeds[0].name.empty()) {
    if (inputs.size() == 1 && !is_container(inputs[0])) return arguments.push_back(&feeds[0].tensor);
    fail(ErrorCode::kInvalidArgument, "the array needs a name, since the model's inputs are ", names_text(inputs));
  }
  size_t used = 0;
  Output missing;
  for (const Output input : inputs) {
    if (is_container(input)) {
      used += append_container(input, feeds, arguments);
    } else if (arguments.emplace_back(feed_named(feeds, input.name())) != nullptr) {
      ++used;
    } else if (!missing) {
      missing = input;
    }
  }
  for (size_t i = 0; used < feeds.size() && i < feeds.size(); ++i) {
    if (std::ranges::count(arguments, &feeds[i].tensor) > 0) continue;
    fail(ErrorCode::kUnknownName, "the model has no input ", in_quotes(feeds[i].name), "; its inputs are ",
         names_text(inputs));
  }
  if (missing)
    fail(ErrorCode::kInvalidArgument, missing.operation->description(), " is missing; expected ", missing.type());
}

void feed_arguments(Tracer& tracer, Trace& trace, Runner::Arguments arguments, const Outputs& fed) {
  for (const Output tensor : fed) {
    const std::string subject = tensor.operation->description();
    Value value = add_argument(trace, arguments, subject);
    if (is_container(tensor)) {
      Values items(value.dim(1));
      for (Value& item : items) item = conform(add_argument(trace, arguments, subject), tensor.type(), subject);
      const bool is_absent = items.empty() && tensor.type().is_optional;
      value = is_absent                   ? nothing(trace.program)
              : tensor.type().is_sequence ? sequence_of(trace.program, items)
                                          : items[0];
    }
    tracer.feed(tensor, value);
  }
}

FlatOutputs flattened(const Outputs& outputs, const Values& values) {
  FlatOutputs flat;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].dtype() == DType::kNothing) continue;
    const bool is_sequence = values[i].dtype() == DType::kSequence;
    const Values items = is_sequence ? items_of(values[i]) : Values{values[i]};
    for (size_t index = 0; index < items.size(); ++index) {
      flat.names.push_back(is_sequence ? item_name(outputs[i].name(), index) : outputs[i].name());
      flat.values.push_back(items[index]);
    }
  }
  return flat;
}

}  // namespace ongrad
