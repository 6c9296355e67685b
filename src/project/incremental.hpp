// Makes head's build from the base's without Maven, where the change is too small to affect anything but the
// classes of the edited files.
#pragma once

#include "project/tool.hpp"

namespace joulegate::project {

// Whether `changed`, from the repository's root, are all Java files.
bool could_be_incremental(const BuildRequest& request, const std::vector<fs::path>& changed);

// `run.copy` holds head's files, and `base` is a build of all modules with the same settings and inputs. None
// if that is not safe: then the copy is of no use.
std::optional<Build> build_incrementally(const BuildRun& run, const BuildRequest& request, const Build& base,
                                         const Diff& diff, const std::vector<fs::path>& changed);

}  // namespace joulegate::project
