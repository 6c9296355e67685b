// Settles which libraries the new tests of each module use.
#pragma once

#include "generator/worker/messages.hpp"

namespace joulegate::budget {

// By group. Adds a warning where the settings ask for a library that a module does not have.
std::vector<generator::Conventions> conventions_of(const GenerationRequest& request,
                                                   const bytecode::JarIndex& jars,
                                                   std::vector<std::string>& warnings);

}  // namespace joulegate::budget
