// Where a stored tensor came from in the model that was exported. core/source fills this in, and edits carry it along.
#pragma once

#include <optional>
#include <string>

#include "graph/attribute.h"
#include "graph/source_marks.h"

namespace ongrad::onnx {

enum class Role { kUnknown, kParameter, kConstant };

/// How the tensor relates to what a PyTorch state_dict holds under its path.
enum class PathLayout { kSame, kTransposed, kFolded };

/// What kind of tensor it is, if the file did not store it by itself.
enum class Restored {
  kNo,
  kCopy,       // The exporter merged it with an equal tensor.
  kBias,       // The exporter dropped it, since it was zero.
  kBatchNorm,  // The exporter folded it into a layer.
  kParameter,  // The exporter stored only a tensor that is derived from it.
  kAdapter,    // LoRA's, of a layer that release 0.1.0 did not adapt.
};

/// The Identity node by which the TorchScript exporter gave a merged tensor its own name.
struct IdentityCopy {
  size_t position;
  std::string name, unparsed;
};

struct Provenance {
  /// Its names in the source model. The first is shown; others are tied to it, or were folded into it too.
  Strings paths = {};
  PathLayout layout = PathLayout::kSame;

  /// By the exporter's record, or by our own marks.
  Role role = Role::kUnknown;
  std::string reason = {};  // why it is a constant
  /// Whether our own marks gave the role, so that no other evidence may change it.
  bool is_marked = false;
  /// Whether our own marks say to leave it as the file has it: not split, tied or unfolded.
  bool stays_as_stored = false;
  bool has_folded_batch_norm = false;

  Restored restored = Restored::kNo;
  /// For a copy, the tensor that it was merged with. For a bias or a BatchNorm's tensor, the weights of its layer.
  std::string origin = {};
  std::optional<IdentityCopy> identity = {};
  /// The value at which a restored bias or BatchNorm's tensor changes nothing.
  double neutral = 0;
  /// The name that with_split_weights gives this copy in release 0.1.0, whose files may hold it so.
  std::string split_name = {};

  /// The tensor that it is derived from, for as long as nothing is assigned to it.
  std::string follows = {};
  Derivation derivation = Derivation::kNone;

  /// Whether the file only suggests the split or the tie, and does not prove it.
  bool is_guess = false;
};

}  // namespace ongrad::onnx
