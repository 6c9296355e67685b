#include "suites/targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bytecode/java_module.hpp"
#include "bytecode/module_info.hpp"
#include "project/layout.hpp"
#include "suites/licence.hpp"
#include "suites/replacing.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::suites {
namespace {

struct Candidate {
  ClassOrigin origin = ClassOrigin::JavaSource;
  fs::path source;  // relative to the repository's root; empty unless the class changed
  bool suite_fails = false;
  bool is_on_base = true;
  std::vector<MethodChange> methods;
  bool is_renamed = false;
  std::string new_name;  // of a class that is gone by being renamed
};

// By name. Classes that the module no longer has are among them.
std::map<std::string, Candidate> candidates_in(const Module& module, const std::vector<ClassChange>& changes,
                                               const std::vector<ModuleClass>& failing) {
  std::map<std::string, Candidate> candidates;
  for (const ClassChange& change : changes) {
    if (change.module == module.id)
      candidates[change.name] = {change.origin,  change.source,
                                 false,          change.kind == ChangeKind::Changed,
                                 change.methods, change.kind == ChangeKind::Renamed};
    if (change.kind == ChangeKind::Renamed && change.old_module == module.id)
      candidates[change.old_name].new_name = change.name;
  }
  for (const ModuleClass& target : failing) {
    if (target.module == module.id) candidates[target.name].suite_fails = true;
  }
  return candidates;
}

// Surefire then puts half of JUnit on the module path, and fails on the first test unless it is set up for
// that.
bool first_test_may_break_build(const Module& module, const std::vector<fs::path>& class_path) {
  if (!fs::exists(module.classes / "module-info.class") || !list_files(module.test_classes, ".class").empty())
    return false;
  const bytecode::ClassPath classes(class_path);
  return bytecode::JavaModule(classes, classes.sources().front().get()).needs("org.junit.platform.commons");
}

bool are_tests_another_module(const Module& module) {
  if (!module.tests.uses_module_path) return false;
  const auto of_code = bytecode::module_of(*bytecode::open_classes(module.classes));
  const auto of_tests = bytecode::module_of(*bytecode::open_classes(module.test_classes));
  return of_code && of_tests && of_code->name != of_tests->name;
}

// Empty if its classes can get suites.
std::string reason_to_skip_module(const Module& module, const TargetGroup& group) {
  if (!module.framework) return "its module has no JUnit";
  if (are_tests_another_module(module))
    return "its tests are another Java module, which cannot share its package";
  return first_test_may_break_build(module, group.class_path)
             ? "its module-info requires JUnit, and the module has no test yet"
             : "";
}

// Empty if the class gets a suite.
std::string reason_to_skip(const std::string& module_reason, const std::string& name,
                           const Candidate& candidate, const config::GenerationTable& settings) {
  if (!module_reason.empty()) return module_reason;
  if (candidate.suite_fails) return "";
  if (candidate.origin == ClassOrigin::GeneratedSource) return "the build writes its source";
  if (candidate.origin == ClassOrigin::OtherLanguage) return "it is not written in Java";
  if (candidate.origin == ClassOrigin::ReleaseCopy) return "only a copy for a later Java release changed";
  if (!settings.selects(name)) return not_selected;
  return "";
}

void retire(Targets& targets, const std::string& class_name, const std::string& new_name, FileEdit removal) {
  if (!is_generated_suite(*removal.old_content)) return;
  if (holds_users_work(*removal.old_content, class_name, new_name)) {
    targets.warnings.push_back(
        fmt::format("{} is gone, but {} was edited, so the patch keeps it. Move or delete it.", class_name,
                    removal.path.string()));
  } else {
    targets.removals.push_back(std::move(removal));
  }
}

TargetGroup empty_group(const Module& module) {
  TargetGroup group{.class_path = {module.classes},
                    .framework = module.framework.value_or(TestFramework::JUnit5),
                    .java_release = module.java_release,
                    .test_classes = module.test_classes,
                    .compiler_arguments = module.compiler_arguments};
  group.class_path.insert(group.class_path.end(), module.dependencies.begin(), module.dependencies.end());
  return group;
}

}  // namespace

Targets choose_targets(const Project& head, const std::vector<ClassChange>& changes,
                       const HeadFindings& found, const config::GenerationTable& settings) {
  Targets targets;
  for (const Module& module : head.modules) {
    TargetGroup group = empty_group(module);
    const std::string module_reason = reason_to_skip_module(module, group);
    const std::size_t skipped_before = targets.skipped.size();
    for (const auto& [name, candidate] : candidates_in(module, changes, found.failing)) {
      const fs::path file = suite_file(module, name);
      std::optional<std::string> suite = read_if_present(file);
      if (candidate.origin != ClassOrigin::ReleaseCopy &&
          !fs::exists(module.classes / (bytecode::slashed(name) + ".class"))) {
        if (suite)
          retire(targets, name, candidate.new_name, {file.lexically_relative(head.source_root), suite});
      } else if (std::string reason = reason_to_skip(module_reason, name, candidate, settings);
                 !reason.empty()) {
        targets.skipped.push_back({.name = name, .reason = std::move(reason)});
      } else {
        targets.licences[file] =
            candidate.source.empty() ? "" : licence_comment(read_file(head.source_root / candidate.source));
        // What covers a renamed class may be its old suite, which is about to go.
        const bool loses_suite = candidate.is_renamed && !suite;
        const auto lines =
            loses_suite ? found.covered_lines.end() : found.covered_lines.find({module.id, name});
        group.classes.push_back({name, std::move(suite), candidate.suite_fails, candidate.is_on_base,
                                 candidate.methods,
                                 lines == found.covered_lines.end() ? std::vector<int>{} : lines->second});
      }
    }
    if (!module.framework && targets.skipped.size() > skipped_before) {
      targets.warnings.push_back(project::missing_junit_advice(module));
    }
    if (group.classes.empty()) continue;
    targets.groups.push_back(std::move(group));
    targets.modules.push_back(&module);
  }
  return targets;
}

void add_base(Targets& targets, const Project& base) {
  for (std::size_t i = 0; i < targets.groups.size(); ++i) {
    const auto module = std::ranges::find(base.modules, targets.modules[i]->id, &Module::id);
    if (module != base.modules.end()) targets.groups[i].base_class_path = empty_group(*module).class_path;
  }
}

fs::path suite_file(const Module& module, const std::string& class_name) {
  const fs::path below = suite_path(class_name);
  for (const fs::path& folder : module.test_source_folders) {
    if (fs::exists(folder / below)) return folder / below;
  }
  return (module.test_source_folders.empty() ? module.directory / "src/test/java"
                                             : module.test_source_folders[0]) /
         below;
}

}  // namespace joulegate::suites
