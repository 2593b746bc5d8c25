#include "plan/profiler.h"

#include "base/files.h"
#include "handles.h"

using namespace ongrad;

ONGRAD_HANDLE(ongrad_profiler, std::unique_ptr<Profiler>);

ongrad_error* ongrad_profiler_start(ongrad_profiler** profiler) {
  return create(profiler, [] { return std::make_unique<Profiler>(); });
}

ongrad_error* ongrad_profiler_stop(ongrad_profiler* profiler) {
  return guarded([&] { unwrap(profiler)->stop(); });
}

ongrad_error* ongrad_profiler_report(const ongrad_profiler* profiler, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(profiler)->report(); });
}

ongrad_error* ongrad_profiler_save_trace(const ongrad_profiler* profiler, const char* path) {
  return guarded([&] { write_file_atomically(required_path(path), {unwrap(profiler)->chrome_trace()}); });
}
