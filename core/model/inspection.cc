#include <nlohmann/json.hpp>

#include "base/text.h"
#include "model/model.h"

namespace ongrad {

std::string Model::inspect() const {
  using Json = nlohmann::ordered_json;
  Json weights = Json::array();
  Json constants = Json::array();
  Json shared = Json::array();
  for (const StoredTensor& stored : stored_) {
    const Tensor& value = stored.variable()->value;
    Json entry{{"name", stored.tensor.name()}, {"dtype", name_of(value.dtype())}, {"shape", value.shape()}};
    if (!stored.is_weight()) entry["reason"] = stored.reason;
    (stored.is_weight() ? weights : constants).push_back(std::move(entry));
    if (stored.variable()->is_constant || stored.readers.size() < 2) continue;
    Strings readers;
    for (const Operation* reader : stored.readers) readers.push_back(reader->description());
    shared.push_back({{"name", stored.tensor.name()}, {"readers", readers}});
  }

  Json unsupported = Json::array();
  for (const Operation* operation : document_.operations) {
    if (operation->unsupported.empty()) continue;
    unsupported.push_back({{"name", operation->name},
                           {"type", operation->type},
                           {"domain", operation->domain},
                           {"reason", operation->unsupported}});
  }

  Strings notes;
  for (const Operation* input : inputs_) {
    const std::optional<Shape>& shape = input->output().type().shape;
    if (shape && !shape->empty() && shape->front() != kUnknownDim) {
      notes.push_back(text_of(input->description(), " has a fixed batch size of ", shape->front()));
    }
  }
  for (const StoredTensor& stored : stored_) {
    if (stored.is_merged_statistic)
      notes.push_back(text_of(in_quotes(stored.tensor.name()),
                              " is both a running statistic and something else, so it stays as it is"));
  }
  const Json report{{"weights", weights},
                    {"constants", constants},
                    {"shared", shared},
                    {"unsupported", unsupported},
                    {"notes", notes}};
  return report.dump(-1, ' ', false, Json::error_handler_t::replace);  // A name in a file need not be UTF-8.
}

}  // namespace ongrad
