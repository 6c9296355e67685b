#include "fixture.hpp"

#include "bytecode/class_file.hpp"
#include "energy/open_meter.hpp"
#include "helpers/javac.hpp"
#include "helpers/paths.hpp"
#include "jvm/jdk.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

std::string full_name(const TestResult& test) {
  return test.name.empty() ? test.test_class : test.test_class + "." + test.name;
}

void add_junit(Module& module) {
  for (const fs::path& jar : java_libraries()) {
    const std::string name = jar.stem();
    const bool is_junit4 = name == "junit" || name == "hamcrest-core";
    const bool is_junit5 = name.starts_with("junit-") || name == "opentest4j" || name == "apiguardian-api";
    if (module.framework == TestFramework::JUnit5 ? !is_junit5 : !is_junit4) continue;
    (jar.parent_path().filename() == "provided" ? module.tests.launcher_class_path : module.dependencies)
        .push_back(jar);
  }
}

}  // namespace

Measure::Measure() {
  request.jdk = jvm::find_jdk();
  request.sandbox_launcher = joulegate_binary();
}

std::string Measure::source_of(const std::string& name, const std::string& body) const {
  const std::string imports =
      framework == TestFramework::JUnit5
          ? "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;"
          : "import org.junit.*; import static org.junit.Assert.*;";
  const std::string mark = name.ends_with(suite_suffix) ? "// " + std::string(suite_mark) + ".\n" : "";
  return "package " + name.substr(0, name.rfind('.')) + ";\n" + imports + "\n" + mark + body;
}

Module Measure::build(const Sources& sources, const std::string& id, const Module* upstream) {
  const fs::path root = folder.path() / ("module " + std::to_string(++modules_));
  Module module{
      .id = id,
      .directory = root,
      .test_source_folders = {root / "test"},
      .classes = root / "classes",
      .test_classes = root / "test-classes",
      .framework = framework,
      .tests = {.jvm_arguments = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}, .working_directory = root}};
  add_junit(module);
  if (upstream != nullptr) {
    module.depends_on = {upstream->id};
    module.dependencies.push_back(upstream->classes);
    module.sibling_outputs = {upstream->classes};
  }
  Sources files;
  for (const auto& [name, body] : sources) {
    const std::string path = bytecode::slashed(name) + ".java";
    files[path] = source_of(name, body);
    if (name.find("Test") != std::string::npos) write_file(root / "test" / path, files[path]);
  }
  compile_java(files, module.classes, {"-cp", join(module.dependencies, ":")});
  for (const fs::path& file : list_files(module.classes)) {
    if (file.filename().string().find("Test") == std::string::npos) continue;
    write_file(module.test_classes / file.lexically_relative(module.classes), read_file(file));
    fs::remove(file);
  }
  return module;
}

Measurement Measure::run(const std::vector<NewSuite>& new_suites) {
  if (request.touched.empty()) request.touched = {{request.head.modules.front().id, {"a.Foo"}}};
  return run_with(*energy::open_meter(MeterChoice::Estimate), new_suites);
}

Measurement Measure::run_with(energy::Meter& meter, const std::vector<NewSuite>& new_suites) {
  testrun::RunContext context(request, meter, {});
  const compare::TestRuns runs =
      compare::run_new_suites(context, compare::run_tests(context, request), new_suites);
  findings = runs.findings;
  const compare::CountedChange counted = compare::read_counts(request, runs, meter.joules_per_cpu_second());
  const compare::Timing timing = compare::time_sides(context, request, runs, counted);
  return compare::summarise(context, runs, timing, compare::count_coverage(context, request, runs));
}

std::map<std::string, TestStatus> statuses(const SuiteRun& run) {
  std::map<std::string, TestStatus> by_name;
  for (const TestResult& test : run.tests) by_name[full_name(test)] = test.status;
  return by_name;
}

const TestResult& result_of(const SuiteRun& run, std::string_view name) {
  for (const TestResult& test : run.tests) {
    if (full_name(test) == name) return test;
  }
  throw std::runtime_error("there is no result for " + std::string(name));
}

INSTANTIATE_TEST_SUITE_P(, MeasureOnEachFramework,
                         ::testing::Values(TestFramework::JUnit4, TestFramework::JUnit5),
                         [](const auto& each) {
                           return each.param == TestFramework::JUnit5 ? "JUnit5" : "JUnit4";
                         });

}  // namespace joulegate::testing
