#include "losses/metrics.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {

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
  for (size_t i = 0; i < metrics.size(); ++i) {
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
  return results;
}

double Tally::metric(size_t index) const {
  return kMetricNames[index] == "perplexity" ? std::exp(metrics[index].value()) : metrics[index].value();
}

void Tally::operator+=(const Tally& other) {
  loss += other.loss;
  for (size_t i = 0; i < metrics.size(); ++i) metrics[i] += other.metrics[i];
}

}  // namespace ongrad
