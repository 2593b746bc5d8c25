#include "base/options.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/json.h"

namespace ongrad {
namespace {

using nlohmann::json;

template <class T>
struct Expected;

template <>
struct Expected<bool> {
  static std::string name() { return "true or false"; }
  static bool matches(const json& value) { return value.is_boolean(); }
};

template <>
struct Expected<int64_t> {
  static std::string name() { return "a whole number"; }
  static bool matches(const json& value) {
    return value.is_number_unsigned() ? value.get<uint64_t>() <= std::numeric_limits<int64_t>::max()
                                      : value.is_number_integer();
  }
};

template <>
struct Expected<uint64_t> {
  static std::string name() { return "a whole number, 0 or more"; }
  static bool matches(const json& value) { return value.is_number_unsigned(); }
};

template <>
struct Expected<double> {
  static std::string name() { return "a number"; }
  static bool matches(const json& value) { return value.is_number(); }
};

template <>
struct Expected<std::string> {
  static std::string name() { return "a string"; }
  static bool matches(const json& value) { return value.is_string(); }
};

template <class T>
struct Expected<std::vector<T>> {
  static std::string name() { return "a list, each entry " + Expected<T>::name(); }
  static bool matches(const json& value) {
    return value.is_array() && std::all_of(value.begin(), value.end(), Expected<T>::matches);
  }
};

}  // namespace

struct Options::State {
  json values = json::object();
  std::string owner;
  std::vector<std::string> known;
};

Options::Options(std::string_view text, std::string owner) : state_(std::make_unique<State>()) {
  state_->owner = std::move(owner);
  try {
    if (!text.empty()) state_->values = parse_json(text);
  } catch (const json::exception& error) {
    fail(ErrorCode::kInvalidArgument, state_->owner, ": the options are not valid JSON: ", error.what());
  }
  require(state_->values.is_object(), state_->owner, ": the options must be a JSON object");
}

Options::~Options() = default;

template <class T>
std::optional<T> Options::get(const std::string& key) {
  state_->known.push_back(key);
  const auto found = state_->values.find(key);
  if (found == state_->values.end() || found->is_null()) return std::nullopt;
  if (!Expected<T>::matches(*found)) {
    fail(ErrorCode::kInvalidArgument, state_->owner, ": ", key, " must be ", Expected<T>::name(), ", not ",
         found->is_structured() ? text_of("this ", found->type_name()) : found->dump());
  }
  return found->template get<T>();
}

template std::optional<bool> Options::get(const std::string&);
template std::optional<int64_t> Options::get(const std::string&);
template std::optional<uint64_t> Options::get(const std::string&);
template std::optional<double> Options::get(const std::string&);
template std::optional<std::string> Options::get(const std::string&);
template std::optional<std::vector<double>> Options::get(const std::string&);
template std::optional<std::vector<std::string>> Options::get(const std::string&);

std::optional<double> Options::get_positive(const std::string& key) {
  const std::optional<double> value = get<double>(key);
  require(value.value_or(1) > 0, key, " is ", value.value_or(1), "; expected more than 0");
  return value;
}

std::optional<std::string> Options::get_object(const std::string& key) {
  const auto found = state_->values.find(key);
  if (found == state_->values.end() || !found->is_object()) return std::nullopt;
  state_->known.push_back(key);
  return found->dump();
}

std::vector<std::string> Options::get_objects(const std::string& key) {
  state_->known.push_back(key);
  const json list = state_->values.value(key, json());
  require(list.is_array() || list.is_null(), state_->owner, ": ", key, " must be a list of objects");
  std::vector<std::string> texts;
  for (const json& entry : list) texts.push_back(entry.dump());
  return texts;
}

std::string Options::text_without(const std::string& key) const {
  json values = state_->values;
  values.erase(key);
  return json_text(values);
}

void Options::finish() const {
  for (const auto& item : state_->values.items()) {
    if (std::ranges::find(state_->known, item.key()) != state_->known.end()) continue;
    fail(ErrorCode::kInvalidArgument, state_->owner, ": unknown option ", in_quotes(item.key()), "; the options are ",
         quoted_list(state_->known));
  }
}

}  // namespace ongrad
