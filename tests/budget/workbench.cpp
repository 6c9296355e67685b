#include "workbench.hpp"

#include <algorithm>
#include <cstdlib>

#include "budget/campaign.hpp"
#include "energy/open_meter.hpp"
#include "helpers/javac.hpp"
#include "helpers/paths.hpp"
#include "jvm/jdk.hpp"
#include "support/text.hpp"

namespace joulegate::budget {

Workbench::Workbench(const Sources& sources, const std::vector<std::string>& javac_options)
    : request{.jdk = jvm::find_jdk(),
              .worker_program = testing::joulegate_binary(),
              .budget = {Budget::Unit::Evaluations, 20'000}} {
  testing::compile_java(sources, classes(), javac_options);
  request.groups.push_back({.class_path = {classes()}, .framework = TestFramework::JUnit4});
  for (const auto& [path, text] : sources) {
    group().classes.push_back({replace_all(fs::path(path).replace_extension().string(), "/", ".")});
  }
}

const GenerationResult& Workbench::generate() {
  ::setenv("JOULEGATE_CHECK_JNI", "1", 1);
  return result_ = generate_suites(request, *energy::open_meter(MeterChoice::Estimate), {});
}

const ClassResult& Workbench::result(const std::string& class_name) const {
  return result_.classes.at(std::ranges::find(result_.classes, class_name, &ClassResult::name) -
                            result_.classes.begin());
}

ProcessResult Workbench::run_suites(const std::vector<std::string>& java_options) {
  const fs::path compiled = root_ / "suites";
  const std::string class_path =
      compiled.string() + ":" + join(group().class_path, ":") + ":" + join(testing::java_libraries(), ":");
  Command junit{{request.jdk.tool("java"), "-ea", "-XX:TieredStopAtLevel=1", "-cp", class_path,
                 "org.junit.runner.JUnitCore"},
                root_};
  junit.arguments.insert(junit.arguments.begin() + 1, java_options.begin(), java_options.end());
  Sources suites;
  for (const ClassResult& generated : result_.classes) {
    if (generated.source.empty()) continue;
    suites[suite_path(generated.name)] = generated.source;
    junit.arguments.push_back(generated.name + std::string(suite_suffix));
  }
  if (!fs::exists(compiled))
    testing::compile_java(suites, compiled, {"-cp", class_path, "-Xlint:all,-path", "-Werror"});
  junit.timeout = std::chrono::minutes(2);
  return run_process(junit);
}

}  // namespace joulegate::budget
