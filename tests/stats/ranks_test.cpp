#include "stats/ranks.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>

namespace joulegate::stats {
namespace {

using Values = std::vector<double>;

TEST(RankSum, CountsTheDrawsThatAreAsExtreme) {
  // Of the 70 ways to draw four ranks of eight, two separate the samples, and two more all but do.
  EXPECT_DOUBLE_EQ(rank_sum_p_value(Values{1, 2, 3, 4}, Values{5, 6, 7, 8}), 2.0 / 70);
  EXPECT_DOUBLE_EQ(rank_sum_p_value(Values{1, 2, 3, 5}, Values{4, 6, 7, 8}), 4.0 / 70);
  // With ties: 4 of 20 draws hold both zeros, and 4 hold neither.
  EXPECT_DOUBLE_EQ(rank_sum_p_value(Values{0, 0, 1}, Values{1, 1, 1}), 8.0 / 20);
  EXPECT_EQ(rank_sum_p_value(Values{1, 1, 1}, Values{1, 1}), 1);
}

TEST(RankSum, TakesTheNormalCurveForLargeSamples) {
  Values low(40);
  Values high(40);
  std::iota(low.begin(), low.end(), 0);
  std::iota(high.begin(), high.end(), 5.5);
  // U is 595, against a mean of 800 and a variance of 10,800: z is 204.5 / 103.92.
  EXPECT_DOUBLE_EQ(a12(low, high), 595.0 / 1600);
  EXPECT_NEAR(rank_sum_p_value(low, high), 0.0491, 0.0001);
}

RC_GTEST_PROP(RankSum, IsTheSameFromBothSides, ()) {
  const auto sample = rc::gen::nonEmpty(
      rc::gen::resize(12, rc::gen::container<Values>(rc::gen::cast<double>(rc::gen::inRange(0, 40)))));
  const Values one = *sample;
  const Values other = *sample;
  const double p_value = rank_sum_p_value(one, other);
  RC_ASSERT(p_value > 0 && p_value <= 1 + 1e-12);
  RC_ASSERT(std::abs(p_value - rank_sum_p_value(other, one)) < 1e-12);
  RC_ASSERT(std::abs(a12(one, other) + a12(other, one) - 1) < 1e-12);
}

}  // namespace
}  // namespace joulegate::stats
