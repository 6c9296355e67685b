#include "generator/worker/validation_job.hpp"

#include <fmt/core.h>

#include <utility>

#include "generator/executor/surroundings.hpp"
#include "generator/goals/silent_logging.hpp"
#include "generator/goals/validated_class.hpp"
#include "jvm/records.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::generator {
namespace {

constexpr float test_patience = 3;

std::string bytes_of(JNIEnv* env, jbyteArray array) {
  std::string bytes(env->GetArrayLength(array), '\0');
  env->GetByteArrayRegion(array, 0, static_cast<jsize>(bytes.size()), reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

// The JVM's other threads must not use the class path.
const Workplace* workplace_for(JNIEnv* env, jlong address) {
  const auto* place = std::bit_cast<const Workplace*>(address);
  if (env != place->jvm.env()) return nullptr;
  place->watchdog.note_progress();
  return place;
}

jbyteArray JNICALL rewritten(JNIEnv* env, jclass /*owner*/, jlong address, jbyteArray original) try {
  const Workplace* place = workplace_for(env, address);
  const std::optional<std::string> bytes =
      place != nullptr
          ? validated_class(place->classes, bytes_of(env, original), place->setup.place == Place::West)
          : std::nullopt;
  return bytes ? new_byte_array(env, *bytes) : nullptr;
} catch (const JobError&) {
  return nullptr;
}

jbyteArray JNICALL silent(JNIEnv* env, jclass /*owner*/, jlong address, jstring name) try {
  const Workplace* place = workplace_for(env, address);
  const std::optional<std::string> bytes =
      place != nullptr ? silent_class(place->classes, bytecode::slashed(place->jvm.text_of(name)))
                       : std::nullopt;
  return bytes ? new_byte_array(env, *bytes) : nullptr;
} catch (const JobError&) {
  return nullptr;
}

}  // namespace

jobjectArray ValidationJob::strings(const std::vector<std::string>& texts) const {
  JNIEnv* env = place_.jvm.env();
  jobjectArray array = env->NewObjectArray(static_cast<jsize>(texts.size()),
                                           place_.jvm.find_class("java/lang/String"), nullptr);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const LocalFrame frame(env, 1);
    env->SetObjectArrayElement(array, static_cast<jsize>(i), place_.jvm.new_string(texts[i]));
    require_no_exception("take the suites");
  }
  return array;
}

void ValidationJob::require_no_exception(std::string_view action) const {
  if (place_.jvm.clear_exception()) {
    throw JobError(
        fmt::format("the JDK at {} cannot {}. Use a complete JDK.", place_.setup.jdk.home.string(), action));
  }
}

CompileReport ValidationJob::compile(const CompileOrder& order) {
  const Jvm& jvm = place_.jvm;
  JNIEnv* env = jvm.env();
  const LocalFrame frame(env, 8);
  jclass type = jvm.find_class("joulegate/validator/Compiler");
  if (compiler_ == nullptr) {
    jobject created = env->NewObject(type, jvm.method(type, "<init>", "()V"));
    require_no_exception("start its compiler");
    compiler_ = env->NewGlobalRef(created);
  }
  jmethodID compile =
      jvm.method(type, "compile", "([Ljava/lang/String;[Ljava/lang/String;)Ljava/lang/String;");
  jobject errors = env->CallObjectMethod(compiler_, compile, strings(order.options), strings(order.sources));
  require_no_exception("compile");
  auto* classes =
      static_cast<jbyteArray>(env->CallObjectMethod(compiler_, jvm.method(type, "classes", "()[B")));
  require_no_exception("compile");
  CompileReport report{.classes = bytes_of(env, classes)};
  for (const jvm::Record& each : jvm::read_records(jvm.text_of(errors)))
    report.messages.push_back(
        {each.text(0) == "error", each.small_number(1), each.small_number(2), each.text(3)});
  return report;
}

void ValidationJob::run(const RunOrder& order) {
  const Jvm& jvm = place_.jvm;
  JNIEnv* env = jvm.env();
  const LocalFrame frame(env, 8);
  jclass type = jvm.find_class("joulegate/validator/SuiteRunner");
  jvm.bind_native(type, "rewritten", "(J[B)[B", reinterpret_cast<void*>(&rewritten));
  jvm.bind_native(type, "silent", "(JLjava/lang/String;)[B", reinterpret_cast<void*>(&silent));
  jbyteArray classes = new_byte_array(env, order.classes);
  require_no_exception("take the suites");
  jobjectArray class_path = strings({place_.setup.class_path.begin(), place_.setup.class_path.end()});
  jobject runner = env->NewObject(type, jvm.method(type, "<init>", "([Ljava/lang/String;[BJ)V"), class_path,
                                  classes, std::bit_cast<jlong>(&place_));
  require_no_exception("load the suites");
  jmethodID run = jvm.method(type, "run", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;");
  std::string_view current_suite;
  for (const TestName& test : order.tests) {
    if (std::exchange(current_suite, test.suite) != test.suite) restore_surroundings(jvm);
    const LocalFrame test_frame(env, 4);
    jstring suite = jvm.new_string(test.suite);
    jstring method = jvm.new_string(test.method);
    sandbox::take_forbidden_attempts();
    place_.watchdog.start(test_patience);
    jobject failure = env->CallObjectMethod(runner, run, suite, method);
    const bool was_cut_short = jvm.clear_exception();
    TestReport report;
    if (place_.watchdog.finish() || was_cut_short) {
      report.failure = "it does not end";
    } else if (sandbox::take_forbidden_attempts()) {
      report.failure = "it tries something that a test must not";
    } else {
      const jvm::Record record = jvm::read_record(jvm.text_of(failure));
      report = {record.text(1), record.small_number(0)};
    }
    place_.channel.send(MessageKind::Tested, report);
  }
}

}  // namespace joulegate::generator
