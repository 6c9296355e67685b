#include "generator/worker/cost_job.hpp"

#include "generator/costs/cost_search.hpp"
#include "generator/costs/examiner.hpp"
#include "generator/testcase/test_text.hpp"
#include "generator/worker/allowance.hpp"
#include "generator/worker/test_constants.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr double cost_search_end = 0.8;  // in the allowance; the rest is for examining

std::vector<Test> seeds_of(const CostOrder& order, Operations& operations) {
  std::vector<Test> seeds;
  for (const std::string& text : order.seeds) {
    if (std::optional<Test> test = test_from_text(text, operations)) seeds.push_back(std::move(*test));
  }
  return seeds;
}

}  // namespace

CostReport CostJobs::run(const CostOrder& order) try {
  const Setup& setup = place_.setup;
  const std::string name = bytecode::slashed(order.entry);
  const bytecode::ClassFile* file = place_.classes.find(name);
  if (file == nullptr) return {};
  const Family family = place_.classes.with_nested(*file);
  const Plan plan = make_plan(place_.classes, family);
  Types types(place_.classes);
  Operations operations(types, std::string(bytecode::package_of(name)),
                        {place_.classes, place_.classes.source_of(name)}, {.has_mockito = true});
  Catalog catalog(operations, family, plan.hints, techniques_of({}));
  if (catalog.targets().empty() && order.seeds.empty()) return {};

  Locations locations(order.changed, order.on_the_way);
  CountedSide head(place_.jvm, place_.watchdog, place_.beacon, place_.classes, setup.class_path, operations,
                   locations);
  // No call reaches a class that cannot start in the sandbox, as none reaches one that needs a socket.
  if (!head.executor().restart(name, Mutants::OfBranches).empty()) return {};
  std::optional<CountedSide> base;
  // They cost time, which must be alike on both sides.
  Locations base_locations(order.changed, order.on_the_way);
  if (!setup.base_class_path.empty()) {
    if (!base_classes_) base_classes_.emplace(setup.base_class_path, setup.jdk.home);
    base.emplace(place_.jvm, place_.watchdog, place_.beacon, *base_classes_, setup.base_class_path,
                 operations, base_locations);
    base->executor().restart(name, Mutants::OfBranches);
  }
  BothSides sides(head, base ? &*base : nullptr, types);
  std::optional<RoundTripFinder> round_trips;
  if (base) round_trips.emplace(sides, place_.classes, *base_classes_);
  RoundTripFinder* const finder = round_trips ? &*round_trips : nullptr;

  Allowance allowance(0);
  allowance.begin_turn(own_cpu_seconds(), order.cpu_seconds);
  Random random(order.seed ^ stable_hash(name));
  const Constants from_tests = constants_of_tests(setup.test_classes, name);
  Values values(plan, from_tests, true, random);
  Builder builder(catalog, values, random, {});
  Variation variation(builder, values, random);
  PatternVariation patterns(builder, variation, from_tests.texts, random);
  CostSearch search({sides, head.executor(), locations, builder, variation, patterns, finder, random}, [&] {
    return allowance.is_before(cost_search_end) &&
           (order.evaluations == 0 || sides.runs() < order.evaluations);
  });
  const Leads leads = search.run(seeds_of(order, operations));
  Examiner examiner({sides, locations, operations, finder}, name, order.first_number, order.limit,
                    [&] { return allowance.is_before(1.1); });
  return {examiner.run(leads), search.reached(), sides.runs()};
} catch (const bytecode::FormatError& error) {
  return {.fault = error.what()};
}

}  // namespace joulegate::generator
