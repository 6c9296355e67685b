#include "compare/screening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "compare/call_workload.hpp"
#include "compare/suspects.hpp"
#include "config/scopes.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

constexpr int smallest_size = 16, largest_size = 4096, size_step = 4;
constexpr int nothing_grows = -1;
constexpr std::size_t most_grown_statements = 12;
// A repeated call is a loop already. More would make the gate fail a few nanoseconds.
constexpr int most_loops = 100, most_loops_of_a_repeated_call = 10;
constexpr std::size_t most_suspects = 8, calls_if_none_is_suspect = 3;
constexpr int most_lost_jvms = 4;
constexpr int retimings = 3;
constexpr double slowdown_by_counters = 4;
// In seconds.
constexpr double longest_to_grow = 0.015;  // the next size takes 16 times as long, if the code is quadratic
constexpr double run_time = 0.1;
constexpr std::chrono::seconds longest_call(3);

using testrun::CallTiming;

// A call with one of its inputs made large.
struct Candidate {
  std::string root;
  GrowingStatement grown{nothing_grows};
  int size = 0;  // 0: it never behaved alike
  CallTiming base;
  CallTiming head;

  double slower() const { return std::max({base.seconds, head.seconds, 1e-9}); }
  int most_allowed_loops() const {
    return grown.repeats_project_call ? most_loops_of_a_repeated_call : most_loops;
  }
  int loops() const {
    return static_cast<int>(std::clamp<double>(run_time / slower(), 1, most_allowed_loops()));
  }
  double increase() const { return (head.seconds - base.seconds) * loops(); }
  double extra_units() const { return head.work.units() - base.work.units(); }
  bool grows() const { return grown.position != nothing_grows; }
};

// One side's JVM, which is replaced if a call ends or hangs it.
class Side {
 public:
  Side(RunContext& context, Subject subject, const Plan& plan, bool is_counted)
      : context_(context), subject_(std::move(subject)), plan_(plan) {
    subject_.is_counted = is_counted;
  }

  // Of those that pass.
  std::map<TestName, CallTiming> time(std::set<TestName> tests) {
    std::map<TestName, CallTiming> timings;
    while (!tests.empty() && lost_jvms_ < most_lost_jvms && fault.empty()) {
      if (!jvm_) jvm_.emplace(context_, subject_);
      jvm_->set_patience(context_.longest_test());  // for the JVM's start
      const bool is_ready = jvm_->prepare(plan_.narrowed_to(tests));
      jvm_->set_patience(longest_call);
      const bool finished = is_ready && jvm_->execute();
      for (const auto& [test, finding] : jvm_->take_findings()) {
        if (finding.result.status == TestStatus::Hung) ++hangs[test];
        const bool has_passed = tests.erase(test) > 0 && finding.result.status == TestStatus::Passed;
        if (has_passed && finding.timing) timings[test] = *finding.timing;
      }
      for (const auto& [test, counts] :
           (subject_.is_counted ? jvm_->take_counts() : testrun::RunCounts{}).tests) {
        if (timings.contains(test)) timings[test].work = counts.work;
      }
      if (finished) break;
      if (!jvm_->culprit()) fault = jvm_->fault();
      jvm_.reset();
      ++lost_jvms_;
    }
    return timings;
  }

  std::map<TestName, int> hangs;
  std::string fault;  // of a JVM that failed outside any call

 private:
  RunContext& context_;
  Subject subject_;
  const Plan& plan_;
  std::optional<testrun::TestJvm> jvm_;
  int lost_jvms_ = 0;
};

class Screening {
 public:
  Screening(RunContext& context, CallWorkload& calls, const Limits& limits, bool is_counted)
      : context_(context),
        is_counted_(is_counted),
        workload_(calls.workload),
        limits_(limits),
        thresholds_(limits, context.meter.joules_per_cpu_second()) {
    start_sides(is_counted);
    for (const auto& [root, growing] : calls.growing) {
      candidates_.push_back({root});
      for (const GrowingStatement& statement :
           std::span(growing).last(std::min(growing.size(), most_grown_statements)))
        candidates_.push_back({root, statement});
    }
  }

