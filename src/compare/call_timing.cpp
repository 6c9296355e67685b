#include "compare/call_timing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "compare/call_pairs.hpp"
#include "compare/metered_jvm.hpp"
#include "compare/profile.hpp"
#include "compare/source_files.hpp"
#include "config/scopes.hpp"
#include "energy/tally.hpp"
#include "model/words.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"
#include "testrun/committed_suites.hpp"

namespace joulegate::compare {
namespace {

constexpr double least_extra_seconds = 1e-6;  // of one call
constexpr double clearly_cheaper = 0.9;
constexpr std::size_t most_timed_calls = 6, most_pairs_of_calls = 9;

EnergyScope scope_of(const CostlyCall& call) {
  const std::string name = without_package(call.called);
  return {EnergyScope::Kind::Call,
          call.grown.empty() ? name : fmt::format("{} with an input of size {}", name, call.size),
          call.module, call.classes};
}

// 0 for a call that may hang, which is dearest to confirm.
double counted_ratio(const CostlyCall& call) {
  const auto point = std::ranges::find(call.curve, call.size, &CostPoint::size);
  constexpr double trifle = 3000;  // units of one call
  return point == call.curve.end() ? 0 : point->head / (point->base + trifle * call.calls);
}

bool fails(const CostlyCall& call) { return call.change && call.change->outcome == Outcome::Over; }

// With the base's test settings, as the tests are.
Subject subject_for_calls(const Module& base, const std::vector<fs::path>& class_path, const Jdk& jdk) {
  Subject subject{.module = base, .is_sandboxed = true, .runs_calls = true};
  subject.module.test_classes = subject.module.classes = class_path.front();
  subject.module.dependencies.assign(class_path.begin() + 1, class_path.end());
  subject.module.tests.launcher_class_path.clear();
  testrun::steady_the_heap(subject.module.tests);
  // A large input may ask for any amount of memory. A JIT that works in the background is done at no set
  // time.
  append(subject.module.tests.jvm_arguments, std::vector<std::string>{"-XX:MaxRAM=2g", "-Xbatch"});
  return ready_for_sampling(subject, jdk);
}

// The suspects of one module.
class CallTimer {
 public:
  CallTimer(RunContext& context, const MeasureRequest& request, const CostModule& module,
            std::vector<CostlyCall>& calls, Measurement& result)
      : context_(context), request_(request), calls_(calls), result_(result) {
    const Module& base = *std::ranges::find(request.base->modules, module.id, &Module::id);
    base_ = subject_for_calls(base, module.base_class_path, context.jdk);
    head_ = subject_for_calls(base, module.class_path, context.jdk);
    for (CostlyCall& call : calls) {
      if (call.module == module.id && !call.is_cheaper) open_.push_back(&call);
    }
    std::ranges::stable_sort(open_, std::greater{},
                             [](const CostlyCall* call) { return counted_ratio(*call); });
    for (; open_.size() > most_timed_calls; open_.pop_back()) {
      const double ratio = counted_ratio(*open_.back());
      if (ratio == 0 || ratio > 1 + request.limits.max_call_increase)
        lose(*open_.back(), "there are too many suspects");
    }
  }

  // Until each is settled, or one fails the gate.
  void run() {
    compile();
    for (std::size_t count = 1; count <= most_pairs_of_calls && !open_.empty(); ++count) {
      context_.tell(fmt::format("timing generated calls: pair {}", count));
      CallPair pair(context_, base_, head_, count % 2 == 0);
      std::erase_if(open_,
                    [&](CostlyCall* call) { return !add_pair(pair, *call) || is_settled(*call, count); });
      if (!result_.stalls.empty()) return;
      const auto failing = std::ranges::find_if(open_, [](const CostlyCall* call) { return fails(*call); });
      if (failing != open_.end() && count > 1 && is_a_look(count)) return explain(pair, **failing);
    }
  }

 private:
  static bool is_a_look(std::size_t count) {
    return count < stats::looks.front() || std::ranges::count(stats::looks, count) > 0;
  }

  CostlyCall* cheaper_than(const CostlyCall& call) {
    return call.cheaper >= 0 ? &calls_[call.cheaper] : nullptr;
  }

  void compile() {
    testrun::SuiteFiles files;
    const fs::path folder = context_.new_path("calls");
    for (const CostlyCall* suspect : open_) {
      for (const CostlyCall* call : {suspect, static_cast<const CostlyCall*>(cheaper_than(*suspect))}) {
        if (call != nullptr) write_file(files[call->class_name] = folder / call->reproducer(), call->source);
      }
    }
    const std::map<std::string, std::string> errors = testrun::compile_suites(context_, files, head_);
    base_.extra_tests = head_.extra_tests;
    std::erase_if(open_, [&](const CostlyCall* call) {
      const auto error = errors.find(call->class_name);
      if (error != errors.end()) lose(*call, "it does not compile: " + first_line(error->second));
      return error != errors.end();
    });
  }

