// A compiled class, rewritten and loaded into a JVM inside the test's own process.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/executor/surroundings.hpp"
#include "jvm/embedded.hpp"
#include "subject.hpp"

namespace joulegate::generator {

// A process can start only one JVM.
inline const Jvm& process_jvm() {
  struct Started {
    Started() { arrange_surroundings(jvm, false); }

    TempDir folder;
    Jvm jvm{jvm::find_jdk(), {jvm::extract_jar("joulegate-probe", folder.path())}, {"-Xmx320m"}};
  };
  static const Started started;
  return started.jvm;
}

struct RunningSubject : Subject {
  explicit RunningSubject(const std::string& source, Mutants mutants = Mutants::OfBranches)
      : Subject(source) {
    if (const std::string problem = executor.restart("p/Subject", mutants); !problem.empty())
      throw std::runtime_error(problem);
  }

  const Run& run(const std::string& body) { return executor.run(read(body).test, fuel); }

  static constexpr int fuel = 100'000;
  Beacon beacon{};
  Watchdog watchdog{process_jvm()};
  Loader loader{process_jvm(), watchdog, classes, plan, {folder.path()}, "p"};
  Executor executor{process_jvm(), watchdog, loader, plan, beacon, operations};
};

}  // namespace joulegate::generator
