#include "pipeline/counting_folders.hpp"

#include <fmt/ranges.h>

#include "jvm/embedded.hpp"
#include "project/build_copy.hpp"
#include "project/build_folder.hpp"
#include "support/text.hpp"
#include "work/counted_jdk.hpp"

namespace joulegate::pipeline {
namespace {

// Of what writes the counters, and what it writes them into. It is the same on another machine.
std::string hash_of_tools(const Jdk& jdk) {
  const fs::path classes = jdk.home / (jdk.version > 8 ? "lib/modules" : "jre/lib/rt.jar");
  std::error_code missing;
  const std::string tools =
      fmt::format("{} {} {}", project::content_hash("/proc/self/exe").value_or(0),
                  read_if_present(jdk.home / "release").value_or(""), fs::file_size(classes, missing));
  return fmt::format("{:016x}", stable_hash(tools));
}

std::uint64_t hash_of_test_settings(const MeasureSettings& settings) {
  std::string text = fmt::format("{} {} {}", settings.exclude_tags, settings.include_external,
                                 settings.test_command.empty());
  const Environment environment = current_environment();
  for (const char* name :
       {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "TZ", "LANG", "LC_ALL", "CI"})
    text += "\n" + variable(environment, name);
  return stable_hash(text);
}

}  // namespace

CountingFolders::CountingFolders(const project::BuildRequest& build, const std::string& base_key,
                                 const MeasureRequest& request)
    : CountingFolders(project::builds_folder(build), hash_of_tools(request.jdk),
                      fmt::format("{}-{:016x}", base_key, hash_of_test_settings(request.settings))) {}

CountingFolders::CountingFolders(const fs::path& parent, const std::string& tools, const std::string& base)
    : counted_jdk_(project::cached_folder(parent, "jdk", tools)),
      base_runs_(project::cached_folder(parent, "runs", base + "-" + tools)) {
  counted_jdk_.keep();
  base_runs_.keep();
}

void prepare_counted_jdk(const project::BuildRequest& build) try {
  OwnedFolder folder = project::cached_folder(project::builds_folder(build), "jdk", hash_of_tools(build.jdk));
  folder.keep();
  const TempDir scratch;
  work::counted_jdk(build.jdk, jvm::extract_jar("joulegate-runner", scratch.path()), folder.path());
} catch (const std::exception&) {
  return;
}

}  // namespace joulegate::pipeline
