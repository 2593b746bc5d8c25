#include "optimizers/gradient_exchange.h"

#include "base/checksum.h"
#include "base/error.h"
#include "distributed/buckets.h"
#include "plan/devices.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

const Tensor& value_of(const Gradient& gradient) { return gradient.source.operation->variable->read(); }

class Exchanger {
 public:
  Exchanger(std::vector<Gradient> own, std::shared_ptr<Communicator> communicator)
      : own_(std::move(own)), communicator_(std::move(communicator)), buckets_(dense_types(own_)) {}

  /// Dense gradients are summed. The rows of a sparse one are joined, and the update sums those that repeat.
  std::vector<Tensor> operator()(const std::function<std::vector<Tensor>()>& compute) {
    std::vector<Tensor> tensors;
    const std::exception_ptr failure = failure_of([&] { tensors = checked(compute()); });
    uint32_t state = 0;
    for (const Gradient& gradient : own_) state = sampled_checksum(value_of(gradient), state);
    Meeting meeting(*communicator_, Purpose::kGraphUpdate, failure,
                    {state, "other variables; whatever changes them must be done on every rank"});
    std::vector<Buckets::Part> parts;
    std::vector<Tensor*> dense;
    auto next = tensors.begin();
    for (const Gradient& gradient : own_) {
      for (int i = 0; gradient.indices && i < 2; ++i, ++next) *next = meeting.concatenate(*next);
      if (!gradient.indices) parts.push_back({true, dense.emplace_back(&*next++)});
    }
    buckets_.sum(meeting, parts);
    for (size_t i = 0; i < dense.size(); ++i) *dense[i] = buckets_.total(i);
    return tensors;
  }

 private:
  static std::vector<TensorType> dense_types(const std::vector<Gradient>& gradients) {
    std::vector<TensorType> types;
    for (const Gradient& gradient : gradients) {
      if (!gradient.indices) types.push_back(value_of(gradient).type());
    }
    return types;
  }

  /// The others count on the sizes of what this rank sends.
  std::vector<Tensor> checked(std::vector<Tensor> tensors) const {
    auto next = tensors.begin();
    for (const Gradient& gradient : own_) {
      const Tensor& values = *next++;
      TensorType expected = value_of(gradient).type();
      if (gradient.indices) {
        Tensor& indices = *next++;
        require(indices.shape().size() == 1, "the indices of a gradient are ", indices.type(), "; expected a list");
        indices = converted(indices, DType::kInt64);
        expected.shape[0] = indices.count();
      }
      require(values.type() == expected, "the gradient of ", in_quotes(gradient.source.name()), " is ", values.type(),
              "; expected ", expected);
    }
    return tensors;
  }

  std::vector<Gradient> own_;
  std::shared_ptr<Communicator> communicator_;
  Buckets buckets_;
};

void start_alike(const std::vector<Gradient>& gradients, const Optimizer& rule, Communicator& communicator) {
  Meeting::hold(communicator, Purpose::kStarting, nullptr,
                {crc32(rule.rule_name() + rule.options_text()), "another optimizer or learning rate"});
  uint32_t sum = crc32(device_backend().kernel_set());
  for (const Gradient& each : gradients)
    sum = crc32(text_of(each.source.name(), value_of(each).type(), each.indices ? "sparse" : ""), sum);
  Meeting meeting(communicator, Purpose::kStarting, nullptr, {sum, "other variables to update, or other kernels"});
  for (const Gradient& each : gradients) {
    each.source.operation->variable->modify(
        [&](const Tensor& value) { meeting.take_from_first_rank(value.data(), value.byte_size()); });
  }
}

}  // namespace

std::vector<Gradient> joint_gradients(const Scope& scope, const std::vector<Gradient>& own, const Optimizer& rule,
                                      const std::shared_ptr<Communicator>& communicator, Builder::Exchange& exchange) {
  start_alike(own, rule, *communicator);
  const Scope inner = Scope{scope.builder}.sub_scope(scope.prefix + scope.op_name).with_op_name("joint_gradient");
  std::vector<Gradient> joint;
  const auto counterpart = [&](Output local, const DeclaredType& type) {
    exchange.own.push_back(local);
    return exchange.joint.emplace_back(inner.input(type));
  };
  for (const Gradient& gradient : own) {
    DeclaredType type{value_of(gradient).dtype(), value_of(gradient).shape()};
    if (gradient.indices) type.shape->front() = kUnknownDim;
    joint.push_back({gradient.source, counterpart(gradient.values, type)});
    if (gradient.indices) joint.back().indices = counterpart(gradient.indices, {DType::kInt64, Shape{kUnknownDim}});
  }
  exchange.rank = communicator->rank();
  exchange.run = Exchanger(own, communicator);
  exchange.agree = [communicator](const std::function<void()>& check) {
    Meeting::hold(*communicator, Purpose::kGraphUpdate, failure_of(check));
  };
  return joint;
}

}  // namespace ongrad
