#include "train/training_state.h"

#include <algorithm>

#include "base/error.h"
#include "base/options.h"
#include "optimizers/update_rules.h"
#include "plan/devices.h"

namespace ongrad {
namespace {

Outputs weights_of(const Model& model) { return model.tensors_named(model.weight_names()); }

Outputs chosen_for_training(const Model& model, Options& options) {
  const std::optional<Strings> patterns = options.get<Strings>("train");
  require(patterns || !model.weight_names().empty(), "the model has no weights to train");
  Outputs chosen = patterns ? model.stored_matching(*patterns) : weights_of(model);
  require(!chosen.empty(), "train is an empty list, so there is nothing to train");
  for (const Output frozen : model.stored_matching(options.get<Strings>("freeze", {}))) std::erase(chosen, frozen);
  require(!chosen.empty(), "freeze leaves nothing to train");
  return chosen;
}

Outputs followers_of(const Model& model, const Outputs& weights) {
  Outputs followers;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.follows() && std::ranges::count(weights, stored.tensor.operation->captures[0]) > 0)
      followers.push_back(stored.tensor);
  }
  return followers;
}

}  // namespace

TrainingState::TrainingState(std::shared_ptr<Model> trained_model, const LossSources& sources,
                             std::shared_ptr<const Optimizer> rule, Options& options)
    : model(std::move(trained_model)),
      loss_model(sources.loss),
      optimizer(std::move(rule)),
      objective(model, sources, options),
      seed(options.value<uint64_t>("seed")),
      options_text(options.text_without({"seed", "device"})),
      backend(device_backend(options.get<std::string>("device"))),
      trained(chosen_for_training(*model, options)),
      trained_in_loss(loss_model ? weights_of(*loss_model) : Outputs()),
      followers(followers_of(*model, trained)),
      updater(optimizer, trained_weights(options), objective.takes_mean(), options, backend) {}

std::vector<TrainedWeight> TrainingState::trained_weights(Options& options) const {
  std::vector<TrainedWeight> weights;
  for (const Output tensor : trained) weights.push_back({tensor.name(), tensor.operation->variable});
  for (const Output tensor : trained_in_loss) {
    require(std::ranges::count(model->stored_tensors(), tensor, &StoredTensor::tensor) == 0,
            "the loss has the model's own variable ", in_quotes(tensor.name()),
            "; give it an input of that name instead");
    weights.push_back({"loss/" + tensor.name(), tensor.operation->variable});
  }
  std::vector<bool> has_group(trained.size());
  for (const std::string& text : options.get_objects("groups")) {
    Options group(text, "a group");
    const Strings patterns = group.get<Strings>("weights", {});
    const std::optional<double> rate = group.get<double>("learning_rate");
    const std::optional<double> decay = group.get<double>("weight_decay");
    group.finish();
    require(!rate || optimizer->base_rate() > 0, "a group's learning_rate needs an optimizer whose own is above 0");
    require(!decay || optimizer->has_weight_decay(), "a group has a weight_decay, which this optimizer lacks");
    bool has_member = false;
    for (const Output tensor : model->stored_matching(patterns)) {
      const size_t i = std::ranges::find(trained, tensor) - trained.begin();
      if (i == trained.size() || has_group[i]) continue;
      has_member = has_group[i] = true;
      if (rate) weights[i].rate_factor = checked_range("learning_rate", *rate) / optimizer->base_rate();
      if (decay) weights[i].weight_decay = checked_range("weight_decay", *decay);
    }
    require(has_member, "the group of ", quoted_list(patterns),
            " has no weight that trains and is in no earlier group");
  }
  return weights;
}

TrainingState::Untied TrainingState::untied(const std::function<bool(Output)>& chosen) const {
  Untied found;
  for (const Output tensor : followers) {
    if (!chosen(tensor)) continue;
    const TrainedWeight& original =
        updater.weights()[std::ranges::find(trained, tensor.operation->captures[0]) - trained.begin()];
    found.tensors.push_back(tensor);
    found.weights.push_back({tensor.name(), tensor.operation->variable, original.rate_factor, original.weight_decay});
    updater.equip(found.weights.back());
  }
  return found;
}

void TrainingState::adopt(const Untied& untied) {
  if (untied.tensors.empty()) return;
  trained.reserve(trained.size() + untied.tensors.size());
  updater.insert(trained.size(), untied.weights);
  for (const Output tensor : untied.tensors) {
    trained.push_back(tensor);
    std::erase(followers, tensor);
  }
  was_reached.clear();
}

std::map<std::string, VariablePtr> TrainingState::model_variables(bool includes_frozen) const {
  std::map<std::string, VariablePtr> variables;
  for (const StoredTensor& stored : model->stored_tensors()) {
    if (stored.may_change() && (includes_frozen || !stored.is_weight()))
      variables[stored.tensor.name()] = stored.variable();
  }
  for (const TrainedWeight& weight : updater.weights()) variables[weight.name] = weight.variable;
  return variables;
}

}  // namespace ongrad
