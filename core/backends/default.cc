// Which back end a program gets unless it names one.
#include "backends/cpu/backend.h"

namespace ongrad {

const Backend& default_backend(DType precision) { return cpu_backend(precision); }
const Target& default_target() { return default_backend(); }

}  // namespace ongrad
