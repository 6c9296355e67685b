// What sets each algorithm apart, on a runner that plays a class without a JVM.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "generator/search/algorithms/suite_evolution.hpp"
#include "generator/search/search.hpp"
#include "subject.hpp"

namespace joulegate::generator {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

TEST(Pareto, OrdersByFrontAndThenByRoom) {
  const std::vector<Objectives> points = {{5, 5}, {0, 10}, {1, 9}, {2, 8}, {10, 0}, {6, 6}};
  EXPECT_THAT(best_by_fronts(points, 6), ElementsAre(1, 4, 0, 3, 2, 5));
}

TEST(Pareto, PreferenceTakesTheShortestBestOfEachGoalAheadOfTheFront) {
  const std::vector<Objectives> points = {{1, 1}, {0, 5}, {0, 9}, {9, 0}};
  EXPECT_THAT(best_by_preference(points, {1, 7, 3, 7}, 2), ElementsAre(2, 3));
  EXPECT_THAT(best_by_fronts(points, 3), UnorderedElementsAre(0, 1, 3));
}

RC_GTEST_PROP(Pareto, NobodyComesBeforeOneThatDominatesIt, ()) {
  const auto points = *rc::gen::container<std::vector<Objectives>>(
      rc::gen::container<Objectives>(3, rc::gen::cast<float>(rc::gen::inRange(0, 5))));
  const std::vector<std::size_t> order = best_by_fronts(points, points.size());
  RC_ASSERT(order.size() == points.size());
  for (std::size_t later = 0; later < order.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const Objectives& one = points[order[later]];
      RC_ASSERT(one == points[order[earlier]] ||
                !std::ranges::equal(one, points[order[earlier]], std::less_equal{}));
    }
  }
}

struct CountingOperators : SuiteOperators {
  void cross(Suite& /*one*/, Suite& /*other*/) override { ++crossings; }
  void mutate(Suite& /*suite*/) override { ++mutations; }

  int crossings = 0;
  int mutations = 0;
};

class Schemes : public ::testing::Test {
 protected:
  static Suites suites(const std::vector<Objectives>& all) {
    Suites made;
    for (const Objectives& objectives : all) made.push_back({{}, objectives});
    return made;
  }
  std::vector<Objectives> survivors() const {
    std::vector<Objectives> all;
    for (const Suite& suite : parents) all.push_back(suite.objectives);
    return all;
  }

  Suites parents;
  CountingOperators operators;
  Random random{1};
};

TEST_F(Schemes, SteadyStateReplacesTwoParentsAtATimeUnlessTheyAreBetter) {
  const auto scheme = make_steady_state();
  parents = suites({{3}, {3}, {3}, {3}});
  EXPECT_EQ(scheme->breed(parents, operators, random).size(), 2U);
  scheme->replace(parents, suites({{4}, {5}}));
  EXPECT_THAT(survivors(), Each(Objectives{3}));
  scheme->breed(parents, operators, random);
  scheme->replace(parents, suites({{2}, {9}}));
  EXPECT_THAT(survivors(), UnorderedElementsAre(Objectives{2}, Objectives{9}, Objectives{3}, Objectives{3}));
}

TEST_F(Schemes, MuPlusLambdaOnlyMutatesAndKeepsTheBestOfBothGenerations) {
  const auto scheme = make_mu_plus_lambda();
  parents = suites({{1}, {5}, {6}});
  EXPECT_EQ(scheme->breed(parents, operators, random).size(), 3U);
  EXPECT_EQ(operators.crossings, 0);
  EXPECT_EQ(operators.mutations, 3);
  scheme->replace(parents, suites({{9}, {2}, {7}}));
  EXPECT_THAT(survivors(), ElementsAre(Objectives{1}, Objectives{2}, Objectives{5}));
}

TEST_F(Schemes, Nsga2KeepsATradeOffThatASumWouldDrop) {
  const auto scheme = make_nsga2();
  parents = suites({{2, 2}, {3, 3}});
  for (int round = 0; round < 10; ++round) scheme->breed(parents, operators, random);
  EXPECT_GT(operators.crossings, 0);
  scheme->replace(parents, suites({{0, 50}, {4, 4}}));
  EXPECT_THAT(survivors(), UnorderedElementsAre(Objectives{2, 2}, Objectives{0, 50}));
}

// `fail` throws, and `open` reports how far its number is from 54,321 to every probe of its branches.
class Player : public Runner {
 public:
  Player(const Plan& plan, bool gives_distances) : plan_(plan), gives_distances_(gives_distances) {}

