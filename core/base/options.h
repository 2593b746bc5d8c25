// Reading the options that a caller gives as a JSON object.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/record.h"

namespace ongrad {

/// A key that is absent or null has no value.
class Options {
 public:
  /// Empty text is an empty object. `owner` says whose options they are, in errors.
  Options(std::string_view text, std::string owner, const Record* record = nullptr);

  /// Adds the options that depend on another's value, such as those of one loss.
  void include(const Record& record) { records_.push_back(&record); }

  /// The caller's value, or else the default of the option's record.
  template <class T>
  T value(const std::string& key) {
    std::optional<T> given = get<T>(key);
    return given ? *std::move(given) : default_of(key).as<T>();
  }

  /// T is bool, int64_t, uint64_t, double, std::string, or a std::vector of int64_t, double or std::string.
  template <class T>
  std::optional<T> get(const std::string& key);

  template <class T>
  T get(const std::string& key, T fallback) {
    return get<T>(key).value_or(std::move(fallback));
  }

  /// Refuses a number that is not above 0. It falls back on the default, if there is one.
  std::optional<double> get_positive(const std::string& key);

  /// A list of whole numbers, or one for itself. It falls back on the default, if there is one.
  std::optional<std::vector<int64_t>> get_sizes(const std::string& key);

  /// The JSON text of a value that is an object. Nothing if it is anything else.
  std::optional<std::string> get_object(const std::string& key);

  /// The JSON text of each entry of a list.
  std::vector<std::string> get_objects(const std::string& key);

  /// All but one key, in one spelling, to compare with another process's.
  std::string text_without(const std::vector<std::string>& keys) const;

  /// Refuses any key that no `get` has asked for.
  void finish() const;

 private:
  Json default_of(const std::string& key) const;

  Json values_;
  std::string owner_;
  std::vector<const Record*> records_;
  std::vector<std::string> known_;  // the keys that were asked for
};

}  // namespace ongrad
