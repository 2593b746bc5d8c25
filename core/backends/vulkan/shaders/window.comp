#version 460
// Pooling and depthwise convolution, on channels-last images of three axes. Each thread gathers what one element needs.
#include "backends/vulkan/shaders/common.glsl"

layout(local_size_x = kGroupSize) in;

// PoolPass, and then the convolution and its input gradient.
const uint kMax = 0, kSum = 1, kSpread = 2, kTakeWinners = 3, kSpreadToWinners = 4, kConvolve = 5, kConvolveBack = 6;
layout(constant_id = 0) const uint kPass = kMax;

const bool kIsAdjoint = kPass == kSpread || kPass == kSpreadToWinners || kPass == kConvolveBack;

RECORD {
  ivec4 source_size;  // x counts the pixels of one image of the target.
  ivec4 kernel, strides, dilations, pads;
  Floats source, target;
  Walk pixels;  // of the target, with the image in x
  Ints winners;
  Floats weights, bias;
  uint count, channels, multiplier;  // The target's channels; a convolution's outputs for each input.
};

// The source's position that a tap joins to the target's, or -1.
int source_position(const uint axis, const int position, const int tap) {
  const int shift = tap * record.dilations[axis] - record.pads[axis], stride = record.strides[axis];
  int found = position * stride + shift;
  if (kIsAdjoint) {
    const uint distance = uint(position - shift);
    found = position >= shift && distance % stride == 0 ? int(distance / stride) : -1;
  }
  return found < record.source_size[axis] ? found : -1;
}

void main() {
  const uint i = thread_index();
  if (i >= record.count) return;
  const uint channels = record.channels, multiplier = record.multiplier, channel = i % channels;
  const ivec4 here = locate(record.pixels, i / channels), size = record.source_size, kernel = record.kernel;
  const int image_start = here.x * size.y * size.z * size.w;
  const int own_pixel = int(i / channels) - here.x * size.x;
  float result = kPass == kMax ? -INFINITY : 0;
  int winner = kPass == kTakeWinners ? record.winners.at[i] : -1;
  for (int a = 0; a < kernel.y; ++a) {
    const int plane = source_position(1, here.y, a);
    for (int b = 0; b < kernel.z && plane >= 0; ++b) {
      const int row = source_position(2, here.z, b);
      for (int c = 0; c < kernel.w && row >= 0; ++c) {
        const int column = source_position(3, here.w, c);
        if (column < 0) continue;
        const int pixel = (plane * size.z + row) * size.w + column;
        const uint tap = (a * kernel.z + b) * kernel.w + c, there = (image_start + pixel) * channels + channel;
        if (kPass == kConvolve) {
          result += record.source.at[there / multiplier] * record.weights.at[tap * channels + channel];
        } else if (kPass == kConvolveBack) {
          for (uint k = 0; k < multiplier; ++k)
            result += record.source.at[there * multiplier + k] *
                      record.weights.at[(tap * channels + channel) * multiplier + k];
        } else if (kPass == kMax) {
          const float x = record.source.at[there];
          if (is_nan(result) || (winner >= 0 && x <= result)) continue;
          result = x;
          winner = pixel;
        } else if (kPass == kTakeWinners ? winner == pixel
                                         : kPass != kSpreadToWinners || record.winners.at[there] == own_pixel) {
          result += record.source.at[there];
        }
      }
    }
  }
  if (kPass == kConvolve && uint64_t(record.bias) != 0) result += record.bias.at[channel];
  record.target.at[i] = result;
  if (kPass == kMax) record.winners.at[i] = winner;
}
