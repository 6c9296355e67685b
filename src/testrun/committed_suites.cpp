#include "testrun/committed_suites.hpp"

#include <fmt/core.h>

#include "bytecode/class_file.hpp"
#include "bytecode/preview.hpp"
#include "jvm/argument_file.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::testrun {
namespace {

ProcessResult run_javac(RunContext& context, const SuiteFiles& suites, const Subject& subject,
                        const fs::path& output) {
  fs::create_directories(output);
  std::vector<std::string> arguments = {"-proc:none",
                                        "-implicit:none",
                                        "-nowarn",
                                        "-encoding",
                                        "UTF-8",
                                        "-d",
                                        output,
                                        "-cp",
                                        path_list(subject.class_path())};
  if (bytecode::has_preview_classes(subject.class_path()))
    arguments.insert(arguments.end(), {"--enable-preview", "--release", std::to_string(context.jdk.version)});
  for (const auto& [name, file] : suites) arguments.push_back(file);
  return run_process({.arguments = {context.jdk.tool("javac"), "-J-XX:TieredStopAtLevel=1", "-J-Xss8m",
                                    "-J-XX:+UseSerialGC", "-J-Xmn64m", "-J-Duser.language=en",
                                    jvm::argument_file(context.new_path("arguments"), arguments)},
                      .timeout = context.time_left()});
}

// From lines such as "FILE:12: error: cannot find symbol", with the "symbol:" line that completes them.
std::string errors_in(const fs::path& file, const std::string& output) {
  constexpr std::string_view error_mark = ": error: ";
  const std::string prefix = file.string() + ":";
  std::vector<std::string> errors;
  bool in_own_error = false;
  for (const std::string& line : split(output, '\n')) {
    if (const std::size_t mark = line.find(error_mark); mark != std::string::npos) {
      in_own_error = line.starts_with(prefix);
      if (in_own_error) errors.push_back(line.substr(mark + error_mark.size()));
    } else if (constexpr std::string_view symbol = "  symbol:"; in_own_error && line.starts_with(symbol)) {
      errors.back() += fmt::format(": {}", trim(std::string_view(line).substr(symbol.size())));
    }
  }
  return join(errors, "\n");
}

}  // namespace

SuiteFiles find_committed_suites(const Module& module) {
  const std::string ending = std::string(suite_suffix) + ".java";
  SuiteFiles suites;
  for (const fs::path& folder : module.test_source_folders) {
    for (const fs::path& file : list_files(folder, ending)) {
      const std::string path = file.lexically_relative(folder);
      if (is_generated_suite(read_file(file)))
        suites.emplace(bytecode::dotted(path.substr(0, path.size() - ending.size())), file);
    }
  }
  return suites;
}

std::string suite_name(const std::string& class_name) { return class_name + std::string(suite_suffix); }

std::map<std::string, std::string> compile_suites(RunContext& context, SuiteFiles suites, Subject& subject) {
  std::map<std::string, std::string> broken;
  // javac writes nothing if any file has an error, so the others need another round.
  while (!suites.empty()) {
    const fs::path output = context.new_path("suites");
    const ProcessResult javac = run_javac(context, suites, subject, output);
    if (javac.succeeded()) {
      subject.extra_tests.insert(subject.extra_tests.begin(), output);
      break;
    }
    const std::size_t blamed = std::erase_if(suites, [&](const auto& suite) {
      const std::string errors = errors_in(suite.second, javac.output);
      return !errors.empty() && broken.emplace(suite.first, errors).second;
    });
    if (blamed > 0) continue;
    context.warn(fmt::format("The generated suites of {} could not be compiled: {}.", subject.module.id,
                             javac.timed_out ? context.why_out_of_time() : first_line(javac.output)));
    break;
  }
  return broken;
}

}  // namespace joulegate::testrun
