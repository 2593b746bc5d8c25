// The one exception that the core throws, and the helpers that throw it with a message.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/text.h"

namespace ongrad {

/// The values are those of the C ABI.
enum class ErrorCode {
  kInternal = 1,
  kInvalidArgument = 2,
  kUnknownName = 3,
  kInvalidModel = 4,
  kUnsupported = 5,
  kNoGradient = 6,
  kNotFinite = 7,
  kFileNotFound = 8,
  kIo = 9,
  kOutOfMemory = 10,
  kCommunication = 11,
  kCallback = 12,
  kDevice = 13,
};

class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

  /// The same error, saying where it happened.
  Error within(std::string_view place) const {
    return place.empty() ? *this : Error(code_, text_of(place, ": ", what()));
  }

 private:
  ErrorCode code_;
};

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, const Parts&... parts) {
  throw Error(code, text_of(parts...));
}

/// Refuses an invalid argument. The parts are evaluated even when it holds, so hot paths use `fail`.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) fail(ErrorCode::kInvalidArgument, parts...);
}

}  // namespace ongrad
