#include "testrun/class_runs.hpp"

#include "model/generation.hpp"
#include "testrun/committed_suites.hpp"
#include "testrun/coverage_data.hpp"

namespace joulegate::testrun {

ClassRuns run_each_class(RunContext& context, const Subject& subject, const Plan& plan) {
  const std::vector<std::string> covered = classes_to_cover(subject.module, {});
  ClassRuns runs;
  std::optional<TestJvm> jvm;
  Plan single = plan;
  for (const TestClass& each : plan.classes) {
    ClassRun& run = runs[each.name];
    single.classes = {each};
    context.restart_clock();
    // The framework's own start is no test's cost.
    const bool is_ready =
        jvm || (jvm.emplace(context, subject, covered).prepare({.classes = {{"joulegate.runner.WarmUp"}}}) &&
                jvm->execute());
    jvm->take_findings();
    bool finished = is_ready && jvm->prepare(single);
    const energy::Reading start = context.meter.read();
    const double before = jvm->cpu_seconds_without_jit();
    finished = finished && jvm->execute();
    run.joules = std::max(
        context.meter.joules(start, context.meter.read(), jvm->cpu_seconds_without_jit() - before), 0.0);
    run.findings = jvm->take_findings();
    const fs::path file = context.new_exchange_path("coverage.exec");
    if (finished && jvm->dump_coverage(file)) {
      run.coverage = file;
    } else {
      run.fault = jvm->fault();
      jvm.reset();
    }
  }
  if (jvm) jvm->finish();
  return runs;
}

ClassRuns run_each_suite(RunContext& context, Subject& subject,
                         const std::map<std::string, std::string>& sources) {
  const fs::path folder = context.new_path("sources");
  SuiteFiles files;
  for (const auto& [name, source] : sources) write_file(files[name] = folder / suite_path(name), source);
  subject.is_sandboxed = true;
  context.restart_clock();
  const std::size_t known_folders = subject.extra_tests.size();
  const std::map<std::string, std::string> errors = compile_suites(context, files, subject);
  const bool compiled_any = subject.extra_tests.size() > known_folders;
  Plan plan;
  for (const auto& [name, file] : files) {
    if (compiled_any && !errors.contains(name)) plan.classes.push_back({suite_name(name)});
  }
  ClassRuns by_suite = run_each_class(context, subject, plan);
  ClassRuns runs;
  for (const auto& [name, file] : files) {
    auto run = by_suite.extract(suite_name(name));
    runs[name] = run ? std::move(run.mapped())
                     : ClassRun{.fault = errors.contains(name) ? errors.at(name) : "javac failed"};
  }
  return runs;
}

}  // namespace joulegate::testrun
