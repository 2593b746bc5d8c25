// The description of a JSON object that crosses the C ABI: a set of options, a report, or the values of a choice.
// The core reads defaults from it, and each language's types and the manual's tables are generated from it.
#pragma once

#include <string_view>
#include <vector>

namespace ongrad {

struct Field {
  std::string_view name;
  /// One of those below, or the name of another record. "[T]" is a list, and "T?" may be null or absent.
  ///   flag, number, text, path, dtype
  ///   count (small, 0 or more), unsigned (large), axis (small), integer
  ///   pair (of numbers), setting (a number, or in a graph a tensor)
  ///   sizes (one for all the axes of a picture, or a list), tensor (of a graph; it is passed beside the JSON)
  std::string_view type;
  std::string_view fallback;  // as JSON; empty if there is none, or if `doc` says how it is found
  std::string_view doc;
  bool is_required = false;
};

struct Record {
  enum class Kind { kOptions, kLoss, kOptimizer, kChoice, kReport, kLayer, kInitializer };

  std::string_view name;
  Kind kind;
  std::string_view doc;
  std::vector<Field> fields;
  const Record* base = nullptr;  // whose fields it has too

  Record& field(std::string_view key, std::string_view type, std::string_view meaning, std::string_view fallback = {}) {
    fields.push_back({key, type, fallback, meaning});
    return *this;
  }
  /// These come first, as the arguments of a function.
  Record& required(std::string_view key, std::string_view type, std::string_view meaning) {
    fields.push_back({key, type, {}, meaning, true});
    return *this;
  }
  /// Of a choice.
  Record& value(std::string_view key, std::string_view meaning) { return field(key, "", meaning); }
};

}  // namespace ongrad
