#include "git/fetch.hpp"

#include <fmt/core.h>

#include <array>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

constexpr int whole_history = 0;
constexpr std::array deepening_steps = {1, 50, 1000, whole_history};

// Empty if deepening HEAD brings it, or nothing can.
std::string refspec_for(std::string base) {
  base = base.substr(0, base.find_first_of("^~"));
  if (is_commit_id(base) && base.size() >= 40) return base;
  if (base == "HEAD" || base.starts_with("refs/heads/")) return "";
  if (base.starts_with("refs/tags/")) return base + ":" + base;
  for (const std::string_view prefix : {"refs/remotes/", "origin/"}) {
    if (base.starts_with(prefix)) base.erase(0, prefix.size());
  }
  return fmt::format("+refs/heads/{0}:refs/remotes/origin/{0}", base);
}

}  // namespace

Fetcher::Fetcher(const Repository& repository, Access access, Progress progress)
    : repository_(repository), program_(std::move(access)), progress_(std::move(progress)) {}

std::string Fetcher::merge_base(const std::vector<std::string>& bases) {
  for (const std::string& base : bases) {
    std::optional<std::string> found = try_merge_base(base);
    for (const int step : deepening_steps) {
      const bool was_shallow = repository_.is_shallow();
      if (found || !fetch(base, step)) break;
      found = try_merge_base(base);
      if (!was_shallow) break;
    }
    if (found) return *found;
  }
  throw JobError(problem_ + (complaint_.empty() ? "" : " joulegate could not fetch it.\n" + complaint_));
}

std::optional<std::string> Fetcher::try_merge_base(const std::string& base) try {
  return repository_.merge_base(base);
} catch (const JobError& error) {
  if (problem_.empty() || complaint_.empty()) problem_ = error.what();
  return std::nullopt;
}

// False if another try would not help.
bool Fetcher::fetch(const std::string& base, int more_commits) {
  const fs::path root = repository_.root();
  const std::string head = repository_.head();
  const std::string refspec = refspec_for(base);
  const bool is_shallow = repository_.is_shallow();
  if (refspec.empty() && !is_shallow) return false;
  if (progress_) progress_(refspec.empty() ? "fetching the history" : "fetching the base");
  std::vector<std::string> arguments{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"};
  if (is_shallow) {
    // Counted from what is there, so that no later step of the job finds less.
    const long at_hand =
        std::strtol(program_.run(root, {"rev-list", "--count", head}).output.c_str(), nullptr, 10);
    arguments.push_back(
        fmt::format("--depth={}", more_commits == whole_history ? INT32_MAX : at_hand + more_commits));
  }
  arguments.emplace_back("origin");
  const auto get = [&](const std::string& wanted) {
    std::vector<std::string> call = arguments;
    call.push_back(wanted);
    const ProcessResult result = program_.run_online(root, call);
    if (!result.succeeded() && complaint_.empty()) complaint_ = complaint_in(result);
    return result.succeeded();
  };
  // Each by itself, as the server may not know a commit that the job has made.
  const bool needs_base = !refspec.empty() && refspec != head;
  const bool got_base = needs_base && get(refspec);
  // A commit that the server does not hand out by its id may still lie in HEAD's history.
  if (needs_base && !got_base && base != refspec) return false;
  const bool got_head = is_shallow && get(head);
  return got_base || got_head;
}

void Fetcher::get_history() {
  constexpr int commits = 1000;
  if (repository_.is_shallow()) fetch("HEAD", commits);
}

void Fetcher::get_files_of(const std::string& commit) {
  // git gets the missing files of a diff in one request.
  if (repository_.is_partial())
    program_.run_online(repository_.root(), {"diff", "--shortstat", "--no-renames", commit, "HEAD"});
}

void Fetcher::get_submodules_of(const std::string& commit, const Diff& diff) {
  for (const FileChange& change : diff.files) {
    const fs::path folder = repository_.root() / change.path;
    std::error_code no_folder;
    if (change.kind != ChangeKind::Changed || !fs::exists(folder / ".git", no_folder)) continue;
    const std::string wanted(
        trim(program_.run(repository_.root(), {"rev-parse", commit + ":" + change.path.string()}).output));
    if (!is_commit_id(wanted) || program_.run(folder, {"cat-file", "-e", wanted}).succeeded()) continue;
    if (progress_) progress_("fetching the base of " + change.path.string());
    program_.run_online(folder, {"fetch", "--quiet", "--no-tags", "--depth=1", "origin", wanted});
  }
}

}  // namespace joulegate::git
