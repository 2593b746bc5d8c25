// The conventions at the top of ongrad.h.
#include <algorithm>
#include <array>

#include "support.h"

namespace {

void expect_error(ongrad_error* error, int32_t code, const std::string& part) {
  const Owned<ongrad_error> owned(error, ongrad_release);
  EXPECT_EQ(ongrad_error_code(error), code);
  EXPECT_NE(std::string(ongrad_error_message(error)).find(part), std::string::npos) << ongrad_error_message(error);
}

TEST(Handles, NullAndForeignOnesAreErrors) {
  const auto model = load("data/mlp.onnx");
  const auto map = make<ongrad_tensor_map>(ongrad_tensor_map_create);
  ongrad_names* names = nullptr;
  expect_error(ongrad_model_input_names(nullptr, &names), ONGRAD_ERROR_INVALID_ARGUMENT, "ongrad_model is NULL");
  expect_error(ongrad_model_input_names(reinterpret_cast<ongrad_model*>(map.get()), &names),
               ONGRAD_ERROR_INVALID_ARGUMENT, "another type");
  expect_error(ongrad_model_input_names(model.get(), nullptr), ONGRAD_ERROR_INVALID_ARGUMENT, "NULL");
  expect_error(ongrad_model_save(model.get(), nullptr, nullptr), ONGRAD_ERROR_INVALID_ARGUMENT, "path is NULL");
  EXPECT_EQ(names, nullptr);
  EXPECT_EQ(ongrad_error_code(nullptr), ONGRAD_OK);
}

TEST(Handles, AStepWithNowhereToPutItsLossChangesNothing) {
  const auto model = load("data/mlp.onnx");
  const auto trainer = trainer_for(model.get(), "sgd", R"({"learning_rate": 1})");
  const std::string before = text_of(make<ongrad_buffer>(ongrad_model_to_bytes, model.get()));
  expect_error(ongrad_trainer_step(trainer.get(), random_batch({4, 5}).get(), nullptr), ONGRAD_ERROR_INVALID_ARGUMENT,
               "NULL");
  EXPECT_TRUE(text_of(make<ongrad_buffer>(ongrad_model_to_bytes, model.get())) == before);
}

TEST(Handles, OutliveWhatTheyWereMadeFrom) {
  const auto batch = random_batch({4, 5});
  const auto inputs = make<ongrad_tensor_map>(ongrad_batch_inputs, batch.get());
  const auto trainer = trainer_for(load("data/mlp.onnx").get(), "sgd", R"({"learning_rate": 0.1})");
  const auto tape = make<ongrad_tape>(ongrad_model_forward, load("data/mlp.onnx").get(), inputs.get(), nullptr);
  std::array<double, 2> losses{};
  for (double& loss : losses) check(ongrad_trainer_step(trainer.get(), batch.get(), &loss));
  EXPECT_LT(losses[1], losses[0]);
  const auto outputs = make<ongrad_tensor_map>(ongrad_tape_outputs, tape.get());
  const auto gradients = make<ongrad_tensor_map>(ongrad_tape_backward, tape.get(), outputs.get());
  uint64_t count = 0;
  check(ongrad_names_count(make<ongrad_names>(ongrad_tensor_map_names, gradients.get()).get(), &count));
  EXPECT_EQ(count, 4);
}

TEST(Text, MustBeUtf8) {
  const auto model = load("data/mlp.onnx");
  ongrad_tensor* weight = nullptr;
  ongrad_optimizer* optimizer = nullptr;
  for (const char* name : {"\xff", "caf\xe9", "\xc0\xaf", "\xed\xa0\x80"})
    expect_error(ongrad_model_get_weight(model.get(), name, &weight), ONGRAD_ERROR_INVALID_ARGUMENT, "not UTF-8");
  expect_error(ongrad_optimizer_create("sgd", "{\"name\": \"\xff\"}", &optimizer), ONGRAD_ERROR_INVALID_ARGUMENT,
               "UTF-8");
  expect_error(ongrad_model_get_weight(model.get(), "模型", &weight), ONGRAD_ERROR_UNKNOWN_NAME, "'模型'");
}

TEST(Text, InAnErrorIsUtf8WhateverThePathWas) {
  ongrad_model* model = nullptr;
#ifdef _WIN32
  const int32_t code = ONGRAD_ERROR_INVALID_ARGUMENT;  // No file there can have this name.
#else
  const int32_t code = ONGRAD_ERROR_FILE_NOT_FOUND;
#endif
  expect_error(ongrad_model_load("caf\xe9.onnx", &model), code, "caf\uFFFD.onnx");
}

TEST(Abi, ServesOlderProgramsAndRefusesNewerOnes) {
  for (int32_t minor = 0; minor <= ONGRAD_ABI_MINOR; ++minor) EXPECT_EQ(ongrad_require_abi(1, minor), nullptr);
  expect_error(ongrad_require_abi(1, ONGRAD_ABI_MINOR + 1), ONGRAD_ERROR_UNSUPPORTED, "needs ABI 1.");
  expect_error(ongrad_require_abi(2, 0), ONGRAD_ERROR_UNSUPPORTED, "needs ABI 2.0");
}

TEST(Tensors, AreBorrowedWithoutACopy) {
  const std::array<float, 6> values{};
  const std::array<int64_t, 2> shape{2, 3};
  const auto tensor =
      make<ongrad_tensor>(ongrad_tensor_borrow, ONGRAD_FLOAT32, shape.data(), 2, values.data(), sizeof values);
  const void* data = nullptr;
  uint64_t size = 0;
  check(ongrad_tensor_data(tensor.get(), &data, &size));
  EXPECT_EQ(data, values.data());
  EXPECT_EQ(size, sizeof values);
}

TEST(Tensors, MustMatchTheirMemory) {
  const std::array<float, 6> values{};
  const auto borrow = [&](int32_t dtype, const std::vector<int64_t>& shape) {
    ongrad_tensor* tensor = nullptr;
    return ongrad_tensor_borrow(dtype, shape.data(), shape.size(), values.data(), sizeof values, &tensor);
  };
  expect_error(borrow(ONGRAD_FLOAT32, {2, 4}), ONGRAD_ERROR_INVALID_ARGUMENT, "24 bytes; expected 32");
  expect_error(borrow(ONGRAD_FLOAT32, {-1, 3}), ONGRAD_ERROR_INVALID_ARGUMENT, "negative");
  expect_error(borrow(ONGRAD_FLOAT32, {1LL << 40, 1LL << 40}), ONGRAD_ERROR_INVALID_ARGUMENT, "limit");
  expect_error(borrow(99, {6}), ONGRAD_ERROR_INVALID_ARGUMENT, "dtype 99");
}

TEST(Options, AreChecked) {
  ongrad_optimizer* optimizer = nullptr;
  expect_error(ongrad_optimizer_create("sgd", R"({"lr": 1})", &optimizer), ONGRAD_ERROR_INVALID_ARGUMENT,
               "unknown option 'lr'");
  expect_error(ongrad_optimizer_create("sgd", "{", &optimizer), ONGRAD_ERROR_INVALID_ARGUMENT, "not valid JSON");
  expect_error(ongrad_optimizer_create("sgd", nullptr, &optimizer), ONGRAD_ERROR_INVALID_ARGUMENT, "learning_rate");
  expect_error(ongrad_optimizer_create("lion", nullptr, &optimizer), ONGRAD_ERROR_INVALID_ARGUMENT, "'lion'");
  EXPECT_EQ(optimizer, nullptr);
}

TEST(Fit, StopsWhenTheCallbackSaysSo) {
  const auto trainer = trainer_for(load("data/mlp.onnx").get(), "sgd", R"({"learning_rate": 0.1})");
  const auto loader = make<ongrad_loader>(ongrad_loader_create, random_batch({10, 5}).get(), R"({"batch_size": 4})");
  std::vector<int64_t> epochs;
  const ongrad_progress_fn on_step = [](void* user, int64_t epoch, int64_t step, int64_t total_steps,
                                        double) -> int32_t {
    EXPECT_EQ(total_steps, 9);
    static_cast<std::vector<int64_t>*>(user)->push_back(epoch);
    return step == 4 ? 1 : 0;
  };
  make<ongrad_buffer>(ongrad_trainer_fit, trainer.get(), loader.get(), R"({"epochs": 3})", on_step, &epochs);
  EXPECT_EQ(epochs, std::vector<int64_t>({0, 0, 0, 1}));
}

TEST(Fit, AsksForTheCallersBatches) {
  const auto trainer = trainer_for(load("data/mlp.onnx").get(), "sgd", R"({"learning_rate": 0.1})");
  const auto fit = make<ongrad_fit>(ongrad_fit_create, trainer.get(), nullptr, nullptr, R"({"validate": true})");
  const auto batch = random_batch({10, 5});
  int32_t event = -1;
  expect_error(ongrad_fit_advance(fit.get(), batch.get(), &event), ONGRAD_ERROR_INVALID_ARGUMENT, "did not ask");
  const ongrad_batch* none = nullptr;
  const std::vector<std::pair<const ongrad_batch*, int32_t>> dialogue{{none, ONGRAD_FIT_NEEDS_TRAINING_BATCH},
                                                                      {batch.get(), ONGRAD_FIT_STEPPED},
                                                                      {none, ONGRAD_FIT_NEEDS_TRAINING_BATCH},
                                                                      {none, ONGRAD_FIT_NEEDS_VALIDATION_BATCH},
                                                                      {batch.get(), ONGRAD_FIT_VALIDATED},
                                                                      {none, ONGRAD_FIT_NEEDS_VALIDATION_BATCH},
                                                                      {none, ONGRAD_FIT_EPOCH_ENDED},
                                                                      {none, ONGRAD_FIT_DONE},
                                                                      {none, ONGRAD_FIT_DONE}};
  for (const auto& [given, expected] : dialogue) {
    check(ongrad_fit_advance(fit.get(), given, &event));
    EXPECT_EQ(event, expected);
  }
  EXPECT_NE(text_of(make<ongrad_buffer>(ongrad_fit_history, fit.get())).find("validation_loss"), std::string::npos);
}

TEST(Fit, EndsWhenAnotherBegins) {
  const auto trainer = trainer_for(load("data/mlp.onnx").get(), "sgd", R"({"learning_rate": 0.1})");
  const auto first = make<ongrad_fit>(ongrad_fit_create, trainer.get(), nullptr, nullptr, nullptr);
  make<ongrad_fit>(ongrad_fit_create, trainer.get(), nullptr, nullptr, nullptr);
  int32_t event = -1;
  expect_error(ongrad_fit_advance(first.get(), nullptr, &event), ONGRAD_ERROR_INVALID_ARGUMENT, "another fit");
}

}  // namespace
