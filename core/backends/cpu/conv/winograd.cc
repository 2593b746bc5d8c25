// The drivers. A block of tiles goes through its transform, its 16 products and the transform back while it is cached.
#include "backends/cpu/conv/winograd.h"

#include <algorithm>
#include <array>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/reduce/reduce.h"

namespace ongrad {
namespace {

constexpr int64_t kPlaces = 16;
constexpr int64_t kMostTiles = 64;
constexpr Tile kWholeTile{0, 0xFFFF};

int64_t tile_count(int64_t images, const Shape& size) { return images * ceil_div(size[0], 2) * ceil_div(size[1], 2); }

/// Images as tiles, two pixels apart. The first begins `pads` before the corner.
struct Tiling {
  Shape size, pads;
  int64_t channels;
  int64_t down, across;

  using Tiles = std::array<Tile, kMostTiles>;

  /// Leaves the places to the caller.
  TileBlock block(float* images, int64_t first, int64_t count, Tiles& tiles) const {
    int64_t column = first % across;
    int64_t row = first / across % down;
    int64_t image = first / across / down;
    const auto inside = [&](int64_t start, size_t axis, int64_t bits) {
      const auto below = [&](int64_t end) { return (1U << bits * std::clamp<int64_t>(end, 0, 4)) - 1; };
      return below(size[axis] - start) & ~below(-start);
    };
    for (int64_t i = 0; i < count; ++i) {
      const int64_t top = 2 * row - pads[0];
      const int64_t left = 2 * column - pads[1];
      tiles[i] = {((image * size[0] + top) * size[1] + left) * channels,
                  inside(top, 0, 4) & inside(left, 1, 1) * 0x1111};
      if (++column < across) continue;
      column = 0;
      row = row + 1 < down ? row + 1 : 0;
      image += row == 0 ? 1 : 0;
    }
    return {std::span(tiles).first(count), images, size[1] * channels, channels, nullptr, 0, 0, channels};
  }
};

/// What the passes share. The source is read in squares of four pixels, and the target in squares of two.
class Blocks {
 public:
  Blocks(const Convolution& conv, ConvPass pass) : loops(simd::panel_loops()) {
    const Window& window = conv.window;
    const bool is_reversed = pass == ConvPass::kInputGradient;
    const Shape& size = is_reversed ? window.input : window.output;
    const Shape pads = is_reversed ? Shape{2 - window.pads[0], 2 - window.pads[1]} : window.pads;
    depth = is_reversed ? conv.out_channels : conv.in_channels;
    columns = is_reversed ? conv.in_channels : conv.out_channels;
    source_ = {is_reversed ? window.output : window.input, pads, depth, ceil_div(size[0], 2), ceil_div(size[1], 2)};
    target_ = {size, {0, 0}, columns, source_.down, source_.across};
    total_ = tile_count(conv.images, size);
    tiles = even_block(total_, pass == ConvPass::kWeightGradient ? kMostTiles : 48);
    count = ceil_div(total_, tiles);
    panels = ceil_div(columns, loops.width);
    source_length = odd_lines(depth);
    source_stride = odd_lines(tiles * source_length);
    target_stride = odd_lines(tiles * loops.row_length(columns_of(0)));
  }

  int64_t columns_of(int64_t panel) const { return std::min(loops.width, columns - panel * loops.width); }
  int64_t tiles_in(int64_t block) const { return std::min(tiles, total_ - block * tiles); }
  size_t scratch_bytes() const { return kPlaces * (source_stride + target_stride) * sizeof(float); }
  float* target_places(float* scratch) const { return scratch + kPlaces * source_stride; }

  void transform_source(int64_t index, float* images, float* scratch) const {
    Tiling::Tiles storage;  // NOLINT(*-member-init): `block` fills it
    TileBlock block = source_.block(images, index * tiles, tiles_in(index), storage);
    std::tie(block.places, block.place_stride, block.tile_stride) = std::tuple(scratch, source_stride, source_length);
    source_loop_(block);
  }

  /// The channels of one panel, to or from the target's places.
  void transform_target(TransformLoop loop, int64_t index, int64_t panel, float* images, float* scratch,
                        const float* bias) const {
    Tiling::Tiles storage;  // NOLINT(*-member-init): `block` fills it
    TileBlock block = target_.block(images + panel * loops.width, index * tiles, tiles_in(index), storage);
    block.places = target_places(scratch);
    block.place_stride = target_stride;
    block.channels = columns_of(panel);
    block.tile_stride = loops.row_length(block.channels);
    block.bias = bias != nullptr ? bias + panel * loops.width : nullptr;
    loop(block);
  }

  PanelLoops loops;
  int64_t depth, columns, panels;
  int64_t count, tiles;
  int64_t source_length, source_stride, target_stride;

