#include "plan/diagnosis.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "plan/backend.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"

namespace ongrad {
namespace {

enum class Health { kFinite, kInfinite, kNan };

std::unordered_map<int32_t, Health> examine(Value symptom, const Values& arguments, Arguments tensors,
                                            const Backend& backend) {
  Program& program = symptom.program();
  const std::vector<bool> upstream = dependencies(program, {symptom}, arguments);
  Interface interface{arguments, {}, {}, {}};
  Values watched;
  for (int32_t id = 0; id < std::ssize(upstream); ++id) {
    const Value value(&program, id);
    if (!upstream[id] || (value.dtype() != DType::kFloat32 && value.dtype() != DType::kFloat64)) continue;
    watched.push_back(value);
    interface.results.push_back(all_finite(value));
    interface.results.push_back(all_finite(clamp(value, 0, 0)));  // Only NaN survives the clamp.
  }
  std::vector<Tensor> flags;
  Workspace workspace;
  compile(program, interface, {}, backend)->run(tensors, flags, workspace);
  std::unordered_map<int32_t, Health> health;
  for (size_t i = 0; i < watched.size(); ++i) {
    if (!*flags[2 * i].data<bool>())
      health[watched[i].id()] = *flags[2 * i + 1].data<bool>() ? Health::kInfinite : Health::kNan;
  }
  return health;
}

}  // namespace

std::string explain_non_finite(Value symptom, const Values& arguments, Arguments tensors, const Backend& backend) {
  std::unordered_map<int32_t, Health> health = examine(symptom, arguments, tensors, backend);
  if (!health.contains(symptom.id()))
    return text_of(symptom.producer().origin.text(), " is so large that its square overflows");
  // Walking back from the symptom passes over infinities that do no harm, such as those of a mask.
  const auto health_of = [&](Value value) {
    return value.is_static() && health[value.id()] == Health::kInfinite ? Health::kFinite : health[value.id()];
  };
  Value cause = symptom;
  while (!cause.producer().inputs.empty()) {
    const Value worst = *std::ranges::max_element(cause.producer().inputs, {}, health_of);
    if (health_of(worst) == Health::kFinite) break;
    cause = worst;
  }
  return text_of(cause.producer().origin.text(), cause.producer().inputs.empty() ? " holds " : " produced ",
                 health[cause.id()] == Health::kNan ? "NaN" : "infinity");
}

}  // namespace ongrad
