#include "measure/measure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/affected.hpp"
#include "measure/comparison.hpp"
#include "measure/energy_caps.hpp"
#include "measure/profile.hpp"
#include "measure/screening.hpp"
#include "support/text.hpp"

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

std::vector<ModuleClass> failing_classes(const std::vector<TestResult>& tests) {
  std::vector<ModuleClass> classes;
  for (const TestResult& test : tests) {
    const ModuleClass target{test.module, test.generated_for};
    if (test.failed() && !test.flaky && !target.name.empty() && std::ranges::count(classes, target) == 0)
      classes.push_back(target);
  }
  return classes;
}

bool is_worse(const EnergyChange& one, const EnergyChange& other) {
  const auto rank = [](Outcome outcome) {
    return outcome == Outcome::Over ? 2 : outcome == Outcome::Within ? 0 : 1;
  };
  return rank(one.outcome) > rank(other.outcome);
}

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
    if (request_.base) compare_sides(made.calls);

    const auto coverage = count_all({head.coverage, base ? base->coverage : std::nullopt,
                                     generated ? generated->coverage : std::nullopt});
    result_.head = {head.run.tests, head.run.joules, coverage[0]};
    if (base) result_.base = {base->run.tests, base->run.joules, coverage[1]};
    if (generated) result_.generated = {generated->run.tests, generated->run.joules, coverage[2]};
    if (command_) take_totals_from_command(command_joules);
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
    if (counts[1]) counts[1] = {counts[1]->line, counts[1]->branch};  // the base has other lines
    return counts;
  }

  void take_totals_from_command(std::optional<double> first_run) {
    result_.head.joules = command_change_ ? command_change_->base_joules * command_change_->ratio : first_run;
    if (result_.base)
      result_.base->joules = command_change_ ? std::optional(command_change_->base_joules) : std::nullopt;
  }

  void compare_sides(const std::vector<ClassCalls>& calls) {
    std::string fault;
    if (command_ && std::ranges::any_of(affected_, &Affected::code_differs)) fault = compare_command();
    if (!workloads_.empty()) fault = take(compare(lab_, workloads_, request_.limits));
    warn_of_dropped_tests();
    if (!fault.empty()) lab_.warn(not_compared(fault));
    compare_calls(calls);

    if (!result_.change) {
      result_.not_compared = not_compared(fault.empty() ? why_nothing_ran() : fault);
    } else if (result_.change->outcome != Outcome::Within) {
      result_.methods = find_causes(lab_, request_, workloads_, *result_.change);
    }
    if (result_.change && !new_module_.empty())
      lab_.warn(fmt::format("The base has no module {}, so there are no totals for the base.", new_module_));
  }

  // Returns its fault.
  std::string take(const Comparison& comparison) {
    if (!comparison.reckoning) return comparison.fault;
    const Reckoning& found = *comparison.reckoning;
    const bool goes_first = !result_.change || is_worse(found.change, *result_.change);
    if (goes_first) result_.change = found.change;
    result_.parts.insert(goes_first ? result_.parts.begin() : result_.parts.end(), found.parts.begin(),
                         found.parts.end());
    return "";
  }

  std::string compare_command() {
    Comparison comparison = compare(lab_, {&*command_}, request_.limits);
    if (comparison.reckoning) {
      EnergyChange& change = comparison.reckoning->change;
      change.can_fail = std::ranges::none_of(request_.touched, &TouchedModule::tests_changed);
      change.outcome = judge(change, request_.limits);
      command_change_ = change;
    }
    return take(comparison);
  }

  // They have pairs of their own, so that a call which misbehaves cannot cost the tests their verdict.
  void compare_calls(const std::vector<ClassCalls>& calls) {
    std::vector<Workload> of_calls;
    for (const Affected& each : affected_) {
      const auto base = std::ranges::find(request_.base->modules, each.module->id, &Module::id);
      if (base == request_.base->modules.end()) continue;
      Workload workload = screen_calls(lab_, *base, *each.module, calls, request_.limits, !result_.change);
      if (!workload.tests.empty()) of_calls.push_back(std::move(workload));
    }
    if (of_calls.empty()) return;
    if (const std::string fault = take(compare(lab_, of_calls, request_.limits)); !fault.empty())
      lab_.warn(fmt::format("Generated calls were not compared: {}.", fault));
    workloads_.insert(workloads_.end(), of_calls.begin(), of_calls.end());
  }

  void warn_of_dropped_tests() {
    std::vector<std::string> dropped;
    for (const Workload& workload : workloads_) {
      for (const TestName& test : workload.dropped) dropped.push_back(test.owner + "." + test.method);
    }
    if (dropped.empty()) return;
    lab_.warn(fmt::format(
        "The energy comparison leaves out {}: the base's version is flaky, or does not pass on head.",
        some_of(dropped)));
  }

  std::string not_compared(const std::string& cause) const {
    return fmt::format("Energy was not compared{}: {}.",
                       lab_.is_out_of_time() ? ", so the result is inconclusive" : "", cause);
  }

  std::string why_nothing_ran() const {
    if (!new_module_.empty()) return "the base has no module " + new_module_;
    if (std::ranges::none_of(affected_, &Affected::code_differs))
      return "no class, resource or dependency differs from the base";
    if (lab_.is_out_of_time()) return "the time for measuring ran out";
    return "no test that passes on both sides, and no generated call, reaches the changed code";
  }

  const MeasureRequest& request_;
  Lab lab_;
  const std::vector<Affected> affected_;
  std::vector<ModuleTests> head_;  // one for each of `affected_`
  std::vector<Workload> workloads_;
  std::map<std::string, std::optional<double>> head_joules_;  // by module
  std::optional<TestCommand> command_;
  std::optional<EnergyChange> command_change_;
  std::string new_module_;
  Measurement result_;
};

}  // namespace

Measurement measure_change(const MeasureRequest& request, const SuiteSource& new_suites, energy::Meter& meter,
                           const Progress& progress) {
  return Measuring(request, meter, progress).run(new_suites);
}

}  // namespace joulegate::measure