 private:
  Tiling source_, target_;
  int64_t total_;
  TransformLoop source_loop_ = simd::transform_loop(Transform::kInput);
};

/// The input gradient is the same convolution, with the filter turned round and transposed.
class ForwardDriver {
 public:
  ForwardDriver(const Convolution& conv, ConvPass pass)
      : blocks_(conv, pass),
        is_reversed_(pass == ConvPass::kInputGradient),
        has_bias_(conv.has_bias),
        filter_stride_(odd_lines(blocks_.depth * blocks_.loops.row_length(blocks_.columns_of(0)))),
        source_rows_(multiples(blocks_.tiles, blocks_.source_length)),
        target_rows_(multiples(blocks_.tiles, length_of(0))),
        last_target_rows_(multiples(blocks_.tiles, length_of(blocks_.panels - 1))) {}

  Kernel kernel() const {
    return {*this, blocks_.panels * kPlaces * filter_stride_ * sizeof(float),
            std::max(blocks_.scratch_bytes(), 9 * kPieceDepth * blocks_.loops.width * sizeof(float))};
  }

  void operator()(const KernelCall& call) const {
    const int64_t pieces = ceil_div(blocks_.depth, kPieceDepth);
    call.for_each_task(blocks_.panels * pieces, [&](int64_t task, std::byte* scratch) {
      transform_filter(call, task / pieces, task % pieces * kPieceDepth, reinterpret_cast<float*>(scratch));
    });
    const int64_t splits = std::min(blocks_.panels, ceil_div(int64_t{4} * call.threads, blocks_.count));
    call.for_each_task(blocks_.count * splits, [&](int64_t task, std::byte* bytes) {
      auto* scratch = reinterpret_cast<float*>(bytes);
      const int64_t block = task % blocks_.count;
      const int64_t split = task / blocks_.count;
      blocks_.transform_source(block, call.operand<float>(0), scratch);
      for (int64_t panel = blocks_.panels * split / splits; panel < blocks_.panels * (split + 1) / splits; ++panel) {
        multiply(call, block, panel, scratch);
        blocks_.transform_target(output_loop_, block, panel, call.operand<float>(has_bias_ ? 3 : 2), scratch,
                                 has_bias_ ? call.operand<float>(2) : nullptr);
      }
    });
  }

 private:
  static constexpr int64_t kPieceDepth = 32;

  int64_t length_of(int64_t panel) const { return blocks_.loops.row_length(blocks_.columns_of(panel)); }
  float* filter(const KernelCall& call, int64_t panel) const {
    return call.shared<float>() + panel * kPlaces * filter_stride_;
  }

  void transform_filter(const KernelCall& call, int64_t panel, int64_t first, float* scratch) const {
    const int64_t depth = std::min(kPieceDepth, blocks_.depth - first);
    const int64_t depth_stride = is_reversed_ ? 1 : blocks_.columns;
    const int64_t column_stride = is_reversed_ ? blocks_.depth : 1;
    const int64_t size = depth * length_of(panel);
    const float* weights = call.operand<float>(1) + first * depth_stride + panel * blocks_.loops.width * column_stride;
    for (int64_t tap = 0; tap < 9; ++tap) {
      blocks_.loops.pack({weights + tap * blocks_.depth * blocks_.columns, depth, blocks_.columns_of(panel),
                          depth_stride, column_stride},
                         scratch + (is_reversed_ ? 8 - tap : tap) * size);
    }
    filter_loop_({{&kWholeTile, 1},
                  scratch,
                  3 * size,
                  size,
                  filter(call, panel) + first * length_of(panel),
                  filter_stride_,
                  0,
                  size});
  }

  void multiply(const KernelCall& call, int64_t block, int64_t panel, float* scratch) const {
    const Segment segment{0, blocks_.depth};
    for (int64_t place = 0; place < kPlaces; ++place) {
      blocks_.loops.multiply({.a = scratch + place * blocks_.source_stride,
                              .a_rows = source_rows_.data(),
                              .a_step = 1,
                              .segments = {&segment, 1},
                              .panel = filter(call, panel) + place * filter_stride_,
                              .c = blocks_.target_places(scratch) + place * blocks_.target_stride,
                              .c_rows = (panel + 1 < blocks_.panels ? target_rows_ : last_target_rows_).data(),
                              .rows = blocks_.tiles_in(block),
                              .columns = blocks_.columns_of(panel)});
    }
  }

