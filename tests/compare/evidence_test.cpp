#include "compare/evidence.hpp"

#include <gmock/gmock.h>

#include <random>

namespace joulegate::compare {
namespace {

using Kind = EnergyScope::Kind;

// Test class i reaches the changed class "a.Ci", and costs 1 J on the base.
class Pairs {
 public:
  Pairs(std::vector<double> ratios, double spread) : ratios_(std::move(ratios)), noise_(0, spread) {}

  // As the comparison does it.
  Reckoning until_settled(const Limits& limits) {
    Evidence evidence;
    Reckoning found;
    for (const std::size_t look : stats::looks) {
      while (evidence.size() < look) evidence.push_back(one_more());
      found = reckon(evidence, limits, 1000);
      if (found.is_settled) break;
    }
    return found;
  }

 private:
  std::vector<PartCost> one_more() {
    std::vector<PartCost> parts;
    for (const double ratio : ratios_) {
      const std::string name = "a.C" + std::to_string(parts.size());
      const stats::Pair cost{1, ratio * noise_(random_)};
      parts.push_back({{Kind::TestClass, name + "Test", "g:shop", {name}}, cost, 1, cost, 1, true});
    }
    return parts;
  }

  std::vector<double> ratios_;
  std::mt19937 random_{1};
  std::lognormal_distribution<double> noise_;
};

std::vector<double> one_among_many(double ratio) {
  std::vector<double> ratios(30, 1);
  ratios[7] = ratio;
  return ratios;
}

// How many of 200 simulated comparisons end as `outcome`, with the spread that real pairs of JVMs have.
int times_of(Outcome outcome, double warm_ratio, double first_ratio, double one_time_floor = 0.5) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(0, 0.09);
  int times = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Evidence evidence;
    Reckoning reckoning;
    for (const std::size_t look : stats::looks) {
      while (evidence.size() < look) {
        evidence.push_back({{.scope = {Kind::TestClass},
                             .first_run = {5, 5 * first_ratio * noise(random)},
                             .warm_run = stats::Pair{1, warm_ratio * noise(random)}}});
      }
      reckoning = reckon(evidence, {}, one_time_floor);
      if (reckoning.is_settled) break;
    }
    times += reckoning.change.outcome == outcome ? 1 : 0;
  }
  return times;
}

TEST(Evidence, TellsAnIncreaseFromNoise) {
  EXPECT_EQ(times_of(Outcome::Within, 1, 1), 200);
  EXPECT_EQ(times_of(Outcome::Over, 1.1, 1.1), 0);
  EXPECT_LE(times_of(Outcome::Over, 1.2, 1.2), 10);
  EXPECT_GE(times_of(Outcome::Over, 1.5, 1.1), 198);
}

TEST(Evidence, OneTimeWorkCountsOnlyAboveItsOwnFloor) {
  EXPECT_GE(times_of(Outcome::Over, 1, 2), 198);
  EXPECT_EQ(times_of(Outcome::Within, 1, 2, /*one_time_floor=*/10), 200);
}

TEST(Evidence, OneCostlyTestClassIsNotAveragedAway) {
  const Reckoning found = Pairs(one_among_many(1.5), 0.09).until_settled({});
  EXPECT_EQ(found.change.outcome, Outcome::Over);
  EXPECT_EQ(found.change.scope.name, "a.C7Test");
  EXPECT_EQ(std::ranges::count(found.parts, Outcome::Over, &EnergyChange::outcome), 1);
}

TEST(Evidence, ManyTestClassesRightAtTheLimitFailUnderOneTimeInTwenty) {
  constexpr int trials = 300;
  Pairs pairs(std::vector<double>(10, 1.2), 0.09);
  int failures = 0;
  for (int trial = 0; trial < trials; ++trial)
    failures += pairs.until_settled({}).change.outcome == Outcome::Over ? 1 : 0;
  EXPECT_LE(failures, trials / 20);
}

TEST(Evidence, ACleanChangeSettlesEarly) {
  const Reckoning found = Pairs(one_among_many(1), 0.05).until_settled({});
  EXPECT_EQ(found.change.outcome, Outcome::Within);
  EXPECT_EQ(found.change.scope.kind, Kind::AllTests);
  EXPECT_LE(found.change.pairs, 4);
}

TEST(Evidence, AnAcceptanceCoversItsShareOfTheWholeAndNothingElse) {
  const Limits limits{.accepted = {{"a.C0", 3.5, "More rounds"}}};
  EXPECT_EQ(Pairs({4, 1}, 0.01).until_settled(limits).change.outcome, Outcome::Within);
  EXPECT_EQ(Pairs({5, 1}, 0.01).until_settled(limits).change.outcome, Outcome::Over);
  const EnergyChange other = Pairs({1, 1.5}, 0.01).until_settled(limits).change;
  EXPECT_EQ(std::pair(other.outcome, other.scope.name), std::pair(Outcome::Over, std::string("a.C1Test")));
}

TEST(Evidence, ABudgetSumsTheTestsOfItsScope) {
  // Each class alone stays under the floor.
  const Limits limits{.min_increase = 0.5, .budgets = {{"a.C1*", 0.05}}};
  std::vector<double> ratios(20, 1);
  std::fill(ratios.begin() + 10, ratios.end(), 1.15);
  const EnergyChange change = Pairs(ratios, 0.01).until_settled(limits).change;
  EXPECT_EQ(std::pair(change.outcome, change.scope.kind), std::pair(Outcome::Over, Kind::Budget));
  EXPECT_EQ(change.tests, 11);
}

TEST(Evidence, TheStartOfASpringContextIsBilledToNoTestClass) {
  const auto outcome = [](bool shares_a_start) {
    const std::vector<PartCost> pair = {
        {.scope = {Kind::TestClass, "a.FirstTest"}, .first_run = {1, 9}, .shares_a_start = shares_a_start},
        {.scope = {Kind::TestClass, "a.SecondTest"}, .first_run = {9, 1}, .shares_a_start = shares_a_start}};
    return reckon({pair, pair, pair}, {}, 0.5).change.outcome;
  };
  EXPECT_EQ(outcome(true), Outcome::Within);
  EXPECT_EQ(outcome(false), Outcome::Over);
}

}  // namespace
}  // namespace joulegate::compare
