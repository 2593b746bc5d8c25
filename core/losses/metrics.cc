#include "losses/metrics.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "primitives/assembly.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr size_t kF1 = kMeanMetrics, kIou = kF1 + 1, kAuc = kF1 + 2;
constexpr size_t kCountsPerClass = 3;

/// [classes, 3], as in Tally.
Value class_counts_of(const Decisions& decisions) {
  auto [kind, scores, labels, axis] = decisions;
  if (kind == Decisions::Kind::kYesOrNo) {
    scores = stack({zeros_like(scores), scores}, 0);
    labels = unsqueeze(labels, {axis = 0});
  }
  const bool has_many_labels = kind == Decisions::Kind::kManyLabels;
  const Value classes = iota_along(scores.program(), scores.dim(axis), axis, scores.rank());
  const Value is_counted = less_equal(0, labels);
  const Value chosen =
      logical_and(is_counted, has_many_labels ? less(0, scores) : equal(arg_max(scores, axis), classes));
  const Value actual = has_many_labels ? equal(labels, 1) : equal(labels, classes);
  Axes others = axis_range(0, scores.rank());
  others.erase(others.begin() + axis);
  const auto count = [&](Value flags) { return flatten(reduce_sum(cast(flags, DType::kFloat64), others)); };
  // As in scikit-learn, a class that is never right and never chosen is left out, unless it is a label of its own.
  return stack({count(logical_and(chosen, actual)), count(logical_not(equal(chosen, actual))),
                count(has_many_labels ? is_counted : logical_or(chosen, actual))},
               1);
}

Value odds_of_second_class(const Decisions& decisions) {
  const auto& [kind, scores, labels, axis] = decisions;
  if (kind == Decisions::Kind::kYesOrNo) return scores;
  require(kind == Decisions::Kind::kOneOfMany && scores.dim(axis) == 2,
          "the metric 'auc' is for two classes, but the output ", scores.shape(), " has ", scores.dim(axis),
          kind == Decisions::Kind::kOneOfMany ? "" : " labels for each row");
  return part(scores, axis, 1, 1) - part(scores, axis, 0, 1);
}

double macro_average(const std::vector<double>& counts, double worth_of_a_hit) {
  Mean mean;
  for (size_t i = 0; i < counts.size(); i += kCountsPerClass) {
    const double hits = worth_of_a_hit * counts[i];
    if (counts[i + 2] > 0) mean += {Mean{hits, hits + counts[i + 1]}.value(), 1};
  }
  return mean.value();
}

/// The share of the pairs of a positive and a negative example that are in order. A tie counts half.
double area_under_curve(std::vector<float> negatives, const std::vector<float>& positives) {
  if (negatives.empty() || positives.empty()) return 0.5;
  std::ranges::sort(negatives);
  double pairs = 0;
  for (const float score : positives) {
    const auto [first, end] = std::ranges::equal_range(negatives, score);
    pairs += static_cast<double>(first - negatives.begin()) + static_cast<double>(end - first) / 2;
  }
  return pairs / static_cast<double>(negatives.size()) / static_cast<double>(positives.size());
}

void add_counts(std::vector<double>& totals, std::span<const double> counts) {
  totals.resize(std::max(totals.size(), counts.size()));
  for (size_t i = 0; i < counts.size(); ++i) totals[i] += counts[i];
}

}  // namespace

bool is_better_when_higher(std::string_view name) {
  return name.ends_with("accuracy") || name.ends_with("f1") || name.ends_with("iou") || name.ends_with("auc");
}

MetricSet metrics_named(const std::vector<std::string>& names) {
  MetricSet metrics;
  for (const std::string& name : names) {
    const auto* const found = std::ranges::find(kMetricNames, name);
    require(found != kMetricNames.end(), "unknown metric ", in_quotes(name), "; expected one of ",
            quoted_list({kMetricNames.begin(), kMetricNames.end()}));
    metrics.set(found - kMetricNames.begin());
  }
  return metrics;
}

