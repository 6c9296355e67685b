#include "testrun/module_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::testrun {
namespace {

// "a.b.Foo" if `test_class` is that class's suite; else empty.
std::string target_of(const std::string& test_class, const SuiteFiles& suites) {
  if (!test_class.ends_with(suite_suffix)) return "";
  const std::string target = test_class.substr(0, test_class.size() - suite_suffix.size());
  return suites.contains(target) ? target : "";
}

// Empty if the class lies in none that is watched.
std::string watched_owner(const std::string& name, const std::vector<std::string>& watched) {
  if (std::ranges::count(watched, name) > 0) return name;
  const std::size_t nested = name.rfind('$');
  return nested == std::string::npos ? "" : watched_owner(name.substr(0, nested), watched);
}

void note_reached_classes(TestRun& run, const std::vector<std::string>& watched) {
  std::vector<std::string> owners;
  owners.reserve(run.counts->methods.size());
  for (const std::string& method : run.counts->methods)
    owners.push_back(watched_owner(class_of_method(method), watched));
  for (auto& [test, finding] : run.findings) {
    for (const TestName& part : {test, around_tests_of(test.root)}) {
      const auto counts = run.counts->tests.find(part);
      if (counts == run.counts->tests.end()) continue;
      for (const int method : counts->second.methods) {
        if (!owners[method].empty()) finding.reached_classes.insert(owners[method]);
      }
    }
    // It failed early with counters, so it may reach anything.
    if (run.counts->uncountable.contains(test))
      finding.reached_classes.insert(watched.begin(), watched.end());
  }
}

}  // namespace

std::vector<ModuleClass> failing_classes(const std::vector<TestResult>& tests) {
  std::vector<ModuleClass> classes;
  for (const TestResult& test : tests) {
    const ModuleClass target{test.module, test.generated_for};
    if (test.failed() && !test.flaky && !target.name.empty() && std::ranges::count(classes, target) == 0)
      classes.push_back(target);
  }
  return classes;
}

void warn_if_left_out(RunContext& context, const Module& module, const std::string& class_name) {
  if (module.tests.skip || !module.tests.included_tags.empty() ||
      !TestSelector(module.tests).select(suite_name(class_name)))
    context.warn(
        fmt::format("Surefire's settings in {} will keep generated suites from running.", module.id));
}

ModuleTests::ModuleTests(RunContext& context, const Module& module, std::string side, const ModuleTests* base)
    : context_(context), side_(std::move(side)), subject_{module} {
  if (module.tests.skip && (base == nullptr || base->plan().classes.empty())) return;
  const TestSelector selector(module.tests);
  for (const std::string& pattern : selector.unreadable_patterns())
    context.warn(
        fmt::format("Surefire's pattern {} in {} could not be read, and is ignored.", pattern, module.id));

  kinds_ = find_test_kinds(module.test_classes);
  committed_ = find_committed_suites(module);
  SuiteFiles left_out = committed_;
  const std::set<std::string> built = subject_.test_class_names();
  std::erase_if(left_out, [&](const auto& suite) { return built.contains(suite_name(suite.first)); });
  compile_errors_ = compile_suites(context, left_out, subject_);

  hand_written_.included_tags = module.tests.included_tags;
  hand_written_.excluded_tags = context.settings.exclude_tags;
  for (const std::string& tag : module.tests.excluded_tags) hand_written_.excluded_tags.push_back(tag);
  for (const auto& [file, hash] : module.tests.suite_files) hand_written_.suite_files.push_back(file);
  generated_ = hand_written_;
  for (const std::string& other : module.tests.other_runs)
    unmeasured_.push_back({other, "joulegate follows only the build's main test settings"});
  for (const std::string& name : subject_.test_class_names()) {
    std::optional<TestClass> selected = module.tests.skip ? std::nullopt : choose(name, selector);
    if (base != nullptr && base->has_run(name) && !target_of(name, committed_).empty()) {
      selected = TestClass{name};
      generated_.included_tags = base->generated_.included_tags;
    }
    if (!selected) continue;
    if (!module.framework && !module.tests.runs_testng) {
      context.warn(
          fmt::format("The tests of {} were not run, because they use neither JUnit nor TestNG.", module.id));
      passed_over_.push_back(name);
      continue;
    }
    (target_of(name, committed_).empty() ? hand_written_ : generated_).classes.push_back(*selected);
  }
  if (base == nullptr) return;
  const TestSetup& before = base->subject_.module.tests;
  const bool narrows_tags = before.included_tags != module.tests.included_tags ||
                            before.excluded_tags != module.tests.excluded_tags;
  for (const TestClass& each : base->plan().classes) {
    const bool is_off = module.tests.skip || selector.select(each.name) != each || narrows_tags;
    if (is_off && base->has_run(each.name)) turned_off_.push_back(each.name);
  }
}

