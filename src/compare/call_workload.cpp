#include "compare/call_workload.hpp"

#include <fmt/core.h>

#include "bytecode/class_file.hpp"
#include "compare/renamed_code.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

constexpr std::size_t most_calls = 60;

// A call must stay in the package of its class, to reach what is not public.
void move_with_class(const std::string& root, const std::string& class_name, const fs::path& compiled,
                     Renames& to_base) {
  const std::string on_head = bytecode::slashed(class_name);
  const std::string on_base = to_base.class_name(on_head);
  if (on_base == on_head) return;
  for (const fs::path& file : list_files(compiled, ".class")) {
    const std::string name = file.lexically_relative(compiled).replace_extension();
    if (name.starts_with(bytecode::slashed(root)))
      to_base.classes[name] = on_base + name.substr(on_head.size());
  }
}

}  // namespace

CallWorkload compile_calls(RunContext& context, const Module& base, const Module& head,
                           const Renames& renames, const std::vector<ClassCalls>& calls) {
  Renames to_base = renames.reversed();
  const auto is_on_base = [&](const ModuleClass& target) {
    return target.module == head.id &&
           fs::exists(base.classes / (to_base.class_name(bytecode::slashed(target.name)) + ".class"));
  };
  Subject subject{.module = base, .is_sandboxed = true};
  subject.module.tests.jvm_arguments.emplace_back("-XX:MaxRAM=2g");  // a large input may ask for any amount
  CallWorkload made{empty_workload(subject, head)};
  Workload& workload = made.workload;
  const fs::path sources = context.new_path("calls");
  testrun::SuiteFiles files;
  // Every class gets its first call in before any gets a second.
  for (std::size_t rank = 0; rank < most_calls; ++rank) {
    for (const ClassCalls& each : calls) {
      if (rank >= each.calls.size() || files.size() == most_calls || !is_on_base(each.target)) continue;
      const std::string root = call_class_name(each.target.name, rank);
      write_file(files[root] = sources / (bytecode::slashed(root) + ".java"), each.calls[rank].source);
      workload.head.call_classes[root] = root;
      workload.scopes[root] = {EnergyScope::Kind::Call, each.calls[rank].code, head.id, {each.target.name}};
      made.growing[root] = each.calls[rank].growing;
    }
  }
  for (const auto& [root, errors] : testrun::compile_suites(context, files, workload.head)) {
    context.warn(fmt::format("The generated call {} was not compared, as it does not compile: {}.",
                             workload.scopes.at(root).name, first_line(errors)));
    made.growing.erase(root);
  }
  if (workload.head.extra_tests.empty()) return {workload};

  const fs::path compiled = workload.head.extra_tests.front();
  for (const auto& [root, growing] : made.growing) {
    workload.plan.classes.push_back({root});
    move_with_class(root, workload.scopes.at(root).classes.front(), compiled, to_base);
    workload.base.call_classes[root] = bytecode::dotted(to_base.class_name(bytecode::slashed(root)));
  }
  workload.base.extra_tests = {compiled};
  if (!to_base.empty()) {
    const fs::path renamed = context.new_path("renamed-calls");
    Subject only_calls = workload.head;
    only_calls.module.test_classes = compiled;
    write_renamed_tests(only_calls, to_base, renamed);
    workload.base.extra_tests.insert(workload.base.extra_tests.begin(), renamed);
  }
  return made;
}

}  // namespace joulegate::compare
