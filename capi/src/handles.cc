#include "handles.h"

#include <new>
#include <stdexcept>

#include "base/utf8.h"

using ongrad::Error;
using ongrad::ErrorCode;

static_assert(static_cast<int>(ErrorCode::kInternal) == ONGRAD_ERROR_INTERNAL &&
              static_cast<int>(ErrorCode::kDevice) == ONGRAD_ERROR_DEVICE);

namespace {

/// Made in advance, for when not even an error can be allocated. Its own reference is never released.
ongrad_error out_of_memory(Error(ErrorCode::kOutOfMemory, "out of memory"));

ongrad_error* describe_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return new ongrad_error(Error(error.code(), ongrad::as_utf8(error.what())));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw;
  } catch (const std::exception& error) {
    return new ongrad_error(Error(ErrorCode::kInternal, ongrad::text_of("internal error: ", error.what())));
  } catch (...) {
    return new ongrad_error(Error(ErrorCode::kInternal, "internal error"));
  }
}

bool is_error(const ongrad_error* error) { return error->type_name == ongrad_error::kTypeName; }

}  // namespace

ongrad_error* ongrad::current_error() noexcept {
  try {
    return describe_current_exception();
  } catch (...) {
    ongrad_retain(&out_of_memory);
    return &out_of_memory;
  }
}

std::string ongrad::required_text(const char* text, std::string_view name) {
  require(text != nullptr, "the ", name, " is NULL");
  if (!is_utf8(text)) fail(ErrorCode::kInvalidArgument, "the ", name, " ", in_quotes(text), " is not UTF-8");
  return text;
}

std::string ongrad::required_path(const char* path) {
  require(path != nullptr, "the path is NULL");
  return path;
}

void ongrad_retain(const void* handle) {
  if (handle != nullptr) ++static_cast<const ongrad::Handle*>(handle)->owner->references;
}

void ongrad_release(const void* handle) {
  if (handle == nullptr) return;
  const ongrad::Handle* owner = static_cast<const ongrad::Handle*>(handle)->owner;
  if (--owner->references == 0) delete owner;
}

int32_t ongrad_error_code(const ongrad_error* error) {
  if (error == nullptr) return ONGRAD_OK;
  return is_error(error) ? static_cast<int32_t>(error->contents.code()) : ONGRAD_ERROR_INVALID_ARGUMENT;
}

const char* ongrad_error_message(const ongrad_error* error) {
  if (error == nullptr) return "";
  return is_error(error) ? error->contents.what() : "a handle of another type was given for an ongrad_error";
}
