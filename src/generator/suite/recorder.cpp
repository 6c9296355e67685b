#include "generator/suite/recorder.hpp"

#include <algorithm>

#include "generator/junit/call_patterns.hpp"
#include "generator/suite/blanks.hpp"
#include "generator/suite/expected_assertions.hpp"
#include "generator/suite/final_recording.hpp"
#include "generator/suite/realistic_inputs.hpp"

namespace joulegate::generator {
namespace {

constexpr int most_null_tests = 3;  // of one method
constexpr int few_checks = 3;

bool has_check(const std::vector<Assertion>& assertions, const Check& check) {
  return std::ranges::find(assertions, check, &Assertion::check) != assertions.end();
}

// Strict stubs fail on one that answers no call.
Test without_idle_stubs(Test test, const Survey& survey) {
  std::vector<bool> kept(test.size(), true);
  for (std::size_t i = 0; i < survey.checks.size(); ++i) {
    if (survey.checks[i].is_of_stub(test) && survey.seen.values[i] == Value{Value::Kind::Calls})
      kept[survey.checks[i].subject] = false;
  }
  test = keep_statements(test, kept);
  drop_unused_values(test);
  return test;
}

// An object's parts follow it, and a mock's arguments follow their call.
void sort_for_reading(std::vector<Assertion>& assertions, const std::vector<Check>& all) {
  const auto place = [&](const Assertion& assertion) {
    const Check& check = assertion.check;
    const Operation* interaction = check.interaction();
    const auto first = std::ranges::find_if(all, [&](const Check& other) {
      const Operation* others = other.interaction();
      if (interaction == nullptr || others == nullptr)
        return other.subject == check.subject && others == interaction;
      return other.subject == check.subject && others->method == interaction->method &&
             (check.subject >= 0 || other.path[0] == check.path[0]);
    });
    return std::tuple(interaction != nullptr, first, std::ranges::find(all, check));
  };
  std::ranges::sort(assertions, {}, place);
}

// A component's test ends in a call of it, and not in one of an object that it gave or got.
bool is_about_subject(const Test& test, Catalog& catalog) {
  const Statement& tested = test[tested_position(test)];
  return catalog.wiring().constructor == nullptr ||
         (tested.is_call() && tested.operation->uses_member() &&
          tested.operation->through->name.starts_with(catalog.family()[0]->name));
}

bool passes_only_null(const Test& test) {
  const Statement& last = test.back();
  if (!last.is_call()) return false;
  const auto arguments = last.inputs().subspan(last.operation->has_receiver ? 1 : 0);
  return !arguments.empty() &&
         std::ranges::all_of(arguments, [&](int input) { return test[input].kind == Statement::Kind::Null; });
}

}  // namespace

Recorder::Recorder(const Plan& plan, const Scope& scope, Executor& executor, Catalog& catalog,
                   HasTime has_time)
    : plan_(plan),
      scope_(scope),
      executor_(executor),
      catalog_(catalog),
      has_time_(std::move(has_time)),
      mutants_of_(plan.slot_count),
      quarries_(plan.mutants.size()),
      is_goal_(plan.slot_count) {
  for (std::size_t i = 0; i < plan.mutants.size(); ++i) {
    for (const int slot : plan.mutants[i].infection) mutants_of_[slot].push_back(static_cast<int>(i));
  }
  for (const Goal& goal : plan.goals) {
    for (const int slot : goal.slots)
      is_goal_[slot] =
          is_goal_[slot] || (goal.kind != Goal::Kind::Guidance && !plan.methods[goal.method].is_plain_getter);
  }
}

std::optional<Survey> Recorder::baseline(const Entry& entry, bool is_confirmed) {
  if (entry.test.empty() || !is_about_subject(entry.test, catalog_)) return std::nullopt;
  Survey survey = survey_of(entry.test, catalog_, executor_, fuel_for(entry.cost));
  Observation& seen = survey.seen;
  if (seen.ending > Ending::Threw || seen.executed != length(entry.test) || seen.is_mishap)
    return std::nullopt;
  const bool varies = seen.clock_looks > 0 || seen.drew_random;
  if ((is_confirmed || varies) &&
      !confirm(entry.test, survey.checks, fuel_for(entry.cost), seen, executor_, Thoroughness::Quick))
    return std::nullopt;
  Survey known{{}, seen};
  known.seen.values.clear();
  for (std::size_t i = 0; i < survey.checks.size(); ++i) {
    blank_unsafe_parts(seen.values[i]);
    if (seen.values[i].kind == Value::Kind::Unknown) continue;
    known.checks.push_back(std::move(survey.checks[i]));
    known.seen.values.push_back(std::move(seen.values[i]));
  }
  return known;
}

std::optional<Recorder::Kill> Recorder::try_mutant(const Entry& entry, const Survey& original, int mutant,
                                                   const std::vector<Assertion>& chosen) {
  // Mostly the test's ending or an assertion that it has anyway kills it, and the later checks can be spared.
  auto last = original.checks.end();
  while (last != original.checks.begin() && !has_check(chosen, last[-1])) --last;
  if (!chosen.empty() && original.checks.end() - last > few_checks) {
    const std::optional<Kill> kill =
        run_mutant(entry, original, {original.checks.begin(), last}, mutant, chosen);
    if (kill && (kill->check < 0 || (has_check(chosen, original.checks[kill->check]) && !kill->by_hash)))
      return kill;
  }
  return run_mutant(entry, original, original.checks, mutant, chosen);
}

// `checks` are the first of the original's.
std::optional<Recorder::Kill> Recorder::run_mutant(const Entry& entry, const Survey& original,
                                                   const std::vector<Check>& checks, int mutant,
                                                   const std::vector<Assertion>& chosen) {
  const Observation mutated =
      executor_.observe(entry.test, checks, fuel_for(entry.cost), plan_.mutants[mutant].slot);
  if (!original.seen.ends_like(mutated)) return Kill{};
  std::optional<Kill> kill;
  std::optional<Kill> by_null;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const Value& was = original.seen.values[i];
    const Value& now = mutated.values[i];
    if (was == now || original.checks[i].is_of_stub(entry.test)) continue;
    const Kill found{static_cast<int>(i), was.kind == Value::Kind::ManyNumbers && was.kind == now.kind &&
                                              was.items[0] == now.items[0]};
    if (was.kind == Value::Kind::Object && now.kind == Value::Kind::Null && !by_null &&
        !plan_.methods[plan_.mutants[mutant].method].is_plain_getter)
      by_null = found;
    if (!says_something(was, catalog_.operations())) continue;
    if (was.kind == Value::Kind::Calls && now.kind == was.kind) {
      const bool is_verified_alike = catalog_.operations().toolkit().has_mockito
                                         ? are_as_stated(now.parts, was.parts)
                                         : now.parts.size() == was.parts.size();
      if (is_verified_alike) continue;
    }
    if (has_check(chosen, original.checks[i]) && !found.by_hash) return found;
    if (!kill) kill = found;
  }
  return kill ? kill : by_null;
}

