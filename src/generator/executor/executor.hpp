// Runs tests in the JVM, one JNI call for each statement.
#pragma once

#include <functional>

#include <atomic>
#include <chrono>

#include "generator/executor/invoker.hpp"
#include "generator/executor/observation.hpp"
#include "generator/executor/probes.hpp"
#include "generator/executor/shared_objects.hpp"
#include "generator/testcase/operations.hpp"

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
  // Each test runs within the fixture that `operations` has at the time.
  Executor(const Jvm& jvm, Watchdog& watchdog, Loader& loader, const Plan& plan, Beacon& beacon,
           const Operations& operations);

  // Fresh static state. Returns what keeps the class from loading, or nothing.
  std::string restart(const std::string& class_name, Mutants mutants);
  void restart() { restart(std::string(class_under_test_), mutants_); }
  // Around the turns of other searches in the same JVM.
  void pause();
  void resume();
  // After a run of another executor, whose classes have a loader of their own.
  void claim_thread() { loader_.claim_thread(); }
  // A call that may change an object in a static field, as it puts that back as it was.
  void allow_reset(const Operation* reset) { reset_ = reset; }
  int timeouts() const { return timeouts_; }
  // How often a guard stopped a test at each place, in a sample of the runs. A place is a record of a class,
  // a method and a line.
  const std::map<std::string, int>& refusals() const { return refusals_; }

  const Run& run(const Test& test, int fuel) override;
  const Run& audit(const Test& test, int fuel) override;
  Operands operands(const Goal& goal) override { return probes_.operands(goal); }
  std::vector<UnstubbedCall> unstubbed_calls() override { return invoker_.mocks().unstubbed_calls(); }
  void retire(int slot) override { probes_.retire(slot); }

  // Lets `drive` carry out statements in an order of its own, under the same guards but with no fixture. It
  // may keep that many values. `patience` is in CPU-seconds.
  Ending run_freely(int values, int fuel, float patience, const std::function<Ending(Invoker&)>& drive);

  // `mutant` is a mutant's slot.
  Observation observe(const Test& test, std::vector<Check> checks, int fuel, int mutant = no_mutant);
  // Gets a check at the test's end and its value, and may add further ones to the list.
  using Expansion = std::function<void(const Check&, const Value&, std::vector<Check>&)>;
  Observation explore(const Test& test, std::vector<Check>& checks, int fuel, const Expansion& expand,
                      int mutant = no_mutant);
  // The same in another locale and time zone, and with other words where Java leaves them open.
  Observation observe_elsewhere(const Test& test, const std::vector<Check>& checks, int fuel);
  // Leaves in `seen` what holds at other times and with other luck. It is unusable if the test then ends
  // otherwise.
  void keep_what_is_steady(const Test& test, const std::vector<Check>& checks, int fuel, Observation& seen,
                           Thoroughness thoroughness);
  // Whether the date or chance decides which branches it takes, or how it ends.
  bool has_unsteady_course(const Test& test, int fuel, Thoroughness thoroughness);

 private:
  struct ExceptionClass {
    jclass loaded;  // null after a restart: the entry stays, as the archive holds its number
    std::string name;
    bool is_expectable;
    bool is_accident;
  };

  static constexpr int observer_fuel = 100'000;

  // Of the last run: its ending, and the goals that it covered. How near it came to an equality tells whether
  // some other number between the extremes would meet it.
  std::vector<double> course(bool with_distances) const;
  static int clock_looks(int flags);
  void use_circumstances(const Circumstances& circumstances);
  bool run_aside(const Test& statements, std::vector<jvalue>& values);
  void note_field_read(const Operation& operation);
  void free_memory(jlong most_bytes);
  void begin(const Test& test, int fuel, int mutant);
  // Runs its next statement.
  bool step(const Test& test);
  void finish(const Test& test, int fuel);
  void classify(jthrowable exception);
  bool is_mishap(const Test& test) const;
  std::uint8_t output_of(const Statement& statement, jvalue value) const;
  Value check(const Test& test, const Check& wanted);
  void run_statements_with_checks(const Test& test, const std::vector<Check>& checks, Observation& seen);
  bool ask(const Operation& observer, jvalue& value);
  Value describe(const Type* type, jvalue value, int known_statements);

  const Jvm& jvm_;
  JNIEnv* env_;
  Watchdog& watchdog_;
  Loader& loader_;
  const Plan& plan_;
  Beacon& beacon_;
  const Fixture& fixture_;
  std::vector<jvalue> fixture_values_;
  Invoker invoker_;
  Probes probes_;
  SharedObjects shared_;
  jclass describer_;
  jclass surroundings_;
  jclass environment_;
  jclass object_class_;
  jmethodID used_memory_, use_other_, read_field_, describe_, intern_, class_name_, message_, is_done_;
  jfieldID own_message_;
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
  jobjectArray known_objects_ = nullptr;  // by statement, the fixture's first
  const Operation* reset_ = nullptr;
  int observers_flags_ = 0;
  std::map<std::string, int> refusals_;
};

}  // namespace joulegate::generator
