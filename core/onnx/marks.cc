#include "onnx/marks.h"

#include <algorithm>
#include <array>

#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

constexpr std::array<std::string_view, 6> kTexts{
    "", "ongrad:weight", "ongrad:constant", "ongrad:classes", "ongrad:lora", "ongrad:lora:transposed"};

}  // namespace

void set_mark(TensorDraft& tensor, Mark mark) {
  write_bytes(tensor.unparsed, tensor_field::kDocString, kTexts[static_cast<size_t>(mark)]);
}

std::unordered_map<std::string, Mark> marks_in(const GraphDraft& graph) {
  std::unordered_map<std::string, Mark> marks;
  visit_stored(graph, [&](const std::string& name, const TensorDraft& tensor) {
    const auto* const text =
        std::find(kTexts.begin() + 1, kTexts.end(), nested(tensor.unparsed, tensor_field::kDocString));
    if (text != kTexts.end()) marks[name] = static_cast<Mark>(text - kTexts.begin());
  });
  return marks;
}

}  // namespace ongrad::onnx
