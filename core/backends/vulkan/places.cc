#include "backends/vulkan/places.h"

#include <cstring>

namespace ongrad::vulkan {

DevicePlaces::DevicePlaces(Script& script, const DeviceRules& rules, size_t checks) : script_(script), rules_(rules) {
  script.bases = {{Base::Kind::kImage}, {Base::Kind::kStatuses, 0, checks * kStatusBytes}};
}

size_t DevicePlaces::base_for(Base::Kind kind, size_t key, size_t bytes, size_t other_key) {
  const auto [found, is_new] = bases_.try_emplace({kind, key, other_key}, script_.bases.size());
  const bool is_isolated = kind == Base::Kind::kArenaBlock && rules_.isolates_tensors;
  if (is_new) script_.bases.push_back({kind, is_isolated ? isolated_blocks_++ : key});
  size_t& most = script_.bases[found->second].bytes;
  most = std::max(most, bytes);
  return found->second;
}

Spot DevicePlaces::small_constant(const Tensor& constant) {
  const size_t bytes = constant.byte_size();
  const Spot end{Script::kImageBase, script_.image.size() * 4, bytes};
  const auto [found, is_new] = small_constants_.try_emplace({constant.data(), bytes}, end);
  if (is_new && bytes > 0) {
    script_.image.resize(script_.image.size() + round_up(bytes, 16) / 4);
    std::memcpy(&script_.image[end.offset / 4], constant.data(), bytes);
  }
  return found->second;
}

Spot DevicePlaces::of(const Buffer& buffer) {
  using enum Base::Kind;
  constexpr size_t kMostSmallBytes = 4096;
  const size_t bytes = buffer.bytes;
  switch (buffer.home) {
    case Buffer::Home::kArena: {
      if (rules_.isolates_tensors) return {base_for(kArenaBlock, buffer.position, bytes, bytes), 0, bytes};
      const size_t offset = buffer.position % rules_.block_bytes;
      return {base_for(kArenaBlock, buffer.position / rules_.block_bytes, offset + bytes), offset, bytes};
    }
    case Buffer::Home::kArgument:
      return {base_for(kArgument, buffer.position, bytes), 0, bytes};
    case Buffer::Home::kResult:
      return {base_for(kResult, buffer.position, bytes), 0, bytes};
    case Buffer::Home::kStatus:
      return {Script::kStatusBase, buffer.position * kStatusBytes, kStatusBytes};
    default:
      if (!buffer.variable && bytes <= kMostSmallBytes && !rules_.isolates_tensors)
        return small_constant(buffer.constant);
      const void* identity = buffer.variable ? static_cast<const void*>(buffer.variable.get()) : buffer.constant.data();
      const size_t base =
          base_for(buffer.variable ? kVariable : kConstant, reinterpret_cast<size_t>(identity), bytes, bytes);
      script_.bases[base].variable = buffer.variable;
      script_.bases[base].constant = buffer.constant;
      return {base, 0, bytes};
  }
}

size_t DevicePlaces::add_record(const Fields& fields, const std::vector<Spot>& spots) {
  std::vector<uint32_t>& image = script_.image;
  const size_t start = image.size();
  image.insert(image.end(), fields.words.begin(), fields.words.end());
  image.resize(round_up(image.size(), 4));
  for (const auto& [word, address] : fields.references) {
    const Spot& spot = spots[address.buffer];
    script_.patches.push_back({start + word, spot.base, static_cast<int64_t>(spot.offset) + address.offset});
  }
  for (const auto& [word, part] : fields.parts) {
    const auto offset = static_cast<int64_t>(add_record(part, spots));
    script_.patches.push_back({start + word, Script::kImageBase, offset});
  }
  return start * 4;
}

size_t HostArena::close() {
  size_t skipped = 0;
  size_t covered = 0;
  for (const auto& [position, end] : ends_) {
    if (position > covered) skipped += position - covered;
    offsets_[position] = position - skipped;
    covered = std::max<size_t>(covered, round_up(end, kAlignment));
  }
  return covered - skipped;
}

}  // namespace ongrad::vulkan
