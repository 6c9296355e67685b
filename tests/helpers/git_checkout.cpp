#include "helpers/git_checkout.hpp"

#include <stdexcept>

#include "support/process.hpp"

namespace joulegate::testing {

GitCheckout::GitCheckout(const std::vector<std::string>& init_options)
    : root_(fs::canonical(folder_.path()) / "my checkout") {
  fs::create_directory(root_);
  std::vector<std::string> init = {"init", "--quiet", "--initial-branch=main", "--template="};
  init.insert(init.end(), init_options.begin(), init_options.end());
  git(init);
}

GitCheckout::GitCheckout(const GitCheckout& origin, const std::string& ref,
                         const std::vector<std::string>& options)
    : GitCheckout() {
  git({"remote", "add", "origin", "file://" + origin.root().string()});
  std::vector<std::string> fetch = {"fetch", "--quiet", "--depth=1", "origin", ref};
  fetch.insert(fetch.end(), options.begin(), options.end());
  git(fetch);
  git({"checkout", "--quiet", "FETCH_HEAD"});
}

std::string GitCheckout::git(const std::vector<std::string>& arguments) const {
  Command command{.arguments = {"git", "-c", "user.name=Test", "-c", "user.email=test@example.org"},
                  .directory = root_};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  std::erase_if(command.environment, [](const auto& variable) { return variable.first.starts_with("GIT_"); });
  command.environment["GIT_CONFIG_GLOBAL"] = "/dev/null";
  ProcessResult result = run_process(command);
  if (!result.succeeded()) throw std::runtime_error("git failed:\n" + result.output);
  if (result.output.ends_with('\n')) result.output.pop_back();
  return result.output;
}

void GitCheckout::write(const Files& files) const {
  for (const auto& [path, content] : files) write_file(root_ / path, content);
}

std::string GitCheckout::commit(const Files& files) const {
  write(files);
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--message", "Change"});
  return git({"rev-parse", "HEAD"});
}

Files read_files(const fs::path& folder) {
  Files files;
  for (const fs::path& file : list_files(folder)) files[file.lexically_relative(folder)] = read_file(file);
  return files;
}

}  // namespace joulegate::testing
