// What `regenerate` and `merge` tell people.
#pragma once

#include "report/document.hpp"

namespace joulegate::report {

Section night_section(const Report& report);
Section idle_classes_section(const Report& report);
Section trend_section(const Report& report);

// The text of a pull request for `edits`, with `waiting` more that did not fit. `report` is the whole
// night's.
Document proposal_outline(const Report& report, const std::vector<SuiteEdit>& edits, std::size_t waiting);

// Repairs first, then by the branches and lines gained.
void sort_best_first(std::vector<SuiteEdit>& edits);

}  // namespace joulegate::report
