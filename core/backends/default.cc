// Which back end a program gets unless it names one.
#include "backends/cpu/backend.h"

namespace ongrad {

const Backend& default_backend() { return cpu_backend(); }
const Target& default_target() { return default_backend(); }

}  // namespace ongrad
