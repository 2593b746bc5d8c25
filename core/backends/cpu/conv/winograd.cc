// The drivers. A block of tiles goes through its transform, its products and the transform back while it is cached.
// A filter too large for the cache goes through in pieces instead, each transformed anew wherever it is needed.
#include "backends/cpu/conv/winograd.h"

#include <algorithm>
#include <array>
#include <bit>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/reduce/reduce.h"

namespace ongrad {
namespace {

constexpr int64_t kMostTiles = 64;
constexpr Tile kWholeTile{0, ~0U, ~0U};
constexpr int64_t kMostWholeFilterFloats = 1 << 20, kPieceChannels = 64;

int64_t tile_count(int64_t images, const Shape& size, int64_t side) {
  return images * ceil_div(size[0], side) * ceil_div(size[1], side);
}

/// Images as tiles, `side` pixels apart. The first begins `pads` before the corner.
struct Tiling {
  Shape size, pads;
  int64_t channels;
  int64_t side, down, across;

  using Tiles = std::array<Tile, kMostTiles>;

  /// Leaves the places to the caller.
  TileBlock block(float* images, int64_t first, int64_t count, Tiles& tiles) const {
    int64_t column = first % across;
    int64_t row = first / across % down;
    int64_t image = first / across / down;
    const auto inside = [&](int64_t start, size_t axis) {
      const auto below = [&](int64_t end) { return (1U << std::clamp<int64_t>(end, 0, side + 2)) - 1; };
      return below(size[axis] - start) & ~below(-start);
    };
    for (int64_t i = 0; i < count; ++i) {
      const int64_t top = side * row - pads[0];
      const int64_t left = side * column - pads[1];
      tiles[i] = {((image * size[0] + top) * size[1] + left) * channels, inside(top, 0), inside(left, 1)};
      if (++column < across) continue;
      column = 0;
      row = row + 1 < down ? row + 1 : 0;
      image += row == 0 ? 1 : 0;
    }
    return {std::span(tiles).first(count), images, size[1] * channels, channels, nullptr, 0, 0, channels};
  }
};

/// What the passes share. The source's squares are two pixels wider than the target's.
class Blocks {
 public:
  /// The larger tile would round too much in bfloat16, and is as fast in float32 as the smaller is in that.
  Blocks(const Convolution& conv, ConvPass pass, int64_t side)
      : loops(panel_loops_for(side == 2 ? conv.precision : DType::kFloat32,
                              std::min(conv.in_channels, conv.out_channels))),
        places((side + 2) * (side + 2)),
        source_loop_(simd::transform_loop(Transform::kInput, side)) {
    const Window& window = conv.window;
    const bool is_reversed = pass == ConvPass::kInputGradient;
    const Shape& size = is_reversed ? window.input : window.output;
    const Shape pads = is_reversed ? Shape{2 - window.pads[0], 2 - window.pads[1]} : window.pads;
    depth = is_reversed ? conv.out_channels : conv.in_channels;
    columns = is_reversed ? conv.in_channels : conv.out_channels;
    source_ = {is_reversed ? window.output : window.input,
               pads,
               depth,
               side,
               ceil_div(size[0], side),
               ceil_div(size[1], side)};
    target_ = {size, {0, 0}, columns, side, source_.down, source_.across};
    total_ = tile_count(conv.images, size, side);
    is_in_pieces = places * depth * columns > kMostWholeFilterFloats;
    piece = is_in_pieces ? std::min(depth, kPieceChannels) : depth;
    tiles = even_block(total_, pass == ConvPass::kWeightGradient && !is_in_pieces ? kMostTiles : 48);
    count = ceil_div(total_, tiles);
    // Narrower panels make more tasks, and the same sums.
    const int64_t others = pass == ConvPass::kWeightGradient ? ceil_div(depth, piece) : count;
    while (is_in_pieces && loops.width > loops.lanes && others * ceil_div(columns, loops.width) < thread_count())
      loops.width /= 2;
    panels = ceil_div(columns, loops.width);
    source_length = odd_lines(piece);
    source_stride = odd_lines(tiles * source_length);
    target_stride = odd_lines(tiles * loops.row_length(columns_of(0)));
  }

  int64_t columns_of(int64_t panel) const { return std::min(loops.width, columns - panel * loops.width); }
  int64_t tiles_in(int64_t block) const { return std::min(tiles, total_ - block * tiles); }
  int64_t piece_at(int64_t first) const { return std::min(piece, depth - first); }
  int64_t scratch_floats() const { return places * (source_stride + target_stride); }
  float* target_places(float* scratch) const { return scratch + places * source_stride; }

