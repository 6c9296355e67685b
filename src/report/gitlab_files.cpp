#include "report/gitlab_files.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "report/key_figures.hpp"
#include "report/printable.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using Attributes = std::vector<std::pair<const char*, std::string>>;

pugi::xml_node append(pugi::xml_node parent, const char* name, const Attributes& attributes = {}) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = printable(value).c_str();
  return node;
}

void append_problem(pugi::xml_node test, const char* kind, const std::string& message) {
  append(test, kind, {{"message", first_line(message)}}).text() =
      join(printable_lines(message), "\n").c_str();
}

pugi::xml_node append_suite(pugi::xml_node suites, const std::string& name) {
  return append(suites, "testsuite", {{"name", name}});
}

void count_cases(pugi::xml_node suite) {
  for (const auto& [name, path] : {std::pair("tests", "testcase"),
                                   {"failures", "*/failure"},
                                   {"errors", "*/error"},
                                   {"skipped", "*/skipped"}})
    suite.append_attribute(name) = suite.select_nodes(path).size();
}

std::string text_of(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

Attributes with_rates(Attributes attributes, CoverageCount line, CoverageCount branch) {
  for (const auto& [name, count] : {std::pair("line-rate", line), {"branch-rate", branch}}) {
    if (const std::optional<double> ratio = count.ratio())
      attributes.emplace_back(name, fmt::format("{:.4f}", *ratio));
  }
  return attributes;
}

}  // namespace

std::string to_junit(const Report& report) {
  pugi::xml_document document;
  const pugi::xml_node suites = document.append_child("testsuites");
  const pugi::xml_node gate = append(
      append_suite(suites, "joulegate"), "testcase",
      {{"classname", "joulegate"}, {"name", report.project.empty() ? "gate" : "gate of " + report.project}});
  if (report.result() != Result::Pass)
    append_problem(gate, report.error ? "error" : "failure", join(report.all_reasons(), "\n"));
  std::map<std::string, pugi::xml_node> by_class;
  for (const TestResult& test :
       report.measurement ? report.measurement->head.tests : std::vector<TestResult>{}) {
    pugi::xml_node& suite = by_class[test.test_class];
    if (suite.empty()) suite = append_suite(suites, test.test_class);
    const pugi::xml_node node =
        append(suite, "testcase",
               {{"classname", test.test_class}, {"name", test.name.empty() ? test.test_class : test.name}});
    if (test.status == TestStatus::Skipped) append(node, "skipped");
    if (test.failed()) append_problem(node, test.flaky ? "flakyFailure" : "failure", test.message);
  }
  for (const pugi::xml_node suite : suites.children()) count_cases(suite);
  return text_of(document);
}

std::string to_cobertura(const Report& report) {
  const Coverage coverage =
      report.measurement ? report.measurement->head.coverage.value_or(Coverage{}) : Coverage{};
  pugi::xml_document document;
  const pugi::xml_node root =
      append(document.root(), "coverage", with_rates({}, coverage.line, coverage.branch));
  const pugi::xml_node classes =
      append(append(append(root, "packages"), "package", {{"name", "changed"}}), "classes");
  for (const auto& [name, counts] : coverage.classes) {
    const fs::path source = report.source_of(name);
    if (source.empty()) continue;
    const pugi::xml_node lines =
        append(append(classes, "class",
                      with_rates({{"name", name}, {"filename", source}}, counts.line, counts.branch)),
               "lines");
    for (const auto& [line, is_covered] : counts.lines)
      append(lines, "line", {{"number", std::to_string(line)}, {"hits", is_covered ? "1" : "0"}});
  }
  return text_of(document);
}

std::string to_open_metrics(const Report& report) {
  std::string text;
  for (const KeyFigure& figure : key_figures(report)) {
    const bool is_energy = figure.name.find("coverage") == std::string::npos;
    const std::string label =
        is_energy ? fmt::format("{{meter=\"{}\"}}", name_of(report.measurement->meter.kind)) : "";
    // GitLab compares them as strings, so more digits would only show noise.
    text += fmt::format("joulegate_{}{} {:.3g}\n", replace_all(figure.name, "-", "_"), label, figure.value);
  }
  return text + "# EOF\n";
}

}  // namespace joulegate::report
