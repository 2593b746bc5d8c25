// The bytes of a file, among which those of each tensor are made only when their turn comes to be written.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/tensor.h"

namespace ongrad::onnx {

class Rope {
 public:
  uint64_t size() const { return earlier_size_ + end_.size(); }

  /// For appending to.
  std::string& end() { return end_; }
  /// `make` gives a tensor of that many bytes.
  void append(uint64_t size, std::function<Tensor()> make);
  void append_field(uint32_t number, Rope message);

  void operator()(const TakePiece& take) const;

 private:
  struct Piece {
    std::string before;
    std::function<Tensor()> make;
  };

  std::vector<Piece> pieces_;
  uint64_t earlier_size_ = 0;
  std::string end_;
};

}  // namespace ongrad::onnx
