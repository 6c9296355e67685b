#include "testrun/java_command.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"
#include "jvm/argument_file.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"
#include "testrun/module_path.hpp"

namespace joulegate::testrun {
namespace {

constexpr std::string_view tmpdir_flag = "-Djava.io.tmpdir=";

// Beside the class path, the JVM may read what the project's own arguments are likely to name.
Command in_sandbox(RunContext& context, const Module& module, const std::vector<fs::path>& class_path,
                   Command command) {
  sandbox::SandboxRules rules = sandbox::jvm_rules(context.jdk, class_path);
  rules.readable.insert(rules.readable.end(), {context.folder(), context.counted_jdk_folder()});
  if (!command.directory.empty()) rules.readable.push_back(command.directory);
  constexpr std::string_view agent_flag = "-javaagent:";
  for (const std::string& argument : module.tests.jvm_arguments) {
    if (argument.starts_with(agent_flag))
      rules.readable.push_back(command.directory /
                               argument.substr(0, argument.find('=')).substr(agent_flag.size()));
  }
  // Mockito would attach its agent through a socket, which is refused here. It uses one that is already
  // loaded.
  const auto agent = std::ranges::find_if(class_path, [](const fs::path& jar) {
    return jar.filename().string().starts_with("byte-buddy-agent");
  });
  if (agent != class_path.end())
    command.arguments.insert(command.arguments.begin() + 1, std::string(agent_flag) + agent->string());
  rules.writable = {context.exchange_folder()};
  // Any variable could hold a secret, and these few are all that changes what a JVM computes.
  std::erase_if(command.environment, [&](const auto& variable) {
    const std::string& name = variable.first;
    return !module.tests.environment.contains(name) && name != "TZ" && name != "LANG" &&
           !name.starts_with("LC_");
  });
  std::erase_if(command.arguments,
                [](const std::string& argument) { return argument.starts_with(tmpdir_flag); });
  command.arguments.insert(
      command.arguments.begin() + 1,
      {"-XX:-UsePerfData", std::string(tmpdir_flag) + context.exchange_folder().string()});
  return sandbox::sandboxed(std::move(command), rules, context.sandbox_launcher);
}

// The build makes it just before its tests, in a step that does not run here.
void make_own_temporary_folder(const TestSetup& setup) {
  std::error_code reported_by_the_tests;
  for (const std::string& argument : setup.jvm_arguments) {
    if (argument.starts_with(tmpdir_flag))
      fs::create_directories(setup.working_directory / argument.substr(tmpdir_flag.size()),
                             reported_by_the_tests);
  }
}

const char* framework_name(const Subject& subject) {
  const Module& module = subject.module;
  if (subject.runs_calls) return "calls";
  if (module.tests.runs_testng) return "testng";
  const bool on_platform =
      module.framework == TestFramework::JUnit5 || !module.tests.launcher_class_path.empty();
  return on_platform ? "platform" : "junit4";
}

}  // namespace

std::vector<fs::path> Subject::class_path() const {
  std::vector<fs::path> entries = extra_tests;
  entries.insert(entries.end(), {module.test_classes, module.classes});
  entries.insert(entries.end(), module.dependencies.begin(), module.dependencies.end());
  return entries;
}

std::set<std::string> Subject::test_class_names() const {
  std::vector<fs::path> folders = extra_tests;
  folders.push_back(module.test_classes);
  std::set<std::string> names;
  for (const fs::path& folder : folders) {
    for (const std::string& name : bytecode::open_classes(folder)->names())
      names.insert(bytecode::dotted(name));
  }
  return names;
}

void steady_the_heap(TestSetup& setup) {
  Environment environment = current_environment();
  for (const auto& [name, value] : setup.environment) environment[name] = value;
  const std::string options = join(setup.jvm_arguments, " ") + " " + environment["JAVA_TOOL_OPTIONS"] + " " +
                              environment["JDK_JAVA_OPTIONS"] + " " + environment["_JAVA_OPTIONS"];
  for (const std::string& option : split(options, ' ')) {
    const bool names_collector = option.starts_with("-XX:+Use") && option.ends_with("GC");
    if (names_collector || option.starts_with('@')) return;
  }
  // In front, so that the project's own sizes win.
  setup.jvm_arguments.insert(setup.jvm_arguments.begin(), {"-XX:+UseSerialGC", "-Xmn32m"});
}

Command runner_command(RunContext& context, const Subject& subject,
                       const std::vector<std::string>& covered_classes) {
  TestSetup setup = subject.module.tests;
  if (subject.is_counted) steady_the_heap(setup);
  Command command{.arguments = {context.jdk.tool("java")}, .directory = setup.working_directory};
  if (!command.directory.empty()) fs::create_directories(command.directory);
  for (const auto& [name, value] : setup.environment) command.environment[name] = value;

  std::vector<std::string>& arguments = command.arguments;
  const std::string agent = covered_classes.empty() ? "" : context.jar("org.jacoco.agent-runtime").string();
  // Without a session id the agent looks up the name of the host.
  if (!agent.empty())
    arguments.push_back(fmt::format("-javaagent:{}=output=none,sessionid=joulegate,includes={}", agent,
                                    join(covered_classes, ":")));
  // A JVM does not heed TMPDIR, and one that is killed leaves its files.
  if (!subject.is_sandboxed) {
    const fs::path temporary = context.new_path("tmp");
    fs::create_directory(temporary);
    arguments.push_back(std::string(tmpdir_flag) + temporary.string());
    make_own_temporary_folder(setup);
  }
  // Counted code has larger frames. The project's own size comes later, and wins.
  if (subject.is_counted) arguments.emplace_back("-Xss4m");
  if (setup.opens_java_lang && context.jdk.version > 8)
    arguments.emplace_back("--add-opens=java.base/java.lang=ALL-UNNAMED");
  if (setup.enable_assertions) arguments.emplace_back("-ea");
  arguments.insert(arguments.end(), setup.jvm_arguments.begin(), setup.jvm_arguments.end());
  // After the project's own agents, which are to see the classes as they are.
  if (subject.is_counted) {
    arguments.push_back("-javaagent:" + context.jar("joulegate-runner").string());
    append(arguments, context.counted_jdk().options);
  }
  for (const auto& [name, value] : setup.system_properties)
    arguments.push_back(fmt::format("-D{}={}", name, value));

  const bool has_modules = setup.uses_module_path && context.jdk.version > 8 && !subject.runs_calls;
  auto [paths, class_path] = has_modules ? module_path_of(subject) : ModulePath{{}, subject.class_path()};
  append(class_path, setup.launcher_class_path);
  class_path.push_back(context.jar("joulegate-runner"));
  append(paths, {"-cp", path_list(class_path)});
  constexpr std::size_t longest_argument = 100'000;
  if (join(paths, " ").size() > longest_argument && context.jdk.version > 8)
    paths = {jvm::argument_file(context.new_path("arguments"), paths)};
  append(arguments, paths);

  arguments.insert(arguments.end(), {"joulegate.runner.Main", framework_name(subject), agent});
  if (!subject.is_sandboxed) return command;
  if (has_modules) append(class_path, subject.class_path());
  return in_sandbox(context, subject.module, class_path, command);
}

std::string path_list(const std::vector<fs::path>& paths) { return join(paths, ":"); }

}  // namespace joulegate::testrun
