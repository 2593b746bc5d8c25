#version 460
// Gather and scatter, on a table [outer, extent, inner] and rows [outer, count, inner]. An index outside the table is
// clamped, since kernels run on after a check has failed.
#include "backends/vulkan/shaders/common.glsl"

layout(local_size_x = kGroupSize) in;

const uint kGather = 0, kLink = 1, kFirstOccurrence = 2, kScatter = 3;
layout(constant_id = 0) const uint kPass = kGather;

const uint kReplace = 0, kAdd = 1, kMultiply = 2, kMax = 3;  // Combine

RECORD {
  uint64_t table, rows;
  Longs indices;
  Ints links;  // For each index: twice the position of the next that equals it, and 1 more if none before does.
  uint threads, extent, count, inner, dtype, mode;
  bool by_element;  // whether the indices are [outer, count, inner] too
};

float combined(const float old, const float given) {
  const uint mode = record.mode;
  if (mode == kAdd || mode == kMultiply) return mode == kAdd ? old + given : old * given;
  return mode == kReplace ? given : mode == kMax ? larger(given, old) : smaller(given, old);
}

int64_t combined(const int64_t old, const int64_t given) {
  const uint mode = record.mode;
  if (mode == kAdd || mode == kMultiply) return mode == kAdd ? old + given : old * given;
  return mode == kReplace ? given : mode == kMax ? max(given, old) : min(given, old);
}

void main() {
  const uint i = thread_index(), count = record.count;
  if (i >= record.threads) return;
  const bool is_for_indices = kPass == kLink || kPass == kFirstOccurrence;
  const uint inner = is_for_indices && !record.by_element ? 1 : record.inner;
  const uint position = i / inner % count, outer = i / inner / count;
  const uint step = record.by_element ? inner : 1, start = record.by_element ? i - position * inner : 0;
  const int64_t index = record.indices.at[start + position * step];

  if (is_for_indices) {
    uint first = 0, next = position + 1;
    while (first < position && record.indices.at[start + first * step] != index) ++first;
    while (kPass == kLink && next < count && record.indices.at[start + next * step] != index) ++next;
    if (kPass == kLink) record.links.at[i] = int(next * 2 + uint(first == position));
    if (kPass == kFirstOccurrence) Longs(record.rows).at[i] = first;
    return;
  }

  const int entry = int((outer * record.extent + min(uint(index), record.extent - 1)) * inner + i % inner);
  const uint dtype = record.dtype;
  // Of the updates of one entry, the first's thread takes them all, in order.
  if (kPass == kScatter && record.links.at[start + position * step] % 2 == 0) return;
  float number = dtype == kFloat32 ? Floats(record.table).at[entry] : 0;
  int64_t whole = dtype == kFloat32 ? 0l : load_integer(record.table, dtype, entry);
  for (uint k = position; kPass == kScatter && k < count; k = record.links.at[start + k * step] / 2) {
    const int update = int(i + (k - position) * inner);
    if (dtype == kFloat32) number = combined(number, Floats(record.rows).at[update]);
    if (dtype != kFloat32) whole = combined(whole, load_integer(record.rows, dtype, update));
  }
  const uint64_t target = kPass == kScatter ? record.table : record.rows;
  const int at = kPass == kScatter ? entry : int(i);
  if (dtype == kFloat32) Floats(target).at[at] = number;
  if (dtype != kFloat32) store_integer(target, dtype, at, whole);
}
