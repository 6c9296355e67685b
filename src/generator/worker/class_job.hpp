// One class inside a worker: from its bytecode to the draft of its suite.
#pragma once

#include <map>
#include <memory>

#include "generator/executor/executor.hpp"
#include "generator/executor/stack_sampler.hpp"
#include "generator/worker/channel.hpp"

namespace joulegate::generator {

// What lasts as long as the worker.
struct Workplace {
  const Setup& setup;
  const Jvm& jvm;
  Watchdog& watchdog;
  bytecode::ClassPath& classes;
  Beacon& beacon;
  Channel& channel;
};

class ClassJob;

// Keeps the searches that are paused.
class ClassJobs {
 public:
  explicit ClassJobs(const Workplace& place);
  ~ClassJobs();

  // `cpu_start` is the process's CPU time from which on the class pays.
  SearchReport take_turn(const SearchOrder& order, double cpu_start);

 private:
  const Workplace& place_;
  std::map<std::string, std::unique_ptr<ClassJob>> paused_;  // by class
  std::optional<StackSampler> sampler_;
};

}  // namespace joulegate::generator
