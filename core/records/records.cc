#include "records/records.h"

#include <algorithm>
#include <array>

#include "base/json.h"

namespace ongrad {
namespace {

const Records& all_records() {
  static const Records kRecords = [] {
    Records records;
    for (const auto add : {add_training_options, add_loss_options, add_optimizer_options, add_model_options,
                           add_layer_options, add_reports})
      add(records);
    return records;
  }();
  return kRecords;
}

}  // namespace

Record& add_record(Records& records, Record::Kind kind, std::string_view name, std::string_view doc,
                   std::string_view base) {
  const auto found = std::ranges::find(records, base, &Record::name);
  return records.emplace_back(Record{name, kind, doc, {}, found != records.end() ? &*found : nullptr});
}

const Record* find_record(std::string_view name) {
  const auto found = std::ranges::find(all_records(), name, &Record::name);
  return found != all_records().end() ? &*found : nullptr;
}

const Record& record_named(std::string_view name) {
  const Record* record = find_record(name);
  if (record == nullptr) fail(ErrorCode::kInternal, "there is no record ", name);
  return *record;
}

const Record& record_of_kind(Record::Kind kind, std::string_view noun, std::string_view name) {
  std::vector<std::string> names;
  for (const Record& record : all_records()) {
    if (record.kind == kind && record.name == name) return record;
    if (record.kind == kind) names.emplace_back(record.name);
  }
  fail(ErrorCode::kInvalidArgument, "unknown ", noun, " ", in_quotes(name), "; expected one of ", quoted_list(names));
}

std::string records_json() {
  constexpr std::array kKinds{"options", "loss", "optimizer", "choice", "report", "layer", "initializer"};
  Json::List list;
  for (const Record& record : all_records()) {
    Json::List fields;
    for (const auto& [name, type, fallback, doc, is_required] : record.fields) {
      fields.push_back(Json::object({{"name", name},
                                     {"type", type},
                                     {"default", fallback.empty() ? Json() : Json::parse(fallback)},
                                     {"required", is_required},
                                     {"doc", doc}}));
    }
    list.push_back(Json::object({{"name", record.name},
                                 {"kind", kKinds[static_cast<size_t>(record.kind)]},
                                 {"doc", record.doc},
                                 {"base", record.base != nullptr ? Json(record.base->name) : Json()},
                                 {"fields", fields}}));
  }
  return Json(std::move(list)).text();
}

}  // namespace ongrad
