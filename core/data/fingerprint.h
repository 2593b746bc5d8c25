// Cheap fingerprints of training data, by which a checkpoint notices that it is resumed on other data. Files hold
// them, so they must stay as they are. 0 stands for none.
#pragma once

#include <cstdint>

#include "data/data_loader.h"

namespace ongrad {

/// Of every byte of each tensor up to 1 MiB, and of that many, evenly spread, of a larger one.
uint64_t fingerprint_of(const Batch& data);

/// Of a few elements of each row. Those of batches add up to the same, whatever the order of the rows.
uint64_t fingerprint_of_rows(const Batch& batch);

}  // namespace ongrad
