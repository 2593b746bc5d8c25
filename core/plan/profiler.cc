#include "plan/profiler.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "base/error.h"
#include "base/json.h"

namespace ongrad {
namespace {

constexpr size_t kMostEvents = 200'000;  // The totals go on past this.

std::mutex mutex;
std::atomic<Profiler*> recording = nullptr;

double seconds(std::chrono::steady_clock::duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

struct Profiler::Record {
  struct Key {
    std::string node, kernel, device;

    auto operator<=>(const Key&) const = default;
  };

  struct Total {
    int64_t calls = 0, tasks = 0;
    double seconds = 0, serial_seconds = 0, spread_seconds = 0, flops = 0, bytes = 0;
  };

  struct Event {
    const Key* key;
    size_t thread;
    double start, seconds;
  };

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  std::map<Key, Total> totals;
  std::map<std::thread::id, size_t> threads;
  std::vector<Event> events;
};

Profiler::Profiler() : record_(std::make_unique<Record>()) {
  const std::lock_guard lock(mutex);
  require(recording == nullptr, "another profiler is recording");
  recording = this;
}

Profiler::~Profiler() { stop(); }

void Profiler::stop() {
  const std::lock_guard lock(mutex);
  if (recording == this) recording = nullptr;
}

bool Profiler::is_recording() { return recording.load(std::memory_order_relaxed) != nullptr; }

void Profiler::record(std::span<const KernelTiming> timings) {
  const std::lock_guard lock(mutex);
  if (recording == nullptr) return;
  Record& record = *recording.load()->record_;
  const size_t thread = record.threads.try_emplace(std::this_thread::get_id(), record.threads.size()).first->second;
  for (const KernelTiming& timing : timings) {
    auto& [key, total] = *record.totals.try_emplace({timing.node, timing.kernel, timing.device}).first;
    const double taken = seconds(timing.end - timing.start);
    const double serial = taken - timing.log.parallel_seconds;
    total = {total.calls + 1,
             total.tasks + timing.log.tasks,
             total.seconds + taken,
             total.serial_seconds + serial,
             total.spread_seconds + serial + timing.log.spread_seconds,
             total.flops + timing.flops,
             total.bytes + timing.bytes};
    if (record.events.size() < kMostEvents)
      record.events.push_back({&key, thread, seconds(timing.start - record.start), taken});
  }
}

std::string Profiler::report() const {
  const std::lock_guard lock(mutex);
  std::vector<std::pair<Record::Key, Record::Total>> rows(record_->totals.begin(), record_->totals.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.seconds; });
  Json::List report;
  for (const auto& [key, total] : rows) {
    report.push_back(Json::object({{"node", key.node},
                                   {"kernel", key.kernel},
                                   {"device", key.device},
                                   {"calls", total.calls},
                                   {"seconds", total.seconds},
                                   {"flops", total.flops},
                                   {"bytes", total.bytes},
                                   {"gflops", total.seconds > 0 ? total.flops / total.seconds / 1e9 : 0},
                                   {"tasks", total.tasks},
                                   {"serial_seconds", total.serial_seconds},
                                   {"spread_seconds", total.spread_seconds}}));
  }
  return Json::object({{"rows", std::move(report)}}).text();
}

std::string Profiler::chrome_trace() const {
  const std::lock_guard lock(mutex);
  Json::List events;
  for (const Record::Event& event : record_->events) {
    events.push_back(Json::object({{"name", event.key->node},
                                   {"cat", event.key->kernel},
                                   {"ph", "X"},
                                   {"ts", event.start * 1e6},
                                   {"dur", event.seconds * 1e6},
                                   {"pid", 0},
                                   {"tid", event.thread}}));
  }
  return Json::object({{"traceEvents", std::move(events)}}).text();
}

}  // namespace ongrad
