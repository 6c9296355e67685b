#include "project/maven.hpp"

#include "jvm/embedded.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

constexpr std::string_view extension_jar = "joulegate-maven";
constexpr std::string_view extension_option = "-Dmaven.ext.class.path=";

}  // namespace

ProcessResult run_maven(const BuildRun& run, const BuildRequest& request) {
  // Maven looks upwards for ".mvn", and must not leave the copy and find the work tree's.
  if (!find_upwards(run.directory, run.copy, ".mvn")) fs::create_directory(run.directory / ".mvn");

  Command command = tool_command(run, request);
  command.environment.erase("MAVEN_BASEDIR");
  // A build is over before the optimising JIT compiler has paid for itself. The other one's frames are
  // larger, and javac recurses deeply in a long expression.
  command.environment["MAVEN_OPTS"].insert(0, "-XX:TieredStopAtLevel=1 -Xss8m ");

  const TempDir scratch;
  std::string extensions = jvm::extract_jar(extension_jar, scratch.path());
  for (const std::string& argument : request.build_args) {
    if (argument.starts_with(extension_option)) {
      extensions += ":" + argument.substr(extension_option.size());
    } else {
      command.arguments.push_back(argument);
    }
  }
  command.arguments.insert(
      command.arguments.end(),
      {"--batch-mode", "--quiet", "-Dstyle.color=never", std::string(extension_option) + extensions,
       "-Djoulegate.copy=" + run.copy.string(), "-Djoulegate.changed=" + write_changed(run, request).string(),
       "-Djoulegate.description=" + run.description.string(), "process-test-classes"});
  return run_tool(command, run, request);
}

std::uint64_t maven_settings_hash(const BuildRequest& request) {
  std::uint64_t hash = stable_hash(current_environment()["MAVEN_ARGS"], settings_hash(request));
  for (const jvm::EmbeddedJar& jar : jvm::embedded_jars()) {
    if (jar.name == extension_jar) hash = stable_hash(jar.bytes, hash);
  }
  return hash;
}

}  // namespace joulegate::project
