#include <gmock/gmock.h>

#include "report/html/page.hpp"
#include "report/samples.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;

TEST(ReportHtml, HasEveryChartAndNeedsNoNetwork) {
  const std::string page = to_html(report_quoting("name"));
  for (const char* title :
       {"Coverage by changed class", "By test class", "By method", "Call stacks", "Each search"})
    EXPECT_THAT(page, HasSubstr(std::string("<h2>") + title));
  EXPECT_THAT(page, Not(ContainsRegex("<script|<link|src=|url\\(|https?:|nan|inf[^o]")));
}

TEST(ReportHtml, TextFromCodeMakesNoElementOrAttribute) {
  EXPECT_THAT(to_html(report_quoting("<script>\" onclick='x'\n</pre><script>")),
              AllOf(HasSubstr("&#60;script&#62;"), Not(HasSubstr("<script")), Not(HasSubstr("\" onclick"))));
}

TEST(ReportHtml, AnErrorHasAPageWithoutCharts) {
  EXPECT_THAT(to_html({.error = "no JDK"}), AllOf(HasSubstr("<p>no JDK</p>"), Not(HasSubstr("<h2>"))));
}

}  // namespace
}  // namespace joulegate::report
