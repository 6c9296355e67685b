#include "generator/costs/examiner.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "generator/costs/pattern_writer.hpp"
#include "generator/costs/reproducer.hpp"
#include "generator/costs/text_shapes.hpp"
#include "generator/suite/minimiser.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

constexpr int smallest_size = 4;
constexpr double most_units_of_a_point = 3e7;
constexpr std::size_t most_examined = 4, most_suspects = 3;
constexpr double least_extra_to_time = 500, clear_extra = 100'000;  // in units, for one call
constexpr double least_steep_degree = 1.75;

double ratio_at(const CostPoint& point) { return point.head / std::max(point.base, 1.0); }

// Over the last three sizes.
double degree_of(const std::vector<CostPoint>& curve, double CostPoint::* side) {
  if (curve.size() < 2) return 0;
  const CostPoint& last = curve.back();
  const CostPoint& earlier = curve[curve.size() - std::min<std::size_t>(curve.size(), 3)];
  return std::max(std::log(std::max(last.*side, 1.0) / std::max(earlier.*side, 1.0)) /
                      std::log(static_cast<double>(last.size) / earlier.size),
                  0.0);
}

// Also if the next size would cost too much.
bool tells_enough(const std::vector<CostPoint>& curve, const Contrast& last, int lead_size) {
  constexpr double clear = 16, steady = 1.02;
  double total = 0;
  for (const Trial* side : {&last.base, &last.head}) {
    for (const StepCost& step : side->steps) total += step.units;
  }
  const double degree = std::max(degree_of(curve, &CostPoint::head), degree_of(curve, &CostPoint::base));
  if (total * std::exp2(std::clamp(degree, 1.0, 4.0)) > most_units_of_a_point) return true;
  if (curve.size() < 2 || curve.back().size < std::max(4 * everyday_size, lead_size)) return false;
  const double change = ratio_at(curve.back()) / ratio_at(curve[curve.size() - 2]);
  const StepContrast& call = last.calls.back();
  const bool is_large = call.extra() / call.calls >= clear_extra || curve.back().size >= 16 * everyday_size;
  return (ratio_at(curve.back()) > clear && is_large) || std::max(change, 1 / change) < steady;
}

int calls_at(const Pattern& pattern, int size) {
  return pattern.growths.back().is_of_calls() ? pattern.growths.back().count(size) : 1;
}

// For a call that grows faster, the smallest size beyond doubt. For any other, the everyday one that shows
// most.
CostPoint point_to_time(const Pattern& pattern, const std::vector<CostPoint>& curve, bool grows_faster) {
  constexpr double clear = 4;
  const auto contrast = [&](const CostPoint& point) {
    return StepContrast{0, calls_at(pattern, point.size), {point.base}, {point.head}};
  };
  if (grows_faster) {
    const auto found = std::ranges::find_if(curve, [&](const CostPoint& point) {
      return point.size >= everyday_size && ratio_at(point) >= clear &&
             contrast(point).extra() / contrast(point).calls >= clear_extra;
    });
    // What costs so little for each item, such as a copy, would pass a microsecond at some size in any code.
    const auto modest = std::ranges::find_if(curve, [&](const CostPoint& point) {
      return point.size >= 4 * everyday_size && ratio_at(point) >= clear;
    });
    if (found != curve.end() && (modest == curve.end() || found->size <= 4 * modest->size)) return *found;
    return modest != curve.end() ? *modest : curve.back();
  }
  return *std::ranges::max_element(curve, {}, [&](const CostPoint& point) {
    constexpr double units_of_a_microsecond = 4000;
    const double extra = contrast(point).extra() / contrast(point).calls;
    return point.size > everyday_size
               ? -point.size
               : std::min(ratio_at(point), 2 * clear) * std::min(extra / units_of_a_microsecond, 1.0) *
                     std::pow(point.size, 0.05);
  });
}

CostPoint everyday_point(const std::vector<CostPoint>& curve) {
  const auto found = std::ranges::find(curve, everyday_size, &CostPoint::size);
  return found != curve.end() ? *found : curve.back();
}