  void transform_source(int64_t index, int64_t first, int64_t channels, float* images, float* scratch) const {
    Tiling::Tiles storage;  // NOLINT(*-member-init): `block` fills it
    TileBlock block = source_.block(images + first, index * tiles, tiles_in(index), storage);
    block.channels = channels;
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
  int64_t places, depth, piece, columns, panels;
  bool is_in_pieces;
  int64_t count, tiles;
  int64_t source_length, source_stride, target_stride;

 private:
  Tiling source_, target_;
  int64_t total_;
  TransformLoop source_loop_;
};

/// The input gradient is the same convolution, with the filter turned round and transposed.
class ForwardDriver {
 public:
  ForwardDriver(const Convolution& conv, ConvPass pass, int64_t side)
      : blocks_(conv, pass, side),
        is_reversed_(pass == ConvPass::kInputGradient),
        has_bias_(conv.has_bias),
        filter_stride_(odd_lines(blocks_.piece * blocks_.loops.row_length(blocks_.columns_of(0)))),
        source_rows_(multiples(blocks_.tiles, blocks_.source_length)),
        target_rows_(multiples(blocks_.tiles, length_of(0))),
        last_target_rows_(multiples(blocks_.tiles, length_of(blocks_.panels - 1))),
        filter_loop_(simd::transform_loop(Transform::kFilter, side)),
        output_loop_(simd::transform_loop(Transform::kOutput, side)) {}

  Kernel kernel() const {
    const int64_t own = blocks_.scratch_floats() + taps_floats();
    return {*this, (blocks_.is_in_pieces ? 0 : blocks_.panels * filter_floats()) * sizeof(float),
            (own + (blocks_.is_in_pieces ? filter_floats() : 0)) * sizeof(float)};
  }

  void operator()(const KernelCall& call) const { blocks_.is_in_pieces ? run_in_pieces(call) : run_whole(call); }

 private:
  static constexpr int64_t kFilterRows = 32;  // that are transformed together

  int64_t length_of(int64_t panel) const { return blocks_.loops.row_length(blocks_.columns_of(panel)); }
  int64_t filter_floats() const { return blocks_.places * filter_stride_; }
  int64_t taps_floats() const { return 9 * kFilterRows * blocks_.loops.width; }

  void run_whole(const KernelCall& call) const {
    const auto filter = [&](int64_t panel) { return call.shared<float>() + panel * filter_floats(); };
    const int64_t parts = ceil_div(blocks_.depth, kFilterRows);
    call.for_each_task(blocks_.panels * parts, [&](int64_t task, std::byte* scratch) {
      const int64_t panel = task / parts;
      const int64_t first = task % parts * kFilterRows;
      transform_filter(call, panel, first, reinterpret_cast<float*>(scratch), filter(panel) + first * length_of(panel));
    });
    const int64_t splits = std::min(blocks_.panels, ceil_div(int64_t{4} * call.threads, blocks_.count));
    call.for_each_task(blocks_.count * splits, [&](int64_t task, std::byte* bytes) {
      auto* scratch = reinterpret_cast<float*>(bytes);
      const int64_t block = task % blocks_.count;
      const int64_t split = task / blocks_.count;
      blocks_.transform_source(block, 0, blocks_.depth, call.operand<float>(0), scratch);
      for (int64_t panel = blocks_.panels * split / splits; panel < blocks_.panels * (split + 1) / splits; ++panel) {
        multiply(block, panel, 0, filter(panel), scratch);
        write_output(call, block, panel, scratch);
      }
    });
  }

  void run_in_pieces(const KernelCall& call) const {
    call.for_each_task(blocks_.count * blocks_.panels, [&](int64_t task, std::byte* bytes) {
      auto* scratch = reinterpret_cast<float*>(bytes);
      float* taps = scratch + blocks_.scratch_floats();
      float* filter = taps + taps_floats();
      const int64_t block = task % blocks_.count;
      const int64_t panel = task / blocks_.count;
      for (int64_t first = 0; first < blocks_.depth; first += blocks_.piece) {
        for (int64_t row = 0; row < blocks_.piece_at(first); row += kFilterRows)
          transform_filter(call, panel, first + row, taps, filter + row * length_of(panel));
        blocks_.transform_source(block, first, blocks_.piece_at(first), call.operand<float>(0), scratch);
        multiply(block, panel, first, filter, scratch);
      }
      write_output(call, block, panel, scratch);
    });
  }

  void write_output(const KernelCall& call, int64_t block, int64_t panel, float* scratch) const {
    blocks_.transform_target(output_loop_, block, panel, call.operand<float>(has_bias_ ? 3 : 2), scratch,
                             has_bias_ ? call.operand<float>(2) : nullptr);
  }

