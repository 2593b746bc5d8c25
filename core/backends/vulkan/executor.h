// A device's plan. It records its script's dispatches once. A run binds the memory, replays them, and waits.
#pragma once

#include "backends/vulkan/device.h"
#include "backends/vulkan/script.h"
#include "plan/plan.h"
#include "plan/profiler.h"

namespace ongrad::vulkan {

class Executor final : public Plan {
 public:
  Executor(Device& device, const Schedule& schedule, Script script);

  void reserve(Workspace& workspace) const override;
  std::vector<Origin> host_origins() const override;

 private:
  struct Room;
  struct Run;

  static Room& room_in(Workspace& workspace);
  /// Where a base lies, other than an argument that is on the device already. It allocates what is missing.
  Range range_of(size_t base, Workspace& workspace) const;
  VkCommandBuffer record(const Stretch& stretch, CommandPool& pool, std::optional<Timestamps>* timestamps);

  std::optional<FailedCheck> execute(Arguments arguments, std::span<const Tensor> results,
                                     Workspace& workspace) override;
  void lend(size_t index, const TensorType& type, Tensor& result, Workspace& workspace) const override;
  void bind(Arguments arguments, Workspace& workspace);
  std::byte* address_of(const HostOperand& operand, const Run& run);
  Range range_of(const Spot& spot) const { return bound_[spot.base].part(spot.offset, spot.bytes); }
  void perform(const Stretch& stretch, Run& run);
  void submit_with_timing(const Stretch& stretch, Run& run);
  void perform(const Uploads& uploads, Run& run);
  void perform(const Downloads& downloads, Run& run);
  void perform(const HostStep& step, Run& run);
  KernelTiming timing_of(size_t label, bool is_on_device) const;

  Device& device_;
  Script script_;
  std::vector<Range> own_;                // for the bases that never move
  std::vector<Range> bound_;              // for every base, during a run
  std::vector<VkDeviceAddress> patched_;  // the bases' addresses, as the image on the device has them
  CommandPool pool_;
  std::vector<VkCommandBuffer> recorded_;  // for each stretch
  std::vector<CheckStatus> statuses_, device_statuses_;
};

}  // namespace ongrad::vulkan
