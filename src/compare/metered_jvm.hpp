// One side of a pair: a new JVM that runs a workload again and again, under the meter.
#pragma once

#include <optional>
#include <set>

#include "compare/workload.hpp"

namespace joulegate::compare {

using Joules = std::map<std::string, double>;  // by root

// The serial collector leaves a counted loop no point at which its thread can be sampled. This gives it the
// default collector's settings.
Subject ready_for_sampling(Subject side, const Jdk& jdk);

// A run returns its joules, without the start of the JVM and of JUnit, the search for tests, and the JIT.
// It returns none after a fault, or if tests did not pass; those are taken out of the workload.
class MeteredJvm {
 public:
  MeteredJvm(RunContext& context, Workload& workload, const Subject& side);

  // Lets JUnit load its own classes. False after a fault.
  bool warm_up();
  std::optional<Joules> first_run();
  // The mean of several more runs of the repeatable tests.
  std::optional<Joules> repeat(int runs);

  // Of more runs, which are not metered, or of the first. None if they do not pass.
  StackSamples sample_warm_runs();
  StackSamples sample_first_run();

  // What the threads that the tests left running spend in half a second; 0 if they rest.
  struct Leftover {
    double joules = 0;
    std::vector<std::string> threads;
  };
  Leftover leftover_work();

  // The root of a test that hung or timed out; empty if none did.
  const std::string& stalled_root() const { return stalled_root_; }
  testrun::TestJvm& jvm() { return jvm_; }
  // Why a run gave nothing although no test is to blame.
  const std::string& fault() const { return fault_; }

 private:
  std::optional<Joules> run(std::set<TestName>& tests, int runs);
  StackSamples take_samples(int runs);
  bool remove_failed(const Plan& plan, std::set<TestName>& tests, bool finished);

  RunContext& context_;
  Workload& workload_;
  testrun::TestJvm jvm_;
  std::string fault_;
  std::string stalled_root_;
};

}  // namespace joulegate::compare
