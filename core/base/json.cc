#include "base/json.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ongrad {

/// Receives nlohmann's SAX events.
class Json::Parser {
 public:
  Json root;

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(int64_t number) { return add(number); }
  bool number_unsigned(uint64_t number) { return add(number); }
  bool number_float(double number, const std::string&) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }  // Text has none.
  bool start_array(size_t) { return open(List()); }
  bool end_array() { return close(); }
  bool start_object(size_t) { return open(Members()); }

  bool key(const std::string& name) {
    std::get<Members>(open_.back().value_).emplace_back(name, Json());
    return true;
  }

  bool end_object() {
    auto& members = std::get<Members>(open_.back().value_);
    std::map<std::string, Json> sorted;
    for (auto& [name, value] : members) sorted[std::move(name)] = std::move(value);
    members.clear();
    for (auto& [name, value] : sorted) members.emplace_back(name, std::move(value));
    return close();
  }

  static bool parse_error(size_t, const std::string&, const std::exception& error) { throw JsonError(error.what()); }

 private:
  bool add(Json value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (auto* list = std::get_if<List>(&open_.back().value_)) {
      list->push_back(std::move(value));
    } else {
      std::get<Members>(open_.back().value_).back().second = std::move(value);
    }
    return true;
  }

  bool open(Json container) {
    constexpr size_t kMostDepth = 32;
    require(open_.size() < kMostDepth, "its JSON nests more than ", kMostDepth, " deep");
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  List open_;  // the lists and objects that have begun and not ended
};

Json::Json() = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;
Json& Json::operator=(const Json& other) { return *this = Json(other); }

// libstdc++ 12 takes this variant to always hold a value, and so mishandles a copy constructor that throws.
Json::Json(const Json& other) {
  std::visit([this]<class T>(const T& value) { value_ = T(value); }, other.value_);
}

Json::Json(double number) : value_(number) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(const std::string& text) : value_(text) {}
Json::Json(List list) : value_(std::move(list)) {}
Json::Json(Members members) : value_(std::move(members)) {}

Json::Json(const std::vector<bool>& flags) : value_(List()) {
  for (const bool flag : flags) std::get<List>(value_).emplace_back(flag);
}

Json Json::object(std::initializer_list<Member> members) { return Members(members); }

Json Json::parse(std::string_view text) {
  Parser parser;
  nlohmann::json::sax_parse(text, &parser);
  return std::move(parser.root);
}

std::string Json::text(Encoding encoding) const {
  std::string text;
  append_to(text, encoding);
  return text;
}

void Json::append_to(std::string& text, Encoding encoding) const {
  const auto append_scalar = [&](const nlohmann::json& scalar) {
    text += scalar.dump(-1, ' ', encoding == Encoding::kAscii, nlohmann::json::error_handler_t::replace);
  };
  std::visit(
      [&]<class T>(const T& value) {
        if constexpr (std::same_as<T, List>) {
          text += '[';
          for (const Json& item : value) {
            if (&item != value.data()) text += ',';
            item.append_to(text, encoding);
          }
          text += ']';
        } else if constexpr (std::same_as<T, Members>) {
          text += '{';
          for (const Member& member : value) {
            if (&member != value.data()) text += ',';
            append_scalar(member.first);
            text += ':';
            member.second.append_to(text, encoding);
          }
          text += '}';
        } else if constexpr (std::same_as<T, std::monostate>) {
          text += "null";
        } else {
          append_scalar(value);
        }
      },
      value_);
}

template <class T>
std::optional<T> Json::get() const {
  if constexpr (requires { typename T::value_type; } && !std::same_as<T, std::string>) {
    if (!is_list()) return std::nullopt;
    T items;
    for (const Json& entry : list()) {
      auto item = entry.get<typename T::value_type>();
      if (!item) return std::nullopt;
      items.push_back(*std::move(item));
    }
    return items;
  } else {
    if (const T* exact = std::get_if<T>(&value_)) return *exact;
    const int64_t* whole = std::get_if<int64_t>(&value_);
    if constexpr (std::same_as<T, int64_t> || std::same_as<T, uint64_t>) {
      if (whole != nullptr && std::in_range<T>(*whole)) return *whole;
      // Many writers of JSON have one type of number. Past 2^53, a double may have lost digits.
      const double* number = std::get_if<double>(&value_);
      if (number != nullptr && std::abs(*number) <= 0x1p53 && std::trunc(*number) == *number)
        return Json(static_cast<int64_t>(*number)).get<T>();
    } else if constexpr (std::same_as<T, double>) {
      if (whole != nullptr) return *whole;
      if (const uint64_t* large = std::get_if<uint64_t>(&value_)) return *large;
    }
    return std::nullopt;
  }
}

template <class T>
T Json::as() const {
  std::optional<T> value = get<T>();
  if (!value) throw JsonError("a JSON value is missing, or of the wrong type");
  return *std::move(value);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type takes none.
#define ONGRAD_READ_JSON_AS(T)                              \
  template std::optional<T> Json::get() const;              \
  template std::optional<std::vector<T>> Json::get() const; \
  template T Json::as() const;                              \
  template std::vector<T> Json::as() const;
// NOLINTEND(bugprone-macro-parentheses)

ONGRAD_READ_JSON_AS(bool)
ONGRAD_READ_JSON_AS(int64_t)
ONGRAD_READ_JSON_AS(uint64_t)
ONGRAD_READ_JSON_AS(double)
ONGRAD_READ_JSON_AS(std::string)

const Json::List& Json::list() const {
  if (!is_list()) throw JsonError("a JSON value is not a list");
  return std::get<List>(value_);
}

const Json::Members& Json::members() const {
  if (!is_object()) throw JsonError("a JSON value is not an object");
  return std::get<Members>(value_);
}

const Json& Json::operator[](std::string_view key) const {
  static const Json kNull;
  if (!is_object()) return kNull;
  const auto found = std::ranges::find(members(), key, &Member::first);
  return found != members().end() ? found->second : kNull;
}

void Json::set(std::string_view key, Json value) {
  auto& members = std::get<Members>(value_);
  const auto found = std::ranges::find(members, key, &Member::first);
  if (found != members.end()) {
    found->second = std::move(value);
  } else {
    members.emplace_back(key, std::move(value));
  }
}

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

}  // namespace ongrad
