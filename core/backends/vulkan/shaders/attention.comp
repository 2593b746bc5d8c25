#version 460
// Attention and its gradient, in tiles of 32 queries by 32 keys, so that the weights are never stored. A group owns 32
// queries, or for the gradients of k and v 32 keys, and goes through all of the others. A group of queries goes twice:
// the first time finds the statistics of each query's softmax.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/functions.glsl"
#include "backends/vulkan/shaders/random.glsl"

const uint kTile = 32, kThreads = 64, kPitch = kTile / 4 + 1;
layout(local_size_x = kThreads) in;

const uint kForward = 0, kQueries = 1, kKeys = 2;
layout(constant_id = 0) const uint kPass = kForward;
layout(constant_id = 1) const uint kChunks = 1;  // of 32 columns, in the widest operand

const uint kQ = 0, kK = 1, kV = 2, kMask = 3, kVisible = 4, kDy = 5, kResult = 6, kDv = 7;

struct Matrix {
  uint64_t address;  // null if there is no such operand
  Walk batch;
  int row_stride, column_stride;
  uint rows, columns;
};

RECORD {
  Matrix matrices[8];
  Vectors statistics;  // for each query: the largest score, the sum of exp(score - largest), and that of weight * slope
  Longs key;           // for dropout, or null
  uint64_t stream;
  float scale, cap, hidden_score, ratio, factor;
  bool has_cap, hides_last, zeroes_nan;
};

shared vec4 left[kTile * kPitch], right[kTile * kPitch];
shared vec4 summaries[kTile * 8];

uint batch, x, y;

bool has(const uint matrix) { return record.matrices[matrix].address != 0; }
int start_of(const uint matrix) { return locate(record.matrices[matrix].batch, batch).x; }

int offset_in(const uint matrix, const uint row, const uint column) {
  return int(row) * record.matrices[matrix].row_stride + int(column) * record.matrices[matrix].column_stride;
}

bool contains(const uint matrix, const uint row, const uint column) {
  return row < record.matrices[matrix].rows && column < record.matrices[matrix].columns;
}

void stage(const uint matrix, const uint first_row, const uint first_column, const bool is_left,
           const bool transposes) {
  const int start = start_of(matrix);
  for (uint i = gl_LocalInvocationIndex; i < kTile * kTile; i += kThreads) {
    const uint row = i / kTile, column = i % kTile;
    float value = 0;
    if (contains(matrix, first_row + row, first_column + column))
      value =
          Floats(record.matrices[matrix].address).at[start + offset_in(matrix, first_row + row, first_column + column)];
    const uvec2 at = transposes ? uvec2(column, row) : uvec2(row, column);
    if (is_left) left[at.x * kPitch + at.y / 4][at.y % 4] = value;
    if (!is_left) right[at.x * kPitch + at.y / 4][at.y % 4] = value;
  }
}

// Element [i][j] is of the thread's own row i, and its column j.
mat4 add_staged(mat4 sums) {
  barrier();
  for (uint k = 0; k < kTile; ++k) {
    const vec4 a = left[k * kPitch + y], b = right[k * kPitch + x];
    [[unroll]] for (uint i = 0; i < 4; ++i)
      sums[i] = fma(vec4(a[i]), b, sums[i]);
  }
  barrier();
  return sums;
}

mat4 dot_products(const uint own, const uint first_own, const uint other, const uint first_other) {
  mat4 sums = mat4(0);
  for (uint column = 0; column < record.matrices[own].columns; column += kTile) {
    stage(own, first_own, column, true, true);
    stage(other, first_other, column, false, true);
    sums = add_staged(sums);
  }
  return sums;
}

mat4 totals[2][4];

void accumulate(const uint which, const mat4 weights, const uint matrix, const uint first_other) {
  [[unroll]] for (uint j = 0; j < 4; ++j)
    left[(x * 4 + j) * kPitch + y] = transpose(weights)[j];
  [[unroll]] for (uint chunk = 0; chunk < kChunks; ++chunk) {
    stage(matrix, first_other, chunk * kTile, false, false);
    totals[which][chunk] = add_staged(totals[which][chunk]);
  }
}

void store(const uint which, const uint matrix, const uint first_own) {
  const int start = start_of(matrix);
  [[unroll]] for (uint i = 0; i < 16 * kChunks; ++i) {
    const uint row = first_own + y * 4 + i / 4 % 4, column = i / 16 * kTile + x * 4 + i % 4;
    if (contains(matrix, row, column))
      Floats(record.matrices[matrix].address).at[start + offset_in(matrix, row, column)] =
          totals[which][i / 16][i / 4 % 4][i % 4];
  }
}

struct Scores {
  vec4 values;
  vec4 slopes;  // with respect to the dot products
  vec4 kept;    // dropout's factors
  bvec4 exist;
};