  void run(bool wants_any) {
    grow();
    std::erase_if(candidates_, [](const Candidate& each) { return each.size == 0; });
    if (!fault().empty()) return;
    if (is_counted_) note_counted_change();
    const std::vector<Candidate> alike = candidates_;
    std::erase_if(candidates_, [&](const Candidate& each) {
      return !(is_counted_ ? is_suspect_by_counts(each) : is_suspect(each));
    });
    std::vector<Candidate> chosen = best(most_suspects * 2, &Candidate::increase);
    if (is_counted_) start_sides(false);
    retime(chosen);
    std::erase_if(chosen, [&](const Candidate& each) { return !is_suspect(each); });
    chosen.resize(std::min(chosen.size(), most_suspects));
    candidates_ = alike;
    if (chosen.empty() && wants_any && !is_counted_)
      chosen = best(calls_if_none_is_suspect, &Candidate::slower);
    workload_.has_passed = is_counted_;
    for (const Candidate& each : chosen) {
      workload_.tests.insert(test_for(each, each.size, each.loops()));
      std::string& name = workload_.scopes.at(each.root).name;
      if (each.grows()) name += fmt::format(" with an input of size {}", each.size);
      if (each.loops() > 1) name += fmt::format(", {} times", each.loops());
    }
    workload_.repeatable = workload_.tests;
    std::erase_if(workload_.plan.calls,
                  [&](const auto& call) { return !workload_.tests.contains(call.first); });
  }

  const std::string& fault() const { return base_->fault.empty() ? head_->fault : base_->fault; }

  const std::optional<EnergyChange>& counted() const { return counted_; }

 private:
  void start_sides(bool is_counted) {
    base_.emplace(context_, workload_.base, workload_.plan, is_counted);
    head_.emplace(context_, workload_.head, workload_.plan, is_counted);
  }

  void note_counted_change() {
    for (const Candidate& most : best(1, &Candidate::extra_units)) {
      EnergyScope scope = workload_.scopes.at(most.root);
      if (most.grows()) scope.name += fmt::format(" with an input of size {}", most.size);
      counted_ = counted_change(CountedWork{most.base.work, most.head.work}.ratio(), 1,
                                most.base.seconds * context_.meter.joules_per_cpu_second(), scope);
    }
  }

  bool is_suspect_by_counts(const Candidate& each) const {
    const EnergyScope& scope = workload_.scopes.at(each.root);
    return (thresholds_.is_more_work(each.base.work, each.head.work, scope) &&
            each.extra_units() * each.most_allowed_loops() > thresholds_.least_units()) ||
           (thresholds_.is_far_slower(each.base.seconds, each.head.seconds, scope) &&
            each.increase() > thresholds_.least_seconds());
  }

  // Adds the run to the plan.
  TestName test_for(const Candidate& call, int size, int loops) {
    TestName test{call.root, call.root,
                  fmt::format("statement {} at size {}, {} times", call.grown.position, size, loops)};
    workload_.plan.calls[test] = {call.grown.position, size, loops};
    return test;
  }

  void grow() {
    for (int size = smallest_size; size <= largest_size; size *= size_step) {
      std::set<TestName> tests;
      for (const Candidate& each : candidates_) {
        const bool goes_on = each.size * size_step == size && each.grows() &&
                             each.slower() < longest_to_grow * (is_counted_ ? slowdown_by_counters : 1);
        if (size == smallest_size || goes_on) tests.insert(test_for(each, size, 0));
      }
      const std::map<TestName, CallTiming> base = base_->time(tests);
      if (is_counted_ && size == smallest_size && base.empty() && base_->fault.empty())
        base_->fault = "none of them runs with counters";
      std::erase_if(tests, [&](const TestName& test) { return !base.contains(test); });
      const std::map<TestName, CallTiming> head = head_->time(tests);
      for (Candidate& each : candidates_) {
        const TestName test = test_for(each, size, 0);
        // Only a call that behaved alike on a smaller input is known to mean the same on both sides.
        if (each.size > 0 && head_->hangs.contains(test)) confirm_stall(test, size, base.at(test));
        if (head.contains(test) && head.at(test).digest == base.at(test).digest)
          each = {each.root, each.grown, size, base.at(test), head.at(test)};
      }
    }
  }

