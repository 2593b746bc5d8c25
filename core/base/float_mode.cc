#include "base/float_mode.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace ongrad {
namespace {

#if defined(__x86_64__)
// The low half is MXCSR. The high half is the x87 control word, which the C library rounds by, and on Windows computes
// with: 64 bits of precision, and every trap masked.
constexpr uint64_t kStandardMode = uint64_t{0x037f} << 32 | 0x1f80;
constexpr uint64_t kOurMode = kStandardMode | 0x8040;  // flush to zero, denormals are zero
uint64_t read_mode() {
  uint16_t control = 0;
  asm volatile("fnstcw %0" : "=m"(control));
  return uint64_t{control} << 32 | _mm_getcsr();
}
void write_mode(uint64_t mode) {
  constexpr uint16_t kTrapMasks = 0x3f;
  const auto control = static_cast<uint16_t>(mode >> 32);
  if ((control & kTrapMasks) != kTrapMasks) asm volatile("fnclex");  // What we raised would trap in the host.
  asm volatile("fldcw %0" : : "m"(control));
  _mm_setcsr(static_cast<unsigned>(mode));
}
#elif defined(__aarch64__)
// The low half is FPCR. The high half is FPSR, so that the host sees none of the exceptions that we raised.
constexpr uint64_t kOurMode = uint64_t{1} << 24;  // flush to zero
constexpr uint64_t kStandardMode = 0;
uint64_t read_mode() {
  uint64_t control = 0;
  uint64_t status = 0;
  asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(control), "=r"(status));
  return status << 32 | control;
}
void write_mode(uint64_t mode) {
  asm volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(mode & 0xffffffff), "r"(mode >> 32));
}
#else
#error "Ongrad runs on x86-64 and 64-bit Arm"
#endif

}  // namespace

ScopedFloatMode::ScopedFloatMode(Kind kind) : saved_(read_mode()) {
  write_mode(kind == Kind::kFlushing ? kOurMode : kStandardMode);
}
ScopedFloatMode::~ScopedFloatMode() { write_mode(saved_); }

}  // namespace ongrad
