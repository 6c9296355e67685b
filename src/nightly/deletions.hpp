// Finds the generated tests that a team has deleted.
#pragma once

#include "git/history.hpp"
#include "model/generation.hpp"

namespace joulegate::nightly {

// Of all its members that have one. A suite that cannot be read has none.
std::vector<std::string> member_names(const std::optional<std::string>& suite);

// `suite` with only those generated tests that `kept` does not name; none if that leaves no test.
std::optional<std::string> tests_beyond(const std::string& suite, const std::vector<std::string>& kept);

// Whether `suite` is `offer`, or a part of it. Two searches often give a test the same name.
bool stems_from(const std::optional<std::string>& suite, const std::string& offer);

class Deletions {
 public:
  // Throws JobError if the history cannot be read.
  explicit Deletions(const git::Repository& repository);

  // Paths are relative to the repository's root, and `present` is the suite in the work tree.
  // Whether the suite's file was deleted while its class stayed.
  bool has_lost_suite(const fs::path& suite, const fs::path& source,
                      const std::optional<std::string>& present) const;
  // As in TargetClass.
  std::vector<std::string> lost_tests(const fs::path& suite, const std::optional<std::string>& present) const;

 private:
  const git::Repository& repository_;
  git::PastEdits edits_;
};

}  // namespace joulegate::nightly
