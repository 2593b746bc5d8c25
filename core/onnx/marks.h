// What an edit meant a stored tensor to be. It is the tensor's doc_string, so it lasts through saving.
#pragma once

#include <string>
#include <unordered_map>

#include "onnx/draft.h"

namespace ongrad::onnx {

enum class Mark {
  kNone,
  kAddedWeight,
  kAddedConstant,
  kClasses,            // the labels of the columns, in place of any that a node lists
  kAdapter,            // of a matrix that is stored [outputs, inputs]
  kTransposedAdapter,  // of one that is stored [inputs, outputs]
};

inline bool is_adapter(Mark mark) { return mark == Mark::kAdapter || mark == Mark::kTransposedAdapter; }

void set_mark(TensorDraft& tensor, Mark mark);
/// Of the graph's initializers and Constant nodes that have one, by name.
std::unordered_map<std::string, Mark> marks_in(const GraphDraft& graph);

}  // namespace ongrad::onnx
