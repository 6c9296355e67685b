// Turns the leads of a search into calls for timing and for the report: as short as they can be, with their
// growth.
#pragma once

#include "generator/costs/leads.hpp"
#include "generator/costs/round_trips.hpp"
#include "generator/suite/selection.hpp"
#include "model/call.hpp"

namespace joulegate::generator {

class Examiner {
 public:
  struct Parts {
    BothSides& sides;
    const Locations& locations;
    Operations& operations;
    RoundTripFinder* round_trips;  // null without a base
  };

  // Reproducers are named after `class_name`, from `first_number` on. `limit` is max_call_increase.
  Examiner(const Parts& parts, std::string class_name, int first_number, double limit, HasTime has_time)
      : parts_(parts),
        class_name_(std::move(class_name)),
        number_(first_number),
        limit_(limit),
        has_time_(std::move(has_time)) {}

  CostlyCalls run(const Leads& leads);

 private:
  // Its call is its last statement.
  struct Examined {
    Pattern pattern;
    CostlyCall call;
    double ratio = 1;               // at the call's size
    double extra = 0;               // likewise, in units for one call
    std::set<std::string> methods;  // the changed ones that it runs
  };

  double merit_of(Pattern& pattern, Aim aim, int size);
  Pattern shortened(const Lead& lead, Aim aim);
  int add_curve(Examined& examined, int lead_size, bool has_base);
  std::optional<Examined> examine(const Lead& lead, Aim aim);
  bool owes_it_to_mocks(Pattern& pattern, int size);
  void name_methods(Examined& examined);
  int rounds_of(Pattern& pattern, int size);
  CostlyCall written(Examined examined);
  bool takes_longer(const OrdinaryCall& call);
  std::vector<Examined> suspects(const Leads& leads);
  std::optional<Examined> cheaper_than(const Examined& suspect, const Leads& leads);

  Parts parts_;
  std::string class_name_;
  int number_;
  double limit_;
  HasTime has_time_;
};

}  // namespace joulegate::generator
