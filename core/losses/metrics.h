// What a fit measures beside the loss, and the running means of all of them.
#pragma once

#include <array>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "losses/loss_terms.h"

namespace ongrad {

inline constexpr std::array<std::string_view, 5> kMetricNames{"accuracy", "top5_accuracy", "mae", "mse", "perplexity"};
using MetricSet = std::bitset<kMetricNames.size()>;

MetricSet metrics_named(const std::vector<std::string>& names);

/// For each metric of the set: a sum, and then what its mean divides by.
Values trace_metrics(const LossTerms& terms, MetricSet metrics);

/// A mean in the making.
struct Mean {
  double sum = 0, count = 0;

  double value() const { return count > 0 ? sum / count : 0; }
  void operator+=(const Mean& other) { *this = {sum + other.sum, count + other.count}; }
};

/// The loss and the metrics of some batches.
struct Tally {
  Mean loss;
  std::array<Mean, kMetricNames.size()> metrics;

  /// By its position among the names.
  double metric(size_t index) const;
  void operator+=(const Tally& other);
};

}  // namespace ongrad
