#include "compare/measure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/affected.hpp"
#include "compare/energy_caps.hpp"
#include "compare/module_sides.hpp"
#include "compare/sides.hpp"
#include "compare/stalls.hpp"
#include "coverage/counts.hpp"

namespace joulegate::compare {
namespace {

// A SuiteRun, summed over modules, whose coverage is still to be counted.
struct Total {
  SuiteRun run{.joules = 0.0};
  std::optional<testrun::CoverageData> coverage = testrun::CoverageData{};

  void add(const ModuleRun& part) {
    run.tests.insert(run.tests.end(), part.tests.begin(), part.tests.end());
    run.joules = run.joules && part.joules ? std::optional(*run.joules + *part.joules) : std::nullopt;
    if (!part.coverage) coverage.reset();
    if (coverage) coverage->push_back(*part.coverage);
  }
};

class Measuring {
 public:
  Measuring(const MeasureRequest& request, energy::Meter& meter, const Progress& progress)
      : request_(request),
        context_(request, meter, progress),
        affected_(affected_modules(request.head, request.touched)) {}

  Measurement run(const SuiteSource& source) {
    const auto [head, base] = run_modules();
    // Code that hangs will be changed again, and a search would spend its budget waiting for it.
    const Generated made = result_.stalls.empty() ? ask_for_suites(source, head) : Generated{};
    const std::optional<Total> generated =
        made.suites.empty() ? std::nullopt : std::optional(run_new(made.suites));
    context_.deadline -= spent_on_base_;
    result_.is_same_code = request_.base && std::ranges::none_of(affected_, &Affected::code_differs);
    const std::optional<double> command_joules = try_command();
    if (result_.stalls.empty())
      measure_caps(context_, request_, head_joules_, command_ ? &*command_ : nullptr, result_);
    const std::optional<EnergyChange> of_command = compare_sides(made.calls);

    const auto coverage = count_all({head.coverage, base ? base->coverage : std::nullopt,
                                     generated ? generated->coverage : std::nullopt});
    result_.head = {head.run.tests, head.run.joules, coverage[0]};
    if (base) result_.base = {base->run.tests, base->run.joules, coverage[1]};
    if (generated) result_.generated = {generated->run.tests, generated->run.joules, coverage[2]};
    if (command_) take_totals_from_command(command_joules, of_command);
    result_.meter = context_.meter.info();
    result_.warnings = context_.warnings();
    return result_;
  }

 private:
  // Head and the base. The modules that both have are still compared if the base lacks another.
  std::pair<Total, std::optional<Total>> run_modules() {
    const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    Total head;
    Total base;
    for (const Affected& each : affected_) {
      ModuleSides sides = run_both_sides(context_, request_, each, spent_on_base_);
      head.add(sides.head);
      head_joules_[each.module->id] = sides.head.joules;
      append(result_.unmeasured, sides.head_tests.unmeasured());
      append(result_.turned_off, sides.head_tests.turned_off());
      append(result_.stalls, sides.stalls);
      append(result_.lost_tests, sides.lost_tests);
      head_.push_back(std::move(sides.head_tests));
      if (sides.base) base.add(*sides.base);
      if (!sides.base) new_module_ = each.module->id;
      if (sides.workload && !sides.workload->tests.empty() && context_.settings.test_command.empty())
        workloads_.push_back(std::move(*sides.workload));
    }
    return {head, request_.base && new_module_.empty() ? std::optional(base) : std::nullopt};
  }

  // Returns head's joules.
  std::optional<double> try_command() {
    if (context_.settings.test_command.empty() || !context_.settings.wants_joules) return std::nullopt;
    command_.emplace(context_, request_);
    if (request_.base && !result_.is_same_code) command_->warm_up_base();
    const std::optional<double> joules = command_->run_on_head();
    if (command_->stall()) result_.stalls.push_back(*command_->stall());
    return joules;
  }

  Generated ask_for_suites(const SuiteSource& source, const Total& head) {
    if (!source) return {};
    const Clock::time_point start = Clock::now();
    HeadFindings found{testrun::failing_classes(head.run.tests)};
    for (std::size_t index = 0; head.coverage && index < affected_.size(); ++index) {
      for (auto& [name, lines] :
           coverage::covered_lines(context_, head.coverage->at(index), affected_[index].changed_classes)) {
        found.covered_lines[{affected_[index].module->id, name}] = std::move(lines);
      }
    }
    Generated made = source(found);
    context_.deadline += Clock::now() - start;
    return made;
  }

  Total run_new(const std::vector<NewSuite>& suites) {
    context_.tell("running the new suites");
    Total total;
    for (ModuleTests& tests : head_) total.add(tests.run_new_suites(suites));
    return total;
  }

  // Head, the base, and head with the new suites. What test_command covers is unknown.
  std::vector<std::optional<Coverage>> count_all(
      const std::vector<std::optional<testrun::CoverageData>>& runs) {
    if (command_) return std::vector<std::optional<Coverage>>(runs.size());
    context_.tell("counting coverage");
    coverage::LinesByClass changed;
    for (const TouchedModule& module : request_.touched)
      changed.insert(module.changed_lines.begin(), module.changed_lines.end());
    std::vector<std::optional<Coverage>> counts = coverage::count_coverage(context_, runs, changed);
    // The base has other lines.
    if (counts[1])
      counts[1] = {.line = counts[1]->line, .branch = counts[1]->branch, .classes = counts[1]->classes};
    return counts;
  }

  void take_totals_from_command(std::optional<double> first_run, const std::optional<EnergyChange>& change) {
    result_.head.joules = change ? change->base_joules * change->ratio : first_run;
    if (result_.base) result_.base->joules = change ? std::optional(change->base_joules) : std::nullopt;
  }

  // Returns the change of test_command, if it has one.
  std::optional<EnergyChange> compare_sides(const std::vector<ClassCalls>& calls) {
    Sides sides(context_, request_, result_);
    std::optional<EnergyChange> of_command;
    // After a stall the gate fails anyway, and each further run would wait for it again.
    const auto goes_on = [&] { return request_.base && result_.stalls.empty(); };
    if (goes_on() && command_ && !result_.is_same_code) of_command = sides.compare_command(*command_);
    if (goes_on()) sides.compare_tests(std::move(workloads_));
    if (goes_on()) sides.compare_calls(calls);
    sides.explain(why_nothing_ran());
    if (result_.change && !new_module_.empty())
      context_.warn(
          fmt::format("The base has no module {}, so there are no totals for the base.", new_module_));
    return of_command;
  }

  std::string why_nothing_ran() const {
    if (!request_.base) return "the base cannot be built";
    if (!result_.stalls.empty()) return stall_fault;
    if (!new_module_.empty()) return "the base has no module " + new_module_;
    if (result_.is_same_code) return "no class, resource or dependency differs from the base";
    if (context_.is_out_of_time()) return testrun::out_of_time;
    return "no test that passes on the base, and no generated call, reaches the changed code";
  }

  const MeasureRequest& request_;
  RunContext context_;
  const std::vector<Affected> affected_;
  std::vector<ModuleTests> head_;  // one for each of `affected_`
  std::vector<Workload> workloads_;
  std::map<std::string, std::optional<double>> head_joules_;  // by module
  std::optional<TestCommand> command_;
  std::string new_module_;
  Clock::duration spent_on_base_{};
  Measurement result_;
};

}  // namespace

Measurement measure_change(const MeasureRequest& request, const SuiteSource& new_suites, energy::Meter& meter,
                           const Progress& progress) {
  return Measuring(request, meter, progress).run(new_suites);
}

}  // namespace joulegate::compare
