#include "stats/paired_ratio.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <random>

#include "stats/false_discovery.hpp"
#include "stats/student.hpp"

namespace joulegate::stats {
namespace {

TEST(Student, AgreesWithSciPy) {
  // scipy.stats.t.isf(error_rate / 2, degrees)
  EXPECT_NEAR(critical_t(0.05, 1), 12.70620474, 1e-6);
  EXPECT_NEAR(critical_t(0.05, 2), 4.30265273, 1e-6);
  EXPECT_NEAR(critical_t(0.01, 3), 5.84090931, 1e-6);
  EXPECT_NEAR(critical_t(0.001, 4), 8.61030158, 1e-6);
  EXPECT_NEAR(critical_t(0.008, 5), 4.26194499, 1e-6);
  EXPECT_NEAR(critical_t(0.05, 23), 2.06865761, 1e-6);
  EXPECT_NEAR(critical_t(0.5, 200), 0.67571841, 1e-6);
}

TEST(PairedRatio, OneOrTwoPairsThatAgreeAreNoProofOfASmallSpread) {
  const double margin = std::exp(1.9623 * assumed_spread);
  EXPECT_NEAR(paired_ratio(std::vector<Pair>{{1, 2}}, 0.05).low, 2 / margin, 1e-4);
  EXPECT_NEAR(paired_ratio(std::vector<Pair>{{1, 2}, {1, 2}}, 0.05).high,
              2 * std::pow(margin, std::sqrt(0.5)), 1e-4);
}

TEST(PairedRatio, AgreesWithSciPy) {
  // exp of scipy.stats.ttest_rel(log(head), log(base)).confidence_interval(0.95)
  const std::vector<Pair> pairs = {{10, 14}, {11, 17}, {9, 12.5}, {10.5, 16}};
  const RatioInterval interval = paired_ratio(pairs, 0.05);
  EXPECT_NEAR(interval.low, 1.338781204, 1e-8);
  EXPECT_NEAR(interval.high, 1.598385839, 1e-8);
}

TEST(PairedRatio, AgreesWithSciPyOnTiesAndTinySamples) {
  // SciPy 1.17: ttest_1samp(log ratios, log(limit), alternative="greater"), and the interval at one look's
  // rate
  struct Case {
    std::vector<Pair> pairs;
    double limit, p, low, high;
  };
  for (const Case& each : std::vector<Case>{
           {{{10, 14}, {11, 17}, {9, 12.5}, {10.5, 16}}, 1.2, 0.002859435466, 1.229804896, 1.740023092},
           {{{5, 6}, {5, 6}, {5, 9}}, 1.2, 0.2113248654, 0.3154348543, 5.982007943},
           {{{4, 4}, {4, 4}, {8, 8}, {8, 7}, {8, 9}, {2, 2}}, 1, 0.5306296397, 0.8696213505, 1.143905105},
           {{{10, 9}, {12, 9}, {11, 9}}, 1.2, 0.9906802413, 0.4625299815, 1.455333441}}) {
    const RatioInterval interval = paired_ratio(each.pairs, error_rate_per_look);
    EXPECT_NEAR(p_of_exceeding(each.pairs, each.limit) / each.p, 1, 1e-8);
    EXPECT_NEAR(interval.low / each.low, 1, 1e-8);
    EXPECT_NEAR(interval.high / each.high, 1, 1e-8);
  }
  const std::vector<Pair> all_tied = {{5, 6}, {10, 12}, {5, 6}};
  EXPECT_EQ(p_of_exceeding(all_tied, 1.1), 0);
  EXPECT_EQ(p_of_exceeding(all_tied, 1.2), 1);  // SciPy has no answer here
}

TEST(BenjaminiHochberg, AgreesWithSciPy) {
  // scipy.stats.false_discovery_control
  using Values = std::vector<double>;
  for (const auto& [given, adjusted] : std::vector<std::pair<Values, Values>>{
           {{0.01, 0.04, 0.03, 0.005}, {0.02, 0.04, 0.04, 0.02}},
           {{0.02, 0.02, 0.02, 0.5, 0.5, 1, 0}, {0.035, 0.035, 0.035, 0.5833333333, 0.5833333333, 1, 0}},
           {{0.3}, {0.3}},
           {{}, {}}}) {
    EXPECT_THAT(benjamini_hochberg(given), ::testing::Pointwise(::testing::DoubleNear(1e-9), adjusted));
  }
}

TEST(PairedRatio, RefusesWhatHasNoInterval) {
  EXPECT_THROW(paired_ratio({}, 0.05), std::domain_error);
  EXPECT_THROW(paired_ratio(std::vector<Pair>{{1, 2}, {0, 2}}, 0.05), std::domain_error);
  EXPECT_THROW(critical_t(0, 3), std::domain_error);
  EXPECT_THROW(critical_t(0.05, 0), std::domain_error);
}

TEST(PairedRatio, SwappingTheSidesInvertsTheInterval) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Pair> pairs(*rc::gen::inRange(2, 30));
    std::vector<Pair> swapped;
    for (Pair& pair : pairs) {
      pair = {1.0 * *rc::gen::inRange(1, 1000), 1.0 * *rc::gen::inRange(1, 1000)};
      swapped.push_back({pair.head, pair.base});
    }
    const RatioInterval interval = paired_ratio(pairs, 0.05);
    RC_ASSERT(interval.low <= interval.ratio && interval.ratio <= interval.high);
    RC_ASSERT(std::abs(interval.low * paired_ratio(swapped, 0.05).high - 1) < 1e-9);
  }));
}

TEST(PairedRatio, AllLooksTogetherMissTheTruthInUnderOneOfTwenty) {
  constexpr int trials = 2000;
  constexpr double truth = 1.2;
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(0, 0.09);
  int misses = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<Pair> pairs;
    bool missed = false;
    for (const std::size_t look : looks) {
      while (pairs.size() < look) pairs.push_back({1, truth * noise(random)});
      const RatioInterval interval = paired_ratio(pairs, error_rate_per_look);
      missed = missed || interval.low > truth || interval.high < truth;
    }
    misses += missed ? 1 : 0;
  }
  EXPECT_LT(misses, trials / 20);
  EXPECT_GT(misses, trials / 100);  // nor is the interval needlessly wide
}

}  // namespace
}  // namespace joulegate::stats
