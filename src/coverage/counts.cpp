#include "coverage/counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "coverage/scope.hpp"
#include "jvm/records.hpp"
#include "support/error.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"
#include "testrun/java_command.hpp"

namespace joulegate::coverage {
namespace {

constexpr int not_covered = 1, fully_covered = 2;  // JaCoCo's numbers

// JaCoCo's answer for one module.
struct Counted {
  std::string error;
  Coverage coverage;
  std::map<std::string, std::map<int, int>> statuses;  // by class and line
};

void read_counts(const jvm::Record& record, auto& counts) {
  counts.line = {record.small_number(1), record.small_number(2)};
  counts.branch = {record.small_number(3), record.small_number(4)};
}

std::vector<Counted> parse_answers(const std::string& output) {
  constexpr std::size_t name_field = 5;
  std::vector<Counted> answers(1);
  // The JVM has lines of its own, such as "Picked up JAVA_TOOL_OPTIONS".
  for (const jvm::Record& record : jvm::read_records(output)) {
    const std::string kind = record.text(0);
    Counted& answer = answers.back();
    if (kind == "lines") {
      const std::string name = record.text(name_field);
      read_counts(record, answer.coverage.classes[name]);
      for (std::size_t field = name_field + 1; field + 1 < record.size(); field += 2)
        answer.statuses[name][record.small_number(field)] = record.small_number(field + 1);
    } else if (kind == "coverage") {
      read_counts(record, answer.coverage);
      answers.emplace_back();
    } else if (kind == "error") {
      answer.error = replace_all(record.text(1), "\n", " ");
      answers.emplace_back();
    }
  }
  answers.pop_back();
  return answers;
}

// It has time of its own: the tests have run, and their results should not go to waste.
Command jacoco_command(testrun::RunContext& context, const std::string& main_class) {
  std::vector<fs::path> class_path;
  for (const char* name : {"joulegate-coverage", "org.jacoco.core", "asm", "asm-commons", "asm-tree"})
    class_path.push_back(context.jar(name));
  return {.arguments = {context.jdk.tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn32m",
                        "-cp", testrun::path_list(class_path), "joulegate.coverage." + main_class},
          .timeout = std::max<std::chrono::milliseconds>(context.time_left(), std::chrono::minutes(1))};
}

// One answer for each module, all from one JVM.
std::vector<Counted> ask_jacoco(testrun::RunContext& context, const testrun::CoverageData& modules,
                                const std::vector<std::string>& classes) {
  if (modules.empty()) return {};
  Command command = jacoco_command(context, "Main");
  write_file(command.arguments.emplace_back(context.new_path("classes")), jvm::record_line(classes));
  for (const testrun::ModuleCoverage& module : modules) {
    command.arguments.push_back(module.classes);
    std::vector<std::string> left_out;
    for (const std::string& file : left_out_files(module.classes, module.scope))
      left_out.push_back((module.classes / file).lexically_normal());
    write_file(command.arguments.emplace_back(context.new_path("left-out")), jvm::record_line(left_out));
    command.arguments.insert(command.arguments.end(), module.files.begin(), module.files.end());
    command.arguments.emplace_back("--");
  }
  const ProcessResult result = run_process(command);
  std::vector<Counted> answers = parse_answers(result.output);
  answers.resize(modules.size(), {fmt::format("JaCoCo ended with exit code {}", result.exit_code)});
  return answers;
}

std::vector<int> full_lines(const std::map<int, int>& statuses) {
  std::vector<int> lines;
  for (const auto& [line, status] : statuses) {
    if (status == fully_covered) lines.push_back(line);
  }
  return lines;
}

void add_counts(const Counted& module, const LinesByClass& changed, Coverage& sum) {
  for (const auto kind : {&Coverage::line, &Coverage::branch}) {
    (sum.*kind).covered += (module.coverage.*kind).covered;
    (sum.*kind).total += (module.coverage.*kind).total;
  }
  sum.classes.insert(module.coverage.classes.begin(), module.coverage.classes.end());
  for (const auto& [name, statuses] : module.statuses) {
    for (const auto& [line, status] : statuses) {
      sum.classes[name].lines[line] = status != not_covered;
      if (!changed.contains(name) || !std::ranges::binary_search(changed.at(name), line)) continue;
      ++sum.changed_line.total;
      if (status == not_covered) sum.missed_lines[name].push_back(line);
      if (status != not_covered) ++sum.changed_line.covered;
    }
  }
}

}  // namespace

std::vector<std::optional<Coverage>> count_coverage(
    testrun::RunContext& context, const std::vector<std::optional<testrun::CoverageData>>& runs,
    const LinesByClass& changed) {
  std::vector<std::optional<Coverage>> sums(runs.size());
  testrun::CoverageData modules;
  std::vector<std::size_t> run_of_module;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (!runs[run]) continue;
    sums[run].emplace();
    modules.insert(modules.end(), runs[run]->begin(), runs[run]->end());
    run_of_module.resize(modules.size(), run);
  }
  std::vector<std::string> classes;
  for (const auto& [name, lines] : changed) classes.push_back(name);
  const std::vector<Counted> answers = ask_jacoco(context, modules, classes);
  for (std::size_t module = 0; module < answers.size(); ++module) {
    std::optional<Coverage>& sum = sums[run_of_module[module]];
    if (!answers[module].error.empty()) {
      sum.reset();
      context.warn("Coverage could not be counted: " + answers[module].error);
    }
    if (sum) add_counts(answers[module], changed, *sum);
  }
  return sums;
}

