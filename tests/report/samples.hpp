// Reports for the tests of each format.
#pragma once

#include <rapidcheck.h>

#include "report/report.hpp"
#include "support/text.hpp"

namespace joulegate::report {

inline Report failed_check() {
  const auto run = [](std::size_t tests, double joules, int covered) {
    return SuiteRun{std::vector<TestResult>(tests), joules, Coverage{{covered, 100}, {covered / 2, 100}}};
  };
  return {.verdict = {.reasons = {"Energy rose."}, .behaviour_changes = {{"a.Foo", "totalIs27", "27", "30"}}},
          .changes = {{ClassChange{.name = "a.Foo", .source = "src/a/Foo.java"}}},
          .budget = Budget{Budget::Unit::Joules, 200},
          .meter = MeterInfo{MeterKind::Estimate, "4 W a core"},
          .generation =
              GenerationResult{{{"a.Foo", 0, ClassStatus::Generated, "covered", 12, 81234, 4.2}}, 4.2, 2.1},
          .measurement = Measurement{.meter = {MeterKind::Estimate, "4 W a core"},
                                     .head = run(5, 14.1, 70),
                                     .base = run(4, 11, 72),
                                     .generated = run(12, 0.3, 88),
                                     .change = EnergyChange{1.9, 1.7, 2.1, 6, Outcome::Over, 4, 2},
                                     .methods = {{"a.Foo.total", "src/a/Foo.java", 52, 0.5, 2.25}}},
          .patch = {"diff", 1, "git apply 'my reports/tests.patch'"}};
}

// With `text` wherever the user's code has a say.
inline Report report_quoting(const std::string& text) {
  Report report = failed_check();
  report.verdict = {.reasons = {text, text}, .behaviour_changes = {{"a.Foo", "test", text, "x"}}};
  report.notes = report.warnings = {text};
  report.project = text;
  report.changes = {{ClassChange{.name = text, .source = text}}};
  ClassResult& result = report.generation->classes[0];
  result.name = result.reason = text;
  result.differences = {{text, text, text}};
  result.search_cpu_seconds = 2;
  result.curve = {{1, 0.5}, {2, 1}};
  Measurement& measurement = *report.measurement;
  measurement.head.tests[0] = {"", text, text, TestStatus::Failed, text};
  measurement.head.coverage->classes[text] = {{1, 2}, {0, 0}, {{3, true}, {4, false}}};
  measurement.methods = {{text, text, 52, 0.5, 2.25}};
  report.uncovered = {{text, 3, 4}};
  report.patch.examples = {{text, text}};
  measurement.stacks = {{{text}, 0.5, 2.25}};
  measurement.parts = {{1.9, 1.7, 2.1, 6, Outcome::Over, 4, 2, false, {EnergyScope::Kind::TestClass, text}}};
  return report;
}

inline rc::Gen<std::string> awkward_text() {
  const auto piece =
      rc::gen::oneOf(rc::gen::arbitrary<std::string>(),
                     rc::gen::element<std::string>("\n", "\r", "::error::", "##[", "\x1b[2J", " ", "/close",
                                                   "```", "<script>", "]]>", "\""));
  return rc::gen::map(rc::gen::container<std::vector<std::string>>(piece),
                      [](const std::vector<std::string>& pieces) { return join(pieces, ""); });
}

}  // namespace joulegate::report