Values trace_metrics(const LossTerms& terms, MetricSet metrics) {
  const auto total = [](Value x) { return sum_to(cast(x, DType::kFloat64), {}); };
  Values results;
  for (size_t i = 0; i < kMeanMetrics; ++i) {
    if (!metrics[i]) continue;
    const std::string_view name = kMetricNames[i];
    if (name == "perplexity") {
      require(bool{terms.surprises},
              "the metric 'perplexity' needs the loss 'next_token', or 'cross_entropy' with labels");
      results.insert(results.end(), {total(terms.surprises), total(terms.is_counted)});
      continue;
    }
    const bool is_accuracy = name.ends_with("accuracy");
    require(bool{is_accuracy ? terms.places : terms.errors}, "the metric ", in_quotes(name), " needs a ",
            is_accuracy ? "classification" : "regression", " loss");
    if (is_accuracy) {
      results.push_back(total(logical_and(less(terms.places, name == "accuracy" ? 1 : 5), terms.is_counted)));
      results.push_back(total(terms.is_counted));
    } else {
      results.push_back(total(name == "mae" ? abs(terms.errors) : terms.errors * terms.errors));
      results.push_back(
          terms.errors.program().scalar(DType::kFloat64, static_cast<double>(element_count(terms.errors.shape()))));
    }
  }
  for (size_t i = kMeanMetrics; i < metrics.size(); ++i) {
    require(!metrics[i] || terms.decisions.scores, "the metric ", in_quotes(kMetricNames[i]),
            " needs a loss of classes, such as 'cross_entropy' or 'binary_cross_entropy'");
  }
  if (metrics[kF1] || metrics[kIou]) results.push_back(class_counts_of(terms.decisions));
  if (metrics[kAuc]) {
    results.push_back(cast(odds_of_second_class(terms.decisions), DType::kFloat32));
    results.push_back(cast(terms.decisions.labels, DType::kInt8));
  }
  return results;
}

void Tally::add_metrics(MetricSet metrics, std::span<const Tensor> results) {
  auto next = results.begin();
  for (size_t i = 0; i < kMeanMetrics; ++i) {
    if (!metrics[i]) continue;
    means[i] += {next[0].number_at(0), next[1].number_at(0)};
    next += 2;
  }
  if (metrics[kF1] || metrics[kIou]) {
    add_counts(class_counts, std::span(next->data<double>(), next->count()));
    ++next;
  }
  for (int64_t i = 0, count = metrics[kAuc] ? next->count() : 0; i < count; ++i) {
    const float score = next[0].data<float>()[i];
    if (const int8_t label = next[1].data<int8_t>()[i]; label >= 0 && !std::isnan(score))
      scores[label > 0 ? 1 : 0].push_back(score);
  }
}

double Tally::metric(size_t index) const {
  if (index == kAuc) return area_under_curve(scores[0], scores[1]);
  if (index >= kMeanMetrics) return macro_average(class_counts, index == kF1 ? 2 : 1);
  return kMetricNames[index] == "perplexity" ? std::exp(means[index].value()) : means[index].value();
}

void Tally::require_defined(MetricSet metrics) const {
  for (size_t label = 0; label < scores.size() && metrics[kAuc]; ++label)
    require(!scores[label].empty(), "the metric 'auc' needs both classes, and the data has no example of class ",
            label);
}

void Tally::operator+=(const Tally& other) {
  loss += other.loss;
  for (size_t i = 0; i < means.size(); ++i) means[i] += other.means[i];
  add_counts(class_counts, other.class_counts);
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i].insert(scores[i].end(), other.scores[i].begin(), other.scores[i].end());
}

std::vector<double> Tally::details() const {
  if (class_counts.empty() && scores[0].empty() && scores[1].empty()) return {};
  std::vector<double> list{static_cast<double>(class_counts.size()), static_cast<double>(scores[0].size())};
  list.insert(list.end(), class_counts.begin(), class_counts.end());
  for (const std::vector<float>& each : scores) list.insert(list.end(), each.begin(), each.end());
  return list;
}

void Tally::add_details(std::span<const double> list) {
  if (list.empty()) return;
  require(list.size() >= 2 && std::ranges::none_of(list, [](double x) { return std::isnan(x); }) && list[0] >= 0 &&
              list[1] >= 0 && list[0] + list[1] <= static_cast<double>(list.size() - 2) &&
              static_cast<size_t>(list[0]) % kCountsPerClass == 0,
          "its record of the metrics is not valid");
  const std::span<const double> counts = list.subspan(2, static_cast<size_t>(list[0]));
  const std::span<const double> rest = list.subspan(2 + counts.size());
  add_counts(class_counts, counts);
  for (size_t i = 0; i < rest.size(); ++i)
    scores[static_cast<double>(i) < list[1] ? 0 : 1].push_back(static_cast<float>(rest[i]));
}

}  // namespace ongrad
