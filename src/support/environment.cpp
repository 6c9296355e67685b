#include "support/environment.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace joulegate {
namespace {

constexpr const char* machine_time_zone = ":/etc/localtime";  // what no TZ means

}  // namespace

void fix_time_zone() { ::setenv("TZ", machine_time_zone, 0); }

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos)
      environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  if (variable(environment, "TZ") == machine_time_zone) environment.erase("TZ");
  return environment;
}

std::string variable(const Environment& environment, const std::string& name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : std::string(trim(found->second));
}

Environment without_tokens(Environment environment) {
  constexpr std::size_t shortest_token = 8;
  std::vector<std::string> tokens;
  for (const char* name :
       {"JOULEGATE_TOKEN", "GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "GITEA_TOKEN", "FORGEJO_TOKEN",
        "CI_JOB_TOKEN", "ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"}) {
    if (const std::string token = variable(environment, name); token.size() >= shortest_token)
      tokens.push_back(token);
    environment.erase(name);
  }
  // A token also travels under other names, for example inside a clone URL.
  std::erase_if(environment, [&](const auto& other) {
    return std::ranges::any_of(
        tokens, [&](const std::string& token) { return other.second.find(token) != std::string::npos; });
  });
  return environment;
}

void hide_tokens_from_children() {
  const Environment all = current_environment();
  const Environment harmless = without_tokens(all);
  for (const auto& [name, value] : all) {
    char* original = harmless.contains(name) ? nullptr : std::getenv(name.c_str());
    if (original == nullptr || ::setenv(name.c_str(), value.c_str(), 1) != 0) continue;
    std::fill_n(original, value.size(), '*');
  }
  // Memory, where the tokens now are, is closed to other processes of this user.
  ::prctl(PR_SET_DUMPABLE, 0);
}

}  // namespace joulegate
