#include "generator/costs/cost_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "model/call.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

constexpr int plain_fuel = 200'000;
constexpr int tests_for_a_target = 12, most_expansions = 4, longest_pattern = 24;
constexpr double least_gain = 1.1;  // on what is kept already
constexpr double least_ratio = 1.03, least_extra = 300, clear_ratio = 8;
constexpr int large_size = 4096, most_large_trials = 8;
// In tries without a gain.
constexpr int short_patience_in_tries = 250, long_patience_in_tries = 1500;

std::string key_of(const Statement& call) {
  return name_of_called(call) + call.operation->member->descriptor;
}

// Code may count on its own fields, and on a key that equals itself.
bool breaks_a_contract(const Statement& statement) {
  if (statement.is(Operation::Kind::SetField))
    return !statement.operation->member->has(bytecode::access::Public);
  return statement.kind == Statement::Kind::Number && is_floating(statement.type->sort()) &&
         !std::isfinite(std::bit_cast<double>(statement.bits));
}

// A loop over a grown input has the square of its size in it, which nobody meets every day.
bool has_linear_input(const Pattern& pattern, const std::vector<PatternStep>& steps) {
  std::vector<bool> is_large(pattern.test.size());
  for (int i = 0; i < length(pattern.test); ++i) {
    const Statement& statement = pattern.test[i];
    const auto inputs =
        statement.inputs().subspan(statement.is_call() && statement.operation->has_receiver ? 1 : 0);
    const bool takes_large = std::ranges::any_of(inputs, [&](int input) { return is_large[input]; });
    const bool is_in_loop = pattern.is_loop(i) || std::ranges::count(steps, i, &PatternStep::position) == 0;
    const bool takes_itself =
        inputs.size() < statement.input_count && std::ranges::count(inputs, statement.inputs()[0]) > 0;
    if ((takes_large || takes_itself) && is_in_loop) return false;
    is_large[i] = takes_large || pattern.growths[i].grows();
    if (is_large[i] && inputs.size() < statement.input_count) is_large[statement.inputs()[0]] = true;
  }
  return true;
}

}  // namespace

std::vector<const Operation*> CostSearch::promising_targets() const {
  constexpr std::size_t most_callers = 16;
  const OperationList& all = parts_.builder.catalog().targets();
  OperationList found, callers;
  const auto nearness = [&](const Operation* each) {
    return parts_.locations.nearness(*each->owner, *each->member);
  };
  for (const Operation* each : all) {
    if (parts_.locations.is_changed(*each->owner, *each->member)) {
      found.push_back(each);
    } else if (nearness(each)) {
      callers.push_back(each);
    }
  }
  std::ranges::stable_sort(callers, {}, nearness);
  callers.resize(std::min(callers.size(), most_callers));
  append(found, callers);
  return found.empty() ? all : found;
}

void CostSearch::note_refusal(const Test& test) {
  if (!test.back().is_call() || leads_.refuse_more.contains(test.back().operation->member)) return;
  Pattern pattern(test);
  const Contrast contrast{{}, steps_of(pattern, parts_.builder.catalog().types())};
  if (parts_.sides.run_base(pattern, contrast).has_returned())
    leads_.refuse_more.insert(test.back().operation->member);
}

// Cuts it to the calls that return. This run also refuses what no test may do.
bool CostSearch::make_usable(Test& test) {
  if (test.empty()) return false;
  parts_.head.claim_thread();
  if (std::ranges::any_of(test, &Statement::is_mock))
    parts_.variation.complete(test, parts_.head, plain_fuel);
  const Run run = parts_.head.run(test, plain_fuel);
  parts_.builder.learn(test, run);
  if (!run.is_usable() || run.executed == 0) return false;
  test.resize(run.executed);
  if (run.ending == Ending::Threw) {
    if (!run.is_accident) note_refusal(test);
    test.pop_back();
  }
  drop_unused_values(test);
  return !test.empty();
}

void CostSearch::try_plain(Test test) {
  ++tries_;
  if (make_usable(test)) consider(Pattern(std::move(test)), Origin::Searched, everyday_size);
}

// Its calls have not passed make_usable yet.
void CostSearch::try_unproved(const Pattern& pattern) {
  Test test = pattern.test;
  ++tries_;
  if (length(test) > max_statements - longest_pattern || !make_usable(test)) return;
  --tries_;
  consider(pattern.with_test(std::move(test)), Origin::Searched, everyday_size);
}

