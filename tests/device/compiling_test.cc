// Compiles every tile. ./dev test runs this alone on AMD's driver, which needs no card, and reads its count of spills.
#include "backends/vulkan/kernels/products.h"
#include "support.h"

namespace ongrad::vulkan {
namespace {

TEST(Compiling, EveryTile) {
  Connection connection(list_adapters().at(0));
  Pipelines pipelines(connection);
  for (const Tile& tile : kTiles) {
    for (int variant = 0; variant < 32; ++variant) {
      const auto has = [&](int bit) { return (variant >> bit & 1) != 0; };
      if (has(3) && has(4)) continue;  // Packed weights come one at a time.
      EXPECT_NE(pipelines.of(shader_with("tile", tile.threads(), tile.rows, tile.columns, tile.blocks, has(0),
                                         has(1) ? 4 : 1, has(2), has(3) ? 4 : 1, has(4))),
                VK_NULL_HANDLE);
    }
  }
  for (int variant = 0; variant < 12; ++variant)
    EXPECT_NE(pipelines.of(shader_with("attention", variant % 3, variant / 3 + 1)), VK_NULL_HANDLE);
}

}  // namespace
}  // namespace ongrad::vulkan
