// Runs tests in the JVM, one JNI call for each statement.
#pragma once

#include <atomic>
#include <chrono>

#include "generator/executor/invoker.hpp"
#include "generator/executor/observation.hpp"
#include "generator/executor/probes.hpp"
#include "generator/executor/shared_objects.hpp"

namespace joulegate::generator {

// Shared with the parent process, which reads it after a crash.
struct Beacon {
  std::atomic<std::uint64_t> operation;  // the stable hash of the running operation's key, or 0
  std::atomic<std::uint64_t> pulse;      // grows while the worker makes progress
};

inline constexpr int no_mutant = -1;
inline constexpr std::string_view initializer_leads_outside =
    "its static initializer may use a file, a socket or a process, here or in another environment";

class Executor : public Runner {
 public:
  Executor(const Jvm& jvm, Watchdog& watchdog, Loader& loader, const Plan& plan, Beacon& beacon);

  // Fresh static state. Returns what keeps the class from loading, or nothing.
  std::string restart(const std::string& class_name, Mutants mutants);
  void restart() { restart(std::string(class_under_test_), mutants_); }
  // Around the turns of other searches in the same JVM.
  void pause();
  void resume();
  int timeouts() const { return timeouts_; }

  const Run& run(const Test& test, int fuel) override;
  const Run& audit(const Test& test, int fuel) override;
  Operands operands(const Goal& goal) override { return probes_.operands(goal); }
  void retire(int slot) override { probes_.retire(slot); }

  // `mutant` is a mutant's slot.
  Observation observe(const Test& test, const std::vector<Check>& checks, int fuel, int mutant = no_mutant);
  // The same in another locale and time zone, and with other words where Java leaves them open.
  Observation observe_elsewhere(const Test& test, const std::vector<Check>& checks, int fuel);
  // Whether it reads the clock, and takes another branch or ends in another way if that is shifted.
  bool depends_on_date(const Test& test, int fuel, const std::vector<std::chrono::seconds>& shifts);

 private:
  struct ExceptionClass {
    jclass loaded;  // null after a restart: the entry stays, as the archive holds its number
    std::string name;
    bool is_expectable;
    bool is_accident;
  };

  // Of the last run: its ending, and the goals that it covered.
  std::vector<int> course() const;
  void note_field_read(const Operation& operation);
  void free_memory(jlong most_bytes);
  void begin(const Test& test, int fuel, int mutant);
  // Runs its next statement.
  bool step(const Test& test);
  void finish(int fuel);
  void classify(jthrowable exception);
  std::uint8_t output_of(const Statement& statement, jvalue value) const;
  Value check(const Test& test, const Check& wanted);
  Value describe(const Type* type, jvalue value);

  const Jvm& jvm_;
  JNIEnv* env_;
  Watchdog& watchdog_;
  Loader& loader_;
  const Plan& plan_;
  Beacon& beacon_;
  Invoker invoker_;
  Probes probes_;
  SharedObjects shared_;
  jclass describer_;
  jclass surroundings_;
  jclass environment_;
  jmethodID used_memory_, use_other_, read_field_, describe_, intern_, class_name_, message_;
  std::vector<jclass> unexpectable_;
  std::vector<ExceptionClass> exception_classes_;
  std::vector<std::uint64_t> key_hashes_;  // by operation
  std::string class_under_test_;
  Mutants mutants_ = Mutants::OfBranches;
  Run run_;
  std::vector<jvalue> values_;
  std::vector<int> touched_counts_;
  jthrowable thrown_ = nullptr;
  std::uint64_t runs_ = 0;
  int timeouts_ = 0;
  bool was_observer_stopped_ = false;
};

}  // namespace joulegate::generator
