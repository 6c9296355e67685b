// One JVM that runs tests on command, and what became of them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "jvm/records.hpp"
#include "model/measurement.hpp"
#include "support/process.hpp"
#include "testrun/class_pipes.hpp"
#include "testrun/count_reader.hpp"
#include "testrun/java_command.hpp"
#include "testrun/jit_time.hpp"
#include "testrun/plan.hpp"
#include "testrun/run_context.hpp"

namespace joulegate::testrun {

struct Finding {
  TestResult result;                      // without the names, which are the key's
  std::set<std::string> reached_classes;  // of the watched ones
  std::optional<double> call_seconds;     // of CPU time, for one generated call
};

using Findings = std::map<TestName, Finding>;

// Joins the invocations of one method: the first failure stands, and a pass beats a skip.
void add_finding(Findings& findings, const TestName& test, const Finding& finding);

bool passed(const Findings& findings, const TestName& test);

// A command returns false if the JVM ended, hung or ran out of time; it is of no further use then.
class TestJvm {
 public:
  // With `covered_classes` (patterns such as "a.b.*") it has the JaCoCo agent.
  TestJvm(RunContext& context, const Subject& subject, const std::vector<std::string>& covered_classes = {});

  // Finds the tests, without running them.
  bool prepare(const Plan& plan);
  // Runs what was prepared, once.
  bool execute();
  // Writes the coverage since the last dump. It needs the JaCoCo agent.
  bool dump_coverage(const fs::path& file);
  // Samples stacks in every later execute(); dump_stacks() writes them as Profiler.java says.
  bool start_profile() { return obey("profile"); }
  bool dump_stacks(const fs::path& file) { return obey("stacks", file); }
  // Writes the counts since the last dump, as Work.java says.
  bool dump_work(const fs::path& file) { return obey("work", file); }
  // Names the threads that keep working although no test runs. That takes half a second, unless all rest.
  std::vector<std::string> find_busy_threads();
  // Any test that takes longer hangs.
  void set_patience(std::chrono::milliseconds patience) {
    patience_ = patience;
    time_limits_.clear();
  }
  // Lets the JVM exit, and returns the joules of its whole life.
  double finish();

  double joules_so_far() const { return context_.meter.joules(start_, context_.meter.read(), cpu_seconds()); }
  // With the processes that the tests started.
  double cpu_seconds() const;
  // When the JIT gets round to what is a matter of chance, which would swamp the cost of a short run.
  double cpu_seconds_without_jit();
  Findings take_findings() { return std::exchange(findings_, {}); }
  // Of a counted JVM, since the last call. The files are as the tests named them.
  RunCounts take_counts();
  const TestTimes& times() const { return times_; }
  // After a failed command: the test that ended or hung the JVM, which is among the findings.
  const std::optional<TestName>& culprit() const { return running_; }
  // After a failed command: whether the culprit went past a limit that the base set.
  bool is_overdue() const { return is_overdue_; }
  // After a failed command: the cause, as a clause.
  const std::string& fault() const { return fault_; }

 private:
  bool obey(const std::string& command, const fs::path& file = {});
  bool read_available(std::chrono::milliseconds wait);
  void handle(const jvm::Record& record);
  std::chrono::milliseconds patience() const;
  bool stop(TestStatus status, const std::string& fault);
  std::string last_output() const;

  RunContext& context_;
  std::chrono::milliseconds patience_;
  TestTimes time_limits_;
  std::map<std::string, fs::path> plan_files_;  // by their text
  // Both ends of each stay open here: a write cannot raise SIGPIPE, and only the JVM's exit ends a wait.
  Pipe commands_ = open_pipe();
  Pipe events_ = open_pipe();
  Pipe output_ = open_pipe();
  std::unique_ptr<ClassPipes> class_pipes_;  // if it is counted
  const Command command_;
  const energy::Reading start_;
  Process process_;
  CountReader counts_;
  JitTime jit_{process_.id()};

  std::string unread_events_;
  std::string output_tail_;
  Clock::time_point last_event_;
  bool done_ = false;
  bool is_overdue_ = false;
  std::optional<TestName> running_;
  Finding upcoming_;
  Findings findings_;
  TestTimes times_;
  std::vector<std::string> busy_threads_;
  std::string fault_;
};

}  // namespace joulegate::testrun
