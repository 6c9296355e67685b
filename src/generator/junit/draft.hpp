// A suite as pieces of Java text, from which validation can still take what fails.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/project.hpp"

namespace joulegate::generator {

struct Step {
  std::string text;  // one or more lines
  bool is_assertion = false;
  std::string fallback;  // what must still run if the assertion goes
  bool starts_paragraph = false;
  bool expects_exception = false;
  std::string with_any_decimal_mark;  // empty unless it asserts a text such as "1.5"
};

struct DraftTest {
  std::string name;
  std::string throws;  // "", "Exception" or "Throwable"
  std::vector<Step> steps;
  std::vector<Step> raw_steps;  // the same without generics, for when the compiler rejects the first form
  std::string replaces;         // the stored test in whose place it goes
  std::vector<int> kills;       // mutants
  std::set<std::string> suppressed_warnings;  // by validation, besides those that a stored test has

  // Then it has only its name, and keeps the bytes that it has in the stored suite.
  bool is_stored() const { return steps.empty(); }
};

struct Draft {
  std::string class_name;             // of the class under test, "a.b.Foo"
  std::string stored;                 // the suite that is being refreshed, if any
  std::set<std::string> imports;      // may hold more than the tests use
  std::set<std::string> users_tests;  // stored ones that only look generated
  std::vector<DraftTest> tests;       // a generated test of the stored suite that is not among them goes
  bool replaces_fixture = false;      // of the stored suite, by these three, which may be empty
  std::vector<std::string> fields;    // declarations
  DraftTest set_up;
  DraftTest tear_down;
};

struct SourceFile {
  struct Origin {
    static constexpr int set_up = -2;

    int test = -1;  // negative outside every generated test
    int step = -1;
  };

  std::string text;
  std::vector<Origin> origins;  // by line, from 0
};

// Of a stored suite, only the tests that change, the imports and the header are touched. If anything is, all
// generated tests get checksums. `fingerprint` is that of the bytecode which the suite is made for. Throws
// FormatError.
SourceFile assemble(const Draft& draft, TestFramework framework, const std::string& fingerprint);

}  // namespace joulegate::generator
