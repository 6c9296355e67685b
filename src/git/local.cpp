#include "git/local.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

struct Answer {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

Answer answer_to(const fs::path& root, const Question& question) {
  Command command = git_command(root, question.arguments);
  for (const auto& [name, value] : question.variables) command.environment[name] = value;
  const TempDir streams;
  const auto open = [&](const char* name) {
    return Descriptor(::open((streams.path() / name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  };
  write_file(streams.path() / "input", question.input);
  Process process(command, {open("input").get(), open("output").get(), open("errors").get()});
  process.wait_for_exit();
  return {process.finish() == 0, read_file(streams.path() / "output"), read_file(streams.path() / "errors")};
}

const char* advice_for(const std::string& errors) {
  const auto says = [&](const char* words) { return errors.find(words) != std::string::npos; };
  if (says("repository extension") || says("which we do not understand"))
    return "A newer git made this checkout. Put that one first on PATH.";
  if (says("promisor"))
    return "This partial clone lacks files of the base, and git could not fetch them. Let the job fetch from "
           "origin, or clone without a filter.";
  if (says("No space left") || says("Permission denied")) return "Check the permissions and the free space.";
  return "Check the clone with `git fsck`.";
}

}  // namespace

void configure(Environment& environment, const std::string& key, const std::string& value) {
  const long index = std::strtol(environment["GIT_CONFIG_COUNT"].c_str(), nullptr, 10);
  environment[fmt::format("GIT_CONFIG_KEY_{}", index)] = key;
  environment[fmt::format("GIT_CONFIG_VALUE_{}", index)] = value;
  environment["GIT_CONFIG_COUNT"] = std::to_string(index + 1);
}

Command git_command(const fs::path& root, const std::vector<std::string>& arguments) {
  // A repository that is named, not searched for, may belong to another user, as it often does in a
  // container.
  Command command{.arguments = {"git", "--git-dir=.git"}, .directory = root};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  Environment& environment = command.environment;
  std::erase_if(environment, [](const auto& each) {
    return starts_with_one_of(each.first,
                              {"GIT_TRACE", "GIT_CURL_VERBOSE", "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                               "GIT_INDEX_", "GIT_OBJECT_DIRECTORY", "GIT_DIFF_OPTS"}) ||
           each.first.ends_with("_PATHSPECS");
  });
  environment["GIT_TERMINAL_PROMPT"] = "0";
  environment["GIT_OPTIONAL_LOCKS"] = "0";
  environment["LC_ALL"] = "C";
  configure(environment, "core.hooksPath", "/dev/null");
  configure(environment, "maintenance.auto", "false");
  // With these, git would start a daemon or write into the repository when it writes an index of ours.
  for (const char* key : {"core.fsmonitor", "core.splitIndex"}) configure(environment, key, "false");
  return command;
}

std::string ask(const fs::path& root, const std::string& action, const Question& question) {
  Answer answer = answer_to(root, question);
  if (answer.succeeded) return std::move(answer.output);
  std::vector<std::string> lines = split(replace_all(answer.errors, "\n\t", " "), '\n');
  lines.resize(std::min<std::size_t>(lines.size(), 5));
  throw JobError(fmt::format("cannot {}. {}\n{}", action, advice_for(answer.errors), join(lines, "\n")));
}

std::optional<std::string> try_ask(const fs::path& root, const Question& question) {
  const Answer answer = answer_to(root, question);
  return answer.succeeded ? std::optional(first_line(answer.output)) : std::nullopt;
}

}  // namespace joulegate::git
