#include "base/utf8.h"

#include <algorithm>

#include "base/json.h"

namespace ongrad {

using nlohmann::json;

bool is_utf8(std::string_view text) {
  // Every step passes the names of its inputs, so ASCII must cost no allocation.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  try {
    return !json(text).dump().empty();
  } catch (const json::type_error&) {
    return false;
  }
}

std::string as_utf8(std::string_view text) {
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

}  // namespace ongrad