  void lose(const CostlyCall& call, const std::string& fault) {
    const std::string name = "the generated call " + scope_of(call).name;
    context_.warn(fmt::format("What may cost more was not timed, in {}: {}.", name, fault));
    if (std::ranges::count(result_.lost_tests, name) == 0) result_.lost_tests.push_back(name);
  }

  void note_hang(CostlyCall& call) {
    CallPair again(context_, base_, head_, false);
    if (again.time(call) || !again.hangs_only_on_head()) return lose(call, "it hung once");
    result_.stalls.push_back(
        {"The generated call " + scope_of(call).name,
         fmt::format("it took over {} s, against milliseconds on the base", longest_call.count())});
    call.hangs = true;
    result_.methods.push_back({call.method, SourceFiles(request_.head).file_of(call.method)});
  }

  bool take_pair(CallPair& pair, CostlyCall& call) {
    const std::optional<stats::Pair> joules = pair.time(call);
    if (!joules) return false;
    std::vector<stats::Pair>& pairs = pairs_[&call];
    pairs.push_back({joules->base / call.calls, joules->head / call.calls});
    const stats::RatioInterval interval = stats::paired_ratio(pairs, stats::error_rate_per_look);
    // A base of a few nanoseconds makes the ratio far noisier than the difference.
    const double floor = least_extra_seconds * context_.meter.joules_per_cpu_second();
    const bool clears_floor = std::ranges::all_of(
        pairs, [&](const stats::Pair& each) { return each.head - each.base > 1.5 * floor; });
    const EnergyScope scope = scope_of(call);
    EnergyChange& change = call.change.emplace(EnergyChange{interval.ratio,
                                                            interval.low,
                                                            interval.high,
                                                            static_cast<int>(pairs.size()),
                                                            {},
                                                            1,
                                                            interval.base,
                                                            false,
                                                            scope,
                                                            config::max_increase_for(scope, request_.limits),
                                                            clears_floor ? 0 : floor});
    change.outcome = judge(change, request_.limits);
    return true;
  }

  // False if the call is done with.
  bool add_pair(CallPair& pair, CostlyCall& call) {
    if (!result_.stalls.empty()) return false;
    if (!take_pair(pair, call)) {
      if (pair.is_broken() && !result_.change)
        throw JobError(
            fmt::format("base and head cannot be compared: {}. Check the job's memory and free space, and "
                        "run it again.",
                        pair.fault()));
      // One pair alone fails nothing.
      if (fails(call)) call.change->outcome = Outcome::Inconclusive;
      pair.hangs_only_on_head() ? note_hang(call) : lose(call, pair.fault());
      return false;
    }
    if (enlarge_if_unclear(call)) return add_pair(pair, call);
    call.excuse = excuse_for(pair, call);
    if (!call.excuse.empty()) call.change->outcome = Outcome::Within;
    return true;
  }

  // Work that both sides do may still hide a faster growth. The pair that tells so is not used again.
  bool enlarge_if_unclear(CostlyCall& call) {
    const EnergyChange& change = *call.change;
    if (change.pairs > 1 || !call.grows_faster() || call.curve.empty() ||
        call.size >= call.curve.back().size || change.ratio > 2 * (1 + *change.max_increase))
      return false;
    const int size = call.curve.back().size;
    if (call.calls > 1) call.calls *= size / std::max(call.size, 1);
    call.source = replace_all(call.source, fmt::format("int SIZE = {};", call.size),
                              fmt::format("int SIZE = {};", size));
    call.size = size;
    pairs_.erase(&call);
    return true;
  }

  std::string excuse_for(CallPair& pair, const CostlyCall& call) {
    const EnergyChange& change = *call.change;
    if (change.ratio <= 1 + *change.max_increase) return "";
    if (change.outcome == Outcome::Within) return "that is less than a microsecond a call";
    CostlyCall* cheaper = cheaper_than(call);
    if (cheaper != nullptr && !take_pair(pair, *cheaper)) {
      lose(*cheaper, pair.fault());
      return fmt::format("the change makes {} count less work", scope_of(*cheaper).name);
    }
    if (cheaper != nullptr && cheaper->change->ratio <= clearly_cheaper)
      return fmt::format("the change makes {} cheaper", cheaper->change->scope.name);
    return call.is_new_check ? "it now checks an input that the base did not look at" : "";
  }