  void confirm_stall(const TestName& test, int size, const CallTiming& on_base) {
    constexpr double runs_of_a_trial = 2;
    const double allowed = on_base.seconds * runs_of_a_trial * context_.slowdown_of_a_hang;
    if (!workload_.stalls.empty() || allowed > std::chrono::duration<double>(longest_call).count() / 10)
      return;
    head_->time({test});
    if (head_->hangs.at(test) < 2) return;
    workload_.stalls.push_back({fmt::format("The generated call {} with an input of size {}",
                                            workload_.scopes.at(test.root).name, size),
                                fmt::format("it took over {} s, against {:.2g} ms on the base",
                                            longest_call.count(), on_base.seconds * 1000)});
  }

  // At most one of each call.
  std::vector<Candidate> best(std::size_t count, double (Candidate::*merit)() const) {
    std::ranges::stable_sort(candidates_, std::greater{}, merit);
    std::vector<Candidate> found;
    for (const Candidate& each : candidates_) {
      if (found.size() < count && std::ranges::count(found, each.root, &Candidate::root) == 0)
        found.push_back(each);
    }
    return found;
  }

  // Half the limits will do, as the timing is rough.
  bool is_suspect(const Candidate& each) const {
    const double limit = config::max_increase_for(workload_.scopes.at(each.root), limits_);
    return each.increase() > thresholds_.least_seconds() / 2 &&
           each.head.seconds > each.base.seconds * (1 + limit / 2);
  }

  // In full loops, which get the JIT going.
  void retime(std::vector<Candidate>& suspects) {
    for (Candidate& each : suspects) {
      const TestName test = test_for(each, each.size, each.loops());
      for (int round = 0; round < retimings; ++round) {
        for (auto [side, timing] : {std::pair(&*base_, &each.base), std::pair(&*head_, &each.head)}) {
          for (const auto& [name, again] : side->time({test}))
            timing->seconds = std::min(timing->seconds, again.seconds);
        }
      }
    }
  }

  RunContext& context_;
  bool is_counted_;
  Workload& workload_;
  const Limits& limits_;
  Thresholds thresholds_;
  std::optional<Side> base_;
  std::optional<Side> head_;
  std::optional<EnergyChange> counted_;
  std::vector<Candidate> candidates_;
};

}  // namespace

Screened screen_calls(RunContext& context, const MeasureRequest& request, const Module& base,
                      const Module& head, const std::vector<ClassCalls>& calls, bool wants_any) {
  CallWorkload compiled = compile_calls(context, base, head, request.renames, calls);
  if (compiled.growing.empty()) return {compiled.workload};
  context.tell(fmt::format("trying generated calls of {} on large inputs", head.id));
  const auto screen = [&](bool is_counted) {
    CallWorkload tried = compiled;
    Screening screening(context, tried, request.limits, is_counted);
    screening.run(wants_any);
    return Screened{tried.workload, screening.fault(), screening.counted()};
  };
  std::string fault;
  try {
    Screened counted = screen(true);
    if (counted.fault.empty() || context.is_out_of_time()) return counted;
    fault = counted.fault;
  } catch (const JobError& error) {
    fault = first_line(error.what());
  }
  Screened uncounted = screen(false);
  if (uncounted.fault.empty() && !uncounted.workload.tests.empty())
    context.warn(
        fmt::format("The work of generated calls could not be counted, so they are timed: {}.", fault));
  return uncounted;
}

}  // namespace joulegate::compare
