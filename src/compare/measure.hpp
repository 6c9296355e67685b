// Runs a change's tests on head and base, for their results, coverage and joules.
#pragma once

#include <functional>
#include <vector>

#include "energy/meter.hpp"
#include "model/measurement.hpp"
#include "model/progress.hpp"

namespace joulegate::compare {

using SuiteSource = std::function<Generated(const HeadFindings&)>;

// Calls `new_suites` once, if it is set, after head's tests have run; its time does not count against the
// timeout. A committed suite that the build left uncompiled is compiled here. Whatever the tests do ends
// up in the result: JobError is for a run of our own that broke, such as a JVM that does not start.
Measurement measure_change(const MeasureRequest& request, const SuiteSource& new_suites, energy::Meter& meter,
                           const Progress& progress);

}  // namespace joulegate::compare
