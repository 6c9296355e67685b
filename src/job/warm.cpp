#include "job/warm.hpp"

#include <fmt/core.h>

#include "job/workspace.hpp"
#include "jvm/jdk.hpp"
#include "support/error.hpp"

namespace joulegate::job {

Ending warm(const Call& call) {
  return run_guarded(report::Job::Warm, [&](report::Report& report) {
    const Workspace workspace = open_project(call, report);
    const Jdk jdk = jvm::find_jdk(workspace.settings.run.java_home.value, call.overrides.environment);
    const project::BuildRequest request = build_request(workspace, jdk, call);
    const std::string head = workspace.repository.head();
    const project::BaseBuild base = project::build_base(workspace.repository, head, request, call.progress);
    if (!base.build) throw JobError(base.failure);
    report.notes.push_back(fmt::format("The build of {:.12} {} in {}.", head,
                                       base.from_cache ? "was already" : "is now",
                                       request.state_dir.string()));
  });
}

}  // namespace joulegate::job
