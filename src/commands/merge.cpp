#include "commands/merge.hpp"

#include <fmt/core.h>

#include "commands/nights.hpp"
#include "commands/propose.hpp"
#include "support/error.hpp"

namespace joulegate::commands {
namespace {

void require_fit(const nightly::ShardResult& shard_result, const Workspace& workspace,
                 const report::Report& report) {
  if (shard_result.project != report.project) {
    throw JobError(fmt::format("the shards are of the project in \"{}\". Name that folder with -C.",
                               shard_result.project.empty() ? "." : shard_result.project));
  }
  const fs::path& root = workspace.repository.root();
  for (const SuiteEdit& edit : shard_result.night.edits) {
    if (!is_inside(fs::weakly_canonical(root / edit.file.path), root))
      throw JobError(edit.file.path.string() +
                     " leads out of the checkout. Replace the link on its way with a folder.");
  }
}

}  // namespace

Ending merge(const Call& call, const MergeOptions& options) {
  return run_night(report::Job::Merge, call, [&](report::Report& report) {
    const std::optional<forge::CiJob> job = forge::detect_job(call.overrides.environment);
    if (options.opens_pull_requests && (!job || job->own_branch.empty())) {
      throw UsageError(
          "--pull-requests takes the server, the repository and the branch from a CI job's variables. Run it "
          "in "
          "a job on a branch.");
    }
    const Workspace workspace = pipeline::open_project(call, report);
    std::vector<nightly::ShardResult> shard_results;
    shard_results.reserve(options.folders.size());
    for (const fs::path& folder : options.folders)
      shard_results.push_back(nightly::read_shard_result(folder));
    nightly::ShardResult all = nightly::join_shard_results(std::move(shard_results));
    require_fit(all, workspace, report);
    nightly::Journal::add_pages(all.journal, nights_folder(workspace, call, report));
    deliver(std::move(all), workspace, call, report);
    if (options.opens_pull_requests) propose(*job, workspace.settings, call, report);
  });
}

}  // namespace joulegate::commands
