#include "generator/suite/differences.hpp"

#include <algorithm>

#include "generator/junit/snippets.hpp"
#include "generator/suite/checks.hpp"
#include "generator/suite/minimiser.hpp"
#include "generator/suite/wording.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t most_findings = 5;
constexpr std::size_t most_kept_leads = 200;
constexpr std::uint64_t tries_after_a_finding = 2000;

// Whether a result is a copy or the very object is no difference that a caller would count.
bool are_comparable(const Value& was, const Value& now) {
  const auto is_known_in_full = [](const Value& value) {
    return value.kind != Value::Kind::Object && value.kind != Value::Kind::Same &&
           value.kind != Value::Kind::Receiver;
  };
  if (was.kind == Value::Kind::Null || now.kind == Value::Kind::Null ||
      (was.kind == now.kind && was.kind == Value::Kind::Same))
    return true;
  if (!is_known_in_full(was) || !is_known_in_full(now)) return false;
  if (was.parts.empty() || was.parts.size() != now.parts.size()) return true;
  return !std::ranges::equal(was.parts, now.parts,
                             [](const Value& a, const Value& b) { return a == b || !are_comparable(a, b); });
}

std::string ending_text(const Observation& seen, int executed) {
  if (seen.executed > executed || seen.ending == Ending::Returned || seen.ending == Ending::NoReceiver)
    return "completes";
  return seen.ending == Ending::Threw ? throws_text(seen.exception) : "does not finish";
}

}  // namespace

DifferenceFinder::DifferenceFinder(const Plan& plan, const std::vector<bool>& changed, Catalog& catalog,
                                   Executor& head, Executor& base, bytecode::ClassPath& base_classes,
                                   HasTime has_time)
    : catalog_(catalog),
      head_(head),
      base_(base),
      base_classes_(base_classes),
      has_time_(std::move(has_time)),
      is_changed_(plan.slot_count),
      is_reached_(plan.slot_count) {
  const bool is_known = std::ranges::count(changed, true) > 0;
  for (const Goal& goal : plan.goals) {
    for (const int slot : goal.slots)
      is_changed_[slot] = is_known ? changed[goal.method] : plan.methods[goal.method].is_target;
  }
}

bool fits_classes(const Test& test, bytecode::ClassPath& classes) {
  for (const Statement& statement : test) {
    for (int i = 0; statement.is_call() && i < statement.input_count; ++i) {
      const Type* given = test[statement.inputs()[i]].type;
      const Type* needed = statement.operation->declared[i];
      while (given->is_array() && needed->is_array())
        std::tie(given, needed) = std::pair(given->element(), needed->element());
      if (given->is_class() && !classes.inherits(given->name, needed->name)) return false;
    }
  }
  return true;
}

// Cuts the test where the two part ways.
std::optional<DifferenceFinder::Finding> DifferenceFinder::compare(Test& test, int cost) {
  Survey survey = survey_of(test, catalog_, head_, fuel_for(cost));
  const std::vector<Check>& checks = survey.checks;
  head_.keep_what_is_steady(test, checks, fuel_for(cost), survey.seen, Thoroughness::Quick);
  const Observation& now = survey.seen;
  if (now.ending > Ending::NoReceiver || !fits_classes(test, base_classes_) ||
      !fits_classes(catalog_.operations().fixture().set_up, base_classes_))
    return std::nullopt;
  Observation was = base_.observe(test, checks, 4 * fuel_for(cost));
  base_.keep_what_is_steady(test, checks, 4 * fuel_for(cost), was, Thoroughness::Quick);
  if (was.ending > Ending::NoReceiver) return std::nullopt;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (!is_repeatable(was.values[i]) || !is_repeatable(now.values[i]) || checks[i].is_of_stub(test) ||
        value_text(was.values[i]) == value_text(now.values[i]) ||
        !are_comparable(was.values[i], now.values[i]))
      continue;
    return Finding{{test, 0, cost}, checks[i], value_text(was.values[i]), value_text(now.values[i])};
  }
  const int executed = std::min(was.executed, now.executed);
  if (ending_text(was, executed) == ending_text(now, executed)) return std::nullopt;
  test.resize(executed);
  const auto result = std::ranges::find(checks, Check{executed - 1});
  const auto outcome = [&](const Observation& seen) {
    const Value value = result == checks.end() ? Value{} : seen.values[result - checks.begin()];
    return is_repeatable(value) ? value_text(value) : ending_text(seen, executed);
  };
  return Finding{{test, 0, cost}, std::nullopt, outcome(was), outcome(now)};
}

