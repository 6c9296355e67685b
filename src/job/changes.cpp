#include "job/changes.hpp"

#include "budget/split.hpp"
#include "job/targets.hpp"
#include "job/workspace.hpp"
#include "jvm/jdk.hpp"

namespace joulegate::job {

Ending changes(const Call& call) {
  return run_reported(report::Job::Changes, call, [&](report::Report& report) {
    const Workspace workspace = open_workspace(call, report);
    if (report_if_nothing_to_build(workspace, report)) return;
    const config::Settings& settings = workspace.settings;
    const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
    const Builds builds = build_and_compare(workspace, jdk, call, report);

    const Targets targets =
        choose_targets(builds.head.project, builds.changes.classes, {}, settings.generation);
    report.budget = settings.generation.budget.value;
    report.generation = {.classes = targets.skipped, .warnings = targets.warnings};
    if (!targets.groups.empty())
      report.shares = budget::plan_shares(targets.groups, *report.budget, settings.generation.policy.value);
  });
}

}  // namespace joulegate::job