// A plain test waits to be grown if it reaches new code, or the changed code by a call that none has made.
void CostSearch::queue_if_new(const Pattern& pattern, const Contrast& contrast, bool reaches_new_code) {
  if (std::ranges::any_of(pattern.growths, &Growth::grows)) return;
  const auto last = std::ranges::find_if(contrast.calls.rbegin(), contrast.calls.rend(),
                                         [](const StepContrast& call) { return call.head.visits > 0; });
  if (last == contrast.calls.rend()) return;
  // What follows may use the state that the changed code has made.
  const bool is_whole = last->position + 1 == length(pattern.test) ||
                        (reaches_new_code && last->head.visits < 2 &&
                         pattern.test[last->position].is(Operation::Kind::Constructor));
  Test test = is_whole ? pattern.test : slice_for(pattern.test, last->position);
  bool has_new_call = false;
  for (const Statement& statement : slice_for(test, length(test) - 1))
    has_new_call |= statement.is_call() && used_to_reach_.insert(statement.operation).second;
  if (reaches_new_code || has_new_call) unexpanded_.push_back(std::move(test));
}

// In every way, and less for each further test of one method.
void CostSearch::expand(const Test& test) {
  const int earlier = expansions_[test.back().operation]++;
  PatternVariation& patterns = parts_.patterns;
  const auto consider_all = [&](std::vector<Pattern> all, Origin origin) {
    for (Pattern& pattern : all) {
      if (has_time_()) consider(std::move(pattern), origin, everyday_size);
    }
  };
  if (earlier < 3 * most_expansions) consider_all(patterns.ordinary(test), Origin::Ordinary);
  if (earlier < most_expansions) consider_all(patterns.unusual(test), Origin::Searched);
  if (earlier < 3 * most_expansions) consider_all(patterns.reshaped(test), Origin::Searched);
  if (earlier >= 2) return;
  for (Pattern& pattern : patterns.filled(test)) {
    if (has_time_()) try_unproved(pattern);
  }
  for (Test& other : earlier == 0 ? patterns.parsed(test) : std::vector<Test>{}) {
    if (has_time_() && make_usable(other)) consider_all(patterns.reshaped(other), Origin::Searched);
  }
}

bool CostSearch::raises_a_location(const Contrast& contrast) const {
  const std::vector<int>& counts = contrast.head.locations;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > (i < most_visits_.size() ? least_gain * most_visits_[i] : 0)) return true;
  }
  return false;
}

// Returns whether it is the first to reach a location in a changed method.
bool CostSearch::keep_for_locations(const Pattern& pattern, const Contrast& contrast) {
  const std::vector<int>& counts = contrast.head.locations;
  most_visits_.resize(std::max(most_visits_.size(), counts.size()));
  kept_.resize(most_visits_.size());
  const auto shared = std::make_shared<const Pattern>(pattern);
  bool reaches_new_code = false;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] <= least_gain * most_visits_[i]) continue;
    const bool is_changed = !parts_.locations.changed_method(i).empty();
    if (is_changed && counts[i] > 2 * most_visits_[i]) last_gain_ = tries_;
    if (is_changed && most_visits_[i] == 0) changed_locations_.push_back(i);
    reaches_new_code |= is_changed && most_visits_[i] == 0;
    most_visits_[i] = counts[i];
    kept_[i] = shared;
  }
  return reaches_new_code;
}

bool CostSearch::is_better(Aim aim, const Statement& call, double merit) const {
  const auto known = leads_.best.find({aim, key_of(call)});
  return known == leads_.best.end() || merit > 1.02 * known->second.merit;
}

void CostSearch::keep(Aim aim, Lead lead) {
  if (!is_better(aim, lead.call(), lead.merit)) return;
  Lead& known = leads_.best[{aim, key_of(lead.call())}];
  const bool is_against_head = aim == Aim::Dearer || aim == Aim::Steeper || aim == Aim::Heavy;
  if (is_against_head && lead.merit > least_gain * known.merit && known.merit < clear_ratio)
    last_gain_ = tries_;
  lead.pattern.test.resize(lead.position + 1);
  lead.pattern.growths.resize(lead.pattern.test.size());
  known = std::move(lead);
}