bool ModuleTests::has_run(const std::string& root) const {
  const auto first = run_.findings.lower_bound({root, "", ""});
  return first != run_.findings.end() && first->first.root == root;
}

// An engine that is missing says nothing.
void ModuleTests::find_passed_over() {
  const Plan all = plan();
  std::set<std::string> working;  // frameworks
  for (const auto& [name, framework] : kinds_.frameworks) {
    if (has_run(name)) working.insert(framework);
  }
  for (const TestClass& each : all.classes) {
    const auto framework = kinds_.frameworks.find(each.name);
    if (framework == kinds_.frameworks.end() || kinds_.abstract.contains(each.name) ||
        working.contains(framework->second))
      continue;
    passed_over_.push_back(each.name);
  }
  if (passed_over_.empty()) return;
  context_.warn(fmt::format(
      "No test of {} ran on {}: the JUnit Platform has no engine for them, or tags leave them all out.",
      some_of(passed_over_), side_));
}

std::optional<TestClass> ModuleTests::choose(const std::string& name, const TestSelector& selector) {
  if (!context_.settings.test_command.empty() && target_of(name, committed_).empty()) return std::nullopt;
  if (const auto outer = kinds_.run_by_outer.find(name);
      outer != kinds_.run_by_outer.end() && selector.select(outer->second))
    return std::nullopt;
  std::optional<TestClass> selected = selector.select(name);
  const bool is_failsafes = !selected && is_integration_test(name);
  const bool is_external = is_failsafes || (selected && kinds_.with_containers.contains(name));
  if (!is_external || kinds_.abstract.contains(name)) return selected;
  if (context_.settings.include_external) return selected.value_or(TestClass{name});
  unmeasured_.push_back({name, is_failsafes ? "an integration test for Failsafe" : "it uses Testcontainers"});
  return std::nullopt;
}

Plan ModuleTests::plan() const { return joined(plans()); }

ModuleRun ModuleTests::run(const std::vector<std::string>& watched_classes, bool rerun_failures) {
  std::vector<Plan> watching = plans();
  for (Plan& each : watching) each.watched_classes = watched_classes;
  const std::vector<std::string> covered = classes_to_cover(subject_.module, watched_classes);
  run_ = run_and_warn(subject_, watching, covered, "The tests");
  if (rerun_failures) mark_flaky(context_, subject_, plan(), run_.findings);
  ModuleRun outcome{results(run_.findings, committed_, compile_errors_)};
  if (run_.finished()) {
    find_passed_over();
    outcome.joules = joules_of_passing(run_, covered);
    outcome.coverage = {subject_.module.classes, run_.coverage_files, subject_.module.coverage};
  }
  return outcome;
}

ModuleRun ModuleTests::take_counted(TestRun run, const std::vector<std::string>& watched_classes) {
  run_ = std::move(run);
  note_reached_classes(run_, watched_classes);
  std::array<std::string, 2> data;  // one for each plan, as from run()
  for (const auto& [root, bytes] : run_.counts->coverage)
    data.at(target_of(root, committed_).empty() ? 0 : 1) += bytes;
  for (std::size_t index = 0; index < data.size() && !plan().classes.empty(); ++index)
    write_file(run_.coverage_files.emplace_back(context_.new_path("coverage.exec")), data.at(index));
  ModuleRun outcome{results(run_.findings, committed_, compile_errors_), run_.joules,
                    ModuleCoverage{subject_.module.classes, run_.coverage_files, subject_.module.coverage}};
  find_passed_over();
  return outcome;
}

ModuleRun ModuleTests::take_overdue(TestRun run) {
  run_ = std::move(run);
  return {results(run_.findings, committed_, compile_errors_)};
}

std::optional<double> ModuleTests::run_for_joules() {
  return joules_of_passing(run_and_warn(subject_, {plan()}, {}, "The tests"), {});
}