// The plainest first.
std::vector<Pattern> plainer_growths(const Pattern& pattern, std::size_t position) {
  const Growth& growth = pattern.growths[position];
  std::vector<Pattern> others;
  const auto add = [&](const Growth& other) -> Statement& {
    others.emplace_back(pattern).growths[position] = other;
    return others.back().test[position];
  };
  if (growth.grows()) add({});
  if (growth.kind == Growth::Kind::Text) {
    const TextShape prose = text_shapes().front();
    const Items& text = *pattern.test[position].items;
    add(prose.growth).items = std::make_shared<const Items>(prose.text);
    add({.kind = growth.kind}).items =
        std::make_shared<const Items>(text.begin() + growth.unit.begin, text.begin() + growth.unit.end);
  } else if (growth.grows()) {
    add({.kind = growth.kind, .input = growth.input});
  }
  return others;
}

// Calls that hardly work tell nothing.
std::vector<OrdinaryCall> ordinary_calls_of(const bytecode::Member* method, const Leads& leads) {
  constexpr double least_units = 1000;
  std::vector<OrdinaryCall> calls;
  std::ranges::copy_if(leads.ordinary, std::back_inserter(calls), [&](const OrdinaryCall& each) {
    return each.lead.call().operation->member == method &&
           std::max(each.base.units, each.head.units) >= least_units;
  });
  std::ranges::stable_sort(calls, {}, [](const OrdinaryCall& each) { return each.lead.merit; });
  return calls;
}

// Call by call, and in all.
bool are_below(const std::vector<OrdinaryCall>& calls, double ratio) {
  double sum_of_logs = 0, base = 0, head = 0;
  for (const OrdinaryCall& each : calls) {
    sum_of_logs += std::log(each.lead.merit / ratio);
    base += each.base.units;
    head += each.head.units;
  }
  return sum_of_logs < 0 && head < ratio * base;
}

OrdinaryCalls sum_of_ordinary(const Leads& leads) {
  std::map<std::string, std::vector<OrdinaryCall>> by_method;
  for (const OrdinaryCall& each : leads.ordinary) by_method[name_of_called(each.lead.call())].push_back(each);
  OrdinaryCalls worst;
  for (const auto& [called, calls] : by_method) {
    StepContrast sum;
    for (const OrdinaryCall& each : calls) {
      sum.base = {sum.base.units + each.base.units, sum.base.seconds + each.base.seconds};
      sum.head.units += each.head.units;
    }
    const double ratio = sum.head.units / std::max(sum.base.units, 1.0);
    if (worst.count == 0 || ratio > worst.ratio)
      worst = {called, static_cast<int>(calls.size()), ratio, sum.base.seconds};
  }
  return worst;
}

}  // namespace

// 0 if it does not show that at all.
double Examiner::merit_of(Pattern& pattern, Aim aim, int size) {
  const Contrast contrast = parts_.sides.run(pattern, {size, true, true});
  const StepContrast* call = contrast.at(length(pattern.test) - 1);
  if (call == nullptr) return 0;
  if (aim == Aim::Heavy) return call->head.units;
  if (!contrast.have_returned()) return 0;
  if (aim == Aim::RoundTrips) return parts_.round_trips->look_at(pattern, contrast) ? 1 : 0;
  if (!contrast.shows_in_total(*call) || !parts_.sides.is_alike(pattern, contrast)) return 0;
  const double ratio = call->damped_ratio();
  return std::max((aim == Aim::Cheaper || aim == Aim::Flatter ? 1 / ratio : ratio) - 1, 0.0);
}

Pattern Examiner::shortened(const Lead& lead, Aim aim) {
  constexpr int most_tries = 60;
  constexpr double enough = 0.9;
  Pattern best = lead.pattern;
  best.test.resize(lead.position + 1);
  best.growths.resize(best.test.size());
  const bool is_quick = lead.size <= everyday_size && aim != Aim::Slower;
  const double wanted = is_quick ? enough * merit_of(best, aim, lead.size) : 0;
  int tries = 0;
  const auto serves = [&](Pattern& other) {
    return wanted > 0 && ++tries <= most_tries && has_time_() && !other.test.empty() &&
           other.test.back().operation == lead.call().operation && merit_of(other, aim, lead.size) >= wanted;
  };
  const Pattern whole = best;
  minimise(whole.test, [&](Test& test) {
    Pattern other = whole.with_test(test);
    if (!serves(other)) return false;
    best = std::move(other);
    return true;
  });
  tries = 0;
  for (std::size_t i = 0; i < best.growths.size(); ++i) {
    for (Pattern& other : plainer_growths(best, i)) {
      if (!serves(other)) continue;
      best = std::move(other);
      break;
    }
  }
  return best;
}

