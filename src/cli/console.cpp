#include "cli/console.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <cstdio>

#include "report/terminal.hpp"

namespace joulegate::cli {
namespace {

bool wants_colour(Environment environment) {
  return ::isatty(STDOUT_FILENO) != 0 && environment["NO_COLOR"].empty() && environment["TERM"] != "dumb";
}

}  // namespace

Console::Console(const Environment& environment)
    : log_(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())),
      colour_(wants_colour(environment)) {
  log_->set_pattern("%v");
}

void Console::print(const std::string& text) const {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void Console::progress(const std::string& step) const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  log_->log(spdlog::level::info,
            fmt::format("[{:5.1f}s] {}", elapsed.count(), report::terminal_message(step)));
}

void Console::error(const std::string& message) const {
  log_->log(spdlog::level::err, "joulegate: " + report::terminal_message(message));
}

void Console::summary(const report::Report& report) const {
  if (report.error && report.diagnoses.empty()) {
    error(*report.error);
  } else if (report.job == report::Job::Measure) {
    std::fputs(report::to_terminal(report, false).c_str(), stderr);  // standard output is the command's
  } else {
    print(report::to_terminal(report, colour_));
  }
}

}  // namespace joulegate::cli
