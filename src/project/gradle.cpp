#include "project/gradle.hpp"

#include "project/layout.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

constexpr std::string_view init_script =
#include "describe.gradle.inc"
    ;

}  // namespace

ProcessResult run_gradle(const BuildRun& run, const BuildRequest& request) {
  // Gradle looks upwards for its settings, and must not leave the copy and find the work tree's.
  if (!has_gradle_settings(run.directory)) write_file(run.directory / "settings.gradle", "");
  const fs::path script = run.description.parent_path() / "describe.gradle";
  write_file(script, init_script);

  Command command = tool_command(run, request);
  command.environment["JOULEGATE_DESCRIPTION"] = run.description;
  command.environment["JOULEGATE_CHANGED"] = write_changed(run, request);
  command.arguments.insert(command.arguments.end(), request.build_args.begin(), request.build_args.end());
  // A daemon would spend energy outside the process tree, and outlive the job.
  command.arguments.insert(
      command.arguments.end(),
      {"--no-daemon", "--quiet", "--console=plain", "--warning-mode=none", "--no-configuration-cache",
       "--no-configure-on-demand", "-Dorg.gradle.isolated-projects=false",
       "-Dorg.gradle.unsafe.isolated-projects=false", "-Pkotlin.compiler.execution.strategy=in-process",
       "--init-script", script, ":joulegateDescribe"});
  return run_tool(command, run, request);
}

std::uint64_t gradle_settings_hash(const BuildRequest& request) {
  return stable_hash(init_script, settings_hash(request));
}

}  // namespace joulegate::project
