// Finds the generated tests that a team has deleted.
#pragma once

#include <set>

#include "git/repository.hpp"
#include "suites/targets.hpp"

namespace joulegate::suites {

// Of all its members that have one. A suite that cannot be read has none.
std::vector<std::string> member_names(const std::optional<std::string>& suite);

// `suite` with only those generated tests that `kept` does not name; none if that leaves no test.
std::optional<std::string> tests_beyond(const std::string& suite, const std::vector<std::string>& kept);

// Whether `suite` is `offer`, or a part of it. Two searches often give a test the same name.
bool stems_from(const std::optional<std::string>& suite, const std::string& offer);

// Gives each target the tests that were deleted from its suite. Returns the classes whose whole suite was
// deleted. `classes` tell their sources. Throws JobError if the history cannot be read.
std::set<ModuleClass> find_deletions(Targets& targets, const git::Repository& repository,
                                     const std::vector<ClassChange>& classes);

}  // namespace joulegate::suites
