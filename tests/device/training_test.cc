// What a trainer moves in a step, and what it says when the device fails.
#include <filesystem>

#include "../capi/support.h"
#include "support.h"

namespace ongrad::vulkan {
namespace {

struct Training {
  explicit Training(const std::string& device = tested_name(), const char* more = "")
      : trainer(make<ongrad_trainer>(
            ongrad_trainer_create, model.get(),
            make<ongrad_optimizer>(ongrad_optimizer_create, "adamw", R"({"learning_rate": 0.01})").get(),
            text_of(R"({"device": ")", device, "\"", more, "}").c_str())) {}

  double step() const {
    double loss = 0;
    check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
    return loss;
  }

  Owned<ongrad_model> model = load("data/resnet.onnx");
  Owned<ongrad_batch> batch = random_batch({8, 3, 8, 8});
  Owned<ongrad_trainer> trainer;
};

struct Traffic {
  uint64_t bytes = 0, dispatches = 0, waits = 0;
} traffic;

VkResult VKAPI_CALL count_wait(VkQueue queue) {
  ++traffic.waits;
  return Replaced<PFN_vkQueueWaitIdle>::real(queue);
}

TEST(Training, AWarmStepMovesOnlyItsBatchAndRecordsNoDispatch) {
  for (const char* options : {"", R"(, "accumulate": 2, "average": 0.9)"}) {
    const Training training(tested_name(), options);
    for (int step = 0; step < 4; ++step) training.step();
    const Replaced copies(api().vkCmdCopyBuffer, [](auto commands, auto from, auto to, auto count, auto* region) {
      traffic.bytes += region->size;
      Replaced<PFN_vkCmdCopyBuffer>::real(commands, from, to, count, region);
    });
    const Replaced dispatches(api().vkCmdDispatch, [](auto...) { ++traffic.dispatches; });
    const Replaced waits(api().vkQueueWaitIdle, count_wait);
    traffic = {};
    training.step();
    training.step();
    constexpr uint64_t kBatchBytes = 8 * (3 * 8 * 8 + 1) * 4;
    EXPECT_GE(traffic.bytes, 2 * kBatchBytes);
    EXPECT_LT(traffic.bytes, 2 * (kBatchBytes + 1500))
        << "beside the statuses, a few scalars and the running statistics";
    EXPECT_EQ(traffic.dispatches, 0U);
    EXPECT_EQ(traffic.waits, *options == '\0' ? 4U : 5U) << "one for each plan";
  }
}

TEST(Training, ANewShapeLeavesTheWeightsOnTheDevice) {
  Training training;
  training.step();
  training.batch = random_batch({5, 3, 8, 8});
  traffic = {};
  const Replaced waits(api().vkQueueWaitIdle, count_wait);
  training.step();
  EXPECT_EQ(traffic.waits, 2U);
}

TEST(Training, AfterALossTheCheckpointIsWholeAndANewTrainerResumes) {
  const std::string path = (std::filesystem::temp_directory_path() / "ongrad_lost_device.checkpoint").string();
  const Training lost;
  lost.step();
  check(ongrad_trainer_save_checkpoint(lost.trainer.get(), path.c_str(), nullptr));
  const double second_loss = lost.step();
  {
    const Replaced failing(api().vkQueueWaitIdle, [](VkQueue queue) {
      Replaced<PFN_vkQueueWaitIdle>::real(queue);
      return VK_ERROR_DEVICE_LOST;
    });
    EXPECT_SAYS(failure_in([&] { lost.step(); }), "was lost");
  }
  EXPECT_SAYS(failure_in([&] { lost.step(); }), "The last checkpoint is whole");
  EXPECT_SAYS(failure_in([&] { bytes_of(lost.model.get()); }), "are gone");
  EXPECT_SAYS(failure_in([&] { check(ongrad_trainer_save_checkpoint(lost.trainer.get(), path.c_str(), nullptr)); }),
              "are gone");
  const Training resumed;
  check(ongrad_trainer_load_checkpoint(resumed.trainer.get(), path.c_str(), nullptr));
  EXPECT_EQ(resumed.step(), second_loss);
  std::filesystem::remove(path);
}

TEST(Training, TooLittleMemoryChangesNothing) {
  Training training;
  const Training undisturbed;
  training.step();
  undisturbed.step();
  Owned<ongrad_batch> small = std::exchange(training.batch, random_batch({20000, 3, 8, 8}));
  {
    const Replaced full(api().vkAllocateMemory, [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; });
    EXPECT_SAYS(failure_in([&] { training.step(); }), "has too little memory");
  }
  training.batch = std::move(small);
  {
    const Replaced overcommitted(api().vkQueueSubmit, [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; });
    EXPECT_SAYS(failure_in([&] { training.step(); }), "ran out of memory");
  }
  EXPECT_EQ(training.step(), undisturbed.step());
  EXPECT_EQ(bytes_of(training.model.get()), bytes_of(undisturbed.model.get()));
}

TEST(Adapters, NameTheFeaturesThatTheyLack) {
  ASSERT_EQ(tested_adapter().problem, "");
  const Replaced poorer(api().vkGetPhysicalDeviceFeatures2, [](auto device, auto* features) {
    Replaced<PFN_vkGetPhysicalDeviceFeatures2>::real(device, features);
    features->features.shaderInt64 = VK_FALSE;
    static_cast<VkPhysicalDeviceVulkan12Features*>(features->pNext)->shaderInt8 = VK_FALSE;
  });
  EXPECT_EQ(tested_adapter().problem, "lacks shaderInt64, shaderInt8");
}

}  // namespace
}  // namespace ongrad::vulkan
