// Element-wise chains, and the copies that are chains with no link.
#include <map>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {
namespace {

struct LinkFunctions {
  const char* for_floats = nullptr;
  const char* for_integers = nullptr;
  bool may_overflow = false;
};

/// A chain with any other operation runs on the CPU.
LinkFunctions functions_of(ElementOp op) {
  using enum ElementOp;
  static const std::map<ElementOp, LinkFunctions> kFunctions{{kNeg, {"f_neg", "i_neg", true}},
                                                             {kAbs, {"f_abs", "i_abs", true}},
                                                             {kSign, {"f_sign", "i_sign"}},
                                                             {kFloor, {"f_floor"}},
                                                             {kSqrt, {"f_sqrt"}},
                                                             {kExp, {"f_exp"}},
                                                             {kLog, {"f_log"}},
                                                             {kSigmoid, {"f_sigmoid"}},
                                                             {kTanh, {"f_tanh"}},
                                                             {kSin, {"f_sin"}},
                                                             {kCos, {"f_cos"}},
                                                             {kAtan, {"f_atan"}},
                                                             {kErf, {"f_erf"}},
                                                             {kGelu, {"f_gelu"}},
                                                             {kGeluSlope, {"f_gelu_slope"}},
                                                             {kSilu, {"f_silu"}},
                                                             {kSiluSlope, {"f_silu_slope"}},
                                                             {kHardSwish, {"f_hard_swish"}},
                                                             {kHardSwishSlope, {"f_hard_swish_slope"}},
                                                             {kLog1p, {"f_log1p"}},
                                                             {kExpm1, {"f_expm1"}},
                                                             {kRound, {"f_round"}},
                                                             {kRelu, {"f_relu", "i_relu"}},
                                                             {kNot, {nullptr, "i_not"}},
                                                             {kAdd, {"f_add", "i_add", true}},
                                                             {kSub, {"f_sub", "i_sub", true}},
                                                             {kMul, {"f_mul", "i_mul", true}},
                                                             {kDiv, {"f_div", "i_div", true}},
                                                             {kPow, {"f_pow"}},
                                                             {kMax, {"f_max", "i_max"}},
                                                             {kMin, {"f_min", "i_min"}},
                                                             {kEqual, {"f_equal", "i_equal"}},
                                                             {kLess, {"f_less", "i_less"}},
                                                             {kLessEqual, {"f_less_equal", "i_less_equal"}},
                                                             {kAnd, {nullptr, "i_and"}},
                                                             {kOr, {nullptr, "i_or"}},
                                                             {kRemainder, {nullptr, "i_remainder"}},
                                                             {kBitAnd, {nullptr, "i_and"}},
                                                             {kBitOr, {nullptr, "i_or"}},
                                                             {kBitXor, {nullptr, "i_xor"}},
                                                             {kShiftLeft, {nullptr, "i_shift_left", true}},
                                                             {kShiftRight, {nullptr, "i_shift_right"}},
                                                             {kGate, {"f_gate"}},
                                                             {kMulAdd, {"f_mul_add"}},
                                                             {kLerp, {"f_lerp"}},
                                                             {kClamp, {"f_clamp", "i_clamp"}},
                                                             {kSelect, {"f_select", "i_select"}}};
  const auto found = kFunctions.find(op);
  return found != kFunctions.end() ? found->second : LinkFunctions();
}

class ChainWriter {
 public:
  struct Result {
    int call;
    DType dtype;
  };

  explicit ChainWriter(int64_t count) : count_(count) { record_.add(count); }

  /// The address is the start of the buffer.
  Result load(Address address, const Layout& layout) {
    const auto [operand, places, takes_vectors, repeats] = add_operand(address, layout, true);
    if (layout.dtype != DType::kFloat32)
      return {call("load_integers", {operand, places, code_of(layout.dtype)}), layout.dtype};
    return {call(takes_vectors ? "load_vector"
                 : repeats     ? "load_float"
                               : "load_floats",
                 {operand, places}),
            layout.dtype};
  }

  void store(Result value, Address address, const Layout& layout, bool is_whole_buffer) {
    const auto [operand, places, takes_vectors, repeats] = add_operand(address, layout, is_whole_buffer);
    if (layout.dtype != DType::kFloat32) {
      call("store_integers", {operand, places, value.call, code_of(layout.dtype)});
    } else {
      call(takes_vectors ? "store_vector" : "store_floats", {operand, places, value.call});
    }
  }

  std::optional<Result> link(ElementOp op, DType result, const std::vector<Result>& arguments) {
    if (!is_device_dtype(result)) return {};
    const DType given = arguments.back().dtype;
    if (op == ElementOp::kCast) return Result{cast(arguments[0], result), result};
    const auto [for_floats, for_integers, may_overflow] = functions_of(op);
    const char* function = given == DType::kFloat32 ? for_floats : for_integers;
    if (function == nullptr || (is_half(given) && op != ElementOp::kSelect)) return {};
    std::vector<int> calls;
    for (const Result& argument : arguments) calls.push_back(argument.call);
    const int value = call(function, calls);
    return Result{may_overflow && result != DType::kFloat32 ? cast({value, DType::kInt64}, result) : value, result};
  }

  Dispatch finish() && {
    return {{"chain", {}, std::move(calls_)}, std::move(record_), groups_for(ceil_div(count_, 4))};
  }

 private:
  struct Reach {
    int operand, places;
    bool takes_vectors, repeats;
  };

