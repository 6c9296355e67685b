// What the generator is asked for, and what it returns.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/budget.hpp"
#include "model/change.hpp"
#include "model/jdk.hpp"
#include "model/project.hpp"

namespace joulegate {

struct TargetClass {
  std::string name;  // a top-level class, "a.b.Foo"; its suite covers its nested classes too
  // The present content of the suite's file, if there is one. A file that is not ours is left alone.
  std::optional<std::string> existing_suite;
  bool existing_suite_fails = false;          // then it is refreshed even if it was made for this bytecode
  bool is_on_base = true;                     // under this name
  std::vector<MethodChange> changed_methods;  // empty if unknown
  std::vector<int> covered_lines;             // in full, by the project's own tests; sorted
  bool searches_on = false;                   // even if its suite was made for this bytecode
  std::vector<std::string> deleted_tests;     // suites that hold only tests which the team has deleted
};

enum class AssertionChoice { Auto, JUnit, AssertJ };
enum class MockChoice { Auto, Mockito, None };

// Classes that share a class path: one module.
struct TargetGroup {
  std::vector<fs::path> class_path;
  std::vector<TargetClass> classes;
  TestFramework framework = TestFramework::JUnit5;
  int java_release = 0;   // that the tests must compile for; 0: the JDK's own
  fs::path test_classes;  // the project's own tests, whose literals seed the search; may be empty
  std::vector<fs::path> base_class_path;        // to look for differences; may be empty
  std::vector<std::string> compiler_arguments;  // that the tests must compile with, such as -Werror
};

enum class Algorithm { Auto, DynaMosa, Random, SteadyState, MuPlusLambda, Nsga2, FeedbackRandom };

// In the order of Algorithm.
inline constexpr std::array<std::string_view, 7> algorithm_names = {
    "auto", "dynamosa", "random", "steady-state", "mu-plus-lambda", "nsga2", "feedback-random"};

inline std::string name_of(Algorithm algorithm) {
  return std::string(algorithm_names.at(static_cast<std::size_t>(algorithm)));
}

// Throws UsageError.
Algorithm algorithm_named(std::string_view name);

struct Strategy {
  Algorithm algorithm = Algorithm::Auto;
  std::vector<std::string> with;     // techniques to turn on
  std::vector<std::string> without;  // and to turn off
};

struct GenerationRequest {
  Jdk jdk;
  fs::path worker_program = "/proc/self/exe";  // a joulegate binary
  std::vector<TargetGroup> groups;
  Budget budget;
  double wall_seconds = 0;  // a deadline besides a budget of time or joules; 0: none
  std::uint64_t seed = 1;
  int jobs = 1;
  Strategy strategy;
  BudgetPolicy policy = BudgetPolicy::Adaptive;
  AssertionChoice assertions = AssertionChoice::Auto;
  MockChoice mocks = MockChoice::Auto;
  fs::path state_dir;        // for the history of searches; empty: none is kept
  bool wants_calls = false;  // into the changed methods, for measuring
  bool wants_profile = false;
};

enum class ClassStatus { Generated, Refreshed, Unchanged, Skipped, Failed };

// A stored test that no longer holds.
struct Repair {
  std::string test;
  std::string call;  // whose outcome changed; empty if the test cannot run
  std::string was;
  std::string now;
  std::string replacement;  // the name of the test that was recorded in its place; empty if it was dropped
};

// An input on which base and head disagree.
struct Difference {
  std::string code;  // Java statements, one a line; the last gives the outcome
  std::string was;
  std::string now;
};

// How far a search had come.
struct SearchPoint {
  double cpu_seconds = 0;
  double covered = 0;  // the share of the branches that needed a test, by the search's own probes
};

// Where the CPU time of generation went.
struct Profile {
  std::map<std::string, double> phases;
  std::map<std::string, double> methods;  // of the code under test, each with the JDK's work on its behalf
};

// Of the generator's own mutants of a class.
struct MutantCount {
  int killed = 0;
  int total = 0;
};

inline constexpr const char* has_no_code = "it has no code";  // a reason

struct ClassResult {
  std::string name;
  std::size_t group = 0;  // index into the request's groups
  ClassStatus status = ClassStatus::Skipped;
  std::string reason;  // why it was skipped or failed, or why the search stopped
  int tests = 0;
  std::uint64_t evaluations = 0;
  double joules = 0;
  double search_cpu_seconds = 0;
  std::string source;                           // the validated suite, if Generated or Refreshed
  std::map<std::string, std::string> compiled;  // its classes by name; may be empty
  int new_tests = 0;                            // that are neither stored ones nor their replacements
  bool removes_suite = false;                   // nothing is left of the stored one
  std::vector<Repair> repairs;
  std::vector<Difference> differences;
  std::vector<std::string> cost_seeds;  // tests of its changed methods, for the search for costly calls
  std::vector<SearchPoint> curve;
  bool is_exhausted = false;           // its search ended by itself, so a longer one is unlikely to gain
  std::optional<MutantCount> mutants;  // if its suite was made or refreshed in this call
};

struct GenerationResult {
  std::vector<ClassResult> classes;  // in the order of the request
  double joules = 0;
  double cpu_seconds = 0;
  std::vector<std::string> warnings;
  Profile profile;  // if it was asked for
};

// A class's planned part of the budget.
struct BudgetShare {
  std::string name;
  int complexity = 0;  // cyclomatic, summed over its methods
  int branches = 0;
  int open_branches = 0;  // in changed methods, on lines that the project's tests do not cover in full
  double amount = 0;      // in the budget's unit
};

inline constexpr std::string_view suite_suffix = "GeneratedTest";

// "a/b/FooGeneratedTest.java" for "a.b.Foo".
fs::path suite_path(const std::string& class_name);

// Whether a Java source carries the comment that marks it as written by joulegate.
bool is_generated_suite(std::string_view source);

inline constexpr std::string_view suite_mark = "Generated by joulegate";

}  // namespace joulegate
