#include "project/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "model/generation.hpp"
#include "project/build_log.hpp"
#include "project/description.hpp"
#include "project/gradle.hpp"
#include "project/maven.hpp"
#include "project/plain.hpp"
#include "support/copy_variables.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

using SuiteErrors = std::map<fs::path, std::vector<std::string>>;

[[noreturn]] void fail(const std::vector<std::string>& lines, const ProcessResult& result,
                       const BuildRun& run) {
  BuildFailure failure(quote_lines(lines));
  failure.has_compile_errors = !compile_errors(result.output, run.copy).empty();
  failure.symptoms = symptoms_of(result, run.copy);
  failure.output = result.output;
  throw std::move(failure);
}

// A file that is reached through a link may be the user's own, and so is never removed.
bool is_removable_suite(const fs::path& file, const fs::path& copy) {
  return file.extension() == ".java" && file.stem().native().ends_with(suite_suffix) &&
         fs::is_regular_file(file) && is_inside(fs::canonical(file.parent_path()), copy) &&
         is_generated_suite(read_file(file));
}

// Throws unless generated suites alone are to blame.
SuiteErrors blame_suites(const ProcessResult& result, const BuildRun& run) {
  const fs::path& copy = run.copy;
  SuiteErrors suites;
  std::vector<std::string> others;
  for (auto& [file, text] : compile_errors(result.output, copy)) {
    // A build_command may give javac paths from the project's folder.
    if (!fs::exists(copy / file)) file = run.directory.lexically_relative(copy) / file;
    // javac also names a source when it cannot write its class.
    const bool is_stale_suite =
        is_removable_suite(copy / file, copy) && text.find(": error while writing ") == std::string::npos;
    (is_stale_suite ? suites[file.lexically_normal()] : others).push_back(text);
  }
  if (suites.empty() && others.empty()) {
    others = failure_lines(result.output, copy);
    if (others.empty()) others.push_back(fmt::format("The build ended with exit code {}.", result.exit_code));
  }
  if (!others.empty()) fail(others, result, run);
  return suites;
}

BrokenSuite broken_suite(const Project& project, const fs::path& file, std::string errors) {
  BrokenSuite suite{.file = file, .errors = std::move(errors)};
  fs::path in_package = file.filename();
  for (const Module& module : project.modules) {
    for (const fs::path& folder : module.test_source_folders) {
      if (!is_inside(project.build_root / file, folder)) continue;
      suite.module = module.id;
      in_package = (project.build_root / file).lexically_relative(folder);
    }
  }
  suite.class_name = replace_all(in_package.replace_extension().native(), "/", ".");
  suite.class_name.resize(suite.class_name.size() - suite_suffix.size());
  return suite;
}

// Written last, so that it also marks the build as finished.
fs::path receipt_path(const BuildRun& run) { return run.description.parent_path() / "receipt.xml"; }

void write_receipt(const BuildRun& run, const SuiteErrors& left_out) {
  pugi::xml_document document;
  pugi::xml_node receipt = document.append_child("receipt");
  receipt.append_child("copy").text() = run.copy.c_str();
  for (const auto& [file, errors] : left_out) {
    pugi::xml_node suite = receipt.append_child("leftOut");
    suite.append_child("file").text() = file.c_str();
    suite.append_child("errors").text() = join(errors, "\n").c_str();
  }
  std::ostringstream text;
  document.save(text);
  write_file(receipt_path(run), text.str());
}

Build read_build(const BuildRun& run) {
  pugi::xml_document document;
  document.load_file(receipt_path(run).c_str());
  const pugi::xml_node receipt = document.child("receipt");
  Build build{.project = read_description(read_file(run.description))};
  build.project.directory = run.directory;
  build.project.source_root = run.copy;
  build.project.build_root = receipt.child_value("copy");
  const Environment redirected = variables_for_copy(run.checkout, run.copy);
  for (Module& module : build.project.modules)
    module.tests.environment.insert(redirected.begin(), redirected.end());
  for (const pugi::xml_node suite : receipt.children("leftOut")) {
    build.broken_suites.push_back(
        broken_suite(build.project, suite.child_value("file"), suite.child_value("errors")));
  }
  return build;
}

// A CI cache may bring back the state folder without the libraries.
bool has_its_jars(const Module& module) {
  const auto is_there = [](const fs::path& entry) {
    return entry.extension() != ".jar" || fs::exists(entry);
  };
  return std::ranges::all_of(module.dependencies, is_there) &&
         std::ranges::all_of(module.tests.launcher_class_path, is_there);
}

}  // namespace

Build compile(const BuildRun& run, const BuildRequest& request, const Progress& progress) {
  SuiteErrors left_out;
  const Tool tool = tool_of(request, run.directory);
  const auto build_once = tool == Tool::Command ? run_plain : tool == Tool::Gradle ? run_gradle : run_maven;
  // javac stops at the first kind of error and a build at the first module, so this may take several rounds.
  ProcessResult result;
  while (!(result = build_once(run, request)).succeeded()) {
    SuiteErrors suites = blame_suites(result, run);
    for (const auto& [file, errors] : suites) fs::remove(run.copy / file);
    left_out.merge(suites);
    if (progress) progress("building again without the generated suites that no longer compile");
  }
  if (!fs::exists(run.description))
    fail({"The build ended without building the project. Check build_args and the wrapper."}, result, run);
  write_receipt(run, left_out);
  Build build = read_build(run);
  for (const Symptom& symptom : symptoms_of(result, run.copy)) build.harmless_lines.push_back(symptom.line);
  for (const Module& module : build.project.modules) {
    if (is_inside(module.tests.working_directory, run.copy))
      fs::create_directories(module.tests.working_directory);  // as Surefire does
  }
  return build;
}

Build describe_as(const fs::path& built_copy, const BuildRun& run) {
  const fs::path built = built_copy.parent_path();
  const std::string description = read_file(built / run.description.filename());
  if (description.find(built.native()) == std::string::npos)
    throw JobError("the description spells its paths otherwise");
  write_file(run.description, replace_all(description, built.native(), run.copy.parent_path().native()));
  write_receipt(run, {});
  return read_build(run);
}

std::optional<Build> find_compiled(const BuildRun& run) {
  if (!fs::exists(receipt_path(run)) || !fs::exists(run.directory)) return std::nullopt;
  try {
    Build build = read_build(run);
    if (build.project.build_root == run.copy && std::ranges::all_of(build.project.modules, has_its_jars))
      return build;
    return std::nullopt;
  } catch (const JobError&) {
    return std::nullopt;  // a damaged cache only costs a build
  }
}

}  // namespace joulegate::project
