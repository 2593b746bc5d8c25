// People mean to train the model that they exported, and an exporter renames, merges, copies, folds and drops things.
// Recovery undoes that in the draft, before it is linked, and saving does it again wherever that means the same.
// docs/source-model.md lists what is recovered, and from which evidence.
#pragma once

#include <vector>

#include "onnx/document.h"
#include "source/weights.h"

namespace ongrad::source {

/// For a draft that was just decoded. Edits keep what it found, and do not recover again.
onnx::ModelDraft recovered(onnx::ModelDraft draft);

/// What to save of a model, whose derived tensors must be up to date. It shares unchanged tensors with the document.
onnx::ModelDraft file_form(const onnx::Document& document, const std::vector<StoredTensor>& stored);

}  // namespace ongrad::source
