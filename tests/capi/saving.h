// A short training run, the ways to save it, and a folder to save it in.
#pragma once

#include <array>
#include <filesystem>

#include "support.h"

namespace fs = std::filesystem;

/// A model with a trainer, which has taken so many steps.
struct Training {
  explicit Training(int steps = 0, const char* options = nullptr)
      : optimizer(make<ongrad_optimizer>(ongrad_optimizer_create, "adam", R"({"learning_rate": 0.01})")),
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

/// A way to save a run, and to read the model's bytes back.
struct Format {
  const char* name;
  ongrad_error* (*save)(const Training&, const char* path);
  std::string (*read)(const std::string& path);
};

inline std::string model_in(const std::string& path) { return bytes_of(load(path).get()); }

inline const std::array<Format, 3> kFormats{{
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

inline std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

class InAFolder : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder_); }
  void TearDown() override { fs::remove_all(folder_); }
  ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder_), {}); }

  fs::path folder_ = fs::temp_directory_path() / ("ongrad-test-" + std::to_string(std::random_device()()));
  std::string path_ = utf8_of(folder_ / "file");
};
