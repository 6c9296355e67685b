#include "commands/publish.hpp"

#include <fmt/core.h>

#include <fstream>

#include "forge/comment.hpp"
#include "git/push.hpp"
#include "report/markdown.hpp"
#include "report/printable.hpp"
#include "report/workflow.hpp"
#include "support/error.hpp"

namespace joulegate::commands {
namespace {

// Names only: a value from the code under test could say "[skip ci]", or close an issue.
std::string commit_message(const report::Report& report) {
  std::string repairs;
  for (const BehaviourChange& change : report.behaviour_changes()) {
    if (!change.repair.empty())
      repairs +=
          report::printable(fmt::format("- {} of {} was {}", change.test, change.class_name, change.repair)) +
          "\n";
  }
  return "Refresh the generated tests\n" +
         (repairs.empty() ? "" : "\nThe behaviour has changed:\n" + repairs);
}

std::string obstacle_to_commit(const forge::CiJob& job, config::CommitChoice choice,
                               const report::Report& report) {
  if (job.branch.empty()) return "the branch is in a fork";
  if (job.forge.token.empty()) return "there is no token";
  if (choice == config::CommitChoice::New && !report.behaviour_changes().empty())
    return "they would accept a change of behaviour, which is for a person to do";
  return "";
}

}  // namespace

git::Access push_access(const forge::CiJob& job, const config::Settings& settings) {
  // GitLab's runner tells only the checkout of its server's authority. GitHub's file need not hold that.
  const std::string ca_file = job.forge.service == forge::Service::GitLab ? job.forge.ca_file : "";
  return {job.server_url, "x-access-token:" + job.forge.token, settings.run.forge_timeout(), ca_file};
}

void commit_tests(const forge::CiJob& job, const config::Settings& settings, report::Report& report) {
  const config::CommitChoice choice = settings.run.commit_tests.value;
  if (choice == config::CommitChoice::Off || report.patch.files == 0 || !report.pull_request) return;
  std::string obstacle = obstacle_to_commit(job, choice, report);
  try {
    if (obstacle.empty()) {
      report.patch.commit =
          git::push_patch({job.clone_url, job.branch, job.head, report.patch.text, commit_message(report)},
                          push_access(job, settings));
      return;
    }
  } catch (const std::runtime_error& error) {
    obstacle = error.what();
  }
  report.warnings.push_back(fmt::format("The tests were not committed: {}.", obstacle));
}

std::string post_report(const forge::CiJob& job, const config::Settings& settings,
                        const report::Report& report, const Environment& environment) {
  const bool is_wanted =
      settings.comment.value == config::CommentChoice::Always || report.result() != report::Result::Pass;
  forge::Comment comment{.number = report.pull_request ? report.pull_request->number : job.number,
                         .project = report.project,
                         .markdown = report::to_markdown(report),
                         .head_repository = job.head_repository,
                         .only_updates = !is_wanted};
  if (report.pull_request) comment.heads.push_back(report.pull_request->head);
  if (!report.patch.commit.empty()) comment.heads.push_back(report.patch.commit);
  const forge::Posting posting =
      forge::post_comment(job.forge, comment, environment, settings.run.forge_timeout());
  using enum forge::Posting::Outcome;
  switch (posting.outcome) {
    case Created: return fmt::format("commented on pull request {}", comment.number);
    case Updated: return fmt::format("updated the comment on pull request {}", comment.number);
    case NotNeeded: return "no comment, as nothing is wrong";
    case Stale:
      return fmt::format("no comment, as pull request {} is not at the commit that was measured",
                         comment.number);
    case Failed: break;
  }
  return "warning: the comment was not posted: " + posting.cause;
}

std::string tell_runner(const report::Report& report, const fs::path& report_folder, const Call& call) {
  const Environment& environment = call.overrides.environment;
  if (variable(environment, "GITHUB_ACTIONS") != "true") return "";
  const auto append = [&](const char* name, const std::string& text) {
    const std::string file = variable(environment, name);
    if (!file.empty() && !(std::ofstream(file, std::ios::app) << text << std::flush))
      call.progress(fmt::format("warning: cannot write to {}", name));
  };
  append("GITHUB_STEP_SUMMARY", report::to_markdown(report));
  append("GITHUB_OUTPUT", report::to_step_outputs(report, report_folder));
  return report::to_annotations(report);
}

}  // namespace joulegate::commands
