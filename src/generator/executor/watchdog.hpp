// Stops a test that fuel does not: one that is blocked, or busy inside the JDK.
#pragma once

#include <jvmti.h>

#include <atomic>
#include <ctime>
#include <mutex>
#include <thread>

#include "generator/executor/jvm.hpp"

namespace joulegate::generator {

// The process ends with this code if a test cannot be stopped.
inline constexpr int stuck_exit_code = 70;

// Watches the thread that creates it.
class Watchdog {
 public:
  explicit Watchdog(const Jvm& jvm);

  // `patience` is in CPU-seconds.
  void start(float patience) {
    patience_.store(patience, std::memory_order_relaxed);
    running_.store(++serial_, std::memory_order_release);
  }
  // Loading a class is slow, and no sign of a runaway.
  void note_progress() { progress_.fetch_add(1, std::memory_order_relaxed); }
  void collect_garbage() const {
    if (tools_ != nullptr) tools_->ForceGarbageCollection();
  }
  // Whether the watchdog has stepped in since start().
  bool finish() { return running_.exchange(0) != serial_ && recover(); }

 private:
  void watch(const std::stop_token& stop);
  void escalate(JNIEnv* env, int step);
  bool is_blocked() const;
  bool is_initializing(JNIEnv* env) const;
  bool recover();

  const Jvm& jvm_;
  jvmtiEnv* tools_ = nullptr;
  jclass guard_;
  jfieldID fuel_;
  jclass thread_class_;
  jobject watched_ = nullptr;
  clockid_t clock_{};
  std::uint64_t serial_ = 0;
  std::atomic<std::uint64_t> running_ = 0;  // a serial; 0 between tests; `caught` once it has stepped in
  std::atomic<std::uint64_t> progress_ = 0;
  std::atomic<float> patience_ = 1;
  std::mutex acting_;
  std::jthread thread_;
};

}  // namespace joulegate::generator
