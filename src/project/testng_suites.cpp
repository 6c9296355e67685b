#include "project/testng_suites.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

std::string path_regex(std::string_view name) {
  return replace_all(replace_all(replace_all(trim(name), ".", "/"), "$", "\\$"), "*", ".*");
}

// Returns a hash of the file and of those that it names.
std::uint64_t read_suite_file(const fs::path& file, std::vector<std::string>& includes,
                              std::set<fs::path>& seen) {
  if (!seen.insert(file.lexically_normal()).second) return 0;
  pugi::xml_document suite;
  if (const pugi::xml_parse_result result = suite.load_file(file.c_str()); !result) {
    throw JobError(fmt::format("TestNG's suite {} cannot be read: {}. Mend it, or take it out of the build.",
                               file.filename().string(), result.description()));
  }
  const auto values_of = [&](const char* query) {
    std::vector<std::string> values;
    for (const pugi::xpath_node& each : suite.select_nodes(query))
      values.emplace_back(each.attribute().value());
    return values;
  };
  for (const std::string& name : values_of("//classes/class/@name"))
    includes.push_back(fmt::format("%regex[{}\\.class]", path_regex(name)));
  for (const std::string& name : values_of("//packages/package/@name")) {
    includes.push_back(
        fmt::format("%regex[{}{}\\.class]", path_regex(name), name.ends_with('*') ? "" : "/[^/]*"));
  }
  std::uint64_t hash = stable_hash(read_file(file));
  for (const std::string& path : values_of("//suite-file/@path")) {
    const fs::path beside = file.parent_path() / path;
    hash += read_suite_file(fs::exists(beside) ? beside : fs::path(path), includes, seen);
  }
  return hash;
}

}  // namespace

void follow_suite_files(TestSetup& setup, const std::vector<fs::path>& files) {
  setup.includes = setup.excludes = {"%regex[-]"};  // no class has this name, and so no default applies
  std::set<fs::path> seen;
  for (const fs::path& file : files)
    setup.suite_files.emplace_back(file, read_suite_file(file, setup.includes, seen));
}

}  // namespace joulegate::project
