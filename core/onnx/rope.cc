#include "onnx/rope.h"

#include <utility>

#include "onnx/wire.h"

namespace ongrad::onnx {

void Rope::append(uint64_t size, std::function<Tensor()> make) {
  earlier_size_ += end_.size() + size;
  pieces_.push_back({std::exchange(end_, {}), std::move(make)});
}

void Rope::append_field(uint32_t number, Rope message) {
  write_length(end_, number, message.size());
  if (!message.pieces_.empty()) {
    earlier_size_ += end_.size() + message.earlier_size_;
    message.pieces_[0].before.insert(0, std::exchange(end_, {}));
    std::ranges::move(message.pieces_, std::back_inserter(pieces_));
  }
  end_ += message.end_;
}

void Rope::operator()(const TakePiece& take) const {
  for (const auto& [before, make] : pieces_) {
    take(before);
    const Tensor tensor = make();
    take({tensor.data<char>(), tensor.byte_size()});
  }
  take(end_);
}

}  // namespace ongrad::onnx
