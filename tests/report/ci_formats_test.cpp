#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <pugixml.hpp>

#include "report/gitlab_files.hpp"
#include "report/samples.hpp"
#include "report/workflow.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;

std::string query(const std::string& xml, const char* path) {
  pugi::xml_document document;
  return document.load_string(xml.c_str()) ? pugi::xpath_query(path).evaluate_string(document) : "no XML";
}

TEST(Annotations, MarkTheGuiltyLineAndOnlyWarnWhereTheGateInforms) {
  Report report = failed_check();
  EXPECT_THAT(
      split(to_annotations(report), '\n'),
      ElementsAre("::error title=joulegate::Energy rose.",
                  StartsWith("::error file=src/a/Foo.java,line=52,title=More energy::Foo.total takes 2.25 J"),
                  "::error file=src/a/Foo.java,title=Behaviour change::totalIs27 was 27, and is now 30."));
  report.informational = true;
  EXPECT_THAT(split(to_annotations(report), '\n'), Each(StartsWith("::warning ")));
}

TEST(Annotations, EscapeWhatWouldEndAProperty) {
  EXPECT_THAT(to_annotations(report_quoting("a,b::c%0A")), HasSubstr("file=a%2Cb%3A%3Ac%250A,line=52"));
}

RC_GTEST_PROP(Annotations, AnyTextAddsNoCommand, ()) {
  const std::vector<std::string> lines = split(to_annotations(report_quoting(*awkward_text())), '\n');
  RC_ASSERT(lines.size() <= 4U);
  for (const std::string& line : lines) {
    RC_ASSERT(line.starts_with(&line == &lines.back() ? "::notice " : "::error "));
    RC_ASSERT(line.find('\r') == std::string::npos);
    RC_ASSERT(line.find("##[") == std::string::npos);
  }
}

TEST(StepOutputs, HoldTheVerdictAndTheDeltas) {
  EXPECT_THAT(split(to_step_outputs(failed_check(), "/out"), '\n'),
              IsSupersetOf({"verdict=fail", "report-dir=/out", "meter=estimate", "head-joules=14.1000",
                            "energy-ratio=1.9000", "delta-joules=1.8000", "line-coverage-delta=-2.0000"}));
}

TEST(GitLabFiles, HoldTestsLinesAndFigures) {
  const Report report = report_quoting("<a&b>");
  EXPECT_EQ(query(to_junit(report), "count(//testcase)"), "6");
  EXPECT_EQ(query(to_junit(report), "//testcase[@classname='joulegate']/failure/@message"), "<a&b>");
  EXPECT_EQ(query(to_junit(report), "sum(//testsuite/@failures)"), "2");
  EXPECT_EQ(query(to_cobertura(report), "//class[@filename='<a&b>']//line[@hits=0]/@number"), "4");
  EXPECT_THAT(to_open_metrics(report),
              AllOf(HasSubstr("joulegate_head_joules{meter=\"estimate\"} 14.1\n"), EndsWith("# EOF\n")));
}

RC_GTEST_PROP(GitLabFiles, AnyTextLeavesXmlWithoutControlCharacters, ()) {
  const Report report = report_quoting(*awkward_text());
  RC_ASSERT(query(to_junit(report), "count(//testcase)") == "6");
  for (const unsigned char byte : to_junit(report) + to_cobertura(report))
    RC_ASSERT(byte >= ' ' || byte == '\n');
}

}  // namespace
}  // namespace joulegate::report
