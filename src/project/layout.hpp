// What can be said of a project without building it.
#pragma once

#include <array>
#include <string>

#include "model/project.hpp"

namespace joulegate::project {

inline constexpr std::array build_files = {"pom.xml", "settings.gradle", "settings.gradle.kts",
                                           "build.gradle", "build.gradle.kts"};

// Maven goes first where a folder has both.
bool is_gradle_project(const fs::path& folder);
bool has_gradle_settings(const fs::path& folder);

bool has_build_file(const fs::path& folder);

// The folder of the top pom.xml or the Gradle settings of the project that `start` lies in, at or below
// `repository_root`. Throws JobError if there is none.
fs::path find_project(const fs::path& start, const fs::path& repository_root);

// For a module whose `framework` is none: one sentence with the dependency to add.
std::string missing_junit_advice(const Module& module);

}  // namespace joulegate::project
