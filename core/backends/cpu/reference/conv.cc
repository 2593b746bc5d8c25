#include "backends/cpu/conv/conv.h"

#include <Eigen/Core>

#include "base/layout.h"

namespace ongrad::reference {
namespace {

/// The input pixel that a tap of an output pixel reads, or -1 in the padding.
int64_t input_pixel(const Window& window, int64_t output_pixel, int64_t tap) {
  int64_t pixel = 0;
  int64_t stride = 1;
  for (size_t axis = window.rank(); axis-- > 0; stride *= window.input[axis]) {
    const int64_t position = window.input_position(axis, output_pixel % window.output[axis], tap % window.kernel[axis]);
    if (position < 0 || position >= window.input[axis]) return -1;
    pixel += position * stride;
    output_pixel /= window.output[axis];
    tap /= window.kernel[axis];
  }
  return pixel;
}

template <class T>
using Row = Eigen::Map<Eigen::Matrix<T, 1, Eigen::Dynamic>>;
template <class T>
using Weights = Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>, 0, Eigen::OuterStride<>>;

/// Calls `visit(x row, weight matrix, y row)` for each output pixel and group of one image and one tap.
template <class T, class Visitor>
void for_each_product(const Convolution& conv, int64_t image, int64_t tap, T* x, T* w, T* y, const Visitor& visit) {
  const int64_t inputs = element_count(conv.window.input);
  const int64_t outputs = element_count(conv.window.output);
  const int64_t in = conv.group_in();
  const int64_t out = conv.group_out();
  for (int64_t pixel = 0; pixel < outputs; ++pixel) {
    const int64_t source = input_pixel(conv.window, pixel, tap);
    for (int64_t group = 0; source >= 0 && group < conv.groups; ++group) {
      visit(
          Row<T>(x + (image * inputs + source) * conv.in_channels + group * in, in),
          Weights<T>(w + tap * in * conv.out_channels + group * out, in, out, Eigen::OuterStride<>(conv.out_channels)),
          Row<T>(y + (image * outputs + pixel) * conv.out_channels + group * out, out));
    }
  }
}

template <class T>
void forward(const Convolution& conv, const KernelCall& call) {
  T* y = call.operand<T>(conv.has_bias ? 3 : 2);
  const int64_t size = element_count(conv.window.output) * conv.out_channels;
  call.for_each_task(conv.images, [&](int64_t image, std::byte*) {
    for (int64_t i = 0; i < size; ++i)
      y[image * size + i] = conv.has_bias ? call.operand<T>(2)[i % conv.out_channels] : 0;
    for (int64_t tap = 0; tap < conv.taps(); ++tap) {
      for_each_product(conv, image, tap, call.operand<T>(0), call.operand<T>(1), y,
                       [](const Row<T>& in, const Weights<T>& w, Row<T> out) { out += in.lazyProduct(w); });
    }
  });
}

template <class T>
void input_gradient(const Convolution& conv, const KernelCall& call) {
  const int64_t size = element_count(conv.window.input) * conv.in_channels;
  call.for_each_task(conv.images, [&](int64_t image, std::byte*) {
    std::fill_n(call.operand<T>(2) + image * size, size, T{0});
    for (int64_t tap = 0; tap < conv.taps(); ++tap) {
      for_each_product(conv, image, tap, call.operand<T>(2), call.operand<T>(1), call.operand<T>(0),
                       [](Row<T> dx, const Weights<T>& w, const Row<T>& dy) { dx += dy.lazyProduct(w.transpose()); });
    }
  });
}

template <class T>
void weight_gradient(const Convolution& conv, const KernelCall& call) {
  const int64_t size = conv.group_in() * conv.out_channels;
  call.for_each_task(conv.taps(), [&](int64_t tap, std::byte*) {
    std::fill_n(call.operand<T>(2) + tap * size, size, T{0});
    for (int64_t image = 0; image < conv.images; ++image) {
      for_each_product(conv, image, tap, call.operand<T>(0), call.operand<T>(2), call.operand<T>(1),
                       [](const Row<T>& x, Weights<T> dw, const Row<T>& dy) { dw += x.transpose().lazyProduct(dy); });
    }
  });
}

}  // namespace

Kernel conv_kernel(const Convolution& conv, ConvPass pass) {
  const auto loop = visit_float(conv.dtype, [&]<class T>(T) {
    if (pass == ConvPass::kForward) return forward<T>;
    return pass == ConvPass::kInputGradient ? input_gradient<T> : weight_gradient<T>;
  });
  return {[=](const KernelCall& call) { loop(conv, call); }};
}

}  // namespace ongrad::reference
