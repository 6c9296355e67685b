// The rewritten classes of one search inside the JVM.
#pragma once

#include <functional>

#include "generator/executor/watchdog.hpp"
#include "generator/goals/rewriter.hpp"
#include "generator/testcase/test.hpp"

namespace joulegate::generator {

class Loader {
 public:
  // Gets each class of the class path with its guards, and returns what is to be loaded.
  using LastRewrite = std::function<std::string(const std::string&)>;

  Loader(const Jvm& jvm, Watchdog& watchdog, bytecode::ClassPath& classes, const Plan& plan,
         const std::vector<fs::path>& class_path, std::string package, LastRewrite last_rewrite = {});
  ~Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  bytecode::ClassPath& classes() const { return classes_; }
  // Starts again with fresh static state. Every class found so far becomes invalid.
  void reload(Mutants mutants);
  // Makes it the thread's context class loader again.
  void claim_thread();
  // Null, with the exception cleared, if the class cannot be loaded.
  jclass find(const Type* type);
  jclass stand_in(const Operation& operation);
  jclass mock(const Type* type);
  // Loads, verifies and initializes a class. Returns what went wrong, or nothing.
  std::string initialize(const std::string& class_name);

 private:
  static jbyteArray JNICALL rewritten(JNIEnv* env, jclass owner, jlong self, jstring name);
  static jstring JNICALL statement(JNIEnv* env, jclass owner, jlong self, jstring class_name, jint first,
                                   jstring initialized);
  const std::string* bytes_of(const std::string& name);
  jclass load(const std::string& binary_name);
  void release();

  const Jvm& jvm_;
  Watchdog& watchdog_;
  bytecode::ClassPath& classes_;
  const Plan& plan_;
  std::string class_path_;
  std::string package_;
  LastRewrite last_rewrite_;
  jclass loader_class_;
  jmethodID find_;
  jobject loader_ = nullptr;
  Mutants mutants_ = Mutants::OfBranches;
  std::unordered_map<std::string, std::string> bytes_;
  std::unordered_map<std::string, jclass> loaded_;
  std::map<std::pair<std::string, int>, std::string> statements_;  // of static initializers, as described
};

}  // namespace joulegate::generator