// A method with logic of its own is tested by a call, and not on the side as an observer.
std::vector<int> Recorder::infected_survivors(const std::vector<Touch>& touches, int executed) const {
  std::vector<int> infected;
  for (const Touch& touch : touches) {
    if (touch.distance != 0) continue;
    for (const int mutant : mutants_of_[touch.slot]) {
      if (touch.statement >= executed && !plan_.methods[plan_.mutants[mutant].method].is_plain_getter)
        continue;
      if (!quarries_[mutant].is_killed && std::ranges::find(infected, mutant) == infected.end())
        infected.push_back(mutant);
    }
  }
  return infected;
}

// Those of its statements, and not of its observers.
std::set<int> Recorder::goals_of(const Observation& seen) const {
  std::set<int> slots;
  for (const Touch& touch : seen.touches) {
    if (touch.distance == 0 && is_goal_[touch.slot] && touch.statement < seen.executed)
      slots.insert(touch.slot);
  }
  return slots;
}

// What a call does in its own method counts apart, so that a caller's test does not replace the method's.
// These goals get negative numbers.
std::set<int> Recorder::goals_with_direct_ones(const Test& test, const Survey& survey) const {
  std::set<int> goals = goals_of(survey.seen);
  const Statement& tested = test[tested_position(test)];
  const auto method =
      tested.is_call() ? plan_.method_of.find(tested.operation->member) : plan_.method_of.end();
  if (method == plan_.method_of.end()) return goals;
  for (const Goal& goal : plan_.goals) {
    const auto is_reached = [&](int slot) { return goals.contains(slot); };
    if (goal.kind == Goal::Kind::Direct && goal.method == method->second &&
        std::ranges::any_of(goal.slots, is_reached))
      goals.insert(-1 - goal.slots[0]);
  }
  const auto result = std::ranges::find(survey.checks, Check{length(test) - 1});
  if (plan_.methods[method->second].is_predicate() && result != survey.checks.end()) {
    const bool answer = survey.seen.values[result - survey.checks.begin()].items == Items{1};
    goals.insert(-1 - plan_.slot_count - 2 * method->second - (answer ? 1 : 0));
  }
  return goals;
}

