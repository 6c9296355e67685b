// What the user sees: results on standard output, progress and errors on standard error.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>

#include "report/report.hpp"
#include "support/environment.hpp"

namespace spdlog {
class logger;
}

namespace joulegate::cli {

// Safe to use from several threads.
class Console {
 public:
  explicit Console(const Environment& environment);

  void print(const std::string& text) const;
  // Without a terminal, of a run of like steps it shows only the first, and one now and then.
  void progress(const std::string& step);
  void error(const std::string& message) const;
  // For a job that could not be done, only its error.
  void summary(const report::Report& report) const;

 private:
  std::shared_ptr<spdlog::logger> log_;
  bool colour_;
  bool is_quiet_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::string last_verb_;
  double last_shown_ = 0;  // seconds after the start
};

}  // namespace joulegate::cli
