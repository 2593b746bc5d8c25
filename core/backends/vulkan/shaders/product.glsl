// The record of a product, which tile.comp and parts.comp share.

// An element's place is the sum of the three walks' places. Outside the image, it is zero.
struct Factor {
  ivec4 image;
  uint64_t address;  // For a packed matrix, that of its Packing; the place then has the row in z and the column in w.
  Walk batch, side, depth;
};

RECORD {
  Factor factors[2];
  Floats result, bias, parts;  // The last two may be null.
  Walk result_batch, result_rows;
  uint batches, rows, columns, depth, part_count, part_depth, bias_stride;
  bool rectifies, stores_vectors;
};

float finished(float sum, const uint batch, const uint column) {
  if (uint64_t(record.bias) != 0) sum += record.bias.at[batch * record.bias_stride + column];
  return record.rectifies ? larger(sum, 0) : sum;
}

int result_row(const uint batch, const uint row) {
  return locate(record.result_batch, batch).x + locate(record.result_rows, row).x;
}
