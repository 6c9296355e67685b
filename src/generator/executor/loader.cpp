#include "generator/executor/loader.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "generator/goals/environment_fields.hpp"
#include "generator/goals/mock_class.hpp"
#include "generator/goals/silent_logging.hpp"
#include "generator/goals/stand_in_class.hpp"
#include "support/text.hpp"

namespace joulegate::generator {

Loader::Loader(const Jvm& jvm, Watchdog& watchdog, bytecode::ClassPath& classes, const Plan& plan,
               const std::vector<fs::path>& class_path, std::string package, LastRewrite last_rewrite)
    : jvm_(jvm),
      watchdog_(watchdog),
      classes_(classes),
      plan_(plan),
      class_path_(join(class_path, "\n")),
      package_(std::move(package)),
      last_rewrite_(std::move(last_rewrite)),
      loader_class_(jvm.find_class("joulegate/probe/SubjectLoader")),
      find_(jvm.method(loader_class_, "find", "(Ljava/lang/String;Z)Ljava/lang/Class;")) {
  jvm.bind_native(loader_class_, "rewritten", "(JLjava/lang/String;)[B", reinterpret_cast<void*>(&rewritten));
  jvm.bind_native(loader_class_, "statement", "(JLjava/lang/String;ILjava/lang/String;)Ljava/lang/String;",
                  reinterpret_cast<void*>(&statement));
  jvm.env()->CallStaticVoidMethod(loader_class_, jvm.static_method(loader_class_, "silence", "()V"));
  jvm.clear_exception();
  reload(mutants_);
}

Loader::~Loader() { release(); }

void Loader::release() {
  JNIEnv* env = jvm_.env();
  for (const auto& [name, loaded] : loaded_) env->DeleteGlobalRef(loaded);
  loaded_.clear();
  if (loader_ == nullptr) return;
  env->CallVoidMethod(loader_, jvm_.method(loader_class_, "retire", "()V"));
  jvm_.clear_exception();
  env->DeleteGlobalRef(loader_);
}

void Loader::reload(Mutants mutants) {
  release();
  if (std::exchange(mutants_, mutants) != mutants) {
    for (const MethodPlan& method : plan_.methods) {
      if (method.is_target) bytes_.erase(method.owner->name);
    }
  }
  JNIEnv* env = jvm_.env();
  const LocalFrame frame(env, 4);
  jobject loader =
      env->NewObject(loader_class_, jvm_.method(loader_class_, "<init>", "(Ljava/lang/String;J)V"),
                     jvm_.new_string(class_path_), std::bit_cast<jlong>(this));
  if (jvm_.clear_exception()) throw JobError("the JVM cannot open the class path. Check its entries.");
  loader_ = env->NewGlobalRef(loader);
}

void Loader::claim_thread() {
  jvm_.env()->CallVoidMethod(loader_, jvm_.method(loader_class_, "claimThread", "()V"));
  jvm_.clear_exception();
}

const std::string* Loader::bytes_of(const std::string& name) {
  if (const auto known = bytes_.find(name); known != bytes_.end()) return &known->second;
  try {
    if (auto silent = silent_class(classes_, name))
      return &bytes_.emplace(name, std::move(*silent)).first->second;
    const bytecode::ClassFile* file = classes_.try_find(name);
    if (file == nullptr || classes_.is_in_jdk(name)) return nullptr;
    std::string bytes = rewrite_class(*file, plan_, classes_, mutants_);
    return &bytes_.emplace(name, last_rewrite_ ? last_rewrite_(bytes) : std::move(bytes)).first->second;
  } catch (const JobError&) {
    return nullptr;
  }
}

jbyteArray Loader::rewritten(JNIEnv* env, jclass /*owner*/, jlong self, jstring name) {
  Loader& loader = *std::bit_cast<Loader*>(self);
  // The class path is for one thread, and only a static initializer can have started another.
  if (env != loader.jvm_.env()) return nullptr;
  loader.watchdog_.note_progress();
  const std::string* bytes = loader.bytes_of(bytecode::slashed(loader.jvm_.text_of(name)));
  return bytes != nullptr ? new_byte_array(env, *bytes) : nullptr;
}

jstring Loader::statement(JNIEnv* env, jclass /*owner*/, jlong self, jstring class_name, jint first,
                          jstring initialized) {
  Loader& loader = *std::bit_cast<Loader*>(self);
  const Jvm& jvm = loader.jvm_;
  if (env != jvm.env()) return nullptr;
  loader.watchdog_.note_progress();
  const auto [entry, is_new] = loader.statements_.try_emplace({jvm.text_of(class_name), first});
  if (is_new) {
    const std::vector<std::string> names = split(jvm.text_of(initialized), '\n');
    entry->second =
        describe_statement(loader.classes_, entry->first.first, first, {names.begin(), names.end()});
  }
  return jvm.new_string(entry->second);
}

jclass Loader::load(const std::string& binary_name) {
  const auto [entry, is_new] = loaded_.try_emplace(binary_name);
  if (!is_new) return entry->second;
  JNIEnv* env = jvm_.env();
  const LocalFrame frame(env, 4);
  jobject found = env->CallObjectMethod(loader_, find_, jvm_.new_string(binary_name), JNI_FALSE);
  if (!jvm_.clear_exception()) entry->second = static_cast<jclass>(env->NewGlobalRef(found));
  return entry->second;
}

jclass Loader::find(const Type* type) {
  if (!type->is_primitive())
    return load(bytecode::dotted(type->is_array() ? type->erased->signature : type->name));
  const auto [entry, is_new] = loaded_.try_emplace("primitive " + type->name);
  jclass& found = entry->second;
  if (!is_new) return found;
  JNIEnv* env = jvm_.env();
  const LocalFrame frame(env, 4);
  jclass wrapper = load(bytecode::dotted(wrapper_class(type->sort())));
  jobject literal =
      env->GetStaticObjectField(wrapper, jvm_.static_field(wrapper, "TYPE", "Ljava/lang/Class;"));
  return found = static_cast<jclass>(env->NewGlobalRef(literal));
}

jclass Loader::stand_in(const Operation& operation) {
  const std::string name =
      fmt::format("{}{}JoulegateStandIn{}", package_, package_.empty() ? "" : "/", operation.id);
  if (!bytes_.contains(name)) bytes_[name] = stand_in_class(operation, name);
  return load(bytecode::dotted(name));
}

jclass Loader::mock(const Type* type) try {
  const std::string name =
      fmt::format("{}{}JoulegateStandInFor{}", package_, package_.empty() ? "" : "/", type->erased->id);
  const bytecode::ClassFile* mocked = classes_.try_find(type->name);
  if (mocked == nullptr) return nullptr;
  if (!bytes_.contains(name)) bytes_.emplace(name, mock_class(classes_, *mocked, name));
  return load(bytecode::dotted(name));
} catch (const JobError&) {
  return nullptr;
}

std::string Loader::initialize(const std::string& class_name) {
  JNIEnv* env = jvm_.env();
  const LocalFrame frame(env, 8);
  env->CallObjectMethod(loader_, find_, jvm_.new_string(bytecode::dotted(class_name)), JNI_TRUE);
  jthrowable problem = env->ExceptionOccurred();
  if (!jvm_.clear_exception()) return {};
  jmethodID describe =
      jvm_.static_method(loader_class_, "describe", "(Ljava/lang/Throwable;)Ljava/lang/String;");
  jobject text = env->CallStaticObjectMethod(loader_class_, describe, problem);
  return jvm_.clear_exception() ? "an error" : jvm_.text_of(text);
}

}  // namespace joulegate::generator