  void transform_filter(const KernelCall& call, int64_t panel, int64_t first, float* taps, float* places) const {
    const int64_t depth = std::min(kFilterRows, blocks_.depth - first);
    const int64_t depth_stride = is_reversed_ ? 1 : blocks_.columns;
    const int64_t column_stride = is_reversed_ ? blocks_.depth : 1;
    const int64_t size = depth * length_of(panel);
    const float* weights = call.operand<float>(1) + first * depth_stride + panel * blocks_.loops.width * column_stride;
    for (int64_t tap = 0; tap < 9; ++tap) {
      blocks_.loops.pack({weights + tap * blocks_.depth * blocks_.columns, depth, blocks_.columns_of(panel),
                          depth_stride, column_stride},
                         taps + (is_reversed_ ? 8 - tap : tap) * size);
    }
    filter_loop_({{&kWholeTile, 1}, taps, 3 * size, size, places, filter_stride_, 0, size});
  }

  void multiply(int64_t block, int64_t panel, int64_t first, const float* filter, float* scratch) const {
    const Segment segment{0, blocks_.piece_at(first)};
    for (int64_t place = 0; place < blocks_.places; ++place) {
      blocks_.loops.multiply({.a = scratch + place * blocks_.source_stride,
                              .a_rows = source_rows_.data(),
                              .a_step = 1,
                              .segments = {&segment, 1},
                              .panel = filter + place * filter_stride_,
                              .c = blocks_.target_places(scratch) + place * blocks_.target_stride,
                              .c_rows = (panel + 1 < blocks_.panels ? target_rows_ : last_target_rows_).data(),
                              .rows = blocks_.tiles_in(block),
                              .columns = blocks_.columns_of(panel),
                              .accumulate = first > 0});
    }
  }

  Blocks blocks_;
  bool is_reversed_, has_bias_;
  int64_t filter_stride_;
  Shape source_rows_, target_rows_, last_target_rows_;
  TransformLoop filter_loop_, output_loop_;
};

/// The blocks are cut into chunks, each with its own partial sums. The shape alone decides how many.
class WinogradWeightGradientDriver {
 public:
  WinogradWeightGradientDriver(const Convolution& conv, int64_t side)
      : blocks_(conv, ConvPass::kWeightGradient, side),
        sum_length_(blocks_.is_in_pieces ? blocks_.loops.width : blocks_.columns),
        place_stride_(odd_lines(blocks_.piece * sum_length_)),
        chunks_(static_cast<int64_t>(std::bit_floor<uint64_t>(std::clamp<int64_t>(
            kMostPartialFloats / (blocks_.places * place_stride_), 1, std::min(kMostChunks, blocks_.count))))),
        source_rows_(multiples(blocks_.piece, 1)),
        sum_rows_(multiples(blocks_.piece, sum_length_)),
        gradient_loop_(simd::transform_loop(Transform::kOutputGradient, side)),
        filter_loop_(simd::transform_loop(Transform::kFilterGradient, side)) {}

  Kernel kernel() const {
    if (blocks_.is_in_pieces) return {*this, 0, (blocks_.scratch_floats() + sum_floats()) * sizeof(float)};
    return {*this, chunks_ * sum_floats() * sizeof(float), blocks_.scratch_floats() * sizeof(float)};
  }

  void operator()(const KernelCall& call) const { blocks_.is_in_pieces ? run_in_pieces(call) : run_whole(call); }

 private:
  static constexpr int64_t kMostChunks = 16;
  static constexpr int64_t kMostPartialFloats = 5 << 18;

  int64_t sum_floats() const { return blocks_.places * place_stride_; }

