#include "cli/console.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <cstdio>

#include "report/terminal.hpp"

namespace joulegate::cli {
namespace {

constexpr double quiet_seconds = 30;

bool wants_colour(Environment environment) {
  return ::isatty(STDOUT_FILENO) != 0 && environment["NO_COLOR"].empty() && environment["TERM"] != "dumb";
}

}  // namespace

Console::Console(const Environment& environment)
    : log_(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())),
      colour_(wants_colour(environment)),
      is_quiet_(::isatty(STDERR_FILENO) == 0) {
  log_->set_pattern("%v");
}

void Console::print(const std::string& text) const {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void Console::progress(const std::string& step) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  const std::string verb = step.substr(0, step.find(' '));
  const std::lock_guard lock(mutex_);
  if (is_quiet_ && verb == last_verb_ && verb != "warning:" && elapsed.count() < last_shown_ + quiet_seconds)
    return;
  last_verb_ = verb;
  last_shown_ = elapsed.count();
  log_->log(spdlog::level::info,
            fmt::format("[{:5.1f}s] {}", elapsed.count(), report::terminal_message(step)));
}

void Console::error(const std::string& message) const {
  log_->log(spdlog::level::err, "joulegate: " + report::terminal_message(message));
}

void Console::summary(const report::Report& report) const {
  if (report.error && report.diagnoses.empty()) {
    error(*report.error);
  } else if (report.job == report::Job::Measure || report.job == report::Job::RunTool) {
    std::fputs(report::to_terminal(report, false).c_str(), stderr);  // standard output is taken
  } else {
    print(report::to_terminal(report, colour_));
  }
}

}  // namespace joulegate::cli
