// ongrad_ops.h, from C++.
#include <ongrad_ops.h>

#include <array>

#include "support.h"

namespace {

class TypedOperators : public testing::Test {
 protected:
  static Owned<ongrad_tensor> floats(const std::vector<int64_t>& shape, const std::vector<float>& values) {
    return make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, shape.data(), shape.size(), values.data(),
                               4 * values.size());
  }

  std::vector<float> value_of(const void* output) const {
    const auto results = make<ongrad_list>(ongrad_graph_run, graph.get(), &output, 1, nullptr, 0);
    const void* tensor = nullptr;
    const void* data = nullptr;
    uint64_t size = 0;
    check(ongrad_list_at(results.get(), 0, &tensor));
    check(ongrad_tensor_data(static_cast<const ongrad_tensor*>(tensor), &data, &size));
    return {static_cast<const float*>(data), static_cast<const float*>(data) + size / 4};
  }

  Owned<ongrad_graph> graph = make<ongrad_graph>(ongrad_graph_create);
  Owned<ongrad_scope> scope = make<ongrad_scope>(ongrad_graph_root_scope, graph.get());
  Owned<ongrad_tensor> matrix = floats({2, 2}, {1, 2, 3, 4});
};

TEST_F(TypedOperators, SetOnlyTheAttributesThatAreGiven) {
  ongrad_op_gemm_args args{};
  args.name = "layer";
  args.A = args.B = matrix.get();
  args.alpha = ONGRAD_SET(0.5);
  args.transB.value = 1;  // A value that is not zero needs no flag.
  ongrad_op_gemm_inst inst;
  check(ongrad_op_gemm(scope.get(), &args, &inst));
  EXPECT_EQ(value_of(inst.Y), std::vector<float>({2.5, 5.5, 5.5, 12.5}));
  const char* name = nullptr;
  uint64_t index = 0;
  check(ongrad_operation_name(inst.op, &name));
  check(ongrad_input_index(inst.B, &index));
  EXPECT_STREQ(name, "layer");
  EXPECT_EQ(index, 1);
  EXPECT_EQ(inst.C, nullptr);
}

TEST_F(TypedOperators, SkipAnOptionalInputInTheMiddle) {
  const auto high = floats({}, {2.5});
  ongrad_op_clip_args args{};
  args.input = matrix.get();
  args.max = high.get();
  ongrad_op_clip_inst inst;
  check(ongrad_op_clip(scope.get(), &args, &inst));
  EXPECT_EQ(value_of(inst.output), std::vector<float>({1, 2, 2.5, 2.5}));
  EXPECT_EQ(inst.min, nullptr);
  EXPECT_NE(inst.max, nullptr);
}

TEST_F(TypedOperators, TakeListsAndVariadicInputs) {
  const std::array<int64_t, 2> order{1, 0};
  ongrad_op_transpose_args turn{};
  turn.data = matrix.get();
  turn.perm = ONGRAD_SET(order.data(), order.size());
  ongrad_op_transpose_inst turned;
  check(ongrad_op_transpose(scope.get(), &turn, &turned));

  const std::array<const void*, 2> both{matrix.get(), turned.transposed};
  ongrad_op_concat_args join{};
  join.inputs = {both.data(), both.size()};
  join.axis = ONGRAD_SET(0);
  ongrad_op_concat_inst joined;
  check(ongrad_op_concat(scope.get(), &join, &joined));
  EXPECT_EQ(value_of(joined.concat_result), std::vector<float>({1, 2, 3, 4, 1, 3, 2, 4}));
  EXPECT_EQ(joined.inputs.count, 2);
}

TEST_F(TypedOperators, TakeTensorsAndStrings) {
  ongrad_op_constant_args constant{};
  constant.name = "x";
  constant.value = matrix.get();
  ongrad_op_constant_inst x;
  check(ongrad_op_constant(scope.get(), &constant, &x));
  const ongrad_op_mul_args square{"y", x.output, x.output};
  ongrad_op_mul_inst y;
  check(ongrad_op_mul(scope.get(), &square, &y));

  const char* source = "x";
  const void* operand = x.output;
  ongrad_op_gradient_args args{};
  args.Inputs = {&operand, 1};
  args.xs = ONGRAD_SET(&source, 1);
  args.y = "y";
  ongrad_op_gradient_inst inst;
  check(ongrad_op_gradient(scope.get(), &args, &inst));
  const ongrad_output* gradient = nullptr;
  check(ongrad_operation_output(inst.op, inst.Outputs.first, &gradient));
  EXPECT_EQ(value_of(gradient), std::vector<float>({2, 4, 6, 8}));
}

TEST_F(TypedOperators, RefuseWhatIsMissing) {
  ongrad_op_concat_args args{};
  ongrad_op_concat_inst inst{};
  args.inputs = {nullptr, 2};
  EXPECT_THROW(check(ongrad_op_concat(scope.get(), &args, &inst)), std::runtime_error);
  EXPECT_THROW(check(ongrad_op_concat(scope.get(), nullptr, &inst)), std::runtime_error);
  EXPECT_THROW(check(ongrad_op_concat(scope.get(), &args, nullptr)), std::runtime_error);
  EXPECT_THROW(check(ongrad_op_concat(nullptr, &args, &inst)), std::runtime_error);
  EXPECT_EQ(inst.op, nullptr);
}

}  // namespace
