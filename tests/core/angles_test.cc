#include "backends/cpu/elementwise/angles.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ongrad {
namespace {

TEST(Angles, HugeOnesKeepTheirSine) {
  // From mpmath, at 2000 bits.
  for (const auto& [angle, sine] : {std::pair{1e22, -0.8522008497671888},
                                    {-1e22, 0.8522008497671888},
                                    {10000000000.0, -0.4875060250875107},
                                    {3.4e+38, 0.9193039857348012},
                                    {1e+100, -0.3806377310050287},
                                    {1.7e+308, -0.5952560848632077}}) {
    EXPECT_LE(std::abs(reduced_angle(angle)), 3.1416L);
    EXPECT_NEAR(static_cast<double>(std::sin(reduced_angle(angle))), sine, 2e-16) << angle;
  }
  EXPECT_EQ(reduced_angle(0.5), 0.5L);
  EXPECT_TRUE(std::isnan(reduced_angle(NAN)));
}

}  // namespace
}  // namespace ongrad
