// What a worker and its parent say to each other. The parent trusts none of it to be well-formed.
#pragma once

#include <set>

#include "bytecode/bytes.hpp"
#include "bytecode/class_path.hpp"
#include "generator/junit/draft.hpp"
#include "model/call.hpp"
#include "model/generation.hpp"

namespace joulegate::generator {

enum class MessageKind : std::uint8_t {
  Setup,
  Search,
  SearchCosts,
  Compile,
  RunTests,
  Discovery,
  Searched,
  SearchedCosts,
  Compiled,
  Tested,
  Error
};

// The surroundings of a worker's JVM.
enum class Place : std::uint8_t { Home, East, West };

struct Setup {
  Jdk jdk;
  std::vector<fs::path> class_path;
  std::vector<fs::path> own_jars;
  std::vector<std::string> jvm_options;
  fs::path test_classes;
  Place place = Place::Home;
  std::vector<fs::path> base_class_path;
  fs::path folder;  // empty, and its working directory
  bytecode::JarIndex jars;
};

// What the tests of a module are written with, besides JUnit.
struct Conventions {
  bool uses_mockito = false;
  bool uses_assertj = false;
};

// An order for a class whose search is paused in the worker goes on with that search.
struct SearchOrder {
  TargetClass target;
  std::string stored;  // its suite, if it has one
  std::uint64_t seed = 0;
  double cpu_seconds = 0;          // for all turns in this worker, and for validation; 0: no limit
  std::uint64_t evaluations = 0;   // 0: no limit
  double validation_per_test = 0;  // in CPU-seconds
  TestFramework framework = TestFramework::JUnit5;
  int java_release = 0;
  Conventions conventions;
  Strategy strategy;
  std::vector<std::uint64_t> banned;     // operations that crashed a worker
  std::vector<std::string> discoveries;  // of that worker
  bool may_pause = false;                // where the allowance ends the search, in place of writing the suite
  bool wants_calls = false;              // for measuring
  bool wants_suite = true;               // else there is no search, and the calls come from the stored suite
  bool wants_profile = false;
  bool is_trial = false;  // no validation follows, and the cost of running the tests is wanted
};

struct Discovery {
  std::string test;
  std::uint64_t evaluations = 0;  // so far
};

// How a search is doing.
struct Standing {
  int open_goals = 0;
  int recent_gains = 0;       // branches, in its later half
  double useful_share = 0;    // of its evaluations: those up to the last gain
  double needed_seconds = 0;  // the least allowance with which it can be finished
};

struct NamedCost {
  std::string name;
  double cpu_seconds = 0;
};

struct SearchReport {
  ClassStatus status = ClassStatus::Generated;
  std::string reason;
  std::uint64_t evaluations = 0;
  double search_cpu_seconds = 0;
  double validation_seconds = 0;  // expected
  int timeouts = 0;
  Draft draft;
  std::vector<Repair> repairs;
  std::vector<Difference> differences;
  std::vector<std::string> cost_seeds;
  std::vector<SearchPoint> curve;
  Standing standing;
  bool is_paused = false;  // then only `standing` and the costs count
  bool is_exhausted = false;
  int branches = 0;  // that needed a test, by the search's own probes
  int covered_branches = 0;
  int mutants = 0;
  double run_seconds = 0;         // of the new tests, in a fresh class loader
  std::vector<NamedCost> phases;  // of this turn
  std::vector<NamedCost> methods;
};

struct CostOrder {
  std::string entry;  // the top-level class at which calls start
  std::vector<MethodChange> changed;
  std::vector<std::string> on_the_way;  // see Locations
  std::vector<std::string> seeds;
  std::uint64_t seed = 0;
  double cpu_seconds = 0;         // 0: no limit
  std::uint64_t evaluations = 0;  // 0: no limit
  int first_number = 1;           // of its reproducers
  double limit = 1;               // max_call_increase
};

struct CostReport {
  CostlyCalls calls;
  std::set<std::string> reached;  // changed methods
  std::uint64_t evaluations = 0;
  std::string fault;  // why the class could not be searched
};

struct CompileOrder {
  std::vector<std::string> options;
  std::vector<std::string> sources;
};

struct CompilerMessage {
  bool is_error = true;
  int source = -1;  // its index in the order; -1 for none
  int line = 0;
  std::string text;  // that of a warning starts with its category in brackets
};

struct CompileReport {
  std::vector<CompilerMessage> messages;
  std::string classes;
};

struct TestName {
  std::string suite;
  std::string method;
};

struct RunOrder {
  std::string classes;
  std::vector<TestName> tests;
  bool has_plain_mocks = false;  // see PlainMockMaker.java
};

// One for each test, as soon as it has run.
struct TestReport {
  std::string failure;  // empty if it passed
  int line = 0;         // in the suite; 0 if unknown
};

// clang-format off
void fields(auto& io, Jdk& v) { io(v.home, v.version); }
void fields(auto& io, bytecode::JarFolders& v) { io(v.jar, v.folders); }
void fields(auto& io, Setup& v) { io(v.jdk, v.class_path, v.own_jars, v.jvm_options, v.test_classes, v.place, v.base_class_path, v.folder, v.jars); }
void fields(auto& io, Conventions& v) { io(v.uses_mockito, v.uses_assertj); }
void fields(auto& io, SearchOrder& v) {
  io(v.target, v.stored, v.seed, v.cpu_seconds, v.evaluations, v.validation_per_test, v.framework, v.java_release, v.conventions, v.strategy, v.banned,
     v.discoveries, v.may_pause, v.wants_calls, v.wants_suite, v.wants_profile, v.is_trial);
}
void fields(auto& io, MethodChange& v) { io(v.kind, v.class_name, v.name, v.descriptor); }
void fields(auto& io, TargetClass& v) { io(v.name, v.is_on_base, v.changed_methods, v.covered_lines, v.searches_on, v.deleted_tests); }
void fields(auto& io, Strategy& v) { io(v.algorithm, v.with, v.without); }
void fields(auto& io, NamedCost& v) { io(v.name, v.cpu_seconds); }
void fields(auto& io, Repair& v) { io(v.test, v.call, v.was, v.now); }
void fields(auto& io, Difference& v) { io(v.code, v.was, v.now); }
void fields(auto& io, CostOrder& v) { io(v.entry, v.changed, v.on_the_way, v.seeds, v.seed, v.cpu_seconds, v.evaluations, v.first_number, v.limit); }
void fields(auto& io, CostPoint& v) { io(v.size, v.base, v.head); }
void fields(auto& io, CostlyCall& v) {
  io(v.method, v.called, v.classes, v.code, v.grown, v.size, v.calls, v.curve, v.base_degree, v.head_degree, v.source,
     v.repeated, v.times, v.is_clear, v.is_new_check, v.cheaper, v.is_cheaper);
}
void fields(auto& io, OrdinaryCalls& v) { io(v.called, v.count, v.ratio, v.base_seconds); }
void fields(auto& io, CostlyCalls& v) { io(v.suspects, v.round_trips, v.steep, v.ordinary); }
void fields(auto& io, CostReport& v) { io(v.calls, v.reached, v.evaluations, v.fault); }
void fields(auto& io, SearchPoint& v) { io(v.cpu_seconds, v.covered); }
void fields(auto& io, Standing& v) { io(v.open_goals, v.recent_gains, v.useful_share, v.needed_seconds); }
void fields(auto& io, Discovery& v) { io(v.test, v.evaluations); }
void fields(auto& io, Step& v) { io(v.text, v.is_assertion, v.fallback, v.starts_paragraph, v.expects_exception, v.with_any_decimal_mark); }
void fields(auto& io, DraftTest& v) { io(v.name, v.throws, v.steps, v.raw_steps, v.replaces, v.kills); }
void fields(auto& io, Draft& v) { io(v.class_name, v.imports, v.users_tests, v.tests, v.replaces_fixture, v.fields, v.set_up, v.tear_down); }
void fields(auto& io, SearchReport& v) {
  io(v.status, v.reason, v.evaluations, v.search_cpu_seconds, v.validation_seconds, v.timeouts, v.draft, v.repairs,
     v.differences, v.cost_seeds, v.curve, v.standing, v.is_paused, v.is_exhausted, v.branches, v.covered_branches, v.mutants,
     v.run_seconds, v.phases, v.methods);
}
void fields(auto& io, CompileOrder& v) { io(v.options, v.sources); }
void fields(auto& io, CompilerMessage& v) { io(v.is_error, v.source, v.line, v.text); }
void fields(auto& io, CompileReport& v) { io(v.messages, v.classes); }
void fields(auto& io, TestName& v) { io(v.suite, v.method); }
void fields(auto& io, RunOrder& v) { io(v.classes, v.tests, v.has_plain_mocks); }
void fields(auto& io, TestReport& v) { io(v.failure, v.line); }
// clang-format on

}  // namespace joulegate::generator
