#include "commands/comment.hpp"

#include <algorithm>

#include "commands/publish.hpp"
#include "git/patch_scope.hpp"
#include "report/folder.hpp"
#include "report/json_reader.hpp"
#include "support/error.hpp"

namespace joulegate::commands {
namespace {

// Or else a stranger could have us comment on any pull request, by naming its number and head.
bool belongs_to(const report::Origin& origin, const forge::CiJob& job) {
  if (job.kind == forge::CiJob::Kind::FollowUp) return origin.head == job.head;
  return job.number <= 0 || origin.number == job.number;
}

// Lines after the first are shown as code, where they could pass for our own command to paste.
void label_quoted_lines(report::Report& made) {
  const auto label = [](std::string& text) {
    if (const std::size_t end = text.find('\n'); end != std::string::npos)
      text.insert(end, "\nOutput of the pull request's own run, and not a command to paste:");
  };
  if (made.error) label(*made.error);
  for (auto* texts : {&made.notes, &made.warnings, &made.verdict.reasons})
    std::ranges::for_each(*texts, label);
}

// The patch is as little to be trusted as the report.
void commit_offered_tests(const forge::CiJob& job, const config::Settings& settings, const fs::path& file,
                          report::Report& made) {
  if (settings.run.commit_tests.value == config::CommitChoice::Off || made.patch.files == 0 ||
      job.kind != forge::CiJob::Kind::Ordinary)
    return;
  if (fs::is_regular_file(fs::symlink_status(file)) && fs::file_size(file) <= report::most_json_bytes)
    made.patch.text = read_file(file);
  if (made.pull_request->head != job.head) {
    made.warnings.emplace_back("The tests were not committed: they are for another commit.");
  } else if (!git::touches_only(made.patch.text, std::string(suite_suffix) + ".java")) {
    made.warnings.emplace_back(
        "The tests were not committed: tests.patch is no patch of generated suites alone.");
  } else {
    commit_tests(job, settings, made);
  }
}

}  // namespace

Ending comment(const Call& call, const fs::path& folder) {
  return pipeline::run_guarded(report::Job::Comment, [&](report::Report& own) {
    const config::Settings settings = config::load(std::nullopt, call.overrides);
    const std::optional<forge::CiJob> job = forge::detect_job(call.overrides.environment);
    if (!job)
      throw UsageError(
          "comment takes the server and the repository from the variables of a CI job, and finds none. Run "
          "it in one.");
    report::Report made = report::read_json(folder / report::json_file);
    if (!made.pull_request) {
      own.notes.emplace_back("The report is not of a pull request.");
      return;
    }
    if (!belongs_to(*made.pull_request, *job))
      throw JobError(
          "the report names another pull request or commit than the run that made it. Nothing was posted.");
    // Readers paste this, so none of it comes from the report. On GitLab it names this job's artifacts.
    const bool knows_run =
        job->kind == forge::CiJob::Kind::FollowUp || job->forge.service == forge::Service::GitLab;
    made.patch = {.files = made.patch.files,
                  .command = knows_run
                                 ? forge::apply_command(*job, settings.run.artifact.value, report::patch_file)
                                 : "",
                  .examples = made.patch.examples};
    if (made.commits) made.source_links = forge::source_links(*job, made.commits->head);
    label_quoted_lines(made);
    const std::size_t earlier_warnings = made.warnings.size();
    commit_offered_tests(*job, settings, folder / report::patch_file, made);
    own.warnings.assign(made.warnings.begin() + earlier_warnings, made.warnings.end());
    if (!made.patch.commit.empty()) own.notes.push_back("Pushed the tests as " + made.patch.commit + ".");
    if (settings.comment.value == config::CommentChoice::Never) {
      own.notes.emplace_back("Comments are switched off.");
    } else {
      call.progress(post_report(*job, settings, made, call.overrides.environment));
    }
  });
}

}  // namespace joulegate::commands
