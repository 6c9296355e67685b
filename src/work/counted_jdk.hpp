// The core of a JDK with counters. A JVM loads those classes before any agent could rewrite them.
#pragma once

#include "model/jdk.hpp"

namespace joulegate::work {

// It is written to `folder`, unless that holds a whole one. `runner_jar` has JoulegateCounters. Throws
// JobError.
CountedJdk counted_jdk(const Jdk& jdk, const fs::path& runner_jar, const fs::path& folder);

}  // namespace joulegate::work
