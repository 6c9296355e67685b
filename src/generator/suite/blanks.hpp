// How much of what a test would assert is null, zero or empty, and so would hide a wrong value.
#pragma once

#include "generator/suite/checks.hpp"

namespace joulegate::generator {

// `usage` is that of the tested call.
int weigh_blanks(const Test& test, const Survey& survey, const Usage& usage);

}  // namespace joulegate::generator
