// Finds a module's committed generated suites, and compiles suites that its build did not.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "testrun/java_command.hpp"

namespace joulegate::testrun {

// Maps the class under test, "a.b.Foo", to the source file of its suite.
using SuiteFiles = std::map<std::string, fs::path>;

SuiteFiles find_committed_suites(const Module& module);

// "a.b.FooGeneratedTest" for "a.b.Foo".
std::string suite_name(const std::string& class_name);

// Adds the suites that compile to the subject. Returns the compiler's errors for each of the others, by the
// class under test.
std::map<std::string, std::string> compile_suites(RunContext& context, SuiteFiles suites, Subject& subject);

}  // namespace joulegate::testrun
