// Reads what the Maven extension, Gradle's init script or plain.cpp wrote about a build.
#pragma once

#include "model/project.hpp"

namespace joulegate::project {

// Without the project's own folders. Paths are as the build saw them. Throws JobError if the text is no
// description.
Project read_description(std::string_view description);

}  // namespace joulegate::project
