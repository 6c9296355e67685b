#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "helpers/git_checkout.hpp"
#include "report/folder.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/samples.hpp"
#include "report/terminal.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

TEST(ReportJson, HasTheDocumentedFields) {
  const Json json = Json::parse(to_json(failed_check())).flatten();
  const Json expected = R"({"format": 1, "verdict": "fail", "reasons": ["Energy rose."],
    "meter": {"kind": "estimate"}, "generation": {"joules": 4.2, "cpu_seconds": 2.1},
    "classes": [{"name": "a.Foo", "status": "generated", "reason": "covered", "tests": 12,
                 "evaluations": 81234, "joules": 4.2}],
    "behaviour_changes": [{"class": "a.Foo", "test": "totalIs27", "was": "27", "now": "30", "fails_gate": true}],
    "coverage": {"base": {"line": 0.72, "branch": 0.36}, "head": {"line": 0.7, "branch": 0.35},
                 "head_with_generated": {"line": 0.88, "branch": 0.44}},
    "energy": {"base_joules": 11.0, "head_joules": 14.1, "generated_joules": 0.3,
               "change": {"ratio": 1.9, "low": 1.7, "high": 2.1, "pairs": 6, "outcome": "over"}}})"_json
                            .flatten();
  for (const auto& [pointer, value] : expected.items())
    EXPECT_EQ(json.value(pointer, Json()), value) << pointer;
}

TEST(ReportJson, LeavesOutWhatDoesNotApply) {
  EXPECT_EQ(Json::parse(to_json({.error = "no JDK"})),
            R"({"format": 1, "verdict": "error", "reasons": ["no JDK"], "energy":
                {"judged": false, "not_compared": "Energy was not compared: the job could not finish."}})"_json);
}

TEST(ReportMarkdown, SetsBaseAgainstHeadAndCallsAnEstimateOne) {
  const std::string text = to_markdown(failed_check());
  for (const char* part : {"joulegate: failed", "| `Foo` | `totalIs27` | `27` | `30` |",
                           "| Line coverage | 72.0% | 70.0% | -2.0 points | 88.0% |",
                           "| Energy of one run, estimated | 11.0 J | 14.1 J | +3.10 J | +300 mJ |",
                           "changed by +90% (2.00 J to 3.80 J), which is over the limit of +20%",
                           "git apply 'my reports/tests.patch'", "estimated, not measured: 4 W a core."})
    EXPECT_THAT(text, HasSubstr(part));
}

TEST(ReportMarkdown, GivesVerdictAndReasonFirstAndFoldsTheDetails) {
  const std::string text = to_markdown(failed_check());
  EXPECT_THAT(text, StartsWith("❌ **joulegate: failed.** Energy rose.\n"));
  EXPECT_THAT(text, HasSubstr("<details><summary>Generated tests by class</summary>"));
}

RC_GTEST_PROP(ReportMarkdown, NoLineIsAQuickAction, ()) {
  for (const std::string& line : split(to_markdown(report_quoting(*awkward_text())), '\n'))
    RC_ASSERT(!line.starts_with('/'));
}

TEST(ReportMarkdown, WithoutABaseHasNoDeltaColumns) {
  Report report = failed_check();
  report.measurement->base.reset();
  EXPECT_THAT(to_markdown(report), HasSubstr("|  | Head | With new tests |"));
}

TEST(ReportMarkdown, TextFromCodeMakesNoMarkup) {
  const std::string text = to_markdown(report_quoting("<b> @team [a](b) `c` |\n```"));
  EXPECT_THAT(text, HasSubstr("** \\<b\\> @&#8203;team \\[a\\](b) \\`c\\` \\|\n\n````\n```\n````\n"));
  EXPECT_THAT(text, HasSubstr("| ```` <b> @team [a](b) `c` \\| ``` ```` |"));
}

TEST(ReportMarkdown, FitsInACommentHoweverMuchFailed) {
  Report report;
  report.verdict.reasons.assign(500, std::string(900, '*'));
  const std::string text = to_markdown(report);
  EXPECT_LE(text.size(), most_markdown_bytes);
  EXPECT_THAT(text, HasSubstr("report.json has 479 more."));
}

RC_GTEST_PROP(Report, AnyTextLeavesValidJsonAndAnInertLog, ()) {
  const Report report = report_quoting(*awkward_text());
  RC_ASSERT(Json::accept(to_json(report)));
  for (const std::string& line : split(to_terminal(report, false), '\n')) {
    RC_ASSERT(!trim(line).starts_with("::"));
    RC_ASSERT(line.find("##[") == std::string::npos);
    RC_ASSERT(line.find_first_of("\x1b\r") == std::string::npos);
  }
}

TEST(ReportWords, RoundingNeverClaimsAllOrNothing) {
  EXPECT_EQ(percent_text(0.99999), "99.9%");
  EXPECT_EQ(percent_text(0.00001), "0.1%");
  EXPECT_EQ(joules_text(0.99996), "1.00 J");
  EXPECT_EQ(joules_text(999.7), "1.00 kJ");
}

TEST(ReportFolder, HidesItselfFromGit) {
  const joulegate::testing::GitCheckout checkout;
  write_folder(failed_check(), checkout.root() / ".joulegate/report");
  EXPECT_THAT(joulegate::testing::read_files(checkout.root() / ".joulegate/report"),
              ElementsAre(Key("cobertura.xml"), Key("junit.xml"), Key("metrics.txt"), Key("report.html"),
                          Key("report.json"), Key("report.md"), Pair("tests.patch", "diff")));
  EXPECT_EQ(checkout.git({"status", "--porcelain"}), "");
}

}  // namespace
}  // namespace joulegate::report
