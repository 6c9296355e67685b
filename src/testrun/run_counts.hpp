// What a counted run of a module's tests found: each test's work, and what it reached.
#pragma once

#include <map>
#include <set>

#include "model/energy_change.hpp"
#include "testrun/plan.hpp"

namespace joulegate::testrun {

struct Frame {
  std::string method;  // "a.b.Foo.total"
  int line = 0;

  auto operator<=>(const Frame&) const = default;
};

// A statement that ran more than once from one place, with no code of the tests in between.
struct Repetition {
  std::string statement;      // with ? for its literals
  std::vector<Frame> frames;  // the project's and the JDK's loops that they call, the innermost first
  int longest = 0;            // the most runs in a row
  int repeats = 0;            // all runs but the first of each row
};

// Without class loading, static initializers and the start of a shared context.
struct TestCounts {
  Work work;
  std::uint64_t main_bytecodes = 0;  // those of `work` that are in the project's main code
  double cpu_seconds = 0;
  Work start;    // static initializers of the project, and shared contexts, that it happened to start
  Work loading;  // classes of any kind, and the static initializers of libraries
  double other_cpu_seconds = 0;  // of those two
  std::vector<int> methods;      // indexes into RunCounts::methods, sorted
  std::set<std::string> files;   // those of the build that it read, from the build's root
  std::vector<Repetition> repetitions;
  bool starts_process = false;     // whose work is not counted
  std::optional<Work> work_again;  // in a second run in the same JVM

  double all_units() const { return work.units() + start.units() + loading.units(); }
};

struct RunCounts {
  std::vector<std::string> methods;  // of the project, main and test
  // What a class does around its tests is under TestName{root, root}, and the framework's under TestName{}.
  std::map<TestName, TestCounts> tests;
  std::set<int> shared_methods;  // they ran in a start, so they may have made what any later test used
  std::set<std::string> shared_files;
  std::set<std::string> untraced_roots;         // they may reach more than is known
  std::set<TestName> uncountable;               // they pass only without counters
  std::map<std::string, std::string> coverage;  // JaCoCo's data by root
  double loading_seconds = 0;                   // beside the tests' `loading`, it tells the machine's speed
  std::size_t busy_threads = 0;                 // after the last test

  // Those of other test classes, from another JVM.
  void add(RunCounts more);

  // Calls visit(name, counts) for each entry of a root.
  void each_of(const std::string& root, const auto& visit) const {
    for (auto each = tests.lower_bound({root, "", ""}); each != tests.end() && each->first.root == root;
         ++each)
      visit(each->first, each->second);
  }
};

inline TestName around_tests_of(const std::string& root) { return {root, root, ""}; }

}  // namespace joulegate::testrun
