// What `regenerate` and `merge` have in common.
#pragma once

#include "commands/pipeline_names.hpp"
#include "nightly/shard_result.hpp"

namespace joulegate::commands {

// The project's own part of the state folder.
fs::path nights_folder(const Workspace& workspace, const Call& call, const report::Report& report);

// Writes the suites into the work tree, extends the history unless it is one of several shards, and fills in
// the report.
void deliver(nightly::ShardResult shard_result, const Workspace& workspace, const Call& call,
             report::Report& report);

// As run_reported(), and then tells a CI runner.
Ending run_night(report::Job job, const Call& call, const std::function<void(report::Report&)>& stages);

}  // namespace joulegate::commands
