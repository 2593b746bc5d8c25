// Fourier transforms as matrix products, and the windows and filters that go with them.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int64_t kLongestDirect = 64, kLongestDirectReal = 512;
constexpr int64_t kLargestPrimeFactor = 8192;

/// [2, rows, columns]: the cosines and sines of `direction` * row * column / `period` turns.
Value rotations(Value like, int64_t rows, int64_t columns, int64_t period, double direction) {
  const Value steps = remainder(iota_along(like.program(), rows, 0, 2) * iota(like.program(), columns), real(period));
  const Value angles = cast(steps, DType::kFloat64) * (direction * kTurn / real(period));
  return cast(stack({cos(angles), sin(angles)}, 0), like.dtype());
}

/// Axis 0 has the real parts and then the imaginary ones.
template <class Product>
Value complex_product(Value a, Value b, const Product& times) {
  const auto term = [&](int64_t i, int64_t j) { return times(entry(a, 0, i), entry(b, 0, j)); };
  return stack({term(0, 0) - term(1, 1), term(0, 1) + term(1, 0)}, 0);
}

/// Of x [2, signals, length], by Cooley and Tukey's split of the length into two factors.
Value fourier(Value x, double direction) {
  const int64_t signals = x.dim(1);
  const int64_t length = x.dim(2);
  auto outer = static_cast<int64_t>(std::sqrt(real(length)));
  while (length % outer != 0) --outer;
  if (length <= kLongestDirect || outer == 1) {
    if (length > kLargestPrimeFactor)
      fail(ErrorCode::kUnsupported, "the length has a prime factor past the limit of ", kLargestPrimeFactor);
    return complex_product(x, rotations(x, length, length, length, direction),
                           [](Value a, Value b) { return precise_matmul(a, b); });
  }
  const int64_t inner = length / outer;
  const auto along_columns = [&](Value grid) {
    const Value turned = swap_last_axes(grid);
    return reshape(fourier(reshape(turned, {2, turned.extent(1, 3), turned.dim(3)}), direction), turned.shape());
  };
  const Value first = along_columns(reshape(x, {2, signals, outer, inner}));
  const Value second = along_columns(complex_product(first, rotations(x, inner, outer, length, direction), operator*));
  return reshape(swap_last_axes(second), x.shape());
}

/// Along the axis before the last, which has the real part and perhaps the imaginary one.
Value transform(Value x, bool is_inverse, bool is_one_sided) {
  const int64_t bins = is_one_sided ? x.dim(-2) / 2 + 1 : x.dim(-2);
  require(x.dim(-1) == 1 || x.dim(-1) == 2, "the signal is ", x.type(), "; expected a last axis of size 1 or 2");
  if (x.dim(-1) == 1 && !is_inverse && x.dim(-2) > kLongestDirect && x.dim(-2) <= kLongestDirectReal) {
    // One large product is faster than the many small ones, and the copies between them.
    const int64_t length = x.dim(-2);
    const Value table = x.program().constant(concrete(move_axis(rotations(x, length, bins, length, -1), 0, 2)));
    Shape shape = x.shape();
    std::tie(shape.end()[-2], shape.back()) = std::pair(bins, 2);
    return reshape(precise_matmul(squeeze(x, {-1}), reshape(table, {length, 2 * bins})), shape);
  }
  const Value parts = move_axis(with_length(x, -1, 2), -1, 0);
  const Value y = fourier(reshape(parts, {2, parts.extent(1, parts.rank() - 1), parts.dim(-1)}), is_inverse ? 1 : -1);
  return part(move_axis(reshape(is_inverse ? y / real(parts.dim(-1)) : y, parts.shape()), 0, -1), -2, 0, bins);
}

/// A real signal's spectrum mirrors its first half, with the imaginary parts negated.
Value whole_spectrum(Value half, int64_t length) {
  const Value bins = iota(half.program(), length);
  const Value mirrored =
      gather(with_length(with_length(half, -1, 2), -2, length / 2 + 1), minimum(bins, real(length) - bins), -2);
  const Value is_negated = logical_and(unsqueeze(less(real(length / 2), bins), {1}), equal(iota(half.program(), 2), 1));
  return select(is_negated, -mirrored, mirrored);
}

Value lower_dft(Node& node) {
  node.need_shapes();
  const int64_t axis =
      normalize_axis(node.input(2) ? integer_input(node, 2) : node.integer("axis", -2), node.input(0).rank());
  require(axis + 1 < node.input(0).rank(), "axis ", axis, " holds the real and imaginary parts");
  const Value x = move_axis(node.input(0), axis, -2);
  const bool is_inverse = node.flag("inverse");
  const bool gives_real = is_inverse && node.flag("onesided");
  const int64_t length = node.input(1) ? integer_input(node, 1) : gives_real ? 2 * (x.dim(-2) - 1) : x.dim(-2);
  require(length > 0, "the length is ", length, "; expected 1 or more");
  const Value y = transform(gives_real ? whole_spectrum(x, length) : with_length(x, -2, length), is_inverse,
                            !is_inverse && node.flag("onesided"));
  return move_axis(gives_real ? part(y, -1, 0, 1) : y, -2, axis);
}

