// ONNX Runtime's operators on weights that are quantized in blocks. They compute with activations that are not rounded.
#include "ops/families.h"
#include "ops/quantization.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/packing.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr TypeRule kPackedBytes{"uint8", dtype_bits({DType::kUInt8})};
constexpr TypeRule kNarrowFloats{"T1", dtype_bits({DType::kFloat16, DType::kBFloat16, DType::kFloat32})};

/// An input that must have so many elements, in any shape.
Value input_of_count(const Node& node, size_t index, const Shape& shape, const std::string& sizes) {
  const Value x = node.input(index);
  require(element_count(x.shape()) == element_count(shape), "input ",
          node.operation().schema->input_at(index, node.opset())->name, " is ", x.type(), "; expected ",
          element_count(shape), " elements for ", sizes);
  return x;
}

int bits_attribute(const Node& node) {
  const int64_t bits = node.integer("bits");
  require(bits == 2 || bits == 4 || bits == 8, "bits is ", bits, "; expected 2, 4 or 8");
  return static_cast<int>(bits);
}

/// A matrix of unsigned integers, each of whose rows fills whole bytes.
Value codes_in_rows(const Node& node, size_t index, int64_t rows, int64_t columns, int64_t row_length,
                    const std::string& sizes) {
  const int bits = bits_attribute(node);
  const int64_t bytes = ceil_div(row_length * bits, 8);
  return unpacked({Packing::Code::kUnsigned, bits, rows, columns, bytes * 8 / bits},
                  input_of_count(node, index, {rows, bytes}, sizes));
}

Value middle_code(const Node& node) { return node.program().scalar(DType::kFloat32, 1 << (bits_attribute(node) - 1)); }

Value lower_matmul_nbits(Node& node) {
  node.need_shapes();
  const int64_t inputs = count_attribute(node, "K");
  const int64_t outputs = count_attribute(node, "N");
  const int64_t block = count_attribute(node, "block_size");
  const int64_t blocks = ceil_div(inputs, block);
  const std::string sizes =
      text_of("K = ", inputs, ", N = ", outputs, ", ", bits_attribute(node), " bits and blocks of ", block);
  const auto for_blocks = [&](size_t index) {
    return reshape(input_of_count(node, index, {outputs, blocks}, sizes), {outputs, blocks});
  };
  const Value codes = codes_in_rows(node, 1, outputs, inputs, blocks * block, sizes);
  const Value zero_points = !node.input(3)                    ? middle_code(node)
                            : is_float(node.input(3).dtype()) ? for_blocks(3)
                                                              : codes_in_rows(node, 3, outputs, blocks, blocks, sizes);
  const auto of_own_block = [&](Value x) {
    return x.rank() > 0 ? gather(x, part(flatten(node.input(4)), 0, 0, inputs), 1) : x;
  };
  const Value weights = node.input(4) ? (codes - of_own_block(zero_points)) * of_own_block(for_blocks(2))
                                      : scaled_blocks(codes, for_blocks(2), zero_points, 1, block);
  return matmul(node.input(0), swap_last_axes(weights), node.input_of_shape(5, {outputs}));
}

Value lower_matmul_bnb4(Node& node) {
  node.need_shapes();
  const int64_t kind = node.integer("quant_type");
  require(kind == 0 || kind == 1, "quant_type is ", kind, "; expected 0 or 1");
  const int64_t block = count_attribute(node, "block_size");
  const Shape shape{count_attribute(node, "N"), count_attribute(node, "K")};
  const int64_t count = element_count(shape);
  const std::string sizes = text_of("K = ", shape[1], ", N = ", shape[0], " and blocks of ", block);
  const int64_t rows = shape[1] % block == 0 ? shape[0] : 1;  // Otherwise blocks run on into the next row.
  const Packing packing{kind == 0 ? Packing::Code::kFloat4 : Packing::Code::kNormalFloat4, 4, rows, count / rows};
  const Value weights = reshape(scaled_blocks(unpacked(packing, input_of_count(node, 1, {ceil_div(count, 2)}, sizes)),
                                              input_of_count(node, 2, {ceil_div(count, block)}, sizes), {}, 1, block),
                                shape);
  return matmul(node.input(0), node.flag("transB") ? swap_last_axes(weights) : weights);
}

