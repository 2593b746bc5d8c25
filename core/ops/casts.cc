#include <cstring>

#include "graph/quantized_gradient.h"
#include "ops/families.h"
#include "ops/strings.h"
#include "primitives/host_loop.h"
#include "primitives/narrowing.h"

namespace ongrad {
namespace {

/// Floats round to the nearest integer first.
Value low_bits(Value x, DType dtype) {
  const auto [lowest, highest] = range_of(dtype);
  const Value whole = cast(is_float(x.dtype()) ? round(x) : x, DType::kInt64);
  return cast(bit_and(whole - lowest, highest - lowest) + lowest, dtype);
}

/// A cast to half precision rounds, as the file asks. Its gradient does not.
Value lower_cast(Node& node) {
  const DType dtype = node.output_dtype();
  const Value x = node.given()[0];
  if (x.dtype() == dtype) return x;
  if (x.dtype() == DType::kString || dtype == DType::kString) {
    node.need_shapes();
    return cast_with_text(node.input(0), dtype);
  }
  if (is_sub_byte(dtype)) return low_bits(node.input(0), dtype);
  if (is_quantized(x) && !is_float(dtype) && dtype != DType::kBool)
    return standing_for(cast(x, dtype), widened(x, DType::kFloat32));
  const Value y = is_quantized(x) ? widened(x, computing_dtype(dtype)) : cast(node.input(0), computing_dtype(dtype));
  return is_half(dtype) ? with_gradient_of(cast(cast(y, dtype), y.dtype()), y) : y;
}

Value lower_bit_cast(Node& node) {
  const Value x = node.given()[0];
  const DType dtype = node.output_dtype();
  require(size_of(dtype) == size_of(x.dtype()), "the bits of ", x.dtype(), " cannot be read as ", dtype);
  if (x.dtype() == dtype) return x;
  node.need_shapes();
  return host_loop({x}, {dtype, x.shape()}, [bytes = x.type().byte_size()](const KernelCall& call) {
    std::memcpy(call.operands[1], call.operands[0], bytes);
  });
}

}  // namespace

void add_casts(Registry& ops) {
  const auto for_narrow_floats = [](SchemaBuilder schema) {
    return schema.attribute("saturate", 1, {.since = 19}).attribute("round_mode", "up", {.since = 24});
  };
  for_narrow_floats(
      ops.add("Cast", "Converts to the dtype with the ONNX code `to`.").required_attribute("to", AttributeType::kInt))
      .input("input", kAnyOrSubByte.named("T1"))
      .output("output", kAnyOrSubByte.named("T2"))
      .dtype_attribute("to")
      .lower([](Node& node) {
        require(node.flag("to"), "attribute to is 0, which is no dtype");
        return lower_cast(node);
      });
  for_narrow_floats(ops.add("CastLike", "Converts to the dtype of target_type."))
      .since(15)
      .input("input", kAnyOrSubByte.named("T1"))
      .input("target_type", kAnyOrSubByte.named("T2"), {.use = Use::kSetting})
      .output("output", kAnyOrSubByte.named("T2"))
      .lower(lower_cast);
  ops.add("BitCast", "Reads the same bits as the dtype with the ONNX code `to`.")
      .since(26)
      .input("input", kNumbersOrBool.named("T1"), {.use = Use::kSetting})
      .output("output", kNumbersOrBool.named("T2"))
      .required_attribute("to", AttributeType::kInt)
      .dtype_attribute("to")
      .lower(lower_bit_cast);
}

}  // namespace ongrad
