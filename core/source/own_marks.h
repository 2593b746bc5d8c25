// What Ongrad knew of a model when it saved it, as far as the file would not show that again. It is one entry of the
// model's metadata, and the first evidence when the file is loaded. docs/source-model.md describes the format.
#pragma once

#include "base/json.h"
#include "source/draft_index.h"
#include "source/weights.h"

namespace ongrad::source {

inline constexpr std::string_view kMarksKey = "ongrad.source";

/// Removes the marks from the draft's metadata. Null if it has none, or ones that do not parse.
Json take_own_marks(onnx::ModelDraft& draft);

/// Before any other evidence: which tensors to leave as the file has them, and the columns.
void apply_early_marks(const DraftIndex& index, const Json& marks);
/// After all other evidence, which they override.
void apply_late_marks(const DraftIndex& index, const Json& marks);

/// A linked draft, with what its stored tensors are.
struct Classified {
  const onnx::Document& document;
  const std::vector<StoredTensor>& stored;
};

/// Marks in `file` what `reloaded`, which is that file loaded again, gets wrong about `model`.
void write_own_marks(onnx::ModelDraft& file, Classified model, Classified reloaded);

}  // namespace ongrad::source
