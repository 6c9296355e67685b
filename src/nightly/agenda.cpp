#include "nightly/agenda.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "budget/prices.hpp"
#include "suites/deletions.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {
namespace {

using enum Item::Step;

constexpr double worth_a_new_try = 2;  // times the budget

// A reviewer may delete tests from an offer before it is committed, where the history does not show it.
void carry_deletions(const Record& earlier, Item& item) {
  const std::vector<std::string>& present = item.record.known_tests;
  std::vector<std::string> suites = earlier.deleted_tests;
  const std::vector<std::string> added =
      suites::member_names(suites::tests_beyond(earlier.result.source, earlier.known_tests));
  if (std::ranges::find_first_of(added, present) != added.end() &&
      suites::stems_from(item.target.existing_suite, earlier.result.source))
    suites.push_back(earlier.result.source);
  for (const std::string& suite : suites) {
    if (const std::optional<std::string> lost = suites::tests_beyond(suite, present)) {
      item.record.deleted_tests.push_back(*lost);
      item.target.deleted_tests.push_back(*lost);
    }
  }
}

void skip(Item& item, const std::string& reason) {
  item.step = Done;
  item.record.result.status = item.target.existing_suite ? ClassStatus::Unchanged : ClassStatus::Skipped;
  item.record.result.reason = reason;
}

class Planner {
 public:
  Planner(const GenerationRequest& request, const Journal& journal, bool forgets_deletions)
      : request_(request),
        journal_(journal),
        forgets_deletions_(forgets_deletions),
        bookmark_(journal.bookmark()) {
    agenda_.plan =
        stable_hash(fmt::format("{} {}", static_cast<int>(request.budget.unit), request.budget.amount));
  }

  void add(const budget::Subject& subject, const Baseline& baseline) {
    const TargetClass& target = *subject.target;
    Item& item = agenda_.items.emplace_back(Item{{baseline.subject.module.id, target.name}, target});
    const auto counted = baseline.classes.find(target.name);
    const bool is_counted = counted != baseline.classes.end();
    item.record = {
        .fingerprint = subject.fingerprint,
        .basis = stable_hash(fmt::format("{} {} {} {} {}", request_.seed, forgets_deletions_,
                                         static_cast<int>(subject.framework), target.existing_suite_fails,
                                         target.existing_suite.value_or(""))),
        .night = bookmark_.night,
        .budget = request_.budget,
        .open = is_counted ? counted->second.counts.open() : subject.share.complexity,
        .result = subject.result,
        .known_tests = suites::member_names(target.existing_suite)};
    item.step = subject.needs_search() ? Search : Done;
    item.weight = 4.0 + item.record.open;
    item.least_seconds =
        budget::prices_for(request_.groups[subject.result.group], {}, request_.jdk.version, 1)
            .least_for(subject);
    if (item.step == Search && item.record.open == 0 && !target.existing_suite_fails)
      skip(item, "the committed tests cover every line and branch");
    agenda_.plan = stable_hash(fmt::format("{} {} {}", subject.fingerprint, item.record.basis, target.name),
                               agenda_.plan);
  }

  Agenda finish() {
    std::vector<std::pair<Item*, double>> stalled;  // with the share on which each did
    for (Item& item : agenda_.items) {
      item.record.plan = agenda_.plan;
      if (const std::optional<double> share = item.step == Search ? recall(item) : std::nullopt)
        stalled.emplace_back(&item, *share);
    }
    double weight = resumed_weight_;
    for (const Item& item : agenda_.items) weight += item.step == Search ? item.weight : 0;
    for (Item& item : agenda_.items) {
      if (item.step == Search) item.record.share = request_.budget.amount * item.weight / weight;
    }
    for (const auto& [item, share] : stalled) {
      if (item->record.share < worth_a_new_try * share) skip(*item, "it has stopped gaining");
    }
    std::ranges::stable_sort(agenda_.items, std::greater{}, [](const Item& item) {
      return std::pair(item.target.existing_suite_fails, item.weight);
    });
    return std::move(agenda_);
  }

 private:
  // Takes over an earlier result where that stands. Returns the share on which the class stopped gaining.
  std::optional<double> recall(Item& item) {
    std::optional<Record> earlier = journal_.find(item.key);
    if (!earlier) return std::nullopt;
    // With evaluations nothing depends on history, so only the very same call is taken up.
    const bool is_repeatable = request_.budget.unit == Budget::Unit::Evaluations;
    if (!forgets_deletions_) carry_deletions(*earlier, item);
    if (earlier->fingerprint != item.record.fingerprint || earlier->result.status == ClassStatus::Failed)
      return std::nullopt;
    const bool has_same_unit = earlier->budget.unit == request_.budget.unit;
    const bool is_richer =
        !has_same_unit || request_.budget.amount >= worth_a_new_try * earlier->budget.amount;
    const bool is_resumed =
        earlier->plan == agenda_.plan && (is_repeatable || earlier->night == bookmark_.night);
    const bool is_pending = earlier->has_offer() && earlier->basis == item.record.basis;
    if (is_resumed || (is_pending && !is_repeatable && (!is_richer || earlier->result.is_exhausted))) {
      resumed_weight_ += is_resumed ? item.weight : 0;
      const std::size_t group = item.record.result.group;
      item.step = earlier->result.source.empty() ? Done : Reoffer;
      item.record = std::move(*earlier);
      item.record.result.group = group;
      item.record.result.joules = 0;
      return std::nullopt;
    }
    const bool has_lost_tests = item.record.open > earlier->open;
    if (is_repeatable || is_pending || forgets_deletions_ || item.target.existing_suite_fails ||
        has_lost_tests)
      return std::nullopt;
    if (earlier->result.is_exhausted) return std::numeric_limits<double>::infinity();
    return earlier->has_offer() || !has_same_unit ? std::nullopt : std::optional(earlier->share);
  }

  const GenerationRequest& request_;
  const Journal& journal_;
  bool forgets_deletions_;
  Bookmark bookmark_;
  Agenda agenda_;
  double resumed_weight_ = 0;  // of the classes that the killed part of this call searched
};

}  // namespace

Agenda make_agenda(const GenerationRequest& request, const std::vector<const Baseline*>& baselines,
                   const Journal& journal, bool forgets_deletions) {
  Planner planner(request, journal, forgets_deletions);
  for (const budget::Subject& subject : budget::survey(request.groups))
    planner.add(subject, *baselines.at(subject.result.group));
  return planner.finish();
}

}  // namespace joulegate::nightly
