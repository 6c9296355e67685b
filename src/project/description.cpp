#include "project/description.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>

#include "project/surefire.hpp"
#include "project/testng_suites.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

using Version = std::pair<int, int>;

Version parse_version(std::string_view text) {
  Version version;
  const char* start = text.data();
  const char* end = start + text.size();
  const char* dot = std::from_chars(start, end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

// The settings come in their order of precedence.
int java_release(pugi::xml_node compiler) {
  for (const pugi::xml_node setting : compiler.children()) {
    const auto [major, minor] = parse_version(setting.text().get());
    if (major != 0) return major == 1 ? minor : major;
  }
  return 0;
}

// Only those that decide which warnings fail a build. Others could load plugins or write files.
std::vector<std::string> compiler_arguments(pugi::xml_node options) {
  std::vector<std::string> all;
  for (const pugi::xml_node argument : options.child("compilerArgs").children())
    all.emplace_back(trim(argument.text().get()));
  const auto for_tests = [&](const char* own, const char* shared) {
    return options.child(own).first_child() ? options.child(own) : options.child(shared);
  };
  for (std::string& word : split(for_tests("testCompilerArgument", "compilerArgument").text().get(), ' '))
    all.push_back(std::move(word));
  for (const pugi::xml_node entry : for_tests("testCompilerArguments", "compilerArguments").children())
    all.push_back(std::string("-") + entry.name());
  if (options.child("failOnWarning").text().as_bool()) all.emplace_back("-Werror");
  if (options.child("showDeprecation").text().as_bool()) all.emplace_back("-deprecation");
  if (!options.child("showWarnings").text().as_bool(true)) all.emplace_back("-nowarn");
  std::erase_if(all, [](const std::string& argument) {
    return argument != "-Werror" && argument != "-deprecation" && argument != "-nowarn" &&
           !argument.starts_with("-Xlint") && !argument.starts_with("-Xdoclint");
  });
  return all;
}

std::optional<TestFramework> framework(pugi::xml_node module) {
  const auto version_of = [&](const char* id) {
    return parse_version(module.find_child_by_attribute("dependency", "id", id).attribute("version").value());
  };
  if (module.child("runsTestNg").text().as_bool()) return std::nullopt;
  const Version junit = version_of("junit:junit");
  const bool has_junit4 = junit.first == 4;
  const bool has_jupiter = version_of("org.junit.jupiter:junit-jupiter-api").first != 0;
  const bool runs_jupiter = module.child("runsPlatform").text().as_bool() ||
                            parse_version(module.child_value("surefireVersion")) >= Version(2, 22);
  if (has_jupiter && (runs_jupiter || !has_junit4)) return TestFramework::JUnit5;
  if (has_junit4) return junit.second >= 13 ? TestFramework::JUnit4 : TestFramework::JUnit4Before13;
  return std::nullopt;
}

// Surefire prefers the JUnit Platform to TestNG, and TestNG to JUnit 4.
bool runs_testng(const Module& module, pugi::xml_node node) {
  if (const pugi::xml_node stated = node.child("runsTestNg")) return stated.text().as_bool();
  return !node.find_child_by_attribute("dependency", "id", "org.testng:testng").empty() &&
         module.framework != TestFramework::JUnit5 && module.tests.launcher_class_path.empty();
}

fs::path path_in(pugi::xml_node module, std::string_view text) {
  const fs::path path = (fs::path(module.child_value("directory")) / text).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

// Without those that the build writes.
std::vector<fs::path> folders(pugi::xml_node module, const char* kind) {
  const fs::path output = path_in(module, module.child_value("buildDirectory"));
  std::vector<fs::path> found;
  for (const pugi::xml_node entry : module.children(kind)) {
    fs::path folder = path_in(module, entry.text().get());
    if (!is_inside(folder, output) && std::ranges::find(found, folder) == found.end())
      found.push_back(std::move(folder));
  }
  return found;
}

void read_dependencies(Module& module, pugi::xml_node node) {
  const pugi::xml_node surefire = node.child("surefire");
  const std::vector<std::string> excludes = list_parameter(surefire.child("classpathDependencyExcludes"));
  for (const pugi::xml_node dependency : node.children("dependency")) {
    const std::string id = dependency.attribute("id").value();
    const auto matches = [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), id.c_str(), 0) == 0;
    };
    if (std::ranges::any_of(excludes, matches)) continue;
    module.dependencies.push_back(path_in(node, dependency.text().get()));
    const bool is_sibling = dependency.attribute("module").as_bool();
    if (is_sibling) module.sibling_outputs.push_back(module.dependencies.back());
    if (!is_sibling) {
      module.libraries.push_back(fmt::format("{}:{}:{}:{}", id, dependency.attribute("type").value(),
                                             dependency.attribute("classifier").value(),
                                             dependency.attribute("version").value()));
    } else if (std::ranges::find(module.depends_on, id) == module.depends_on.end()) {
      module.depends_on.push_back(id);
    }
  }
  for (const std::string& element : list_parameter(surefire.child("additionalClasspathElements")))
    module.dependencies.push_back(path_in(node, element));
}

void read_suite_files(TestSetup& setup, pugi::xml_node module) {
  const pugi::xml_node surefire = module.child("surefire");
  std::vector<fs::path> files;
  for (const std::string& file : list_parameter(surefire.child("suiteXmlFiles")))
    files.push_back(path_in(module, file));
  if (files.empty() || !list_parameter(surefire.child("test")).empty()) return;
  if (setup.runs_testng) return follow_suite_files(setup, files);
  for (const fs::path& file : files) setup.other_runs.push_back("TestNG's suite " + file.filename().string());
}

Module read_module(pugi::xml_node node) {
  Module module{
      .id = node.child_value("id"),
      .directory = path_in(node, "."),
      .source_folders = folders(node, "source"),
      .test_source_folders = folders(node, "testSource"),
      .resource_folders = folders(node, "resource"),
      .classes = path_in(node, node.child_value("classes")),
      .test_classes = path_in(node, node.child_value("testClasses")),
      .java_release = java_release(node.child("compiler")),
      .framework = framework(node),
      .tests = read_test_setup(node),
      .toolchain = node.child_value("toolchain"),
      .format_goal = node.child_value("formatGoal"),
      .compiler_arguments = compiler_arguments(node.child("compilerOptions")),
      .coverage = {list_parameter(node.child("coverage").child("includes")),
                   list_parameter(node.child("coverage").child("excludes"))},
  };
  module.tests.runs_testng = runs_testng(module, node);
  read_suite_files(module.tests, node);
  if (const Version surefire = parse_version(node.child_value("surefireVersion"));
      surefire != Version() && surefire < Version(2, 21))
    module.tests.uses_module_path = false;
  read_dependencies(module, node);
  return module;
}

}  // namespace

Project read_description(std::string_view description) {
  pugi::xml_document document;
  if (!document.load_buffer(description.data(), description.size()) || !document.child("build"))
    throw JobError(
        "the build's description of the project cannot be read. Check the free space, and run again.");
  const pugi::xml_node build = document.child("build");
  Project project{.is_partial = build.child("partial").text().as_bool()};
  for (const pugi::xml_node node : build.children("module")) project.modules.push_back(read_module(node));
  return project;
}

}  // namespace joulegate::project
