#include "generator/worker/worker_launcher.hpp"

#include <cstdlib>

#include "bytecode/preview.hpp"
#include "jvm/embedded.hpp"
#include "sandbox/attempts.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

// Assertions are on, as Surefire has them. Shallow traces make exceptions cheap.
constexpr std::string_view at_home =
    "-ea -Duser.timezone=UTC -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8";
constexpr std::string_view for_search =
    "-Xmx256m -Xms48m -Xmn16m -XX:MaxJavaStackTraceDepth=6 -XX:MaxDirectMemorySize=64m "
    // Inlining probes into a large method costs more compile time than the calls do.
    "-XX:C1MaxInlineSize=20 -XX:CompileCommand=quiet -XX:CompileCommand=inline,joulegate/probe/Probe.decide "
    "-XX:CompileCommand=dontinline,joulegate/probe/Probe.compare "
    "-XX:CompileCommand=dontinline,joulegate/probe/Guide.* "
    "-XX:CompileCommand=dontinline,joulegate/probe/Mutate.*";
constexpr std::string_view for_validation =
    "-Xmx512m -Xms96m -Xmn64m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";
// Most of javac and of Mockito runs too briefly to be worth compiling.
constexpr std::string_view late_compilation =
    "-XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=10000";
constexpr std::string_view elsewhere =
    "-Xmx320m -Duser.home=/elsewhere -Duser.name=other -XX:+UnlockExperimentalVMOptions -XX:hashCode=3 "
    "-XX:-BytecodeVerificationRemote -Xmn48m";
// No locale has digits other than 0 to 9: nothing formatted with %d would be left to assert.
constexpr std::string_view in_the_east =
    "-Duser.timezone=Pacific/Chatham -Duser.language=tr -Duser.country=TR -Dfile.encoding=US-ASCII";
constexpr std::string_view in_the_west =
    "-ea -Duser.timezone=America/Adak -Duser.language=fr -Duser.country=CA -Dfile.encoding=windows-1252 "
    "-Dline.separator=\r\n";

bool searches(Role role) { return role == Role::Search || role == Role::SearchCosts; }

Place place_of(Role role) {
  return role == Role::ValidateInTheEast   ? Place::East
         : role == Role::ValidateInTheWest ? Place::West
                                           : Place::Home;
}

// Its name and its parent's differ between the places, so that no test asserts them.
fs::path folder_for(Role role) {
  const std::string prefix(sandbox::temporary_prefix);
  if (place_of(role) != Place::Home)
    return "a folder with a long name that is not under the usual one/" + prefix + "else where";
  return prefix + (searches(role) ? "search" : "junit1234567890");
}

std::vector<std::string> options_for(Role role) {
  const Place place = place_of(role);
  const std::array parts = place == Place::Home
                               ? std::array{at_home, searches(role) ? for_search : for_validation}
                               : std::array{elsewhere, place == Place::East ? in_the_east : in_the_west};
  std::vector<std::string> options = split(join(parts, " "), ' ');
  options.push_back("-Djoulegate.folder=" + folder_for(role).filename().string());
  if (!searches(role)) append(options, split(late_compilation, ' '));
  if (std::getenv("JOULEGATE_CHECK_JNI") != nullptr) options.emplace_back("-Xcheck:jni");
  return options;
}

std::vector<fs::path> absolute_paths(std::vector<fs::path> paths) {
  for (fs::path& path : paths) path = fs::absolute(path);
  return paths;
}

}  // namespace

WorkerLauncher::WorkerLauncher(Jdk jdk, fs::path worker_program, bytecode::JarIndex jars,
                               CountedJdk counted_jdk)
    : jdk_(std::move(jdk)),
      worker_program_(std::move(worker_program)),
      counted_jdk_(std::move(counted_jdk)),
      jars_(std::move(jars)) {
  for (const char* name : {"joulegate-probe", "joulegate-validator"})
    own_jars_.push_back(jvm::extract_jar(name, folder_.path()));
  for (const char* name : {"junit", "hamcrest-core", "junit-jupiter-api", "junit-platform-commons",
                           "opentest4j", "apiguardian-api"}) {
    junit_jars_.push_back(jvm::extract_jar(name, folder_.path()));
  }
}

std::vector<fs::path> WorkerLauncher::test_class_path(const TargetGroup& group) const {
  const auto split_point = junit_jars_.begin() + 2;
  std::vector<fs::path> paths = group.framework == TestFramework::JUnit5
                                    ? std::vector(split_point, junit_jars_.end())
                                    : std::vector(junit_jars_.begin(), split_point);
  paths.insert(paths.end(), group.class_path.begin(), group.class_path.end());
  // What a user added to a suite may use the project's test helpers.
  if (!group.test_classes.empty()) paths.push_back(group.test_classes);
  return absolute_paths(std::move(paths));
}

bool WorkerLauncher::uses_preview(const std::vector<fs::path>& class_path) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = uses_preview_.try_emplace(class_path);
  if (is_new) known->second = bytecode::has_preview_classes(class_path);
  return known->second;
}

std::shared_ptr<Worker> WorkerLauncher::start(Role role, const TargetGroup& group) {
  Setup setup{.jdk = jdk_,
              .class_path = searches(role) ? absolute_paths(group.class_path) : test_class_path(group),
              .own_jars = absolute_paths(own_jars_),
              .jvm_options = options_for(role),
              .test_classes = group.test_classes.empty() ? fs::path() : fs::absolute(group.test_classes),
              .place = place_of(role),
              .base_class_path = absolute_paths(group.base_class_path),
              .folder = fs::absolute(folder_.path()) / std::to_string(++started_) / folder_for(role)};
  if (uses_preview(group.class_path) || uses_preview(group.base_class_path))
    setup.jvm_options.emplace_back("--enable-preview");
  if (role == Role::SearchCosts) {
    append(setup.jvm_options, counted_jdk_.options);
    setup.own_jars.push_back(counted_jdk_.jar);
  }
  fs::create_directories(setup.folder);
  const std::scoped_lock lock(mutex_);
  bytecode::add_jars(jars_, setup.class_path);
  setup.jars = jars_;
  const auto place = workers_.emplace(workers_.end(), worker_program_, setup);
  return {&*place, [this, place](Worker* worker) {
            const std::scoped_lock leaving(mutex_);
            past_cpu_seconds_ += worker->dismiss();
            workers_.erase(place);
          }};
}

double WorkerLauncher::cpu_seconds() {
  const std::scoped_lock lock(mutex_);
  double total = past_cpu_seconds_;
  for (const Worker& worker : workers_) total += worker.cpu_seconds();
  return total;
}

}  // namespace joulegate::generator
