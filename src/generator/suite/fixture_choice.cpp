#include "generator/suite/fixture_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/names.hpp"
#include "generator/junit/set_up_reader.hpp"
#include "generator/search/set_up_search.hpp"
#include "generator/suite/selection.hpp"
#include "javasource/literal_reader.hpp"

namespace joulegate::generator {
namespace {

bool builds_whole(const Test& set_up, const Wiring& wiring) {
  const auto is_used = [&](const Operation* wanted) {
    return std::ranges::any_of(set_up, [&](const Statement& each) {
      return each.is_call() && each.operation->member == wanted->member;
    });
  };
  return wiring.constructor == nullptr ||
         (is_used(wiring.constructor) &&
          (length(set_up) >= longest_set_up || std::ranges::all_of(wiring.injections, is_used)));
}

std::string problem_of(const FoundSetUp& found, Operations& operations, Executor& executor) {
  if (!found.missing.empty()) {
    const bytecode::ClassFile* file = operations.types().classes().try_find(found.missing[0]->name);
    const bool needs_mockito =
        file != nullptr && !file->has(bytecode::access::Final) && !operations.toolkit().has_mockito;
    return fmt::format("no {} could be made for it, which {} would mend", simple_name(found.missing[0]->name),
                       needs_mockito ? "Mockito on the test class path" : "an interface in its place");
  }
  if (found.failure.empty()) return {};
  const Observation seen = executor.observe(found.failure, {}, first_run_fuel);
  return seen.ending == Ending::Threw
             ? fmt::format("building it throws {}, so write its setUp by hand", simple_name(seen.exception))
             : "";
}

}  // namespace

FixtureChoice choose_fixture(const SuiteFile& stored, Builder& builder, Executor& executor, Random& random) {
  Catalog& catalog = builder.catalog();
  Operations& operations = catalog.operations();
  executor.allow_reset(singleton_of(operations, *catalog.family()[0]).reset);
  UniqueNames users_names;
  for (const SuiteMember& member : stored.members) {
    if (!member.is_ours() && !member.name.empty())
      users_names.take(javasource::name_from_source(member.name));
  }
  const bool is_users = users_names.has(set_up_name);
  FixtureChoice choice;
  std::optional<Fixture> fixture = read_set_up(stored, operations);
  if (fixture && (executor.audit(fixture->set_up, first_run_fuel).ending != Ending::Returned ||
                  (!is_users && !builds_whole(fixture->set_up, catalog.wiring()))))
    fixture.reset();
  if (!fixture && !is_users) {
    FoundSetUp found = find_set_up(builder, executor, random);
    choice = {true, problem_of(found, operations, executor)};
    fixture = {found.statements, field_names(found.statements, found.is_field, users_names,
                                             fields_of_set_up(stored, operations))};
  }
  if (!fixture) return choice;
  operations.use_set_up(std::move(fixture->set_up), std::move(fixture->fields));
  operations.use_tear_down(tear_down_for(catalog));
  return choice;
}

}  // namespace joulegate::generator