Value lower_gather_block_quantized(Node& node) {
  node.need_shapes();
  Value levels = node.input(0);
  Value zero_points = node.input(3);
  require(levels.rank() > 0 && element_count(levels.shape()) > 0, "input data is ", levels.type(),
          "; expected a table");
  const int64_t axis = normalize_axis(node.integer("quantize_axis"), levels.rank());
  const int64_t block = count_attribute(node, "block_size");
  const bool is_in_bytes = levels.dtype() == DType::kUInt8;
  require(!is_in_bytes || axis + 1 == levels.rank(), "a table of bytes must have its blocks along the last axis");
  Shape shape = levels.shape();
  if (is_in_bytes) shape[axis] *= 8 / bits_attribute(node);
  Shape blocks = shape;
  blocks[axis] = ceil_div(shape[axis], block);
  const Value scales = node.input_of_shape(2, blocks);
  if (is_in_bytes) {
    const std::string sizes = text_of("a table of ", shape, " in blocks of ", block);
    const int64_t rows = levels.extent(0, axis);
    levels = reshape(codes_in_rows(node, 0, rows, shape[axis], shape[axis], sizes), shape);
    zero_points = zero_points ? reshape(codes_in_rows(node, 3, rows, blocks[axis], blocks[axis], sizes), blocks)
                              : middle_code(node);
  } else {
    node.input_of_shape(3, blocks);
  }
  return gather(real_values(levels, scales, zero_points, axis, block), node.input(1), node.integer("gather_axis"));
}

}  // namespace

void add_packed_weights(Registry& ops) {
  constexpr ArgumentTraits kScales{.use = Use::kSetting};
  const auto add_product = [&](std::string_view name, std::string_view summary) {
    return ops.add(name, summary, kMicrosoftDomain)
        .input("A", kNarrowFloats)
        .input("B", kPackedBytes)
        .output("Y", kNarrowFloats)
        .required_attribute("K", AttributeType::kInt)
        .required_attribute("N", AttributeType::kInt)
        .required_attribute("block_size", AttributeType::kInt)
        .only_in_files();
  };
  add_product("MatMulNBits", "A times a matrix of 2, 4 or 8 bits, with a scale for each block.")
      .input("scales", kNarrowFloats, kScales)
      .optional_input("zero_points", {"T3", kNarrowFloats.allowed | kPackedBytes.allowed}, kScales)
      .optional_input("g_idx", kInt32)
      .optional_input("bias", kNarrowFloats, {.use = Use::kParameter})
      .attribute("accuracy_level", 0)
      .attribute("bits", 4)
      .lower(lower_matmul_nbits);

  add_product("MatMulBnb4", "A times a matrix of bitsandbytes' FP4 or NF4.")
      .input("absmax", kNarrowFloats, kScales)
      .required_attribute("quant_type", AttributeType::kInt)
      .attribute("training_mode", 0)
      .attribute("transB", 1)
      .lower(lower_matmul_bnb4);

  constexpr TypeRule kTable{"T", dtype_bits({DType::kInt4, DType::kUInt4, DType::kUInt8})};
  ops.add("GatherBlockQuantized", "Gather from a table of integers, with a scale for each block.", kMicrosoftDomain)
      .input("data", kTable)
      .input("indices", kIndices)
      .input("scales", kNarrowFloats, kScales)
      .optional_input("zero_points", kTable)
      .output("output", kNarrowFloats)
      .attribute("bits", 4)
      .attribute("block_size", 128)
      .attribute("gather_axis", 0)
      .attribute("quantize_axis", 1)
      .only_in_files()
      .lower(lower_gather_block_quantized);
}

}  // namespace ongrad
