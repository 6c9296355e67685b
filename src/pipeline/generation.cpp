#include "pipeline/generation.hpp"

#include <algorithm>

#include "budget/campaign.hpp"
#include "pipeline/base_settings.hpp"
#include "pipeline/generation_request.hpp"
#include "suites/deletions.hpp"
#include "suites/replacing.hpp"

namespace joulegate::pipeline {
namespace {

// They were searched only for their calls.
void withdraw_unselected(GenerationResult& generated, const config::GenerationTable& settings,
                         const HeadFindings& found) {
  for (ClassResult& result : generated.classes) {
    if (settings.selects(result.name) ||
        std::ranges::count(found.failing, result.name, &ModuleClass::name) > 0)
      continue;
    suites::withdraw(result, ClassStatus::Skipped, suites::not_selected);
    result.removes_suite = false;
  }
}

// The default budget is meant for a large change. A few classes gain little from the rest of it, and the
// nightly job is there for that.
Budget usual_budget(Budget most, const std::vector<TargetGroup>& groups, const energy::Meter& meter) {
  constexpr double for_a_module = 4, for_a_class = 6;  // CPU-seconds
  double seconds = 0;
  for (const TargetGroup& group : groups)
    seconds += for_a_module + for_a_class * static_cast<double>(group.classes.size());
  return {most.unit, std::min(most.amount, seconds * meter.joules_per_cpu_second())};
}

}  // namespace

Generation generate(const Workspace& workspace, const Builds& builds, const MeasureRequest& request,
                    const HeadFindings& found, const std::string& header, energy::Meter& meter,
                    const Call& call) {
  const config::Settings& settings = workspace.settings;
  const config::GenerationTable searched = request.settings.wants_joules
                                               ? settings_for_search(workspace, builds.changes.classes)
                                               : settings.generation;
  suites::Targets targets = suites::choose_targets(request.head, builds.changes.classes, found, searched);
  if (builds.base) suites::add_base(targets, builds.base->project);
  for (auto& [file, licence] : targets.licences) licence = header.empty() ? licence : header;
  const std::set<ModuleClass> without_suite =
      call.forgets_deletions ? std::set<ModuleClass>{}
                             : suites::find_deletions(targets, workspace.repository, builds.changes.classes);
  GenerationResult generated;
  if (!targets.groups.empty()) {
    GenerationRequest wanted = generation_request(settings, request.jdk, targets.groups);
    wanted.budget = searched.budget.origin.empty()
                        ? usual_budget(searched.budget.value, targets.groups, meter)
                        : searched.budget.value;
    if (settings.run.jobs.origin.empty()) wanted.jobs = affordable_jobs();
    wanted.state_dir = builds.request.state_dir;
    wanted.wants_calls = request.base.has_value();
    generated = budget::generate_suites(wanted, meter, call.progress);
    withdraw_unselected(generated, settings.generation, found);
    for (ClassResult& result : generated.classes) {
      if (without_suite.contains({targets.modules.at(result.group)->id, result.name}))
        suites::withdraw(result, ClassStatus::Skipped,
                         "its suite was deleted; refresh --forget-deletions writes a new one");
    }
  }
  const Expense cost{generated.joules, generated.cpu_seconds};
  return {suites::Offer(std::move(targets), std::move(generated)), searched.budget.value, cost};
}

}  // namespace joulegate::pipeline
