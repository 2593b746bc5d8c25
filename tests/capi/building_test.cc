// Layers, control flow and operators of the host's, through the C ABI alone.
#include <array>

#include "support.h"

namespace {

struct Building : testing::Test {
  Owned<ongrad_graph> graph = make<ongrad_graph>(ongrad_graph_create);
  Owned<ongrad_scope> scope = make<ongrad_scope>(ongrad_graph_root_scope, graph.get());

  static Owned<ongrad_tensor> number(float value) {
    return make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, nullptr, 0, &value, sizeof value);
  }

  static const void* first(const Owned<ongrad_list>& list) {
    const void* item = nullptr;
    check(ongrad_list_at(list.get(), 0, &item));
    return item;
  }

  const ongrad_output* add(const char* type, std::vector<const void*> inputs) const {
    const ongrad_operation* operation = nullptr;
    const ongrad_output* output = nullptr;
    check(ongrad_scope_add(scope.get(), type, inputs.data(), inputs.size(), nullptr, &operation));
    check(ongrad_operation_output(operation, 0, &output));
    return output;
  }

  float value_of(const void* output) const {
    const auto results = make<ongrad_list>(ongrad_graph_run, graph.get(), &output, 1, nullptr, 0);
    const void* data = nullptr;
    uint64_t size = 0;
    check(ongrad_tensor_data(static_cast<const ongrad_tensor*>(first(results)), &data, &size));
    return *static_cast<const float*>(data);
  }
};

TEST_F(Building, ALoopIsBuiltBlockByBlock) {
  const auto start = number(3);
  const void* initial = start.get();
  const auto flow = make<ongrad_flow>(ongrad_scope_begin_flow, scope.get(), "while_loop", &initial, 1, nullptr);
  Owned<ongrad_list> outputs(nullptr, ongrad_release);
  for (int block = 0; block < 3; ++block) {
    EXPECT_EQ(outputs, nullptr);
    const void* value = first(make<ongrad_list>(ongrad_flow_arguments, flow.get()));
    const void* result = block == 1 ? add("Mul", {value, value}) : add("Less", {value, number(50).get()});
    outputs = make<ongrad_list>(ongrad_flow_end_block, flow.get(), &result, 1);
  }
  EXPECT_EQ(value_of(first(outputs)), 81);
  EXPECT_THROW(make<ongrad_list>(ongrad_flow_end_block, flow.get(), &initial, 1), std::runtime_error);
}

TEST_F(Building, ALayerNamesAnOptionThatIsMissing) {
  const std::array<int64_t, 2> shape{-1, 4};
  const ongrad_output* x = nullptr;
  check(ongrad_scope_input(scope.get(), ONGRAD_FLOAT32, shape.data(), 2, &x));
  const void* input = x;
  const ongrad_output* y = nullptr;
  const Owned<ongrad_error> error(ongrad_scope_layer(scope.get(), "linear", &input, 1, nullptr, &y), ongrad_release);
  EXPECT_NE(std::string(ongrad_error_message(error.get())).find("features is missing"), std::string::npos);
  check(ongrad_scope_layer(scope.get(), "linear", &input, 1, R"({"features": 3.0})", &y));
  check(ongrad_graph_output(graph.get(), "linear.weight", &y));
}

TEST_F(Building, AFailingOperatorGivesItsMessageAndIsReleasedOnceUnused) {
  int releases = 0;
  const auto infer = [](void*, ongrad_call* call) { check(ongrad_call_add_type(call, ONGRAD_FLOAT32, nullptr, 0)); };
  const auto forward = [](void*, ongrad_call* call) { check(ongrad_call_fail(call, "no luck")); };
  const auto release = [](void* count) { ++*static_cast<int*>(count); };
  check(ongrad_register_operator("test", "Unlucky", infer, forward, nullptr, release, &releases));
  const void* y = add("test.Unlucky", {number(1).get()});
  check(ongrad_register_operator("test", "Unlucky", infer, forward, nullptr, nullptr, nullptr));
  ongrad_list* results = nullptr;
  const Owned<ongrad_error> error(ongrad_graph_run(graph.get(), &y, 1, nullptr, 0, &results), ongrad_release);
  EXPECT_EQ(ongrad_error_code(error.get()), ONGRAD_ERROR_CALLBACK);
  EXPECT_STREQ(ongrad_error_message(error.get()), "node 'Unlucky' (Unlucky): forward: no luck");
  EXPECT_EQ(releases, 0);
  scope.reset();
  graph.reset();
  EXPECT_EQ(releases, 1);
}

}  // namespace
