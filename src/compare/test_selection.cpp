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
    const std::string owner = change::outermost_class(root);
    return reach.of_root(root).other_bytes || edits.tests.classes.contains(owner) ||
           edits.users_of_reshaped.contains(owner) || base.last_run().counts->untraced_roots.contains(root) ||
           (context_may_differ && base.kinds().with_spring.contains(root));
  });
  // What failed or was skipped may have lacked something that this job has.
  for (const auto& [test, finding] : base.last_run().findings) {
    if (finding.result.status != TestStatus::Passed) unaffected.erase(test.root);
  }
  return unaffected;
}

}  // namespace joulegate::compare
