// The devices that plans can run on, and which of them a caller has chosen. core/backends defines these.
#pragma once

#include <optional>
#include <string>

#include "plan/backend.h"

namespace ongrad {

/// A list of the record "device".
std::string devices_json();

/// For the whole process: "cpu", "gpu", "software", or a name from that list.
void set_device(const std::string& name);

/// For the named device, or else that of `set_device`, or of ONGRAD_DEVICE, or the CPU. It lasts as long as the
/// process.
const Backend& device_backend(const std::optional<std::string>& name = {});

}  // namespace ongrad
