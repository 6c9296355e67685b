#include "git/program.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <cmath>

#include "git/local.hpp"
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

}  // namespace

Program::Program(Access access) : access_(std::move(access)), time_left_(access_.timeout) {}

ProcessResult Program::run(const fs::path& folder, const std::vector<std::string>& arguments, bool logs_in) {
  if (time_left_.count() <= 0) return {.timed_out = true};
  Command command = git_command(folder, arguments);
  command.timeout = time_left_;
  Environment& environment = command.environment;
  if (!find_program("git", environment)) return {.exit_code = 127, .output = "git is not installed"};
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