// A small share of the work today is all of it on a larger input, if it grows faster than the rest.
void CostSearch::add_growth_leads(Pattern& pattern, const Contrast& contrast,
                                  std::vector<std::pair<Aim, Lead>>& found) {
  constexpr double least_share = 0.005, faster = 2;
  std::optional<Contrast> small;
  for (const StepContrast& call : contrast.calls) {
    const bool is_heads = call.extra() > 0;
    const Aim aim = is_heads ? Aim::Steeper : Aim::Flatter;
    const double common = std::max(std::min(call.base.units, call.head.units), 1.0);
    const double share = std::abs(call.extra()) / common;
    if (std::abs(call.extra()) < least_extra || share < least_share || !contrast.shows_in_total(call) ||
        is_due_to_mocks(call, contrast.order.size) || !is_better(aim, pattern.test[call.position], share))
      continue;
    if (!small) small = parts_.sides.run(pattern, {contrast.order.size / 4, contrast.order.is_long});
    const StepContrast* before = small->have_returned() ? small->at(call.position) : nullptr;
    if (before == nullptr) continue;
    const double earlier_share = (is_heads ? before->extra() : -before->extra()) /
                                 std::max(std::min(before->base.units, before->head.units), 1.0);
    // Work that both sides do may be a constant, beside which any loop would seem to grow faster.
    const bool is_more_than_linear = std::abs(call.extra()) > 8 * std::abs(before->extra());
    if (share > faster * earlier_share && (is_more_than_linear || share > 1))
      found.emplace_back(aim, Lead{pattern, call.position, contrast.order.size, share});
  }
}

// The degree of a new method's growth; 0 unless it may be quadratic. A result that is fed back may grow
// itself.
double CostSearch::steepness_of(Pattern& pattern, const Contrast& contrast, const StepContrast& call) {
  constexpr double least_degree = 1.3, highest_degree = 5, least_units_of_a_pair = 0.25;
  const Operation& called = *pattern.test[call.position].operation;
  const int size = contrast.order.size;
  if (!parts_.locations.is_new(*called.owner, *called.member) || call.calls > 1 ||
      call.head.units < least_units_of_a_pair * size * size ||
      std::ranges::count(pattern.growths, Growth::Kind::Feed, &Growth::kind) > 0)
    return 0;
  const Contrast half = parts_.sides.run(pattern, {size / 2, true});
  const StepContrast* before = half.at(call.position);
  const double degree =
      before != nullptr ? std::log2(call.head.units / std::max(before->head.units, 1.0)) : 0;
  return degree >= least_degree ? std::min(degree, highest_degree) : 0;
}

std::vector<std::pair<Aim, Lead>> CostSearch::better_leads(Pattern& pattern, const Contrast& contrast) {
  std::vector<std::pair<Aim, Lead>> found;
  for (const StepContrast& call : contrast.calls) {
    const Statement& statement = pattern.test[call.position];
    const auto offer = [&](Aim aim, double merit) {
      if (is_better(aim, statement, merit))
        found.emplace_back(aim, Lead{pattern, call.position, contrast.order.size, merit});
    };
    if (!contrast.base.has_returned()) {
      if (const double degree = steepness_of(pattern, contrast, call); degree > 0) offer(Aim::Heavy, degree);
    }
    if (!contrast.base.has_returned() || !contrast.shows_in_total(call) ||
        is_due_to_mocks(call, contrast.order.size) || contrast.order.size > everyday_size)
      continue;
    if (call.damped_ratio() > least_ratio) offer(Aim::Dearer, call.damped_ratio());
    if (call.extra() / call.calls > least_extra) offer(Aim::MostExtra, call.extra() / call.calls);
    if (call.damped_ratio() < 1 / least_ratio) offer(Aim::Cheaper, 1 / call.damped_ratio());
  }
  if (contrast.base.has_returned() && std::ranges::any_of(pattern.growths, &Growth::grows))
    add_growth_leads(pattern, contrast, found);
  return found;
}

void CostSearch::note_ordinary(const Pattern& pattern, const Contrast& contrast) {
  const auto last = std::ranges::find_if(contrast.calls.rbegin(), contrast.calls.rend(),
                                         [](const StepContrast& call) { return call.head.visits > 0; });
  if (last == contrast.calls.rend()) return;
  leads_.ordinary.push_back(
      {{pattern, last->position, contrast.order.size, last->damped_ratio()}, last->base, last->head});
}

// The base is quick where head does not end. Whether a smaller size shows that too is settled later.
void CostSearch::note_hang(const Pattern& pattern, const Contrast& contrast) {
  constexpr double most_units_on_base = 2000;  // for each item
  if (contrast.head.steps.size() >= contrast.steps.size()) return;
  const std::size_t step = contrast.head.steps.size();
  const int position = contrast.steps[step].position;
  if (!pattern.test[position].is_call() || !is_better(Aim::Steeper, pattern.test[position], clear_ratio))
    return;
  const Trial base = parts_.sides.run_base(pattern, contrast);
  if (base.has_returned() && base.steps[step].units < most_units_on_base * contrast.order.size)
    keep(Aim::Steeper, {pattern, position, contrast.order.size, clear_ratio});
}

