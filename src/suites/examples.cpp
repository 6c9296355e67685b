#include "suites/examples.hpp"

#include <algorithm>
#include <ranges>

#include "generator/junit/suite_file.hpp"
#include "suites/deletions.hpp"
#include "support/text.hpp"

namespace joulegate::suites {
namespace {

constexpr std::size_t most_examples = 3, most_example_lines = 25;

struct RatedTest {
  report::ExampleTest test;
  int merit = 0;
  int rank_in_class = 0;
};

// From its signature on, without the indent of the class.
std::vector<std::string> lines_of_test(const generator::SuiteMember& member) {
  std::vector<std::string> lines = split(replace_all(member.text, "\r", ""), '\n');
  const auto signature = std::ranges::find_if(lines, [&](const std::string& line) {
    return line.find(" " + member.name + "(") != std::string::npos;
  });
  lines.erase(lines.begin(), signature);
  const std::size_t indent = lines.empty() ? 0 : lines[0].find_first_not_of(" \t");
  for (std::string& line : lines) line.erase(0, std::min(indent, line.find_first_not_of(" \t")));
  return lines;
}

// A short test that checks what a changed method gives for an ordinary input.
int merit_of(const std::string& code, std::size_t lines, const std::vector<MethodChange>& changed) {
  const auto has = [&](const std::string& text) { return code.find(text) != std::string::npos; };
  const bool calls_change =
      std::ranges::any_of(changed, [&](const MethodChange& method) { return has("." + method.name + "("); });
  const bool checks_value = has("assertEquals(") || has(".isEqualTo(") || has("verify(") || has(".contains");
  const bool is_corner = has("Exception") || has("null");
  return (calls_change ? 40 : 0) + (checks_value ? 20 : 0) - (is_corner ? 15 : 0) -
         std::abs(static_cast<int>(lines) - 7);
}

std::vector<RatedTest> rate_new_tests(const FileEdit& edit, const std::vector<ClassChange>& changes) {
  const std::optional<std::string> added =
      tests_beyond(edit.new_content.value_or(""), member_names(edit.old_content));
  if (!added) return {};
  const generator::SuiteFile suite = generator::read_suite(*added);
  const auto change = std::ranges::find_if(
      changes, [&](const ClassChange& each) { return ("." + each.name).ends_with("." + suite.subject()); });
  const std::vector<MethodChange> methods =
      change == changes.end() ? std::vector<MethodChange>{} : change->methods;
  std::vector<RatedTest> tests;
  for (const generator::SuiteMember& member : suite.members) {
    const std::vector<std::string> lines = lines_of_test(member);
    const std::string code = join(lines, "\n");
    if (!lines.empty() && lines.size() <= most_example_lines)
      tests.push_back({{edit.path.stem(), code}, merit_of(code, lines.size(), methods)});
  }
  std::ranges::stable_sort(tests, std::greater{}, &RatedTest::merit);
  for (int rank = 0; RatedTest & test : tests) test.rank_in_class = rank++;
  return tests;
}

}  // namespace

std::vector<report::ExampleTest> best_new_tests(const std::vector<FileEdit>& edits,
                                                const std::vector<ClassChange>& changes) {
  constexpr int cost_of_a_repeated_class = 10;
  std::vector<RatedTest> all;
  for (const FileEdit& edit : edits)
    std::ranges::move(rate_new_tests(edit, changes), std::back_inserter(all));
  std::ranges::stable_sort(all, std::greater{}, [](const RatedTest& each) {
    return each.merit - cost_of_a_repeated_class * each.rank_in_class;
  });
  std::vector<report::ExampleTest> best;
  for (RatedTest& each : all | std::views::take(most_examples)) best.push_back(std::move(each.test));
  std::ranges::stable_sort(best, {}, &report::ExampleTest::suite);
  return best;
}

}  // namespace joulegate::suites
