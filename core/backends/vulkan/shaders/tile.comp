#version 460
// One tile of a product: of matrices, of packed weights, or any pass of a convolution. They differ only in their walks.
// A group stages slices of both factors in shared memory, and fetches the next slice while it multiplies.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/packed.glsl"
#include "backends/vulkan/shaders/product.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint kRows = 64;
layout(constant_id = 2) const uint kColumns = 64;
layout(constant_id = 3) const uint kBlocks = 1;  // A thread has so many blocks of 4 x 4 each way.
// How each factor is fetched: whether neighbouring threads go along the depth, and how many floats each takes at once.
layout(constant_id = 4) const bool kLeftAlongDepth = true;
layout(constant_id = 5) const uint kLeftWidth = 1;
layout(constant_id = 6) const bool kRightAlongDepth = false;
layout(constant_id = 7) const uint kRightWidth = 1;
layout(constant_id = 8) const bool kIsPacked = false;

const uint kSlice = 16;
const uint kThreads = kRows * kColumns / (16 * kBlocks * kBlocks);
const uint kPitch = (kRows + kColumns) / 4 + 1;  // The one more spreads a column over the banks.
const ivec4 kOutside = ivec4(0, 1 << 29, 0, 0);

shared vec4 panel[kSlice * kPitch];  // For each depth, the rows and then the columns.
shared ivec4 side_places[kRows + kColumns];
shared ivec4 depth_places[2 * kSlice];

vec4 fetched[2][16];
uint64_t addresses[2];
ivec4 images[2];

uint extent_of(const uint factor) { return factor == 0 ? kRows : kColumns; }
uint width_of(const uint factor) { return factor == 0 ? kLeftWidth : kRightWidth; }
bool is_along_depth(const uint factor) { return factor == 0 ? kLeftAlongDepth : kRightAlongDepth; }
uint units_of(const uint factor) { return extent_of(factor) * kSlice / width_of(factor); }

// The side and the depth, within the panel, at which a unit starts.
uvec2 start_of(const uint factor, const uint unit) {
  const uint width = width_of(factor), line = (is_along_depth(factor) ? kSlice : extent_of(factor)) / width;
  const uvec2 start = uvec2(unit % line * width, unit / line);
  return (is_along_depth(factor) ? start.yx : start) + uvec2(factor * kRows, 0);
}

void fetch(const uint factor) {
  const uint64_t address = addresses[factor];
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    if (i * kThreads >= units_of(factor)) break;
    const uvec2 start = start_of(factor, (i * kThreads + gl_LocalInvocationIndex) % units_of(factor));
    const ivec4 place = side_places[start.x] + depth_places[factor * kSlice + start.y];
    fetched[factor][i] = vec4(0);
    if (!is_inside(place, images[factor])) continue;
    if (factor == 1 && kIsPacked) {
      fetched[factor][i].x = unpacked(Packing(address), place.z, place.w);
    } else if (width_of(factor) == 4) {
      fetched[factor][i] = Vectors(address).at[place.x >> 2];
    } else {
      fetched[factor][i].x = Floats(address).at[place.x];
    }
  }
}

void stage(const uint factor) {
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    if (i * kThreads >= units_of(factor)) break;
    const uint unit = i * kThreads + gl_LocalInvocationIndex;
    if (units_of(factor) < kThreads && unit >= units_of(factor)) break;
    const uvec2 start = start_of(factor, unit);
    const uint slot = start.y * kPitch + start.x / 4;
    if (width_of(factor) == 4 && !is_along_depth(factor)) {
      panel[slot] = fetched[factor][i];
    } else {
      [[unroll]] for (uint k = 0; k < width_of(factor); ++k)
        panel[slot + k * kPitch][start.x % 4] = fetched[factor][i][k];
    }
  }
}

void place_depths(const uint first, const uint end) {
  const uint thread = gl_LocalInvocationIndex, depth = first + thread % kSlice;
  if (thread < 2 * kSlice)
    depth_places[thread] = depth < end ? locate(record.factors[thread / kSlice].depth, depth) : kOutside;
}

void store(const uint part, const uint batch, const uint row, const uint column, vec4 sums) {
  const bool is_part = record.part_count > 1;
  Floats target = is_part ? record.parts : record.result;
  const uint at = column + (is_part ? ((part * record.batches + batch) * record.rows + row) * record.columns
                                    : result_row(batch, row));
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    if (column + i >= record.columns) break;
    if (!is_part) sums[i] = finished(sums[i], batch, column + i);
    if (!record.stores_vectors) target.at[at + i] = sums[i];
  }
  if (record.stores_vectors) Vectors(target).at[at / 4] = sums;
}

void main() {
  const uint row_tiles = (record.rows + kRows - 1) / kRows, column_tiles = (record.columns + kColumns - 1) / kColumns;
  const uint tile = group_index() % (row_tiles * column_tiles), layer = group_index() / (row_tiles * column_tiles);
  const uint batch = layer % record.batches, part = layer / record.batches;
  const uvec2 corner = uvec2(tile / column_tiles * kRows, tile % column_tiles * kColumns);
  const uint first = part * record.part_depth, end = min(first + record.part_depth, record.depth);

  for (uint i = gl_LocalInvocationIndex; i < kRows + kColumns; i += kThreads) {
    const uint factor = i < kRows ? 0 : 1, side = corner[factor] + i - factor * kRows;
    side_places[i] = side < (factor == 0 ? record.rows : record.columns)
                         ? locate(record.factors[factor].batch, batch) + locate(record.factors[factor].side, side)
                         : kOutside;
  }

  addresses = uint64_t[](record.factors[0].address, record.factors[1].address);
  images = ivec4[](record.factors[0].image, record.factors[1].image);

  const uint across = kColumns / (4 * kBlocks), down = kRows / (4 * kBlocks);
  const uint x = gl_LocalInvocationIndex % across, y = gl_LocalInvocationIndex / across;
  vec4 sums[8][2];
  [[unroll]] for (uint i = 0; i < 4 * kBlocks; ++i)
    sums[i][0] = sums[i][1] = vec4(0);

  // Each turn multiplies the slice that the turn before has fetched.
  for (uint next = first; next < end + kSlice; next += kSlice) {
    if (next > first) {
      stage(0);
      stage(1);
    }
    place_depths(next, end);
    barrier();
    if (next < end) {
      fetch(0);
      fetch(1);
    }
    if (next > first) {
      for (uint k = 0; k < kSlice; ++k) {
        [[unroll]] for (uint r = 0; r < kBlocks; ++r) {
          const vec4 left = panel[k * kPitch + r * down + y];
          [[unroll]] for (uint c = 0; c < kBlocks; ++c) {
            const vec4 right = panel[k * kPitch + kRows / 4 + c * across + x];
            [[unroll]] for (uint i = 0; i < 4; ++i)
              sums[r * 4 + i][c] = fma(vec4(left[i]), right, sums[r * 4 + i][c]);
          }
        }
      }
    }
    barrier();
  }

  // One loop, so that the code of `store` is there once.
  for (uint i = 0; i < 4 * kBlocks * kBlocks; ++i) {
    const uint row = corner.x + (i / (4 * kBlocks) * down + y) * 4 + i / kBlocks % 4;
    const uint column = corner.y + (i % kBlocks * across + x) * 4;
    if (row < record.rows && column < record.columns) store(part, batch, row, column, sums[0][0]);
    [[unroll]] for (uint j = 0; j + 1 < 4 * kBlocks * kBlocks; ++j)
      sums[j / kBlocks][j % kBlocks] = sums[(j + 1) / kBlocks][(j + 1) % kBlocks];
  }
}
