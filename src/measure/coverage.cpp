#include "measure/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"
#include "measure/java_command.hpp"
#include "support/text.hpp"

namespace joulegate::measure {
namespace {

std::string pattern_for(const std::string& class_name) {
  const std::size_t dot = class_name.rfind('.');
  return (dot == std::string::npos ? class_name : class_name.substr(0, dot + 1)) + "*";
}

constexpr int not_covered = 1, fully_covered = 2;  // JaCoCo's numbers

// JaCoCo's answer for one module.
struct Counted {
  std::string error;
  Coverage coverage;
  std::map<std::string, std::map<int, int>> statuses;  // by class and line
};

std::vector<Counted> parse_answers(const std::string& output) {
  std::vector<Counted> answers(1);
  // The JVM has lines of its own, such as "Picked up JAVA_TOOL_OPTIONS".
  for (const std::string& text : split(output, '\n')) {
    std::istringstream fields(text);
    std::string kind;
    fields >> kind;
    Counted& answer = answers.back();
    if (std::string name; kind == "lines" && fields >> name) {
      for (int line = 0; fields >> line;) fields >> answer.statuses[name][line];
    } else if (kind == "coverage") {
      Coverage& counts = answer.coverage;
      fields >> counts.line.covered >> counts.line.total >> counts.branch.covered >> counts.branch.total;
      answers.emplace_back();
    } else if (kind == "error") {
      answer.error = text.substr(kind.size());
      answers.emplace_back();
    }
  }
  answers.pop_back();
  return answers;
}

// One answer for each module, all from one JVM.
std::vector<Counted> ask_jacoco(Lab& lab, const CoverageData& modules,
                                const std::vector<std::string>& classes) {
  if (modules.empty()) return {};
  std::vector<fs::path> class_path;
  for (const char* name : {"joulegate-coverage", "org.jacoco.core", "asm", "asm-commons", "asm-tree"})
    class_path.push_back(lab.jar(name));
  const fs::path names = lab.new_path("classes");
  write_file(names, join(classes, "\n"));
  // It has time of its own: the tests have run, and their results should not go to waste.
  Command command{.arguments = {lab.jdk.tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp",
                                path_list(class_path), "joulegate.coverage.Main", names},
                  .timeout = std::max<std::chrono::milliseconds>(lab.time_left(), std::chrono::minutes(1))};
  for (const ModuleCoverage& module : modules) {
    command.arguments.push_back(module.classes);
    command.arguments.insert(command.arguments.end(), module.files.begin(), module.files.end());
    command.arguments.emplace_back("--");
  }
  const ProcessResult result = run_process(command);
  std::vector<Counted> answers = parse_answers(result.output);
  answers.resize(modules.size(), {fmt::format(" JaCoCo ended with exit code {}", result.exit_code)});
  return answers;
}

void add_counts(const Counted& module, const LinesByClass& changed, Coverage& sum) {
  for (const auto kind : {&Coverage::line, &Coverage::branch}) {
    (sum.*kind).covered += (module.coverage.*kind).covered;
    (sum.*kind).total += (module.coverage.*kind).total;
  }
  for (const auto& [name, statuses] : module.statuses) {
    for (const auto& [line, status] : statuses) {
      if (!changed.contains(name) || !std::ranges::binary_search(changed.at(name), line)) continue;
      ++sum.changed_line.total;
      if (status == not_covered) sum.missed_lines[name].push_back(line);
      if (status != not_covered) ++sum.changed_line.covered;
    }
  }
}

}  // namespace

std::vector<std::string> classes_to_cover(const Module& module, const std::vector<std::string>& watched) {
  std::set<std::string> patterns;
  for (const std::string& name : bytecode::open_classes(module.classes)->names())
    patterns.insert(pattern_for(bytecode::dotted(name)));
  for (const std::string& name : watched) patterns.insert(pattern_for(name));
  // In sorted order, "a.b.*" comes just before the patterns that it makes needless.
  std::vector<std::string> widest;
  for (const std::string& pattern : patterns) {
    if (widest.empty() || !pattern.starts_with(widest.back().substr(0, widest.back().size() - 1)))
      widest.push_back(pattern);
  }
  if (widest.empty()) widest.emplace_back("-");  // no class has this name
  return widest;
}

std::vector<std::optional<Coverage>> count_coverage(Lab& lab,
                                                    const std::vector<std::optional<CoverageData>>& runs,
                                                    const LinesByClass& changed) {
  std::vector<std::optional<Coverage>> sums(runs.size());
  CoverageData modules;
  std::vector<std::size_t> run_of_module;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (!runs[run]) continue;
    sums[run].emplace();
    modules.insert(modules.end(), runs[run]->begin(), runs[run]->end());
    run_of_module.resize(modules.size(), run);
  }
  std::vector<std::string> classes;
  for (const auto& [name, lines] : changed) classes.push_back(name);
  const std::vector<Counted> answers = ask_jacoco(lab, modules, classes);
  for (std::size_t module = 0; module < answers.size(); ++module) {
    std::optional<Coverage>& sum = sums[run_of_module[module]];
    if (!answers[module].error.empty()) {
      sum.reset();
      lab.warn("Coverage could not be counted:" + answers[module].error);
    }
    if (sum) add_counts(answers[module], changed, *sum);
  }
  return sums;
}

LinesByClass covered_lines(Lab& lab, const ModuleCoverage& coverage,
                           const std::vector<std::string>& classes) {
  LinesByClass lines;
  if (classes.empty() || coverage.files.empty()) return lines;
  const std::vector<Counted> answers = ask_jacoco(lab, {coverage}, classes);
  for (const auto& [name, statuses] : answers.front().statuses) {
    for (const auto& [line, status] : statuses) {
      if (status == fully_covered) lines[name].push_back(line);
    }
  }
  return lines;
}

}  // namespace joulegate::measure
