#include "commands/check.hpp"

#include "commands/publish.hpp"
#include "pipeline/pipeline.hpp"
#include "report/folder.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {
namespace {

// Each by itself, so that a wrong budget does not switch on a comment that the call has switched off.
config::Settings settings_for_publishing(const config::Overrides& overrides) {
  config::Settings settings;
  settings.comment = config::load_one("comment", overrides).comment;
  settings.run.report_dir = config::load_one("report_dir", overrides).run.report_dir;
  settings.run.forge_timeout_seconds = config::load_one("forge_timeout", overrides).run.forge_timeout_seconds;
  return settings;
}

}  // namespace

Ending check(const Call& call) {
  const Environment& environment = call.overrides.environment;
  const std::optional<forge::CiJob> job = forge::detect_job(environment);
  const bool is_privileged = job && job->kind == forge::CiJob::Kind::Privileged;
  config::Settings settings;
  Ending ending = pipeline::run_reported(report::Job::Check, call, [&](report::Report& report) {
    settings = settings_for_publishing(call.overrides);
    if (is_privileged) {
      throw UsageError(
          "check runs a pull request's code, so it must not run on pull_request_target. Run it on "
          "pull_request, and post for forks with `joulegate comment`.");
    }
    if (job && job->forge.service == forge::Service::GitLab && !job->forge.token.empty()) {
      call.progress(
          "warning: the project's code can read this job's access token from the runner's shell. Post from a "
          "second job, and give the token only to that: see docs/ci.md.");
    }
    if (job && job->number > 0 && is_commit_id(job->head)) report.pull_request = {job->number, job->head};
    const Workspace workspace = pipeline::open_workspace(call, report);
    settings = workspace.settings;
    pipeline::run_pipeline(workspace, call, report);
    if (!job) return;
    report.source_links = forge::source_links(*job, report.commits->head);
    report.patch.command = forge::apply_command(*job, settings.run.artifact.value, report::patch_file);
    commit_tests(*job, settings, report);
  });
  if (!job) return ending;
  ending.annotations = tell_runner(ending.report, fs::absolute(settings.run.report_dir.value), call);
  if (job->number > 0 && !is_privileged && settings.comment.value != config::CommentChoice::Never)
    call.progress(post_report(*job, settings, ending.report, environment));
  return ending;
}

Ending refresh(const Call& call) {
  return pipeline::run_reported(report::Job::Refresh, call, [&](report::Report& report) {
    pipeline::run_pipeline(pipeline::open_workspace(call, report), call, report);
  });
}

}  // namespace joulegate::commands