LinesByClass covered_lines(testrun::RunContext& context, const testrun::ModuleCoverage& coverage,
                           const std::vector<std::string>& classes) {
  LinesByClass lines;
  if (classes.empty() || coverage.files.empty()) return lines;
  const std::vector<Counted> answers = ask_jacoco(context, {{coverage.classes, coverage.files}}, classes);
  for (const auto& [name, statuses] : answers.front().statuses) {
    if (std::vector<int> full = full_lines(statuses); !full.empty()) lines[name] = std::move(full);
  }
  return lines;
}

CoverageByClass coverage_by_class(testrun::RunContext& context, const testrun::ModuleCoverage& coverage,
                                  const std::vector<std::string>& classes) {
  constexpr std::ptrdiff_t most_at_once = 1000;  // the answer's size is limited
  CoverageByClass found;
  for (auto first = classes.begin(); first != classes.end();) {
    const auto last = first + std::min(most_at_once, classes.end() - first);
    Counted answer =
        ask_jacoco(context, {{coverage.classes, coverage.files}}, {std::exchange(first, last), last}).front();
    if (!answer.error.empty())
      throw JobError(fmt::format("coverage cannot be counted: {}. Check the class files.", answer.error));
    for (const auto& [name, counts] : answer.coverage.classes)
      found[name] = {{counts.line, counts.branch}, full_lines(answer.statuses[name])};
  }
  return found;
}

std::vector<std::pair<int, int>> covered_alone(testrun::RunContext& context,
                                               const testrun::ModuleCoverage& coverage) {
  if (coverage.files.empty()) return {};
  Command command = jacoco_command(context, "Alone");
  command.arguments.push_back(coverage.classes);
  write_file(command.arguments.emplace_back(context.new_path("runs")),
             jvm::record_line({coverage.files.begin(), coverage.files.end()}));
  const ProcessResult result = run_process(command);
  std::vector<std::pair<int, int>> counts;
  for (const jvm::Record& record : jvm::read_records(result.output)) {
    if (record.text(0) == "alone") counts.emplace_back(record.small_number(1), record.small_number(2));
  }
  if (counts.size() != coverage.files.size())
    throw JobError("coverage cannot be counted. Check the class files.\n" + last_output(result));
  return counts;
}

}  // namespace joulegate::coverage
