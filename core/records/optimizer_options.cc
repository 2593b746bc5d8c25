// The optimizers, and their options beside the learning rate.
#include "records/records.h"

namespace ongrad {

void add_optimizer_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kOptimizer, "sgd",
             "Stochastic gradient descent, with PyTorch's arithmetic. With momentum, its slot is `momentum`.")
      .field("momentum", "number", "How much of the last update is kept.", "0")
      .field("nesterov", "flag", "Whether it looks ahead along the momentum.", "false")
      .field("weight_decay", "number", "The multiple of a weight that is added to its gradient.", "0");

  add_record(records, kOptimizer, "adam", "Adam, with PyTorch's arithmetic. Its slots are `m` and `v`.")
      .field("betas", "pair", "The decays of the two moments.", "[0.9, 0.999]")
      .field("epsilon", "number", "Added to the root of the second moment.", "1e-8")
      .field("weight_decay", "number", "The multiple of a weight that is added to its gradient.", "0");

  add_record(records, kOptimizer, "adamw",
             "Adam with a weight decay that shrinks the weights directly, with PyTorch's arithmetic. Its slots are `m` "
             "and `v`.")
      .field("betas", "pair", "The decays of the two moments.", "[0.9, 0.999]")
      .field("epsilon", "number", "Added to the root of the second moment.", "1e-8")
      .field("weight_decay", "number", "Times the learning rate, the share by which a weight shrinks at each update.",
             "0.01");

  add_record(records, kOptimizer, "adagrad", "Adagrad, with PyTorch's arithmetic. Its slot is `sum`.")
      .field("lr_decay", "number", "The rate is divided by 1 plus this times the number of earlier updates.", "0")
      .field("weight_decay", "number", "The multiple of a weight that is added to its gradient.", "0")
      .field("initial_accumulator_value", "number", "Where the sum of the squared gradients starts.", "0")
      .field("epsilon", "number", "Added to the root of that sum.", "1e-10");

  add_record(records, kOptimizer, "adadelta",
             "Adadelta, with PyTorch's arithmetic. Its slots are `square_avg` and `acc_delta`.")
      .field("rho", "number", "The decay of the two moving averages.", "0.9")
      .field("epsilon", "number", "Added under both roots.", "1e-6")
      .field("weight_decay", "number", "The multiple of a weight that is added to its gradient.", "0");

  add_record(records, kChoice, "rmsprop_convention", "Whose arithmetic RMSProp follows.")
      .value("optimizer_v2", "TensorFlow's `optimizer_v2`: the mean square starts at epsilon.")
      .value("train_v1",
             "TensorFlow's `train` module: the mean square starts at 1, and epsilon is added under the root.")
      .value("torch", "PyTorch's: the mean square starts at 0, and epsilon is added to the root.");

  add_record(records, kOptimizer, "rmsprop",
             "RMSProp, with the arithmetic of TensorFlow or of PyTorch. Its slots are `rms`, `momentum`, and `mg` if "
             "it is centered.")
      .field("decay", "setting", "The decay of the moving averages.", "0.9")
      .field("momentum", "setting", "How much of the last update is kept.", "0")
      .field("epsilon", "setting", "Keeps the divisor from 0.", "1e-10")
      .field("centered", "flag", "Whether it divides by the gradient's deviation from its mean.", "false")
      .field("convention", "rmsprop_convention", "Where epsilon and the learning rate enter.", R"("optimizer_v2")");

  add_record(records, kOptimizer, "velocity",
             "onnxcustom's SGD, which keeps the rate inside a velocity. With momentum, its slot is `velocity`.")
      .field("momentum", "number", "How much of the velocity is kept. By default there is no velocity.")
      .field("nesterov", "flag", "Whether it looks ahead along the velocity.", "false")
      .field("l1", "number", "The penalty on the weights' absolute values.", "0")
      .field("l2", "number", "The penalty on the weights' squares.", "0");
}

}  // namespace ongrad
