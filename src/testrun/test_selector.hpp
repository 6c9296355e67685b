// Chooses test classes by Surefire's includes and excludes.
#pragma once

#include <optional>
#include <regex>
#include <string>
#include <vector>

#include "model/project.hpp"
#include "testrun/plan.hpp"

namespace joulegate::testrun {

class TestSelector {
 public:
  explicit TestSelector(const TestSetup& setup);

  // Takes "a.b.FooTest". None if the build would not run that class.
  std::optional<TestClass> select(const std::string& class_name) const;
  // Those whose regular expression could not be read. They match nothing.
  const std::vector<std::string>& unreadable_patterns() const { return unreadable_; }

 private:
  struct Pattern {
    std::regex class_file;  // matches "a/b/FooTest.class"
    std::string methods;    // a regular expression; empty for the whole class
  };

  std::vector<Pattern> parse(const std::vector<std::string>& patterns);

  std::vector<std::string> unreadable_;
  std::vector<Pattern> includes_;
  std::vector<Pattern> excludes_;
};

}  // namespace joulegate::testrun
