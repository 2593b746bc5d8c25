// A host that links nothing, and loads and unloads the library as it goes.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <ongrad.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <thread>
#include <vector>

namespace {

#define OG(name) reinterpret_cast<decltype(&ongrad_##name)>(dlsym(library, "ongrad_" #name))

ptrdiff_t thread_count() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

/// The kernel lists a thread for a moment after it has been joined.
ptrdiff_t thread_count_settled_to(ptrdiff_t expected) {
  for (int attempt = 0; attempt < 5000 && thread_count() != expected; ++attempt) usleep(1000);
  return thread_count();
}

void train_on_three_threads(void* library) {
  const std::array<int64_t, 4> shape{8, 1, 28, 28};
  const std::vector<float> pixels(8 * 28 * 28, 0.5F);
  const std::vector<int64_t> labels(8, 3);
  ongrad_tensor *x = nullptr, *y = nullptr;
  ongrad_tensor_map* inputs = nullptr;
  ongrad_batch* batch = nullptr;
  ongrad_model* model = nullptr;
  ongrad_optimizer* optimizer = nullptr;
  ongrad_trainer* trainer = nullptr;
  std::array<double, 2> losses{};
  for (ongrad_error* error : {
           OG(set_num_threads)(3),
           OG(tensor_borrow)(ONGRAD_FLOAT32, shape.data(), 4, pixels.data(), 4 * pixels.size(), &x),
           OG(tensor_borrow)(ONGRAD_INT64, shape.data(), 1, labels.data(), 8 * labels.size(), &y),
           OG(tensor_map_create)(&inputs),
           OG(tensor_map_set)(inputs, "x", x),
           OG(batch_create)(inputs, y, &batch),
           OG(model_load)("../examples/fashion_cnn.onnx", &model),
           OG(optimizer_create)("sgd", R"({"learning_rate": 0.01})", &optimizer),
           OG(trainer_create)(model, optimizer, nullptr, &trainer),
           OG(trainer_step)(trainer, batch, &losses.front()),
           OG(trainer_step)(trainer, batch, &losses.back()),
       }) {
    EXPECT_STREQ(OG(error_message)(error), "");
  }
  EXPECT_LT(losses[1], losses[0]);
  ongrad_error* thrown_inside = OG(model_load)("missing.onnx", &model);
  EXPECT_EQ(OG(error_code)(thrown_inside), ONGRAD_ERROR_FILE_NOT_FOUND);
  for (const void* handle : std::vector<const void*>{x, y, inputs, batch, model, optimizer, trainer, thrown_inside})
    OG(release)(handle);
}

TEST(Unloading, LeavesNoThreadAndNoCodeBehind) {
  const ptrdiff_t before = thread_count();
  for (int round = 0; round < 10; ++round) {
    void* library = dlopen(ONGRAD_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    ASSERT_NE(library, nullptr) << dlerror();
    if (round % 2 == 0) {
      train_on_three_threads(library);
    } else {
      std::thread(train_on_three_threads, library).join();
    }
    EXPECT_EQ(thread_count_settled_to(before + 2), before + 2);
    ASSERT_EQ(dlclose(library), 0);
    EXPECT_EQ(thread_count_settled_to(before), before);
    EXPECT_EQ(dlopen(ONGRAD_LIBRARY, RTLD_NOW | RTLD_NOLOAD), nullptr);
  }
}

TEST(Unloading, TakesTheForkHandlerWithIt) {
  void* library = dlopen(ONGRAD_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  ASSERT_NE(library, nullptr) << dlerror();
  train_on_three_threads(library);
  dlclose(library);
  const pid_t child = fork();
  if (child == 0) _exit(0);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
