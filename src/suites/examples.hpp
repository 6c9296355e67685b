// Picks the few offered tests that tell a reviewer most about the rest.
#pragma once

#include "model/change.hpp"
#include "report/report.hpp"

namespace joulegate::suites {

// `edits` are those of the patch.
std::vector<report::ExampleTest> best_new_tests(const std::vector<FileEdit>& edits,
                                                const std::vector<ClassChange>& changes);

}  // namespace joulegate::suites
