// Which instruction set the float32 kernels use.
#pragma once

#include <string_view>
#include <vector>

#include "base/dtype.h"

namespace ongrad {

enum class Isa { kReference, kSse, kAvx2, kAvx512, kNeon };

std::string_view name_of(Isa isa);

/// Those that this processor runs, from the reference path to the fastest.
std::vector<Isa> available_isas();

/// The one that ONGRAD_ISA names, or else the fastest.
Isa active_isa();

/// Affects kernels that are prepared from now on.
void set_active_isa(Isa isa);

enum class Support { kNone, kNative, kEmulated };

/// For the active instruction set.
Support bfloat16_support();
/// For tests. It affects the slowest tuned instruction set, which every processor has.
void set_emulates_bfloat16(bool emulates);

/// Whether kernels for `dtype` take the tuned path.
inline bool is_tuned(DType dtype) { return dtype == DType::kFloat32 && active_isa() != Isa::kReference; }

}  // namespace ongrad
