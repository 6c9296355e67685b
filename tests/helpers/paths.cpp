#include "helpers/paths.hpp"

#include <algorithm>

#include "support/files.hpp"

namespace joulegate::testing {

fs::path source_dir() { return SOURCE_DIR; }

fs::path joulegate_binary() { return fs::path(BINARY_DIR) / "joulegate"; }

std::vector<fs::path> java_libraries() { return list_files(fs::path(BINARY_DIR) / "java-libraries", ".jar"); }

std::vector<fs::path> application_libraries(const std::vector<std::string>& names) {
  std::vector<fs::path> jars = list_files(fs::path(BINARY_DIR) / "application-libraries", ".jar");
  std::erase_if(jars, [&](const fs::path& jar) {
    return std::ranges::none_of(
        names, [&](const std::string& name) { return jar.filename().string().starts_with(name); });
  });
  return jars;
}

}  // namespace joulegate::testing
