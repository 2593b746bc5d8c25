// Runs parts of a graph that is built op by op, and keeps their plans.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "building/builder.h"
#include "plan/runner.h"

namespace ongrad {

/// The type of the operation that applies an optimizer's update.
inline constexpr std::string_view kUpdateType = "ApplyGradients";

/// Runs parts of a built graph, and keeps the plans of the latest requests.
class Session {
 public:
  using Feeds = std::vector<std::pair<Output, Tensor>>;

  explicit Session(std::shared_ptr<Builder> builder) : builder_(std::move(builder)) {}

  /// Any tensor may be fed. The writes of `targets`, and of whatever the fetches need, take effect together at the end.
  /// A run trains if it has an optimizer's update, unless `training` says otherwise. Layers are then live, and running
  /// statistics move.
  std::vector<Tensor> run(const Outputs& fetches, const Operations& targets, const Feeds& feeds,
                          std::optional<bool> training = {});

 private:
  struct Request {
    Outputs fetches;
    Operations targets;
    Outputs fed;
    std::optional<bool> training;
    /// Whether it is a part of a run that has an update.
    bool serves_update = false;
    /// If not 0, it writes nothing, and this many of the first fetches are gradients that must be finite.
    size_t gradients = 0;
    /// If so, it writes nothing and fetches nothing, so that only its checks run.
    bool is_trial = false;

    bool operator==(const Request&) const = default;
  };

  void check(const Request& request) const;
  Runner<>& runner_for(const Request& request);
  std::vector<Tensor> run_with_exchanges(Request request, std::vector<const Tensor*> arguments);

  std::shared_ptr<Builder> builder_;
  std::list<std::pair<Request, Runner<>>> recent_;
};

}  // namespace ongrad
