#include "compare/workload.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "bytecode/class_path.hpp"
#include "compare/renamed_code.hpp"
#include "compare/stalls.hpp"
#include "model/quarkus.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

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

bool is_edited(const Workload& workload, const std::string& test_class) {
  const std::string file = bytecode::slashed(test_class) + ".class";
  return read_if_present(workload.base.module.test_classes / file) !=
         read_if_present(workload.head.module.test_classes / file);
}

}  // namespace

std::set<TestName> Workload::with_neighbours(const std::set<TestName>& some) const {
  std::set<TestName> all = tests;
  std::erase_if(all, [&](const TestName& test) {
    const auto first = some.lower_bound({test.root, "", ""});
    return first == some.end() || first->root != test.root;
  });
  return all;
}

std::map<std::string, Plan> Workload::plans_for(const std::set<TestName>& some) const {
  std::map<std::string, std::set<TestName>> by_root;
  for (const TestName& test : some) by_root[test.root].insert(test);
  std::map<std::string, Plan> plans;
  for (const auto& [root, its_tests] : by_root) plans.emplace(root, plan.narrowed_to(its_tests));
  return plans;
}

Workload empty_workload(Subject base, const Module& head) {
  testrun::steady_the_heap(base.module.tests);
  calm_the_compiler(base.module.tests);
  Workload workload{.base = base, .head = base};
  workload.head.module.classes = head.classes;
  workload.head.module.dependencies = head.dependencies;
  workload.head.module.sibling_outputs = head.sibling_outputs;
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
  if (uses_quarkus_tests(head)) {
    workload.head = empty_workload({head}, head).base;
    workload.has_heads_tests = true;
  }
  workload.base.time_limits = workload.head.time_limits = time_limits_after(context, base.last_run());
  if (!renames.empty() && !workload.has_heads_tests) {
    const fs::path folder = context.new_path("renamed");
    write_renamed_tests(base.subject(), renames, folder);
    workload.head.extra_tests.insert(workload.head.extra_tests.begin(), folder);
  }
  return workload;
}

std::vector<std::string> choose_tests(Workload& workload, const ModuleTests& base,
                                      const testrun::Findings& on_head, const Renames& renames,
                                      const std::function<bool(const TestName&)>& reach_otherwise) {
  std::vector<std::string> lost;
  std::map<std::string, std::set<std::string>> reached;  // by root
  for (const auto& [test, on_base] : base.last_run().findings) {
    std::set<std::string> classes =
        on_head.contains(test) ? on_head.at(test).reached_classes : std::set<std::string>{};
    for (const std::string& name : on_base.reached_classes)
      classes.insert(bytecode::dotted(renames.class_name(bytecode::slashed(name))));
    const bool reaches = !classes.empty() || reach_otherwise(test);
    if (on_base.result.failed()) {
      const bool is_unknown = test.method.empty() || on_base.result.status != TestStatus::Failed;
      if (reaches || is_unknown) lost.push_back(test.text());
    } else if (reaches && workload.has_heads_tests && is_edited(workload, test.owner)) {
      lost.push_back(test.text());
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

std::vector<std::string> take_dropped(RunContext& context, Workload& workload) {
  std::vector<std::string> names;
  for (const TestName& test : std::exchange(workload.dropped, {})) names.push_back(test.text());
  if (names.empty()) return names;
  context.warn(fmt::format(
      "The energy comparison leaves out {}: the base's version is flaky, or does not pass or run on head.",
      some_of(names)));
  return names;
}

}  // namespace joulegate::compare
