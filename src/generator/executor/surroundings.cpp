#include "generator/executor/surroundings.hpp"

#include <atomic>

#include "generator/executor/circumstances.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::generator {
namespace {

using namespace std::chrono;

// In seconds.
struct ClockSetting {
  std::atomic<std::int64_t> shift;
  std::atomic<std::int64_t> step;  // for each look
  std::atomic<int> looks;
  std::atomic<std::int64_t> delay;  // of nanoTime, which never goes back
};

// A process has one JVM, whose native methods take no context.
ClockSetting& clock_setting() {
  static ClockSetting setting;
  return setting;
}

seconds next_shift() {
  ClockSetting& setting = clock_setting();
  ++setting.looks;
  return seconds(setting.shift.fetch_add(setting.step));
}

jlong JNICALL shifted_milliseconds(JNIEnv* /*env*/, jclass /*owner*/) {
  return (floor<milliseconds>(system_clock::now().time_since_epoch()) + next_shift()).count();
}

jlong JNICALL delayed_nanoseconds(JNIEnv* /*env*/, jclass /*owner*/) {
  ClockSetting& setting = clock_setting();
  return nanoseconds(steady_clock::now().time_since_epoch() + seconds(setting.delay.fetch_add(setting.step)))
      .count();
}

// As the JDK's own: the nanoseconds since `offset` seconds, or -1 if that is too far away.
jlong JNICALL shifted_adjustment(JNIEnv* /*env*/, jclass /*owner*/, jlong offset) {
  const nanoseconds now = system_clock::now().time_since_epoch();
  const seconds apart = floor<seconds>(now) + next_shift() - seconds(offset);
  return std::abs(apart.count()) >= jlong{1} << 32 ? -1 : (apart + now % seconds(1)).count();
}

// Every way to end the JVM from Java passes here, also one by reflection, which no guard sees.
void JNICALL refuse_to_halt(JNIEnv* env, jclass /*owner*/) {
  sandbox::note_forbidden_attempt();
  if (jclass error = env->FindClass("java/lang/InternalError"))
    env->ThrowNew(error, "a test must not end the JVM");
}

// Older JDKs lack some of these.
void replace_native(const Jvm& jvm, const char* owner, const char* name, const char* descriptor,
                    void* function) {
  jclass type = jvm.env()->FindClass(owner);
  if (!jvm.clear_exception()) jvm.bind_native(type, name, descriptor, function);
}

void fix_iteration_order(const Jvm& jvm, bool is_reversed) {
  JNIEnv* env = jvm.env();
  jclass type = env->FindClass("java/util/ImmutableCollections");
  if (jvm.clear_exception()) return;
  jfieldID salt = env->GetStaticFieldID(type, "SALT32L", "J");
  if (jvm.clear_exception()) return;
  jfieldID direction = env->GetStaticFieldID(type, "REVERSE", "Z");
  if (jvm.clear_exception()) return;
  env->SetStaticLongField(type, salt, is_reversed ? 0xffffffff : 0);
  env->SetStaticBooleanField(type, direction, is_reversed ? JNI_TRUE : JNI_FALSE);
}

}  // namespace

void arrange_surroundings(const Jvm& jvm, bool reverses_order) {
  const LocalFrame frame(jvm.env(), 8);
  restore_surroundings(jvm);  // the first call notes them
  fix_iteration_order(jvm, reverses_order);
  // The first file channel loads a library that asks the kernel which kinds of socket there are. That must
  // not count against the class whose logger happens to open one.
  jvm.env()->FindClass("sun/nio/ch/IOUtil");
  jvm.clear_exception();
  replace_native(jvm, "java/lang/System", "currentTimeMillis", "()J",
                 reinterpret_cast<void*>(&shifted_milliseconds));
  replace_native(jvm, "java/lang/System", "nanoTime", "()J", reinterpret_cast<void*>(&delayed_nanoseconds));
  replace_native(jvm, "java/lang/Shutdown", "beforeHalt", "()V", reinterpret_cast<void*>(&refuse_to_halt));
  replace_native(jvm, "jdk/internal/misc/VM", "getNanoTimeAdjustment", "(J)J",
                 reinterpret_cast<void*>(&shifted_adjustment));
}

void shift_clock(seconds ahead, bool is_slow) {
  ClockSetting& setting = clock_setting();
  setting.shift = ahead.count();
  setting.step = is_slow ? slow_step.count() : 0;
}

int take_clock_looks() { return clock_setting().looks.exchange(0); }

void restore_surroundings(const Jvm& jvm) {
  jclass type = jvm.find_class("joulegate/probe/Surroundings");
  jvm.env()->CallStaticVoidMethod(type, jvm.static_method(type, "restore", "()V"));
  jvm.clear_exception();
}

}  // namespace joulegate::generator
