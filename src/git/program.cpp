#include "git/program.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <cmath>

#include "support/text.hpp"

namespace joulegate::git {
namespace {

std::string base64(const std::string& text) {
  std::string encoded(4 * ((text.size() + 2) / 3) + 1, '\0');
  encoded.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                                 reinterpret_cast<const unsigned char*>(text.data()),
                                 static_cast<int>(text.size())));
  return encoded;
}

// Through variables, as every user of the machine can read a command line.
void configure(Environment& environment, const std::string& key, const std::string& value) {
  const long index = std::strtol(environment["GIT_CONFIG_COUNT"].c_str(), nullptr, 10);
  environment[fmt::format("GIT_CONFIG_KEY_{}", index)] = key;
  environment[fmt::format("GIT_CONFIG_VALUE_{}", index)] = value;
  environment["GIT_CONFIG_COUNT"] = std::to_string(index + 1);
}

}  // namespace

Program::Program(Access access) : access_(std::move(access)), time_left_(access_.timeout) {}

ProcessResult Program::run(const fs::path& folder, const std::vector<std::string>& arguments, bool logs_in) {
  if (time_left_.count() <= 0) return {.timed_out = true};
  // A repository that is named, not searched for, may belong to another user.
  Command command{.arguments = {"git", "--git-dir=.git"}, .directory = folder, .timeout = time_left_};
  if (!find_program("git", command.environment)) return {.exit_code = 127, .output = "git is not installed"};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  Environment& environment = command.environment;
  environment["GIT_TERMINAL_PROMPT"] = "0";
  std::erase_if(environment, [](const auto& each) {
    return each.first.starts_with("GIT_TRACE") || each.first == "GIT_CURL_VERBOSE";
  });
  configure(environment, "core.hooksPath", "/dev/null");
  configure(environment, "maintenance.auto", "false");
  if (logs_in) {
    const std::string section = fmt::format("http.{}/", access_.server_url);
    configure(environment, section + ".extraHeader", "");  // drops the checkout's own: two would be refused
    configure(environment, section + ".extraHeader", "Authorization: Basic " + base64(access_.login));
    configure(environment, section + ".followRedirects", "false");
    if (!access_.ca_file.empty()) configure(environment, section + ".sslCAInfo", access_.ca_file);
  }
  ProcessResult result = run_process(command);
  time_left_ -= std::chrono::milliseconds(std::lround(1000 * result.wall_seconds));
  if (const std::string token = access_.login.substr(access_.login.find(':') + 1); !token.empty())
    result.output = replace_all(replace_all(result.output, base64(access_.login), "***"), token, "***");
  return result;
}

ProcessResult Program::run_online(const fs::path& folder, const std::vector<std::string>& arguments) {
  ProcessResult result = run(folder, arguments);
  const bool can_log_in = !access_.login.empty() && !access_.server_url.empty();
  return result.succeeded() || !can_log_in ? result : run(folder, arguments, true);
}

std::string complaint_in(const ProcessResult& result) {
  if (result.timed_out) return "no answer in time";
  for (const std::string& line : split(result.output, '\n')) {
    if (!trim(line).empty() && !line.starts_with("To ") && !line.starts_with("hint:"))
      return std::string(trim(line));
  }
  return fmt::format("exit code {}", result.exit_code);
}

}  // namespace joulegate::git
