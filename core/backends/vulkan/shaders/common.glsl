// What every shader shares. Operands are addresses, which a dispatch finds in the record that its push constants
// point to. The kernel of the same name writes that record, field by field.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_spirv_intrinsics : require

// SignedZeroInfNanPreserve for 32 bits. Without it NaN * 0 may be 0, and a bad step would pass for finite.
spirv_execution_mode(capabilities = [4466], 4461, 32);

layout(push_constant) uniform Push {
  uint64_t record_address;
  uint first_group;  // A large grid comes in slices.
};

#define RECORD layout(buffer_reference, std430, buffer_reference_align = 16) buffer Record
#define record Record(record_address)

layout(buffer_reference, std430, buffer_reference_align = 1) buffer Bytes { uint8_t at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Ints { int at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, std430, buffer_reference_align = 8) buffer Longs { int64_t at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Vectors { vec4 at[]; };

const uint kGroupSize = 256;

#define INFINITY uintBitsToFloat(0x7f800000u)
#define NAN uintBitsToFloat(0x7fc00000u)

uint group_index() { return first_group + gl_WorkGroupID.x; }
uint thread_index() { return group_index() * kGroupSize + gl_LocalInvocationIndex; }

// A place is an offset in x, and a position in an image in y, z and w.
struct Axis {
  ivec4 stride;
  uint extent, magic, shift;
};

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Walk {
  ivec4 origin;
  uint rank;
  Axis axes[];  // the innermost first
};

// The place that a walk reaches after so many steps. Each division is a multiplication.
ivec4 locate(Walk walk, uint index) {
  ivec4 place = walk.origin;
  const uint last = walk.rank - 1;
  for (uint axis = 0; axis < last; ++axis) {
    uint high, low;
    umulExtended(index, walk.axes[axis].magic, high, low);
    const uint rest = (high + index) >> walk.axes[axis].shift;
    place += int(index - rest * walk.axes[axis].extent) * walk.axes[axis].stride;
    index = rest;
  }
  return place + int(index) * walk.axes[last].stride;
}

bool is_inside(const ivec4 place, const ivec4 image) { return all(lessThan(uvec3(place.yzw), uvec3(image.yzw))); }

// These test the bits, since compilers take liberties with NaN.
bool is_nan(const float x) { return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u; }
bvec4 is_nan(const vec4 x) { return greaterThan(floatBitsToUint(x) & 0x7fffffffu, uvec4(0x7f800000u)); }
bool exceeds(const float x, const float most) { return (floatBitsToUint(x) & 0x7fffffffu) > floatBitsToUint(most); }

// Unlike max and min, these pass NaN on.
float larger(const float a, const float b) { return is_nan(a) ? a : a > b ? a : b; }
float smaller(const float a, const float b) { return is_nan(a) ? a : a < b ? a : b; }
vec4 larger(const vec4 a, const vec4 b) { return mix(mix(b, a, greaterThan(a, b)), a, is_nan(a)); }
vec4 smaller(const vec4 a, const vec4 b) { return mix(mix(b, a, lessThan(a, b)), a, is_nan(a)); }

// The values of DType. Shaders compute every integer, and bool, in 64 bits. They move half precision as uint16.
const uint kFloat32 = 1, kUInt8 = 2, kInt8 = 3, kUInt16 = 4, kInt32 = 6, kInt64 = 7, kBool = 9, kUInt32 = 12;

// As two bytes, since a device need not have storage of 16 bits.
uint load_16_bits(Bytes bytes, const uint index) {
  return uint(bytes.at[index * 2]) | uint(bytes.at[index * 2 + 1]) << 8;
}

// unpackHalf2x16 may flush the small numbers that are denormal in 16 bits.
float from_float16(const uint word) {
  const uint size = word & 0x7fffu;
  const uint bits = size < 0x400u ? floatBitsToUint(float(size) * (1.0 / 16777216.0))
                                  : (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
  return uintBitsToFloat(bits | (word & 0x8000u) << 16);
}

int64_t load_integer(const uint64_t address, const uint dtype, const int index) {
  if (dtype == kInt64) return Longs(address).at[index];
  if (dtype == kInt32 || dtype == kUInt32) {
    const int word = Ints(address).at[index];
    return dtype == kInt32 ? int64_t(word) : int64_t(uint(word));
  }
  if (dtype == kUInt16) return int64_t(load_16_bits(Bytes(address), index));
  const int byte = int(Bytes(address).at[index]);
  return int64_t(dtype == kBool ? min(byte, 1) : dtype == kInt8 ? bitfieldExtract(byte, 0, 8) : byte);
}

void store_integer(const uint64_t address, const uint dtype, const int index, const int64_t value) {
  if (dtype == kInt64) {
    Longs(address).at[index] = value;
  } else if (dtype == kInt32 || dtype == kUInt32) {
    Ints(address).at[index] = int(value);
  } else if (dtype == kUInt16) {
    Bytes(address).at[index * 2] = uint8_t(int(value));
    Bytes(address).at[index * 2 + 1] = uint8_t(int(value) >> 8);
  } else {
    Bytes(address).at[index] = uint8_t(dtype == kBool ? int(value != 0) : int(value));
  }
}
