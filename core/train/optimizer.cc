#include "train/optimizer.h"

#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "program/elementwise.h"

namespace ongrad {
namespace {

double non_negative(double value, std::string_view name) {
  require(value >= 0 && value <= std::numeric_limits<float>::max(), name, " is ", value,
          "; expected a finite number, 0 or more");
  return value;
}

double non_negative(Options& options, const std::string& name, double fallback) {
  return non_negative(options.get(name, fallback), name);
}

Value with_decay(Value gradient, Value weight, double decay) {
  return decay == 0 ? gradient : multiply_add(weight, decay, gradient);
}

/// With no epsilon, a weight whose gradient has always been zero would get 0 / 0.
Value guarded_ratio(Value numerator, Value denominator, double epsilon) {
  return epsilon < std::numeric_limits<float>::min() ? gate(numerator / denominator, denominator)
                                                     : numerator / denominator;
}

/// PyTorch's arithmetic.
class Sgd final : public Optimizer {
 public:
  explicit Sgd(Options& options)
      : momentum_(non_negative(options, "momentum", 0)),
        nesterov_(options.get("nesterov", false)),
        weight_decay_(non_negative(options, "weight_decay", 0)) {
    require(!nesterov_ || momentum_ > 0, "nesterov needs a momentum above 0");
  }

  std::vector<SlotSpec> slots() const override {
    return momentum_ > 0 ? std::vector<SlotSpec>{{"momentum", 0}} : std::vector<SlotSpec>{};
  }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    Value direction = with_decay(gradient, weight, weight_decay_);
    if (!slots.empty()) {
      slots[0] = multiply_add(slots[0], momentum_, direction);
      direction = nesterov_ ? multiply_add(slots[0], momentum_, direction) : slots[0];
    }
    return multiply_add(direction, cast(-settings.learning_rate, weight.dtype()), weight);
  }

 private:
  double momentum_;
  bool nesterov_;
  double weight_decay_;
};

/// PyTorch's arithmetic. AdamW shrinks the weight itself, where Adam adds the decay to the gradient.
class Adam final : public Optimizer {
 public:
  Adam(Options& options, bool decouples_decay)
      : betas_(options.get<std::vector<double>>("betas", {0.9, 0.999})),
        epsilon_(non_negative(options, "epsilon", 1e-8)),
        weight_decay_(non_negative(options, "weight_decay", decouples_decay ? 0.01 : 0)),
        decouples_decay_(decouples_decay) {
    require(betas_.size() == 2, "betas has ", betas_.size(), " numbers; expected 2");
    for (const double beta : betas_)
      require(beta >= 0 && beta < 1, "betas holds ", beta, "; expected at least 0 and less than 1");
  }

  std::vector<SlotSpec> slots() const override { return {{"m", 0}, {"v", 0}}; }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    const DType dtype = weight.dtype();
    if (!decouples_decay_) gradient = with_decay(gradient, weight, weight_decay_);
    if (decouples_decay_ && weight_decay_ > 0)
      weight = weight * cast(1 - settings.learning_rate * weight_decay_, dtype);
    slots[0] = lerp(slots[0], gradient, 1 - betas_[0]);
    slots[1] = multiply_add(gradient * (1 - betas_[1]), gradient, slots[1] * betas_[1]);
    const Value step_size = cast(-settings.learning_rate / (1 - pow(betas_[0], settings.step)), dtype);
    const Value correction = cast(1 / sqrt(1 - pow(betas_[1], settings.step)), dtype);
    const Value denominator = multiply_add(sqrt(slots[1]), correction, epsilon_);
    return multiply_add(guarded_ratio(slots[0], denominator, epsilon_), step_size, weight);
  }

 private:
  std::vector<double> betas_;
  double epsilon_, weight_decay_;
  bool decouples_decay_;
};

/// The three conventions differ in where epsilon and the learning rate enter; docs/training.md has the formulas.
class RmsProp final : public Optimizer {
 public:
  explicit RmsProp(Options& options)
      : decay_(options.get("decay", 0.9)),
        momentum_(non_negative(options, "momentum", 0)),
        epsilon_(non_negative(options, "epsilon", 1e-10)),
        centered_(options.get("centered", false)),
        convention_(options.get<std::string>("convention", "optimizer_v2")) {
    require(decay_ >= 0 && decay_ <= 1, "decay is ", decay_, "; expected 0 to 1");
    require(convention_ == "optimizer_v2" || convention_ == "train_v1" || convention_ == "torch", "unknown convention ",
            in_quotes(convention_), "; expected 'optimizer_v2', 'train_v1' or 'torch'");
    options.get<bool>("use_locking");  // Updates always take turns.
    require(!options.get<std::string>("name", "RMSProp").empty(), "the optimizer's name is empty");
  }

  std::vector<SlotSpec> slots() const override {
    std::vector<SlotSpec> specs{{"rms", convention_ == "optimizer_v2" ? epsilon_ : convention_ == "train_v1" ? 1 : 0}};
    if (centered_) specs.push_back({"mg", 0});
    if (convention_ != "torch" || momentum_ > 0) specs.push_back({"momentum", 0});
    return specs;
  }

  Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const override {
    slots[0] = multiply_add(gradient * (1 - decay_), gradient, slots[0] * decay_);
    Value variance = slots[0];
    if (centered_) {
      slots[1] = lerp(slots[1], gradient, 1 - decay_);
      variance = relu(variance - slots[1] * slots[1]);  // Rounding may take it below zero.
    }
    if (convention_ == "torch") {
      Value direction = guarded_ratio(gradient, sqrt(variance) + epsilon_, epsilon_);
      if (momentum_ > 0) direction = slots.back() = multiply_add(slots.back(), momentum_, direction);
      return multiply_add(direction, cast(-settings.learning_rate, weight.dtype()), weight);
    }
    const Value denominator = sqrt(convention_ == "train_v1" ? variance + epsilon_ : variance);
    const Value push = guarded_ratio(gradient * cast(settings.learning_rate, weight.dtype()), denominator, 0);
    slots.back() = multiply_add(slots.back(), momentum_, push);
    return weight - slots.back();
  }

 private:
  double decay_, momentum_, epsilon_;
  bool centered_;
  std::string convention_;
};

std::shared_ptr<Optimizer> of_kind(std::string_view kind, Options& options) {
  if (kind == "sgd") return std::make_shared<Sgd>(options);
  if (kind == "adam" || kind == "adamw") return std::make_shared<Adam>(options, kind == "adamw");
  if (kind == "rmsprop") return std::make_shared<RmsProp>(options);
  fail(ErrorCode::kInvalidArgument, "unknown optimizer ", in_quotes(kind),
       "; expected 'sgd', 'adam', 'adamw' or 'rmsprop'");
}

}  // namespace

double checked_learning_rate(double rate) { return non_negative(rate, "learning_rate"); }

std::shared_ptr<const Optimizer> Optimizer::create(std::string_view kind, std::string_view options_json) {
  Options options(options_json, "the optimizer");
  const std::shared_ptr<Optimizer> optimizer = of_kind(kind, options);
  const std::optional<double> rate = options.get<double>("learning_rate");
  options.finish();
  require(rate.has_value(), "the optimizer needs a learning_rate");
  optimizer->learning_rate_ = checked_learning_rate(*rate);
  return optimizer;
}

}  // namespace ongrad
