// Runs searches in a worker, turn by turn, and replaces the worker when code under test brings it down.
#pragma once

#include "generator/worker/worker_launcher.hpp"

namespace joulegate::generator {

// One class's search, over all its turns and workers.
struct SearchTask {
  SearchOrder order;       // its allowance is for the whole task; raise it between turns
  SearchReport report;     // of the last turn
  double cpu_seconds = 0;  // used so far

  // The searcher's notes.
  int worker = 0;           // the number of the worker in which it is paused
  double lost_seconds = 0;  // used in earlier workers
  std::uint64_t lost_evaluations = 0;
  std::uint64_t evaluations = 0;  // in this worker, up to the last discovery
  int crashes = 0;
};

// Adds the phases and methods of one turn.
void add_costs(const SearchReport& report, Profile& profile);

class Searcher {
 public:
  explicit Searcher(WorkerLauncher& launcher) : launcher_(launcher) {}

  // Searches until the task is finished or paused. Paused tasks must be of the same group. Throws JobError
  // only if no worker can be started at all.
  void take_turn(const TargetGroup& group, SearchTask& task);

 private:
  void move_in(const TargetGroup& group, SearchTask& task);
  std::optional<SearchReport> attempt(SearchTask& task);

  WorkerLauncher& launcher_;
  std::shared_ptr<Worker> worker_;
  int workers_hired_ = 0;
  const TargetGroup* group_ = nullptr;  // the worker's
  double paid_ = 0;                     // the part of the worker's CPU time that earlier turns used
  int open_tasks_ = 0;                  // in the worker
  int classes_served_ = 0;
  bool is_worn_ = false;  // it goes once no task is paused in it
};

}  // namespace joulegate::generator
