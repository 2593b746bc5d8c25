// Graphs built op by op, through the C ABI alone.
#include <array>

#include "support.h"

namespace {

Owned<ongrad_tensor> floats(const std::vector<float>& values, const std::vector<int64_t>& shape) {
  return make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, shape.data(), shape.size(), values.data(),
                             4 * values.size());
}

std::vector<float> values_of(const void* tensor) {
  const void* data = nullptr;
  uint64_t size = 0;
  check(ongrad_tensor_data(static_cast<const ongrad_tensor*>(tensor), &data, &size));
  return {static_cast<const float*>(data), static_cast<const float*>(data) + size / 4};
}

/// Calls a function whose last parameter receives something that is not the caller's to release.
template <class Part, class Function, class... Arguments>
const Part* borrow(Function function, Arguments... arguments) {
  const Part* part = nullptr;
  check(function(arguments..., &part));
  return part;
}

const void* item(const Owned<ongrad_list>& list, uint64_t index) {
  return borrow<void>(ongrad_list_at, list.get(), index);
}

class Graphs : public testing::Test {
 protected:
  const ongrad_operation* add(const char* type, const std::vector<const void*>& inputs,
                              const ongrad_attributes* attributes = nullptr) {
    return borrow<ongrad_operation>(ongrad_scope_add, scope_.get(), type, inputs.data(), inputs.size(), attributes);
  }

  static const ongrad_output* result(const ongrad_operation* operation) {
    return borrow<ongrad_output>(ongrad_operation_output, operation, 0);
  }

  Owned<ongrad_list> run(const std::vector<const void*>& fetches, const std::vector<const void*>& feeds = {}) {
    return make<ongrad_list>(ongrad_graph_run, graph_.get(), fetches.data(), fetches.size(), feeds.data(),
                             feeds.size());
  }

  Owned<ongrad_graph> graph_ = make<ongrad_graph>(ongrad_graph_create);
  Owned<ongrad_scope> scope_ = make<ongrad_scope>(ongrad_graph_root_scope, graph_.get());
};

TEST_F(Graphs, MinimizeALoss) {
  const std::array<int64_t, 1> free_shape{-1};
  const auto* x = borrow<ongrad_output>(ongrad_scope_input, scope_.get(), ONGRAD_FLOAT32, free_shape.data(), 1);
  const auto* w = borrow<ongrad_output>(ongrad_scope_variable, scope_.get(), floats({1, 2}, {2}).get(), nullptr);
  const auto* loss = result(add("Mul", {result(add("Mul", {w, w})), x}));
  const auto request = make<ongrad_gradient_request>(ongrad_gradient_request_create, nullptr);
  check(ongrad_gradient_request_add_target(request.get(), loss, nullptr));
  const auto optimizer =
      make<ongrad_optimizer>(ongrad_optimizer_create, "sgd", R"({"learning_rate": 0.25, "momentum": 0.5})");
  const auto* step =
      borrow<ongrad_operation>(ongrad_optimizer_minimize, optimizer.get(), scope_.get(), request.get(), nullptr);

  const auto results = run({step, loss}, {x, floats({1, 3}, {2}).get()});
  EXPECT_EQ(item(results, 0), nullptr);
  EXPECT_EQ(values_of(item(results, 1)), std::vector<float>({1, 12}));
  EXPECT_EQ(values_of(make<ongrad_tensor>(ongrad_variable_get, w).get()), std::vector<float>({0.5, -1}));
  const auto* slot = borrow<ongrad_output>(ongrad_optimizer_slot, optimizer.get(), w, "momentum");
  EXPECT_EQ(values_of(make<ongrad_tensor>(ongrad_variable_get, slot).get()), std::vector<float>({2, 12}));
}

TEST_F(Graphs, GiveOutputsAndInputsByName) {
  const auto attributes = make<ongrad_attributes>(ongrad_attributes_create);
  check(ongrad_attributes_set_int(attributes.get(), "num_bits", 2));
  const auto* operation = add("FakeQuantWithMinMaxVarsPerChannelGradient",
                              {floats({1, 2, 4, 8}, {2, 2}).get(), floats({-1, 1, 5, 7}, {2, 2}).get(),
                               floats({0, 0}, {2}).get(), floats({3, 3}, {2}).get()},
                              attributes.get());
  const void* wrt_max = item(make<ongrad_list>(ongrad_operation_outputs_named, operation, "backprop_wrt_max"), 0);
  EXPECT_EQ(wrt_max, borrow<ongrad_output>(ongrad_operation_output, operation, 2));
  EXPECT_EQ(values_of(item(run({wrt_max}), 0)), std::vector<float>({4, 8}));
  EXPECT_EQ(item(make<ongrad_list>(ongrad_operation_inputs_named, operation, "min"), 0),
            borrow<ongrad_input>(ongrad_operation_input, operation, 2));
  EXPECT_THROW(make<ongrad_list>(ongrad_operation_outputs_named, operation, "outputs"), std::runtime_error);
}

TEST_F(Graphs, LiveAsLongAsAPartIsRetained) {
  const auto* w = borrow<ongrad_output>(ongrad_scope_variable, scope_.get(), floats({7}, {}).get(), nullptr);
  ongrad_retain(w);
  scope_.reset();
  graph_.reset();
  EXPECT_EQ(values_of(make<ongrad_tensor>(ongrad_variable_get, w).get()), std::vector<float>({7}));
  ongrad_release(w);
}

TEST_F(Graphs, RefuseHandlesOfTheWrongKind) {
  const auto* operation = add("Relu", {floats({1}, {}).get()});
  EXPECT_THROW(add("Relu", {operation}), std::runtime_error);
  EXPECT_THROW(run({scope_.get()}), std::runtime_error);
  EXPECT_THROW(run({nullptr}), std::runtime_error);
  EXPECT_THROW(run({operation}, {result(operation)}), std::runtime_error);
}

}  // namespace
