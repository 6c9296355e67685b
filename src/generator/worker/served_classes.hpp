// The generator's side of Classes.java: it gives the compiler and the suites the classes of the class path.
#pragma once

#include <mutex>

#include "generator/worker/class_job.hpp"

namespace joulegate::generator {

class ServedClasses {
 public:
  explicit ServedClasses(const Workplace& place);

  // For Classes.java, which keeps it as long as the JVM lives.
  jlong address() const { return std::bit_cast<jlong>(this); }

 private:
  using Bytes = std::optional<std::string>;
  using Answer = Bytes (ServedClasses::*)(const std::string&) const;

  template <Answer answer>
  static jbyteArray JNICALL serve(JNIEnv* env, jclass owner, jlong address, jbyteArray question);

  // Each takes an internal name. A list has one item a line.
  Bytes names_in(const std::string& package) const;
  Bytes entries_with(const std::string& folder) const;
  Bytes for_compiling(const std::string& name) const;
  Bytes for_running(const std::string& name) const;
  // Takes the bytes of a class.
  Bytes rewritten(const std::string& original) const;

  Bytes read(const std::string& name, int release) const;

  const Workplace& place_;
  std::vector<const bytecode::ClassSource*> sources_;     // without the JDK
  std::set<const bytecode::ClassSource*> multi_release_;  // those that may be
  mutable std::mutex mutex_;                              // any thread of the JVM may load a class
};

}  // namespace joulegate::generator
