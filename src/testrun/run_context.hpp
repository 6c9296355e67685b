// What all the steps of one measurement share: the JDK, the meter, the clock, scratch files and warnings.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "energy/meter.hpp"
#include "model/measurement.hpp"
#include "model/progress.hpp"
#include "testrun/allowance.hpp"
#include "work/library_classes.hpp"

namespace joulegate::testrun {

using Clock = std::chrono::steady_clock;

constexpr double least_joules = 1e-6;  // a ratio needs positive figures

class RunContext {
 public:
  RunContext(const MeasureRequest& request, energy::Meter& chosen_meter, Progress progress);

  const Jdk jdk;
  const MeasureSettings settings;
  const fs::path sandbox_launcher;
  const double slowdown_of_a_hang;  // against the base; it leaves room for any increase that the limits allow
  energy::Meter& meter;
  std::optional<Allowance> allowance;  // while [measure] budget applies

  // What runs from now on has the timeout, less the time that counts as spent.
  void restart_clock(Clock::duration spent = {}) { deadline_ = Clock::now() + settings.timeout - spent; }
  Clock::time_point deadline() const { return deadline_; }
  // What was spent on a run that is thrown away does not count.
  void postpone_deadline(Clock::duration by) { deadline_ += by; }
  // By the timeout, or by the allowance.
  bool is_out_of_time() { return Clock::now() >= deadline_ || (allowance && allowance->is_spent()); }
  // Which of the two it was, as a clause.
  std::string why_out_of_time() const;
  std::chrono::milliseconds time_left() const;
  // A test that takes longer hangs. It is a part of the timeout, so that the others still get their turn.
  std::chrono::milliseconds longest_test() const { return settings.timeout / 4; }

  // The same for what took `on_base` on the base.
  std::chrono::milliseconds longest_after(std::chrono::milliseconds on_base) const;

  // An embedded jar, as a file.
  const fs::path& jar(const std::string& name);
  // The first call may have to rewrite the JDK.
  const CountedJdk& counted_jdk();
  const fs::path& counted_jdk_folder() const { return caches_.counted_jdk; }
  work::LibraryClasses& library_classes();

  // A path that is not taken yet, and is removed with the context.
  fs::path new_path(const std::string& name);
  // The same in the folder through which a JVM gets its plans and returns its coverage.
  fs::path new_exchange_path(const std::string& name);
  fs::path exchange_folder() const { return scratch_.path() / "exchange"; }
  const fs::path& folder() const { return scratch_.path(); }

  void tell(const std::string& step) const;
  // Keeps one of each.
  void warn(const std::string& sentence);
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  Clock::time_point deadline_;
  Progress progress_;
  TempDir scratch_;
  CountingCaches caches_;
  std::optional<CountedJdk> counted_jdk_;
  std::optional<work::LibraryClasses> library_classes_;
  int paths_ = 0;
  std::map<std::string, fs::path> jars_;
  std::vector<std::string> warnings_;
};

}  // namespace joulegate::testrun
