// The recorder's part that searches for tests which kill the mutants that are still alive.
#include <algorithm>

#include "generator/suite/minimiser.hpp"
#include "generator/suite/recorder.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t most_leads = 6;
constexpr int most_tries_each = 1500;
constexpr int heaviest_hunter = 200'000;  // in fuel

}  // namespace

void Recorder::note_leads(const Entry& entry, const std::vector<Touch>& touches, Random& random) {
  EntryPointer shared;
  for (const Touch& touch : touches) {
    for (const int mutant : mutants_of_[touch.slot]) {
      std::vector<EntryPointer>& leads = quarries_[mutant].leads;
      const bool has_room = leads.size() < most_leads;
      if (quarries_[mutant].is_killed || (!has_room && (touch.distance != 0 || !random.chance(0.05))))
        continue;
      if (shared == nullptr) shared = std::make_shared<Entry>(entry);
      (has_room ? leads.emplace_back() : random.pick(leads)) = shared;
    }
  }
}

// `mutant` is the one that the test was made for, or -1 for any.
bool Recorder::attack(Entry entry, int mutant, Random& random) {
  const Run& run = executor_.run(entry.test, fuel_for(entry.cost));
  if (!run.is_usable() || run.executed == 0 || run.cost > heaviest_hunter) return false;
  entry.test.resize(run.executed);
  entry.cost = run.cost;
  std::vector<int> infected = infected_survivors(run.touches, run.executed);
  if (run.ending != Ending::Threw || mutant < 0) note_leads(entry, run.touches, random);
  if (mutant >= 0) {
    if (std::ranges::find(infected, mutant) == infected.end()) return false;
    infected = {mutant, random.pick(infected)};
    if (infected[1] == mutant) infected.pop_back();
  }
  const std::optional<Survey> original = infected.empty() ? std::nullopt : baseline(entry, false);
  for (const int victim : infected) {
    if (!original || !has_time_() || !try_mutant(entry, *original, victim, {})) continue;
    const auto kills = [&](Test& test, bool is_confirmed) {
      const Entry candidate{test, 0, entry.cost};
      const std::optional<Survey> seen = baseline(candidate, is_confirmed);
      return seen &&
             std::ranges::count(infected_survivors(seen->seen.touches, seen->seen.executed), victim) > 0 &&
             try_mutant(candidate, *seen, victim, {});
    };
    if (!kills(entry.test, true)) continue;
    entry.test = minimise(std::move(entry.test),
                          [&](Test& test) { return has_time_() && kills(test, false) && kills(test, true); });
    if (!has_time_()) return false;  // it may still be long
    // One that only a worthless test kills is given up.
    add(entry, victim);
    take_offers();
    quarries_[victim].is_killed = true;
    return true;
  }
  return false;
}

void Recorder::hunt_survivors(const std::vector<EntryPointer>& corpus, Variation& variation, Values& values,
                              Random& random, std::uint64_t tries) {
  take_offers();
  for (std::size_t i = 0; i < quarries_.size(); ++i)
    quarries_[i].is_killed |= !scope_.thorough[plan_.mutants[i].method];
  for (std::size_t i = 0; i < kept_.size() && has_time_(); ++i) {
    note_leads(kept_[i].entry, executor_.run(kept_[i].entry.test, fuel_for(kept_[i].entry.cost)).touches,
               random);
  }
  for (const EntryPointer& entry : corpus) {
    if (has_time_()) attack(*entry, -1, random);
  }
  for (bool is_open = true; is_open;) {
    is_open = false;
    for (int mutant = 0; mutant < static_cast<int>(quarries_.size()); ++mutant) {
      Quarry& quarry = quarries_[mutant];
      if (quarry.is_killed || quarry.leads.empty() || quarry.tries >= most_tries_each) continue;
      if (tries-- == 0 || !has_time_()) return;
      is_open = true;
      Entry entry = *random.pick(quarry.leads);
      quarry.tries += 1 + entry.cost / 5000;
      values.focus(&plan_.methods[plan_.mutants[mutant].method].constants);
      if (!corpus.empty() && random.chance(0.1))
        entry.test = variation.cross(random.pick(corpus)->test, entry.test);
      const bool has_mocks = !catalog_.operations().fields().empty();
      const bool is_only_completed = has_mocks && random.chance(0.25);
      if (!is_only_completed && (!random.chance(0.5) || variation.mutate_values(entry.test) == no_value))
        variation.mutate(entry.test);
      if (has_mocks) variation.complete(entry.test, executor_, fuel_for(entry.cost));
      attack(std::move(entry), mutant, random);
    }
  }
}

}  // namespace joulegate::generator
