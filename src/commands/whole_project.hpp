// A build of all modules, for the jobs that are about no change.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct WholeProject {
  project::BuildRequest request;
  project::Build build;
  Jdk jdk;  // for tests and generation
  std::vector<ClassChange> classes;
};

WholeProject build_whole(const Workspace& workspace, const Call& call);

// The same for all classes of one source file.
std::string source_key(const ClassChange& change);

// One of each source file in `module`, as JaCoCo counts by file. Sorted.
std::vector<std::string> classes_to_count(const std::vector<ClassChange>& classes, const Module& module);

}  // namespace joulegate::commands
