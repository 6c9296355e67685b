#include "commands/nights.hpp"

#include <fmt/core.h>

#include "commands/publish.hpp"
#include "nightly/trend.hpp"
#include "report/folder.hpp"
#include "suites/edits.hpp"
#include "support/text.hpp"

namespace joulegate::commands {

// The default folder serves all of a user's checkouts, while in CI the checkout's path may vary.
fs::path nights_folder(const Workspace& workspace, const Call& call, const report::Report& report) {
  const bool is_named = !workspace.settings.run.state_dir.value.empty();
  const fs::path state = pipeline::state_folder(workspace.settings, call.overrides.environment);
  report::hide_from_git(state);
  return state / fmt::format("nights-{:016x}",
                             stable_hash(is_named ? report.project : workspace.project_directory.native()));
}

void deliver(nightly::ShardResult shard_result, const Workspace& workspace, const Call& call,
             report::Report& report) {
  std::vector<FileEdit> edits;
  edits.reserve(shard_result.night.edits.size());
  for (const SuiteEdit& edit : shard_result.night.edits) edits.push_back(edit.file);
  suites::apply_edits(edits, workspace.repository.root(), report);
  if (shard_result.night.shard.count == 1)
    shard_result.night.trend = nightly::extend_trend(nights_folder(workspace, call, report),
                                                     shard_result.night, shard_result.meter.kind);
  report.patch =
      suites::make_patch(edits, workspace.repository.root(), workspace.settings.run.report_dir.value);
  report.budget = {shard_result.budget.unit, shard_result.budget.amount / shard_result.night.shard.count};
  report.meter = shard_result.meter;
  report.grid_intensity = workspace.settings.energy.grid_intensity.value;
  report.spending = {shard_result.building,
                     {shard_result.generation.joules, shard_result.generation.cpu_seconds},
                     shard_result.measuring};
  report.generation = std::move(shard_result.generation);
  report.night = std::move(shard_result.night);
}

Ending run_night(report::Job job, const Call& call, const std::function<void(report::Report&)>& stages) {
  fs::path folder;
  Ending ending = pipeline::run_reported(job, call, [&](report::Report& report) {
    folder = fs::absolute(config::load_one("report_dir", call.overrides).run.report_dir.value);
    stages(report);
  });
  if (!folder.empty()) ending.annotations = tell_runner(ending.report, folder, call);
  return ending;
}

}  // namespace joulegate::commands
