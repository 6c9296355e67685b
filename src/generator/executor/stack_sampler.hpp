// Finds out which methods of the code under test a thread spends its CPU time in.
#pragma once

#include <jvmti.h>

#include <ctime>
#include <map>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "generator/executor/jvm.hpp"

namespace joulegate::generator {

// Samples the thread that creates it.
class StackSampler {
 public:
  explicit StackSampler(const Jvm& jvm);

  // CPU-seconds since the last call, by "a.b.Foo.total". Time in the JDK or in a probe counts for the method
  // that called it.
  std::map<std::string, double> take();

 private:
  void sample(const std::stop_token& stop);
  // Empty unless it is of the code under test.
  const std::string& name_of(JNIEnv* env, jmethodID method);

  const Jvm& jvm_;
  jvmtiEnv* tools_ = nullptr;
  jobject watched_ = nullptr;
  clockid_t clock_{};
  std::unordered_map<jmethodID, std::string> names_;
  std::mutex mutex_;
  std::map<std::string, double> seconds_;
  std::jthread thread_;
};

}  // namespace joulegate::generator
