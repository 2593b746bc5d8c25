#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

#include "base/text.h"
#include "plan/backend.h"

namespace ongrad {

inline Tensor random_tensor(const Shape& shape, std::mt19937& random) {
  Tensor tensor = Tensor::uninitialized({DType::kFloat32, shape});
  std::normal_distribution<float> normal;
  for (int64_t i = 0; i < tensor.count(); ++i) tensor.data<float>()[i] = normal(random);
  return tensor;
}

inline Tensor tensor_of(const std::vector<float>& values) {
  return Tensor::copy_of({DType::kFloat32, {std::ssize(values)}}, values.data());
}

inline std::vector<float> floats_of(const Tensor& tensor) {
  return {tensor.data<float>(), tensor.data<float>() + tensor.count()};
}

inline std::vector<Tensor> run(Plan& plan, const std::vector<Tensor>& inputs) {
  std::vector<const Tensor*> arguments;
  arguments.reserve(inputs.size());
  for (const Tensor& input : inputs) arguments.push_back(&input);
  std::vector<Tensor> results;
  Workspace workspace;
  plan.run(arguments, results, workspace);
  return results;
}

using Function = std::function<Values(const Values&)>;

inline std::vector<Tensor> run(const Function& function, const std::vector<Tensor>& inputs,
                               const PlanOptions& options = {}, const Backend& backend = default_backend()) {
  Program program(backend);
  Interface interface;
  for (const Tensor& input : inputs) interface.arguments.push_back(program.parameter(input.type()));
  interface.results = function(interface.arguments);
  return run(*compile(program, interface, options, backend), inputs);
}

/// Within `tolerance` of the largest expected magnitude, or of `least_scale`. NaN and infinity must match exactly.
inline void expect_close(const std::vector<Tensor>& actual, const std::vector<Tensor>& expected, double tolerance,
                         double least_scale = 0) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t t = 0; t < actual.size(); ++t) {
    ASSERT_EQ(actual[t].shape(), expected[t].shape());
    double scale = least_scale;
    for (int64_t i = 0, count = expected[t].count(); i < count; ++i) {
      if (const double x = expected[t].number_at(i); std::isfinite(x)) scale = std::max(scale, std::abs(x));
    }
    for (int64_t i = 0, count = expected[t].count(); i < count; ++i) {
      const double got = actual[t].number_at(i);
      const double want = expected[t].number_at(i);
      const bool agrees =
          got == want || (std::isnan(got) && std::isnan(want)) || std::abs(got - want) <= tolerance * scale;
      ASSERT_TRUE(agrees) << "result " << t << ", element " << i << ": " << got << ", expected " << want;
    }
  }
}

}  // namespace ongrad