Value lower_stft(Node& node) {
  node.need_shapes();
  const Value signal = node.input(0).rank() == 2 ? unsqueeze(node.input(0), {2})
                                                 : node.input_of_rank(0, 3);  // PyTorch leaves the last axis out.
  const Value window = node.input_of_rank(2, 1);
  const int64_t step = integer_input(node, 1);
  const int64_t length = node.input(3) ? integer_input(node, 3) : window ? window.dim(0) : signal.dim(1);
  require(step > 0 && length > 0 && length <= signal.dim(1), "frames of ", length, ", ", step,
          " apart, do not suit the signal ", signal.type());
  const Value starts = iota_along(node.program(), (signal.dim(1) - length) / step + 1, 0, 2) * real(step);
  const Value frames = gather(signal, starts + iota(node.program(), length), 1);
  return transform(window ? frames * unsqueeze(node.input_of_shape(2, {length}), {1}) : frames, false,
                   node.flag("onesided"));
}

/// Triangles between bins that lie evenly on the mel scale.
Value lower_mel_weights(Node& node) {
  const int64_t count = integer_input(node, 0);
  const int64_t length = integer_input(node, 1);
  require(count > 0 && length > 0 && count <= 1 << 30, "num_mel_bins and dft_length must be 1 or more");
  const auto mel = [&](size_t index) { return std::log1p(number_input(node, index) / 700); };
  const Value steps = cast(iota(node.program(), count + 2), DType::kFloat64);
  const Value hertz = expm1(steps * ((mel(4) - mel(3)) / real(count + 2)) + mel(3)) * 700;
  const Value edges = floor(hertz * (real(length) + 1) / number_input(node, 2));
  const Value bins = cast(iota_along(node.program(), length / 2 + 1, 0, 2), DType::kFloat64);
  const Value peak = part(edges, 0, 1, count);
  const Value foot = select(less(bins, peak), part(edges, 0, 0, count), part(edges, 0, 2, count));
  return cast(select(equal(bins, peak), 1, select(equal(peak, foot), 0, relu((bins - foot) / (peak - foot)))),
              computing_dtype(node.output_dtype()));
}

/// a0 - a1 * cos(t) + a2 * cos(2 t)
Value cosine_window(const Node& node, double a0, double a1, double a2) {
  const int64_t size = integer_input(node, 0);
  const Value angles =
      cast(iota(node.program(), size), DType::kFloat64) * (kTurn / real(node.flag("periodic") ? size : size - 1));
  return cast(a0 - cos(angles) * a1 + cos(angles * 2) * a2, computing_dtype(node.output_dtype()));
}

/// Opset 29 changed the defaults. A built graph has the earlier ones, as do the opsets at which most are saved.
Value lower_hamming_window(Node& node) {
  const bool has_new_defaults = node.opset() >= 29 && node.operation().output_types.empty();
  const auto coefficient = [&](std::string_view name, double earlier, float later) {
    return node.find<float>(name) != nullptr ? node.number(name) : has_new_defaults ? later : earlier;
  };
  return cosine_window(node, coefficient("alpha", 25.0 / 46, 0.54F), coefficient("beta", 21.0 / 46, 0.46F), 0);
}

SchemaBuilder add_window(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary)
      .since(17)
      .input("size", kIndices)
      .output("output", kNumbers)
      .attribute("output_datatype", 1)
      .attribute("periodic", 1)
      .dtype_attribute("output_datatype");
}

}  // namespace

void add_signals(Registry& ops) {
  ops.add("DFT", "The discrete Fourier transform along an axis, or its inverse. The last axis has the complex parts.")
      .since(17)
      .input("input", kFloats)
      .optional_input("dft_length", kIndices)
      .optional_input("axis", kInt64, {.since = 20})
      .output("output", kFloats)
      .attribute("axis", 1, {.until = 20})
      .attribute("inverse", 0)
      .attribute("onesided", 0)
      .lower(lower_dft);

  ops.add("STFT", "The Fourier transforms of overlapping, windowed frames.")
      .since(17)
      .input("signal", kFloats)
      .input("frame_step", kIndices)
      .optional_input("window", kFloats, {.use = Use::kFixture})
      .optional_input("frame_length", kIndices)
      .output("output", kFloats)
      .attribute("onesided", 1)
      .lower(lower_stft);

  ops.add("MelWeightMatrix", "The matrix that turns a spectrum into mel bins.")
      .since(17)
      .input("num_mel_bins", kIndices)
      .input("dft_length", kIndices)
      .input("sample_rate", kIndices)
      .input("lower_edge_hertz", kFloats.named("T2"), {.use = Use::kSetting})
      .input("upper_edge_hertz", kFloats.named("T2"), {.use = Use::kSetting})
      .output("output", kNumbers)
      .attribute("output_datatype", 1)
      .dtype_attribute("output_datatype")
      .lower(lower_mel_weights);

  add_window(ops, "HannWindow", "Hann's window.").lower([](Node& node) { return cosine_window(node, 0.5, 0.5, 0); });
  add_window(ops, "HammingWindow", "Hamming's window.")
      .optional_attribute("alpha", AttributeType::kFloat, {.since = 29})
      .optional_attribute("beta", AttributeType::kFloat, {.since = 29})
      .lower(lower_hamming_window);
  add_window(ops, "BlackmanWindow", "Blackman's window.").lower([](Node& node) {
    return cosine_window(node, 0.42, 0.5, 0.08);
  });
}

}  // namespace ongrad
