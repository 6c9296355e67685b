#include "generator/executor/stack_sampler.hpp"

#include <pthread.h>

#include <array>
#include <utility>

#include "bytecode/class_file.hpp"
#include "support/process.hpp"

namespace joulegate::generator {
namespace {

constexpr auto sampling_interval = std::chrono::milliseconds(2);
constexpr int most_frames = 48;

std::string consume(jvmtiEnv* tools, char* text) {
  std::string copy = text != nullptr ? text : "";
  tools->Deallocate(reinterpret_cast<unsigned char*>(text));
  return copy;
}

}  // namespace

StackSampler::StackSampler(const Jvm& jvm) : jvm_(jvm) {
  void* tools = nullptr;
  if (jvm.machine()->GetEnv(&tools, JVMTI_VERSION_1_1) != JNI_OK) return;
  tools_ = static_cast<jvmtiEnv*>(tools);
  jthread current = nullptr;
  tools_->GetCurrentThread(&current);
  watched_ = jvm.env()->NewGlobalRef(current);
  ::pthread_getcpuclockid(::pthread_self(), &clock_);
  thread_ = std::jthread([this](const std::stop_token& stop) { sample(stop); });
}

std::map<std::string, double> StackSampler::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(seconds_, {});
}

const std::string& StackSampler::name_of(JNIEnv* env, jmethodID method) {
  const auto [known, is_new] = names_.try_emplace(method);
  if (!is_new) return known->second;
  const LocalFrame frame(env, 2);
  jclass owner = nullptr;
  jobject loader = nullptr;
  char* signature = nullptr;
  char* name = nullptr;
  if (tools_->GetMethodDeclaringClass(method, &owner) != JVMTI_ERROR_NONE) return known->second;
  tools_->GetClassLoader(owner, &loader);
  tools_->GetClassSignature(owner, &signature, nullptr);
  tools_->GetMethodName(method, &name, nullptr, nullptr);
  const std::string type = consume(tools_, signature);
  const std::string member = consume(tools_, name);
  const bool is_others = loader == nullptr || type.size() < 3 || type.starts_with("Ljoulegate/") ||
                         type.starts_with("Ljava/") || type.find("$$Lambda") != std::string::npos;
  if (!is_others) known->second = bytecode::dotted(type.substr(1, type.size() - 2)) + "." + member;
  return known->second;
}

void StackSampler::sample(const std::stop_token& stop) {
  void* env = nullptr;
  jvm_.machine()->AttachCurrentThreadAsDaemon(&env, nullptr);
  for (double last = seconds_on(clock_); !stop.stop_requested();) {
    std::this_thread::sleep_for(sampling_interval);
    const double now = seconds_on(clock_);
    const double seconds = now - std::exchange(last, now);
    std::array<jvmtiFrameInfo, most_frames> frames{};
    jint count = 0;
    if (seconds > 0) tools_->GetStackTrace(watched_, 0, most_frames, frames.data(), &count);
    for (int depth = 0; depth < count; ++depth) {
      const std::string& name = name_of(static_cast<JNIEnv*>(env), frames[depth].method);
      if (name.empty()) continue;
      const std::scoped_lock lock(mutex_);
      seconds_[name] += seconds;
      break;
    }
  }
  jvm_.machine()->DetachCurrentThread();
}

}  // namespace joulegate::generator
