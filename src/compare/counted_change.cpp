#include "compare/counted_change.hpp"

#include <algorithm>

#include "compare/repeated_statements.hpp"
#include "compare/source_files.hpp"
#include "compare/suspects.hpp"

namespace joulegate::compare {
namespace {

// Sums the counts of some tests.
class WorkSum {
 public:
  void add(const CountedTest& test, const Workload& workload) {
    work_.base += test.base.work;
    work_.head += test.head_work;
    base_seconds_ += test.base.cpu_seconds;
    work_.tests += test.name.method.empty() ? 0 : 1;
    const std::vector<std::string>& reached = workload.scopes.at(test.name.root).classes;
    classes_.insert(reached.begin(), reached.end());
  }

  std::optional<CountedWork> work(int suspects) const {
    if (work_.tests == 0) return std::nullopt;
    return CountedWork{work_.base, work_.head, work_.tests, suspects};
  }

  std::optional<EnergyChange> change(double joules_per_cpu_second) const {
    if (work_.tests == 0) return std::nullopt;
    return counted_change(work_.ratio(), work_.tests, base_seconds_ * joules_per_cpu_second,
                          {.classes = {classes_.begin(), classes_.end()}});
  }

 private:
  CountedWork work_;
  double base_seconds_ = 0;
  std::set<std::string> classes_;
};

struct RankedBatch {
  Batch batch;
  bool sleeps = false;
  double strength = 0;
};

RankedBatch batch_of(std::span<const Suspect> suspects, const ComparedModule& module,
                     double joules_per_cpu_second) {
  RankedBatch ranked{.sleeps = suspects.front().seconds_asleep > 0};
  Workload workload = module.workload;
  workload.tests.clear();
  workload.has_passed = true;
  workload.starts_alike = true;
  for (const Suspect& suspect : suspects) {
    workload.tests.insert(suspect.test);
    workload.has_passed &= !module.counted->uncounted.contains(suspect.test);
    workload.starts_alike &= !suspect.starts_more;
    ranked.strength += suspect.strength;
  }
  workload.repeatable = workload.tests;
  WorkSum sum;
  for (const CountedTest& test : module.counted->tests) {
    if (workload.tests.contains(test.name)) sum.add(test, workload);
  }
  ranked.batch = {
      {workload}, sum.change(joules_per_cpu_second), module.workload.with_neighbours(workload.tests)};
  return ranked;
}

// A batch shares its JVMs, but is judged only as a whole. So a long one would keep its strongest test
// waiting.
void add_batches(std::vector<Suspect> suspects, const ComparedModule& module, double joules_per_cpu_second,
                 std::vector<RankedBatch>& batches) {
  constexpr double longest_run = 5;  // seconds
  std::ranges::stable_partition(suspects, [](const Suspect& each) { return each.seconds_asleep == 0; });
  for (auto first = suspects.begin(); first != suspects.end();) {
    double seconds = first->cpu_seconds + first->seconds_asleep;
    const auto last = std::find_if(std::next(first), suspects.end(), [&](const Suspect& each) {
      seconds += each.cpu_seconds + each.seconds_asleep;
      return seconds > longest_run || (each.seconds_asleep > 0) != (first->seconds_asleep > 0);
    });
    batches.push_back(batch_of({std::exchange(first, last), last}, module, joules_per_cpu_second));
  }
}

}  // namespace

CountedChange read_counts(const MeasureRequest& request, const TestRuns& runs, double joules_per_cpu_second) {
  const Thresholds thresholds(request.limits, joules_per_cpu_second);
  CountedChange found;
  WorkSum sum;
  int suspect_count = 0;
  std::vector<RankedBatch> ranked;
  Batch uncounted;
  for (const ComparedModule& module : runs.compared) {
    if (!module.counted) {
      uncounted.workloads.push_back(module.workload);
      continue;
    }
    for (const CountedTest& test : module.counted->tests) sum.add(test, module.workload);
    std::ranges::move(find_repeated_statements(*module.counted, module.workload, request.limits),
                      std::back_inserter(found.statements));
    const std::vector<Suspect> suspects = find_suspects(*module.counted, module.workload, thresholds);
    suspect_count += static_cast<int>(suspects.size());
    add_batches(suspects, module, joules_per_cpu_second, ranked);
  }
  if (!uncounted.workloads.empty()) ranked.push_back({std::move(uncounted)});
  std::ranges::stable_sort(ranked, {},
                           [](const RankedBatch& each) { return std::pair(each.sleeps, -each.strength); });
  for (RankedBatch& each : ranked) found.batches.push_back(std::move(each.batch));
  SourceFiles sources(request.head);
  for (RepeatedStatement& each : found.statements) each.file = sources.file_of(each.method);
  found.work = sum.work(suspect_count);
  found.change = sum.change(joules_per_cpu_second);
  return found;
}

}  // namespace joulegate::compare
