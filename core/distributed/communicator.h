// The ranks of a data-parallel job. Another engine moves their bytes; this keeps them in step.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

/// As the C header describes them.
struct Collectives {
  void* user;
  const char* (*all_reduce)(void* user, void* data, uint64_t count, int32_t dtype);
  const char* (*all_gather)(void* user, const void* own, void* all, uint64_t size);
  const char* (*broadcast)(void* user, void* data, uint64_t size);
  void (*release)(void* user);
};

/// What the ranks have met to do.
enum class Purpose : int32_t { kLeaving, kStarting, kSharding, kStep, kEvaluation, kCheckpoint, kGraphUpdate, kSum };

class Communicator {
 public:
  Communicator(int64_t rank, int64_t size, const Collectives& engine);
  ~Communicator();
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;

  int64_t rank() const { return rank_; }
  int64_t size() const { return std::ssize(greetings_); }

  /// Of a float32 or float64 tensor over all ranks.
  Tensor sum(const Tensor& own);
  /// For a failure that only this rank has seen. `fail_now` takes the place of the meeting that the others go to, and
  /// fails it. `fail_next` waits for this rank's next meeting, unless it is called again with null.
  [[noreturn]] void fail_now(const std::exception_ptr& failure);
  void fail_next(std::exception_ptr failure);
  /// As the process ends. It fails any meeting that the others go to, where they would wait for ever.
  void leave() noexcept;

 private:
  friend class Meeting;

  struct Greeting {
    Purpose purpose;
    int32_t error_code;
    uint64_t fingerprint;
  };

  void check(const char* engine_error);
  void greet(const Greeting& own);

  int64_t rank_;
  Collectives engine_;
  std::recursive_mutex mutex_;
  std::vector<Greeting> greetings_;
  std::exception_ptr unshared_failure_;
  std::string breakage_;  // why no more meetings can be held
};

/// What every rank must have alike, and the complaint if one does not.
struct Sameness {
  uint64_t fingerprint = 0;
  const char* difference = "";
};

/// All communication happens in meetings. Each starts with one small exchange, after which either every rank goes on or
/// every rank throws the same error: that of a rank that has failed, has come for another purpose, or differs.
class Meeting {
 public:
  Meeting(Communicator& communicator, Purpose purpose, std::exception_ptr failure = nullptr, Sameness sameness = {});

  /// One that has nothing more to exchange.
  static void hold(Communicator& communicator, Purpose purpose, std::exception_ptr failure, Sameness sameness = {}) {
    const Meeting meeting(communicator, purpose, std::move(failure), sameness);
  }

  /// In place.
  void sum(void* data, int64_t count, DType dtype);
  void sum(std::span<double> numbers) { sum(numbers.data(), std::ssize(numbers), DType::kFloat64); }
  void take_from_first_rank(void* data, size_t size);
  std::string text_of_first_rank(std::string own);
  /// Each rank's rows in turn. The other axes must be alike.
  Tensor concatenate(const Tensor& rows);

 private:
  [[noreturn]] void share_failure(int64_t rank, const std::string& own);

  Communicator& communicator_;
  std::unique_lock<std::recursive_mutex> lock_;
};

/// The exception of `body`, or null, for a meeting.
template <class Body>
std::exception_ptr failure_of(const Body& body) {
  try {
    body();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

/// The text that `make` gives on rank 0, or its error. The communicator may be null.
template <class Make>
std::string made_on_first_rank(Communicator* communicator, Purpose purpose, const Make& make) {
  if (communicator == nullptr) return make();
  std::string text;
  const std::exception_ptr failure = communicator->rank() == 0 ? failure_of([&] { text = make(); }) : nullptr;
  return Meeting(*communicator, purpose, failure).text_of_first_rank(std::move(text));
}

}  // namespace ongrad
