#include "compare/screening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "bytecode/class_file.hpp"
#include "compare/renamed_code.hpp"
#include "config/scopes.hpp"

namespace joulegate::compare {
namespace {

constexpr int smallest_size = 16, largest_size = 4096, size_step = 4;
constexpr int nothing_grows = -1;
constexpr int most_grown_statements = 12;
constexpr std::size_t most_calls = 60;
constexpr std::size_t most_suspects = 8, calls_if_none_is_suspect = 3;
constexpr int most_lost_jvms = 4;
constexpr int retimings = 3;
// In seconds.
constexpr double longest_to_grow = 0.015;  // the next size takes 16 times as long, if the code is quadratic
constexpr double run_time = 0.1;
constexpr std::chrono::seconds longest_call(3);

struct Timing {
  double seconds = 0;  // of one loop
  int most_loops = 0;
  std::string digest;
};

// A call with one of its inputs made large.
struct Candidate {
  std::string root;
  int grown = nothing_grows;
  int size = 0;  // 0: it never behaved alike
  Timing base;
  Timing head;

  double slower() const { return std::max({base.seconds, head.seconds, 1e-9}); }
  int loops() const {
    return static_cast<int>(std::max(1.0, std::min<double>(run_time / slower(), base.most_loops)));
  }
  double increase() const { return (head.seconds - base.seconds) * loops(); }
  TestName test(int its_size, int its_loops) const {
    return {root, root, fmt::format("{} {} {}", grown, its_size, its_loops)};
  }
};

// One side's JVM, which is replaced if a call ends or hangs it.
class Side {
 public:
  Side(RunContext& context, const Subject& subject, const Plan& plan)
      : context_(context), subject_(subject), plan_(plan) {}

