#include "commands/propose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "change/family_diff.hpp"
#include "commands/publish.hpp"
#include "forge/proposals.hpp"
#include "generator/junit/suite_file.hpp"
#include "git/patch.hpp"
#include "git/push.hpp"
#include "report/markdown.hpp"
#include "report/night_sections.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {
namespace {

// Fit for a branch, a title and a commit message, whatever the build calls its module.
std::string plain_name(std::string name) {
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  return join(split(name, ' '), "-");
}

// The same for as long as the class and its committed suite are, though a new search gives other tests.
std::string key_of(const SuiteEdit& suite) {
  const FileEdit& edit = suite.file;
  const std::string made_for = edit.new_content ? generator::read_suite(*edit.new_content).fingerprint() : "";
  return fmt::format("{:016x}", stable_hash(fmt::format("{} {} {} {}", edit.path.string(),
                                                        made_for.substr(0, change::code_digits),
                                                        suite.is_repair, edit.old_content.value_or(""))));
}

class Proposer {
 public:
  Proposer(const forge::CiJob& job, const config::Settings& settings, const Call& call,
           const report::Report& report)
      : job_(job),
        settings_(settings),
        report_(report),
        proposals_(job.forge, call.overrides.environment, settings.run.forge_timeout()) {}

  // Returns a sentence on what came of it, or none if there was nothing to do.
  std::string propose(const std::string& module, std::vector<SuiteEdit> edits) const {
    const std::string name = plain_name(report_.project + " " + module);
    // The hash keeps apart names that only punctuation does, and nights on different branches.
    const std::string branch =
        fmt::format("joulegate/{}-{:04x}", name,
                    stable_hash(job_.own_branch + " " + report_.project + " " + module) >> 48);
    const bool had_edits = !edits.empty();
    std::optional<forge::Proposal> open;
    std::vector<std::string> settled_tips;
    for (const forge::Proposal& earlier : proposals_.from_branch(branch)) {
      if (earlier.is_open) {
        open = earlier;
        continue;
      }
      settled_tips.push_back(earlier.head);
      std::erase_if(
          edits, [&](const SuiteEdit& edit) { return earlier.body.find(key_of(edit)) != std::string::npos; });
    }
    if (edits.empty() && open) return close(*open, branch, module);
    if (edits.empty()) return had_edits ? fmt::format("All suites for {} were declined before.", module) : "";

    report::sort_best_first(edits);
    const std::size_t offered = edits.size();
    edits.resize(std::min<std::size_t>(offered, settings_.generation.nightly_files.value));
    std::vector<FileEdit> files;
    std::string keys;
    for (const SuiteEdit& edit : edits) {
      files.push_back(edit.file);
      keys += " " + key_of(edit);
    }
    const std::string patch = git::make_patch(files);
    const std::string marker = fmt::format("<!-- joulegate nightly {:016x}:{} -->", stable_hash(patch), keys);
    if (open && open->body.find(marker) != std::string::npos)
      return fmt::format("Pull request {} for {} is up to date.", open->number, module);

    const std::string title = "Update the generated tests of " + name;
    if (!git::replace_branch({job_.clone_url, branch, report_.night->commit, patch, title + "\n"},
                             open ? std::vector<std::string>{} : settled_tips, push_access(job_, settings_)))
      return left_alone(branch);
    const std::string body =
        report::to_markdown(report::proposal_outline(report_, edits, offered - edits.size())) + "\n" + marker;
    if (!open)
      return fmt::format("Opened pull request {} for {}.",
                         proposals_.open(branch, job_.own_branch, title, body), module);
    proposals_.update(open->number, title, body);
    return fmt::format("Updated pull request {} for {}.", open->number, module);
  }

 private:
  static std::string left_alone(const std::string& branch) {
    return fmt::format("The branch {} has someone's own commits, and was left alone.", branch);
  }

  // Its keys go with its text, so that its suites do not count as declined.
  std::string close(const forge::Proposal& proposal, const std::string& branch,
                    const std::string& module) const {
    if (git::has_others_work(job_.clone_url, branch, push_access(job_, settings_))) return left_alone(branch);
    proposals_.close(proposal.number, "joulegate has nothing left to offer for this module.");
    return fmt::format("Closed pull request {} for {}, as nothing is left to offer.", proposal.number,
                       module);
  }

  const forge::CiJob& job_;
  const config::Settings& settings_;
  const report::Report& report_;
  forge::Proposals proposals_;
};

}  // namespace

void propose(const forge::CiJob& job, const config::Settings& settings, const Call& call,
             report::Report& report) {
  std::map<std::string, std::vector<SuiteEdit>> by_module;
  for (const SuiteEdit& edit : report.night->edits) by_module[edit.target.module].push_back(edit);
  // Where tests did not finish, an empty offer says nothing.
  for (const auto& [module, joules] : report.night->module_joules) {
    if (report.night->is_whole) by_module.try_emplace(module);
  }
  const Proposer proposer(job, settings, call, report);
  std::vector<std::string> failures;
  for (auto& [module, edits] : by_module) {
    call.progress("proposing the suites of " + module);
    try {
      if (std::string note = proposer.propose(module, std::move(edits)); !note.empty())
        report.notes.push_back(std::move(note));
    } catch (const JobError& error) {
      failures.push_back(fmt::format("{}: {}", module, error.what()));
    }
  }
  if (!failures.empty())
    throw JobError("not every pull request could be made. The suites are in tests.patch.\n" +
                   join(failures, "\n"));
}

}  // namespace joulegate::commands
