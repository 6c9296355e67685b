#include "compare/like_for_like.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/counting.hpp"
#include "compare/stalls.hpp"
#include "model/words.hpp"

namespace joulegate::compare {
namespace {

using testrun::RunCounts;
using testrun::TestCounts;

double sum_over(const RunCounts& counts, const auto& units_of) {
  double sum = 0;
  for (const auto& [test, its] : counts.tests) sum += units_of(test, its);
  return sum;
}

// Loading classes is the same kind of work in every run.
double seconds_per_unit(const RunCounts& counts, const std::set<std::string>& without_roots) {
  const double units = sum_over(counts, [&](const TestName& test, const TestCounts& its) {
    return without_roots.contains(test.root) ? 0 : its.loading.units();
  });
  return units > 0 ? counts.loading_seconds / units : 0;
}

class Pairing {
 public:
  explicit Pairing(const CountedSides& sides)
      : sides_(sides),
        base_(sides.base.tests.last_run()),
        head_(sides.head.last_run()),
        on_base_(sides.edits, *base_.counts),
        on_head_(sides.edits, *head_.counts),
        starts_(on_base_.of_starts()) {
    starts_ |= on_head_.of_starts();
  }

  bool is_indirectly_affected(const TestName& test) const {
    const ModuleEdits& edits = sides_.edits;
    return edits.dependencies_differ || edits.main.adds_or_removes_resources || starts_.changed_resource ||
           starts_.changed_code ||
           (!edits.main.redeclared.empty() && sides_.base.tests.kinds().with_application.contains(test.root));
  }

  CountedTests run(RunContext& context, Workload& workload) {
    std::set<TestName> to_run_again;
    for (const TestName& test : std::set(workload.tests)) {
      if (is_as_on_base(test)) {
        take(test, head_, !sides_.reused_roots.empty(), workload);
      } else if (!may_differ(test)) {
        workload.tests.erase(test);
      } else if (workload.has_heads_tests) {
        workload.tests.erase(test);
        workload.dropped.insert(test);
      } else {
        to_run_again.insert(test);
      }
    }
    const auto starts = [&](const TestName& test, const TestCounts& its) {
      const bool is_new =
          !test.root.empty() && !base_.counts->tests.contains(testrun::around_tests_of(test.root));
      if (!is_new) return its.start.units() + its.loading.units();
      // A new test may be the first to meet a dearer initializer, but a context of its own is no regression.
      return sides_.head.kinds().with_application.contains(test.root) ? 0 : its.start.units();
    };
    counted_.base_start_units = sum_over(*base_.counts, starts);
    counted_.head_start_units = sum_over(*head_.counts, [&](const TestName& test, const TestCounts& its) {
      return sides_.reused_roots.contains(test.root) ? 0 : starts(test, its);
    });
    counted_.leaves_threads_busy = head_.counts->busy_threads > base_.counts->busy_threads;

    if (const std::optional<TestRun> again = run_bases_version(context, workload, to_run_again)) {
      for (const TestName& test : to_run_again) take(test, *again, true, workload);
      counted_.head_start_units = std::max(counted_.head_start_units, sum_over(*again->counts, starts));
      counted_.leaves_threads_busy |= again->counts->busy_threads > base_.counts->busy_threads;
    } else {
      counted_.uncounted.merge(to_run_again);
    }

    const double here = seconds_per_unit(*head_.counts, sides_.reused_roots);
    const double there = seconds_per_unit(*base_.counts, {});
    if (sides_.base.is_stored && here > 0 && there > 0) counted_.slowness = here / there;
    counted_.resources_differ = !sides_.edits.main.resources.empty();
    counted_.changed_methods = sides_.edits.main.methods;
    for (const std::string& name : workload.base.test_class_names())
      counted_.test_classes.insert(outermost_class(name));
    return std::move(counted_);
  }

 private:
  Reach reach_of(const TestName& test) const { return on_base_.of_test(test) |= on_head_.of_test(test); }

  bool may_differ(const TestName& test) const {
    return !sides_.reused_roots.contains(test.root) &&
           (reach_of(test).changed_code || is_indirectly_affected(test));
  }

  bool is_as_on_base(const TestName& test) const {
    const auto on_head = head_.findings.find(test);
    return on_head != head_.findings.end() && on_head->second.result.status != TestStatus::Skipped &&
           !sides_.edits.settings_differ && !starts_.edited_tests && !reach_of(test).edited_tests &&
           !sides_.edits.tests.redeclared.contains(outermost_class(test.root));
  }

