// Random shapes and windows, for tests that compare a back end's kernels with the reference ones.
#pragma once

#include "primitives/convolution.h"
#include "primitives/differentiate.h"
#include "support.h"

namespace ongrad {

class RandomCases {
 public:
  virtual ~RandomCases() = default;

 protected:
  virtual void compare(const Function& function, const std::vector<Tensor>& inputs, double tolerance) = 0;

  int64_t between(int64_t least, int64_t most) { return std::uniform_int_distribution<int64_t>(least, most)(random_); }
  int64_t one_of(const Shape& choices) { return choices[between(0, std::ssize(choices) - 1)]; }

  void compare_with_gradients(const std::function<Value(const Values&)>& function, const std::vector<Shape>& shapes) {
    std::vector<Tensor> inputs;
    inputs.reserve(shapes.size());
    for (const Shape& shape : shapes) inputs.push_back(random_tensor(shape, random_));
    const auto with_gradients = [&](const Values& xs) {
      const Value y = function(xs);
      std::mt19937 same_each_time(1);
      Values results = gradients({y}, {y.program().constant(random_tensor(y.shape(), same_each_time))}, xs);
      results.push_back(y);
      return results;
    };
    compare(with_gradients, inputs, 2e-5);
  }

  Window random_window(size_t rank, int64_t largest_input) {
    Window window;
    for (size_t axis = 0; axis < rank; ++axis) {
      window.kernel.push_back(one_of(rank == 3 ? Shape{1, 2, 3} : Shape{1, 2, 3, 3, 5}));
      window.strides.push_back(one_of({1, 1, 2, 3}));
      window.dilations.push_back(one_of({1, 1, 1, 2}));
      const int64_t reach = (window.kernel.back() - 1) * window.dilations.back() + 1;
      window.pads.push_back(between(0, reach / 2));
      window.input.push_back(between(reach, std::max(reach, largest_input)));
      window.output.push_back(
          (window.input.back() + window.pads.back() + between(0, reach / 2) - reach) / window.strides.back() + 1);
    }
    return window;
  }

  void compare_convolution(const Window& window, int64_t images, int64_t group_in, int64_t group_out, int64_t groups) {
    SCOPED_TRACE(text_of("input ", window.input, ", kernel ", window.kernel, ", strides ", window.strides,
                         ", channels ", Shape{group_in, group_out, groups}));
    Shape weights = window.kernel;
    weights.insert(weights.end(), {group_in, group_out * groups});
    compare_with_gradients([&](const Values& in) { return convolve(in[0], in[1], in[2], window, groups); },
                           {image_shape(images, window.input, group_in * groups), weights, {group_out * groups}});
  }

  std::mt19937 random_{7};
};

}  // namespace ongrad
