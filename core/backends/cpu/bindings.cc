#include "backends/cpu/bindings.h"

#include <typeindex>
#include <unordered_map>

#include "backends/cpu/attention/attention.h"
#include "backends/cpu/checks.h"
#include "backends/cpu/conv/conv.h"
#include "backends/cpu/conv/pool.h"
#include "backends/cpu/elementwise/chain.h"
#include "backends/cpu/elementwise/noise.h"
#include "backends/cpu/elementwise/rounding.h"
#include "backends/cpu/gemm/matmul.h"
#include "backends/cpu/gemm/unpacking.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/movement/copy.h"
#include "backends/cpu/movement/indexing.h"
#include "backends/cpu/movement/resampling.h"
#include "backends/cpu/recurrence/recurrence.h"
#include "backends/cpu/reduce/columns.h"
#include "backends/cpu/reduce/reduce.h"
#include "backends/cpu/reduce/rows.h"
#include "backends/cpu/reduce/scan.h"
#include "base/error.h"
#include "primitives/batch_norm.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/fake_quantize.h"
#include "primitives/host_loop.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/random.h"
#include "primitives/scans.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

using Bindings = std::unordered_map<std::type_index, Binding>;

/// `make(primitive, inputs, outputs)` gives the kernel for those layouts.
template <class P>
Binding& add_kernel(Bindings& bindings, Kernel (*make)(const P&, const Layouts&, const Layouts&)) {
  Binding& binding = bindings[typeid(P)];
  binding.kernel = [make](const Primitive& primitive, const Layouts& inputs, const Layouts& outputs, DType) {
    return make(*primitive.as<P>(), inputs, outputs);
  };
  return binding;
}

/// The same for a kernel that multiplies in the back end's precision.
template <class P>
Binding& add_product(Bindings& bindings, Kernel (*make)(const P&, const Layouts&, const Layouts&, DType)) {
  Binding& binding = bindings[typeid(P)];
  binding.kernel = [make](const Primitive& primitive, const Layouts& inputs, const Layouts& outputs, DType precision) {
    return make(*primitive.as<P>(), inputs, outputs, precision);
  };
  return binding;
}

/// Most coarse primitives have no reference kernel, so the reference path runs their decompositions.
bool if_tuned(const Primitive&, const Values& inputs) {
  return is_tuned(inputs[0].dtype()) && element_count(inputs[0].shape()) > 0;
}

bool any_strides(const Primitive&, size_t, const Layout&) { return true; }
bool any_order(const Primitive&, size_t, const Layout& input) { return input.is_dense(); }

template <size_t kIndex>
bool any_strides_at(const Primitive&, size_t index, const Layout& input) {
  return index == kIndex || input.is_contiguous();
}

template <size_t kIndex>
Axes order_of_input(const Layouts& inputs) {
  return inputs[kIndex].axis_order();
}

/// Following a permuted input is what keeps a convolutional region channels-last.
Axes order_of_permuted_input(const Layouts& inputs) {
  for (const Layout& input : inputs) {
    if (input.is_contiguous() || input.repeats()) continue;
    if (Axes order = input.axis_order(); !std::ranges::is_sorted(order)) return order;
  }
  return {};
}

Kernel one_link_kernel(const Elementwise& link, const Layouts& inputs, const Layouts& outputs) {
  return elementwise_kernel(one_link_chain(link.op, inputs, outputs[0]));
}

Rounding rounding_of(const Layout& x, const Layout& scale, const QuantizationGrid& grid) {
  return {x, scale.count() > 1 ? grid.axis : std::nullopt, static_cast<float>(grid.lowest),
          static_cast<float>(grid.highest)};
}

