// The base or head inside a worker whose JDK has counters. It runs patterns, and counts the work of each
// step.
#pragma once

#include "generator/costs/locations.hpp"
#include "generator/costs/pattern.hpp"
#include "generator/executor/executor.hpp"

namespace joulegate::generator {

struct StepCost {
  double units = 0;
  double seconds = 0;
  int visits = 0;  // of locations in changed methods
  int mock_calls = 0;
};

struct Trial {
  Ending ending = Ending::Unusable;
  std::vector<StepCost> steps;  // those that returned
  std::vector<int> locations;
  std::vector<std::int64_t> digests;        // of the values at the end
  std::vector<std::int64_t> result_fields;  // likewise, for what calls of changed code return: see Costs.java
  std::vector<MockCall> mock_calls;

  bool has_not_ended() const { return ending == Ending::OutOfFuel || ending == Ending::TimedOut; }
  bool has_returned() const { return ending == Ending::Returned; }
};

struct TrialOrder {
  int size = 0;
  bool is_long = false;  // it gets more fuel
  bool wants_outcome = false;
  int rounds = 1;  // of the last step
};

class CountedSide {
 public:
  CountedSide(const Jvm& jvm, Watchdog& watchdog, Beacon& beacon, bytecode::ClassPath& classes,
              const std::vector<fs::path>& class_path, const Operations& operations, Locations& locations);

  Executor& executor() { return executor_; }
  bytecode::ClassPath& classes() const { return loader_.classes(); }
  Trial run(const Pattern& pattern, const std::vector<PatternStep>& steps, const TrialOrder& order);

 private:
  class Running;

  std::string with_counters(const std::string& bytes) const;
  StepCost read_counters() const;
  std::vector<int> read_locations() const;

  const Jvm& jvm_;
  JNIEnv* env_;
  Locations& locations_;
  const Plan no_plan_;
  Loader loader_;
  Executor executor_;
  jclass counters_;
  jclass costs_;
  jfieldID bytecodes_, system_calls_, visits_;
  jintArray counts_;
  jmethodID allocated_bytes_, digest_, digest_of_fields_;
  jobject changed_classes_;
};

}  // namespace joulegate::generator
