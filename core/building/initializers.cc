#include "building/initializers.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/checksum.h"
#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "primitives/checks.h"
#include "records/records.h"

namespace ongrad {
namespace {

/// In [0, 1).
double uniform_double(uint64_t key, uint64_t position) {
  return static_cast<double>(random_bits(key, position) >> 11) * 0x1p-53;
}

/// By the Box-Muller transform.
double normal_double(uint64_t key, uint64_t position) {
  return std::sqrt(-2 * std::log(1 - uniform_double(key, 2 * position))) *
         std::cos(2 * std::numbers::pi * uniform_double(key, 2 * position + 1));
}

/// Gram-Schmidt on Gaussian vectors, which gives every orthogonal matrix the same chance.
template <class T>
void fill_orthogonal(T* matrix, int64_t rows, int64_t columns, uint64_t key, double gain) {
  const auto [count, length] = std::minmax({rows, columns});
  const Tensor basis = Tensor::uninitialized({DType::kFloat64, {count, length}});
  for (int64_t i = 0; i < count; ++i) {
    double* vector = basis.data<double>() + i * length;
    for (int64_t k = 0; k < length; ++k) vector[k] = normal_double(key, i * length + k);
    for (const double* earlier = basis.data<double>(); earlier != vector; earlier += length) {
      const double overlap = std::inner_product(vector, vector + length, earlier, 0.0);
      for (int64_t k = 0; k < length; ++k) vector[k] -= overlap * earlier[k];
    }
    const double norm = std::sqrt(std::inner_product(vector, vector + length, vector, 0.0));
    for (int64_t k = 0; k < length; ++k) {
      vector[k] /= norm;
      matrix[rows <= columns ? i * columns + k : k * columns + i] = static_cast<T>(gain * vector[k]);
    }
  }
}

template <class T>
void fill_drawn(const Initializer& initializer, const Tensor& tensor, uint64_t key) {
  const auto [kind, first, second] = initializer;
  T* elements = tensor.data<T>();
  const int64_t count = tensor.count();
  if (kind == Initializer::Kind::kOrthogonal && count > 0)
    return fill_orthogonal(elements, tensor.shape()[0], count / tensor.shape()[0], key, second);
  for (int64_t i = 0; i < count; ++i) {
    elements[i] =
        static_cast<T>(kind == Initializer::Kind::kNormal ? first + second * normal_double(key, i)
                                                          : first + (second - first) * uniform_double(key, i));
  }
}

/// For [outputs, inputs, kernel...]. A vector has its length for both.
double variance_for(std::string_view kind, const Shape& shape) {
  const auto count = static_cast<double>(element_count(shape));
  if (count == 0) return 0;
  const double fan_in = shape.size() < 2 ? count : count / static_cast<double>(shape[0]);
  const double fan_out = shape.size() < 2 ? count : count / static_cast<double>(shape[1]);
  return kind.starts_with("he") ? 2 / fan_in : 2 / (fan_in + fan_out);
}

Initializer initializer_named(const std::string& kind, Options& options, const Shape& shape) {
  if (kind == "zeros" || kind == "ones") return Initializer::constant(kind == "ones" ? 1 : 0);
  if (kind == "normal") {
    const Initializer normal{Initializer::Kind::kNormal, options.value<double>("mean"), options.value<double>("std")};
    require(normal.second >= 0, "std cannot be negative");
    return normal;
  }
  if (kind == "uniform") {
    const Initializer uniform{Initializer::Kind::kUniform, options.value<double>("low"), options.value<double>("high")};
    require(uniform.first <= uniform.second, "low is ", uniform.first, ", which is above high, ", uniform.second);
    return uniform;
  }
  if (kind == "orthogonal") {
    require(shape.size() >= 2, "the shape is ", shape, "; an orthogonal variable needs at least two axes");
    return {Initializer::Kind::kOrthogonal, 0, options.value<double>("gain")};
  }
  const double variance = variance_for(kind, shape);
  return kind.ends_with("normal") ? Initializer{Initializer::Kind::kNormal, 0, std::sqrt(variance)}
                                  : Initializer::within(std::sqrt(3 * variance));
}

}  // namespace

Initializer Initializer::from_json(std::string_view json, const Shape& shape) {
  Options options(json, "the initializer");
  const auto kind = options.get<std::string>("kind", "");
  options.include(record_of_kind(Record::Kind::kInitializer, "initializer", kind));
  const Initializer initializer = initializer_named(kind, options, shape);
  options.finish();
  return initializer;
}

Tensor Initializer::draw(const Scope& scope, const TensorType& type) const {
  if (!kNumbersOrBool.allows(type.dtype)) fail_unsupported(type.dtype);
  if (kind == Kind::kUniform && first == second)
    return converted(Tensor::filled({computing_dtype(type.dtype), type.shape}, first), type.dtype);
  require(type.dtype == DType::kFloat32 || type.dtype == DType::kFloat64,
          "a random initializer needs float32 or float64, not ", type.dtype);
  const std::string name = scope.builder->next_operation_name(scope.prefix + scope.naming("Variable").op_name);
  const uint64_t key = random_key(scope.builder->randomness().seed, crc32(name));
  Tensor tensor = Tensor::uninitialized(type);
  type.dtype == DType::kFloat32 ? fill_drawn<float>(*this, tensor, key) : fill_drawn<double>(*this, tensor, key);
  return tensor;
}

}  // namespace ongrad
