#include "graph/ports.h"

#include <algorithm>

#include "base/error.h"
#include "primitives/elementwise.h"
#include "primitives/sequences.h"

namespace ongrad {
namespace {

bool is_map(Output input) { return input.type().key_dtype != DType{}; }

std::string item_name(const std::string& name, size_t index) { return text_of(name, "[", index, "]"); }

const Tensor* feed_named(const NamedTensors& feeds, const std::string& name) {
  const auto found = std::ranges::find(feeds, name, &NamedTensor::name);
  return found != feeds.end() ? &found->tensor : nullptr;
}

std::string names_text(const Outputs& inputs) {
  Strings names;
  for (const Output input : inputs) {
    names.push_back(input.name() + (input.type().is_sequence ? "[i]" : is_map(input) ? "[keys]" : ""));
    if (is_map(input)) names.push_back(input.name() + "[values]");
  }
  return quoted_list(names);
}

size_t append_container(Output input, const NamedTensors& feeds, std::vector<const Tensor*>& arguments) {
  std::vector<const Tensor*> items;
  if (is_map(input)) {
    for (const char* part : {"[keys]", "[values]"})
      require(items.emplace_back(feed_named(feeds, input.name() + part)) != nullptr, "input ",
              in_quotes(input.name() + part), " is missing");
  } else if (input.type().is_sequence) {
    while (const Tensor* item = feed_named(feeds, item_name(input.name(), items.size()))) items.push_back(item);
  } else if (const Tensor* item = feed_named(feeds, input.name())) {
    items.push_back(item);
  }
  arguments.insert(arguments.end(), items.begin(), items.end());
  return items.size();
}

}  // namespace

bool is_container(Output input) {
  return input.operation->kind == Operation::Kind::kInput &&
         (input.type().is_sequence || input.type().is_optional || is_map(input));
}

void append_feeds(const Outputs& inputs, const Outputs& defaults, const NamedTensors& feeds, FeedLayout& layout,
                  std::vector<const Tensor*>& arguments) {
  layout.item_counts.clear();
  layout.defaults.clear();
  if (feeds.size() == 1 && feeds[0].name.empty()) {
    if (inputs.size() != 1 || is_container(inputs[0]))
      fail(ErrorCode::kInvalidArgument, "the array needs a name, since the model's inputs are ", names_text(inputs));
    arguments.push_back(&feeds[0].tensor);
    return;
  }
  size_t used = 0;
  Output missing;
  for (const Output input : inputs) {
    if (is_container(input)) {
      used += layout.item_counts.emplace_back(append_container(input, feeds, arguments));
    } else if (arguments.emplace_back(feed_named(feeds, input.name())) != nullptr) {
      ++used;
    } else if (!missing) {
      missing = input;
    }
  }
  for (size_t i = 0; i < defaults.size(); ++i) {
    const Tensor* given = feed_named(feeds, defaults[i].name());
    if (given == nullptr) continue;
    layout.defaults.push_back(i);
    arguments.push_back(given);
    ++used;
  }
  for (size_t i = 0; used < feeds.size() && i < feeds.size(); ++i) {
    if (std::ranges::count(arguments, &feeds[i].tensor) > 0) continue;
    fail(ErrorCode::kUnknownName, "the model has no input ", in_quotes(feeds[i].name), "; its inputs are ",
         names_text(inputs));
  }
  if (missing)
    fail(ErrorCode::kInvalidArgument, missing.operation->description(), " is missing; expected ", missing.type());
}

Outputs feed_arguments(Tracer& tracer, Trace& trace, Arguments arguments, const Outputs& fed, const Outputs& defaults,
                       const FeedLayout& layout) {
  auto item_count = layout.item_counts.begin();
  for (const Output tensor : fed) {
    const std::string subject = tensor.operation->description();
    Value value = is_container(tensor) ? Value() : add_argument(trace, arguments, subject);
    const size_t count = is_container(tensor) ? *item_count++ : 0;
    if (is_container(tensor) && is_map(tensor)) {
      const Value keys =
          conform(add_argument(trace, arguments, subject), {tensor.type().key_dtype, std::nullopt}, subject);
      value = map_of(keys, conform(add_argument(trace, arguments, subject), tensor.type(), subject));
    } else if (is_container(tensor)) {
      Values items(count);
      for (Value& item : items) item = conform(add_argument(trace, arguments, subject), tensor.type(), subject);
      const bool is_absent = items.empty() && tensor.type().is_optional;
      value = is_absent                   ? nothing(trace.program)
              : tensor.type().is_sequence ? sequence_of(trace.program, items)
                                          : items[0];
    }
    tracer.feed(tensor, value);
  }
  Outputs replaced;
  for (const size_t position : layout.defaults) {
    const Output tensor = replaced.emplace_back(defaults[position]);
    tracer.feed(tensor, add_argument(trace, arguments, "input " + in_quotes(tensor.name())));
  }
  return replaced;
}

FlatOutputs flattened(const Outputs& outputs, const Values& values) {
  FlatOutputs flat;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].dtype() == DType::kNothing) continue;
    if (values[i].dtype() == DType::kMap)
      fail(ErrorCode::kUnsupported, "output ", in_quotes(outputs[i].name()), " is a map");
    const bool is_sequence = values[i].dtype() == DType::kSequence;
    const std::span<const Value> items = is_sequence ? items_of(values[i]) : std::span(&values[i], 1);
    for (size_t index = 0; index < items.size(); ++index) {
      flat.names.push_back(is_sequence ? item_name(outputs[i].name(), index) : outputs[i].name());
      flat.values.push_back(
          is_sub_byte(items[index].dtype()) ? cast(items[index], exchanged_dtype(items[index].dtype())) : items[index]);
    }
  }
  return flat;
}

}  // namespace ongrad
