// The same numbers as base/random.h.
uint64_t random_bits(const uint64_t key, const uint64_t position) {
  uint64_t bits = key + (position + 1) * 0x9e3779b97f4a7c15ul;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ul;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebul;
  return bits ^ (bits >> 31);
}

float random_uniform(const uint64_t key, const uint64_t position) {
  return float(int(random_bits(key, position) >> 40)) * (1.0 / 16777216.0);
}