// Returns the size at which head does not end although the base is quick, or 0.
int Examiner::add_curve(Examined& examined, int lead_size, bool has_base) {
  constexpr double most_units_of_a_quick_base = 2e6;
  Pattern& pattern = examined.pattern;
  std::vector<CostPoint>& curve = examined.call.curve;
  const bool grows = std::ranges::any_of(pattern.growths, &Growth::grows);
  int stuck_at = 0;
  // Exponential work leaves no room for doubling, so below a size that is stuck it goes on in small steps.
  const auto next_size = [&] {
    return curve.back().size + (stuck_at > 0 ? std::max(stuck_at / 16, 1) : curve.back().size);
  };
  for (int size = grows ? smallest_size : 1; size <= (grows ? largest_size : 1);) {
    const Contrast contrast = parts_.sides.run(pattern, {size, true, true});
    const StepContrast* call = contrast.at(length(pattern.test) - 1);
    if (call != nullptr && (!has_base || parts_.sides.is_alike(pattern, contrast))) {
      curve.push_back({size, call->base.units, call->head.units});
      if (tells_enough(curve, contrast, lead_size)) break;
      size = next_size();
    } else if (size < lead_size && curve.empty()) {
      size *= 2;
    } else {
      const bool is_stuck =
          contrast.head.has_not_ended() && contrast.head.steps.size() + 1 == contrast.steps.size();
      const Trial base =
          is_stuck && has_base && stuck_at == 0 ? parts_.sides.run_base(pattern, contrast) : Trial{};
      if (!base.has_returned() || base.steps.back().units > most_units_of_a_quick_base || curve.empty())
        break;
      stuck_at = size;
      size = next_size();
    }
  }
  return stuck_at;
}

void Examiner::name_methods(Examined& examined) {
  CostlyCall& call = examined.call;
  const Contrast contrast = parts_.sides.run(examined.pattern, {everyday_point(call.curve).size, true});
  std::map<std::string, int> visits;
  for (std::size_t i = 0; i < contrast.head.locations.size(); ++i) {
    const std::string& method = parts_.locations.changed_method(i);
    if (!method.empty() && contrast.head.locations[i] > 0) visits[method] += contrast.head.locations[i];
  }
  call.method = call.called = name_of_called(examined.pattern.test.back());
  if (!visits.empty() && contrast.head.steps.back().visits > 0)
    call.method = std::ranges::max_element(visits, {}, [](const auto& each) { return each.second; })->first;
  std::set<std::string> classes;
  for (const auto& [method, count] : visits) {
    examined.methods.insert(method);
    classes.insert(outermost_class(class_of_method(method)));
  }
  if (classes.empty()) classes.insert(outermost_class(class_of_method(call.called)));
  call.classes.assign(classes.begin(), classes.end());
}

bool Examiner::owes_it_to_mocks(Pattern& pattern, int size) {
  const Contrast contrast = parts_.sides.run(pattern, {size, true, true});
  const StepContrast* call = contrast.at(length(pattern.test) - 1);
  return call != nullptr && is_due_to_mocks(*call, size);
}

std::optional<Examiner::Examined> Examiner::examine(const Lead& lead, Aim aim) {
  Examined found{shortened(lead, aim)};
  CostlyCall& call = found.call;
  const int hangs_at = add_curve(found, lead.size, aim != Aim::Heavy);
  if (call.curve.empty()) return std::nullopt;
  call.base_degree = degree_of(call.curve, &CostPoint::base);
  call.head_degree = degree_of(call.curve, &CostPoint::head);
  const bool is_against_head = aim == Aim::Dearer || aim == Aim::Steeper;
  const CostPoint point = is_against_head ? point_to_time(found.pattern, call.curve, call.grows_faster())
                          : aim == Aim::Flatter ? call.curve.back()
                                                : everyday_point(call.curve);
  // A lead may be too small to show it.
  if ((is_against_head || aim == Aim::Slower) && owes_it_to_mocks(found.pattern, point.size))
    return std::nullopt;
  call.size = point.size;
  found.ratio = ratio_at(point);
  found.extra = (point.head - point.base) / calls_at(found.pattern, point.size);
  if (is_against_head && hangs_at > 0 && found.ratio < 2 * (1 + limit_)) {
    call.size = hangs_at;
    found.ratio = found.extra = INFINITY;
  }
  call.calls = calls_at(found.pattern, call.size);
  name_methods(found);
  return found;
}

