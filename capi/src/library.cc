#include "backends/cpu/isa.h"
#include "base/limits.h"
#include "base/thread_pool.h"
#include "handles.h"
#include "ops/registry.h"
#include "plan/devices.h"
#include "records/records.h"

using namespace ongrad;

const char* ongrad_version() { return ONGRAD_VERSION; }

ongrad_error* ongrad_require_abi(int32_t major, int32_t minor) {
  return guarded([&] {
    if (major == ONGRAD_ABI_MAJOR && minor <= ONGRAD_ABI_MINOR) return;
    fail(ErrorCode::kUnsupported, "the program needs ABI ", major, ".", minor, ", but the loaded Ongrad ",
         ONGRAD_VERSION, " has ABI ", int{ONGRAD_ABI_MAJOR}, ".", int{ONGRAD_ABI_MINOR});
  });
}

ongrad_error* ongrad_set_num_threads(int64_t count) {
  return guarded([&] { set_thread_count(count); });
}

ongrad_error* ongrad_get_num_threads(int64_t* count) { return answer(count, thread_count); }

ongrad_error* ongrad_set_limits(const char* options) {
  return guarded([&] { set_limits(options_text(options)); });
}

ongrad_error* ongrad_get_limits(ongrad_buffer** json) { return create(json, limits_json); }

ongrad_error* ongrad_instruction_set(const char** name) {
  return answer(name, [] { return name_of(active_isa()).data(); });
}

ongrad_error* ongrad_devices(ongrad_buffer** json) { return create(json, devices_json); }

ongrad_error* ongrad_set_device(const char* name) {
  return guarded([&] { set_device(required_text(name, "name")); });
}

ongrad_error* ongrad_get_device(const char** name) {
  return answer(name, [] { return device_backend().device().data(); });
}

ongrad_error* ongrad_records(ongrad_buffer** json) { return create(json, records_json); }

ongrad_error* ongrad_operators(ongrad_buffer** json) { return create(json, registry_json); }
