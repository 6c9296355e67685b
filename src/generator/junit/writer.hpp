// Turns recorded tests into the draft of a JUnit class.
#pragma once

#include "generator/executor/observation.hpp"
#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/testcase/operations.hpp"
#include "javasource/assertions.hpp"

namespace joulegate::generator {

struct Assertion {
  Check check;
  Value value;
  bool by_hash = false;  // for numbers too many to write out: their hash, not their count
};

std::vector<Check> checks_of(const std::vector<Assertion>& assertions);

struct RecordedTest {
  Test test;
  std::vector<Assertion> assertions;
  const Type* exception = nullptr;  // that the last statement throws
  std::string replaces;             // a stored test
  Items message;                    // empty: not asserted
  std::vector<Touch> touches;       // of its run after a restart
  std::vector<int> kills;           // mutants
};

struct Dialect {
  TestFramework framework = TestFramework::JUnit5;
  int java_release = 0;  // 0: the JDK's own
  bool uses_mockito = false;
  javasource::AssertionStyle assertions = javasource::AssertionStyle::JUnit;

  bool has_lambdas() const { return java_release == 0 || java_release >= 8; }
  // Until Java 9 the import of a deprecated class gives a warning, which nothing can suppress.
  bool warns_of_imports() const { return java_release > 0 && java_release < 9; }
  bool is_fluent() const { return assertions == javasource::AssertionStyle::AssertJ; }
  bool has_assert_throws() const {
    return has_lambdas() && (is_fluent() || framework != TestFramework::JUnit4Before13);
  }
};

// `class_name` is an internal name. The draft has only `tests`, named so as not to clash with `stored`.
// With `writes_fixture`, that of `operations` takes the place of the stored one.
Draft write_draft(const std::string& class_name, const std::vector<RecordedTest>& tests,
                  Operations& operations, Dialect dialect, const SuiteFile& stored,
                  bool writes_fixture = false);

}  // namespace joulegate::generator
