#include "losses/graph_loss.h"

#include "base/error.h"
#include "base/options.h"
#include "graph/node.h"
#include "losses/final_activation.h"
#include "losses/losses.h"

namespace ongrad {

Output add_loss(const Scope& scope, const std::vector<Argument>& inputs, std::string_view options_json) {
  Options options(options_json, "the loss");
  const Loss loss(options, "cross_entropy");
  options.finish();
  const auto schema = std::make_shared<Schema>();
  schema->name = "Loss";
  schema->is_stateful = true;  // No file can hold it.
  SchemaBuilder(*schema)
      .input("output", kFloats)
      .input("target", kNumbersOrBool.named(""), {.use = Use::kFixture})
      .optional_input("sample_weights", kNumbersOrBool.named(""), {.use = Use::kFixture})
      .output("loss", kFloats)
      .declare([](const Operation& operation) {
        return std::vector<DeclaredType>{{operation.inputs[0].type().dtype, Shape()}};
      })
      .lower([loss](Node& node) {
        node.need_shapes();
        Loss::OutputKinds kinds;
        kinds.output.is_bounded = final_activation_of(node.operation().inputs[0]).is_bounded;
        return loss.total(loss.terms(node.input(0), node.input(1), node.input(2), kinds));
      });
  return scope.add(schema, inputs).output();
}

}  // namespace ongrad
