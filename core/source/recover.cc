#include "source/recover.h"

#include "source/batch_norm.h"
#include "source/own_marks.h"
#include "source/recorded.h"
#include "source/structure.h"

namespace ongrad::source {

onnx::ModelDraft recovered(onnx::ModelDraft draft) {
  const Json marks = take_own_marks(draft);
  const Exporter exporter = exporter_of(draft);
  DraftIndex index(draft);
  apply_early_marks(index, marks);

  if (const std::optional<Record> record = Record::of(draft)) {
    split_recorded_nodes(index, *record);
    attribute_recorded_tensors(index, *record);
    derive_recorded_tensors(index, *record);
    restore_recorded_nodes(index, *record);
    draft.lost_parameters = lost_parameters(draft, *record);
  }

  split_identity_copies(index, exporter);
  split_merged_tensors(index, exporter);
  find_paths_in_node_names(index);
  restore_batch_norms_by_name(index);
  mark_untrained_batch_norms(index);
  tie_transposes(index);
  mark_padding_rows(index);
  mark_straight_through(index);
  mark_drop_masks(index);

  apply_late_marks(index, marks);
  return draft;
}

}  // namespace ongrad::source
