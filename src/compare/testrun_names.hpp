// What testrun/ offers, under the short names that this folder uses all the time.
#pragma once

#include "testrun/module_tests.hpp"

namespace joulegate::compare {

using testrun::Clock;
using testrun::ModuleRun;
using testrun::ModuleTests;
using testrun::Plan;
using testrun::RunContext;
using testrun::Subject;
using testrun::TestName;
using testrun::TestRun;
using testrun::TestTimes;

}  // namespace joulegate::compare