void bind_elementwise(Bindings& all) {
  Binding& link = add_kernel(all, one_link_kernel);
  link.accepts = any_strides;
  link.output_order = order_of_permuted_input;

  add_kernel<UniformNoise>(all,
                           [](auto& noise, auto&, auto& out) { return noise_kernel(noise.stream, out[0].count()); });

  Binding& rounding = add_kernel<FakeQuantize>(
      all, [](auto& fake, auto& in, auto&) { return rounding_kernel(rounding_of(in[0], in[1], fake.grid)); });
  rounding.supports = if_tuned;
  rounding.accepts = any_order;
  rounding.output_order = order_of_input<0>;

  Binding& gradient = add_kernel<FakeQuantizeGradient>(all, [](auto& fake, auto& in, auto&) {
    return rounding_gradient_kernel(rounding_of(in[1], in[2], fake.grid), in[0]);
  });
  gradient.supports = if_tuned;
  gradient.accepts = [](const Primitive&, size_t index, const Layout& input) { return index == 0 || input.is_dense(); };
  gradient.output_order = order_of_input<1>;
}

void bind_movement(Bindings& all) {
  Binding& join =
      add_kernel<Concat>(all, [](auto& concat, auto& in, auto& out) { return concat_kernel(in, concat.axis, out[0]); });
  join.accepts = any_strides;
  join.output_order = order_of_input<0>;

  Binding& write = add_kernel<UpdateRegion>(all, [](auto& update, auto& in, auto& out) {
    return update_region_kernel(in[0], in[1], out[0], update.region.within(out[0]), update.mode);
  });
  write.accepts = any_strides;
  write.output_order = [](const Layouts& inputs) { return inputs[inputs[0].repeats() ? 1 : 0].axis_order(); };

  add_kernel<Gather>(all, [](auto& gather, auto& in, auto&) {
    return gather_kernel(lookup_in(in[0], in[1], gather.axis, gather.by_element));
  });
  add_kernel<Scatter>(all, [](auto& scatter, auto& in, auto&) {
    return scatter_kernel(lookup_in(in[0], in[1], scatter.axis, scatter.by_element), in[0], scatter.mode);
  }).accepts = any_strides_at<0>;
  Binding& resampling =
      add_kernel<Resample>(all, [](auto& resample, auto& in, auto&) { return resampling_kernel(resample, in[0]); });
  resampling.supports = [](const Primitive& primitive, const Values& inputs) {
    return if_tuned(primitive, inputs) && suits_resampling_kernel(*primitive.as<Resample>(), inputs[0].shape());
  };
  resampling.accepts = any_order;
  resampling.output_order = order_of_input<0>;

  add_kernel<FirstOccurrence>(all, [](auto&, auto& in, auto&) { return first_occurrence_kernel(in[0].count()); });
}

GatedColumns columns_of(const Layout& x, const Gate& gate) {
  return {x.shape.size() == 3 ? x.shape[0] : 1, x.shape.end()[-2], x.shape.back(), gate};
}

void bind_reductions(Bindings& all) {
  Binding& reduction = add_kernel<Reduce>(
      all, [](auto& reduce, auto& in, auto&) { return reduce_kernel(reduce.op, in[0], reduce.axes); });
  reduction.accepts = any_order;
  reduction.output_order = order_of_input<0>;

  add_kernel<CumulativeSum>(all, [](auto&, auto& in, auto&) { return cumulative_sum_kernel(in[0]); });
  add_kernel<CenteredSums>(all, [](auto&, auto& in, auto&) {
    return centered_sums_kernel(columns_of(in[0], {}));
  }).supports = if_tuned;
  add_kernel<GatedSums>(all, [](auto& sums, auto& in, auto&) {
    return gated_sums_kernel(columns_of(in[0], sums.gate));
  }).supports = if_tuned;
  add_kernel<GatedGradient>(all, [](auto& gradient, auto& in, auto&) {
    return gated_gradient_kernel(columns_of(in[0], gradient.gate));
  }).supports = if_tuned;
}

Kernel kernel_along_rows(RowPass pass, const Layout& x, double epsilon = 0) {
  return row_kernel(pass, x.count() / x.shape.back(), x.shape.back(), epsilon);
}