Test Recorder::made_realistic(const Entry& entry, int victim) {
  std::optional<Survey> original;
  const Usage& usage = catalog_.usage_of(entry.test);
  return with_realistic_inputs(entry.test, catalog_, [&](const Test& test) -> std::optional<Trial> {
    const Entry candidate{test, 0, entry.cost};
    const std::optional<Survey> survey = baseline(candidate, false);
    if (!original) original = survey;
    Trial trial{.unstubbed = executor_.unstubbed_calls()};
    if (!survey || survey->seen.exception != original->seen.exception ||
        !std::ranges::includes(goals_of(survey->seen), goals_of(original->seen)) ||
        (victim >= 0 && !try_mutant(candidate, *survey, victim, {})))
      return std::nullopt;
    trial.blanks = weigh_blanks(test, *survey, usage);
    return trial;
  });
}

std::vector<Value> Recorder::values_before_last_call(const Entry& entry, const std::vector<Check>& checks) {
  const int last = length(entry.test) - 1;
  std::vector<Check> earlier = checks;
  // One that is never due.
  std::ranges::replace_if(
      earlier, [&](const Check& check) { return check.subject == last || !check.is_at_end; }, Check{last});
  return executor_.observe({entry.test.begin(), entry.test.end() - 1}, earlier, fuel_for(entry.cost)).values;
}

bool Recorder::add(Entry entry, int victim) {
  std::optional<Survey> original = baseline(entry, true);
  if (!original) return false;
  Entry nicer{without_idle_stubs(entry.test, *original), 0, entry.cost};
  if (nicer.test.empty()) return false;
  nicer.test = made_realistic(nicer, victim);
  if (hash_of(nicer.test) != hash_of(entry.test)) original = baseline(entry = nicer, true);
  if (!original) return false;

  Operations& operations = catalog_.operations();
  Kept kept{entry};
  const auto choose = [&](std::size_t index, bool by_hash = false) {
    const Check& check = original->checks[index];
    if (!has_check(kept.assertions, check)) kept.assertions.push_back({check, original->seen.values[index]});
    std::ranges::find(kept.assertions, check, &Assertion::check)->by_hash |= by_hash;
  };
  for (const std::size_t index : expected_assertions(
           entry.test, *original, values_before_last_call(entry, original->checks), operations))
    choose(index);
  const bool has_returned = original->seen.ending == Ending::Returned;
  const bool is_silent = kept.assertions.empty() && has_returned;
  if (is_silent && !entry.test.back().type->is_void()) return false;
  bool has_had_time = true;
  for (const int mutant : infected_survivors(original->seen.touches, original->seen.executed)) {
    has_had_time &= has_time_();
    const std::optional<Kill> kill = has_had_time || mutant == victim
                                         ? try_mutant(entry, *original, mutant, kept.assertions)
                                         : std::nullopt;
    if (!kill) continue;
    // A later test may kill it with an assertion that it has anyway.
    if (kill->check >= 0 && mutant != victim &&
        (kill->by_hash || !has_check(kept.assertions, original->checks[kill->check]))) {
      kept.offers.emplace_back(mutant, Assertion{original->checks[kill->check], {}, kill->by_hash});
      continue;
    }
    kept.kills.push_back(mutant);
    if (kill->check >= 0) choose(kill->check, kill->by_hash);
  }
  if (kept.assertions.empty() && has_returned)
    std::ranges::for_each(
        assertions_of_no_effect(entry.test, *original, catalog_.usage_of(entry.test), operations), choose);
  kept.order = original->checks;
  kept.goals = goals_with_direct_ones(entry.test, *original);
  kept.is_needed = !has_had_time || !has_returned;
  for (std::size_t i = 0; i < original->checks.size(); ++i) {
    if (original->checks[i].is_of_stub(entry.test)) choose(i);
  }
  for (const int mutant : kept.kills) quarries_[mutant].is_killed = true;
  kept_.push_back(std::move(kept));
  return true;
}