  const Run& run(const Test& test, int /*fuel*/) override {
    tests.push_back(test);
    distances.push_back(1e18);
    run_ = {.outputs = std::vector<std::uint8_t>(test.size(), 1)};
    for (const Statement& statement : test) {
      ++run_.executed;
      if (calls(statement, "open") && gives_distances_) touch(test[statement.inputs().back()].bits);
      if (!calls(statement, "fail")) continue;
      run_.ending = Ending::Threw;
      break;
    }
    return run_;
  }
  const Run& audit(const Test& test, int fuel) override {
    run(test, fuel);
    tests.pop_back();
    distances.pop_back();
    return run_;
  }
  Operands operands(const Goal& /*goal*/) override { return {}; }
  std::vector<UnstubbedCall> unstubbed_calls() override { return {}; }
  void retire(int /*slot*/) override {}

  static bool calls(const Statement& statement, std::string_view name) {
    return statement.is_call() && statement.operation->member->name == name;
  }

  std::vector<Test> tests;
  std::vector<double> distances;  // the least of each test

 private:
  void touch(std::int64_t number) {
    const double distance = 1 + std::abs(static_cast<double>(number) - 54'321);
    distances.back() = std::min(distances.back(), distance);
    for (const Goal& goal : plan_.goals) {
      if (goal.kind == Goal::Kind::Branch)
        run_.touches.push_back({goal.slots[0], static_cast<float>(distance / 1000), run_.executed - 1});
    }
  }

  const Plan& plan_;
  bool gives_distances_;
  Run run_;
};

class Algorithms : public ::testing::Test {
 protected:
  Player play(Algorithm algorithm, bool gives_distances, std::uint64_t evaluations,
              std::uint64_t step = 200) {
    const Techniques techniques = techniques_of({algorithm, {}, {"seeding"}});
    const Scope scope = make_scope(subject.plan, {}, {}, false);
    Player player(subject.plan, gives_distances);
    Random random(1);
    Values values(subject.plan, {}, techniques.seeding, random);
    Builder builder(subject.catalog, values, random, {});
    Arena arena(subject.plan, scope, player, builder, values, random, techniques);
    Search search(arena, algorithm);
    while (arena.evaluations() < evaluations)
      search.advance(std::min(step, evaluations - arena.evaluations()), {});
    EXPECT_EQ(arena.evaluations(), evaluations);
    return player;
  }

  static std::vector<std::uint64_t> hashes(const Player& player) {
    std::vector<std::uint64_t> all(player.tests.size());
    std::ranges::transform(player.tests, all.begin(), hash_of);
    return all;
  }

  // What a fiftieth of the last thousand tests reach: a suite needs only one test that comes near.
  static double late_distance(const Player& player) {
    std::vector<double> late(player.distances.end() - 1000, player.distances.end());
    std::ranges::sort(late);
    return late[20];
  }

  Subject subject{R"(public class Subject {
    public boolean open(int code) { return code == 54321; }
    public void fail() { throw new IllegalStateException(); } })"};
};

TEST_F(Algorithms, OnlyTheGeneticOnesFollowTheDistances) {
  for (const Algorithm blind : {Algorithm::Random, Algorithm::FeedbackRandom})
    EXPECT_EQ(hashes(play(blind, true, 2000)), hashes(play(blind, false, 2000))) << name_of(blind);
  const double by_chance = late_distance(play(Algorithm::Random, true, 20'000));
  for (const Algorithm guided :
       {Algorithm::DynaMosa, Algorithm::SteadyState, Algorithm::MuPlusLambda, Algorithm::Nsga2})
    EXPECT_LT(late_distance(play(guided, true, 20'000, 7)), by_chance / 4) << name_of(guided);
}

TEST_F(Algorithms, FeedbackRandomExtendsOnlyWhatRanNormallyAndRunsNoTestTwice) {
  const Player player = play(Algorithm::FeedbackRandom, true, 1000);
  std::set<std::uint64_t> seen;
  int longest = 0;
  for (const generator::Test& test : player.tests) {
    ASSERT_FALSE(test.empty());
    EXPECT_FALSE(std::any_of(test.begin(), test.end() - 1,
                             [](const Statement& each) { return Player::calls(each, "fail"); }));
    // The receiver comes from an earlier test, which ends before the last call's own number.
    const int own = test.back().input_count < 2 ? 1 : test.back().inputs()[1] == length(test) - 2 ? 2 : 1;
    if (length(test) > own) {
      EXPECT_TRUE(seen.contains(hash_of({test.begin(), test.end() - own})));
    }
    EXPECT_TRUE(seen.insert(hash_of(test)).second);
    longest = std::max(longest, length(test));
  }
  EXPECT_GT(longest, 8);
}

TEST(Techniques, ANamedAlgorithmHasNoExtrasUnlessAskedFor) {
  const Techniques plain = techniques_of({Algorithm::DynaMosa});
  EXPECT_FALSE(plain.fuzzing || plain.block_coverage || plain.object_pool || plain.early_stop);
  EXPECT_TRUE(techniques_of({Algorithm::Nsga2, {"fuzzing"}}).fuzzing);
  EXPECT_TRUE(techniques_of({}).fuzzing);
}

}  // namespace
}  // namespace joulegate::generator
