#include "quant/calibration.h"

#include <algorithm>
#include <any>
#include <cmath>

#include "base/error.h"
#include "model/inputs.h"
#include "plan/devices.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"

namespace ongrad::quant {
namespace {

constexpr int64_t kFullBits = 8;
constexpr int64_t kBins = 2048;
constexpr float kMostMagnitude = 1e18F;  // Past this, the product of two scales could overflow.
constexpr float kLeastSpan = 1e-15F;     // A tensor that spans less counts as all zeros.

/// Of 1 and some smaller factors, the one with the least error.
double best_share(int candidates, double ratio, const std::function<double(double)>& error_of) {
  std::pair best(error_of(1), 1.0);
  for (int i = 1; i < candidates; ++i) {
    const double share = std::pow(ratio, i);
    if (const double error = error_of(share); error < best.first) best = {error, share};
  }
  return best.second;
}

/// How an activation's range maps onto the levels from 0 up, with zero on one of them.
struct Affine {
  Affine(double min, double max, double highest)
      : scale((max - min) / highest), zero_point(std::nearbyint(-min / scale)), highest(highest) {}

  double rounded(double x) const {
    return std::clamp(std::nearbyint(x / scale), -zero_point, highest - zero_point) * scale;
  }

  double scale, zero_point, highest;
};

class Histogram {
 public:
  explicit Histogram(Range range) : range_(range), counts_(kBins) {}

  void add(const Tensor& values) {
    const float factor = kBins / (range_.max - range_.min);
    for (const float x : floats_of(values))
      ++counts_[std::clamp(static_cast<int64_t>((x - range_.min) * factor), int64_t{0}, kBins - 1)];
  }

  Range best_range(double highest) const {
    Range best = range_;
    for (const auto end : {&Range::max, &Range::min, &Range::max}) {
      const auto with_share = [&](double share) {
        Range range = best;
        range.*end = static_cast<float>(range_.*end * share);
        return range;
      };
      best = with_share(best_share(80, 0.95, [&](double share) { return error(with_share(share), highest); }));
    }
    return best;
  }

 private:
  double error(Range range, double highest) const {
    const Affine grid(range.min, range.max, highest);
    double sum = 0;
    for (int64_t bin = 0; bin < kBins; ++bin) {
      const double x = range_.min + (static_cast<double>(bin) + 0.5) * (range_.max - range_.min) / kBins;
      const double miss = grid.rounded(x) - x;
      sum += static_cast<double>(counts_[bin]) * miss * miss;
    }
    return sum;
  }