  // As one that passes. One whose estimate is within its limit asks for no more pairs than tell their spread.
  bool is_settled(const CostlyCall& call, std::size_t count) const {
    const EnergyChange& change = *call.change;
    const bool seems_within = change.ratio <= allowed_ratio(change, request_.limits);
    if (!call.excuse.empty()) return seems_within || count > 1;
    return (change.outcome == Outcome::Within && is_a_look(count)) ||
           (seems_within && count >= stats::looks.front());
  }

  void explain(CallPair& pair, CostlyCall& call) {
    context_.tell("looking for the methods that cost more");
    Causes causes = causes_in(request_, pair.sample(call), *call.change);
    // A call may be too short beside its preparation to be sampled.
    if (causes.methods.empty()) {
      causes.methods.push_back({call.method, SourceFiles(request_.head).file_of(call.method), 0,
                                call.change->base_joules, call.change->base_joules * call.change->ratio});
    }
    call.method = causes.methods.front().name;
    result_.change = call.change;
    result_.methods = std::move(causes.methods);
    result_.stacks = std::move(causes.stacks);
  }

  RunContext& context_;
  const MeasureRequest& request_;
  std::vector<CostlyCall>& calls_;
  Measurement& result_;
  Subject base_;
  Subject head_;
  std::vector<CostlyCall*> open_;
  std::map<const CostlyCall*, std::vector<stats::Pair>> pairs_;
};

// No timing could save the change, as a stand-in answers for nothing.
void judge_round_trips(const MeasureRequest& request, Measurement& result) {
  SourceFiles sources(request.head);
  for (CostlyCall& call : result.round_trips) {
    const EnergyScope scope = scope_of(call);
    if (std::ranges::any_of(request.limits.accepted,
                            [&](const Acceptance& entry) { return config::is_accepted_by(entry, scope); })) {
      call.excuse = "this change accepts it";
      continue;
    }
    if (!result.is_over()) (result.change = counted_change(1, 1, 0, scope))->outcome = Outcome::Over;
    result.methods.push_back({call.method, sources.file_of(call.method)});
  }
}

void note_gaps(RunContext& context, const CostResult& found, Measurement& result) {
  if (found.is_broken && !result.change) {
    throw JobError(fmt::format(
        "base and head cannot be compared: {}\nCheck the job's memory and free space, and run it again.",
        found.fault));
  }
  if (!found.lost.empty())
    context.warn(
        fmt::format("The search for costly calls of {} broke off: {}.", some_of(found.lost), found.fault));
  if (!found.left_out.empty()) {
    context.warn(fmt::format(
        "The budget for measuring left out the search for costly calls of {}. Raise [measure] budget.",
        some_of(found.left_out)));
  }
  if (!found.lost.empty() || !found.left_out.empty()) result.lost_tests.emplace_back("some generated calls");
}

// Where no call fails the gate.
void take_nearest(RunContext& context, const OrdinaryCalls& ordinary, Measurement& result) {
  for (const CostlyCall& call : result.calls) {
    if (!call.change || !call.excuse.empty() || call.is_cheaper) continue;
    const bool is_in_doubt =
        call.change->outcome == Outcome::Inconclusive && call.change->ratio > 1 + *call.change->max_increase;
    const bool is_first = !result.change && call.change->outcome == Outcome::Within;
    if (is_in_doubt || is_first) result.change = call.change;
  }
  if (result.change || ordinary.count == 0) return;
  result.change = counted_change(ordinary.ratio, ordinary.count,
                                 ordinary.base_seconds * context.meter.joules_per_cpu_second(),
                                 {EnergyScope::Kind::Call, without_package(ordinary.called)});
}

}  // namespace

Timing time_calls(RunContext& context, const MeasureRequest& request, const std::vector<CostModule>& modules,
                  CostResult found, Timing timing) {
  const energy::Tally tally(context.meter);
  Measurement& result = timing.found;
  note_gaps(context, found, result);
  result.steep = std::move(found.calls.steep);
  result.round_trips = std::move(found.calls.round_trips);
  judge_round_trips(request, result);

  context.restart_clock();
  if (timing.budget_left) context.allowance.emplace(*timing.budget_left, context.meter);
  std::vector<CostlyCall>& calls = found.calls.suspects;
  for (const CostModule& module : modules) {
    if (!result.is_over() && result.stalls.empty() && !module.base_class_path.empty())
      CallTimer(context, request, module, calls, result).run();
  }
  context.allowance.reset();
  std::erase_if(calls, [](const CostlyCall& call) { return !call.change && !call.hangs; });
  std::ranges::stable_partition(calls, fails);
  result.calls = std::move(calls);
  if (!result.is_over()) take_nearest(context, found.calls.ordinary, result);
  if (result.change) result.not_compared.clear();
  timing.cost += tally.so_far();
  return timing;
}

}  // namespace joulegate::compare
