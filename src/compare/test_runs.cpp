#include "compare/test_runs.hpp"

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "coverage/counts.hpp"
#include "energy/tally.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {
namespace {

HeadFindings findings_of(RunContext& context, const RunTotal& head, const std::vector<Affected>& affected) {
  HeadFindings found{testrun::failing_classes(head.tests)};
  for (std::size_t index = 0; head.coverage && index < affected.size(); ++index) {
    std::vector<std::string> own = affected[index].changed_classes;
    std::erase_if(own, [&](const std::string& name) {
      return !fs::exists(affected[index].module->classes / (bytecode::slashed(name) + ".class"));
    });
    for (auto& [name, lines] : coverage::covered_lines(context, head.coverage->at(index), own)) {
      found.covered_lines[{affected[index].module->id, name}] = std::move(lines);
    }
  }
  return found;
}

}  // namespace

void RunTotal::add(const ModuleRun& part) {
  append(tests, part.tests);
  joules = joules && part.joules ? std::optional(*joules + *part.joules) : std::nullopt;
  source = std::max(source, part.source);
  reused_tests += part.reused_tests;
  if (!part.coverage) coverage.reset();
  if (coverage) coverage->push_back(*part.coverage);
}

TestRuns run_tests(RunContext& context, const MeasureRequest& request) {
  const energy::Tally tally(context.meter);
  const std::vector<Affected> affected = affected_modules(request.head, request.touched);
  TestRuns runs{.is_same_code = request.base && std::ranges::none_of(affected, &Affected::code_differs)};
  RunTotal base;
  EditFinder edit_finder(request);
  for (const Affected& each : affected) {
    const Clock::time_point start = Clock::now();
    ModuleSides sides = run_both_sides(context, request, each, runs.time, edit_finder);
    runs.time.on_base += sides.time_on_base;
    runs.time.on_head += Clock::now() - start - sides.time_on_base;
    runs.head.add(sides.head);
    append(runs.unmeasured, sides.head_tests.unmeasured());
    append(runs.turned_off, sides.head_tests.turned_off());
    append(runs.stalls, sides.stalls);
    append(runs.lost_tests, sides.lost_tests);
    runs.head_modules.push_back(std::move(sides.head_tests));
    if (sides.base) base.add(*sides.base);
    if (!sides.base) runs.new_module = each.module->id;
    if (sides.compared && !sides.compared->workload.tests.empty() && context.settings.test_command.empty())
      runs.compared.push_back(std::move(*sides.compared));
  }
  if (request.base && runs.new_module.empty()) runs.base = std::move(base);
  if (runs.stalls.empty()) runs.findings = findings_of(context, runs.head, affected);
  runs.cost = tally.so_far();
  return runs;
}

TestRuns run_new_suites(RunContext& context, TestRuns runs, const std::vector<NewSuite>& suites) {
  runs.generated.reset();
  if (suites.empty()) return runs;
  const energy::Tally tally(context.meter);
  const Clock::time_point start = Clock::now();
  context.restart_clock(runs.time.on_head);
  context.tell("running the new suites");
  RunTotal total;
  for (ModuleTests& tests : runs.head_modules) total.add(tests.run_new_suites(suites));
  runs.generated = std::move(total);
  runs.time.on_head += Clock::now() - start;
  runs.cost += tally.so_far();
  return runs;
}

}  // namespace joulegate::compare
