#include "generator/executor/watchdog.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>

#include "support/process.hpp"

namespace joulegate::generator {
namespace {

constexpr std::uint64_t caught = ~std::uint64_t{0};
constexpr int ticks_per_second = 100;
constexpr auto tick = std::chrono::milliseconds(1000 / ticks_per_second);
constexpr int ticks_blocked = 6;  // unless the patience is more than a second, as for an initializer
constexpr int ticks_until_exit = 3 * ticks_per_second;
constexpr int ticks_between_stops = 20;
constexpr float patience_with_initializers = 2;

}  // namespace

Watchdog::Watchdog(const Jvm& jvm)
    : jvm_(jvm),
      guard_(jvm.find_class("joulegate/probe/Guard")),
      fuel_(jvm.static_field(guard_, "fuel", "I")),
      thread_class_(jvm.find_class("java/lang/Thread")) {
  void* tools = nullptr;
  if (jvm.machine()->GetEnv(&tools, JVMTI_VERSION_1_0) == JNI_OK) tools_ = static_cast<jvmtiEnv*>(tools);
  jvmtiCapabilities capabilities{};
  capabilities.can_signal_thread = 1;
  if (tools_ != nullptr) tools_->AddCapabilities(&capabilities);
  JNIEnv* env = jvm.env();
  jobject current = env->CallStaticObjectMethod(
      thread_class_, jvm.static_method(thread_class_, "currentThread", "()Ljava/lang/Thread;"));
  jvm.clear_exception();
  watched_ = env->NewGlobalRef(current);
  ::pthread_getcpuclockid(::pthread_self(), &clock_);
  thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

bool Watchdog::is_blocked() const {
  jint state = 0;
  if (tools_ != nullptr) tools_->GetThreadState(watched_, &state);
  return (state & (JVMTI_THREAD_STATE_WAITING | JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER)) != 0;
}

// Only a static initializer or a table that is computed on first use gets this much fuel.
bool Watchdog::is_initializing(JNIEnv* env) const {
  constexpr jint initializers_fuel = 50'000'000;
  return env->GetStaticIntField(guard_, fuel_) > initializers_fuel;
}

void Watchdog::watch(const std::stop_token& stop) {
  void* env = nullptr;
  jvm_.machine()->AttachCurrentThreadAsDaemon(&env, nullptr);
  std::uint64_t seen = 0;
  std::uint64_t seen_progress = 0;
  double cpu_at_start = 0;
  int blocked = 0;
  int waited = 0;
  int step = 0;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(tick);
    const std::scoped_lock lock(acting_);
    std::uint64_t running = running_.load();
    if (running == caught) {
      escalate(static_cast<JNIEnv*>(env), ++step);
    } else if (running == 0 || running != seen || progress_ != seen_progress) {
      seen = running;
      seen_progress = progress_;
      cpu_at_start = seconds_on(clock_);
      blocked = waited = 0;
    } else {
      blocked = is_blocked() ? blocked + 1 : 0;
      // A thread that waits in native code looks as if it runs.
      const int ticks_allowed =
          patience_ > 1 ? static_cast<int>(patience_ * ticks_per_second) : ticks_blocked;
      const float patience = is_initializing(static_cast<JNIEnv*>(env))
                                 ? std::max<float>(patience_, patience_with_initializers)
                                 : patience_.load();
      const bool is_overdue = blocked >= ticks_allowed || ++waited >= ticks_allowed + ticks_until_exit ||
                              seconds_on(clock_) - cpu_at_start > patience;
      if (is_overdue && running_.compare_exchange_strong(running, caught))
        escalate(static_cast<JNIEnv*>(env), step = 0);
    }
  }
  jvm_.machine()->DetachCurrentThread();
}

void Watchdog::escalate(JNIEnv* env, int step) {
  if (step >= ticks_until_exit) ::_exit(stuck_exit_code);
  env->SetStaticIntField(guard_, fuel_, -1);
  if (tools_ == nullptr) return;
  if (step == 0) tools_->InterruptThread(watched_);
  if (step % ticks_between_stops == 1) {
    jobject error = env->GetStaticObjectField(
        guard_, env->GetStaticFieldID(guard_, "STOP", "Ljoulegate/probe/Guard$Stop;"));
    tools_->StopThread(watched_, error);
    env->DeleteLocalRef(error);
  }
}

// The interrupt and the error may both still be on their way, and a call into Java takes delivery of them.
bool Watchdog::recover() {
  const std::scoped_lock lock(acting_);
  JNIEnv* env = jvm_.env();
  for (int attempt = 0; attempt < 3; ++attempt) {
    env->ExceptionClear();
    jmethodID interrupted = env->GetStaticMethodID(thread_class_, "interrupted", "()Z");
    if (interrupted != nullptr) env->CallStaticBooleanMethod(thread_class_, interrupted);
  }
  env->ExceptionClear();
  return true;
}

}  // namespace joulegate::generator
