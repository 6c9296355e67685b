// Head's energy against the base's, and where a difference comes from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/limits.hpp"

namespace joulegate {

enum class Outcome { Within, Over, Inconclusive };

// What a comparison is about.
struct EnergyScope {
  enum class Kind { AllTests, Module, Budget, TestClass, Call, Command };

  Kind kind = Kind::AllTests;
  std::string name;                  // an id, a budget's scope, a class, a call or a command
  std::string module;                // empty if it spans several
  std::vector<std::string> classes;  // the changed ones that it runs
};

// Like for like.
struct EnergyChange {
  double ratio = 1;
  double low = 1;  // the ratio's 95% interval, corrected for repeated looks and for the number of parts
  double high = 1;
  int pairs = 0;
  Outcome outcome = Outcome::Inconclusive;
  int tests = 0;           // that were compared
  double base_joules = 0;  // for one run of them; head's are this times the ratio
  bool first_run = false;  // the figures are those of their first run in a JVM, not of warm runs
  EnergyScope scope;
  std::optional<double> max_increase;  // where the budgets and acceptances of its scope apply
  double least_floor = 0;  // joules: a call's own, or more than min_increase if the noise needs that
  bool can_fail = true;    // not if the two sides ran different tests

  // Then nothing was timed: the ratio is that of the counted work, and has no interval.
  bool is_counted() const { return pairs == 0; }
};

// One that is within its limit.
EnergyChange counted_change(double ratio, int tests, double base_joules, EnergyScope scope);

// Counted in one run of the tests, so without noise.
struct Work {
  std::uint64_t bytecodes = 0;
  std::uint64_t allocated_bytes = 0;
  std::uint64_t system_calls = 0;  // reads and writes
  std::uint64_t statements = 0;    // of SQL

  // All four in one figure, in bytecodes. It tells what to time, and not what that costs.
  double units() const;
  Work& operator+=(const Work& more);
};

// Of the compared tests, without what they paid on head only because others were left out.
struct CountedWork {
  Work base;
  Work head;
  int tests = 0;
  int suspects = 0;

  double ratio() const { return base.units() > 0 ? head.units() / base.units() : 1; }
};

// SQL that runs once for each item on head, and did not on the base.
struct RepeatedStatement {
  std::string statement;  // with ? for its literals
  std::string method;     // as in MethodCost
  std::string file;
  int line = 0;
  int times = 0;  // in one call
  std::string test;
  std::uint64_t base_statements = 0;  // all of that test's
  std::uint64_t head_statements = 0;
  bool is_accepted = false;
  EnergyScope scope;  // these three are of that test
  double base_cpu_seconds = 0;
  double work_ratio = 1;
};

// Overloads count as one method, and a lambda counts with the method that holds it.
struct MethodCost {
  std::string name;  // "a.b.Foo.total"
  std::string file;  // relative to the repository's root; empty if unknown
  int line = 0;      // where head spends most; 0 if unknown
  double base_joules = 0;
  double head_joules = 0;
  std::optional<Work> base_work;  // only in changed classes
  std::optional<Work> head_work;

  double delta_joules() const { return head_joules - base_joules; }
};

// The samples with one call stack, from the outermost method of the project inwards.
struct StackCost {
  std::vector<std::string> frames;  // empty for those that are not in the project's code
  double base_joules = 0;
  double head_joules = 0;
};

// The largest ratio that passes: by the limit in percent, or by the floor in joules.
double allowed_ratio(const EnergyChange& change, const Limits& limits);

// The floor in joules, if it is what lets `ratio` pass.
std::optional<double> deciding_floor(const EnergyChange& change, const Limits& limits, double ratio);

// Over only if the whole interval is beyond the allowed ratio. A counted change keeps its outcome.
Outcome judge(const EnergyChange& change, const Limits& limits);

}  // namespace joulegate
