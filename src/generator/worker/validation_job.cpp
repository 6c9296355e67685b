#include "generator/worker/validation_job.hpp"

#include <fmt/core.h>

#include <utility>

#include "generator/executor/surroundings.hpp"
#include "jvm/records.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::generator {
namespace {

constexpr float test_patience = 3;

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
    jobject created = env->NewObject(type, jvm.method(type, "<init>", "(J)V"), classes_.address());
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
  CompileReport report{.classes = bytes_in(env, classes)};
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
  jbyteArray classes = new_byte_array(env, order.classes);
  require_no_exception("take the suites");
  jobjectArray class_path = strings({place_.setup.class_path.begin(), place_.setup.class_path.end()});
  jobject runner = env->NewObject(type, jvm.method(type, "<init>", "([Ljava/lang/String;[BJZ)V"), class_path,
                                  classes, classes_.address(), order.has_plain_mocks ? JNI_TRUE : JNI_FALSE);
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