void bind_rows(Bindings& all) {
  Binding& forwards = add_kernel<Softmax>(all, [](auto& softmax, auto& in, auto&) {
    return softmax_kernel(softmax.takes_log ? RowPass::kLogSoftmax : RowPass::kSoftmax, softmax.axis, in[0], nullptr);
  });
  Binding& backwards = add_kernel<SoftmaxGradient>(all, [](auto& softmax, auto& in, auto&) {
    return softmax_kernel(softmax.takes_log ? RowPass::kLogSoftmaxGradient : RowPass::kSoftmaxGradient, softmax.axis,
                          in[0], &in[1]);
  });
  for (Binding* binding : {&forwards, &backwards}) {
    binding->supports = if_tuned;
    binding->accepts = [](const Primitive&, size_t index, const Layout& input) {
      return index == 1 || input.is_dense();
    };
    binding->output_order = order_of_input<0>;
  }
  add_kernel<SoftmaxTotals>(all, [](auto&, auto& in, auto&) {
    return kernel_along_rows(RowPass::kTotals, in[0]);
  }).supports = if_tuned;
  add_kernel<SoftmaxTotalsGradient>(all, [](auto&, auto& in, auto&) {
    return kernel_along_rows(RowPass::kTotalsGradient, in[0]);
  }).supports = if_tuned;
  add_kernel<NormalizeRows>(all, [](auto& norm, auto& in, auto&) {
    return kernel_along_rows(norm.centers ? RowPass::kStandardize : RowPass::kRescale, in[0], norm.epsilon);
  }).supports = if_tuned;
  add_kernel<NormalizeRowsGradient>(all, [](auto& norm, auto& in, auto&) {
    return kernel_along_rows(norm.centers ? RowPass::kStandardizeGradient : RowPass::kRescaleGradient, in[0]);
  }).supports = if_tuned;
}

template <class P>
void bind_attention(Bindings& all, Kernel (*make)(const P&, const Layouts&, const Layouts&, DType)) {
  Binding& binding = add_product(all, make);
  binding.supports = [](const Primitive& primitive, const Values& inputs) {
    // A task packs all of a head's keys and values. With few heads, that takes many queries and narrow ones to repay.
    return if_tuned(primitive, inputs) && (inputs[0].extent(0, inputs[0].rank() - 2) >= 4 ||
                                           (inputs[0].shape().end()[-2] >= 256 &&
                                            std::max(inputs[0].shape().back(), inputs[2].shape().back()) <= 256));
  };
  binding.accepts = [](const Primitive& primitive, size_t index, const Layout& input) {
    const AttentionSettings& settings = primitive.as<P>()->settings;
    return index < settings.mask_input() || index >= settings.dropout_input() || input.strides.back() == 1;
  };
  binding.output_order = [](const Layouts& inputs) {  // That of the queries, so that joining the heads moves nothing.
    Axes order = inputs[0].axis_order();
    return order.back() + 1 == std::ssize(order) ? order : Axes();
  };
}

bool any_strides_in_factors(const Primitive&, size_t index, const Layout& input) {
  return index < 2 || input.is_contiguous();
}

