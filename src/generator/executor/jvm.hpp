// The project's own JVM, loaded into this process. It lives until the process ends.
#pragma once

#include <jni.h>

#include <string>
#include <vector>

#include "model/jdk.hpp"

namespace joulegate::generator {

class Jvm {
 public:
  // The calling thread becomes the JVM's main thread. Throws JobError.
  Jvm(const Jdk& jdk, const std::vector<fs::path>& class_path, const std::vector<std::string>& extra_options);

  JavaVM* machine() const { return machine_; }
  JNIEnv* env() const { return env_; }

  // For joulegate's own Java classes and the JDK's. These throw JobError if there is no such thing.
  jclass find_class(const char* name) const;
  jmethodID method(jclass owner, const char* name, const char* descriptor) const;
  jmethodID static_method(jclass owner, const char* name, const char* descriptor) const;
  jfieldID static_field(jclass owner, const char* name, const char* descriptor) const;
  // Does nothing if the class has no such native method.
  void bind_native(jclass owner, std::string name, std::string descriptor, void* function) const;

  // Between UTF-8 and Java's strings. Null gives "".
  jstring new_string(const std::string& text) const;
  std::string text_of(jobject string) const;
  std::u16string characters_of(jobject string) const;
  // Clears a pending exception and says whether there was one.
  bool clear_exception() const;

 private:
  JavaVM* machine_ = nullptr;
  JNIEnv* env_ = nullptr;
};

// Null, with an exception pending, if there is no room.
jbyteArray new_byte_array(JNIEnv* env, std::string_view bytes);
std::string bytes_in(JNIEnv* env, jbyteArray array);

// Frees the local references that were made while it lived.
class LocalFrame {
 public:
  LocalFrame(JNIEnv* env, int capacity) : env_(env) { env->PushLocalFrame(capacity); }
  ~LocalFrame() { env_->PopLocalFrame(nullptr); }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

 private:
  JNIEnv* env_;
};

}  // namespace joulegate::generator
