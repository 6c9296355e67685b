#include "generator/executor/jvm.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "jvm/jdk.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The optimising compiler costs more than it saves in a run of seconds, and so does a parallel collector.
constexpr std::string_view common_options =
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism -Xshare:auto -Xrs "
    "-XX:+DisableExplicitGC -XX:+SuppressFatalErrorMessage -Djava.awt.headless=true "
    // Moving the archive of the JDK's classes to a random address would slow each start.
    "-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 "
    // Compiled code would read the true clock.
    "-XX:DisableIntrinsic=_currentTimeMillis,_nanoTime";

template <typename Handle>
Handle required(const Jvm& jvm, Handle handle, const char* name) {
  if (jvm.clear_exception() || handle == nullptr) {
    throw JobError(fmt::format("the JVM lacks {}. Use a complete JDK, version 8 or later.", name));
  }
  return handle;
}

}  // namespace

Jvm::Jvm(const Jdk& jdk, const std::vector<fs::path>& class_path,
         const std::vector<std::string>& extra_options) {
  const fs::path library = jvm::find_libjvm(jdk);
  void* handle = ::dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* create = handle != nullptr ? ::dlsym(handle, "JNI_CreateJavaVM") : nullptr;
  if (create == nullptr) {
    throw JobError(fmt::format("cannot load the JVM: {}. Use a JDK built for this machine.", ::dlerror()));
  }

  std::vector<std::string> words = split(common_options, ' ');
  words.push_back("-Djava.class.path=" + join(class_path, ":"));
  if (jdk.version >=
      25) {  // with this intrinsic, C1 code leaves every caught bounds error to the interpreter
    words.emplace_back("-XX:DisableIntrinsic=_Preconditions_checkIndex");
  }
  words.insert(words.end(), extra_options.begin(), extra_options.end());
  std::vector<JavaVMOption> options;
  options.reserve(words.size());
  for (std::string& word : words) options.push_back({word.data(), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_1_8, static_cast<jint>(options.size()), options.data(), JNI_TRUE};
  void* env = nullptr;
  if (reinterpret_cast<decltype(&JNI_CreateJavaVM)>(create)(&machine_, &env, &arguments) != JNI_OK) {
    throw JobError(fmt::format("the JVM of {} does not start. Check that its `java -version` works.",
                               jdk.home.string()));
  }
  env_ = static_cast<JNIEnv*>(env);
}

jclass Jvm::find_class(const char* name) const {
  const LocalFrame frame(env_, 2);
  return static_cast<jclass>(env_->NewGlobalRef(required(*this, env_->FindClass(name), name)));
}

jmethodID Jvm::method(jclass owner, const char* name, const char* descriptor) const {
  return required(*this, env_->GetMethodID(owner, name, descriptor), name);
}

jmethodID Jvm::static_method(jclass owner, const char* name, const char* descriptor) const {
  return required(*this, env_->GetStaticMethodID(owner, name, descriptor), name);
}

jfieldID Jvm::static_field(jclass owner, const char* name, const char* descriptor) const {
  return required(*this, env_->GetStaticFieldID(owner, name, descriptor), name);
}

void Jvm::bind_native(jclass owner, std::string name, std::string descriptor, void* function) const {
  const JNINativeMethod method{name.data(), descriptor.data(), function};
  env_->RegisterNatives(owner, &method, 1);
  clear_exception();
}

jstring Jvm::new_string(const std::string& text) const { return env_->NewStringUTF(text.c_str()); }

std::string Jvm::text_of(jobject string) const {
  if (string == nullptr) return {};
  auto* const source = static_cast<jstring>(string);
  std::string text(env_->GetStringUTFLength(source), '\0');
  env_->GetStringUTFRegion(source, 0, env_->GetStringLength(source), text.data());
  return text;
}

std::u16string Jvm::characters_of(jobject string) const {
  if (string == nullptr) return {};
  auto* const source = static_cast<jstring>(string);
  std::u16string text(env_->GetStringLength(source), u'\0');
  env_->GetStringRegion(source, 0, static_cast<jsize>(text.size()), reinterpret_cast<jchar*>(text.data()));
  return text;
}

jbyteArray new_byte_array(JNIEnv* env, std::string_view bytes) {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = env->NewByteArray(size);
  if (array != nullptr) env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  return array;
}

std::string bytes_in(JNIEnv* env, jbyteArray array) {
  std::string bytes(env->GetArrayLength(array), '\0');
  env->GetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()), reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

bool Jvm::clear_exception() const {
  if (env_->ExceptionCheck() == JNI_FALSE) return false;
  env_->ExceptionClear();
  return true;
}

}  // namespace joulegate::generator
