// Quarkus finds an application by the folder of its tests and by a file of the build, not by the class path.
#pragma once

#include <algorithm>

#include "model/project.hpp"

namespace joulegate {

inline bool uses_quarkus_tests(const Module& module) {
  return std::ranges::any_of(module.libraries, [](const std::string& id) {
    return id.starts_with("io.quarkus:quarkus-test-common:");
  });
}

// It holds the paths of one copy of the project.
inline bool is_quarkus_model(const fs::path& file) {
  return file.filename().native().ends_with("app-model.dat");
}

}  // namespace joulegate
