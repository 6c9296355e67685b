// Which classes the project's own JaCoCo report counts.
#pragma once

#include <set>

#include "model/project.hpp"

namespace joulegate::coverage {

// The class files below `classes` that it leaves out, as "a/b/Foo$Bar.class".
std::set<std::string> left_out_files(const fs::path& classes, const CoverageScope& scope);

// The top-level classes that the base counts, and head does not.
std::vector<std::string> newly_left_out(const Module& base, const Module& head);

}  // namespace joulegate::coverage