  void run_whole(const KernelCall& call) const {
    const int64_t splits = std::min(blocks_.panels, ceil_div(int64_t{2} * call.threads, chunks_));
    // If those are too few, threads also divide the input's channels, and each transforms the gradient again.
    const int64_t rows =
        round_up(ceil_div(blocks_.depth, ceil_div(call.threads, chunks_ * splits)), blocks_.loops.lanes);
    const int64_t parts = ceil_div(blocks_.depth, rows);
    call.for_each_task(chunks_ * splits * parts, [&](int64_t task, std::byte* bytes) {
      auto* scratch = reinterpret_cast<float*>(bytes);
      const int64_t chunk = task / parts / splits;
      const int64_t split = task / parts % splits;
      const int64_t row = task % parts * rows;
      const int64_t own = std::min(rows, blocks_.depth - row);
      const int64_t first = blocks_.count * chunk / chunks_;
      for (int64_t block = first; block < blocks_.count * (chunk + 1) / chunks_; ++block) {
        blocks_.transform_source(block, row, own, call.operand<float>(0), scratch);
        for (int64_t panel = blocks_.panels * split / splits; panel < blocks_.panels * (split + 1) / splits; ++panel) {
          float* sums = call.shared<float>() + chunk * sum_floats() + row * sum_length_ + panel * blocks_.loops.width;
          add_block(call, block, panel, own, block > first, scratch, sums);
        }
      }
    });
    const int64_t size = blocks_.depth * blocks_.columns;
    call.for_each_range(size, blocks_.places * 2, [&](int64_t begin, int64_t end) {
      float* sums = call.shared<float>() + begin;
      for (int64_t place = 0; place < blocks_.places && chunks_ > 1; ++place) {
        float* first = sums + place * place_stride_;
        add_up_(first, chunks_, end - begin, blocks_.places * place_stride_, first);
      }
      filter_loop_(
          {{&kWholeTile, 1}, call.operand<float>(2) + begin, 3 * size, size, sums, place_stride_, 0, end - begin});
    });
  }

  void run_in_pieces(const KernelCall& call) const {
    call.for_each_task(ceil_div(blocks_.depth, blocks_.piece) * blocks_.panels, [&](int64_t task, std::byte* bytes) {
      auto* scratch = reinterpret_cast<float*>(bytes);
      float* sums = scratch + blocks_.scratch_floats();
      const int64_t first = task / blocks_.panels * blocks_.piece;
      const int64_t panel = task % blocks_.panels;
      for (int64_t block = 0; block < blocks_.count; ++block) {
        blocks_.transform_source(block, first, blocks_.piece_at(first), call.operand<float>(0), scratch);
        add_block(call, block, panel, blocks_.piece_at(first), block > 0, scratch, sums);
      }
      const int64_t size = blocks_.depth * blocks_.columns;
      for (int64_t row = 0; row < blocks_.piece_at(first); ++row) {
        float* taps = call.operand<float>(2) + (first + row) * blocks_.columns + panel * blocks_.loops.width;
        filter_loop_({{&kWholeTile, 1},
                      taps,
                      3 * size,
                      size,
                      sums + row * sum_length_,
                      place_stride_,
                      0,
                      blocks_.columns_of(panel)});
      }
    });
  }

  /// The block's source is transformed already.
  void add_block(const KernelCall& call, int64_t block, int64_t panel, int64_t rows, bool accumulate, float* scratch,
                 float* sums) const {
    blocks_.transform_target(gradient_loop_, block, panel, call.operand<float>(1), scratch, nullptr);
    const Segment segment{0, blocks_.tiles_in(block)};
    for (int64_t place = 0; place < blocks_.places; ++place) {
      blocks_.loops.multiply({.a = scratch + place * blocks_.source_stride,
                              .a_rows = source_rows_.data(),
                              .a_step = blocks_.source_length,
                              .segments = {&segment, 1},
                              .panel = blocks_.target_places(scratch) + place * blocks_.target_stride,
                              .c = sums + place * place_stride_,
                              .c_rows = sum_rows_.data(),
                              .rows = rows,
                              .columns = blocks_.columns_of(panel),
                              .accumulate = accumulate});
    }
  }

  Blocks blocks_;
  int64_t sum_length_, place_stride_, chunks_;
  Shape source_rows_, sum_rows_;
  ReduceLoop add_up_ = simd::reduce_loops(ReduceOp::kSum).each_column;
  TransformLoop gradient_loop_, filter_loop_;
};

}  // namespace

int64_t winograd_side(const Convolution& conv, ConvPass pass) {
  const Window& window = conv.window;
  if (window.kernel != Shape{3, 3} || window.strides != Shape{1, 1} || window.dilations != Shape{1, 1} ||
      conv.groups != 1 || std::min(conv.in_channels, conv.out_channels) < 16 ||
      std::min(window.output[0], window.output[1]) < 4)
    return 0;
  const int64_t large = tile_count(conv.images, window.output, 4);
  if (large >= 24 && 36 * large < 15 * tile_count(conv.images, window.output, 2)) return 4;
  const bool has_channels = pass == ConvPass::kWeightGradient || conv.in_channels * conv.out_channels >= 24 * 24;
  return has_channels && tile_count(conv.images, window.output, 2) >= 48 ? 2 : 0;
}

Kernel winograd_kernel(const Convolution& conv, ConvPass pass, int64_t side) {
  return pass == ConvPass::kWeightGradient ? WinogradWeightGradientDriver(conv, side).kernel()
                                           : ForwardDriver(conv, pass, side).kernel();
}

}  // namespace ongrad
