#include "primitives/convolution.h"

#include "primitives/differentiate.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {

TensorType Conv::infer(const Values& inputs) const {
  const DType dtype = inputs[0].dtype();
  const int64_t images = inputs[0].shape()[0];
  if (pass == ConvPass::kForward) return {dtype, image_shape(images, window.output, out_channels)};
  if (pass == ConvPass::kInputGradient) return {dtype, image_shape(images, window.input, in_channels)};
  Shape shape = window.kernel;
  shape.insert(shape.end(), {in_channels / groups, out_channels});
  return {dtype, shape};
}

Value Conv::sibling(ConvPass other, Value first, Value second) const {
  return emit(Conv{other, window, in_channels, out_channels, groups}, {first, second});
}

void Conv::vjp(Backward& backward) const {
  const Value first = backward.input(0);
  const Value second = backward.input(1);
  const Value gradient = backward.gradient();
  switch (pass) {
    case ConvPass::kForward:
      if (backward.inputs().size() == 3) {
        backward.add(2, sum_to(gradient, {out_channels}));
      }
      backward.add(1, sibling(ConvPass::kWeightGradient, first, gradient));
      return backward.add(0, sibling(ConvPass::kInputGradient, gradient, second));
    case ConvPass::kInputGradient:
      backward.add(1, sibling(ConvPass::kWeightGradient, gradient, first));
      return backward.add(0, sibling(ConvPass::kForward, gradient, second));
    case ConvPass::kWeightGradient:
      backward.add(1, sibling(ConvPass::kForward, first, gradient));
      return backward.add(0, sibling(ConvPass::kInputGradient, second, gradient));
  }
}

const char* name_of(ConvPass pass) {
  return pass == ConvPass::kForward         ? "conv"
         : pass == ConvPass::kInputGradient ? "conv input gradient"
                                            : "conv weight gradient";
}

Value convolve(Value x, Value w, Value bias, const Window& window, int64_t groups) {
  return emit(Conv{ConvPass::kForward, window, w.dim(-2) * groups, w.dim(-1), groups},
              bias ? Values{x, w, bias} : Values{x, w});
}

Value convolve_transposed(Value y, Value w, const Window& window, int64_t groups) {
  return emit(Conv{ConvPass::kInputGradient, window, w.dim(-2) * groups, w.dim(-1), groups}, {y, w});
}

Shape image_shape(int64_t images, const Shape& spatial, int64_t channels) {
  Shape shape{images};
  shape.insert(shape.end(), spatial.begin(), spatial.end());
  shape.push_back(channels);
  return shape;
}

}  // namespace ongrad
