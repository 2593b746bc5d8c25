// Memory runs out, the disk fails, or the process is killed. Under ASan these also show that nothing leaks.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <functional>

#include "allocation_counter.h"
#include "support.h"

namespace {

namespace fs = std::filesystem;

int64_t until_disk_failure = kNever;

bool disk_fails() {
  if (until_disk_failure-- != 0) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace

// The linker sends the library's own calls here. Those of std::filesystem find the last two by themselves.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
extern "C" {
FILE* __real_fopen(const char*, const char*);
size_t __real_fwrite(const void*, size_t, size_t, FILE*);
int __real_fflush(FILE*);
int __real_fsync(int);

FILE* __wrap_fopen(const char* path, const char* mode) {
  return mode[0] == 'w' && disk_fails() ? nullptr : __real_fopen(path, mode);
}
size_t __wrap_fwrite(const void* data, size_t size, size_t count, FILE* file) {
  return __real_fwrite(data, size, disk_fails() ? count / 2 : count, file);
}
int __wrap_fflush(FILE* file) { return disk_fails() ? EOF : __real_fflush(file); }
int __wrap_fsync(int file) { return disk_fails() ? -1 : __real_fsync(file); }

[[gnu::visibility("default")]] int rename(const char* from, const char* to) noexcept {
  return disk_fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
[[gnu::visibility("default")]] int link(const char* from, const char* to) noexcept {
  return disk_fails() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

namespace {

#ifdef ONGRAD_SANITIZED
constexpr int64_t kStride = 29;  // A step has thousands of allocations, and a sanitizer makes each try slow.
#else
constexpr int64_t kStride = 1;
#endif
constexpr const char* kAdam = R"({"learning_rate": 0.01})";

std::string bytes_of(const ongrad_model* model) { return text_of(make<ongrad_buffer>(ongrad_model_to_bytes, model)); }

/// A model with a trainer, which has taken so many steps.
struct Training {
  explicit Training(int steps = 0, const char* options = nullptr)
      : optimizer(make<ongrad_optimizer>(ongrad_optimizer_create, "adam", kAdam)),
        trainer(make<ongrad_trainer>(ongrad_trainer_create, model.get(), optimizer.get(), options)) {
    for (int i = 0; i < steps; ++i) check(step());
  }

  ongrad_error* step() const {
    double loss = 0;
    return ongrad_trainer_step(trainer.get(), batch.get(), &loss);
  }

  Owned<ongrad_model> model = load("data/mlp.onnx");
  Owned<ongrad_batch> batch = random_batch({4, 5});
  Owned<ongrad_optimizer> optimizer;
  Owned<ongrad_trainer> trainer;
};

class Faults : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder_); }
  void TearDown() override { fs::remove_all(folder_); }
  ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder_), {}); }

  fs::path folder_ = fs::temp_directory_path() / ("ongrad-faults-" + std::to_string(getpid()));
  std::string path_ = folder_ / "file";
};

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

TEST_F(Faults, EachAllocationOfLoadingEditingAndRunning) {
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

TEST_F(Faults, AStepThatRunsOutOfMemoryIsNotTaken) {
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

TEST_F(Faults, EachAllocationOfACheckpoint) {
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

TEST_F(Faults, EachAllocationOfBuildingAndRunningAGraph) {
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

/// A way to save a run, and to read the model's bytes back.
struct Format {
  const char* name;
  ongrad_error* (*save)(const Training&, const char* path);
  std::string (*read)(const std::string& path);
};

std::string model_in(const std::string& path) { return bytes_of(load(path).get()); }

const std::array<Format, 3> kFormats{{
    {"a model", [](const Training& run, const char* path) { return ongrad_model_save(run.model.get(), path, nullptr); },
     model_in},
    {"external data",
     [](const Training& run, const char* path) {
       return ongrad_model_save(run.model.get(), path, R"({"external_data_above": 0})");
     },
     model_in},
    {"a checkpoint",
     [](const Training& run, const char* path) {
       return ongrad_trainer_save_checkpoint(run.trainer.get(), path, nullptr);
     },
     [](const std::string& path) {
       const Training run;
       check(ongrad_trainer_load_checkpoint(run.trainer.get(), path.c_str(), nullptr));
       return bytes_of(run.model.get());
     }},
}};

TEST_F(Faults, EachWriteOfASave) {
  const Training old(0);
  const Training trained(1);
  for (const auto& [name, save, read] : kFormats) {
    int errors = 0;
    for (int64_t allowed = 0;; ++allowed) {
      TearDown();
      SetUp();
      check(save(old, path_.c_str()));
      const ptrdiff_t files = file_count();
      until_disk_failure = allowed;
      const Owned<ongrad_error> error(save(trained, path_.c_str()), ongrad_release);
      if (std::exchange(until_disk_failure, kNever) >= 0) break;
      ASSERT_EQ(read(path_), bytes_of((error ? old : trained).model.get())) << name << ", write " << allowed;
      ASSERT_EQ(file_count(), files) << name << ", write " << allowed;
      errors += ongrad_error_code(error.get()) == ONGRAD_ERROR_IO ? 1 : 0;
    }
    EXPECT_GE(errors, 5) << name;
  }
}

TEST_F(Faults, AFileIsWholeWheneverItsWriterIsKilled) {
  check(ongrad_set_num_threads(1));
  const std::array<Training, 2> runs{Training(0), Training(1)};
  const std::array<std::string, 2> expected{bytes_of(runs[0].model.get()), bytes_of(runs[1].model.get())};
  std::mt19937 random(0);
  for (const auto& [name, save, read] : kFormats) {
    std::array<int, 2> seen{};
    for (int round = 0; round < 200; ++round) {
      check(save(runs[0], path_.c_str()));
      std::array<int, 2> started{};
      ASSERT_EQ(pipe(started.data()), 0);
      const pid_t child = fork();
      for (size_t turn = 0; child == 0; ++turn) {
        if (save(runs[turn % 2], path_.c_str()) != nullptr) _exit(1);
        if (turn == 1) close(started[1]);
      }
      close(started[1]);
      char nothing = 0;
      ASSERT_EQ(::read(started[0], &nothing, 1), 0);
      close(started[0]);
      usleep(random() % 5000);
      int status = 0;
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      ASSERT_TRUE(WIFSIGNALED(status));
      const ptrdiff_t which = std::ranges::find(expected, read(path_)) - expected.begin();
      ASSERT_LT(which, 2) << name;
      ++seen[which];
    }
    EXPECT_TRUE(seen[0] > 0 && seen[1] > 0) << name;
  }
}

}  // namespace
