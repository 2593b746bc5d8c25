/* Prints one core's multiply-add limit in GFLOP/s. Compile it with -O2 -march=native -ffp-contract=fast. */
#include <stdio.h>
#include <time.h>

#if defined(__AVX512F__)
enum { kLanes = 16 };
#elif defined(__AVX__)
enum { kLanes = 8 };
#else
enum { kLanes = 4 };
#endif
enum { kChains = 12, kRepeats = 10000000, kTrials = 20 };

typedef float Vector __attribute__((vector_size(kLanes * sizeof(float))));

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void) {
  static volatile Vector unknown;
  double least = 1e9;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Vector factor = unknown;
    Vector sums[kChains];
    for (int i = 0; i < kChains; ++i) sums[i] = unknown;
    const double start = now();
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
#pragma GCC unroll 12
      for (int i = 0; i < kChains; ++i) sums[i] = sums[i] * factor + factor;
    }
    const double taken = now() - start;
    least = taken < least ? taken : least;
    for (int i = 0; i < kChains; ++i) unknown = sums[i];
  }
  printf("%f\n", 2.0 * kLanes * kChains * kRepeats / least / 1e9);
  return 0;
}
