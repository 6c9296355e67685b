#include "project/plain.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "bytecode/class_source.hpp"
#include "bytecode/preview.hpp"
#include "project/compile.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

void check_outputs(const config::PlainTable& plain, const fs::path& directory) {
  const fs::path classes = directory / plain.classes.value;
  const fs::path tests = directory / plain.test_classes.value;
  bool overlaps = is_inside(classes, tests) || is_inside(tests, classes);
  for (const config::Words* folders : {&plain.sources.value, &plain.test_sources.value}) {
    for (const std::string& folder : *folders)
      overlaps |= is_inside(directory / folder, classes) || is_inside(directory / folder, tests);
  }
  if (overlaps) {
    throw UsageError(
        "classes and test_classes in [project] must be two separate folders without sources. Have "
        "build_command write each to its own.");
  }
}

// Never through a link, which may lead to sources.
void clear_output(const fs::path& directory, const fs::path& output) {
  fs::path path = directory;
  for (const fs::path& part : output) {
    path /= part;
    if (fs::is_symlink(path)) fs::remove(path);
  }
  fs::remove_all(path);
  fs::create_directories(path);
}

// A jar's name says little here, so test frameworks are known by their classes.
class Libraries {
 public:
  explicit Libraries(const std::vector<fs::path>& paths) {
    for (const fs::path& path : paths) sources_.push_back(bytecode::open_classes(path));
  }

  void describe(pugi::xml_node module, const fs::path& copy) const {
    const bool has_jupiter = find("org/junit/jupiter/api/Test") != nullptr;
    if (has_jupiter && (find("org/junit/platform/launcher/Launcher") == nullptr ||
                        find("org/junit/jupiter/engine/JupiterTestEngine") == nullptr)) {
      throw BuildFailure(
          "  class_path has JUnit 5, but lacks its launcher or engine. Add them, or "
          "junit-platform-console-standalone.");
    }
    module.append_child("runsPlatform").text() = has_jupiter;
    for (const auto& source : sources_) {
      const auto [id, version] = identify(*source, copy);
      pugi::xml_node dependency = module.append_child("dependency");
      dependency.append_attribute("id") = id.c_str();
      dependency.append_attribute("version") = version.c_str();
      dependency.text() = source->path().c_str();
    }
  }

 private:
  const bytecode::ClassSource* find(const std::string& name) const {
    for (const auto& source : sources_) {
      if (source->read(name)) return source.get();
    }
    return nullptr;
  }

  static std::pair<std::string, std::string> identify(const bytecode::ClassSource& source,
                                                      const fs::path& copy) {
    if (source.read("org/junit/jupiter/api/Test")) return {"org.junit.jupiter:junit-jupiter-api", "5"};
    if (source.read("org/junit/Test"))
      return {"junit:junit", source.read("org/junit/function/ThrowingRunnable") ? "4.13" : "4.12"};
    if (source.read("org/testng/TestNG")) return {"org.testng:testng", ""};
    return {rebased(source.path(), copy, "/"), ""};
  }

  std::vector<std::unique_ptr<bytecode::ClassSource>> sources_;
};

// So that the suites compile with whatever --release the command gives javac.
int release_of_classes(const fs::path& folder, const config::PlainTable& plain) {
  constexpr std::size_t major_version_at = 7;
  constexpr int first_major_version = 44;
  const std::vector<fs::path> files = list_files(folder, ".class");
  if (files.empty()) {
    throw BuildFailure(
        fmt::format("  build_command wrote no class to {}. Name its output as classes in [project].",
                    plain.classes.value.string()));
  }
  const std::string bytes = read_file(files.back());
  return bytes.size() > major_version_at ? bytes[major_version_at] - first_major_version : 0;
}

void describe(const BuildRun& run, const config::PlainTable& plain) {
  pugi::xml_document document;
  pugi::xml_node module = document.append_child("build").append_child("module");
  const auto add = [&](const char* name, const std::string& text) {
    module.append_child(name).text() = text.c_str();
  };
  add("id", "project");
  add("directory", run.directory);
  add("buildDirectory", plain.classes.value);
  add("classes", plain.classes.value);
  add("testClasses", plain.test_classes.value);
  for (const std::string& folder : plain.sources.value) add("source", folder);
  for (const std::string& folder : plain.test_sources.value) add("testSource", folder);
  module.append_child("compiler").append_child("release").text() =
      release_of_classes(run.directory / plain.classes.value, plain);
  const bool uses_preview = bytecode::has_preview_classes(
      {run.directory / plain.classes.value, run.directory / plain.test_classes.value});
  module.append_child("surefire").append_child("argLine").text() = uses_preview ? "--enable-preview" : "";
  Libraries(libraries_of(plain, run.directory)).describe(module, run.copy);
  std::ostringstream text;
  document.save(text);
  write_file(run.description, text.str());
}

}  // namespace

ProcessResult run_plain(const BuildRun& run, const BuildRequest& request) {
  const config::PlainTable& plain = request.plain;
  check_outputs(plain, run.directory);
  clear_output(run.directory, plain.classes.value);
  clear_output(run.directory, plain.test_classes.value);

  Command command{.arguments = {"sh", "-c", plain.build_command.value}, .directory = run.directory};
  command.environment.insert(request.passed_on.begin(), request.passed_on.end());
  command.environment["JAVA_HOME"] = request.jdk.home;
  command.environment["PATH"].insert(0, (request.jdk.home / "bin").string() + ":");
  ProcessResult result = run_tool(command, run, request);
  if (result.succeeded()) describe(run, plain);
  return result;
}

std::vector<fs::path> libraries_of(const config::PlainTable& plain, const fs::path& directory) {
  std::vector<fs::path> libraries;
  for (const std::string& entry : plain.class_path.value) {
    for (const fs::path& found : expand_class_path(directory / entry))
      libraries.push_back(found.lexically_normal());
  }
  return libraries;
}

std::uint64_t plain_settings_hash(const BuildRequest& request) {
  const config::PlainTable& plain = request.plain;
  // The files of the repository, ignored or not, are hashed by their content elsewhere.
  std::vector<std::string> libraries = plain.class_path.value;
  for (const std::string& entry : plain.class_path.value) {
    if (!entry.starts_with('/')) continue;
    for (const fs::path& found : expand_class_path(entry)) libraries.push_back(found);
  }
  return stable_hash(
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}", plain.build_command.value, plain.classes.value.string(),
                  plain.test_classes.value.string(), join(plain.sources.value, ":"),
                  join(plain.test_sources.value, ":"), join(libraries, ":")),
      settings_hash(request));
}

}  // namespace joulegate::project
