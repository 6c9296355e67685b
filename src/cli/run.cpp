#include "cli/run.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iostream>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "commands/changes.hpp"
#include "commands/check.hpp"
#include "commands/comment.hpp"
#include "commands/doctor.hpp"
#include "commands/generate.hpp"
#include "commands/measure.hpp"
#include "commands/runtool.hpp"
#include "commands/warm.hpp"
#include "support/clean_up.hpp"
#include "support/error.hpp"

namespace joulegate::cli {
namespace {

enum ExitCode { Passed = 0, GateFailed = 1, WrongCall = 2, CouldNotBeDone = 3 };

ExitCode exit_code(const pipeline::Ending& ending) {
  if (ending.wrong_call) return WrongCall;
  if (ending.report.informational || ending.report.result() == report::Result::Pass) return Passed;
  return ending.report.result() == report::Result::Fail ? GateFailed : CouldNotBeDone;
}

void enter(const fs::path& directory) {
  std::error_code error;
  if (!directory.empty()) fs::current_path(directory, error);
  if (error) {
    throw UsageError(fmt::format("-C: cannot enter {}: {}. Name a folder that exists.", directory.string(),
                                 error.message()));
  }
}

// Every temporary file, also a child's, then goes to the job's folder.
void prepare_environment(const std::optional<OwnedFolder>& job_folder) {
  if (job_folder) ::setenv("TMPDIR", job_folder->path().c_str(), 1);
  // A git hook has these, and they would lead a build's git from the copy to the checkout.
  for (const char* name :
       {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"})
    ::unsetenv(name);
}

pipeline::Ending run_job(const Arguments& arguments, const pipeline::Call& call) {
  switch (arguments.job) {
    case report::Job::Generate: return commands::generate(call, arguments.generate);
    case report::Job::Changes: return commands::changes(call);
    case report::Job::Refresh: return commands::refresh(call);
    case report::Job::Measure: return commands::measure_command(call, arguments.command);
    case report::Job::Doctor: return commands::doctor(call, arguments.self_test);
    case report::Job::Comment: return commands::comment(call, arguments.report_folder);
    case report::Job::Init: return commands::init(call, arguments.init);
    case report::Job::Warm: return commands::warm(call);
    case report::Job::Regenerate: return commands::regenerate(call, arguments.regenerate);
    case report::Job::Merge: return commands::merge(call, arguments.merge);
    case report::Job::Compare: return commands::compare(call, arguments.compare);
    case report::Job::RunTool: return commands::runtool(call, std::cin, std::cout);
    case report::Job::Check: break;
  }
  return commands::check(call);
}

}  // namespace

int run(const std::vector<std::string>& arguments) {
  const Environment environment = current_environment();
  Console console(environment);
  try {
    const Arguments parsed = parse_arguments(arguments);
    if (!parsed.answer.empty()) {
      console.print(parsed.answer);
      return Passed;
    }
    enter(parsed.directory);
    std::optional<OwnedFolder> job_folder = make_job_folder();
    // A command to be measured runs as it would without us.
    if (parsed.job == report::Job::Measure) {
      job_folder.reset();
    } else {
      prepare_environment(job_folder);
    }
    clean_up_on_signals();
    const pipeline::Call call{{parsed.flags, environment},
                              [&](const std::string& step) { console.progress(step); },
                              parsed.forgets_deletions};
    const pipeline::Ending ending = run_job(parsed, call);
    console.summary(ending.report);
    console.print(ending.annotations);
    return exit_code(ending);
  } catch (const UsageError& error) {
    console.error(error.what());
    return WrongCall;
  }
}

}  // namespace joulegate::cli
