#include "edits/edits.h"

#include <functional>

#include "base/error.h"
#include "base/options.h"
#include "edits/free_batch.h"
#include "edits/head.h"
#include "edits/lora.h"
#include "edits/merging.h"
#include "edits/output_edits.h"
#include "graph/schema.h"
#include "records/records.h"

namespace ongrad {
namespace {

using Edit = std::function<std::shared_ptr<Model>(const Model&)>;

Edit edit_named(std::string_view kind, Options& options) {
  using std::placeholders::_1;
  const auto names = [&] { return options.get<Strings>("names"); };
  const auto after = [&] { return options.get<std::string>("after"); };
  const auto seed = [&] { return options.value<uint64_t>("seed"); };
  // NOLINTBEGIN(modernize-avoid-bind)
  if (kind == "copy") return &Model::copy;
  if (kind == "free_batch") return with_free_batch;
  if (kind == "split_weights") return std::bind(with_split_weights, _1, names());
  if (kind == "tie_weights") return std::bind(with_tied_weights, _1, names());
  if (kind == "outputs") return std::bind(with_outputs, _1, names().value_or(Strings()));
  if (kind == "head") return std::bind(with_head, _1, options.get<int64_t>("classes", 0), after(), seed());
  if (kind == "mean_pooling") {
    return std::bind(with_mean_pooling, _1, options.value<std::string>("mask"), after(),
                     options.value<bool>("normalize"));
  }
  if (kind == "attach_lora") {
    return std::bind(with_adapters, _1,
                     LoraOptions{options.value<int64_t>("rank"), options.value<double>("alpha"), seed()},
                     adapters_matching(options.get<Strings>("targets")));
  }
  // NOLINTEND(modernize-avoid-bind)
  require(kind == "merge_lora", "unknown edit ", in_quotes(kind), "; expected one of ",
          quoted_list({"copy", "free_batch", "split_weights", "tie_weights", "outputs", "head", "mean_pooling",
                       "attach_lora", "merge_lora"}));
  return with_merged_adapters;
}

}  // namespace

void require_well_formed(const Model& model) {
  for (const Operation* outer : model.document().operations) {
    visit_nested(*outer, [](const Operation& node) {
      if (!node.schema || node.variable) return;
      try {
        node.schema->check_inputs_and_attributes(node);
        node.schema->check_outputs(node);
      } catch (const Error& error) {
        throw error.within(node.description());
      }
    });
  }
}

std::shared_ptr<Model> edited(const Model& model, std::string_view kind, std::string_view options_json) {
  Options options(options_json, std::string(kind), find_record(kind));
  const Edit edit = edit_named(kind, options);
  options.finish();
  if (kind != "copy") require_well_formed(model);
  return edit(model);
}

}  // namespace ongrad
