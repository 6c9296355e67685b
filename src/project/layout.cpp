#include "project/layout.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

constexpr const char* pom_name = "pom.xml";

// A pom.xml that cannot be parsed lists nothing; Maven will say what is wrong with it.
bool lists_module(const fs::path& folder, const fs::path& module) {
  pugi::xml_document pom;
  pom.load_file((folder / pom_name).c_str());
  for (const pugi::xpath_node& entry : pom.select_nodes("//modules/module | //subprojects/subproject")) {
    const fs::path listed = folder / trim(entry.node().text().get());
    std::error_code missing;
    if (fs::equivalent(listed, module, missing) || fs::equivalent(listed, module / pom_name, missing))
      return true;
  }
  return false;
}

bool has_script(const fs::path& folder, const std::string& name) {
  return fs::is_regular_file(folder / (name + ".gradle")) ||
         fs::is_regular_file(folder / (name + ".gradle.kts"));
}

}  // namespace

bool has_gradle_settings(const fs::path& folder) { return has_script(folder, "settings"); }

bool is_gradle_project(const fs::path& folder) {
  return !fs::exists(folder / pom_name) && (has_gradle_settings(folder) || has_script(folder, "build"));
}

bool has_build_file(const fs::path& folder) {
  return fs::is_regular_file(folder / pom_name) || is_gradle_project(folder);
}

fs::path find_project(const fs::path& start, const fs::path& repository_root) {
  const fs::path first = fs::weakly_canonical(fs::absolute(start));
  fs::path top;
  for (fs::path folder = first; is_inside(folder, repository_root); folder = folder.parent_path()) {
    const bool is_in_maven = !top.empty() && !is_gradle_project(top);
    if (!is_in_maven && is_gradle_project(folder)) {
      if (has_gradle_settings(folder)) return folder;
      if (top.empty()) top = folder;
    } else if (fs::is_regular_file(folder / pom_name) && (top.empty() || lists_module(folder, top))) {
      top = folder;
    }
    if (!folder.has_relative_path()) break;
  }
  if (top.empty()) {
    throw JobError(
        fmt::format("there is no pom.xml or Gradle script in {} or above it in the repository. Name the "
                    "project's folder with -C, or set build_command in joulegate.toml.",
                    first.string()));
  }
  return top;
}

std::string missing_junit_advice(const Module& module) {
  if (module.tests.runs_testng) {
    return fmt::format(
        "{} has only TestNG, and generated tests are for JUnit. To run both, add "
        "org.junit.jupiter:junit-jupiter and org.junit.support:testng-engine to its tests, and import "
        "org.junit:junit-bom.",
        module.id);
  }
  return fmt::format(
      "{} has no JUnit 4 or 5: add the dependency org.junit.jupiter:junit-jupiter to its tests.", module.id);
}

}  // namespace joulegate::project