// The JIT needs many calls, and a preparation may cost far more than one.
int Examiner::rounds_of(Pattern& pattern, int size) {
  constexpr double most_rounds = 64, most_units = 6e6, tolerance = 0.1;
  const Contrast once = parts_.sides.run(pattern, {size, true});
  if (!once.have_returned()) return 1;
  const int rounds = static_cast<int>(
      std::clamp(most_units / std::max({once.base.steps.back().units, once.head.steps.back().units, 1.0}),
                 1.0, most_rounds));
  if (rounds == 1) return 1;
  const Contrast often = parts_.sides.run(pattern, {size, true, false, rounds});
  const auto is_steady = [&](const Trial& one, const Trial& many) {
    constexpr double cost_of_counting = 150;
    const double first = one.steps.back().units;
    return std::abs(many.steps.back().units / rounds - first) < tolerance * first + cost_of_counting;
  };
  return often.have_returned() && is_steady(once.base, often.base) && is_steady(once.head, often.head)
             ? rounds
             : 1;
}

CostlyCall Examiner::written(Examined examined) {
  CostlyCall& call = examined.call;
  TypeNames names(parts_.operations, class_name_);
  PatternCode code = write_pattern(examined.pattern, parts_.operations, names, Reader::Person);
  append(code.preparation, code.call);
  call.code = join(code.preparation, "\n");
  code.grown.erase(std::ranges::unique(code.grown).begin(), code.grown.end());
  call.grown = join(code.grown, " and ");
  call.source = write_reproducer(examined.pattern, call_class_name(class_name_, number_++), call.size,
                                 rounds_of(examined.pattern, call.size), parts_.operations);
  return std::move(call);
}

// Counts see neither native code nor what the JIT makes of a stream.
bool Examiner::takes_longer(const OrdinaryCall& call) {
  constexpr int trials = 6;
  constexpr double least_extra_seconds = 3e-6;
  Pattern pattern = call.lead.pattern;
  double base = call.base.seconds;
  double head = call.head.seconds;
  const auto seems_so = [&] { return head > (1 + limit_) * base && head - base > least_extra_seconds; };
  for (int trial = 0; trial < trials && (trial < 2 || seems_so()); ++trial) {
    const Contrast contrast = parts_.sides.run(pattern, {call.lead.size, true});
    const StepContrast* again = contrast.have_returned() ? contrast.at(call.lead.position) : nullptr;
    if (again == nullptr) return false;
    base = std::min(base, again->base.seconds);
    head = std::min(head, again->head.seconds);
  }
  return seems_so();
}

// Counts can understate an increase several times over, so a quarter of the limit will do.
std::vector<Examiner::Examined> Examiner::suspects(const Leads& leads) {
  const double suspect_ratio = 1 + limit_ / 4;
  std::vector<Examined> found;
  const auto add = [&](std::optional<Examined> examined) {
    const auto rival = std::ranges::find_if(found, [&](const Examined& other) {
      return other.pattern.test.back().operation->member == examined->pattern.test.back().operation->member;
    });
    if (rival == found.end()) return found.push_back(std::move(*examined));
    if (rival->ratio < 4 * suspect_ratio && examined->ratio > rival->ratio) *rival = std::move(*examined);
  };
  for (const Aim aim : {Aim::Dearer, Aim::Steeper}) {
    std::vector<Lead> best = leads.of(aim);
    best.resize(std::min(best.size(), most_examined));
    for (Lead& lead : best) {
      if ((aim == Aim::Dearer && lead.merit < 1 + limit_ / 8) || (!found.empty() && !has_time_())) continue;
      // An input that nobody searched for convinces more.
      const std::vector<OrdinaryCall> ordinary = ordinary_calls_of(lead.call().operation->member, leads);
      if (aim == Aim::Dearer && !ordinary.empty() && ordinary.back().lead.merit >= 3 * (1 + limit_))
        lead = ordinary.back().lead;
      if (auto examined = examine(lead, aim);
          examined && examined->ratio >= suspect_ratio && examined->extra >= least_extra_to_time)
        add(std::move(examined));
    }
  }
  std::ranges::stable_sort(found, std::greater{}, [](const Examined& each) {
    constexpr double surely_a_microsecond = 10'000;
    return 1 + (each.ratio - 1) * std::min(each.extra / surely_a_microsecond, 1.0);
  });
  found.resize(std::min(found.size(), most_suspects));
  std::vector<OrdinaryCall> largest = leads.ordinary;
  std::ranges::stable_sort(largest, std::greater{},
                           [](const OrdinaryCall& each) { return each.head.visits; });
  for (const OrdinaryCall& call : largest | std::views::take(2 * most_examined)) {
    if (!found.empty() || !has_time_() || !takes_longer(call)) continue;
    if (auto examined = examine(call.lead, Aim::Slower)) add(std::move(examined));
  }
  return found;
}