  Range range_;
  std::vector<int64_t> counts_;
};

/// Runs the model on each batch. For each site that the batch reaches, `take` gets its position and what `measure`
/// makes of its tensor.
void observe(Model& model, const std::vector<Site>& sites, const Samples& samples, Value (*measure)(Value),
             const std::function<void(size_t, const Tensor&)>& take) {
  Runner<FeedLayout, std::vector<size_t>> runner([&](Trace& trace, const FeedLayout& layout, Arguments arguments) {
    Tracer tracer(model.graph(), trace.program, TrainingMode::inference());
    model.feed(tracer, trace, arguments, layout);
    tracer.trace(model.outputs());
    std::vector<size_t> reached;
    for (size_t i = 0; i < sites.size(); ++i) {
      const auto is_traced = [&](Edge reader) { return tracer.is_traced(*reader.node); };
      if (sites[i].readers.empty() ? !tracer.has_value(sites[i].tensor)
                                   : std::ranges::none_of(sites[i].readers, is_traced))
        continue;
      trace.interface.results.push_back(measure(tracer.value_of(sites[i].source)));
      reached.push_back(i);
    }
    return reached;
  });
  runner.move_to(device_backend());
  std::vector<const Tensor*> arguments;
  std::vector<Tensor> results;
  samples.for_each(model, [&](const NamedTensors& feeds) {
    arguments.clear();
    FeedLayout layout;
    model.append_feeds(feeds, layout, arguments);
    const std::vector<size_t>& reached = runner.run(layout, arguments, results)->names;
    for (size_t i = 0; i < reached.size(); ++i) take(reached[i], results[i]);
  });
}

/// An additive mask may hold -infinity. It is refused only if it reaches a tensor that is quantized.
void check_inputs(const NamedTensors& feeds, bool takes_nan) {
  for (const auto& [name, tensor] : feeds) {
    const std::string subject = name.empty() ? "the input" : "input " + in_quotes(name);
    require(tensor.shape().empty() || tensor.shape()[0] > 0 || feeds.size() > 1, subject, " has no rows");
    if (!is_float(tensor.dtype())) continue;
    const Tensor floats = converted(tensor, DType::kFloat32);
    for (const float x : floats_of(floats)) {
      if (x == INFINITY || (std::isnan(x) && !takes_nan))
        fail(ErrorCode::kNotFinite, subject, " is not finite: it holds ", x);
    }
  }
}

/// Each has zero in it.
std::vector<Range> extremes(Model& model, const std::vector<Site>& sites, const Samples& samples) {
  const auto both_ends = [](Value x) {
    return stack({reduce_min(x, axis_range(0, x.rank())), reduce_max(x, axis_range(0, x.rank()))}, 0);
  };
  std::vector<Range> ranges(sites.size(), {0, 0});
  observe(model, sites, samples, both_ends, [&](size_t i, const Tensor& ends) {
    const Range seen{ends.data<float>()[0], ends.data<float>()[1]};
    if (seen.min > seen.max) return;  // It is empty.
    for (const float end : {seen.min, seen.max}) {
      if (std::abs(end) < kMostMagnitude) continue;
      fail(ErrorCode::kNotFinite, in_quotes(sites[i].source.name()), " is not finite, or too large: it holds ", end);
    }
    ranges[i] = {std::min(ranges[i].min, std::max(seen.min, sites[i].bounds.min)),
                 std::max(ranges[i].max, std::min(seen.max, sites[i].bounds.max))};
  });
  for (size_t i = 0; i < sites.size(); ++i) {
    if (ranges[i].max - ranges[i].min < kLeastSpan)
      ranges[i] = {std::max(-1.0F, sites[i].bounds.min), std::min(1.0F, sites[i].bounds.max)};
  }
  return ranges;
}

void narrow(std::vector<Range>& ranges, Model& model, const std::vector<Site>& sites, const Samples& samples,
            double highest) {
  std::vector<Histogram> histograms(ranges.begin(), ranges.end());
  observe(
      model, sites, samples, [](Value x) { return x; },
      [&](size_t i, const Tensor& tensor) { histograms[i].add(tensor); });
  for (size_t i = 0; i < ranges.size(); ++i) ranges[i] = histograms[i].best_range(highest);
}

double best_limit(const std::vector<float>& sizes, float highest) {
  const float largest = std::ranges::max(sizes);
  return largest * best_share(32, 0.95, [&](double share) {
           const float inverse = highest / largest / static_cast<float>(share);
           double sum = 0;
           for (const float size : sizes) {
             const float miss = std::min(std::rint(size * inverse), highest) - size * inverse;
             sum += miss * miss;
           }
           return sum * share * share;
         });
}

}  // namespace

std::vector<Quantizer> calibrate_activations(Model& model, const std::vector<Site>& sites, const Samples& samples,
                                             int64_t bits) {
  const int64_t highest = (int64_t{1} << bits) - 1;
  const bool takes_nan = !inputs_taking_nan(model).empty();
  samples.for_each(model, [&](const NamedTensors& feeds) { check_inputs(feeds, takes_nan); });
  std::vector<Range> ranges = extremes(model, sites, samples);
  if (bits < kFullBits) narrow(ranges, model, sites, samples, static_cast<double>(highest));
  std::vector<Quantizer> quantizers;
  for (size_t i = 0; i < sites.size(); ++i) {
    const Affine affine(ranges[i].min, ranges[i].max, static_cast<double>(highest));
    quantizers.push_back({DType::kUInt8,
                          {0, highest},
                          Tensor::filled({DType::kFloat32, {}}, affine.scale),
                          Tensor::filled({DType::kFloat32, {}}, affine.zero_point),
                          sites[i].bounds});
  }
  return quantizers;
}

Quantizer calibrate_weights(const Tensor& weights, std::optional<int64_t> axis, int64_t bits) {
  constexpr float kLimitForZeros = 1.0F / 16;
  const int64_t highest = (int64_t{1} << (bits - 1)) - 1;
  const int64_t channels = axis ? weights.shape()[*axis] : 1;
  const int64_t run = axis ? row_major_strides(weights.shape())[*axis] : weights.count();
  const Tensor scale = Tensor::uninitialized({DType::kFloat32, {channels}});
  std::vector<float> sizes;
  for (int64_t channel = 0; channel < channels; ++channel) {
    sizes.clear();
    for (int64_t first = channel * run; first < weights.count(); first += channels * run) {
      for (const float x : floats_of(weights).subspan(first, run)) {
        if (!(sizes.emplace_back(std::abs(x)) < kMostMagnitude))
          fail(ErrorCode::kNotFinite, "it is not finite, or too large: it holds ", x);
      }
    }
    const float largest = std::ranges::max(sizes);
    // Zeros fit any scale, so they get one that leaves them room to train.
    const double limit = largest < kLeastSpan ? kLimitForZeros
                         : bits < kFullBits   ? best_limit(sizes, static_cast<float>(highest))
                                              : largest;
    floats_of(scale)[channel] = static_cast<float>(limit / static_cast<double>(highest));
  }
  return {DType::kInt8, {-highest, highest, axis}, scale, Tensor::filled({DType::kFloat32, {}}, 0)};
}

}  // namespace ongrad::quant
