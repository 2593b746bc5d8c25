// A straight-line list of primitives with concrete shapes. Instructions are only ever added.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/tensor.h"
#include "program/primitive.h"
#include "program/target.h"
#include "program/variable.h"

namespace ongrad {

class Evaluator;

/// What the user would call the source of an instruction, such as "node 'fc1' (Gemm)".
struct Origin {
  const std::string* place = nullptr;  // owned by the program
  bool is_gradient = false;

  std::string text() const;
};

struct Instruction {
  std::shared_ptr<const Primitive> primitive;
  Values inputs;
  Values outputs;
  Origin origin;
};

class Program {
 public:
  explicit Program(const Target& target = default_target());
  ~Program();

  const Target& target() const { return target_; }

  /// `sample` is what this trace sees, should a lowering need a value that depends on the parameter.
  Value parameter(TensorType type, Tensor sample = {});
  Value constant(const Tensor& tensor);
  Value scalar(DType dtype, double number);
  /// 0, 1, 2 and so on. Like a scalar it is made once, so that layers share the masks that they compute from it.
  Value iota(int64_t count);
  Value read(const VariablePtr& variable);
  /// Treats the variable as a constant. The program is stale once the variable changes.
  Value fold(const VariablePtr& variable);
  /// Only makes it stale then.
  void depend_on(const VariablePtr& variable) { folded_.emplace_back(variable, variable->version()); }
  bool is_stale() const;
  /// Those that it reads or has folded.
  std::vector<VariablePtr> variables() const;

  /// Returns the outputs of an equal instruction, if there already is one.
  const Values& emit(std::shared_ptr<const Primitive> primitive, Values inputs);
  const std::deque<Instruction>& instructions() const { return instructions_; }
  int32_t value_count() const { return static_cast<int32_t>(values_.size()); }

  /// Values that every run computes, whether or not anything uses them, because that may refuse the run.
  const Values& checks() const { return checks_; }
  void add_check(Value check) { checks_.push_back(check); }

  /// Computes values while tracing and planning.
  Evaluator& evaluator();
  /// Frees what the evaluator holds, the samples included.
  void forget_samples();

  /// While it lives, new instructions have this origin.
  class Scope {
   public:
    Scope(Program& program, std::string place);
    Scope(Program& program, Origin origin) : program_(program), outer_(std::exchange(program.origin_, origin)) {}
    ~Scope() { program_.origin_ = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Program& program_;
    Origin outer_;
  };

 private:
  friend class Value;

  struct Entry {
    TensorType type;
    const Instruction* producer;
    bool is_static;
  };

  const Target& target_;
  std::deque<Instruction> instructions_;
  std::deque<Entry> values_;
  std::unordered_multimap<size_t, const Instruction*> by_inputs_;
  std::map<std::pair<DType, uint64_t>, Value> scalars_;
  std::map<int64_t, Value> iotas_;
  std::unordered_map<const Variable*, Value> reads_, folds_;
  std::vector<std::pair<VariablePtr, uint64_t>> folded_;
  Values checks_;
  std::deque<std::string> places_;
  Origin origin_;
  std::unique_ptr<Evaluator> evaluator_;
};

template <class P>
const Values& emit_all(P primitive, Values inputs) {
  Program& program = inputs.front().program();
  return program.emit(std::make_shared<PrimitiveOf<P>>(std::move(primitive)), std::move(inputs));
}

template <class P>
Value emit(P primitive, Values inputs) {
  return emit_all(std::move(primitive), std::move(inputs)).front();
}

template <class P>
bool has_kernel(const P& primitive, const Values& inputs) {
  return inputs.front().program().target().supports(PrimitiveOf<P>(primitive), inputs);
}

/// Decomposes at once what the back end has no kernel for, so that the gradient too comes from the plain primitives.
template <class P>
Values emit_or_decompose(const P& primitive, const Values& inputs) {
  return has_kernel(primitive, inputs) ? emit_all(primitive, inputs) : Values{primitive.decompose(inputs)};
}

/// The primitive that made `value`, if it is a P.
template <class P>
const P* made_by(Value value) {
  return value.producer().primitive->as<P>();
}

/// Refuses a tensor that would take more than so many times the limit, before any kernel builds a table for it. An axis
/// of size 0 counts as 1, since that would not shorten the others'.
void require_fit_for_memory(const TensorType& type, int64_t times = 1);

/// Whether the instruction runs as its decomposition, for want of a kernel.
bool needs_expanding(const Instruction& instruction);
/// The values of an instruction's decomposition, which is added to its program.
Values expand(const Instruction& instruction);
/// Throws the error of a check that has failed.
void report_failure(const Instruction& check, const CheckStatus& status);

/// Completes `root` after everything that it needs, with no recursion. `attempt(value)` either completes the value
/// and returns nothing, or returns values that must be completed first. It may be called on a completed value.
void complete_in_order(Value root, const std::function<Values(Value)>& attempt);

/// Marks, by id, `roots` and all that they depend on, going no further back than `boundary`.
std::vector<bool> dependencies(const Program& program, const Values& roots, const Values& boundary = {});

}  // namespace ongrad
