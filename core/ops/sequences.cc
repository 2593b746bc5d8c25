// Operators on sequences and optionals.
#include "primitives/sequences.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"
#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/narrowing.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// From 0 to `last`, which is also the default. A negative one counts from the end.
int64_t position_of(const Node& node, size_t index, int64_t last) {
  const int64_t count = std::ssize(items_of(node.input(0)));
  const int64_t given = node.input(index) ? integer_input(node, index) : last;
  require(given >= -count && given <= last && last >= 0, "position ", given, " is out of range for a sequence of ",
          count);
  return given < 0 ? given + count : given;
}

Values copied_items(const Node& node) { return {items_of(node.input(0)).begin(), items_of(node.input(0)).end()}; }

Value lower_insert(Node& node) {
  const int64_t count = node.input(0).dim(0);
  const int64_t position = position_of(node, 2, count);
  if (position == count) return appended(node.input(0), node.given()[1]);
  Values items = copied_items(node);
  items.insert(items.begin() + position, node.given()[1]);
  return sequence_of(node.program(), std::move(items));
}

Value lower_erase(Node& node) {
  Values items = copied_items(node);
  items.erase(items.begin() + position_of(node, 1, std::ssize(items) - 1));
  return sequence_of(node.program(), std::move(items));
}

Value lower_at(Node& node) {
  const std::span<const Value> items = items_of(node.input(0));
  return items[position_of(node, 1, std::ssize(items) - 1)];
}

Value lower_concat(Node& node) {
  Values items = copied_items(node);
  require(!items.empty(), "the sequence is empty");
  const DType dtype = items[0].dtype();
  for (Value& item : items) item = widened(item);
  return narrowed(node.flag("new_axis") ? stack(items, node.integer("axis")) : concat(items, node.integer("axis")),
                  dtype);
}

Value lower_split_to_sequence(Node& node) {
  const Value x = node.input(0);
  const int64_t axis = node.integer("axis");
  const int64_t total = x.dim(axis);
  Shape sizes = node.input(1) ? node.sizes("split") : Shape{1};
  if (!node.input(1) || node.input(1).rank() == 0) {
    const int64_t size = sizes[0];
    require(size > 0 && total / size <= kMaxOutputs, "it cannot split ", total, " into parts of ", size);
    sizes.assign(total / size, size);
    if (total % size != 0) sizes.push_back(total % size);
  }
  require(std::reduce(sizes.begin(), sizes.end()) == total, "split is ", sizes, "; expected sizes that add up to ",
          total);
  Values items;
  int64_t start = 0;
  for (const int64_t size : sizes) {
    const Value item = part(x, axis, std::exchange(start, start + size), size);
    items.push_back(
        narrowed(node.input(1) || node.flag("keepdims") ? item : squeeze(item, {axis}), node.given()[0].dtype()));
  }
  return sequence_of(node.program(), items);
}

bool holds_something(const Node& node) { return node.input(0) && node.input(0).dtype() != DType::kNothing; }

void add_optionals(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary) {
    return ops.add(name, summary).since(15).only_in_files();
  };
  add("Optional", "An optional that holds the input, or nothing.")
      .optional_input("input", kAnyValue)
      .output("output", kAnyValue)
      .optional_attribute("type", AttributeType::kOther)
      .lower([](Node& node) { return node.input(0) ? node.given()[0] : nothing(node.program()); });
  add("OptionalHasElement", "Whether an optional holds something.")
      .optional_input("input", kAnyValue, {.use = Use::kSetting})
      .output("output", kBool)
      .lower([](Node& node) { return node.program().scalar(DType::kBool, holds_something(node) ? 1 : 0); });
  add("OptionalGetElement", "What an optional holds.")
      .input("input", kAnyValue)
      .output("output", kAnyValue)
      .lower([](Node& node) {
        require(holds_something(node), "the optional is empty");
        return node.given()[0];
      });
}

}  // namespace

void add_sequences(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary) {
    return ops.add(name, summary).since(11).only_in_files();
  };
  const auto add_reader = [&](std::string_view name, std::string_view summary) {
    return add(name, summary).input("input_sequence", kSequence);
  };
  add("SequenceEmpty", "A sequence with no items.")
      .output("output", kSequence)
      .optional_attribute("dtype", AttributeType::kInt)
      .lower([](Node& node) { return sequence_of(node.program(), {}); });
  add("SequenceConstruct", "A sequence of the inputs.")
      .variadic_input("inputs", kAnyType)
      .output("output_sequence", kSequence)
      .lower([](Node& node) { return sequence_of(node.program(), node.given()); });
  add("SplitToSequence", "Cuts the input along an axis into a sequence.")
      .input("input", kAnyType)
      .optional_input("split", kIndices)
      .output("output_sequence", kSequence)
      .attribute("axis", 0)
      .attribute("keepdims", 1)
      .lower(lower_split_to_sequence);
  add_reader("SequenceInsert", "Adds an item at a position, or at the end.")
      .input("tensor", kAnyType)
      .optional_input("position", kIndices)
      .output("output_sequence", kSequence)
      .lower(lower_insert);
  add_reader("SequenceErase", "Removes the item at a position, or the last.")
      .optional_input("position", kIndices)
      .output("output_sequence", kSequence)
      .lower(lower_erase);
  add_reader("SequenceAt", "The item at a position.")
      .input("position", kIndices)
      .output("tensor", kAnyType)
      .lower(lower_at);
  add_reader("SequenceLength", "The number of items.").output("length", kInt64).lower([](Node& node) {
    return node.program().scalar(DType::kInt64, real(std::ssize(items_of(node.input(0)))));
  });
  add_reader("ConcatFromSequence", "Joins the items along an axis, or along a new one.")
      .output("concat_result", kAnyType)
      .required_attribute("axis", AttributeType::kInt)
      .attribute("new_axis", 0)
      .lower(lower_concat);
  add_optionals(ops);
}

}  // namespace ongrad
