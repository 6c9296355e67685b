#include "compare/suspects.hpp"

#include <algorithm>

#include "compare/evidence.hpp"
#include "config/scopes.hpp"

namespace joulegate::compare {
namespace {

double start_increase(const CountedTest& test) {
  return (test.head.all_units() - test.head.work.units()) - (test.base.all_units() - test.base.work.units());
}

// What one kind of work saves may be cheaper than what another adds.
double units_gained(const Work& base, Work head) {
  for (const auto kind : {&Work::bytecodes, &Work::allocated_bytes, &Work::system_calls, &Work::statements})
    head.*kind -= std::min(base.*kind, head.*kind);
  return head.units();
}

class SuspectFinder {
 public:
  SuspectFinder(const CountedTests& counted, const Workload& workload, const Thresholds& thresholds)
      : counted_(counted), workload_(workload), thresholds_(thresholds) {}

  std::vector<Suspect> run() {
    std::map<std::string, CountedWork> of_classes;
    for (const CountedTest& test : counted_.tests) {
      if (!test.may_differ) continue;
      of_classes[test.name.root].base += test.base.work;
      of_classes[test.name.root].head += test.head_work;
    }
    add_if_enough(thresholds_.least_units(), [&](const CountedTest& test) {
      const bool is_more = thresholds_.is_more_work(test.base.work, test.head_work, scope_of(test)) &&
                           (growth_of(test.base.work, test.head_work) > 2 ||
                            thresholds_.is_more_work(of_classes.at(test.name.root), scope_of(test)));
      return is_more ? units_gained(test.base.work, test.head_work) : 0;
    });
    add_if_enough(0,
                  [&](const CountedTest& test) { return Thresholds::units_in(unexplained_seconds(test)); });
    // What counts cannot see is suspect by being there, if the tests are large enough for it to matter.
    add_if_enough(thresholds_.least_units(), [&](const CountedTest& test) {
      return test.new_uses.waits ? Thresholds::units_in(test.head.cpu_seconds) : 0;
    });
    add_if_enough(thresholds_.least_units(), [&](const CountedTest& test) {
      return test.new_uses.streams
                 ? static_cast<double>(std::max(test.base.main_bytecodes, test.head.main_bytecodes))
                 : 0;
    });
    add_if_enough(0, [&](const CountedTest& test) {
      return test.new_uses.threads || counted_.leaves_threads_busy ? test.head_work.units() : 0;
    });
    add_start();
    for (const TestName& test : counted_.uncounted)
      suspects_[test] = {test, thresholds_.least_units(), 0, 0, true};

    std::vector<Suspect> all;
    all.reserve(suspects_.size());
    for (const auto& [test, suspect] : suspects_) all.push_back(suspect);
    std::ranges::stable_sort(all, std::greater{}, &Suspect::strength);
    return all;
  }

 private:
  const EnergyScope& scope_of(const CountedTest& test) const { return workload_.scopes.at(test.name.root); }

  double unexplained_seconds(const CountedTest& test) const {
    // A test that runs earlier than it did on the base finds less of its code compiled, the more so the more
    // of it has only just been loaded.
    constexpr double least_warming_seconds = 0.1, warming_per_loading = 0.03;
    const double more_loading = test.head.other_cpu_seconds - test.base.other_cpu_seconds * counted_.slowness;
    const double warming_seconds = least_warming_seconds + warming_per_loading * std::max(more_loading, 0.0);
    const double before = test.base.cpu_seconds * counted_.slowness;
    const double now =
        test.head.cpu_seconds * std::min(test.head_work.units() / std::max(test.head.work.units(), 1.0), 1.0);
    const bool is_suspect = thresholds_.is_far_slower(before, now, scope_of(test)) &&
                            now - before > std::max(thresholds_.least_seconds(), warming_seconds);
    return is_suspect ? now - before : 0;
  }

  // The tests that have a strength, if those add up to `least`.
  void add_if_enough(double least, const auto& strength_of) {
    double sum = 0;
    for (const CountedTest& test : counted_.tests) sum += test.may_differ ? strength_of(test) : 0;
    for (const CountedTest& test : counted_.tests) {
      if (sum >= least && test.may_differ && strength_of(test) > 0) add(test, strength_of(test), false);
    }
  }

  void add_start() {
    const double extra = counted_.head_start_units - counted_.base_start_units;
    if (extra < Thresholds::units_in(jdk_set_up_time) ||
        extra < counted_.base_start_units * thresholds_.limit_for({}) / 2)
      return;
    const auto pays = [&](const CountedTest& test) {
      return test.may_differ && start_increase(test) > extra / 4;
    };
    const bool is_placed = std::ranges::any_of(counted_.tests, pays);
    for (const CountedTest& test : counted_.tests) {
      if (is_placed ? pays(test) : test.may_differ) add(test, extra, true);
    }
  }

  // What a class does around its tests is timed with all of them.
  void add(const CountedTest& found, double strength, bool starts_more) {
    for (const CountedTest& test : found.name.method.empty() ? counted_.tests : std::span(&found, 1)) {
      if (test.name.root != found.name.root || test.name.method.empty()) continue;
      Suspect& suspect = suspects_[test.name];
      suspect = {test.name, std::max(suspect.strength, strength), test.head.cpu_seconds, test.seconds_asleep,
                 suspect.starts_more || starts_more};
    }
  }

  const CountedTests& counted_;
  const Workload& workload_;
  const Thresholds& thresholds_;
  std::map<TestName, Suspect> suspects_;
};

}  // namespace

double growth_of(const Work& base, const Work& head) {
  constexpr double trifle = 0.01;
  double growth = CountedWork{base, head}.ratio();
  for (const auto kind : {&Work::allocated_bytes, &Work::system_calls, &Work::statements}) {
    Work rise;
    rise.*kind = head.*kind - std::min(base.*kind, head.*kind);
    if (rise.units() > trifle * base.units())
      growth =
          std::max(growth, static_cast<double>(head.*kind) / std::max(static_cast<double>(base.*kind), 1.0));
  }
  return growth;
}

Thresholds::Thresholds(const Limits& limits, double joules_per_cpu_second)
    : limits_(limits), least_seconds_(limits.min_increase / joules_per_cpu_second) {}

// An acceptance raises no threshold, as the timed increase can be many times the counted one.
double Thresholds::limit_for(const EnergyScope& scope) const {
  return std::min(config::max_increase_for(scope, limits_), limits_.max_increase);
}

bool Thresholds::is_more_work(const Work& base, const Work& head, const EnergyScope& scope) const {
  return growth_of(base, head) > 1 + limit_for(scope) / 2;
}

bool Thresholds::is_more_work(const CountedWork& sum, const EnergyScope& scope) const {
  return growth_of(sum.base, sum.head) > 1 + limit_for(scope) / 4;
}

bool Thresholds::is_far_slower(double base_seconds, double head_seconds, const EnergyScope& scope) const {
  constexpr double least_increase = 0.5;
  return head_seconds >
         base_seconds * (1 + std::max(config::max_increase_for(scope, limits_), least_increase));
}

double Thresholds::units_in(double seconds) {
  constexpr double slowest_unit = 5e-9;
  return seconds / slowest_unit;
}

std::vector<Suspect> find_suspects(const CountedTests& counted, const Workload& workload,
                                   const Thresholds& thresholds) {
  return SuspectFinder(counted, workload, thresholds).run();
}

}  // namespace joulegate::compare
