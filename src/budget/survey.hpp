// Looks at the classes of a request without running them: how large each is, and whether it needs a search.
#pragma once

#include "bytecode/class_path.hpp"
#include "generator/junit/draft.hpp"
#include "model/generation.hpp"

namespace joulegate::budget {

struct Subject {
  const TargetClass* target = nullptr;
  TestFramework framework = TestFramework::JUnit5;
  BudgetShare share;  // without an amount
  std::string fingerprint;
  ClassResult result;                         // final if it has a reason
  std::vector<MethodChange> changed_methods;  // empty if unknown
  bool is_up_to_date = false;                 // its suite was made for this bytecode, and passes

  bool needs_search() const { return result.reason.empty(); }
  // Whether its suite is up to date, and may hold calls into changed methods.
  bool has_stored_calls() const {
    return result.status == ClassStatus::Unchanged && !changed_methods.empty();
  }
};

// For a class that gets no tests any more: its suite keeps only the user's members, or goes. `repairs` are
// the causes that are known.
void drop_stored_tests(Subject& subject, std::vector<Repair> repairs, generator::Draft draft = {});

// In the order of the groups and their classes. Throws JobError for a broken jar.
std::vector<Subject> survey(const std::vector<TargetGroup>& groups, const bytecode::JarIndex& jars = {});

}  // namespace joulegate::budget
