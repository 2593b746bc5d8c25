// The back end for the host's processor. Its kernels are those of the instruction set that is active when a plan is
// made.
#pragma once

#include "plan/backend.h"

namespace ongrad {

const Backend& cpu_backend(DType precision);

}  // namespace ongrad
