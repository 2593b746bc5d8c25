// A mutex that refuses a thread that holds it, where a plain one would wait for ever. A host's callback may be such
// one.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "base/error.h"

namespace ongrad {

class CheckedMutex {
 public:
  void lock() {
    require_not_held();
    mutex_.lock();
    holder_ = std::this_thread::get_id();
  }

  bool try_lock() {
    require_not_held();
    if (!mutex_.try_lock()) return false;
    holder_ = std::this_thread::get_id();
    return true;
  }

  void unlock() {
    holder_ = std::thread::id();
    mutex_.unlock();
  }

 private:
  void require_not_held() const {
    require(holder_ != std::this_thread::get_id(), "a callback cannot use the model or the graph that has called it");
  }

  std::mutex mutex_;
  std::atomic<std::thread::id> holder_;
};

}  // namespace ongrad
