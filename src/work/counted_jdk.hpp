// The core of a JDK with counters. A JVM loads those classes before any agent could rewrite them.
#pragma once

#include <string>
#include <vector>

#include "model/jdk.hpp"

namespace joulegate::work {

// The options that start a JVM on it. It is written to `folder`, unless that holds a whole one. `runner_jar`
// has JoulegateCounters. Throws JobError.
std::vector<std::string> counted_jdk_options(const Jdk& jdk, const fs::path& runner_jar,
                                             const fs::path& folder);

}  // namespace joulegate::work