void Recorder::take_offers() {
  for (Kept& kept : kept_) {
    for (auto& [mutant, assertion] : std::exchange(kept.offers, {})) {
      if (std::exchange(quarries_[mutant].is_killed, true)) continue;
      kept.kills.push_back(mutant);
      if (!has_check(kept.assertions, assertion.check)) kept.assertions.push_back(assertion);
      std::ranges::find(kept.assertions, assertion.check, &Assertion::check)->by_hash |= assertion.by_hash;
    }
  }
}

// The hunt's tests may cover all that an earlier one was there for.
void Recorder::drop_redundant() {
  std::map<int, int> owners;
  for (const Kept& kept : kept_) {
    for (const int slot : kept.goals) ++owners[slot];
  }
  std::erase_if(kept_, [&](const Kept& kept) {
    const auto is_only_owner = [&](int slot) { return owners[slot] == 1; };
    if (kept.is_needed || !kept.replaces.empty() || !kept.kills.empty() ||
        std::ranges::any_of(kept.goals, is_only_owner))
      return false;
    for (const int slot : kept.goals) --owners[slot];
    return true;
  });
}

std::vector<int> Recorder::add_stored(const StoredTest& stored) {
  if (stored.entry.test.empty()) return {};
  const Survey original{stored.checks, executor_.observe(stored.entry.test, stored.checks, first_run_fuel)};
  std::vector<int> kills;
  // It keeps its assertions, unless it expected an exception and so had none to speak of, or its mocks are
  // now used in another way.
  const bool is_recorded_anew = stored.checks.empty() ||
                                std::ranges::any_of(stored.entry.test, &Statement::is_mock) ||
                                !catalog_.operations().fields().empty();
  if (!stored.holds && is_recorded_anew && add(stored.entry, -1)) {
    kept_.back().replaces = stored.name;
    return kills;
  }
  for (const int mutant : infected_survivors(original.seen.touches, max_statements)) {
    if (has_time_() && try_mutant(stored.entry, original, mutant, {})) kills.push_back(mutant);
  }
  for (const int mutant : kills) quarries_[mutant].is_killed = true;
  if (stored.holds) {
    standing_.insert(hash_of(stored.entry.test));
    return kills;
  }
  kept_.push_back({stored.entry, {}, stored.name, std::move(kills)});
  for (const Check& check : stored.checks) {
    const bool is_reached = original.seen.ending == Ending::Returned ||
                            (!check.is_at_end && check.subject + 1 < original.seen.executed);
    if (is_reached) kept_.back().assertions.push_back({check});
  }
  return {};
}

std::vector<RecordedTest> Recorder::record() {
  take_offers();
  drop_redundant();
  std::vector<RecordedTest> recorded;
  std::set<std::uint64_t> seen = standing_;
  std::map<const bytecode::Member*, int> null_tests;
  FinalRecording recording(plan_, executor_, catalog_.operations());
  for (const Kept& kept : kept_) {
    const Test& test = kept.entry.test;
    if (!seen.insert(hash_of(test)).second) continue;
    if (kept.replaces.empty() && passes_only_null(test) &&
        ++null_tests[test.back().operation->member] > most_null_tests)
      continue;
    RecordedTest result{
        .test = test, .assertions = kept.assertions, .replaces = kept.replaces, .kills = kept.kills};
    if (!kept.order.empty()) sort_for_reading(result.assertions, kept.order);
    if (recording.record(result)) recorded.push_back(std::move(result));
  }
  return recorded;
}

}  // namespace joulegate::generator
