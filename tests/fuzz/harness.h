// What the fuzzers share. Any error is a right answer to bad input, except an internal one.
#pragma once

#include <ongrad.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

/// Whether the call succeeded.
inline bool tolerate(ongrad_error* error) {
  if (ongrad_error_code(error) == ONGRAD_ERROR_INTERNAL) {
    std::fprintf(stderr, "%s\n", ongrad_error_message(error));
    std::abort();
  }
  const bool has_succeeded = error == nullptr;
  ongrad_release(error);
  return has_succeeded;
}

/// Low limits keep each input quick.
inline void limit_the_library() {
  tolerate(ongrad_set_limits(R"({"nodes": 2000, "iterations": 40, "memory": 8000000})"));
  tolerate(ongrad_set_num_threads(1));
}

/// The working directory while it lives, so that whatever an input writes lands there.
class Scratch {
 public:
  Scratch() {
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
  }
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::current_path(earlier_, ignored);
    std::filesystem::remove_all(folder_, ignored);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

 private:
  std::filesystem::path earlier_ = std::filesystem::current_path();
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / ("ongrad-fuzz-" + std::to_string(getpid()));
};
