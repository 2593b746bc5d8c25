#include "base/options.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {
namespace {

template <class T>
std::string expected_type() {
  if constexpr (std::same_as<T, bool>)
    return "true or false";
  else if constexpr (std::same_as<T, int64_t>)
    return "a whole number";
  else if constexpr (std::same_as<T, uint64_t>)
    return "a whole number, 0 or more";
  else if constexpr (std::same_as<T, double>)
    return "a number";
  else if constexpr (std::same_as<T, std::string>)
    return "a string";
  else
    return "a list, each entry " + expected_type<typename T::value_type>();
}

}  // namespace

Options::Options(std::string_view text, std::string owner, const Record* record) : owner_(std::move(owner)) {
  if (record != nullptr) include(*record);
  try {
    values_ = text.empty() ? Json::object() : Json::parse(text);
  } catch (const JsonError& error) {
    fail(ErrorCode::kInvalidArgument, owner_, ": the options are not valid JSON: ", error.what());
  }
  require(values_.is_object(), owner_, ": the options must be a JSON object");
}

template <class T>
std::optional<T> Options::get(const std::string& key) {
  known_.push_back(key);
  const Json& found = values_[key];
  std::optional<T> value = found.get<T>();
  if (!value && !found.is_null()) {
    fail(ErrorCode::kInvalidArgument, owner_, ": ", key, " must be ", expected_type<T>(), ", not ",
         found.is_list()     ? "this array"
         : found.is_object() ? "this object"
                             : found.text(Json::Encoding::kUtf8));
  }
  return value;
}

template std::optional<bool> Options::get(const std::string&);
template std::optional<int64_t> Options::get(const std::string&);
template std::optional<uint64_t> Options::get(const std::string&);
template std::optional<double> Options::get(const std::string&);
template std::optional<std::string> Options::get(const std::string&);
template std::optional<std::vector<int64_t>> Options::get(const std::string&);
template std::optional<std::vector<double>> Options::get(const std::string&);
template std::optional<std::vector<std::string>> Options::get(const std::string&);

Json Options::default_of(const std::string& key) const {
  for (const Record* record : records_) {
    for (; record != nullptr; record = record->base) {
      const auto field = std::ranges::find(record->fields, key, &Field::name);
      if (field == record->fields.end()) continue;
      require(!field->is_required, owner_, ": ", key, " is missing");
      return field->fallback.empty() ? Json() : Json::parse(field->fallback);
    }
  }
  fail(ErrorCode::kInternal, "the option ", in_quotes(key), " has no description");
}

std::optional<double> Options::get_positive(const std::string& key) {
  const std::optional<double> given = get<double>(key);
  require(given.value_or(1) > 0, key, " is ", given.value_or(1), "; expected more than 0");
  return given ? given : default_of(key).get<double>();
}

std::optional<std::vector<int64_t>> Options::get_sizes(const std::string& key) {
  if (values_[key].is_list()) return get<std::vector<int64_t>>(key);
  std::optional<int64_t> size = get<int64_t>(key);
  if (!size) size = default_of(key).get<int64_t>();
  return size ? std::optional(std::vector{*size}) : std::nullopt;
}

std::optional<std::string> Options::get_object(const std::string& key) {
  if (!values_[key].is_object()) return std::nullopt;
  known_.push_back(key);
  return values_[key].text();
}

std::vector<std::string> Options::get_objects(const std::string& key) {
  known_.push_back(key);
  const Json& found = values_[key];
  if (found.is_null()) return {};
  require(found.is_list(), owner_, ": ", key, " must be a list of objects");
  std::vector<std::string> texts;
  for (const Json& entry : found.list()) texts.push_back(entry.text());
  return texts;
}

std::string Options::text_without(const std::vector<std::string>& keys) const {
  Json::Members members = values_.members();
  std::erase_if(members, [&](const Json::Member& member) { return std::ranges::count(keys, member.first) > 0; });
  return Json(std::move(members)).text();
}

void Options::finish() const {
  for (const auto& [key, value] : values_.members()) {
    if (std::ranges::find(known_, key) != known_.end()) continue;
    fail(ErrorCode::kInvalidArgument, owner_, ": unknown option ", in_quotes(key), "; the options are ",
         quoted_list(known_));
  }
}

}  // namespace ongrad
