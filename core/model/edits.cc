#include "model/edits.h"

#include "base/error.h"
#include "base/options.h"
#include "model/free_batch.h"
#include "model/merging.h"

namespace ongrad {

std::shared_ptr<Model> edited(const Model& model, std::string_view kind, std::string_view options_json) {
  Options options(options_json, std::string(kind));
  if (kind == "free_batch") {
    options.finish();
    return with_free_batch(model);
  }
  require(kind == "split_weights" || kind == "tie_weights", "unknown edit ", in_quotes(kind),
          "; expected 'free_batch', 'split_weights' or 'tie_weights'");
  const std::optional<Strings> names = options.get<Strings>("names");
  options.finish();
  return kind == "split_weights" ? with_split_weights(model, names) : with_tied_weights(model, names);
}

}  // namespace ongrad
