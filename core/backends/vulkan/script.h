// A schedule as a run on a device goes: stretches of dispatches, and between them the host's steps and the transfers
// that those need. It names memory by bases, which a run binds to addresses.
#pragma once

#include <variant>

#include "backends/cpu/kernel.h"
#include "backends/vulkan/driver/hazards.h"
#include "backends/vulkan/kernels/kernel.h"

namespace ongrad::vulkan {

/// One piece of the device's memory.
struct Base {
  enum class Kind { kImage, kStatuses, kArenaBlock, kArgument, kResult, kVariable, kConstant };

  Kind kind;
  size_t index = 0;  // among the blocks, the arguments or the results
  size_t bytes = 0;
  Tensor constant = {};
  VariablePtr variable = {};
  bool is_written = false;
};

struct Spot {
  size_t base, offset, bytes;

  bool operator==(const Spot&) const = default;
};

/// The same as a Buffer, but that the position of one in the arena is in the host's smaller arena.
struct HostOperand {
  Buffer buffer;
  size_t offset = 0;
  bool is_written = false;
};

/// What a profiler is told of a step.
struct Label {
  Origin origin;
  const char* kernel;
  double flops, bytes;
};

struct Launch {
  Shader shader;
  size_t record;  // its offset in the image
  int64_t first_group, groups;
  bool follows_barrier;
  size_t label;
};

/// One command buffer. It starts with a barrier.
struct Stretch {
  std::vector<Launch> launches;
  std::vector<std::pair<size_t, bool>> variables;  // each one's base, and whether it is written
  double work = 0;
};

struct Transfer {
  Spot device;
  HostOperand host;
};

struct Uploads {
  std::vector<Transfer> transfers;
};

/// Waits for the device, and reads the statuses of its checks too.
struct Downloads {
  std::vector<Transfer> transfers;
};

struct HostStep {
  std::function<void(const KernelCall&)> run;
  std::vector<HostOperand> operands;
  size_t scratch_offset;
  std::optional<size_t> check;
  size_t label;
};

struct Script {
  static constexpr size_t kImageBase = 0, kStatusBase = 1;

  /// Where the image needs the address of a spot.
  struct Patch {
    size_t word, base;
    int64_t offset;
  };

  std::vector<Base> bases;
  std::vector<uint32_t> image;  // the records of all dispatches, and the small constants
  std::vector<Patch> patches;
  std::vector<std::variant<Stretch, Uploads, Downloads, HostStep>> actions;  // The last is Downloads.
  std::vector<Label> labels;
  std::vector<std::variant<Spot, HostOperand>> lent_results;
  size_t host_bytes = 0, worker_bytes = 0;
};

struct DeviceRules {
  size_t block_bytes;  // the most that one allocation holds
  bool isolates_tensors;
  /// Windows resets a device that one command buffer keeps busy for two seconds.
  double stretch_work = 5e10;
};

/// Also lays out the schedule's memory.
Script write_script(Schedule& schedule, const PlanOptions& options, const DeviceRules& rules);

}  // namespace ongrad::vulkan
