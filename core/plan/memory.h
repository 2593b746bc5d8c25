// What the passes that lay out memory must know of a step, and the memory that plans run in.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace ongrad {

/// An output that may be given the memory of an input.
struct Overwrite {
  size_t input;
  size_t output;
};

/// The back end says this of each step, once it has chosen the kernel.
struct MemoryNeeds {
  size_t scratch_bytes = 0;
  std::vector<Overwrite> overwrites = {};
};

/// The arena that several plans of one back end share. It only ever grows, so a repeated run allocates nothing.
struct Workspace {
  std::shared_ptr<void> memory;  // the back end's own
  size_t bytes = 0;
};

}  // namespace ongrad
