#include "helpers/joulegate.hpp"

#include <algorithm>
#include <array>

#include "helpers/paths.hpp"

namespace joulegate::testing {

ProcessResult run_joulegate(const std::vector<std::string>& arguments, const fs::path& directory,
                            const Environment& variables) {
  Command command{.arguments = {joulegate_binary()}, .directory = directory};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  std::erase_if(command.environment, [](const auto& variable) {
    constexpr std::array prefixes = {"CI_", "FORGEJO_", "GIT_", "GITEA_", "GITHUB_", "GITLAB_", "JOULEGATE_"};
    return std::ranges::any_of(prefixes,
                               [&](const char* prefix) { return variable.first.starts_with(prefix); });
  });
  for (const auto& [name, value] : variables) command.environment[name] = value;
  return run_process(command);
}

}  // namespace joulegate::testing
