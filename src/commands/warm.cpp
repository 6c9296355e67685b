#include "commands/warm.hpp"

#include <fmt/core.h>

#include "compare/base_run.hpp"
#include "jvm/jdk.hpp"
#include "model/words.hpp"
#include "pipeline/counting_folders.hpp"
#include "pipeline/metering.hpp"
#include "pipeline/workspace.hpp"
#include "support/error.hpp"

namespace joulegate::commands {

namespace {

void store_test_runs(const pipeline::Workspace& workspace, const project::Build& build,
                     const project::BuildRequest& built_with, const Call& call, report::Report& report) {
  MeasureRequest request{.jdk = pipeline::jdk_for_tests(build.project, workspace, built_with.jdk),
                         .base = build.project,
                         .settings = workspace.settings.measure.values()};
  request.settings.wants_joules = false;
  const pipeline::CountingFolders folders(built_with, build.key, request);
  request.caches = folders.paths();
  const auto meter = pipeline::open_meter(workspace.settings);
  testrun::RunContext context(request, *meter, call.progress);
  std::size_t stored = 0;
  for (const Module& module : build.project.modules) {
    context.restart_clock();
    const compare::BaseRun run = compare::run_base(context, request, module, {});
    if (run.counts()) stored += run.outcome.tests.size();
  }
  report.warnings = context.warnings();
  if (stored > 0)
    report.notes.push_back(
        fmt::format("So are the results, coverage and counts of {}.", count_text(stored, "test")));
}

}  // namespace

Ending warm(const Call& call) {
  return pipeline::run_guarded(report::Job::Warm, [&](report::Report& report) {
    const Workspace workspace = pipeline::open_project(call, report);
    const Jdk jdk = jvm::find_jdk(workspace.settings.run.java_home.value, call.overrides.environment);
    const project::BuildRequest request = pipeline::build_request(workspace, jdk, call);
    const std::string head = workspace.repository.head();
    const project::BaseBuild base = project::build_base(workspace.repository, head, request, call.progress);
    if (!base.build) throw JobError(base.failure);
    report.notes.push_back(fmt::format("The build of {:.12} {} in {}.", head,
                                       base.from_cache ? "was already" : "is now",
                                       request.state_dir.string()));
    store_test_runs(workspace, *base.build, request, call, report);
  });
}

}  // namespace joulegate::commands