bool CostSearch::ends_on_one_side(const Pattern& pattern, const Contrast& contrast) {
  if (contrast.head.has_returned()) return true;
  return !parts_.sides.run_base(pattern, contrast).has_not_ended();
}

// A loop counts for its own call, so it must not hide the changed code in what makes that call's inputs.
bool CostSearch::is_fair(Pattern& pattern) const {
  const std::vector<PatternStep> steps = steps_of(pattern, parts_.builder.catalog().types());
  const PatternStep& last = steps.back();
  const auto hides_it = [&](int member) {
    const Statement& statement = pattern.test[member];
    return statement.is_call() && statement.operation->uses_member() &&
           !pattern.growths[last.position].alternates && member != pattern.carried(last.position) &&
           parts_.locations.is_changed(*statement.operation->owner, *statement.operation->member);
  };
  return has_linear_input(pattern, steps) && std::ranges::none_of(last.body, hides_it) &&
         std::ranges::none_of(pattern.test, breaks_a_contract);
}

void CostSearch::consider(Pattern pattern, Origin origin, int size) {
  ++tries_;
  if (!is_fair(pattern)) return;
  Contrast contrast = parts_.sides.run(pattern, {size, size > everyday_size});
  const bool grows = std::ranges::any_of(pattern.growths, &Growth::grows);
  if (contrast.head.has_not_ended() || contrast.base.has_not_ended()) {
    if (grows && size >= everyday_size && contrast.head.has_not_ended()) note_hang(pattern, contrast);
    // An input that is still too much for both sides at a small size has swollen by itself.
    if (grows && size > 8 && size <= everyday_size &&
        (size == everyday_size || ends_on_one_side(pattern, contrast)))
      consider(std::move(pattern), origin, std::max(size / 4, 8));
    return;
  }
  if (!contrast.head.has_returned()) return;
  queue_if_new(pattern, contrast,
               size <= everyday_size && raises_a_location(contrast) && keep_for_locations(pattern, contrast));
  const bool has_mock_calls = parts_.round_trips != nullptr && RoundTripFinder::has_many_mock_calls(contrast);
  const bool is_ordinary = origin == Origin::Ordinary && contrast.have_returned();
  if (!is_ordinary && !has_mock_calls && better_leads(pattern, contrast).empty()) return;

  // The first run may have loaded classes and filled caches.
  contrast = parts_.sides.run(pattern, {size, true, true});
  if (!contrast.head.has_returned()) return;
  if (has_mock_calls && contrast.have_returned()) {
    if (const std::optional<RoundTrips> trips = parts_.round_trips->look_at(pattern, contrast))
      keep(Aim::RoundTrips, {pattern, trips->position, size, 1.0 / length(pattern.test)});
  }
  if (contrast.base.has_returned() && !parts_.sides.is_alike(pattern, contrast)) return;
  if (is_ordinary && contrast.have_returned()) note_ordinary(pattern, contrast);
  for (auto& [aim, lead] : better_leads(pattern, contrast)) keep(aim, std::move(lead));
}

// Some code changes its way only beyond a limit.
void CostSearch::try_large_sizes() {
  constexpr double most_units = 200'000;
  std::vector<OrdinaryCall> calls = leads_.ordinary;
  std::erase_if(calls, [](const OrdinaryCall& each) { return each.head.units > most_units; });
  std::ranges::stable_sort(calls, std::greater{}, [](const OrdinaryCall& each) { return each.head.visits; });
  std::vector<std::size_t> busiest = changed_locations_;
  std::ranges::stable_sort(busiest, std::greater{},
                           [&](std::size_t location) { return most_visits_[location]; });
  std::vector<Pattern> patterns;
  std::set<const Pattern*> seen;
  for (const std::size_t location : busiest) {
    if (patterns.size() < most_large_trials / 2 && seen.insert(kept_[location].get()).second)
      patterns.push_back(*kept_[location]);
  }
  std::map<const Operation*, int> trials;
  for (const OrdinaryCall& each : calls) {
    if (++trials[each.lead.call().operation] <= 2) patterns.push_back(each.lead.pattern);
  }
  std::erase_if(patterns,
                [](const Pattern& each) { return std::ranges::none_of(each.growths, &Growth::grows); });
  for (Pattern& pattern : patterns | std::views::take(most_large_trials)) {
    if (has_time_()) consider(std::move(pattern), Origin::Searched, large_size);
  }
}

