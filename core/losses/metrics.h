// What a fit measures beside the loss, and the running totals of all of them.
#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/tensor.h"
#include "losses/loss_terms.h"

namespace ongrad {

/// The first five are means. The others depend on all the data at once.
inline constexpr std::array<std::string_view, 8> kMetricNames{"accuracy", "top5_accuracy", "mae", "mse", "perplexity",
                                                              "f1",       "iou",           "auc"};
inline constexpr size_t kMeanMetrics = 5;
using MetricSet = std::bitset<kMetricNames.size()>;

MetricSet metrics_named(const std::vector<std::string>& names);
/// For the name of a metric, or of its curve.
bool is_better_when_higher(std::string_view name);

/// What `Tally::add_metrics` needs of a batch.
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
  std::array<Mean, kMeanMetrics> means = {};
  /// For "f1" and "iou", three numbers for each class: its true positives, its false positives and negatives together,
  /// and one that is above 0 if the class is part of the average.
  std::vector<double> class_counts = {};
  /// For "auc": the scores of the examples whose label is 0, and of those whose label is 1.
  std::array<std::vector<float>, 2> scores = {};

  /// `results` start with the values of `trace_metrics`.
  void add_metrics(MetricSet metrics, std::span<const Tensor> results);
  /// By its position among the names.
  double metric(size_t index) const;
  /// Refuses data for which one of these has no meaning.
  void require_defined(MetricSet metrics) const;
  void operator+=(const Tally& other);

  /// All but the means, as one list, for checkpoints and for other ranks. It is empty if there is nothing else.
  std::vector<double> details() const;
  void add_details(std::span<const double> list);
};

}  // namespace ongrad
