// What the generator found: the tests on offer, changes of behaviour, and its result for each class.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

bool has_new_suite(const ClassResult& result);

Section behaviour_section(const Report& report);
Section offer_section(const Report& report);
Section examples_section(const Report& report);
Section differences_section(const Report& report);
Section generation_section(const Report& report);

}  // namespace joulegate::report
