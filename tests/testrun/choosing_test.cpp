// Which classes to run.
#include <gmock/gmock.h>

#include "testrun/test_selector.hpp"

namespace joulegate::testrun {
namespace {

using ::testing::ElementsAre;

bool selects(const TestSetup& setup, const std::string& name) {
  return TestSelector(setup).select(name).has_value();
}

TEST(TestSelector, HasSurefiresDefaults) {
  for (const char* name : {"FooTest", "a.b.TestFoo", "a.FooTests", "a.FooTestCase"})
    EXPECT_TRUE(selects({}, name)) << name;
  for (const char* name : {"a.FooIT", "a.TestFoo$1", "a.Foo$InnerTest", "Test.Foo"})
    EXPECT_FALSE(selects({}, name)) << name;
}

TEST(TestSelector, ReadsEachFormOfPattern) {
  for (const char* pattern : {"**/*Spec.java", "a/b/Foo????.class", "FooSpec", "a.b.FooSpec", "a/**", "a/",
                              "**/b/*Spec.*", "%regex[a/.*Spec.*]"}) {
    EXPECT_TRUE(selects({.includes = {pattern}}, "a.b.FooSpec")) << pattern;
    EXPECT_FALSE(selects({.includes = {pattern}}, "c.BarTest")) << pattern;
    EXPECT_FALSE(selects({.includes = {"*"}, .excludes = {pattern}}, "a.b.FooSpec")) << pattern;
  }
  EXPECT_THAT(TestSelector({.excludes = {"%regex[(]"}}).unreadable_patterns(), ElementsAre("%regex[(]"));
}

TEST(TestSelector, NarrowsAClassToMethods) {
  const auto selected =
      TestSelector({.includes = {"FooTest#one+two"}, .excludes = {"#three"}}).select("a.FooTest");
  ASSERT_TRUE(selected);
  EXPECT_EQ(selected->included_methods, "one|two");
  EXPECT_EQ(selected->excluded_methods, "three");
}

}  // namespace
}  // namespace joulegate::testrun
