#include "base/float_mode.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace ongrad {
namespace {

#if defined(__x86_64__)
constexpr uint64_t kOurMode = 0x9fc0;  // MXCSR: flush to zero, denormals are zero, every trap masked
constexpr uint64_t kStandardMode = 0x1f80;
uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr uint64_t kOurMode = uint64_t{1} << 24;  // FPCR: flush to zero
constexpr uint64_t kStandardMode = 0;
uint64_t read_mode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "Ongrad runs on x86-64 and 64-bit Arm"
#endif

}  // namespace

ScopedFloatMode::ScopedFloatMode(Kind kind) : saved_(read_mode()) {
  write_mode(kind == Kind::kFlushing ? kOurMode : kStandardMode);
}
ScopedFloatMode::~ScopedFloatMode() { write_mode(saved_); }

}  // namespace ongrad