  Blocks blocks_;
  bool is_reversed_, has_bias_;
  int64_t filter_stride_;
  Shape source_rows_, target_rows_, last_target_rows_;
  TransformLoop filter_loop_ = simd::transform_loop(Transform::kFilter);
  TransformLoop output_loop_ = simd::transform_loop(Transform::kOutput);
};

/// The blocks are cut into chunks, each with its own partial sums. The shape alone decides how many.
class WinogradWeightGradientDriver {
 public:
  explicit WinogradWeightGradientDriver(const Convolution& conv)
      : blocks_(conv, ConvPass::kWeightGradient),
        place_stride_(odd_lines(blocks_.depth * blocks_.columns)),
        chunks_(std::clamp<int64_t>(kMostPartialFloats / (kPlaces * place_stride_), 1,
                                    std::min(kMostChunks, blocks_.count))),
        source_rows_(multiples(blocks_.depth, 1)),
        sum_rows_(multiples(blocks_.depth, blocks_.columns)) {}

  Kernel kernel() const { return {*this, chunks_ * kPlaces * place_stride_ * sizeof(float), blocks_.scratch_bytes()}; }

  void operator()(const KernelCall& call) const {
    const int64_t splits = std::min(blocks_.panels, ceil_div(int64_t{2} * call.threads, chunks_));
    call.for_each_task(chunks_ * splits, [&](int64_t task, std::byte* scratch) {
      const int64_t split = task % splits;
      sum_chunk(call, task / splits, blocks_.panels * split / splits, blocks_.panels * (split + 1) / splits,
                reinterpret_cast<float*>(scratch));
    });
    const int64_t size = blocks_.depth * blocks_.columns;
    call.for_each_range(size, kPlaces * 2, [&](int64_t begin, int64_t end) {
      float* sums = call.shared<float>() + begin;
      for (int64_t place = 0; place < kPlaces && chunks_ > 1; ++place) {
        float* first = sums + place * place_stride_;
        add_up_(first, chunks_, end - begin, kPlaces * place_stride_, first);
      }
      filter_loop_(
          {{&kWholeTile, 1}, call.operand<float>(2) + begin, 3 * size, size, sums, place_stride_, 0, end - begin});
    });
  }

 private:
  static constexpr int64_t kMostChunks = 16;
  static constexpr int64_t kMostPartialFloats = 1 << 19;

  void sum_chunk(const KernelCall& call, int64_t chunk, int64_t first_panel, int64_t end_panel, float* scratch) const {
    const int64_t first = blocks_.count * chunk / chunks_;
    for (int64_t block = first; block < blocks_.count * (chunk + 1) / chunks_; ++block) {
      blocks_.transform_source(block, call.operand<float>(0), scratch);
      const Segment segment{0, blocks_.tiles_in(block)};
      for (int64_t panel = first_panel; panel < end_panel; ++panel) {
        blocks_.transform_target(gradient_loop_, block, panel, call.operand<float>(1), scratch, nullptr);
        float* sums = call.shared<float>() + chunk * kPlaces * place_stride_ + panel * blocks_.loops.width;
        for (int64_t place = 0; place < kPlaces; ++place) {
          blocks_.loops.multiply({.a = scratch + place * blocks_.source_stride,
                                  .a_rows = source_rows_.data(),
                                  .a_step = blocks_.source_length,
                                  .segments = {&segment, 1},
                                  .panel = blocks_.target_places(scratch) + place * blocks_.target_stride,
                                  .c = sums + place * place_stride_,
                                  .c_rows = sum_rows_.data(),
                                  .rows = blocks_.depth,
                                  .columns = blocks_.columns_of(panel),
                                  .accumulate = block > first});
        }
      }
    }
  }

  Blocks blocks_;
  int64_t place_stride_, chunks_;
  Shape source_rows_, sum_rows_;
  ReduceLoop add_up_ = simd::reduce_loops(ReduceOp::kSum).each_column;
  TransformLoop gradient_loop_ = simd::transform_loop(Transform::kOutputGradient);
  TransformLoop filter_loop_ = simd::transform_loop(Transform::kFilterGradient);
};

}  // namespace

bool suits_winograd(const Convolution& conv, ConvPass pass) {
  const Window& window = conv.window;
  const bool has_channels = std::min(conv.in_channels, conv.out_channels) >= 16 &&
                            (pass == ConvPass::kWeightGradient || conv.in_channels * conv.out_channels >= 24 * 24);
  return window.kernel == Shape{3, 3} && window.strides == Shape{1, 1} && window.dilations == Shape{1, 1} &&
         conv.groups == 1 && has_channels && std::min(window.output[0], window.output[1]) >= 4 &&
         tile_count(conv.images, window.output) >= 48;
}

Kernel winograd_kernel(const Convolution& conv, ConvPass pass) {
  return pass == ConvPass::kWeightGradient ? WinogradWeightGradientDriver(conv).kernel()
                                           : ForwardDriver(conv, pass).kernel();
}

}  // namespace ongrad
