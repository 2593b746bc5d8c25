#include "optimizers/update_rules.h"

#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "losses/losses.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"

namespace ongrad {
namespace {

double non_negative(Options& options, const std::string& name) {
  return checked_range(name, options.value<double>(name));
}

Value with_decay(Value gradient, Value weight, double decay) {
  return decay == 0 ? gradient : multiply_add(weight, decay, gradient);
}

/// With no epsilon, or one that is not known, a weight whose gradient has always been zero would get 0 / 0.
Value guarded_ratio(Value numerator, Value denominator, double epsilon) {
  return epsilon >= std::numeric_limits<float>::min() ? numerator / denominator
                                                      : gate(numerator / denominator, denominator);
}

/// PyTorch's arithmetic.
class Sgd final : public Optimizer {
 public:
  explicit Sgd(Options& options)
      : Optimizer(options, "SGD"),
        momentum_(non_negative(options, "momentum")),
        nesterov_(options.value<bool>("nesterov")),
        weight_decay_(non_negative(options, "weight_decay")) {
    require(!nesterov_ || momentum_ > 0, "nesterov needs a momentum above 0");
  }

  std::vector<SlotSpec> slots() const override { return std::vector<SlotSpec>(momentum_ > 0 ? 1 : 0, {"momentum", 0}); }
  bool has_weight_decay() const override { return true; }
  bool moves_without_gradient(const StepSettings& settings) const override {
    return momentum_ > 0 || settings.weight_decay.value_or(weight_decay_) > 0;
  }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    Value direction = with_decay(gradient, weight, settings.weight_decay.value_or(weight_decay_));
    if (!slots.empty()) {
      slots[0] = multiply_add(slots[0], momentum_, direction);
      direction = nesterov_ ? multiply_add(slots[0], momentum_, direction) : slots[0];
    }
    return multiply_add(direction, cast(-settings["learning_rate"], weight.dtype()), weight);
  }

 private:
  double momentum_;
  bool nesterov_;
  double weight_decay_;
};

/// onnxcustom's SGD. The rate is inside the velocity, and the penalty shrinks the weight whatever the rate.
class Velocity final : public Optimizer {
 public:
  explicit Velocity(Options& options)
      : Optimizer(options, "Velocity"),
        momentum_(options.get<double>("momentum")),
        nesterov_(options.value<bool>("nesterov")),
        l1_(non_negative(options, "l1")),
        l2_(non_negative(options, "l2")) {
    if (momentum_) checked_range("momentum", *momentum_);
  }

  std::vector<SlotSpec> slots() const override { return std::vector<SlotSpec>(momentum_ ? 1 : 0, {"velocity", 0}); }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    if (has_penalty()) weight = weight * (1 - 2 * l2_) - sign(weight) * l1_;
    const Value push = gradient * cast(-settings["learning_rate"], weight.dtype());
    if (!momentum_) return weight + push;
    slots[0] = multiply_add(slots[0], *momentum_, push);
    return weight + (nesterov_ ? multiply_add(slots[0], *momentum_, push) : slots[0]);
  }

  Value penalty(Value weight) const override {
    return has_penalty() ? sum_to(elastic_terms(weight, l1_, l2_), {}) : Value();
  }

 private:
  bool has_penalty() const { return l1_ > 0 || l2_ > 0; }

  std::optional<double> momentum_;
  bool nesterov_;
  double l1_, l2_;
};

/// PyTorch's arithmetic. AdamW shrinks the weight itself, where Adam adds the decay to the gradient.
class Adam final : public Optimizer {
 public:
  Adam(Options& options, bool decouples_decay)
      : Optimizer(options, decouples_decay ? "AdamW" : "Adam"),
        betas_(options.value<std::vector<double>>("betas")),
        epsilon_(non_negative(options, "epsilon")),
        weight_decay_(non_negative(options, "weight_decay")),
        decouples_decay_(decouples_decay) {
    require(betas_.size() == 2, "betas has ", betas_.size(), " numbers; expected 2");
    for (const double beta : betas_)
      require(beta >= 0 && beta < 1, "betas holds ", beta, "; expected at least 0 and less than 1");
  }

  std::vector<SlotSpec> slots() const override { return {{"m", 0}, {"v", 0}}; }
  bool has_weight_decay() const override { return true; }
  bool counts_steps() const override { return true; }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    const DType dtype = weight.dtype();
    const Value rate = settings["learning_rate"];
    const double decay = settings.weight_decay.value_or(weight_decay_);
    if (!decouples_decay_) gradient = with_decay(gradient, weight, decay);
    if (decouples_decay_ && decay > 0) weight = weight * cast(1 - rate * decay, dtype);
    slots[0] = lerp(slots[0], gradient, 1 - betas_[0]);
    slots[1] = multiply_add(gradient * (1 - betas_[1]), gradient, slots[1] * betas_[1]);
    const Value step_size = cast(-rate / (1 - pow(betas_[0], settings.step)), dtype);
    const Value correction = cast(1 / sqrt(1 - pow(betas_[1], settings.step)), dtype);
    const Value denominator = multiply_add(sqrt(slots[1]), correction, epsilon_);
    return multiply_add(guarded_ratio(slots[0], denominator, epsilon_), step_size, weight);
  }

 private:
  std::vector<double> betas_;
  double epsilon_, weight_decay_;
  bool decouples_decay_;
};

/// PyTorch's arithmetic.
class Adagrad final : public Optimizer {
 public:
  explicit Adagrad(Options& options)
      : Optimizer(options, "Adagrad"),
        rate_decay_(non_negative(options, "lr_decay")),
        weight_decay_(non_negative(options, "weight_decay")),
        first_sum_(non_negative(options, "initial_accumulator_value")),
        epsilon_(non_negative(options, "epsilon")) {}

