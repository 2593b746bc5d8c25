// Protobuf's wire format, over protozero. Anything malformed is an Error with the code kInvalidModel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ongrad::onnx {

/// One field of a message. It points into the message's bytes.
class Field {
 public:
  uint32_t number() const { return number_; }
  /// With its tag, ready to be appended to another message.
  std::string_view encoded() const { return encoded_; }

  /// A string or a nested message.
  std::string_view bytes() const;
  int64_t integer() const;
  /// A repeated field may come packed or one element at a time.
  void append_to(std::vector<int64_t>& integers) const;
  /// The little-endian bytes of floats or doubles, packed or not.
  std::string_view fixed_width() const;

 private:
  friend std::vector<Field> fields_of(std::string_view message);

  enum class Kind { kVarint, kFixed, kBytes };

  uint32_t number_ = 0;
  Kind kind_ = Kind::kVarint;
  int64_t integer_ = 0;
  std::string_view payload_, encoded_;
};

std::vector<Field> fields_of(std::string_view message);

/// The last field with this number as a nested message, or an empty one.
std::string_view nested(std::string_view message, uint32_t number);

/// The value of a key among the `metadata_props` of a message, which have this field number. Empty if it is not there.
std::string_view metadata_in(std::string_view message, uint32_t number, std::string_view key);
void write_metadata(std::string& message, uint32_t number, std::string_view key, std::string_view value);

void write_bytes(std::string& message, uint32_t number, std::string_view bytes);
/// All of such a field but its bytes, which the caller writes next.
void write_length(std::string& message, uint32_t number, uint64_t size);
void write_integer(std::string& message, uint32_t number, int64_t integer);
void write_float(std::string& message, uint32_t number, float value);

}  // namespace ongrad::onnx
