// The tests of one module that are compared.
#pragma once

#include <set>

#include <functional>

#include "compare/stack_samples.hpp"
#include "compare/testrun_names.hpp"

namespace joulegate::compare {

struct Workload {
  Subject base;
  Subject head;  // the base's tests, on head's classes and dependencies
  Plan plan;
  std::set<TestName> tests;
  std::set<TestName> repeatable;  // those of `tests` that also pass a second time in one JVM
  std::set<TestName> dropped;     // they do not pass on both sides after all
  std::vector<Stall> stalls;
  std::set<std::string> busy_threads;         // that only head leaves running
  std::map<std::string, EnergyScope> scopes;  // by root
  std::set<std::string> with_spring;          // roots
  bool has_heads_tests = false;               // `head` can run no others, so edited tests cannot be compared
  bool has_passed = false;                    // on both sides, in the counted runs
  bool starts_alike = false;                  // by the counts, in class loading, initializers and contexts
  std::optional<Profiles> profiles;           // from the JVMs that were timed

  // Those of `tests` that share a root with one of `some`.
  std::set<TestName> with_neighbours(const std::set<TestName>& some) const;
  // One plan for each root of `some`, so that each can be metered.
  std::map<std::string, Plan> plans_for(const std::set<TestName>& some) const;
};

// The two sides, without tests.
Workload empty_workload(Subject base, const Module& head);

// The base's tests with the base's settings, and with head's names on head. None is chosen yet. So a change
// cannot keep a test out of the comparison by editing, deleting or disabling it.
Workload base_tests_on_both(RunContext& context, const ModuleTests& base, const Module& head,
                            const Renames& renames);

// Chooses the tests that pass on the base and ran a changed class on either side, or `reach_otherwise`.
// Returns those that may reach the change but do not pass there.
std::vector<std::string> choose_tests(Workload& workload, const ModuleTests& base,
                                      const testrun::Findings& on_head, const Renames& renames,
                                      const std::function<bool(const TestName&)>& reach_otherwise);

// The names of the `dropped` tests, which it warns of.
std::vector<std::string> take_dropped(RunContext& context, Workload& workload);

}  // namespace joulegate::compare
