// What a training step promises, on each instruction set.
#include "allocation_counter.h"
#include "backends/cpu/isa.h"
#include "support.h"

namespace {

struct Workload {
  const char* path;
  std::vector<int64_t> shape;  // large enough for the kernels to divide their work
  const char* optimizer;
  const char* settings;
  bool is_quantized = false;

  Owned<ongrad_model> model() const {
    auto plain = load(path);
    const auto batch = random_batch(shape);
    const void* const batches = batch.get();
    return is_quantized ? make<ongrad_model>(ongrad_quant_prepare, plain.get(), nullptr, &batches, 1, nullptr)
                        : std::move(plain);
  }
};

#ifdef ONGRAD_SLOW_BUILD
constexpr int kSteps = 1;
#else
constexpr int kSteps = 3;
#endif

const std::vector<Workload> kWorkloads{
    {"data/mlp.onnx", {9000, 5}, "rmsprop", R"({"learning_rate": 0.001, "momentum": 0.5, "centered": true})"},
    {"data/resnet.onnx", {300, 3, 8, 8}, "sgd", R"({"learning_rate": 0.01, "momentum": 0.9, "nesterov": true})"},
    {"data/cnn.onnx", {300, 2, 8, 8}, "adam", R"({"learning_rate": 0.001})"},
    {"../examples/fashion_cnn.onnx", {10, 1, 28, 28}, "adamw", R"({"learning_rate": 0.001})"},
    {"data/resnet.onnx", {300, 3, 8, 8}, "adam", R"({"learning_rate": 0.001})", true},
};

class Step : public testing::TestWithParam<ongrad::Isa> {
  void SetUp() override { ongrad::set_active_isa(GetParam()); }
};

#ifndef ONGRAD_THREADS_SANITIZED  // Its own `new` leaves nothing to count.
TEST_P(Step, AllocatesNothingOnceWarm) {
  check(ongrad_set_num_threads(3));
  for (const Workload& workload : kWorkloads) {
    const auto model = workload.model();
    const auto trainer = trainer_for(model.get(), workload.optimizer, workload.settings);
    std::vector<int64_t> short_shape = workload.shape;
    short_shape[0] = 3;
    const auto batch = random_batch(workload.shape);
    const auto short_batch = random_batch(short_shape);
    const auto allocations_in_two_steps = [&] {
      const int64_t before = allocations_so_far();
      double loss = 0;
      check(ongrad_trainer_step(trainer.get(), short_batch.get(), &loss));
      check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
      return allocations_so_far() - before;
    };
    EXPECT_GT(allocations_in_two_steps(), 0) << "the counter does not see the core";
    check(ongrad_trainer_set_learning_rate(trainer.get(), 0.0005));
    EXPECT_EQ(allocations_in_two_steps(), 0) << workload.path;
  }
}
#endif

TEST_P(Step, GivesTheSameBitsOnAnyNumberOfThreads) {
  for (const Workload& workload : kWorkloads) {
    const auto batch = random_batch(workload.shape);
    const auto file_after = [&](int steps, int threads) {
      check(ongrad_set_num_threads(threads));
      const auto model = workload.model();
      const auto trainer = trainer_for(model.get(), workload.optimizer, workload.settings);
      double loss = 0;
      for (int step = 0; step < steps; ++step) check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
      return bytes_of(model.get());
    };
    const std::string alone = file_after(kSteps, 1);
    EXPECT_TRUE(alone != file_after(0, 1)) << workload.path;
    EXPECT_TRUE(alone == file_after(kSteps, 2)) << workload.path;
    EXPECT_TRUE(alone == file_after(kSteps, 5)) << workload.path;
  }
}

INSTANTIATE_TEST_SUITE_P(Training, Step, testing::ValuesIn(ongrad::available_isas()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
