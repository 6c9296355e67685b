// Reads which classes TestNG's suite files name.
#pragma once

#include "model/project.hpp"

namespace joulegate::project {

// They take the place of the includes and excludes. Throws JobError for a file that cannot be read.
void follow_suite_files(TestSetup& setup, const std::vector<fs::path>& files);

}  // namespace joulegate::project
