#include "compare/suspects.hpp"

#include <gmock/gmock.h>

#include "compare/counted_change.hpp"
#include "compare/repeated_statements.hpp"

namespace joulegate::compare {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr std::uint64_t million = 1'000'000;

// At 1 J a CPU-second, the default min_increase takes 10 million units.
class CountedPairs : public ::testing::Test {
 protected:
  CountedTest& add(const std::string& method, std::uint64_t base, std::uint64_t head,
                   const std::string& root = "a.FooTest") {
    module.workload.scopes[root] = {EnergyScope::Kind::TestClass, root, "shop", {"a.Foo"}};
    return counted.tests.emplace_back(
        CountedTest{{root, root, method}, {.work = {base}}, {.work = {head}}, {head}, true});
  }

  std::vector<std::string> suspects() const {
    std::vector<std::string> names;
    for (const Suspect& each : find_suspects(counted, module.workload, {limits, 1}))
      names.push_back(each.test.method);
    return names;
  }

  std::vector<RepeatedStatement> statements(std::vector<testrun::Repetition> base,
                                            std::vector<testrun::Repetition> head) {
    counted.tests.clear();
    CountedTest& test = add("all", million, million);
    for (const auto& [counts, repetitions] : {std::pair(&test.base, &base), std::pair(&test.head, &head)}) {
      for (const testrun::Repetition& each : *repetitions) counts->work.statements += each.longest;
      counts->repetitions = std::move(*repetitions);
    }
    return find_repeated_statements(counted, module.workload, limits);
  }

  Limits limits;
  ComparedModule module{{}, CountedTests{.changed_methods = {"a.Foo.all"}, .test_classes = {"a.FooTest"}}};
  CountedTests& counted = *module.counted;
};

TEST_F(CountedPairs, MoreWorkIsSuspectOnlyIfItCouldReachTheFloor) {
  add("small", million, 5 * million);
  EXPECT_THAT(suspects(), IsEmpty());
  add("large", 50 * million, 70 * million);
  add("same", 50 * million, 52 * million);
  add("elsewhere", million, 90 * million).may_differ = false;
  EXPECT_THAT(suspects(), ElementsAre("large", "small"));
}

TEST_F(CountedPairs, AHeavyNeighbourHidesASmallRiseButNoDoubling) {
  add("heavy", 5000 * million, 5000 * million);
  add("rises", 100 * million, 120 * million);
  add("doubles", 20 * million, 50 * million);
  EXPECT_THAT(suspects(), ElementsAre("doubles"));
}

TEST_F(CountedPairs, OneKindOfWorkCanBeSuspectByItself) {
  CountedTest& test = add("flushes", 900 * million, 900 * million);
  test.base.work.system_calls = 100;
  test.head_work.system_calls = 300;
  EXPECT_THAT(suspects(), IsEmpty());
  test.head_work.system_calls = 10'000;
  EXPECT_THAT(suspects(), ElementsAre("flushes"));
}

TEST_F(CountedPairs, CpuTimeIsSetAgainstTheSpeedOfTheMachine) {
  CountedTest& test = add("slow", million, million);
  test.base.cpu_seconds = 0.3;
  test.head.cpu_seconds = 0.7;
  EXPECT_THAT(suspects(), ElementsAre("slow"));
  counted.slowness = 2;
  EXPECT_THAT(suspects(), IsEmpty());
}

TEST_F(CountedPairs, ATestThatNowStartsTheApplicationMayRunItsCodeUncompiled) {
  CountedTest& test = add("first", million, million);
  test.base.cpu_seconds = 0.11;
  test.head.cpu_seconds = 0.3;
  test.base.other_cpu_seconds = test.head.other_cpu_seconds = 15;
  EXPECT_THAT(suspects(), ElementsAre("first"));
  test.base.other_cpu_seconds = 3;
  EXPECT_THAT(suspects(), IsEmpty());
  test.head.cpu_seconds = 0.7;
  EXPECT_THAT(suspects(), ElementsAre("first"));
}

TEST_F(CountedPairs, ANewStreamLockOrThreadIsSuspectWithLessWork) {
  add("stream", 90 * million, 50 * million).new_uses.streams = true;
  add("lock", million, million).new_uses.waits = true;
  EXPECT_THAT(suspects(), IsEmpty());
  counted.tests[0].base.main_bytecodes = 80 * million;
  counted.tests[1].head.cpu_seconds = 0.06;
  add("thread", million, million).new_uses.threads = true;
  EXPECT_THAT(suspects(), ElementsAre("stream", "lock", "thread"));
}

TEST_F(CountedPairs, ADearerSetUpIsTimedWithItsClassesTests) {
  add("", million, 50 * million);
  add("one", million, million);
  add("other", million, million, "a.BarTest");
  EXPECT_THAT(suspects(), ElementsAre("one"));
}

TEST_F(CountedPairs, TestsThatSleepAreTimedLastAndApart) {
  add("sleeps", million, 900 * million).seconds_asleep = 2;
  add("works", million, 20 * million);
  TestRuns runs;
  runs.compared = {module};
  const CountedChange found = read_counts({}, runs, 1);
  ASSERT_EQ(found.batches.size(), 2);
  EXPECT_THAT(found.batches[0].workloads[0].tests, ElementsAre(TestName{"a.FooTest", "a.FooTest", "works"}));
  EXPECT_EQ(found.work->suspects, 2);
}

TEST_F(CountedPairs, OnlyANewLoopOfStatementsCounts) {
  const auto loop = [](const std::string& statement, const std::string& method, int times) {
    return testrun::Repetition{
        statement, {{"a.Dao.find", 3}, {method, 7}, {"a.FooTest.all", 9}}, times, times - 1};
  };
  const std::string pets = "select id from pets where owner = ?";
  const std::vector<RepeatedStatement> found = statements({}, {loop(pets, "a.Foo.all", 10)});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(std::tuple(found[0].method, found[0].line, found[0].times, found[0].is_accepted),
            std::tuple("a.Foo.all", 7, 10, false));

  EXPECT_THAT(statements({}, {loop(pets, "a.Foo.all", 2)}), IsEmpty());
  // More rows and another column; then the same loop in another method.
  EXPECT_THAT(statements({loop(pets, "a.Foo.all", 5)},
                         {loop("SELECT id, age FROM pets WHERE owner = ?", "a.Foo.all", 9)}),
              IsEmpty());
  EXPECT_THAT(statements({loop(pets, "a.Foo.old", 5)}, {loop(pets, "a.Foo.all", 5)}), IsEmpty());
  EXPECT_EQ(statements({loop(pets, "a.Foo.all", 5)},
                       {loop(pets, "a.Foo.all", 5), loop("select id from visits", "a.Foo.all", 5)})
                .size(),
            1);

  testrun::Repetition by_test = loop(pets, "a.Foo.all", 10);
  by_test.frames.insert(by_test.frames.end() - 1, {"java.util.ArrayList.forEach", 1});
  EXPECT_THAT(statements({}, {by_test}), IsEmpty());
  EXPECT_EQ(statements({}, {loop(pets, "a.Foo.unchanged", 10)}).size(), 1);
  counted.resources_differ = true;
  EXPECT_THAT(statements({}, {loop(pets, "a.Foo.unchanged", 10)}), IsEmpty());

  limits.accepted = {{"a.Foo", 1, "There are few owners"}};
  EXPECT_TRUE(statements({}, {loop(pets, "a.Foo.all", 10)}).at(0).is_accepted);
}

}  // namespace
}  // namespace joulegate::compare