void DifferenceFinder::consider(Entry entry, std::vector<Entry>& leads, Random& random) {
  const Run& run = head_.run(entry.test, fuel_for(entry.cost));
  bool reaches = false;
  bool is_new = false;
  for (const Touch& touch : run.touches) {
    if (touch.distance > reached_by_mishap || !is_changed_[touch.slot] || !run.is_usable()) continue;
    reaches = true;
    is_new |= !is_reached_[touch.slot];
    is_reached_[touch.slot] = true;
  }
  if (!reaches || run.executed == 0) return;
  entry.test.resize(run.executed);
  entry.cost = run.cost;
  const bool is_promising = run.ending != Ending::Threw && length(entry.test) < 40 && random.chance(0.05);
  if (is_new || is_promising)
    (leads.size() < most_kept_leads ? leads.emplace_back() : random.pick(leads)) = entry;

  if (!compare(entry.test, entry.cost)) return;
  const auto differs_twice = [&](Test& test) {
    const std::optional<Finding> first = compare(test, entry.cost);
    const std::optional<Finding> second = first ? compare(test, entry.cost) : std::nullopt;
    return second && first->was == second->was && first->now == second->now ? second : std::nullopt;
  };
  const auto rival_of = [&](const Test& test) {
    return std::ranges::find_if(findings_, [&](const Finding& other) {
      return other.entry.test.back().operation == test.back().operation;
    });
  };
  const auto known = rival_of(entry.test);
  if ((known != findings_.end() && weight_of(known->entry.test) <= weight_of(entry.test)) ||
      !differs_twice(entry.test))
    return;
  Test smallest = minimise(entry.test, [&](Test& test) { return has_time_() && differs_twice(test); });
  const std::optional<Finding> finding = differs_twice(smallest);
  if (!finding) return;
  const auto rival = rival_of(smallest);
  if (rival == findings_.end()) {
    findings_.push_back(*finding);
  } else if (weight_of(smallest) < weight_of(rival->entry.test)) {
    *rival = *finding;
  }
}

std::vector<Difference> DifferenceFinder::run(const std::vector<EntryPointer>& corpus, Variation& variation,
                                              Random& random, std::uint64_t tries) {
  std::vector<Entry> leads;
  for (const EntryPointer& entry : corpus) {
    if (has_time_()) consider(*entry, leads, random);
  }
  for (; tries > 0 && !leads.empty() && has_time_(); --tries) {
    Entry entry = random.pick(leads);
    if (!random.chance(0.6) || variation.mutate_values(entry.test) == no_value) variation.mutate(entry.test);
    consider(std::move(entry), leads, random);
    if (!findings_.empty()) tries = std::min(tries, tries_after_a_finding);
  }

  // Identity hashes and static state differ between two loads of the same class too.
  std::ranges::stable_sort(findings_, {},
                           [](const Finding& finding) { return weight_of(finding.entry.test); });
  std::vector<Difference> differences;
  if (findings_.empty()) return differences;
  head_.restart();
  base_.restart();
  for (Finding& finding : findings_) {
    const std::optional<Finding> again = compare(finding.entry.test, first_run_fuel / 20);
    if (!again || again->was != finding.was || again->now != finding.now ||
        differences.size() == most_findings)
      continue;
    differences.push_back(
        {snippet_text(finding.entry.test, finding.check, catalog_.operations()), finding.was, finding.now});
  }
  return differences;
}

}  // namespace joulegate::generator