  std::optional<TestRun> run_bases_version(RunContext& context, Workload& workload,
                                           const std::set<TestName>& tests) {
    if (tests.empty()) return std::nullopt;
    context.tell(
        fmt::format("running the base's version of {} on head", count_text(tests.size(), "edited test")));
    // With their neighbours, on which they may depend, and with JaCoCo's probes, which the base has counted
    // too.
    TestRun run =
        try_counting(context, workload.head,
                     {.plans = {workload.plan.narrowed_to(workload.with_neighbours(tests))},
                      .covered_classes = testrun::classes_to_cover(sides_.head.subject().module, {}),
                      .recount_above = units_to_recount(base_, on_base_)});
    const auto stalled = std::ranges::find_if(run.findings, [](const auto& each) {
      return is_stalled(each.second.result) && !each.second.result.flaky;
    });
    if (stalled != run.findings.end())
      workload.stalls = confirm_stalls(context, workload, stalled->first.root);
    return run.finished() ? std::optional(std::move(run)) : std::nullopt;
  }

  bool escapes_counting(const TestName& test, const TestRun& run) const {
    const auto counts = run.counts->tests.find(test);
    return run.counts->uncountable.contains(test) ||
           (counts != run.counts->tests.end() && counts->second.starts_process && may_differ(test));
  }

  void take(const TestName& test, const TestRun& on_head, bool is_partial, Workload& workload) {
    if (!testrun::passed(on_head.findings, test)) {
      workload.tests.erase(test);
      workload.dropped.insert(test);
    } else if (escapes_counting(test, base_) || escapes_counting(test, on_head)) {
      counted_.uncounted.insert(test);
    } else {
      add(test, on_head, is_partial);
      if (roots_.insert(test.root).second) add(testrun::around_tests_of(test.root), on_head, is_partial);
    }
  }

  void add(const TestName& test, const TestRun& on_head, bool is_partial) {
    const auto base = base_.counts->tests.find(test);
    const auto head = on_head.counts->tests.find(test);
    if (base == base_.counts->tests.end() || head == on_head.counts->tests.end()) return;
    CountedTest& pair = counted_.tests.emplace_back(CountedTest{test, base->second, head->second});
    pair.head_work = work_in_place(pair.base, pair.head, is_partial ? all_base_units_ : 0);
    // The work around a class's tests grows with their number.
    const std::uint64_t before = tests_in(base_, test.root);
    const std::uint64_t now = tests_in(on_head, test.root);
    for (const auto kind :
         {&Work::bytecodes, &Work::allocated_bytes, &Work::system_calls, &Work::statements}) {
      if (test.method.empty() && now > before) pair.head_work.*kind = pair.head_work.*kind * before / now;
    }
    pair.may_differ = may_differ(test);
    pair.new_uses = reach_of(test).new_uses;
    pair.seconds_asleep = on_head.seconds_asleep(test);
  }

  static std::uint64_t tests_in(const TestRun& run, const std::string& root) {
    std::uint64_t count = 0;
    run.counts->each_of(root, [&](const TestName&, const TestCounts&) { ++count; });
    return count;
  }

  const CountedSides& sides_;
  const TestRun& base_;
  const TestRun& head_;
  const ReachMap on_base_;
  const ReachMap on_head_;
  Reach starts_;
  const double all_base_units_ =
      sum_over(*base_.counts, [](const TestName&, const TestCounts& its) { return its.work.units(); });
  std::set<std::string> roots_;
  CountedTests counted_;
};

}  // namespace

std::set<TestName> indirectly_affected(const CountedSides& sides) {
  const Pairing pairing(sides);
  std::set<TestName> tests;
  for (const auto& [test, finding] : sides.base.tests.last_run().findings) {
    if (pairing.is_indirectly_affected(test)) tests.insert(test);
  }
  return tests;
}

CountedTests count_like_for_like(RunContext& context, const CountedSides& sides, Workload& workload) {
  return Pairing(sides).run(context, workload);
}

Work work_in_place(const TestCounts& base, const TestCounts& head, double left_out_units) {
  if (!head.work_again) return head.work;
  // The project's own bytecodes fill no library's cache.
  Work least = base.work;
  least.bytecodes += head.main_bytecodes - std::min(base.main_bytecodes, head.main_bytecodes);
  Work work = head.work;
  for (const auto kind : {&Work::bytecodes, &Work::allocated_bytes, &Work::system_calls})
    work.*kind = std::min(work.*kind, std::max((*head.work_again).*kind, least.*kind));
  // Other tests cannot have paid more than they cost, and this much is more than a framework's caches take.
  constexpr double most_for_caches = 2e8;
  return head.work.units() - work.units() > std::min(left_out_units, most_for_caches) ? head.work : work;
}

}  // namespace joulegate::compare
