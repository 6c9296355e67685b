#include "compare/reach.hpp"

namespace joulegate::compare {
namespace {

Reach reach_of_method(const ModuleEdits& edits, const std::string& method) {
  const std::string owner = outermost_class(class_of_method(method));
  const auto is_changed = [&](const change::Edits& in) {
    return in.methods.contains(method) || in.redeclared.contains(owner);
  };
  const auto uses = edits.main.new_uses.find(method);
  return {.other_bytes = edits.main.classes.contains(owner) || edits.tests.classes.contains(owner) ||
                         edits.users_of_reshaped.contains(owner),
          .changed_code = is_changed(edits.main),
          .edited_tests = is_changed(edits.tests),
          .new_uses = uses == edits.main.new_uses.end() ? change::CostlyUses{} : uses->second};
}

Reach reach_of_file(const ModuleEdits& edits, const std::string& file) {
  if (!edits.differs(file)) return {};
  const bool is_main = edits.main.resources.contains(file);
  return {.other_bytes = true, .edited_tests = !is_main, .changed_resource = is_main};
}

}  // namespace

Reach& Reach::operator|=(const Reach& more) {
  for (const auto kind :
       {&Reach::other_bytes, &Reach::changed_code, &Reach::edited_tests, &Reach::changed_resource})
    this->*kind |= more.*kind;
  new_uses |= more.new_uses;
  return *this;
}

ReachMap::ReachMap(const ModuleEdits& edits, const testrun::RunCounts& counts) {
  std::vector<Reach> of_methods;
  of_methods.reserve(counts.methods.size());
  for (const std::string& method : counts.methods) of_methods.push_back(reach_of_method(edits, method));
  std::map<std::string, Reach> of_files;
  const auto of_file = [&](const std::string& file) {
    const auto [entry, is_new] = of_files.try_emplace(file);
    return is_new ? entry->second = reach_of_file(edits, file) : entry->second;
  };

  for (const auto& [test, its] : counts.tests) {
    Reach& reach = of_tests_[test];
    for (const int method : its.methods) reach |= of_methods[method];
    for (const std::string& file : its.files) reach |= of_file(file);
    of_roots_[test.root] |= reach;
    // The main code may keep what it has read, for the tests that come later.
    of_starts_.changed_resource |= reach.changed_resource;
  }
  for (const int method : counts.shared_methods) {
    const std::string owner = outermost_class(class_of_method(counts.methods[method]));
    Reach reach = of_methods[method];
    // What a test class sets up for itself, no other sees.
    reach.edited_tests &= !counts.tests.contains(testrun::around_tests_of(owner));
    // An object that was made there may have a method more or less now.
    reach.changed_code |= edits.main.reshaped.contains(owner) && counts.methods[method].ends_with(".<init>");
    of_starts_ |= reach;
  }
  for (const std::string& file : counts.shared_files) of_starts_ |= of_file(file);
}

Reach ReachMap::of_test(const TestName& test) const {
  Reach reach;
  for (const TestName& part : {test, testrun::around_tests_of(test.root)}) {
    if (const auto found = of_tests_.find(part); found != of_tests_.end()) reach |= found->second;
  }
  return reach;
}

Reach ReachMap::of_root(const std::string& root) const {
  const auto found = of_roots_.find(root);
  return found == of_roots_.end() ? Reach{} : found->second;
}

}  // namespace joulegate::compare
