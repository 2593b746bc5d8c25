// What the library leaves alone in its host's process, and what it allows there.
#include <array>
#include <atomic>
#include <cfenv>
#include <thread>

#include "support.h"

namespace {

TEST(Host, SeveralTrainersRunAtOnce) {
  check(ongrad_set_num_threads(3));
  std::vector<std::string> results(4);
  {
    std::vector<std::jthread> threads;
    for (std::string& result : results) threads.emplace_back([&] { result = trained_bytes(); });
  }
  EXPECT_EQ(results, std::vector(4, trained_bytes()));
}

TEST(Host, ThreadsShareOneModelTrainerAndLoader) {
  const auto model = load("data/mlp.onnx");
  const auto trainer = trainer_for(model.get(), "adam", R"({"learning_rate": 0.01})");
  const auto batch = random_batch({30, 5});
  const auto loader = make<ongrad_loader>(ongrad_loader_create, batch.get(), R"({"batch_size": 7})");
  const auto inputs = make<ongrad_tensor_map>(ongrad_batch_inputs, batch.get());
  const auto work = [&] {
    for (uint64_t round = 0; round < 20; ++round) {
      double loss = 0;
      check(ongrad_trainer_step(trainer.get(),
                                make<ongrad_batch>(ongrad_loader_batch, loader.get(), round, round % 5).get(), &loss));
      check(ongrad_trainer_set_learning_rate(trainer.get(), 0.001));
      make<ongrad_tensor_map>(ongrad_model_run, model.get(), inputs.get());
      make<ongrad_tape>(ongrad_model_forward, model.get(), inputs.get(), nullptr);
      make<ongrad_model>(ongrad_model_edit, model.get(), "copy", nullptr);
      make<ongrad_buffer>(ongrad_model_inspect, model.get());
      make<ongrad_buffer>(ongrad_model_to_bytes, model.get());
      make<ongrad_tensor>(ongrad_model_get_weight, model.get(), "0.bias");
      make<ongrad_tensor_map>(ongrad_trainer_get_slots, trainer.get());
    }
  };
  {
    const std::array<std::jthread, 3> threads{std::jthread(work), std::jthread(work), std::jthread(work)};
  }
  int64_t steps = 0;
  check(ongrad_trainer_step_count(trainer.get(), &steps));
  EXPECT_EQ(steps, 60);
}

TEST(Host, TwoThreadsThatChangeOneListGetErrorsAndLoseNothing) {
  const auto names = make<ongrad_names>(ongrad_names_create);
  std::atomic<uint64_t> appended = 0;
  const auto append = [&] {
    for (int round = 0; round < 50000; ++round) {
      const Owned<ongrad_error> error(ongrad_names_append(names.get(), "a name too long to be stored in place"),
                                      ongrad_release);
      appended += error == nullptr ? 1 : 0;
      EXPECT_STREQ(ongrad_error_message(error.get()), error ? "another thread is changing the ongrad_names" : "");
    }
  };
  {
    const std::array<std::jthread, 2> threads{std::jthread(append), std::jthread(append)};
  }
  uint64_t count = 0;
  check(ongrad_names_count(names.get(), &count));
  EXPECT_EQ(count, appended);
}

TEST(Host, ItsFloatingPointModeChangesNoResultAndIsKept) {
  const auto batch = random_batch({4, 5});
  const auto train = [&] {
    const auto model = load("data/mlp.onnx");
    const auto trainer = trainer_for(model.get(), "adam", R"({"learning_rate": 0.01})");
    double loss = 0;
    check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
    return bytes_of(model.get());
  };
  const std::string expected = train();
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(FE_UPWARD);
#ifdef __GLIBC__
  feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#endif
  const std::string actual = train();
  const volatile float three = 3;
  const float third = 1 / three;
  const int raised = std::fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT);
  std::fesetenv(FE_DFL_ENV);
  EXPECT_EQ(actual, expected);
  EXPECT_GT(third, 1.0 / 3);
  EXPECT_EQ(raised, 0);
}

TEST(Host, DeepJsonAndOddBoolsAreRefused) {
  const std::string deep = R"({"groups": [)" + std::string(500000, '[') + std::string(500000, ']') + "]}";
  EXPECT_THROW(check(ongrad_set_limits(deep.c_str())), std::runtime_error);
  const uint8_t two = 2;
  EXPECT_THROW(make<ongrad_tensor>(ongrad_tensor_borrow, ONGRAD_BOOL, nullptr, 0, &two, 1), std::runtime_error);
}

}  // namespace
