#include "compare/workload.hpp"

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "bytecode/class_path.hpp"
#include "compare/renamed_code.hpp"
#include "compare/stalls.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

// The default collector grows its heap at moments of its own choosing, and each fresh page costs a fault.
// That doubles the cost of some runs and not of others.
void steady_the_heap(TestSetup& setup) {
  Environment environment = current_environment();
  for (const auto& [name, value] : setup.environment) environment[name] = value;
  const std::string options = join(setup.jvm_arguments, " ") + " " + environment["JAVA_TOOL_OPTIONS"] + " " +
                              environment["JDK_JAVA_OPTIONS"] + " " + environment["_JAVA_OPTIONS"];
  for (const std::string& option : split(options, ' ')) {
    const bool names_collector = option.starts_with("-XX:+Use") && option.ends_with("GC");
    if (names_collector || option.starts_with('@')) return;
  }
  // In front, so that the project's own sizes win.
  setup.jvm_arguments.insert(setup.jvm_arguments.begin(), {"-XX:+UseSerialGC", "-Xmn32m"});
}

// Optimising lukewarm code, most of it JUnit's, takes several times the energy of the tests, and ends up
// differently in each JVM. Hot methods and loops are still optimised within the first runs.
void calm_the_compiler(TestSetup& setup) {
  setup.jvm_arguments.insert(setup.jvm_arguments.begin(),
                             {"-XX:Tier4InvocationThreshold=200000", "-XX:Tier4MinInvocationThreshold=24000",
                              "-XX:Tier4CompileThreshold=600000"});
}

// Where the change drops a test framework or library, the base's tests still need it.
void add_base_libraries(Workload& workload) {
  const Subject& base = workload.base;
  // The parts of the JUnit Platform work only in one version.
  workload.head.module.tests.launcher_class_path = base.module.tests.launcher_class_path;
  std::erase_if(workload.head.module.dependencies, [](const fs::path& library) {
    const std::string name = library.filename();
    return name.starts_with("junit-platform-") || name.starts_with("junit-jupiter-") ||
           name.starts_with("junit-vintage-");
  });
  for (const fs::path& library : base.module.dependencies) {
    if (std::ranges::count(base.module.sibling_outputs, library) == 0)
      workload.head.module.dependencies.push_back(library);
  }
}

bool tests_miss_a_library(const Workload& workload) {
  bytecode::ClassPath before(workload.base.class_path());
  bytecode::ClassPath after(workload.head.class_path());
  for (const std::string& test : workload.base.test_class_names()) {
    const bytecode::ClassFile* file = before.try_find(bytecode::slashed(test));
    for (std::size_t index = 1; file != nullptr && index < file->pool.size(); ++index) {
      if (file->pool.at(index).tag != bytecode::Tag::Class) continue;
      const std::string& name = file->pool.class_name(index);
      const bytecode::ClassSource* source = before.source_of(name);
      if (source != nullptr && source->path().extension() == ".jar" && after.source_of(name) == nullptr)
        return true;
    }
  }
  return false;
}

}  // namespace

std::map<std::string, Plan> Workload::plans_for(const std::set<TestName>& some) const {
  std::map<std::string, std::set<TestName>> by_root;
  for (const TestName& test : some) by_root[test.root].insert(test);
  std::map<std::string, Plan> plans;
  for (const auto& [root, its_tests] : by_root) plans.emplace(root, plan.narrowed_to(its_tests));
  return plans;
}

Workload empty_workload(Subject base, const Module& head) {
  steady_the_heap(base.module.tests);
  calm_the_compiler(base.module.tests);
  Workload workload{.base = base, .head = base};
  workload.head.module.classes = head.classes;
  workload.head.module.dependencies = head.dependencies;
  if (base.module.framework == head.framework && base.module.tests.runs_testng == head.tests.runs_testng) {
    workload.head.module.tests.launcher_class_path = head.tests.launcher_class_path;
    return workload;
  }
  add_base_libraries(workload);
  return workload;
}

Workload base_tests_on_both(RunContext& context, const ModuleTests& base, const Module& head,
                            const Renames& renames) {
  Workload workload = empty_workload(base.subject(), head);
  workload.plan = base.plan();
  if (base.subject().module.libraries != head.libraries && tests_miss_a_library(workload))
    add_base_libraries(workload);
  workload.base.time_limits = workload.head.time_limits = time_limits_after(context, base.last_run());
  if (!renames.empty()) {
    const fs::path folder = context.new_path("renamed");
    write_renamed_tests(base.subject(), renames, folder);
    workload.head.extra_tests.insert(workload.head.extra_tests.begin(), folder);
  }
  return workload;
}

std::vector<std::string> choose_tests(Workload& workload, const ModuleTests& base,
                                      const testrun::Findings& on_head, const Renames& renames,
                                      bool all_reach) {
  std::vector<std::string> lost;
  std::map<std::string, std::set<std::string>> reached;  // by root
  for (const auto& [test, on_base] : base.last_run().findings) {
    std::set<std::string> classes =
        on_head.contains(test) ? on_head.at(test).reached_classes : std::set<std::string>{};
    for (const std::string& name : on_base.reached_classes)
      classes.insert(bytecode::dotted(renames.class_name(bytecode::slashed(name))));
    const bool reaches = all_reach || !classes.empty();
    if (on_base.result.failed()) {
      const bool is_unknown = test.method.empty() || on_base.result.status != TestStatus::Failed;
      if (reaches || is_unknown) lost.push_back(test.text());
    } else if (reaches && on_base.result.status == TestStatus::Passed) {
      workload.tests.insert(test);
      reached[test.root].merge(classes);
    }
  }
  for (const auto& [root, classes] : reached) {
    workload.scopes[root] = {
        EnergyScope::Kind::TestClass, root, base.subject().module.id, {classes.begin(), classes.end()}};
    if (base.kinds().with_spring.contains(root)) workload.with_spring.insert(root);
  }
  workload.repeatable = workload.tests;
  return lost;
}

}  // namespace joulegate::compare