// Of one own row and four others.
Scores scores_of(const vec4 products, const uint own, const uint first_other) {
  const uint queries = record.matrices[kQ].rows, keys = record.matrices[kK].rows;
  Scores scores = Scores(products * record.scale, vec4(record.scale), vec4(1), bvec4(false));
  if (record.has_cap) {
    const vec4 capped = hyperbolic_tangent(scores.values);
    scores.values = capped * record.cap;
    scores.slopes *= (1 - capped * capped) * record.cap;
  }
  const int mask_start = has(kMask) ? start_of(kMask) : 0, visible_start = has(kVisible) ? start_of(kVisible) : 0;
  [[unroll]] for (uint j = 0; j < 4; ++j) {
    const uint query = kPass == kKeys ? first_other + j : own, key = kPass == kKeys ? own : first_other + j;
    scores.exist[j] = query < queries && key < keys;
    if (!scores.exist[j]) continue;
    const float mask =
        has(kMask) ? Floats(record.matrices[kMask].address).at[mask_start + offset_in(kMask, query, key)] : 0;
    scores.values[j] += mask;
    if (has(kVisible) &&
        uint(Bytes(record.matrices[kVisible].address).at[visible_start + offset_in(kVisible, query, key)]) == 0) {
      scores.values[j] = record.hides_last ? record.hidden_score : record.hidden_score + mask;
      scores.slopes[j] = 0;
    }
    if (uint64_t(record.key) != 0) {
      const uint64_t stream = random_bits(uint64_t(record.key.at[0]), record.stream);
      const float noise = random_uniform(stream, uint64_t(batch * queries + query) * keys + key);
      scores.kept[j] = record.ratio <= noise ? record.factor : 0;
    }
  }
  scores.values = mix(vec4(-INFINITY), scores.values, scores.exist);
  return scores;
}

// Two sets of statistics as one.
vec3 merged(const vec3 a, const vec3 b) {
  const float most = larger(a.x, b.x);
  if (most == -INFINITY) return vec3(most, 0, 0);
  const vec4 shares = exponential(vec4(a.x, b.x, 0, 0) - most);
  return vec3(most, a.yz * shares.x + b.yz * shares.y);
}

vec3 statistics_of(const Scores scores, const vec4 slopes) {
  const float most = larger(larger(scores.values.x, scores.values.y), larger(scores.values.z, scores.values.w));
  const vec4 terms = most == -INFINITY ? vec4(0) : exponential(scores.values - most);
  return vec3(most, dot(terms, vec4(1)), dot(terms, slopes * scores.kept));
}

void main() {
  const uint owned = record.matrices[kPass == kKeys ? kK : kQ].rows,
             others = record.matrices[kPass == kKeys ? kQ : kK].rows;
  const uint tiles = (owned + kTile - 1) / kTile, first_own = group_index() % tiles * kTile;
  batch = group_index() / tiles;
  x = gl_LocalInvocationIndex % 8;
  y = gl_LocalInvocationIndex / 8;
  [[unroll]] for (uint chunk = 0; chunk < kChunks; ++chunk)
    totals[0][chunk] = totals[1][chunk] = mat4(0);
  vec3 own[4];
  [[unroll]] for (uint i = 0; i < 4; ++i)
    own[i] = vec3(-INFINITY, 0, 0);

  for (uint turn = kPass == kKeys ? 1 : 0; turn < 2; ++turn) {
    for (uint first = 0; first < others; first += kTile) {
      mat4 weights = kPass == kKeys ? dot_products(kK, first_own, kQ, first) : dot_products(kQ, first_own, kK, first);
      mat4 slopes = mat4(0);  // of the weights, and then of the dot products
      if (kPass != kForward)
        slopes = kPass == kKeys ? dot_products(kV, first_own, kDy, first) : dot_products(kDy, first_own, kV, first);
      [[unroll]] for (uint i = 0; i < 4; ++i) {
        const Scores scores = scores_of(weights[i], first_own + y * 4 + i, first + x * 4);
        if (turn == 0) {
          own[i] = merged(own[i], statistics_of(scores, slopes[i]));
          continue;
        }
        mat4 found;
        [[unroll]] for (uint j = 0; j < 4; ++j)
          found[j] = kPass == kKeys ? record.statistics.at[batch * others + min(first + x * 4 + j, others - 1)]
                                    : vec4(own[i], 0);
        found = transpose(found);
        const bvec4 counts =
            bvec4(uvec4(scores.exist) & ~(uvec4(record.zeroes_nan) & uvec4(equal(found[0], vec4(-INFINITY)))));
        const vec4 shares = exponential(scores.values - found[0]) / found[1];
        const vec4 of_scores = shares * (slopes[i] * scores.kept - found[2] / found[1]);
        slopes[i] =
            mix(vec4(0), of_scores * scores.slopes, bvec4(uvec4(counts) & uvec4(notEqual(scores.slopes, vec4(0)))));
        weights[i] = mix(vec4(0), shares * scores.kept, counts);
      }
      if (turn == 0) continue;
      accumulate(0, kPass == kForward ? weights : slopes, kPass == kForward ? kV : kPass == kQueries ? kK : kQ, first);
      if (kPass == kKeys) accumulate(1, weights, kDy, first);
    }
    if (turn == 1) break;
    [[unroll]] for (uint i = 0; i < 4; ++i)
      summaries[(y * 4 + i) * 8 + x] = vec4(own[i], 0);
    barrier();
    [[unroll]] for (uint i = 0; i < 4; ++i) {
      own[i] = vec3(-INFINITY, 0, 0);
      for (uint lane = 0; lane < 8; ++lane) own[i] = merged(own[i], summaries[(y * 4 + i) * 8 + lane].xyz);
      const uint query = first_own + y * 4 + i;
      if (kPass == kQueries && x == 0 && query < owned) record.statistics.at[batch * owned + query] = vec4(own[i], 0);
    }
  }
  store(0, kResult, first_own);
  if (kPass == kKeys) store(1, kDv, first_own);
}
