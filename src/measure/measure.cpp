#include "measure/measure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/affected.hpp"
#include "measure/energy_caps.hpp"
#include "measure/sides.hpp"

namespace joulegate::measure {
namespace {

// A SuiteRun, summed over modules, whose coverage is still to be counted.
struct Total {
  SuiteRun run{.joules = 0.0};
  std::optional<CoverageData> coverage = CoverageData{};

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
        lab_(request, meter, progress),
        affected_(affected_modules(request.head, request.touched)) {}

  Measurement run(const SuiteSource& source) {
    const Total head = run_head();
    const Generated made = ask_for_suites(source, head);
    const std::optional<Total> generated =
        made.suites.empty() ? std::nullopt : std::optional(run_new(made.suites));
    const std::optional<Total> base = request_.base ? run_base(*request_.base) : std::nullopt;
    if (!lab_.settings.test_command.empty() && lab_.settings.wants_joules) command_.emplace(lab_, request_);
    const std::optional<double> command_joules = command_ ? command_->run_on_head() : std::nullopt;
    measure_caps(lab_, request_, head_joules_, command_ ? &*command_ : nullptr, result_);
    const std::optional<EnergyChange> of_command = request_.base ? compare_sides(made.calls) : std::nullopt;

    const auto coverage = count_all({head.coverage, base ? base->coverage : std::nullopt,
                                     generated ? generated->coverage : std::nullopt});
    result_.head = {head.run.tests, head.run.joules, coverage[0]};
    if (base) result_.base = {base->run.tests, base->run.joules, coverage[1]};
    if (generated) result_.generated = {generated->run.tests, generated->run.joules, coverage[2]};
    if (command_) take_totals_from_command(command_joules, of_command);
    result_.meter = lab_.meter.info();
    result_.warnings = lab_.warnings();
    return result_;
  }

 private:
  Total run_head() {
    Total total;
    for (const Affected& each : affected_) {
      lab_.tell(fmt::format("running the tests of {} on head", each.module->id));
      ModuleTests& tests = head_.emplace_back(lab_, *each.module, "head");
      const ModuleRun run = tests.run(each.changed_classes, true);
      total.add(run);
      head_joules_[each.module->id] = run.joules;
      result_.unmeasured.insert(result_.unmeasured.end(), tests.unmeasured().begin(),
                                tests.unmeasured().end());
    }
    return total;
  }

  Generated ask_for_suites(const SuiteSource& source, const Total& head) {
    if (!source) return {};
    const Clock::time_point start = Clock::now();
    HeadFindings found{failing_classes(head.run.tests)};
    for (std::size_t index = 0; head.coverage && index < affected_.size(); ++index) {
      for (auto& [name, lines] :
           covered_lines(lab_, head.coverage->at(index), affected_[index].changed_classes)) {
        found.covered_lines[{affected_[index].module->id, name}] = std::move(lines);
      }
    }
    Generated made = source(found);
    lab_.deadline += Clock::now() - start;
    return made;
  }

  Total run_new(const std::vector<NewSuite>& suites) {
    lab_.tell("running the new suites");
    Total total;
    for (ModuleTests& tests : head_) total.add(tests.run_new_suites(suites));
    return total;
  }

  // The modules that both sides have are still compared if the base lacks another.
  std::optional<Total> run_base(const Project& base) {
    Total total;
    for (std::size_t index = 0; index < affected_.size(); ++index) {
      const Affected& each = affected_[index];
      const auto module = std::ranges::find(base.modules, each.module->id, &Module::id);
      if (module == base.modules.end()) {
        new_module_ = each.module->id;
        continue;
      }
      lab_.tell(fmt::format("running the tests of {} on the base", module->id));
      ModuleTests tests(lab_, *module, "the base");
      total.add(tests.run(each.changed_classes, false));
      Workload workload = like_for_like(tests, head_[index], each.resources_or_dependencies_changed);
      if (!workload.tests.empty() && lab_.settings.test_command.empty())
        workloads_.push_back(std::move(workload));
    }
    return new_module_.empty() ? std::optional(total) : std::nullopt;
  }

  // Head, the base, and head with the new suites. What test_command covers is unknown.
  std::vector<std::optional<Coverage>> count_all(const std::vector<std::optional<CoverageData>>& runs) {
    if (command_) return std::vector<std::optional<Coverage>>(runs.size());
    lab_.tell("counting coverage");
    LinesByClass changed;
    for (const TouchedModule& module : request_.touched)
      changed.insert(module.changed_lines.begin(), module.changed_lines.end());
    std::vector<std::optional<Coverage>> counts = count_coverage(lab_, runs, changed);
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
    Sides sides(lab_, request_, result_);
    std::optional<EnergyChange> of_command;
    if (command_ && std::ranges::any_of(affected_, &Affected::code_differs))
      of_command = sides.compare_command(*command_);
    sides.compare_tests(std::move(workloads_));
    sides.compare_calls(calls);
    sides.explain(why_nothing_ran());
    if (result_.change && !new_module_.empty())
      lab_.warn(fmt::format("The base has no module {}, so there are no totals for the base.", new_module_));
    return of_command;
  }

  std::string why_nothing_ran() const {
    if (!new_module_.empty()) return "the base has no module " + new_module_;
    if (std::ranges::none_of(affected_, &Affected::code_differs))
      return "no class, resource or dependency differs from the base";
    if (lab_.is_out_of_time()) return out_of_time;
    return "no test that passes on both sides, and no generated call, reaches the changed code";
  }

  const MeasureRequest& request_;
  Lab lab_;
  const std::vector<Affected> affected_;
  std::vector<ModuleTests> head_;  // one for each of `affected_`
  std::vector<Workload> workloads_;
  std::map<std::string, std::optional<double>> head_joules_;  // by module
  std::optional<TestCommand> command_;
  std::string new_module_;
  Measurement result_;
};

}  // namespace

Measurement measure_change(const MeasureRequest& request, const SuiteSource& new_suites, energy::Meter& meter,
                           const Progress& progress) {
  return Measuring(request, meter, progress).run(new_suites);
}

}  // namespace joulegate::measure
