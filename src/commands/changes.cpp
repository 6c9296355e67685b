#include "commands/changes.hpp"

#include "budget/split.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/workspace.hpp"
#include "suites/targets.hpp"

namespace joulegate::commands {

Ending changes(const Call& call) {
  return pipeline::run_reported(report::Job::Changes, call, [&](report::Report& report) {
    const Workspace workspace = pipeline::open_workspace(call, report);
    if (pipeline::report_if_nothing_to_build(workspace, report)) return;
    const config::Settings& settings = workspace.settings;
    const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
    const pipeline::Builds builds = pipeline::build_and_compare(workspace, jdk, call, report);

    const suites::Targets targets =
        suites::choose_targets(builds.head.project, builds.changes.classes, {}, settings.generation);
    report.budget = settings.generation.budget.value;
    report.generation = {.classes = targets.skipped, .warnings = targets.warnings};
    if (!targets.groups.empty())
      report.shares = budget::plan_shares(targets.groups, *report.budget, settings.generation.policy.value);
  });
}

}  // namespace joulegate::commands
