// nlohmann's JSON, made safe for a host's process. Include this in its place.
#pragma once

// A failed allocation can leave a container null. Our destructor allows that, but the library would assert.
#define JSON_ASSERT(condition) static_cast<void>(0)

#include <concepts>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/error.h"

// Its destructor allocates, to avoid recursion, and so ends the process when memory runs out. Ours recurses instead,
// which is safe since `parse_json` bounds the depth.
#define ONGRAD_DESTROY_WITHOUT_ALLOCATING(Json)          \
  template <>                                            \
  inline void Json::json_value::destroy(value_t t) {     \
    if (t == value_t::object) ongrad::free_json(object); \
    if (t == value_t::array) ongrad::free_json(array);   \
    if (t == value_t::string) ongrad::free_json(string); \
    if (t == value_t::binary) ongrad::free_json(binary); \
  }

// Its constructors leak what they have built when memory runs out, so ours build aside and then swap.
#define ONGRAD_CONSTRUCT_WITHOUT_LEAKING(Json)                                                 \
  template <>                                                                                  \
  inline Json::basic_json(initializer_list_t init, bool type_deduction, value_t manual_type) { \
    ongrad::json_of_list<Json>(init, type_deduction, manual_type).swap(*this);                 \
  }

namespace ongrad {
template <class Json>
Json json_of_list(typename Json::initializer_list_t list, bool deduces_type, typename Json::value_t type) {
  bool are_pairs = true;
  for (const auto& each : list) are_pairs &= each->is_array() && each->size() == 2 && each->front().is_string();
  if (deduces_type) type = are_pairs ? Json::value_t::object : Json::value_t::array;
  Json built(type);
  for (const auto& each : list) {
    Json element = each.moved_or_copied();
    if (built.is_array())
      built.push_back(std::move(element));
    else
      built[element.at(0).template get_ref<const std::string&>()] = std::move(element.at(1));
  }
  return built;
}

template <class T>
void free_json(T* part) {
  if (part == nullptr) return;
  std::destroy_at(part);
  std::allocator<T>().deallocate(part, 1);
}
}  // namespace ongrad

ONGRAD_DESTROY_WITHOUT_ALLOCATING(nlohmann::json)          // NOLINT(*-parameter-name)
ONGRAD_DESTROY_WITHOUT_ALLOCATING(nlohmann::ordered_json)  // NOLINT(*-parameter-name)
ONGRAD_CONSTRUCT_WITHOUT_LEAKING(nlohmann::json)
ONGRAD_CONSTRUCT_WITHOUT_LEAKING(nlohmann::ordered_json)

namespace ongrad {
template <class T>
constexpr bool kIsPlainData = std::conjunction_v<std::is_class<T>, std::is_aggregate<T>>;
template <class T>
constexpr bool kIsPlainData<std::vector<T>> = !nlohmann::detail::is_basic_json<T>::value && !std::same_as<T, uint8_t>;
template <class T>
constexpr bool kIsPlainData<std::map<std::string, T>> = true;
}  // namespace ongrad

/// The same for our containers and structs. The base is the unspecialized serializer.
template <class T>
  requires ongrad::kIsPlainData<T>
struct nlohmann::adl_serializer<T, void> : nlohmann::adl_serializer<T, int> {
  template <class Json, class Value>
  static auto to_json(Json& json, Value&& value) -> decltype(nlohmann::to_json(json, std::forward<Value>(value))) {
    Json built;
    nlohmann::to_json(built, std::forward<Value>(value));
    json.swap(built);
  }
};

/// It would cast any float to an integer, which is undefined for a large one.
template <class Integer>
  requires std::same_as<Integer, int64_t> || std::same_as<Integer, uint64_t>
struct nlohmann::adl_serializer<Integer, void> {
  template <class Json>
  static void to_json(Json& json, Integer number) {
    nlohmann::to_json(json, number);
  }

  template <class Json>
  static void from_json(const Json& json, Integer& number) {
    if (!json.is_number_integer()) throw Json::type_error::create(302, "expected a whole number", &json);
    nlohmann::from_json(json, number);
  }
};

namespace ongrad {

/// Copying, printing and destroying it all recurse, so it refuses deep nesting.
inline nlohmann::json parse_json(std::string_view text) {
  constexpr int kMostDepth = 32;
  int depth = 0;
  bool is_in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_in_string = !is_in_string;
    if (is_in_string) {
      i += text[i] == '\\' ? 1 : 0;
    } else if (text[i] == '[' || text[i] == '{') {
      require(++depth <= kMostDepth, "its JSON nests more than ", kMostDepth, " deep");
    } else if (text[i] == ']' || text[i] == '}') {
      --depth;
    }
  }
  return nlohmann::json::parse(text);
}

/// In ASCII, so that no name can act on a terminal. Bytes that are not UTF-8 become U+FFFD.
template <class Json>
std::string json_text(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace ongrad
