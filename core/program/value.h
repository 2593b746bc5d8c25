// The handle by which lowerings and gradient rules name a tensor of a program.
#pragma once

#include <cstdint>
#include <vector>

#include "base/shape.h"

namespace ongrad {

class Backward;
class Program;
struct CheckStatus;
struct Instruction;

/// Thrown while a graph is being built, by a lowering that needs a dimension or a value that only a run will tell.
struct NotYetKnown {};

/// A tensor in a program. A default-constructed one stands for "none".
class Value {
 public:
  Value() = default;
  Value(Program* program, int32_t id) : program_(program), id_(id) {}

  explicit operator bool() const { return program_ != nullptr; }
  bool operator==(const Value&) const = default;

  Program& program() const { return *program_; }
  /// Values are numbered in the order in which they were made.
  int32_t id() const { return id_; }
  const Instruction& producer() const;
  /// Whether it derives from shapes and constants alone.
  bool is_static() const;

  const TensorType& type() const;
  DType dtype() const { return type().dtype; }
  /// May hold kUnknownDim. Use `dim` for a size to compute with.
  const Shape& shape() const { return type().shape; }
  int64_t rank() const { return std::ssize(shape()); }
  /// A negative axis counts from the end.
  int64_t dim(int64_t axis) const;
  /// The product of the dimensions from `first` up to `end`, or kUnknownDim.
  int64_t extent(int64_t first, int64_t end) const;

 private:
  Program* program_ = nullptr;
  int32_t id_ = -1;
};

using Values = std::vector<Value>;
using TensorTypes = std::vector<TensorType>;

inline int64_t known(int64_t dim) {
  if (dim == kUnknownDim) throw NotYetKnown();
  return dim;
}

}  // namespace ongrad