void bind_layers(Bindings& all) {
  add_product<MatMul>(all, [](auto& product, auto& in, auto&, DType precision) {
    return matmul_kernel(MatrixProduct(in[0], in[1], in.size() == 3), product.is_precise ? DType::kFloat32 : precision);
  }).accepts = any_strides_in_factors;
  Binding& partial = add_product<PartialMatMul>(all, [](auto& product, auto& in, auto&, DType precision) {
    return matmul_kernel(MatrixProduct(in[0], in[1], in.size() == 4), precision, product.axis);
  });
  partial.supports = if_tuned;
  partial.accepts = any_strides_in_factors;
  Binding& packed = add_product<PackedMatMul>(all, [](auto& product, auto& in, auto&, DType precision) {
    return packed_matmul_kernel(product, in[0], precision);
  });
  packed.supports = if_tuned;
  packed.accepts = any_strides_at<0>;
  add_kernel<Unpack>(all, [](auto& unpack, auto&, auto& out) {
    return unpack_kernel(unpack, out[0].count() / unpack.packing.columns);
  }).supports = [](const Primitive&, const Values&) { return is_tuned(DType::kFloat32); };
  Binding& nonzero = add_kernel<NonzeroRows>(all, [](auto&, auto& in, auto&) { return nonzero_rows_kernel(in[0]); });
  nonzero.supports = if_tuned;
  nonzero.accepts = any_strides;
  add_product<Conv>(all, [](auto& conv, auto& in, auto&, DType precision) {
    return conv_kernel({in[0].dtype, conv.window, in[0].shape[0], conv.in_channels, conv.out_channels, conv.groups,
                        in.size() == 3, precision},
                       conv.pass);
  });
  add_kernel<Pool>(all, [](auto& pool, auto& in, auto&) {
    return pool_kernel(pool.pass, in[0].dtype, pool.window, in[0].shape.front(), in[0].shape.back());
  });
  bind_attention<Attention>(all, [](auto& attention, auto& in, auto& out, DType precision) {
    return attention_kernel(attention.settings, in, out, precision);
  });
  bind_attention<AttentionGradient>(all, [](auto& attention, auto& in, auto& out, DType precision) {
    return attention_gradient_kernel(attention.settings, in, out, precision);
  });

  Binding& forwards = add_kernel<ForwardSweep>(
      all, [](auto& sweep, auto& in, auto&) { return recurrence_kernel(sweep.recurrence, in[1]); });
  forwards.supports = if_tuned;
  forwards.accepts = any_strides_at<1>;
  add_kernel<BackwardSweep>(all, [](auto& sweep, auto& in, auto&) {
    return recurrence_gradient_kernel(sweep.recurrence, in[2]);
  }).accepts = any_strides_at<2>;
}

void bind_checks(Bindings& all) {
  add_kernel<AllFinite>(all, [](auto& test, auto& in, auto&) {
    return all_finite_kernel(in[0].dtype, in[0].count(), test.factor);
  }).accepts = any_order;
  add_kernel<CheckEach>(all, [](auto&, auto& in, auto&) { return first_false_kernel(in); });
  add_kernel<CheckFinite>(all, [](auto&, auto& in, auto&) { return first_false_kernel(in); });
  add_kernel<CheckIndices>(
      all, [](auto& check, auto& in, auto&) { return index_check_kernel(check.extent, in[0].count()); });
  add_kernel<Guard>(all, [](auto&, auto& in, auto&) { return guard_kernel(in[0].count() * size_of(in[0].dtype)); });
}

}  // namespace

const Binding* find_binding(const Primitive& primitive) {
  static const Bindings kBindings = [] {
    Bindings all;
    for (const auto add : {bind_elementwise, bind_movement, bind_reductions, bind_rows, bind_layers, bind_checks})
      add(all);
    return all;
  }();
  const auto found = kBindings.find(primitive.type());
  return found != kBindings.end() ? &found->second : nullptr;
}

const Binding& binding_of(const Primitive& primitive) {
  const Binding* binding = find_binding(primitive);
  if (binding == nullptr) fail(ErrorCode::kInternal, "the primitive ", primitive.type().name(), " has no kernel");
  return *binding;
}

Kernel kernel_for(const Step& step, DType precision) {
  try {
    if (step.is_copy()) return copy_kernel(step.inputs[0].layout, step.outputs[0].layout);
    if (const auto* chain = std::get_if<ElementChain>(&step.work)) return elementwise_kernel(*chain);
    if (const auto* call = std::get_if<HostCall>(&step.work)) return {call->loop->loop, 0, call->loop->worker_scratch};
    const Primitive& primitive = *std::get<PrimitiveCall>(step.work).primitive;
    return binding_of(primitive).kernel(primitive, layouts_of(step.inputs), layouts_of(step.outputs), precision);
  } catch (const Error& error) {
    throw error.within(step.origin.text());
  }
}

}  // namespace ongrad
