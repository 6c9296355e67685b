#include "project/formatter.hpp"

#include <algorithm>

#include "model/generation.hpp"
#include "project/tool.hpp"
#include "support/text.hpp"

namespace joulegate::project {

ProcessResult run_formatters(const Project& head, const std::vector<const Module*>& modules,
                             const BuildRequest& request) {
  const BuildRun run{.copy = head.build_root,
                     .directory = rebased(head.directory, head.source_root, head.build_root),
                     .checkout = head.source_root};
  std::map<std::string, std::vector<std::string>> ids_by_goal;
  for (const Module* module : modules) {
    if (!module->format_goal.empty()) ids_by_goal[module->format_goal].push_back(module->id);
  }
  const bool is_gradle = tool_of(request, run.directory) == Tool::Gradle;
  std::vector<std::vector<std::string>> runs;
  for (const auto& [goal, ids] : ids_by_goal) {
    if (!is_gradle) {
      runs.push_back({"--batch-mode", "--projects", join(ids, ","),
                      "-DspotlessFiles=.*" + std::string(suite_suffix) + "\\.java", goal});
    } else if (runs.empty()) {
      runs.push_back({"--no-daemon", "--console=plain", goal});
    } else {
      runs.back().push_back(goal);
    }
  }
  ProcessResult result;
  for (std::size_t i = 0; i < runs.size() && result.succeeded(); ++i) {
    Command command = tool_command(run, request);
    command.timeout = std::chrono::minutes(10);
    command.environment["MAVEN_OPTS"].insert(0, "-XX:TieredStopAtLevel=1 -Xss8m ");
    // Without the extension, "package" would be a whole build.
    std::ranges::remove_copy(request.build_args, std::back_inserter(command.arguments), "package");
    command.arguments.emplace_back("--quiet");
    command.arguments.insert(command.arguments.end(), runs[i].begin(), runs[i].end());
    result = run_tool(command, run, request);
  }
  return result;
}

}  // namespace joulegate::project
