#include "onnx/wire.h"

#include <bit>
#include <limits>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "base/error.h"
#include "onnx/fields.h"

static_assert(std::endian::native == std::endian::little, "tensors are copied from and to files as they are");

namespace ongrad::onnx {
namespace {

[[noreturn]] void fail_malformed() {
  fail(ErrorCode::kInvalidModel, "it is not an ONNX file, or it is damaged or cut off");
}

}  // namespace

std::string_view Field::bytes() const {
  if (kind_ != Kind::kBytes) fail_malformed();
  return payload_;
}

int64_t Field::integer() const {
  if (kind_ != Kind::kVarint) fail_malformed();
  return integer_;
}

void Field::append_to(std::vector<int64_t>& integers) const {
  if (kind_ != Kind::kBytes) return integers.push_back(integer());
  try {
    const char* end = payload_.data() + payload_.size();
    for (const char* at = payload_.data(); at != end;)
      integers.push_back(static_cast<int64_t>(protozero::decode_varint(&at, end)));
  } catch (const protozero::exception&) {
    fail_malformed();
  }
}

std::string_view Field::fixed_width() const {
  if (kind_ == Kind::kVarint) fail_malformed();
  return payload_;
}

std::vector<Field> fields_of(std::string_view message) {
  std::vector<Field> fields;
  try {
    protozero::pbf_reader reader(message.data(), message.size());
    for (const char* start = message.data(); reader.next(); start = reader.data().data()) {
      Field& field = fields.emplace_back();
      field.number_ = reader.tag();
      if (reader.wire_type() == protozero::pbf_wire_type::varint) {
        field.integer_ = reader.get_int64();
      } else if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
        const protozero::data_view view = reader.get_view();
        field.kind_ = Field::Kind::kBytes;
        field.payload_ = {view.data(), view.size()};
      } else {
        const char* first = reader.data().data();
        reader.skip();
        field.kind_ = Field::Kind::kFixed;
        field.payload_ = {first, reader.data().data()};
      }
      field.encoded_ = {start, reader.data().data()};
    }
  } catch (const protozero::exception&) {
    fail_malformed();
  }
  return fields;
}

std::string_view nested(std::string_view message, uint32_t number) {
  std::string_view found;
  for (const Field& field : fields_of(message)) {
    if (field.number() == number) found = field.bytes();
  }
  return found;
}

std::string_view metadata_in(std::string_view message, uint32_t number, std::string_view key) {
  for (const Field& field : fields_of(message)) {
    if (field.number() == number && nested(field.bytes(), entry_field::kKey) == key)
      return nested(field.bytes(), entry_field::kValue);
  }
  return {};
}

void write_metadata(std::string& message, uint32_t number, std::string_view key, std::string_view value) {
  std::string entry;
  write_bytes(entry, entry_field::kKey, key);
  write_bytes(entry, entry_field::kValue, value);
  write_bytes(message, number, entry);
}

void write_length(std::string& message, uint32_t number, uint64_t size) {
  if (message.size() + size > std::numeric_limits<int32_t>::max() - 16) {
    fail(ErrorCode::kUnsupported, "the model is past the 2 GB that one ONNX file can hold");
  }
  protozero::add_varint_to_buffer(&message,
                                  number << 3 | static_cast<uint32_t>(protozero::pbf_wire_type::length_delimited));
  protozero::add_varint_to_buffer(&message, size);
}

void write_bytes(std::string& message, uint32_t number, std::string_view bytes) {
  write_length(message, number, bytes.size());
  message += bytes;
}

void write_integer(std::string& message, uint32_t number, int64_t integer) {
  protozero::pbf_writer(message).add_int64(number, integer);
}
void write_float(std::string& message, uint32_t number, float value) {
  protozero::pbf_writer(message).add_float(number, value);
}

}  // namespace ongrad::onnx
