#include <algorithm>

#include "base/error.h"
#include "graph/tracer.h"
#include "optimizers/graph_optimizer.h"
#include "plan/runner.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "program/evaluator.h"
#include "random_program.h"

namespace ongrad {
namespace {

TEST(Plan, OptimisationsChangeNothingOnRandomPrograms) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const int64_t size = seed % 10 == 0 ? 29 : 3 + seed % 10;
    const std::vector<Tensor> inputs{random_tensor({size, size, size}, random),
                                     random_tensor({size, size, size}, random)};
    const Function function = random_function(seed);
    const std::vector<Tensor> optimised = run(function, inputs);
    expect_close(optimised, run(function, inputs, {false, false, false}), 0);
    expect_close(optimised, run(function, inputs, {.recompute = true}), 0);

    Program program;
    std::vector<Tensor> one_at_a_time;
    for (const Value result : function({program.constant(inputs[0]), program.constant(inputs[1])})) {
      one_at_a_time.push_back(program.evaluator().evaluate(result));
    }
    // Sums over other layouts round differently, and a gradient that cancels to zero is only that rounding.
    expect_close(optimised, one_at_a_time, 1e-4, 1);
  }
}

VariablePtr variable_of(const std::vector<float>& values) { return std::make_shared<Variable>("v", tensor_of(values)); }

TEST(Plan, AssignmentsSeeOnlyOldValues) {
  const VariablePtr a = variable_of({1, 2});
  const VariablePtr b = variable_of({10, 20});
  const VariablePtr c = variable_of({5, 6});
  const VariablePtr d = variable_of({7, 8});
  Program program;
  const Value reversed_c = slice(program.read(c), Region::along({2}, 0, 1, 2, -1));
  const std::unique_ptr<Plan> plan = compile(
      program,
      {{},
       {program.read(a) * 2},
       {},
       {{a, program.read(b)}, {b, program.read(a) + 1}, {c, reversed_c * 2}, {d, program.read(c) + program.read(b)}}});
  EXPECT_EQ(floats_of(run(*plan, {})[0]), std::vector<float>({2, 4}));
  EXPECT_EQ(floats_of(a->read()), std::vector<float>({10, 20}));
  EXPECT_EQ(floats_of(b->read()), std::vector<float>({2, 3}));
  EXPECT_EQ(floats_of(c->read()), std::vector<float>({12, 10}));
  EXPECT_EQ(floats_of(d->read()), std::vector<float>({15, 26}));
}

TEST(Plan, AnUpdateIsOneKernelInPlace) {
  const VariablePtr weight = variable_of(std::vector<float>(1000, 1));
  const VariablePtr velocity = variable_of(std::vector<float>(1000, 2));
  Program program;
  const Value gradient = program.parameter(weight->type());
  const Value moved = multiply_add(program.read(velocity), 0.5, gradient);
  const std::unique_ptr<Plan> plan =
      compile(program, {{gradient}, {}, {}, {{weight, program.read(weight) - moved * 0.1}, {velocity, moved}}});
  EXPECT_EQ(plan->step_count(), 1);
  EXPECT_EQ(plan->arena_bytes(), 0);
}

TEST(Plan, ASparseUpdateNeverHoldsOrCopiesTheTable) {
  const Scope scope{std::make_shared<Builder>()};
  const Output table = scope.variable(Tensor::filled({DType::kFloat32, {100000, 8}}, 1), true);
  const Output ids = scope.input({DType::kInt64, Shape{4}});
  GraphOptimizer optimizer(Optimizer::create("rmsprop", R"({"learning_rate": 0.1, "centered": true})"));
  VariableGradientRequest wanted;
  wanted.request.targets = {{scope.add("Gather", {table, ids}).output(), std::nullopt}};
  const Operation& update = optimizer.apply_gradients(scope, optimizer.compute_gradients(scope, wanted), {});
  const Output read_afterwards = scope.add("Gather", {table, Tensor::of_ints({0})}).output();

  Program program;
  const Value fed = program.parameter({DType::kInt64, {4}});
  Tracer tracer(*scope.builder->graph(), program, {});
  tracer.feed(ids, fed);
  const Values results = tracer.trace({read_afterwards}, {&update});
  EXPECT_LT(compile(program, {{fed}, results, program.checks(), tracer.assignments()})->arena_bytes(), 8192);
}

TEST(Plan, ATableIsUpdatedWholeAndThenByRowsInPlace) {
  const VariablePtr table = variable_of(std::vector<float>(10000, 1));
  Program program;
  const Value indices = program.parameter({DType::kInt64, {1}});
  const Value rows = gather(program.read(table), indices, 0) + 5;
  const std::unique_ptr<Plan> plan =
      compile(program, {{indices}, {}, {}, {{table, scatter_replace(program.read(table) * 2, indices, rows, 0)}}});
  EXPECT_LT(plan->arena_bytes(), 1000);
  run(*plan, {Tensor::of_ints({1})});
  EXPECT_EQ(table->read().number_at(0), 2);
  EXPECT_EQ(table->read().number_at(1), 6);
}

