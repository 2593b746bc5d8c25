// Small codes, packed into words. A group of codes is one number in their radix, and the groups follow each other from
// the lowest bit on.
#include <algorithm>
#include <bit>
#include <span>

#include "base/limits.h"
#include "ops/families.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"

namespace ongrad {
namespace {

constexpr TypeRule kCodes{"uint8", dtype_bits({DType::kUInt8})};
constexpr TypeRule kWords{"TStorage", dtype_bits({DType::kUInt8, DType::kUInt32})};

/// Of one row. It goes by bytes, which suits words of any width on the little-endian processors that we run on.
struct RowEncoding {
  uint64_t radix;
  int64_t group_size = 1, group_bits = 0;

  explicit RowEncoding(const Node& node) {
    const int64_t bits = node.integer("bits", 0);
    const int64_t given_radix = node.integer("radix", 0);
    require(bits != 0 ? bits > 0 && bits <= 8 && given_radix == 0 : given_radix >= 2 && given_radix <= 256,
            "it needs bits from 1 to 8, or else a radix from 2 to 256");
    radix = bits != 0 ? uint64_t{1} << bits : given_radix;
    if (bits == 0) group_size = count_attribute(node, "group_size");
    uint64_t combinations = 1;
    for (int64_t i = 0; i < group_size; ++i, combinations *= radix)
      require(combinations <= INT64_MAX / radix, "a group does not fit int64");
    group_bits = static_cast<int64_t>(std::bit_width(combinations - 1));
  }

  int64_t words_for(int64_t count, DType dtype) const {
    return ceil_div(ceil_div(count, group_size) * group_bits, bits_of(dtype));
  }

  void pack(std::span<const uint8_t> codes, std::span<uint8_t> bytes) const {
    std::ranges::fill(bytes, 0);
    for (int64_t first = 0, bit = 0; first < std::ssize(codes); first += group_size) {
      uint64_t group = 0;
      for (int64_t i = std::min(first + group_size, std::ssize(codes)); i-- > first;) group = group * radix + codes[i];
      for (int64_t k = 0; k < group_bits; ++k, ++bit) bytes[bit / 8] |= (group >> k & 1) << bit % 8;
    }
  }

  void unpack(std::span<const uint8_t> bytes, std::span<uint8_t> codes) const {
    for (int64_t first = 0, bit = 0; first < std::ssize(codes); first += group_size) {
      uint64_t group = 0;
      for (int64_t k = 0; k < group_bits; ++k, ++bit) group |= (uint64_t{bytes[bit / 8]} >> bit % 8 & 1) << k;
      for (int64_t i = first; i < std::min(first + group_size, std::ssize(codes)); ++i, group /= radix)
        codes[i] = group % radix;
    }
  }
};

Value along_rows(const Node& node, const RowEncoding& packing, decltype(&RowEncoding::pack) convert, DType dtype,
                 int64_t length) {
  const Value x = move_axis(node.input(0), node.integer("axis"), -1);
  TensorType type{dtype, x.shape()};
  type.shape.back() = length;
  const auto loop = [=, rows = x.extent(0, x.rank() - 1), from = x.dim(-1) * size_of(x.dtype()),
                     to = length * size_of(dtype)](const KernelCall& call) {
    for (int64_t row = 0; row < rows; ++row)
      (packing.*convert)({call.operand<uint8_t>(0) + row * from, from}, {call.operand<uint8_t>(1) + row * to, to});
  };
  return move_axis(host_loop({x}, type, loop), -1, node.integer("axis"));
}

Value lower_pack(Node& node) {
  node.need_shapes();
  const RowEncoding packing(node);
  const Value x = node.input(0);
  require_each(less_equal(x, static_cast<double>(packing.radix - 1)), x, "the code", "is too large");
  return along_rows(node, packing, &RowEncoding::pack, node.output_dtype(),
                    packing.words_for(x.dim(node.integer("axis")), node.output_dtype()));
}

Value lower_unpack(Node& node) {
  node.need_shapes();
  const RowEncoding packing(node);
  const Value x = node.input(0);
  const int64_t count = integer_input(node, 1);
  require(count >= 0 && count <= kMaxElements && packing.words_for(count, x.dtype()) == x.dim(node.integer("axis")),
          "input X is ", x.type(), ", which does not hold ", count, " codes");
  return along_rows(node, packing, &RowEncoding::unpack, DType::kUInt8, count);
}

SchemaBuilder add_packing(Registry& ops, std::string_view name, std::string_view summary) {
  return ops.add(name, summary)
      .since(29)
      .attribute("axis", -1)
      .optional_attribute("bits", AttributeType::kInt)
      .optional_attribute("group_size", AttributeType::kInt)
      .optional_attribute("radix", AttributeType::kInt);
}

}  // namespace

void add_bit_packing(Registry& ops) {
  add_packing(ops, "Pack", "Packs small codes into words along an axis.")
      .input("X", kCodes)
      .output("Y", kWords)
      .attribute("output_type", static_cast<int>(DType::kUInt8))
      .dtype_attribute("output_type")
      .lower(lower_pack);
  add_packing(ops, "Unpack", "The codes that Pack has packed.")
      .input("X", kWords)
      .input("count", kInt64)
      .output("Y", kCodes)
      .lower(lower_unpack);
}

}  // namespace ongrad
