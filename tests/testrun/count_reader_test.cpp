#include "testrun/count_reader.hpp"

#include <gmock/gmock.h>

namespace joulegate::testrun {
namespace {

TEST(CountReader, AStatementLosesItsData) {
  EXPECT_EQ(without_literals("SELECT p1_0.id\n  FROM pets p1_0 WHERE name = 'O''Hara' AND age > 1.5e3 "),
            "SELECT p1_0.id FROM pets p1_0 WHERE name = ? AND age > ?");
  EXPECT_EQ(without_literals("id in (1, 2,3)"), without_literals("id in (?)"));
  EXPECT_EQ(without_literals("password = 'cut sho"), "password = ?");
}

TEST(CountReader, AStatementRepeatsOnlyFromOnePlaceWithinOneCall) {
  CountReader reader;
  const auto run = [&](const char* moment, const char* sql, const char* line) {
    reader.read({{"sql", moment, sql, "a.Foo", "lambda$all$0", line}});
  };
  for (const char* sql : {"select 1", "select 2", "select 3"}) run("10", sql, "5");
  run("20", "select 1", "5");
  for (const char* moment : {"30", "40", "50"}) run(moment, "select 1", "6");
  reader.read({{"work", "a.FooTest", "a.FooTest", "all"}});
  const TestCounts counts = reader.take().tests.at({"a.FooTest", "a.FooTest", "all"});
  EXPECT_EQ(counts.work.statements, 7);
  ASSERT_EQ(counts.repetitions.size(), 1);
  EXPECT_EQ(counts.repetitions[0].frames, (std::vector<Frame>{{"a.Foo.all", 5}}));
  EXPECT_EQ(std::pair(counts.repetitions[0].longest, counts.repetitions[0].repeats), std::pair(3, 2));
}

}  // namespace
}  // namespace joulegate::testrun
