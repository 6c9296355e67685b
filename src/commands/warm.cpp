#include "commands/warm.hpp"

#include <fmt/core.h>

#include "jvm/jdk.hpp"
#include "pipeline/workspace.hpp"
#include "support/error.hpp"

namespace joulegate::commands {

Ending warm(const Call& call) {
  return pipeline::run_guarded(report::Job::Warm, [&](report::Report& report) {
    const Workspace workspace = pipeline::open_project(call, report);
    const Jdk jdk = jvm::find_jdk(workspace.settings.run.java_home.value, call.overrides.environment);
    const project::BuildRequest request = pipeline::build_request(workspace, jdk, call);
    const std::string head = workspace.repository.head();
    const project::BaseBuild base = project::build_base(workspace.repository, head, request, call.progress);
    if (!base.build) throw JobError(base.failure);
    report.notes.push_back(fmt::format("The build of {:.12} {} in {}.", head,
                                       base.from_cache ? "was already" : "is now",
                                       request.state_dir.string()));
  });
}

}  // namespace joulegate::commands
