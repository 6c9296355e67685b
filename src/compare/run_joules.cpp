#include "compare/run_joules.hpp"

#include <algorithm>

namespace joulegate::compare {
namespace {

// A failure may cost anything, from nothing to a timeout.
bool has_failed(const TestRun& run, const TestName& test) {
  const auto found = run.findings.find(test);
  return found != run.findings.end() && found->second.result.failed();
}

double joules_without_failures(const TestRun& run) {
  double seconds = 0;
  for (const auto& [test, counts] : run.counts->tests)
    seconds += has_failed(run, test) ? counts.cpu_seconds : 0;
  return seconds > 0 ? run.joules * std::max(1 - seconds / run.cpu_seconds, 0.0) : run.joules;
}

// Class loading and starts are taken to be the base's: a run of some tests does not tell them.
double ratio_of_work(const TestRun& base, const TestRun& head) {
  double shared = 0;
  double on_base = 0;
  for (const auto& [test, counts] : base.counts->tests) {
    shared += counts.all_units() - (test.root.empty() ? 0 : counts.work.units());
    if (!test.root.empty() && !has_failed(base, test)) on_base += counts.work.units();
  }
  double on_head = 0;
  for (const auto& [test, counts] : head.counts->tests) {
    if (test.root.empty() || has_failed(head, test)) continue;
    const auto before = base.counts->tests.find(test);
    on_head += before == base.counts->tests.end() ? counts.work.units()
                                                  : work_in_place(before->second, counts, on_base).units();
  }
  return (shared + on_head) / (shared + on_base);
}

}  // namespace

void make_joules_comparable(BaseRun& base, const TestRun& on_head, HeadRun& head) {
  const TestRun& on_base = base.tests.last_run();
  if (!on_base.counts) return;
  base.outcome.joules = joules_without_failures(on_base);
  if (base.is_stored) base.outcome.source = JoulesSource::Stored;
  if (!on_head.counts) {
    if (on_head.finished()) base.outcome.joules.reset();
  } else if ((base.is_stored || !head.reused_roots.empty()) && !on_base.counts->tests.empty()) {
    head.outcome.joules = *base.outcome.joules * ratio_of_work(on_base, on_head);
    head.outcome.source = JoulesSource::Scaled;
  } else {
    head.outcome.joules = joules_without_failures(on_head);
  }
}

}  // namespace joulegate::compare