  // Of those that pass.
  std::map<TestName, Timing> time(std::set<TestName> tests) {
    std::map<TestName, Timing> timings;
    while (!tests.empty() && lost_jvms_ < most_lost_jvms && fault.empty()) {
      if (!jvm_) jvm_.emplace(context_, subject_);
      jvm_->set_patience(context_.longest_test());  // for the JVM's start
      const bool is_ready = jvm_->prepare(plan_.narrowed_to(tests));
      jvm_->set_patience(longest_call);
      const bool finished = is_ready && jvm_->execute();
      for (const auto& [test, finding] : jvm_->take_findings()) {
        std::istringstream fields(finding.result.message);
        Timing timing;
        if (finding.result.status == TestStatus::Hung) ++hangs[test];
        const bool has_passed = tests.erase(test) > 0 && finding.result.status == TestStatus::Passed;
        if (!has_passed || !(fields >> timing.seconds >> timing.most_loops >> timing.digest)) continue;
        timing.seconds *= 1e-9;
        timings[test] = timing;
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
  const Subject& subject_;
  const Plan& plan_;
  std::optional<testrun::TestJvm> jvm_;
  int lost_jvms_ = 0;
};

class Screening {
 public:
  Screening(RunContext& context, Workload& workload, const Limits& limits)
      : context_(context),
        workload_(workload),
        limits_(limits),
        floor_seconds_(limits.min_increase / context.meter.joules_per_cpu_second()),
        base_(context, workload.base, workload.plan),
        head_(context, workload.head, workload.plan) {
    for (const testrun::TestClass& call : workload.plan.classes) {
      const auto statements = static_cast<int>(std::ranges::count(workload.head.scripts.at(call.name), '\n'));
      candidates_.push_back({call.name});
      for (int i = std::max(0, statements - most_grown_statements); i < statements; ++i)
        candidates_.push_back({call.name, i});
    }
  }

  void run(bool wants_any) {
    grow();
    std::erase_if(candidates_, [](const Candidate& each) { return each.size == 0; });
    std::vector<Candidate> chosen = best(most_suspects * 2, &Candidate::increase);
    std::erase_if(chosen, [&](const Candidate& each) { return !is_suspect(each); });
    retime(chosen);
    std::erase_if(chosen, [&](const Candidate& each) { return !is_suspect(each); });
    chosen.resize(std::min(chosen.size(), most_suspects));
    if (chosen.empty() && wants_any) chosen = best(calls_if_none_is_suspect, &Candidate::slower);
    for (const Candidate& each : chosen) {
      workload_.tests.insert(each.test(each.size, each.loops()));
      std::string& name = workload_.scopes.at(each.root).name;
      if (each.grown != nothing_grows) name += fmt::format(" with an input of size {}", each.size);
      if (each.loops() > 1) name += fmt::format(", {} times", each.loops());
    }
    workload_.repeatable = workload_.tests;
  }

  const std::string& fault() const { return base_.fault.empty() ? head_.fault : base_.fault; }

 private:
  void grow() {
    for (int size = smallest_size; size <= largest_size; size *= size_step) {
      std::set<TestName> tests;
      for (const Candidate& each : candidates_) {
        const bool goes_on =
            each.size * size_step == size && each.grown != nothing_grows && each.slower() < longest_to_grow;
        if (size == smallest_size || goes_on) tests.insert(each.test(size, 0));
      }
      const std::map<TestName, Timing> base = base_.time(tests);
      std::erase_if(tests, [&](const TestName& test) { return !base.contains(test); });
      const std::map<TestName, Timing> head = head_.time(tests);
      for (Candidate& each : candidates_) {
        const TestName test = each.test(size, 0);
        // Only a call that behaved alike on a smaller input is known to mean the same on both sides.
        if (each.size > 0 && head_.hangs.contains(test)) confirm_stall(test, size, base.at(test));
        if (head.contains(test) && head.at(test).digest == base.at(test).digest)
          each = {each.root, each.grown, size, base.at(test), head.at(test)};
      }
    }
  }

  void confirm_stall(const TestName& test, int size, const Timing& on_base) {
    constexpr double runs_of_a_trial = 2;
    const double allowed = on_base.seconds * runs_of_a_trial * context_.slowdown_of_a_hang;
    if (!workload_.stalls.empty() || allowed > std::chrono::duration<double>(longest_call).count() / 10)
      return;
    head_.time({test});
    if (head_.hangs.at(test) < 2) return;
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
    return each.increase() > floor_seconds_ / 2 && each.head.seconds > each.base.seconds * (1 + limit / 2);
  }

  // In full loops, which get the JIT going.
  void retime(std::vector<Candidate>& suspects) {
    for (Candidate& each : suspects) {
      const TestName test = each.test(each.size, each.loops());
      for (int round = 0; round < retimings; ++round) {
        for (auto [side, timing] : {std::pair(&base_, &each.base), std::pair(&head_, &each.head)}) {
          for (const auto& [name, again] : side->time({test}))
            timing->seconds = std::min(timing->seconds, again.seconds);
        }
      }
    }
  }

  RunContext& context_;
  Workload& workload_;
  const Limits& limits_;
  double floor_seconds_;
  Side base_;
  Side head_;
  std::vector<Candidate> candidates_;
};

}  // namespace

Screened screen_calls(RunContext& context, const MeasureRequest& request, const Module& base,
                      const Module& head, const std::vector<ClassCalls>& calls, bool wants_any) {
  const Renames to_base = request.renames.reversed();
  const auto is_on_base = [&](const ModuleClass& target) {
    return target.module == head.id &&
           fs::exists(base.classes / (to_base.class_name(bytecode::slashed(target.name)) + ".class"));
  };
  Subject subject{.module = base, .is_sandboxed = true};
  subject.module.tests.jvm_arguments.emplace_back("-XX:MaxRAM=2g");  // a large input may ask for any amount
  Workload workload = empty_workload(subject, head);
  // Every class gets its first call in before any gets a second.
  for (std::size_t rank = 0; rank < most_calls; ++rank) {
    for (const ClassCalls& each : calls) {
      if (rank >= each.calls.size() || workload.scopes.size() == most_calls || !is_on_base(each.target))
        continue;
      const std::string root = fmt::format("call {}", workload.scopes.size() + 1);
      workload.plan.classes.push_back({root});
      workload.head.scripts[root] = each.calls[rank].script;
      workload.base.scripts[root] = renamed_script(each.calls[rank].script, to_base);
      workload.scopes[root] = {EnergyScope::Kind::Call, each.calls[rank].code, head.id, {each.target.name}};
    }
  }
  if (workload.scopes.empty()) return {workload};
  context.tell(fmt::format("trying generated calls of {} on large inputs", head.id));
  Screening screening(context, workload, request.limits);
  screening.run(wants_any);
  return {workload, screening.fault()};
}

}  // namespace joulegate::compare
