// The base's tests of one module with their counts on both sides, like for like.
#pragma once

#include "change/costly_uses.hpp"
#include "compare/workload.hpp"

namespace joulegate::compare {

struct CountedTest {
  TestName name;  // without a method, for what a class does around its tests
  testrun::TestCounts base;
  testrun::TestCounts head;
  Work head_work;           // without what it paid only because other tests were left out
  bool may_differ = false;  // else a difference is noise, as it meets nothing that has changed
  change::CostlyUses new_uses;
  double seconds_asleep = 0;
};

struct CountedTests {
  std::vector<CountedTest> tests;
  std::set<TestName> uncounted;  // they may differ too
  double base_start_units = 0;   // in class loading, initializers and contexts
  double head_start_units = 0;
  double slowness = 1;               // of this machine, against the one that ran the base
  bool leaves_threads_busy = false;  // more than the base does
  bool resources_differ = false;
  std::set<std::string> changed_methods;
  std::set<std::string> test_classes;  // top-level ones, helpers too
};

}  // namespace joulegate::compare
