#include "testrun/test_selector.hpp"

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "support/text.hpp"
#include "testrun/globs.hpp"

namespace joulegate::testrun {
namespace {

constexpr auto npos = std::string_view::npos;

// Surefire takes "a.b.FooTest", "FooTest" and "b/FooTest.java" alike, each at any depth.
std::string class_glob_to_regex(std::string_view glob) {
  for (const std::string_view extension : {".java", ".class", ".*"}) {
    if (!glob.ends_with(extension)) continue;
    glob.remove_suffix(extension.size());
    break;
  }
  std::string path = replace_all(replace_all(glob, ".", "/"), "\\", "/");
  if (path.empty() || path.ends_with('/')) path += "**";
  return glob_to_regex("**/" + path) + "\\.class";
}

// "one+two*" names two sets of methods. The runner knows a method without its "[parameters]".
std::string method_globs_to_regex(std::string_view globs) {
  std::vector<std::string> choices;
  for (const std::string& glob : split(globs, '+'))
    choices.push_back(glob_to_regex(trim(std::string_view(glob).substr(0, glob.find('[')))));
  return join(choices, "|");
}

}  // namespace

TestSelector::TestSelector(const TestSetup& setup) {
  using Strings = std::vector<std::string>;
  includes_ =
      parse(setup.includes.empty() ? Strings{"Test*", "*Test", "*Tests", "*TestCase"} : setup.includes);
  excludes_ = parse(setup.excludes.empty() ? Strings{"*$*"} : setup.excludes);
}

std::vector<TestSelector::Pattern> TestSelector::parse(const std::vector<std::string>& patterns) {
  constexpr std::string_view regex_start = "%regex[";
  std::vector<Pattern> parsed;
  for (const std::string& pattern : patterns) {
    std::string_view text = trim(pattern);
    const bool is_regex = text.starts_with(regex_start) && text.ends_with(']');
    if (is_regex) text = text.substr(regex_start.size(), text.size() - regex_start.size() - 1);
    const std::size_t hash = text.find('#');
    const std::string classes(text.substr(0, hash));
    const std::string methods(hash == npos ? "" : text.substr(hash + 1));
    try {
      if (is_regex) {
        parsed.push_back({std::regex(classes.empty() ? ".*" : classes), methods});
      } else {
        parsed.push_back({std::regex(class_glob_to_regex(classes)), method_globs_to_regex(methods)});
      }
    } catch (const std::regex_error&) {
      unreadable_.push_back(pattern);
    }
  }
  return parsed;
}

std::optional<TestClass> TestSelector::select(const std::string& class_name) const {
  const std::string file = bytecode::slashed(class_name) + ".class";
  const auto methods_of_matches = [&](const std::vector<Pattern>& patterns) {
    std::vector<std::string> methods;
    for (const Pattern& pattern : patterns) {
      if (std::regex_match(file, pattern.class_file)) methods.push_back(pattern.methods);
    }
    return methods;
  };
  const auto has_whole_class = [](const auto& methods) { return std::ranges::count(methods, "") > 0; };
  const std::vector<std::string> included = methods_of_matches(includes_);
  const std::vector<std::string> excluded = methods_of_matches(excludes_);
  if (included.empty() || has_whole_class(excluded)) return std::nullopt;
  return TestClass{class_name, has_whole_class(included) ? "" : join(included, "|"), join(excluded, "|")};
}

}  // namespace joulegate::testrun
