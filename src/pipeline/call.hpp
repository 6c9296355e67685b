// What every job is given, and the frame that it runs in.
#pragma once

#include <functional>

#include "config/load.hpp"
#include "model/progress.hpp"
#include "report/report.hpp"

namespace joulegate::pipeline {

// Relative paths start at the current folder.
struct Call {
  config::Overrides overrides;
  Progress progress;
  bool forgets_deletions = false;  // generated tests that the team has deleted may come back
};

struct Ending {
  report::Report report;
  bool wrong_call = false;  // the report's error lies in the call or the configuration
  std::string annotations;  // for the CI service, which reads them from standard output
};

// Turns what `stages` throw into the report's error.
Ending run_guarded(report::Job job, const std::function<void(report::Report&)>& stages);

// Runs `stages`, and writes the report folder however they end. Never throws.
Ending run_reported(report::Job job, const Call& call, const std::function<void(report::Report&)>& stages);

}  // namespace joulegate::pipeline
