// Paths, on each system. tests/python/test_files.py has many more cases.
#include <fstream>

#include "saving.h"

namespace {

using Files = InAFolder;

int32_t code_of_loading(const fs::path& path) {
  ongrad_model* model = nullptr;
  const Owned<ongrad_error> error(ongrad_model_load(utf8_of(path).c_str(), &model), ongrad_release);
  ongrad_release(model);
  return ongrad_error_code(error.get());
}

TEST_F(Files, ANameInAnyScriptIsWrittenAndReplaced) {
  const fs::path inner = folder_ / u8"папка";
  const fs::path path = inner / u8"prüfung 模型 🦀.onnx";
  for (const auto& [name, save, read] : kFormats) {
    fs::create_directory(inner);
    for (const int steps : {0, 1}) {
      const Training run(steps);
      check(save(run, utf8_of(path).c_str()));
      EXPECT_EQ(read(utf8_of(path)), bytes_of(run.model.get())) << name;
    }
    EXPECT_TRUE(fs::remove(path)) << name;
    fs::remove(fs::path(path) += ".data");
    EXPECT_TRUE(fs::is_empty(inner)) << name;
  }
}

TEST_F(Files, AdaptersGoThroughAFolderOfPefts) {
  const std::string folder = utf8_of(folder_ / u8"папка/模型");
  const Training run;
  const auto adapted = make<ongrad_model>(ongrad_model_edit, run.model.get(), "attach_lora", R"({"rank": 2})");
  double loss = 0;
  check(
      ongrad_trainer_step(trainer_for(adapted.get(), "sgd", R"({"learning_rate": 1})").get(), run.batch.get(), &loss));
  check(ongrad_model_save_peft(adapted.get(), folder.c_str()));
  const auto restored = make<ongrad_model>(ongrad_model_load_peft, run.model.get(), folder.c_str());
  EXPECT_EQ(bytes_of(restored.get()), bytes_of(adapted.get()));
}

TEST_F(Files, SavingOverAReadOnlyFileLeavesNoOther) {
  const Training run;
  check(ongrad_model_save(run.model.get(), path_.c_str(), nullptr));
  fs::permissions(folder_ / "file", fs::perms::owner_read);
  ongrad_release(ongrad_model_save(run.model.get(), path_.c_str(), nullptr));  // Only Windows refuses.
  EXPECT_EQ(file_count(), 1);
  EXPECT_EQ(model_in(path_), bytes_of(run.model.get()));
  fs::permissions(folder_ / "file", fs::perms::owner_all);
}

TEST_F(Files, WhatIsMissingIsNotFound) {
  EXPECT_EQ(code_of_loading(folder_ / "file"), ONGRAD_ERROR_FILE_NOT_FOUND);
  const Training run;
  const Owned<ongrad_error> error(ongrad_model_save(run.model.get(), (path_ + "/model").c_str(), nullptr),
                                  ongrad_release);
  EXPECT_EQ(ongrad_error_code(error.get()), ONGRAD_ERROR_FILE_NOT_FOUND);
  check(ongrad_model_save(run.model.get(), path_.c_str(), R"({"external_data_above": 0})"));
  fs::remove(folder_ / "file.data");
  EXPECT_EQ(code_of_loading(folder_ / "file"), ONGRAD_ERROR_FILE_NOT_FOUND);
}

TEST_F(Files, DataOutsideTheModelsFolderIsRefused) {
  // The data's location is overwritten by another of the same length, so the file stays valid.
  check(
      ongrad_model_save(Training().model.get(), utf8_of(folder_ / "abcfile").c_str(), R"({"external_data_above": 0})"));
  fs::rename(folder_ / "abcfile.data", folder_ / "file.data");
  std::ifstream saved(folder_ / "abcfile", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(saved), {});
  fs::create_directory(folder_ / "inner");
  const auto code_with = [&](const std::string& start, const fs::path& path) {
    std::string changed = bytes;
    for (size_t at = 0; (at = changed.find("abcfile", at)) != std::string::npos;) changed.replace(at, 3, start);
    std::ofstream(path, std::ios::binary) << changed;
    return code_of_loading(path);
  };
  EXPECT_EQ(code_with(".//", folder_ / "model"), ONGRAD_OK);
  EXPECT_EQ(code_with("../", folder_ / "inner" / "model"), ONGRAD_ERROR_INVALID_MODEL);
#ifdef _WIN32
  for (const char* start : {"..\\", "C:\\", "C:x", "\\\\?", "\xff\xfe."})
    EXPECT_EQ(code_with(start, folder_ / "inner" / "model"), ONGRAD_ERROR_INVALID_MODEL) << start;
#endif
}

}  // namespace