// A failure may cost anything, from nothing to a timeout, so the tests run once more without those that
// failed.
std::optional<double> ModuleTests::joules_of_passing(const TestRun& run,
                                                     const std::vector<std::string>& covered) {
  if (!run.finished() || !context_.settings.wants_joules) return std::nullopt;
  Plan passing = plan();
  for (const auto& [test, finding] : run.findings) {
    if (finding.result.failed()) passing.omitted.insert(test);
  }
  if (passing.omitted.empty()) return run.joules;
  const TestRun again = run_tests(context_, subject_, {passing}, covered);
  const bool has_new_failure = std::ranges::any_of(again.findings, [&](const auto& each) {
    return each.second.result.failed() && !passing.omitted.contains(each.first);
  });
  return again.finished() && !has_new_failure ? std::optional(again.joules) : std::nullopt;
}

ModuleRun ModuleTests::run_new_suites(const std::vector<NewSuite>& suites) {
  const Module& module = subject_.module;
  const fs::path sources = context_.new_path("sources");
  const fs::path classes = context_.new_path("suites");
  SuiteFiles files;
  SuiteFiles uncompiled;
  for (const NewSuite& suite : suites) {
    if (suite.target.module != module.id) continue;
    const std::string& name = suite.target.name;
    write_file(files[name] = sources / suite_path(name), suite.source);
    if (!suite.compiled.contains(suite_name(name))) uncompiled[name] = files[name];
    for (const auto& [compiled, bytes] : suite.compiled)
      write_file(classes / (bytecode::slashed(compiled) + ".class"), bytes);
    warn_if_left_out(context_, module, name);
  }
  Subject subject = subject_;
  subject.is_sandboxed = true;
  subject.extra_tests.insert(subject.extra_tests.begin(), classes);
  const auto errors = compile_suites(context_, uncompiled, subject);
  const bool compiled_any = subject.extra_tests.size() > subject_.extra_tests.size() + 1;
  if (!compiled_any && errors.size() < uncompiled.size()) return {results({}, files, errors)};

  Plan plan;
  for (const auto& [name, file] : files) {
    if (!errors.contains(name)) plan.classes.push_back({suite_name(name)});
  }
  const TestRun run = run_and_warn(subject, {plan}, classes_to_cover(module, {}), "The new suites");
  ModuleRun outcome{results(run.findings, files, errors)};
  if (!run.finished()) return outcome;
  outcome.joules = run.joules;
  if (auto kept = coverage_without(files)) {
    kept->insert(kept->end(), run.coverage_files.begin(), run.coverage_files.end());
    outcome.coverage = {module.classes, *kept, module.coverage};
  }
  return outcome;
}

std::optional<std::vector<fs::path>> ModuleTests::coverage_without(const SuiteFiles& replaced) {
  if (!run_.finished()) return std::nullopt;
  Plan kept = generated_;
  const auto is_replaced = [&](const TestClass& each) { return !target_of(each.name, replaced).empty(); };
  if (std::erase_if(kept.classes, is_replaced) == 0) return run_.coverage_files;
  TestRun run = run_and_warn(subject_, {kept}, classes_to_cover(subject_.module, {}), "The tests");
  run.coverage_files.push_back(run_.coverage_files.front());
  return run.finished() ? std::optional(run.coverage_files) : std::nullopt;
}

TestRun ModuleTests::run_and_warn(const Subject& subject, const std::vector<Plan>& plans,
                                  const std::vector<std::string>& covered, const std::string& what) {
  TestRun run = run_tests(context_, subject, plans, covered);
  if (!run.finished() && !run.overdue)
    context_.warn(
        fmt::format("{} of {} did not finish on {}: {}.", what, subject.module.id, side_, run.fault));
  return run;
}

std::vector<TestResult> ModuleTests::results(const Findings& findings, const SuiteFiles& suites,
                                             const std::map<std::string, std::string>& compile_errors) const {
  std::vector<TestResult> tests;
  for (const auto& [test, finding] : findings) {
    TestResult& result = tests.emplace_back(finding.result);
    result.module = subject_.module.id;
    result.test_class = test.owner;
    result.name = test.method;
    result.generated_for = target_of(test.owner, suites);
  }
  for (const auto& [target, errors] : compile_errors) {
    tests.push_back({.module = subject_.module.id,
                     .test_class = suite_name(target),
                     .status = TestStatus::DoesNotCompile,
                     .message = errors,
                     .generated_for = target});
  }
  return tests;
}

}  // namespace joulegate::testrun
