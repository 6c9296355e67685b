#include <gmock/gmock.h>

#include "report/coverage_sections.hpp"
#include "report/html/page.hpp"
#include "report/markdown.hpp"
#include "report/samples.hpp"
#include "report/terminal.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;

TEST(Comment, SaysTimesAboveTwiceAsMuch) {
  EXPECT_EQ(ratio_text(2), "+100%");
  EXPECT_EQ(ratio_text(2.46), "2.5 times");
  EXPECT_EQ(changed_text(42.46), "rose to 42 times as much");
  EXPECT_EQ(interval_text({.ratio = 42, .low = 18.9, .high = 95.5}), "19 to 96 times");
  EXPECT_EQ(interval_text({.ratio = 1.9, .low = 1.7, .high = 2.1}), "+70% to 2.1 times");
}

TEST(Comment, NamesNoGrowthForWorkThatJumpsUpAndDown) {
  CostlyCall call{.grown = "the number of pets"};
  call.curve = {{256, 6707, 24037}, {512, 24569, 3093}, {1024, 2869, 142963}};
  call.head_degree = 1.29;
  EXPECT_EQ(growth_text(call), "uneven on both sides");
  call.curve = {{128, 9000, 9000}, {256, 3000, 24037}, {512, 2900, 60000}, {1024, 2869, 142963}};
  EXPECT_EQ(growth_text(call), "constant on base, linear on head");
}

TEST(Comment, ShowsTheNamesOfItsFirstLineAsCode) {
  Report report = failed_check();
  report.verdict.reasons = {"`Cart$Line.<init>` makes `CartTest` 42 times as costly."};
  EXPECT_THAT(to_markdown(report), HasSubstr("** `Cart$Line.<init>` makes `CartTest` 42 times as costly.\n"));
  EXPECT_THAT(to_html(report), HasSubstr("<code>Cart$Line.&#60;init&#62;</code> makes"));
}

TEST(Comment, PutsEachStatementOfADifferingInputOnItsOwnLine) {
  Report report = failed_check();
  report.generation->classes[0].differences = {{"Foo foo = new Foo();\nfoo.total();",
                                                "a rather long text that is the same on both sides but 27",
                                                "a rather long text that is the same on both sides but 30"}};
  EXPECT_THAT(to_markdown(report),
              HasSubstr("| `Foo foo = new Foo();`<br>`foo.total();` | `... 27` | `... 30` |"));
  EXPECT_THAT(to_terminal(report, false),
              HasSubstr("  Foo foo = new Foo();\n  foo.total();          ... 27  ... 30\n"));
}

TEST(UncoveredLines, AreExactlyTheMissedOnesInTheFewestRanges) {
  EXPECT_TRUE(rc::check([] {
    Report report = failed_check();
    Coverage& coverage = *report.measurement->head.coverage;
    std::size_t starts = 0;
    bool was_missed = false;
    for (int line = 1; line < 30; ++line) {
      if (*rc::gen::arbitrary<bool>()) continue;  // it has no code
      const bool is_missed = *rc::gen::arbitrary<bool>();
      coverage.classes["a.Foo"].lines[line] = !is_missed;
      if (is_missed) coverage.missed_lines["a.Foo"].push_back(line);
      starts += is_missed && !was_missed ? 1 : 0;
      was_missed = is_missed;
    }
    const std::vector<UncoveredLines> ranges = find_uncovered_lines(report);
    RC_ASSERT(ranges.size() == starts);
    for (const auto& [line, has_run] : coverage.classes["a.Foo"].lines) {
      const auto holds = [at = line](const UncoveredLines& range) {
        return range.first <= at && at <= range.last;
      };
      RC_ASSERT(std::ranges::any_of(ranges, holds) != has_run);
    }
  }));
}

TEST(UncoveredLines, LinkOnlyIntoTheCommit) {
  const SourceLinks links{"https://forge.invalid/a/b/-/blob/1", "-"};
  EXPECT_EQ(links.to("src/a (1)/Ü.java", 3, 5), links.root + "/src/a%20%281%29/%C3%9C.java#L3-5");
  EXPECT_EQ(links.to("../../other/A.java", 3, 3), "");
}

TEST(FlameGraph, IsOneGraphInWhichWhatIsGoneShowsToo) {
  Report report = failed_check();
  report.measurement->stacks = {{{"a.Foo.old"}, 1, 0}, {{"a.Foo.fresh"}, 0, 3}};
  EXPECT_THAT(to_html(report), AllOf(ContainsRegex("width:25.000%[^\n]*a.Foo.old: 1.00 J to 0 J"),
                                     ContainsRegex("width:75.000%[^\n]*a.Foo.fresh: 0 J to 3.00 J")));
}

}  // namespace
}  // namespace joulegate::report
