#include "pipeline/call.hpp"

#include <fmt/core.h>

#include "report/folder.hpp"
#include "support/error.hpp"

namespace joulegate::pipeline {
namespace {

// Keeps the first error.
void attempt(Ending& ending, const std::function<void()>& action) {
  const auto fail = [&](const std::string& message, bool wrong_call = false) {
    if (ending.report.error) return;
    ending.report.error = message;
    ending.wrong_call = wrong_call;
  };
  try {
    action();
  } catch (const UsageError& error) {
    fail(error.what(), true);
  } catch (const JobError& error) {
    fail(error.what());
  } catch (const fs::filesystem_error& error) {
    fail(fmt::format("cannot use {}: {}. Check the path, its permissions and the free space.",
                     error.path1().empty() ? "a folder" : error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    fail("out of memory. Give the job more memory, or lower --jobs.");
  } catch (const std::exception& error) {
    fail(fmt::format("internal error: {}. This is a fault in joulegate: please report it.", error.what()));
  }
}

}  // namespace

Ending run_guarded(report::Job job, const std::function<void(report::Report&)>& stages) {
  Ending ending{{.job = job}};
  attempt(ending, [&] { stages(ending.report); });
  return ending;
}

Ending run_reported(report::Job job, const Call& call, const std::function<void(report::Report&)>& stages) {
  Ending ending{{.job = job}};
  fs::path folder;
  attempt(ending, [&] {
    folder = config::load_one("report_dir", call.overrides).run.report_dir.value;
    // A job that is killed must not leave an earlier call's verdict behind.
    report::write_folder(
        {.job = job, .error = "the job is still running, or was stopped. Run it to its end."}, folder);
    stages(ending.report);
  });
  if (!folder.empty()) attempt(ending, [&] { report::write_folder(ending.report, folder); });
  return ending;
}

}  // namespace joulegate::pipeline