  std::vector<SlotSpec> slots() const override { return {{"sum", first_sum_}}; }
  bool has_weight_decay() const override { return true; }
  bool counts_steps() const override { return true; }
  bool moves_without_gradient(const StepSettings& settings) const override {
    return settings.weight_decay.value_or(weight_decay_) > 0;
  }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    gradient = with_decay(gradient, weight, settings.weight_decay.value_or(weight_decay_));
    slots[0] = multiply_add(gradient, gradient, slots[0]);
    const Value step_size = cast(-settings["learning_rate"] / (1 + (settings.step - 1) * rate_decay_), weight.dtype());
    return multiply_add(guarded_ratio(gradient, sqrt(slots[0]) + epsilon_, epsilon_), step_size, weight);
  }

 private:
  double rate_decay_, weight_decay_, first_sum_, epsilon_;
};

/// PyTorch's arithmetic.
class Adadelta final : public Optimizer {
 public:
  explicit Adadelta(Options& options)
      : Optimizer(options, "Adadelta"),
        rho_(checked_range("rho", options.value<double>("rho"), 1)),
        epsilon_(non_negative(options, "epsilon")),
        weight_decay_(non_negative(options, "weight_decay")) {
    require(epsilon_ > 0, "epsilon is 0, so Adadelta would never move a weight");
  }

  std::vector<SlotSpec> slots() const override { return {{"square_avg", 0}, {"acc_delta", 0}}; }
  bool has_weight_decay() const override { return true; }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    gradient = with_decay(gradient, weight, settings.weight_decay.value_or(weight_decay_));
    slots[0] = multiply_add(gradient * (1 - rho_), gradient, slots[0] * rho_);
    const Value delta = guarded_ratio(sqrt(slots[1] + epsilon_), sqrt(slots[0] + epsilon_), epsilon_) * gradient;
    slots[1] = multiply_add(delta * (1 - rho_), delta, slots[1] * rho_);
    return multiply_add(delta, cast(-settings["learning_rate"], weight.dtype()), weight);
  }

 private:
  double rho_, epsilon_, weight_decay_;
};

/// The three conventions differ in where epsilon and the learning rate enter; docs/training.md has the formulas.
class RmsProp final : public Optimizer {
 public:
  explicit RmsProp(Options& options)
      : Optimizer(options, "RMSProp"),
        convention_(options.value<std::string>("convention")),
        centered_(options.value<bool>("centered")),
        epsilon_(add_setting("epsilon", options.value<double>("epsilon"), kLargestSetting)),
        keeps_momentum_(add_setting("momentum", options.value<double>("momentum"), kLargestSetting) != 0 ||
                        convention_ != "torch") {
    add_setting("decay", options.value<double>("decay"), 1);
    require(convention_ == "optimizer_v2" || convention_ == "train_v1" || convention_ == "torch", "unknown convention ",
            in_quotes(convention_), "; expected 'optimizer_v2', 'train_v1' or 'torch'");
  }

  std::string rule_name() const override { return "RMSProp, " + convention_; }

  std::vector<SlotSpec> slots() const override {
    std::vector<SlotSpec> specs{convention_ == "optimizer_v2" ? SlotSpec{"rms", epsilon_, "epsilon"}
                                                              : SlotSpec{"rms", convention_ == "train_v1" ? 1.0 : 0.0}};
    if (centered_) specs.push_back({"mg", 0});
    if (keeps_momentum_) specs.push_back({"momentum", 0});
    return specs;
  }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    const auto setting = [&](const std::string& name) { return cast(settings[name], weight.dtype()); };
    const Value fresh = cast(1 - settings["decay"], weight.dtype());
    slots[0] = multiply_add(gradient * fresh, gradient, slots[0] * setting("decay"));
    Value variance = slots[0];
    if (centered_) {
      slots[1] = lerp(slots[1], gradient, fresh);
      variance = relu(variance - slots[1] * slots[1]);  // Rounding may take it below zero.
    }
    if (convention_ == "torch") {
      Value direction = guarded_ratio(gradient, sqrt(variance) + setting("epsilon"), epsilon_);
      if (keeps_momentum_) direction = slots.back() = multiply_add(slots.back(), setting("momentum"), direction);
      return multiply_add(direction, -setting("learning_rate"), weight);
    }
    const Value denominator = sqrt(convention_ == "train_v1" ? variance + setting("epsilon") : variance);
    const Value push = guarded_ratio(gradient * setting("learning_rate"), denominator, 0);
    slots.back() = multiply_add(slots.back(), setting("momentum"), push);
    return weight - slots.back();
  }

 private:
  std::string convention_;
  bool centered_;
  double epsilon_;
  bool keeps_momentum_;
};

}  // namespace

double checked_range(std::string_view name, double value, double most) {
  require(value >= 0 && value <= most, name, " is ", value, "; expected 0 to ", most);
  return value;
}

std::shared_ptr<const Optimizer> make_update_rule(std::string_view kind, Options& options) {
  if (kind == "sgd") return std::make_shared<Sgd>(options);
  if (kind == "adam" || kind == "adamw") return std::make_shared<Adam>(options, kind == "adamw");
  if (kind == "adagrad") return std::make_shared<Adagrad>(options);
  if (kind == "adadelta") return std::make_shared<Adadelta>(options);
  if (kind == "rmsprop") return std::make_shared<RmsProp>(options);
  if (kind == "velocity") return std::make_shared<Velocity>(options);
  fail(ErrorCode::kInvalidArgument, "unknown optimizer ", in_quotes(kind),
       "; expected 'sgd', 'adam', 'adamw', 'adagrad', 'adadelta', 'rmsprop' or 'velocity'");
}

}  // namespace ongrad