// Either the method's ordinary calls do less now, or the same code has lost a steeper growth than it gained.
std::optional<Examiner::Examined> Examiner::cheaper_than(const Examined& suspect, const Leads& leads) {
  constexpr double clearly_less = 0.85;
  const bytecode::Member* method = suspect.pattern.test.back().operation->member;
  const std::vector<OrdinaryCall> ordinary = ordinary_calls_of(method, leads);
  if (are_below(ordinary, clearly_less)) {
    const auto cheaper = std::ranges::count_if(
        ordinary, [](const OrdinaryCall& each) { return each.lead.merit < clearly_less; });
    return examine(ordinary[cheaper / 2].lead, Aim::Cheaper);
  }
  const std::vector<Lead> flatter = leads.of(Aim::Flatter);
  for (const Lead& lead : flatter | std::views::take(most_examined)) {
    std::optional<Examined> gain = examine(lead, Aim::Flatter);
    if (!gain || gain->call.base_degree - gain->call.head_degree < 0.5 ||
        std::ranges::none_of(
            gain->methods, [&](const std::string& name) { return suspect.methods.contains(name); }))
      continue;
    // Many calls in a row are one degree steeper than one.
    const bool is_of_one_method = lead.call().operation->member == method;
    const auto degree = [&](const CostlyCall& call, double whole) {
      return whole - (is_of_one_method && call.calls > 1 ? 1 : 0);
    };
    if (degree(suspect.call, suspect.call.head_degree) < degree(gain->call, gain->call.base_degree) - 0.5)
      return gain;
  }
  return std::nullopt;
}

CostlyCalls Examiner::run(const Leads& leads) {
  CostlyCalls found{.ordinary = sum_of_ordinary(leads)};
  for (Examined& suspect : suspects(leads)) {
    CostlyCall& call = suspect.call;
    call.is_clear = suspect.ratio >= 4 * (1 + limit_) && suspect.extra >= clear_extra / 4;
    const double row = call.calls > 1 ? 1 : 0;
    call.is_new_check = leads.refuse_more.contains(suspect.pattern.test.back().operation->member) &&
                        call.base_degree < row + 0.3 && call.head_degree < row + 1.3;
    std::optional<Examined> cheaper = cheaper_than(suspect, leads);
    if (cheaper) call.cheaper = static_cast<int>(found.suspects.size()) + 1;
    found.suspects.push_back(written(std::move(suspect)));
    if (cheaper) found.suspects.emplace_back(written(std::move(*cheaper))).is_cheaper = true;
  }
  for (const Lead& lead : leads.of(Aim::RoundTrips)) {
    Examined examined{shortened(lead, Aim::RoundTrips), {.size = lead.size, .curve = {{lead.size}}}};
    const Contrast contrast = parts_.sides.run(examined.pattern, {lead.size, true, true});
    const std::optional<RoundTrips> trips =
        contrast.have_returned() ? parts_.round_trips->look_at(examined.pattern, contrast) : std::nullopt;
    if (!trips || found.round_trips.size() == most_suspects) continue;
    name_methods(examined);
    examined.call.repeated = trips->callee;
    examined.call.times = trips->times;
    examined.call.curve.clear();
    found.round_trips.push_back(written(std::move(examined)));
  }
  for (const Lead& lead : leads.of(Aim::Heavy)) {
    if (!found.steep.empty() && !has_time_()) continue;
    std::optional<Examined> examined = examine(lead, Aim::Heavy);
    if (!examined || examined->call.head_degree < least_steep_degree) continue;
    examined->call.method = examined->call.called;
    found.steep.push_back(written(std::move(*examined)));
  }
  return found;
}

}  // namespace joulegate::generator
