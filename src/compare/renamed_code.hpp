// Lets the base's classes run beside head's, where things have other names.
#pragma once

#include "compare/testrun_names.hpp"
#include "model/renames.hpp"

namespace joulegate::compare {

// Writes into `folder` those of the subject's test classes that use a renamed class or member, as they are
// with the new names.
void write_renamed_tests(const Subject& subject, const Renames& renames, const fs::path& folder);

}  // namespace joulegate::compare
