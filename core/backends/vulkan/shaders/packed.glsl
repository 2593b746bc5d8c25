// Widening one element of a matrix of primitives/packing.h.
const uint kFloat16 = 0, kBFloat16 = 1, kUnsigned = 2, kSigned = 3;  // Later codes have a table.

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Packing {
  Bytes bytes;
  Floats scales, zero_points;  // null if it has none
  uint code, bits, row_length, block_rows, block_columns, blocks_in_row;
  float zero_point;
  float table[16];
};

float unpacked(Packing packing, const uint row, const uint column) {
  const uint index = row * packing.row_length + column, code = packing.code, bits = packing.bits;
  float value;
  if (code <= kBFloat16) {
    const uint word = load_16_bits(packing.bytes, index);
    value = code == kFloat16 ? from_float16(word) : uintBitsToFloat(word << 16);
  } else {
    const int byte = int(packing.bytes.at[index >> (3 - findLSB(bits))]), shift = int(index * bits % 8);
    value = code == kUnsigned ? float(bitfieldExtract(uint(byte), shift, int(bits)))
            : code == kSigned ? float(bitfieldExtract(byte, shift, int(bits)))
                              : packing.table[byte >> (4 - shift) & 15];
  }
  if (uint64_t(packing.scales) == 0) return value;
  const uint block = row / packing.block_rows * packing.blocks_in_row + column / packing.block_columns;
  const float zero = uint64_t(packing.zero_points) != 0 ? packing.zero_points.at[block] : packing.zero_point;
  return (value - zero) * packing.scales.at[block];
}
