// What every kernel of the device is: some dispatches, each with the record of addresses and sizes that its shader
// reads. Barriers follow from the addresses in the records, so a shader can touch nothing that they do not cover.
#pragma once

#include <optional>
#include <type_traits>

#include "backends/vulkan/driver/shader.h"
#include "backends/vulkan/kernels/walk.h"
#include "plan/schedule.h"

namespace ongrad::vulkan {

inline constexpr int64_t kGroupSize = 256;

/// An address in one of a step's buffers.
struct Address {
  size_t buffer;  // among the inputs, the outputs, and then the scratch memory
  int64_t offset;
  bool is_written;
};

/// The start of an input's buffer, for a walk that has the input's offset.
inline Address buffer_of(size_t input) { return {input, 0, false}; }
/// An input's first element.
Address input_of(const Step& step, size_t input);
inline Address output_of(const Step& step, size_t output = 0) { return {step.inputs.size() + output, 0, true}; }
inline Address scratch_of(const Step& step, bool is_written, int64_t offset = 0) {
  return {step.inputs.size() + step.outputs.size(), offset, is_written};
}

/// A field of 64 bits. Other numbers take 32.
struct Wide {
  uint64_t bits;
};

/// The fields of a GLSL block, laid out as std430 has them.
class Fields {
 public:
  struct Reference {
    size_t word;
    Address address;
  };

  struct Part;

  /// A walk or other `Fields` is added as its address, and an optional that is empty as null.
  template <class... Values>
  Fields& add(const Values&... values) {
    (append(values), ...);
    return *this;
  }

  std::vector<uint32_t> words;
  std::vector<Reference> references;
  std::vector<Part> parts;

 private:
  void append(Wide wide);
  void append(const Place& place);
  void append(const Address& address);
  void append(const Walk& walk);
  void append(const Fields& part);
  void append(double real);

  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void append(T number) {
    words.push_back(static_cast<uint32_t>(number));
  }

  template <class T>
  void append(const std::optional<T>& value) {
    value ? append(*value) : append(Wide{0});
  }
};

struct Fields::Part {
  size_t word;
  Fields fields;
};

template <class... Values>
Shader shader_with(std::string_view name, Values... constants) {
  return {name, {static_cast<uint32_t>(constants)...}};
}

struct Dispatch {
  Shader shader;
  Fields record;
  int64_t groups;  // With none, it is left out.
  /// Whether it writes other bytes of the same output as the one before, so that no barrier need part them.
  bool is_beside_previous = false;
  /// Whether it copies the first input to the output, which is needless if they are the same memory.
  bool keeps_base = false;
  /// For each group: so many operations would take as long. The default suits one that only streams its elements.
  double work = 2e5;
};

inline int64_t groups_for(int64_t threads) { return ceil_div(threads, kGroupSize); }

struct DeviceKernel {
  const char* name;  // for the profiler
  int64_t flops;
  std::vector<Dispatch> dispatches;
  MemoryNeeds needs = {};
};

/// None where the device has no kernel for a step, which then runs on the CPU.
using FoundKernel = std::optional<DeviceKernel>;

/// Float32, half precision, bool and most integers.
bool is_device_dtype(DType dtype);
/// What a shader loads and stores it as.
inline DType stored_dtype(DType dtype) { return is_half(dtype) ? DType::kUInt16 : exchanged_dtype(dtype); }

}  // namespace ongrad::vulkan
