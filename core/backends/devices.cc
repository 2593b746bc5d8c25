// Which back end a program gets.
#include "plan/devices.h"

#include <algorithm>
#include <cstdlib>
#include <list>

#include "backends/cpu/backend.h"
#include "backends/vulkan/backend.h"
#include "base/error.h"
#include "base/json.h"
#include "base/system.h"

namespace ongrad {
namespace {

struct OpenedDevice {
  explicit OpenedDevice(const vulkan::Adapter& adapter) : device(adapter), backend(device) {}

  vulkan::Device device;
  vulkan::VulkanBackend backend;
};

struct DeviceChoice {
  DeviceChoice() {
    const char* set = std::getenv("ONGRAD_DEVICE");
    is_from_environment = set != nullptr && *set != '\0';
    name = is_from_environment ? set : "cpu";
    is_cpu = name == "cpu";
  }

  std::atomic<bool> is_cpu;  // so that a run on the CPU takes no lock
  std::mutex mutex;
  std::string name;
  bool is_from_environment;
  std::list<OpenedDevice> opened;
  std::map<std::string, const vulkan::VulkanBackend*> by_name;
};

/// It is never destroyed, since a host may free its models as the process ends.
DeviceChoice& device_choice() {
  static auto* const instance = new DeviceChoice;
  return *instance;
}

/// Loading the drivers takes a while, so a program that stays on the CPU never does.
const std::vector<vulkan::Adapter>& all_adapters() {
  static const auto* const kAdapters = new std::vector(vulkan::list_adapters());
  return *kAdapters;
}

const char* kind_of(const vulkan::Adapter& adapter) { return adapter.is_software() ? "software" : "gpu"; }

const vulkan::Adapter& adapter_named(const std::string& name) {
  const vulkan::Adapter* unfit = nullptr;
  std::vector<std::string> names{"cpu"};
  for (const vulkan::Adapter& adapter : all_adapters()) {
    names.push_back(adapter.name);
    if (name != adapter.name && name != kind_of(adapter)) continue;
    if (adapter.problem.empty()) return adapter;
    if (unfit == nullptr) unfit = &adapter;
  }
  if (unfit != nullptr) fail(ErrorCode::kDevice, "the device ", in_quotes(unfit->name), " ", unfit->problem);
  const std::string& problem = vulkan::api().problem;
  const std::string known = text_of("the devices are ", quoted_list(names), problem.empty() ? "" : ", since ", problem);
  if (name == "gpu") fail(ErrorCode::kDevice, "there is no GPU with a Vulkan driver; ", known);
  if (name == "software") fail(ErrorCode::kDevice, "there is no software Vulkan device, such as lavapipe; ", known);
  fail(ErrorCode::kInvalidArgument, "unknown device ", in_quotes(name),
       "; expected 'gpu', 'software' or a name: ", known);
}

/// A device that was lost is opened anew.
const Backend& opened_backend(DeviceChoice& choice, const std::string& name) {
  const vulkan::VulkanBackend*& found = choice.by_name[adapter_named(name).name];
  if (found == nullptr || found->is_lost()) found = &choice.opened.emplace_back(adapter_named(name)).backend;
  return *found;
}

}  // namespace

const Backend& default_backend(DType precision) { return cpu_backend(precision); }
const Target& default_target() { return default_backend(); }

std::string devices_json() {
  Json::List devices{
      Json::object({{"name", "cpu"}, {"kind", "cpu"}, {"memory", system::available_memory()}, {"problem", Json()}})};
  for (const vulkan::Adapter& adapter : all_adapters()) {
    devices.push_back(Json::object({{"name", adapter.name},
                                    {"kind", kind_of(adapter)},
                                    {"memory", adapter.memory_bytes},
                                    {"problem", adapter.problem.empty() ? Json() : Json(adapter.problem)}}));
  }
  return Json(std::move(devices)).text();
}

void set_device(const std::string& name) {
  device_backend(name);
  DeviceChoice& choice = device_choice();
  const std::scoped_lock lock(choice.mutex);
  choice.name = name;
  choice.is_from_environment = false;
  choice.is_cpu = name == "cpu";
}

const Backend& device_backend(const std::optional<std::string>& name) {
  DeviceChoice& choice = device_choice();
  if (name ? *name == "cpu" : choice.is_cpu.load()) return default_backend();
  const std::scoped_lock lock(choice.mutex);
  try {
    return !name && choice.is_cpu ? default_backend() : opened_backend(choice, name.value_or(choice.name));
  } catch (const Error& error) {
    throw error.within(!name && choice.is_from_environment ? "ONGRAD_DEVICE" : "");
  }
}

}  // namespace ongrad
