// Runs the git program on a repository of this machine, and returns what it prints, whole.
#pragma once

#include "support/process.hpp"

namespace joulegate::git {

struct Question {
  std::vector<std::string> arguments;
  std::string input;
  Environment variables;  // besides the usual ones
};

// `root` has a ".git". Throws JobError, which says that it cannot do `action`, and why.
std::string ask(const fs::path& root, const std::string& action, const Question& question);
// The first line of the answer; none if git fails.
std::optional<std::string> try_ask(const fs::path& root, const Question& question);

// It asks no questions, runs no hooks, and heeds none of the variables that name another repository.
Command git_command(const fs::path& root, const std::vector<std::string>& arguments);
// Through variables, as every user of the machine can read a command line.
void configure(Environment& environment, const std::string& key, const std::string& value);

}  // namespace joulegate::git
