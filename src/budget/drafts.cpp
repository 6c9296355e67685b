#include "budget/drafts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/search/search.hpp"
#include "model/words.hpp"

namespace joulegate::budget {

void Drafts::add(Subject& subject, generator::SearchReport& report) {
  const std::size_t tests = report.draft.tests.size();
  if (tests == 0) return;
  // The worker ran untrusted code, so it has no say in what the stored suite was.
  report.draft.stored = subject.target->existing_suite.value_or("");
  for_tests_ += report.validation_seconds;
  drafts_.push_back({&subject,
                     {.draft = std::move(report.draft),
                      .fingerprint = subject.fingerprint,
                      .repairs = std::move(report.repairs)},
                     tests,
                     report.mutants});
}

void Drafts::validate(generator::WorkerLauncher& launcher, const std::function<bool()>& can_afford_mending) {
  // The searches end in any order.
  std::ranges::sort(drafts_, {}, &Draft::subject);
  std::vector<generator::PendingSuite*> pending;
  pending.reserve(drafts_.size());
  for (Draft& draft : drafts_) pending.push_back(&draft.suite);
  generator::validate_suites(pending, group_, launcher, can_afford_mending);
  std::ranges::for_each(drafts_, settle);
  drafts_.clear();
  for_tests_ = 0;
}

void Drafts::settle(Draft& draft) {
  generator::PendingSuite& suite = draft.suite;
  ClassResult& result = draft.subject->result;
  if (suite.source.empty()) {
    result.reason = suite.problem;
    if (suite.draft.tests.empty() && !suite.is_beyond_repair)
      drop_stored_tests(*draft.subject, std::move(suite.repairs));
    return;
  }
  result.status = draft.subject->target->existing_suite ? ClassStatus::Refreshed : ClassStatus::Generated;
  result.tests = static_cast<int>(suite.draft.tests.size());
  if (const std::size_t lost = draft.tests - suite.draft.tests.size(); lost > 0) {
    result.reason =
        fmt::format("{}; validation took out {}",
                    result.reason == generator::all_is_covered ? generator::all_is_reached : result.reason,
                    count_text(lost, "test"));
  }
  result.source = std::move(suite.source);
  result.compiled = std::move(suite.classes);
  result.repairs = std::move(suite.repairs);
  result.mutants = {0, draft.mutants};
  for (const generator::DraftTest& test : suite.draft.tests) {
    result.mutants->killed += static_cast<int>(test.kills.size());
    const auto repair = std::ranges::find(result.repairs, test.replaces, &Repair::test);
    if (repair != result.repairs.end()) repair->replacement = test.name;
    result.new_tests += !test.is_stored() && test.replaces.empty() ? 1 : 0;
  }
}

}  // namespace joulegate::budget
