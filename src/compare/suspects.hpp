// Tells from the counts which tests may cost more on head. Only those are timed.
#pragma once

#include "compare/counted_tests.hpp"

namespace joulegate::compare {

// The ratio of the work in all, or that of one kind of it if that is higher and the rise no trifle.
// Allocations and system calls can cost many times their units.
double growth_of(const Work& base, const Work& head);

// Counts find an increase, but do not size it. So what they must show is a small part of what fails the gate.
class Thresholds {
 public:
  Thresholds(const Limits& limits, double joules_per_cpu_second);

  double limit_for(const EnergyScope& scope) const;
  // Half of the limit for one test, and a quarter of it for a sum of tests.
  bool is_more_work(const Work& base, const Work& head, const EnergyScope& scope) const;
  bool is_more_work(const CountedWork& sum, const EnergyScope& scope) const;
  // By single runs, which are noisy.
  bool is_far_slower(double base_seconds, double head_seconds, const EnergyScope& scope) const;
  // Less than these cannot reach min_increase.
  double least_units() const { return units_in(least_seconds_); }
  double least_seconds() const { return least_seconds_; }

  // The fewest that can take so long.
  static double units_in(double seconds);

 private:
  const Limits& limits_;
  double least_seconds_;
};

struct Suspect {
  TestName test;
  double strength = 0;  // the extra cost that it may have, in units of work
  double cpu_seconds = 0;
  double seconds_asleep = 0;
  bool starts_more = false;  // in loading and initializers, which only its first run in a JVM shows
};

// The strongest first.
std::vector<Suspect> find_suspects(const CountedTests& counted, const Workload& workload,
                                   const Thresholds& thresholds);

}  // namespace joulegate::compare
