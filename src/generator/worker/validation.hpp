// Makes sure that every test compiles and passes on the unchanged classes, and takes out those that do not.
#pragma once

#include "generator/worker/worker_launcher.hpp"

namespace joulegate::generator {

struct PendingSuite {
  Draft draft;
  std::string fingerprint;
  std::string source;                          // once it is valid
  std::map<std::string, std::string> classes;  // of `source`, by name
  std::string problem;                         // the last reason for which something was taken out
  bool is_beyond_repair = false;               // it fails outside the generated tests
  std::vector<Repair> repairs;                 // gets the stored tests that are dropped
};

// All suites are compiled together, as a warm compiler costs a fifteenth of a cold one. Each test then runs
// in three orders, and in three JVMs with different surroundings. A suite with nothing left gets no source.
// A test that loses an assertion must run in all three again, so it goes as a whole unless that can be
// afforded.
void validate_suites(const std::vector<PendingSuite*>& suites, const TargetGroup& group,
                     WorkerLauncher& launcher, const std::function<bool()>& can_afford_mending);

}  // namespace joulegate::generator
