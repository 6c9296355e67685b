#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "nightly/batches.hpp"
#include "nightly/shards.hpp"
#include "support/error.hpp"

namespace joulegate::nightly {
namespace {

using ::testing::ElementsAre;

TEST(Shards, AreWrittenAsPartOfAWhole) {
  EXPECT_EQ(parse_shard("2/4").index, 2);
  EXPECT_EQ(parse_shard("2/4").count, 4);
  for (const char* wrong : {"", "0/4", "5/4", "2", "2/", "/4", "1/4x", "-1/4", "1/257", "1/99999999999"})
    EXPECT_THROW(parse_shard(wrong), UsageError) << wrong;
}

RC_GTEST_PROP(Shards, HoldEveryClassOnceAndDifferByNoMoreThanOneClass, ()) {
  const auto costs = *rc::gen::container<std::map<std::string, int>>(rc::gen::arbitrary<std::string>(),
                                                                     rc::gen::inRange(1, 500));
  const int count = *rc::gen::inRange(1, 9);
  const Split split = split_by_cost(costs, count);
  std::vector<int> loads(count);
  int dearest = 0;
  for (const auto& [name, cost] : costs) {
    loads.at(split.shard_of.at(name) - 1) += cost;
    dearest = std::max(dearest, cost);
  }
  RC_ASSERT(std::ranges::max(loads) - std::ranges::min(loads) <= dearest);
  RC_ASSERT(split.digest != split_by_cost(costs, count + 1).digest);
}

TEST(Batches, HoldOneModuleEachAndLeaveOutWhatComesLast) {
  const std::vector<Wish> wishes = {{0, 3}, {1, 3}, {0, 3}, {0, 3}, {0, 3}};
  const std::vector<Batch> batches =
      make_batches(wishes, {.budget = 16, .overhead = 1, .most_amount = INFINITY, .most_wishes = 2});
  ASSERT_EQ(batches.size(), 3U);
  EXPECT_THAT(batches[0].wishes, ElementsAre(0, 2));
  EXPECT_THAT(batches[1].wishes, ElementsAre(1));
  EXPECT_THAT(batches[2].wishes, ElementsAre(3));
}

TEST(Batches, EndOnceTheyWouldTakeLong) {
  const std::vector<Wish> wishes = {{0, 1, 80}, {0, 1, 10}, {0, 1, 10}};
  const std::vector<Batch> batches =
      make_batches(wishes, {.budget = 100, .most_amount = 50, .most_wishes = 10});
  ASSERT_EQ(batches.size(), 2U);
  EXPECT_THAT(batches[1].wishes, ElementsAre(1, 2));
}

}  // namespace
}  // namespace joulegate::nightly
