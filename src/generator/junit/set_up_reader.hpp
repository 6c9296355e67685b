// Reads the set-up of a stored suite back, against the classes as they are now.
#pragma once

#include "generator/junit/names.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// Without a tear-down. Nothing if the suite has no set-up in the writer's form, or that no longer fits.
std::optional<Fixture> read_set_up(const SuiteFile& suite, Operations& operations);

// The fields that the suite's set-up fills, whoever owns them, and whether or not it still compiles.
std::vector<NamedField> fields_of_set_up(const SuiteFile& suite, Operations& operations);

}  // namespace joulegate::generator
