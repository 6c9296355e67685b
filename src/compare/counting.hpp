// A counted run whose failure is no error, as the tests can still run and be timed without counters.
#pragma once

#include "compare/testrun_names.hpp"
#include "testrun/counted_run.hpp"

namespace joulegate::compare {

// One that does not finish takes nothing from the timeout.
TestRun try_counting(RunContext& context, const Subject& subject, const testrun::CountOrder& order);

// After `tests` ran without counters, in place of a run that ended with `fault`.
void warn_if_only_counting_failed(RunContext& context, const ModuleTests& tests, const std::string& fault);

}  // namespace joulegate::compare
