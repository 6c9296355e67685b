#include "coverage/scope.hpp"

#include <algorithm>
#include <regex>

#include "bytecode/class_file.hpp"
#include "model/change.hpp"
#include "support/text.hpp"
#include "testrun/globs.hpp"

namespace joulegate::coverage {
namespace {

class Patterns {
 public:
  explicit Patterns(const std::vector<std::string>& patterns) {
    constexpr std::string_view regex_start = "%regex[";
    for (std::string pattern : patterns) {
      if (pattern.starts_with(regex_start) && pattern.ends_with(']')) {
        add_regex(pattern.substr(regex_start.size(), pattern.size() - regex_start.size() - 1));
        continue;
      }
      pattern = replace_all(pattern, "\\", "/");
      if (pattern.ends_with('/')) pattern += "**";
      // Gradle names each file, which can make thousands.
      if (pattern.find_first_of("*?") == std::string::npos) {
        files_.insert(pattern);
      } else {
        add_regex(testrun::glob_to_regex(pattern));
      }
    }
  }

  bool match(const std::string& file) const {
    return files_.contains(file) || std::ranges::any_of(regexes_, [&](const std::regex& each) {
             return std::regex_match(file, each);
           });
  }

 private:
  void add_regex(const std::string& regex) try {
    regexes_.emplace_back(regex);
  } catch (const std::regex_error&) {
    return;  // it is in Java's own dialect, and matches nothing here
  }

  std::set<std::string> files_;
  std::vector<std::regex> regexes_;
};

}  // namespace

std::set<std::string> left_out_files(const fs::path& classes, const CoverageScope& scope) {
  std::set<std::string> files;
  if (scope.includes.empty() && scope.excludes.empty()) return files;
  const Patterns includes(scope.includes);
  const Patterns excludes(scope.excludes);
  for (const fs::path& path : list_files(classes, ".class")) {
    std::string file = path.lexically_relative(classes);
    if ((!scope.includes.empty() && !includes.match(file)) || excludes.match(file))
      files.insert(std::move(file));
  }
  return files;
}

std::vector<std::string> newly_left_out(const Module& base, const Module& head) {
  const std::set<std::string> before = left_out_files(base.classes, base.coverage);
  std::set<std::string> names;
  for (const std::string& file : left_out_files(head.classes, head.coverage)) {
    if (!before.contains(file) && fs::exists(base.classes / file))
      names.insert(outermost_class(bytecode::dotted(fs::path(file).replace_extension().native())));
  }
  return {names.begin(), names.end()};
}

}  // namespace joulegate::coverage
