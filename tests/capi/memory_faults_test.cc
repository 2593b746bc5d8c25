// Memory runs out. Under ASan these also show that nothing leaks.
#include <functional>

#include "allocation_counter.h"
#include "saving.h"

namespace {

using MemoryFaults = InAFolder;

#ifdef ONGRAD_SLOW_BUILD
constexpr int64_t kStride = 29;  // A step has thousands of allocations, and each try is slow.
#else
constexpr int64_t kStride = 1;
#endif

/// Repeats `call` with one more allocation allowed each time, until it needs no more.
void fail_each_allocation(
    const std::function<ongrad_error*()>& call, const std::function<void()>& after_failure = [] {}) {
#ifdef ONGRAD_THREADS_SANITIZED
  return check(call());
#endif
  for (int64_t allowed = 0;; ++allowed) {
    fail_allocation_after(allowed);
    const Owned<ongrad_error> error(call(), ongrad_release);
    const bool has_failed = fail_allocation_after(kNever);
    if (error == nullptr) {
      EXPECT_GT(allowed, 0);
      return;
    }
    ASSERT_TRUE(has_failed) << ongrad_error_message(error.get());
    ASSERT_EQ(ongrad_error_code(error.get()), ONGRAD_ERROR_OUT_OF_MEMORY) << ongrad_error_message(error.get());
    after_failure();
  }
}

template <class Handle, class Function, class... Arguments>
Owned<Handle> make_despite_failures(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  fail_each_allocation([&] { return function(arguments..., &handle); }, [&] { ASSERT_EQ(handle, nullptr); });
  return {handle, ongrad_release};
}

TEST_F(MemoryFaults, EachAllocationOfLoadingEditingAndRunning) {
  const Training run;
  const auto inputs = make<ongrad_tensor_map>(ongrad_batch_inputs, run.batch.get());
  const auto model = make_despite_failures<ongrad_model>(ongrad_model_load, "data/mlp.onnx");
  const auto outputs = make_despite_failures<ongrad_tensor_map>(ongrad_model_run, model.get(), inputs.get());
  const auto tape = make_despite_failures<ongrad_tape>(ongrad_model_forward, model.get(), inputs.get(), nullptr);
  make_despite_failures<ongrad_tensor_map>(ongrad_tape_backward, tape.get(), outputs.get());
  make_despite_failures<ongrad_model>(ongrad_model_edit, model.get(), "attach_lora", R"({"targets": ["0.weight"]})");
  make_despite_failures<ongrad_trainer>(ongrad_trainer_create, model.get(), run.optimizer.get(), R"({"train": ["*"]})");
  EXPECT_EQ(text_of(make_despite_failures<ongrad_buffer>(ongrad_model_inspect, model.get())),
            text_of(make<ongrad_buffer>(ongrad_model_inspect, run.model.get())));
  EXPECT_EQ(text_of(make_despite_failures<ongrad_buffer>(ongrad_model_to_bytes, model.get())),
            bytes_of(run.model.get()));
}

TEST_F(MemoryFaults, EachAllocationOfRecoveringAndSavingAnExport) {
  const char* const path = "data/sources/image_older.onnx";
  const auto model = make_despite_failures<ongrad_model>(ongrad_model_load, path);
  const auto plain = make<ongrad_model>(ongrad_model_load, path);
  EXPECT_EQ(text_of(make_despite_failures<ongrad_buffer>(ongrad_model_to_bytes, model.get())), bytes_of(plain.get()));
}

TEST_F(MemoryFaults, AStepThatRunsOutOfMemoryIsNotTaken) {
  for (const auto& [options, stride] : {std::pair("{}", kStride), std::pair(R"({"accumulate": 2})", kStride + 10)}) {
    const std::string expected = bytes_of(Training(2, options).model.get());
    // A failed try keeps the plans that it has finished, which would hide later allocations. So each has a new trainer.
    for (int64_t allowed = 0, failures = 1; failures > 0; allowed += stride) {
      const Training run(0, options);
      failures = 0;
      fail_allocation_after(allowed);
      for (int64_t taken = 0; taken < 2 && failures < 2;) {
        const Owned<ongrad_error> error(run.step(), ongrad_release);
        ++(error == nullptr ? taken : failures);
      }
      fail_allocation_after(kNever);
      ASSERT_EQ(bytes_of(run.model.get()), expected) << options << ", allocation " << allowed;
    }
  }
}

TEST_F(MemoryFaults, EachAllocationOfACheckpoint) {
  const Training saved(2);
  const Training loaded;
  const std::string before = bytes_of(loaded.model.get());
  fail_each_allocation([&] { return ongrad_trainer_save_checkpoint(saved.trainer.get(), path_.c_str(), nullptr); },
                       [&] { ASSERT_EQ(file_count(), 0); });
  fail_each_allocation([&] { return ongrad_trainer_load_checkpoint(loaded.trainer.get(), path_.c_str(), nullptr); },
                       [&] { ASSERT_EQ(bytes_of(loaded.model.get()), before); });
  check(loaded.step());
  EXPECT_EQ(bytes_of(loaded.model.get()), bytes_of(Training(3).model.get()));
}

TEST_F(MemoryFaults, WeightsLoadWholeOrNotAtAll) {
  const Training saved(2);
  const Training loaded;
  const std::string before = bytes_of(loaded.model.get());
  const std::string after = bytes_of(saved.model.get());
  check(ongrad_model_save_weights(saved.model.get(), path_.c_str(), nullptr));
  ongrad_names* names = nullptr;
  fail_each_allocation([&] { return ongrad_model_load_weights(loaded.model.get(), path_.c_str(), nullptr, &names); },
                       [&] {
                         const std::string now = bytes_of(loaded.model.get());
                         ASSERT_TRUE(now == before || now == after);
                       });
  ongrad_release(names);
  EXPECT_EQ(bytes_of(loaded.model.get()), after);
}

TEST_F(MemoryFaults, EachAllocationOfBuildingAndRunningAGraph) {
  const float three = 3;
  const auto value = make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, nullptr, 0, &three, 4);
  const auto graph = make_despite_failures<ongrad_graph>(ongrad_graph_create);
  const auto scope = make_despite_failures<ongrad_scope>(ongrad_graph_root_scope, graph.get());
  const auto optimizer = make_despite_failures<ongrad_optimizer>(ongrad_optimizer_create, "sgd",
                                                                 R"({"learning_rate": 0.25, "momentum": 0.5})");
  const auto request = make_despite_failures<ongrad_gradient_request>(ongrad_gradient_request_create, "{}");
  const ongrad_output *w = nullptr, *square = nullptr;
  const ongrad_operation *product = nullptr, *update = nullptr;
  fail_each_allocation([&] { return ongrad_scope_variable(scope.get(), value.get(), nullptr, &w); });
  const std::array<const void*, 2> factors{w, w};
  fail_each_allocation([&] { return ongrad_scope_add(scope.get(), "Mul", factors.data(), 2, nullptr, &product); });
  check(ongrad_operation_output(product, 0, &square));
  check(ongrad_gradient_request_add_target(request.get(), square, nullptr));
  fail_each_allocation(
      [&] { return ongrad_optimizer_minimize(optimizer.get(), scope.get(), request.get(), nullptr, &update); });
  const void* const fetch = update;
  make_despite_failures<ongrad_list>(ongrad_graph_run, graph.get(), &fetch, 1, nullptr, 0);
  const auto updated = make<ongrad_tensor>(ongrad_variable_get, w);
  const void* data = nullptr;
  uint64_t size = 0;
  check(ongrad_tensor_data(updated.get(), &data, &size));
  EXPECT_EQ(*static_cast<const float*>(data), 1.5F);  // one update, however many tries
}

}  // namespace
