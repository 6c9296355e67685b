#include "compare/test_selection.hpp"

#include <algorithm>

namespace joulegate::compare {
namespace {

bool can_affect_any_test(const ModuleEdits& edits, const Reach& of_starts, const ModuleTests& base,
                         const ModuleTests& head) {
  const auto is_initializer = [](const std::string& method) { return method.ends_with(".<clinit>"); };
  // What only the first of several tests covers, such as an initializer, would be lost with that test's
  // class.
  const auto is_gone = [&](const testrun::TestClass& each) {
    return std::ranges::count(head.hand_written().classes, each) == 0;
  };
  return edits.dependencies_differ || edits.settings_differ || edits.main.adds_or_removes_resources ||
         edits.tests.adds_or_removes_resources || of_starts.changed_code || of_starts.edited_tests ||
         of_starts.changed_resource || std::ranges::any_of(edits.main.methods, is_initializer) ||
         std::ranges::any_of(base.hand_written().classes, is_gone) ||
         head.subject().module.tests.runs_testng;  // its classes can depend on each other
}

// By root. Fields of an object count if a start made one of its class, which all tests may then share.
std::map<std::string, std::set<change::KeptField>> kept_fields_by_root(const ModuleEdits& edits,
                                                                       const ModuleTests& base) {
  const testrun::RunCounts& counts = *base.last_run().counts;
  std::set<std::string> made_in_starts;
  for (const int method : counts.shared_methods) {
    if (counts.methods[method].ends_with(".<init>"))
      made_in_starts.insert(class_of_method(counts.methods[method]));
  }
  std::map<std::string, std::set<int>> methods;
  for (const auto& [test, its] : counts.tests)
    methods[test.root].insert(its.methods.begin(), its.methods.end());
  std::map<std::string, std::set<change::KeptField>> fields;
  for (const auto& [root, ran] : methods) {
    // A call that a framework's cache answers runs nothing of the project.
    if (base.kinds().with_application.contains(root)) fields[root].emplace();
    for (const int method : ran) {
      const auto used = edits.kept_fields.find(counts.methods[method]);
      if (used == edits.kept_fields.end()) continue;
      for (const change::KeptField& field : used->second) {
        if (field.is_static || made_in_starts.contains(field.owner)) fields[root].insert(field);
      }
    }
  }
  return fields;
}

// What changed code computed for one class of tests, another may only read.
void drop_readers_of_kept_values(std::set<std::string>& unaffected, const ModuleEdits& edits,
                                 const ReachMap& reach, const ModuleTests& base) {
  auto fields = kept_fields_by_root(edits, base);
  const bool has_framework_cache = std::ranges::any_of(
      edits.kept_fields, [](const auto& method) { return method.second.contains(change::KeptField{}); });
  std::set<change::KeptField> outdated;
  for (std::size_t before = SIZE_MAX; before != fields.size();) {
    before = fields.size();
    std::erase_if(fields, [&](const auto& each) {
      const Reach met = reach.of_root(each.first);
      const auto is_outdated = [&](const change::KeptField& field) {
        return outdated.contains(field) && (has_framework_cache || !field.owner.empty());
      };
      if (!met.changed_code && !met.edited_tests && std::ranges::none_of(each.second, is_outdated))
        return false;
      unaffected.erase(each.first);
      outdated.insert(each.second.begin(), each.second.end());
      return true;
    });
  }
}

}  // namespace

std::set<std::string> unaffected_roots(const ModuleEdits& edits, const ReachMap& reach,
                                       const ModuleTests& base, const ModuleTests& head) {
  if (can_affect_any_test(edits, reach.of_starts(), base, head)) return {};
  std::set<std::string> unaffected;
  for (const testrun::TestClass& each : base.hand_written().classes) unaffected.insert(each.name);
  // Spring finds classes that nothing names.
  const bool context_may_differ =
      !edits.main.reshaped.empty() || std::ranges::any_of(edits.tests.reshaped, [&](const std::string& name) {
        return !head.kinds().frameworks.contains(name);
      });
  std::erase_if(unaffected, [&](const std::string& root) {
    const std::string owner = outermost_class(root);
    return reach.of_root(root).other_bytes || edits.tests.classes.contains(owner) ||
           edits.users_of_reshaped.contains(owner) || base.last_run().counts->untraced_roots.contains(root) ||
           (context_may_differ && base.kinds().with_application.contains(root));
  });
  drop_readers_of_kept_values(unaffected, edits, reach, base);
  // What failed or was skipped may have lacked something that this job has.
  for (const auto& [test, finding] : base.last_run().findings) {
    if (finding.result.status != TestStatus::Passed) unaffected.erase(test.root);
  }
  return unaffected;
}

}  // namespace joulegate::compare
