// What a search for costs has found so far: for each method that it calls, the best pattern of each kind.
#pragma once

#include <algorithm>
#include <set>

#include "generator/costs/counted_side.hpp"

namespace joulegate::generator {

enum class Aim : std::uint8_t {
  Dearer,   // head does more work
  Steeper,  // and that part of it grows faster than the rest
  Cheaper,  // these two are the same for the base
  Flatter,
  Slower,      // head takes longer, although the counts are alike
  Heavy,       // the method is new
  RoundTrips,  // see round_trips.hpp
  MostExtra,   // it only leads the search
};

struct Lead {
  Pattern pattern;
  int position = 0;  // of the call
  int size = 0;
  double merit = 0;

  const Statement& call() const { return pattern.test[position]; }
};

struct OrdinaryCall {
  Lead lead;  // its merit is its ratio
  StepCost base;
  StepCost head;
};

struct Leads {
  std::map<std::pair<Aim, std::string>, Lead> best;  // by the called method, with its descriptor
  std::vector<OrdinaryCall> ordinary;
  std::set<const bytecode::Member*> refuse_more;  // they throw on purpose on head, where the base returned

  // The best first.
  std::vector<Lead> of(Aim aim) const {
    std::vector<Lead> found;
    for (const auto& [key, lead] : best) {
      if (key.first == aim) found.push_back(lead);
    }
    std::ranges::stable_sort(found, std::greater{}, &Lead::merit);
    return found;
  }
};

}  // namespace joulegate::generator