// Null for none. Most come from what tells against head, and from the changed code.
const Pattern* CostSearch::pick_parent() {
  Random& random = parts_.random;
  if (!leads_.best.empty() && random.chance(0.45)) {
    const Lead* best = nullptr;
    for (int draw = 0; draw < 3; ++draw) {
      const auto& [key, lead] = *std::next(leads_.best.begin(), random.below(leads_.best.size()));
      const bool is_for_head = key.first == Aim::Cheaper || key.first == Aim::Flatter;
      if (is_for_head && !random.chance(0.2)) continue;
      if (best == nullptr || (key.first == Aim::Dearer && lead.merit > best->merit)) best = &lead;
    }
    if (best != nullptr) return &best->pattern;
  }
  if (!changed_locations_.empty() && random.chance(0.8)) return kept_[random.pick(changed_locations_)].get();
  for (int draw = 0; draw < 10 && !kept_.empty(); ++draw) {
    if (const auto& pattern = random.pick(kept_)) return pattern.get();
  }
  return nullptr;
}

void CostSearch::breed() {
  Random& random = parts_.random;
  const Pattern* parent = random.chance(0.08) ? nullptr : pick_parent();
  if (parent == nullptr) return try_plain(parts_.variation.random_test(random.pick(targets_)));
  Pattern child = *parent;
  if (random.chance(0.65)) {
    parts_.patterns.change_growth(child);
    return consider(std::move(child), Origin::Searched, everyday_size);
  }
  const int longest = std::max(longest_pattern, length(child.test));
  parts_.patterns.change_calls(child);
  if (child.test.empty() || length(child.test) > longest) return static_cast<void>(++tries_);
  if (random.chance(0.4)) parts_.patterns.change_growth(child);
  try_unproved(child);
}

bool CostSearch::has_clear_lead() const {
  return std::ranges::any_of(leads_.best, [](const auto& each) {
    return (each.first.first == Aim::Dearer && each.second.merit >= clear_ratio) ||
           each.first.first == Aim::RoundTrips;
  });
}

// There is little to hope for where all changed code has run, and never with more work.
bool CostSearch::is_worth_going_on() const {
  bool is_open = false;
  for (std::size_t i = 0; i < parts_.locations.size(); ++i) {
    const bool has_run = i < most_visits_.size() && most_visits_[i] > 0;
    is_open |= !has_run && !parts_.locations.changed_method(i).empty();
  }
  for (const auto& [key, lead] : leads_.best)
    is_open |= key.first == Aim::Dearer || key.first == Aim::MostExtra;
  const bool has_base = parts_.round_trips != nullptr;
  return tries_ - last_gain_ <
         (is_open && has_base && !has_clear_lead() ? long_patience_in_tries : short_patience_in_tries);
}

Leads CostSearch::run(const std::vector<Test>& seeds) {
  targets_ = promising_targets();
  for (const Test& seed : seeds) {
    if (has_time_()) try_plain(seed);
  }
  if (targets_.empty() && kept_.empty()) return {};
  if (targets_.empty()) targets_.push_back(nullptr);
  for (int round = 0; round < tests_for_a_target; ++round) {
    for (std::size_t i = 0; i < targets_.size() && has_time_(); ++i)
      try_plain(parts_.variation.random_test(targets_[i]));
  }
  // Growing and breeding take turns, as either may have far more to do than there is time for.
  for (int bred = 0, grown = 0, next_large_trials = 0; has_time_();) {
    const int before = tries_;
    const bool breeds = is_worth_going_on();
    if (!unexpanded_.empty() && (grown <= 2 * bred + short_patience_in_tries || !breeds)) {
      const Test test = std::move(unexpanded_.front());
      unexpanded_.pop_front();
      expand(test);
      grown += tries_ - before;
      if (has_clear_lead()) unexpanded_.resize(std::min<std::size_t>(unexpanded_.size(), most_expansions));
    } else if (tries_ >= next_large_trials && !has_clear_lead()) {
      try_large_sizes();
      next_large_trials = 3 * tries_ + long_patience_in_tries;
    } else if (breeds || bred < short_patience_in_tries) {
      breed();
      ++bred;
    } else {
      break;
    }
  }
  return std::move(leads_);
}

std::set<std::string> CostSearch::reached() const {
  std::set<std::string> methods;
  for (std::size_t i = 0; i < most_visits_.size(); ++i) {
    if (most_visits_[i] > 0) methods.insert(parts_.locations.changed_method(i));
  }
  methods.erase("");
  return methods;
}

}  // namespace joulegate::generator
