// Sums many tensors over the ranks in few messages.
#pragma once

#include <span>
#include <vector>

#include "distributed/communicator.h"

namespace ongrad {

class Buckets {
 public:
  struct Part {
    bool is_wanted = false;       // by any rank
    const Tensor* own = nullptr;  // null for zeros
    double factor = 1;
  };

  /// Each is float32 or float64.
  explicit Buckets(const std::vector<TensorType>& types);

  /// One part for each type. It allocates nothing.
  void sum(Meeting& meeting, std::span<const Part> parts);
  /// The next sum overwrites it.
  const Tensor& total(size_t index) const { return totals_[index]; }

 private:
  std::vector<Tensor> totals_;  // one after another in one block of memory
};

/// Of a few elements of each tensor, which soon tells whether the ranks' copies have drifted apart.
uint32_t sampled_checksum(const Tensor& tensor, uint32_t so_far);

}  // namespace ongrad
