// A small plot for each search: what it had covered, against what it had spent.
#pragma once

#include "model/generation.hpp"

namespace joulegate::report {

// Empty without a search.
std::string search_curves(const GenerationResult& generation);

}  // namespace joulegate::report
