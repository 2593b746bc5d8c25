// JSON values, for options, reports and the headers of files.
//
// nlohmann/json parses the text and spells the scalars, in json.cc alone. The tree is ours, because that library's
// allocates in its destructor, which would end the host's process when memory runs out.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.h"

namespace ongrad {

/// Text that is not JSON, or a value that is not of the type that its reader asks for.
class JsonError : public Error {
 public:
  explicit JsonError(const std::string& message) : Error(ErrorCode::kInvalidArgument, message) {}
};

class Json {
 public:
  using List = std::vector<Json>;
  using Member = std::pair<std::string, Json>;
  using Members = std::vector<Member>;

  /// Null.
  Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  // NOLINTBEGIN(*-explicit-constructor): reports are written as nested literals.
  Json(double number);
  Json(const char* text);
  Json(std::string_view text);
  Json(const std::string& text);
  Json(List list);
  Json(Members members);

  template <std::integral Integer>
  Json(Integer number) : Json() {
    if constexpr (std::same_as<Integer, bool>) {
      value_ = number;
    } else if (std::in_range<int64_t>(number)) {
      value_ = static_cast<int64_t>(number);
    } else {
      value_ = static_cast<uint64_t>(number);
    }
  }

  template <class T>
  Json(const std::vector<T>& items) : Json(List(items.begin(), items.end())) {}
  Json(const std::vector<bool>& flags);

  template <class T>
  Json(const std::map<std::string, T>& items) : Json(Members(items.begin(), items.end())) {}

  template <class T>
  Json(const std::optional<T>& item) : Json(item ? Json(*item) : Json()) {}
  // NOLINTEND(*-explicit-constructor)

  /// The members keep this order.
  static Json object(std::initializer_list<Member> members = {});

  /// Sorts each object by key; of equal keys, the last counts. Refuses nesting too deep to copy or print safely.
  static Json parse(std::string_view text);

  /// ASCII is the default, so that no name can act on a terminal. Bytes that are not UTF-8 become U+FFFD.
  enum class Encoding { kAscii, kUtf8 };
  std::string text(Encoding encoding = Encoding::kAscii) const;

  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }
  bool is_list() const { return std::holds_alternative<List>(value_); }
  bool is_object() const { return std::holds_alternative<Members>(value_); }

  /// Nothing if it is not a T, which is bool, int64_t, uint64_t, double, std::string or a std::vector of one of them.
  template <class T>
  std::optional<T> get() const;

  /// These throw JsonError for a value of another type.
  template <class T>
  T as() const;
  const List& list() const;
  const Members& members() const;

  /// Null if this is no object, or has no such key. The search is linear.
  const Json& operator[](std::string_view key) const;
  /// Adds a member to an object, or replaces it.
  void set(std::string_view key, Json value);

  bool operator==(const Json& other) const;

 private:
  class Parser;

  void append_to(std::string& text, Encoding encoding) const;

  // A whole number is a uint64_t only if it is too large for an int64_t.
  std::variant<std::monostate, bool, int64_t, uint64_t, double, std::string, List, Members> value_;
};

}  // namespace ongrad