  static int code_of(DType dtype) { return Call::literal(static_cast<int64_t>(stored_dtype(dtype))); }

  int call(const char* function, std::vector<int> arguments) {
    calls_.push_back({function, std::move(arguments)});
    return static_cast<int>(calls_.size()) - 1;
  }

  int cast(Result x, DType to) {
    if (x.dtype == to) return x.call;
    if (is_half(x.dtype))
      return cast({call(x.dtype == DType::kFloat16 ? "widen_float16" : "widen_bfloat16", {x.call}), DType::kFloat32},
                  to);
    if (is_half(to)) return call(to == DType::kFloat16 ? "to_float16" : "to_bfloat16", {cast(x, DType::kFloat32)});
    if (x.dtype == DType::kFloat32) return call("saturated", {x.call, code_of(to)});
    if (to != DType::kFloat32) return call("wrapped", {x.call, code_of(to)});
    return call(x.dtype == DType::kInt64 || x.dtype == DType::kUInt32 ? "from_long" : "from_int", {x.call});
  }

  /// `may_overrun` says that the last vector may pass the last element.
  Reach add_operand(Address address, const Layout& layout, bool may_overrun) {
    const Walk walk = Walk::over(layout);
    const int operand = Call::literal(operands_++);
    const bool is_one = walk.axes.size() == 1 && walk.axes[0].stride[0] == 0;
    if (is_one || layout.is_contiguous()) {
      address.offset += layout.offset * static_cast<int64_t>(size_of(layout.dtype));
      record_.add(address, Wide{0});
      const bool takes_vectors = !is_one && layout.offset % 4 == 0 && (may_overrun || count_ % 4 == 0);
      return {operand, call(is_one ? "at_start" : "in_order", {}), takes_vectors, is_one};
    }
    record_.add(address, walk);
    const bool has_rows = walk.axes.back().extent % 4 == 0;
    return {operand, call(has_rows ? "in_one_row" : "anywhere", {operand}), walk.walks_vectors(),
            has_rows && walk.axes.back().stride[0] == 0};
  }

  int64_t count_;
  int64_t operands_ = 0;
  std::vector<Call> calls_;
  Fields record_;
};

/// Walks in the order in which the target lies.
Dispatch move_to(const Step& step, size_t input, const Layout& target, WriteMode mode = WriteMode::kReplace) {
  const Axes order = target.axis_order();
  const Layout to = target.permuted(order);
  ChainWriter writer(target.count());
  ChainWriter::Result value = writer.load(buffer_of(input), step.inputs[input].layout.permuted(order));
  if (mode == WriteMode::kAdd)
    value = writer.link(ElementOp::kAdd, to.dtype, {writer.load(output_of(step), to), value}).value();
  writer.store(value, output_of(step), to, target == step.outputs[0].layout);
  return std::move(writer).finish();
}

}  // namespace

FoundKernel chain_kernel(const Step& step, const ElementChain& chain) {
  ChainWriter writer(chain.count);
  std::vector<ChainWriter::Result> values;
  for (size_t i = 0; i < chain.sources.size(); ++i) values.push_back(writer.load(buffer_of(i), chain.sources[i]));
  DeviceKernel kernel{"element-wise", chain.count * std::ssize(chain.links), {}};
  size_t output = 0;
  for (const ElementChain::Link& link : chain.links) {
    std::vector<ChainWriter::Result> arguments;
    for (const size_t argument : link.arguments) arguments.push_back(values[argument]);
    const std::optional<ChainWriter::Result> result = writer.link(link.op, link.result, arguments);
    if (!result) return {};
    values.push_back(*result);
    if (!link.is_output) continue;
    writer.store(*result, output_of(step, output), Layout::row_major({link.result, {chain.count}}), true);
    for (size_t i = 0; i < chain.sources.size(); ++i) {  // A thread loads all of its elements before it stores any.
      const Layout& source = chain.sources[i];
      if (source.is_contiguous() && size_of(source.dtype) == size_of(link.result))
        kernel.needs.overwrites.push_back({i, output});
    }
    ++output;
  }
  kernel.dispatches.push_back(std::move(writer).finish());
  return kernel;
}

FoundKernel copy_kernel(const Step& step) {
  return DeviceKernel{"copy", 0, {move_to(step, 0, step.outputs[0].layout)}};
}

FoundKernel concat_kernel(const Step& step, int64_t axis) {
  DeviceKernel kernel{"copy", 0, {}};
  Layout target = step.outputs[0].layout;
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    target.shape = step.inputs[i].layout.shape;
    kernel.dispatches.push_back(move_to(step, i, target));
    kernel.dispatches.back().is_beside_previous = i > 0;
    target.offset += target.shape[axis] * target.strides[axis];
  }
  return kernel;
}

void keep_base(const Step& step, DeviceKernel& kernel) {
  const Layout& result = step.outputs[0].layout;
  kernel.dispatches.push_back(move_to(step, 0, result));
  kernel.dispatches.back().keeps_base = true;
  if (step.inputs[0].layout.permuted(result.axis_order()).is_contiguous()) kernel.needs.overwrites = {{0, 0}};
}

FoundKernel update_region_kernel(const Step& step, const UpdateRegion& update) {
  DeviceKernel kernel{"copy", 0, {}};
  keep_base(step, kernel);
  kernel.dispatches.push_back(move_to(step, 1, update.region.within(step.outputs[0].layout), update.mode));
  return kernel;
}

}  // namespace ongrad::vulkan