TEST(Plan, AFailedCheckChangesNoVariable) {
  const VariablePtr first = variable_of({1});
  const VariablePtr second = variable_of({1});
  Program program;
  const Value doubled = program.read(first) * 2;
  const Value index = program.parameter({DType::kInt64, {1}});
  const std::unique_ptr<Plan> plan =
      compile(program, {{index}, {}, {}, {{first, doubled}, {second, gather(doubled, index, 0)}}});
  EXPECT_THROW(run(*plan, {Tensor::of_ints({1})}), Error);
  EXPECT_EQ(floats_of(first->read()), std::vector<float>({1}));
  EXPECT_EQ(first->version(), 0);
}

TEST(Plan, TheArenaIsReused) {
  Program program;
  const Value x = program.parameter({DType::kFloat32, {64, 64}});
  Value y = x;
  for (int layer = 0; layer < 50; ++layer) y = relu(matmul(y, x));
  EXPECT_LE(compile(program, {{x}, {y}, {}, {}})->arena_bytes(), 2 * x.type().byte_size());
}

TEST(Plan, LentResultsTakeTheRoomThatActivationsLeave) {
  std::mt19937 random(0);
  std::vector<Tensor> inputs;
  Program program;
  Interface interface;
  for (int layer = 0; layer < 20; ++layer)
    interface.arguments.push_back(program.parameter(inputs.emplace_back(random_tensor({64, 64}, random)).type()));
  Value y = interface.arguments[0];
  for (const Value weight : interface.arguments) y = tanh(matmul(y, weight) / 8);
  interface.results = gradients({y}, {y}, interface.arguments);
  const std::unique_ptr<Plan> owning = compile(program, interface);
  interface.lends_results = true;
  const std::unique_ptr<Plan> lending = compile(program, interface);
  EXPECT_LT(lending->arena_bytes(), owning->arena_bytes() + 5 * y.type().byte_size());
  std::vector<const Tensor*> arguments;
  for (const Tensor& input : inputs) arguments.push_back(&input);
  std::vector<Tensor> results;
  Workspace workspace;
  lending->run(arguments, results, workspace);
  expect_close(results, run(*owning, inputs), 0);
}

TEST(Plan, GradientsOfSlicesShareOneBuffer) {
  Program program;
  const Value x = program.parameter({DType::kFloat32, {100, 64}});
  Value state = program.scalar(DType::kFloat32, 0);
  for (int64_t t = 0; t < 100; ++t) state = state * 0.5 + slice(x, Region::along(x.shape(), 0, t, 1));
  const Value gradient = gradients({state}, {full(program, state.type(), 1)}, {x})[0];
  EXPECT_LT(compile(program, {{x}, {reduce_sum(gradient * x, {0})}, {}, {}}, {.fold_constants = false})->arena_bytes(),
            2 * x.type().byte_size());
}

TEST(Runner, TracesOnceForEachShapeAndGuardedValue) {
  int traces = 0;
  Runner<> runner([&](Trace& trace, None, Arguments arguments) {
    ++traces;
    const Value x = add_argument(trace, arguments, "x");
    const bool is_positive = concrete(less(0, reduce_sum(x, {0}))).number_at(0) != 0;
    trace.interface.results = {is_positive ? x * 10 : -x};
    return None();
  });
  const auto call = [&](const std::vector<float>& values) {
    const Tensor x = tensor_of(values);
    std::vector<Tensor> results;
    runner.run({}, std::vector{&x}, results);
    return floats_of(results[0]);
  };
  EXPECT_EQ(call({1, 2}), std::vector<float>({10, 20}));
  EXPECT_EQ(call({1, -2}), std::vector<float>({-1, 2}));
  EXPECT_EQ(call({3}), std::vector<float>({30}));
  EXPECT_EQ(call({4, 2}), std::vector<float>({40, 20}));
  EXPECT_EQ(call({-4, 2}), std::vector<float>({4, -2}));
  EXPECT_EQ(traces, 3);
}

TEST(Runner, TriesOnlyThePlanWhoseGuardCanHold) {
  int runs = 0;
  Runner<> runner([&](Trace& trace, None, Arguments arguments) {
    const Value x = add_argument(trace, arguments, "x");
    require_each(host_loop({x}, {DType::kBool, {0}}, [&](const KernelCall&) { ++runs; }), x, "", "");
    trace.interface.results = {x * concrete(x).number_at(0)};
    return None();
  });
  std::vector<Tensor> results;
  for (int round = 0; round < 2; ++round) {
    runs = 0;
    for (int number = 0; number < 20; ++number) {
      const Tensor x = tensor_of({static_cast<float>(number)});
      runner.run({}, std::vector{&x}, results);
      EXPECT_EQ(results[0].number_at(0), number * number);
    }
  }
  EXPECT_EQ(runs, 2 * 20);  // the latest plan, and then the right one
}

TEST(Runner, KeepsAPlanAndTheNamesOfItsResultsForEachKey) {
  int traces = 0;
  Runner<int, ResultIndex> runner([&](Trace& trace, int power, Arguments arguments) {
    ++traces;
    const Value x = add_argument(trace, arguments, "x");
    for (int i = 0; i < power; ++i) add_result(trace, x);
    return add_result(trace, pow(x, power));
  });
  const Tensor x = tensor_of({2});
  std::vector<Tensor> results;
  for (const int power : {1, 3, 1, 3}) {
    const ResultIndex index = runner.run(power, std::vector{&x}, results)->names;
    EXPECT_EQ(results[index].number_at(0), 1 << power);
  }
  EXPECT_EQ(traces, 2);
}

}  // namespace
}  // namespace ongrad
