#include "report/html/bars.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/html/text.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

constexpr double longest_bar = 60;  // percent of its cell; the rest is for the label
constexpr std::size_t most_bars = 100;

struct Energy {
  std::string name;
  double base = 0;
  double head = 0;
  std::string remark;
};

std::string bar(const char* side, double share, const std::string& label) {
  return fmt::format("<div class=bar><i class={} style=\"width:{:.1f}%\"></i>{}</div>", side,
                     longest_bar * share, html_text(label));
}

std::string row(const std::string& name, const std::string& cells) {
  return fmt::format("<tr><td class=code>{}</td>{}</tr>\n", html_text(name), cells);
}

std::string chart(const std::string& rows, bool has_new_tests) {
  return fmt::format(
      "<p class=\"aside key\"><i class=base></i>base<i class=head></i>head{}</p>\n<table "
      "class=bars>\n{}</table>\n",
      has_new_tests ? "<i class=new></i>with the new tests" : "", rows);
}

std::string coverage_bar(const char* side, const SuiteRun* run, const std::string& name,
                         CoverageCount ClassCoverage::* kind) {
  if (run == nullptr || !run->coverage || !run->coverage->classes.contains(name)) return "";
  const CoverageCount count = run->coverage->classes.at(name).*kind;
  return count.total == 0 ? "" : bar(side, *count.ratio(), coverage_text(count));
}

std::string energy_chart(std::vector<Energy> all) {
  const auto larger = [](const Energy& each) { return std::max(each.base, each.head); };
  std::erase_if(all, [&](const Energy& each) { return larger(each) <= 0; });
  if (all.empty()) return "";
  std::ranges::stable_sort(all, std::greater{}, larger);
  all.resize(std::min(all.size(), most_bars));
  const double most = larger(all[0]);
  std::string rows;
  for (const Energy& each : all) {
    rows += row(each.name, "<td colspan=2>" + bar("base", each.base / most, joules_text(each.base)) +
                               bar("head", each.head / most, joules_text(each.head) + each.remark) + "</td>");
  }
  return chart(rows, false);
}

}  // namespace

std::string coverage_bars(const Measurement& measurement) {
  if (!measurement.head.coverage || measurement.head.coverage->classes.empty()) return "";
  const SuiteRun* base = measurement.base ? &*measurement.base : nullptr;
  const SuiteRun* generated = measurement.generated ? &*measurement.generated : nullptr;
  std::string rows = "<tr><th>Class</th><th>Lines</th><th>Branches</th></tr>\n";
  for (const auto& [name, counts] : measurement.head.coverage->classes) {
    std::string cells;
    for (const auto kind : {&ClassCoverage::line, &ClassCoverage::branch}) {
      cells += "<td>" + coverage_bar("base", base, name, kind) +
               coverage_bar("head", &measurement.head, name, kind) +
               coverage_bar("new", generated, name, kind) + "</td>";
    }
    rows += row(name, cells);
  }
  return chart(rows, generated != nullptr);
}

std::string test_bars(const Measurement& measurement) {
  std::vector<Energy> tests;
  for (const EnergyChange& part : measurement.parts) {
    if (part.scope.kind != EnergyScope::Kind::TestClass) continue;
    tests.push_back({part.scope.name, part.base_joules, part.base_joules * part.ratio,
                     fmt::format(" ({})", interval_text(part))});
  }
  return energy_chart(tests);
}

std::string method_bars(const Measurement& measurement) {
  std::vector<Energy> methods;
  methods.reserve(measurement.methods.size());
  for (const MethodCost& method : measurement.methods)
    methods.push_back({method.name, method.base_joules, method.head_joules});
  return energy_chart(methods);
}

}  // namespace joulegate::report
