#include "program/program.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "program/evaluator.h"
#include "program/leaves.h"

namespace ongrad {
namespace {

/// Further instructions of one kind and shape on the same inputs, such as the slices of a long sequence, are not
/// offered for sharing. Searching them all would take quadratic time.
constexpr size_t kMostAlike = 128;

size_t hash_of(const Primitive& primitive, const Values& inputs, const TensorTypes& types) {
  auto hash = reinterpret_cast<size_t>(&typeid(primitive));
  for (const Value input : inputs) hash = hash * 1000003 + input.id();
  for (const TensorType& type : types) {
    for (const int64_t size : type.shape) hash = hash * 1000003 + size;
  }
  return hash;
}

constexpr int64_t kInstructionsForEachNode = 16;

/// A plan may never hold a value whole, as it does not the logits of a language model. Lowerings build tables for its
/// axes, though.
constexpr int64_t kMostTimesMemory = 64;

template <class P>
Value emit_leaf(Program& program, P leaf) {
  return program.emit(std::make_shared<PrimitiveOf<P>>(std::move(leaf)), {}).front();
}

}  // namespace

std::string Origin::text() const {
  return place == nullptr ? "" : text_of(is_gradient ? "the gradient of " : "", *place);
}

const TensorType& Value::type() const { return program_->values_[id_].type; }
const Instruction& Value::producer() const { return *program_->values_[id_].producer; }
bool Value::is_static() const { return program_->values_[id_].is_static; }
int64_t Value::dim(int64_t axis) const { return known(shape()[normalize_axis(axis, rank())]); }
int64_t Value::extent(int64_t first, int64_t end) const {
  return element_count(std::span(shape()).subspan(first, end - first));
}

Program::Program(const Target& target) : target_(target) {}
Program::~Program() = default;

Program::Scope::Scope(Program& program, std::string place)
    : Scope(program, Origin{&program.places_.emplace_back(std::move(place))}) {}

Value Program::parameter(TensorType type, Tensor sample) {
  const Value value = emit_leaf(*this, Parameter{std::move(type)});
  if (sample) evaluator().bind(value, std::move(sample));
  return value;
}

Value Program::constant(const Tensor& tensor) { return emit_leaf(*this, Constant{tensor.readable()}); }

Value Program::scalar(DType dtype, double number) {
  Value& value = scalars_[{dtype, std::bit_cast<uint64_t>(number)}];
  if (!value) value = constant(Tensor::filled({dtype, {}}, number));
  return value;
}

Value Program::iota(int64_t count) {
  Value& value = iotas_[count];
  if (!value) {
    const Tensor numbers = Tensor::uninitialized({DType::kInt64, {count}});
    std::iota(numbers.data<int64_t>(), numbers.data<int64_t>() + count, int64_t{0});
    value = constant(numbers);
  }
  return value;
}

Value Program::read(const VariablePtr& variable) {
  Value& value = reads_[variable.get()];
  if (!value) {
    const Scope scope(*this, "the stored tensor " + in_quotes(variable->name));
    value = emit_leaf(*this, Read{variable});
  }
  return value;
}

Value Program::fold(const VariablePtr& variable) {
  Value& value = folds_[variable.get()];
  if (!value) {
    depend_on(variable);
    value = constant(variable->read());
  }
  return value;
}

bool Program::is_stale() const {
  return std::ranges::any_of(folded_, [](const auto& entry) { return entry.first->version() != entry.second; });
}

std::vector<VariablePtr> Program::variables() const {
  std::vector<VariablePtr> all;
  for (const Instruction& instruction : instructions_) {
    if (const auto* read = instruction.primitive->as<Read>()) all.push_back(read->variable);
  }
  for (const auto& entry : folded_) all.push_back(entry.first);
  return all;
}

const Values& Program::emit(std::shared_ptr<const Primitive> primitive, Values inputs) {
  TensorTypes types = primitive->infer(inputs);
  const size_t hash = hash_of(*primitive, inputs, types);
  size_t alike = 0;
  for (auto [candidate, end] = by_inputs_.equal_range(hash); candidate != end; ++candidate, ++alike) {
    const Instruction& earlier = *candidate->second;
    if (earlier.inputs == inputs && earlier.primitive->equals(*primitive)) return earlier.outputs;
  }
  for (const TensorType& type : types) require_fit_for_memory(type, kMostTimesMemory);
  require_within(Limit::kNodes, std::ssize(instructions_) / kInstructionsForEachNode, "its nodes, once unrolled,");
  const bool is_static = inputs.empty()
                             ? primitive->as<Constant>() != nullptr
                             : std::ranges::all_of(inputs, &Value::is_static) && !primitive->is_never_static();
  Instruction& instruction =
      instructions_.emplace_back(Instruction{std::move(primitive), std::move(inputs), {}, origin_});
  for (TensorType& type : types) {
    instruction.outputs.emplace_back(this, value_count());
    values_.push_back({std::move(type), &instruction, is_static});
  }
  if (!instruction.inputs.empty() && alike < kMostAlike) by_inputs_.emplace(hash, &instruction);
  return instruction.outputs;
}

Evaluator& Program::evaluator() {
  if (!evaluator_) evaluator_ = std::make_unique<Evaluator>();
  return *evaluator_;
}

void Program::forget_samples() { evaluator_.reset(); }

void require_fit_for_memory(const TensorType& type, int64_t times) {
  element_count(type.shape);  // Refuses shapes past the other limits.
  const auto size = static_cast<int64_t>(is_supported(type.dtype) ? size_of(type.dtype) : 0);
  int64_t bytes = size;
  for (const int64_t dim : type.shape) bytes *= std::max<int64_t>(dim, 1);
  const bool has_long_axis =
      std::ranges::any_of(type.shape, [&](int64_t dim) { return dim * size > limit_of(Limit::kMemory); });
  if (has_long_axis || bytes / times > limit_of(Limit::kMemory))
    require_within(Limit::kMemory, bytes, text_of("the bytes of ", type));
}

bool needs_expanding(const Instruction& instruction) {
  return instruction.primitive->can_decompose() &&
         !instruction.outputs.front().program().target().supports(*instruction.primitive, instruction.inputs);
}

Values expand(const Instruction& instruction) {
  const Program::Scope scope(instruction.outputs.front().program(), instruction.origin);
  return instruction.primitive->decompose(instruction.inputs);
}

void report_failure(const Instruction& check, const CheckStatus& status) {
  try {
    check.primitive->refuse(status, check.inputs);
  } catch (const Error& error) {
    throw error.within(check.origin.text());
  }
}

void complete_in_order(Value root, const std::function<Values(Value)>& attempt) {
  Values pending{root};
  while (!pending.empty()) {
    const Values missing = attempt(pending.back());
    if (missing.empty()) pending.pop_back();
    pending.insert(pending.end(), missing.rbegin(), missing.rend());
  }
}

std::vector<bool> dependencies(const Program& program, const Values& roots, const Values& boundary) {
  std::vector<bool> needed(program.value_count());
  std::vector<bool> is_boundary(program.value_count());
  for (const Value root : roots) needed[root.id()] = true;
  for (const Value value : boundary) is_boundary[value.id()] = true;
  const auto is_computed = [&](Value value) { return needed[value.id()] && !is_boundary[value.id()]; };
  for (auto instruction = program.instructions().rbegin(); instruction != program.instructions().rend();
       ++instruction) {
    if (std::ranges::none_of(instruction->outputs, is_computed)) continue;
    for (const Value input : instruction->inputs) needed[input.id()] = true;
  }
  return needed;
}

}  // namespace ongrad
