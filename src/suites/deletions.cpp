#include "suites/deletions.hpp"

#include <algorithm>

#include "generator/junit/suite_file.hpp"
#include "git/history.hpp"
#include "support/error.hpp"

namespace joulegate::suites {
namespace {

constexpr std::size_t most_versions = 50;  // of one suite

generator::SuiteFile read_or_empty(const std::optional<std::string>& suite) try {
  return suite && is_generated_suite(*suite) ? generator::read_suite(*suite) : generator::SuiteFile{};
} catch (const JobError&) {
  return {};
}

}  // namespace

std::vector<std::string> member_names(const std::optional<std::string>& suite) {
  std::vector<std::string> names;
  for (const generator::SuiteMember& member : read_or_empty(suite).members) {
    if (!member.name.empty()) names.push_back(member.name);
  }
  return names;
}

std::optional<std::string> tests_beyond(const std::string& suite, const std::vector<std::string>& kept) {
  generator::SuiteFile file = read_or_empty(suite);
  std::erase_if(file.members, [&](const generator::SuiteMember& member) {
    return !member.is_generated || std::ranges::count(kept, member.name) > 0;
  });
  return file.members.empty() ? std::nullopt : std::optional(file.text());
}

bool stems_from(const std::optional<std::string>& suite, const std::string& offer) {
  return suite && read_or_empty(suite).fingerprint() == read_or_empty(offer).fingerprint() &&
         !tests_beyond(*suite, member_names(offer));
}

namespace {

// Paths are relative to the repository's root, and `present` is the suite in the work tree.
class Deletions {
 public:
  Deletions(const git::Repository& repository, const std::vector<fs::path>& suites)
      : repository_(repository), head_(repository.head()), edits_(git::past_edits(repository, suites)) {}

  // Whether the suite's file was deleted while its class stayed.
  bool has_lost_suite(const fs::path& suite, const fs::path& source,
                      const std::optional<std::string>& present) const;
  // As in TargetClass.
  std::vector<std::string> lost_tests(const fs::path& suite, const std::optional<std::string>& present) const;

 private:
  const git::Repository& repository_;
  std::string head_;
  git::PastEdits edits_;
};

bool Deletions::has_lost_suite(const fs::path& suite, const fs::path& source,
                               const std::optional<std::string>& present) const {
  if (present) return false;
  if (!member_names(repository_.read(head_, suite)).empty()) return true;
  const auto edits = edits_.find(suite);
  if (edits == edits_.end()) return false;
  const git::PastEdit& last = edits->second.front();
  return last.new_blob.empty() && !member_names(repository_.read_blob(last.old_blob)).empty() &&
         repository_.read(last.commit, source).has_value();
}

std::vector<std::string> Deletions::lost_tests(const fs::path& suite,
                                               const std::optional<std::string>& present) const {
  std::vector<std::string> lost;
  if (!present) return lost;
  std::vector<std::string> seen = member_names(present);
  const auto look_at = [&](const std::optional<std::string>& version) {
    const std::optional<std::string> tests = version ? tests_beyond(*version, seen) : std::nullopt;
    if (!tests) return;
    std::ranges::copy(member_names(tests), std::back_inserter(seen));
    lost.push_back(*tests);
  };
  look_at(repository_.read(head_, suite));
  if (const auto edits = edits_.find(suite); edits != edits_.end()) {
    // Whoever brought back a deleted file has started afresh.
    for (const git::PastEdit& edit : edits->second) {
      if (edit.new_blob.empty() || lost.size() == most_versions) break;
      look_at(repository_.read_blob(edit.old_blob));
    }
  }
  return lost;
}

}  // namespace

std::set<ModuleClass> find_deletions(Targets& targets, const git::Repository& repository,
                                     const std::vector<ClassChange>& classes) {
  std::map<ModuleClass, fs::path> sources;
  for (const ClassChange& change : classes) sources[{change.module, change.name}] = change.source;
  std::vector<fs::path> suites;
  for (std::size_t group = 0; group < targets.groups.size(); ++group) {
    for (const TargetClass& target : targets.groups[group].classes)
      suites.push_back(
          suite_file(*targets.modules[group], target.name).lexically_relative(repository.root()));
  }
  const Deletions deletions(repository, suites);
  std::set<ModuleClass> without_suite;
  auto suite = suites.begin();
  for (std::size_t group = 0; group < targets.groups.size(); ++group) {
    for (TargetClass& target : targets.groups[group].classes) {
      const ModuleClass name{targets.modules[group]->id, target.name};
      if (deletions.has_lost_suite(*suite, sources[name], target.existing_suite)) without_suite.insert(name);
      target.deleted_tests = deletions.lost_tests(*suite++, target.existing_suite);
    }
  }
  return without_suite;
}

}  // namespace joulegate::suites
