#include "budget/conventions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/class_path.hpp"

namespace joulegate::budget {
namespace {

// By the number of test classes that use either.
bool prefers_assertj(const fs::path& test_classes) {
  if (!fs::is_directory(test_classes)) return false;
  int lead = 0;
  bool is_used = false;
  for (const fs::path& file : list_files(test_classes, ".class")) {
    if (file.filename().string().find(suite_suffix) != std::string::npos) continue;
    const std::string bytes = read_file(file);
    const auto mentions = [&](const char* name) { return bytes.find(name) != std::string::npos; };
    const bool is_fluent = mentions("org/assertj/core/api/");
    is_used |= is_fluent;
    lead += is_fluent                                                                      ? 1
            : mentions("org/junit/Assert") || mentions("org/junit/jupiter/api/Assertions") ? -1
                                                                                           : 0;
  }
  return is_used && lead >= 0;
}

}  // namespace

std::vector<generator::Conventions> conventions_of(const GenerationRequest& request,
                                                   const bytecode::JarIndex& jars,
                                                   std::vector<std::string>& warnings) {
  std::vector<generator::Conventions> all;
  for (const TargetGroup& group : request.groups) {
    bytecode::ClassPath classes(group.class_path, {}, jars);
    // Mockito 1 has no ArgumentMatchers, and AssertJ 2 no lambdas.
    const bool has_mockito = classes.try_find("org/mockito/ArgumentMatchers") != nullptr;
    const bool has_assertj = classes.try_find("org/assertj/core/api/OptionalAssert") != nullptr;
    const auto warn = [&](std::string_view setting, std::string_view library) {
      const std::string warning = fmt::format(
          "The setting {} needs {} on the test class path, so new tests do without it. Add it as a test "
          "dependency.",
          setting, library);
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    };
    if (request.mocks == MockChoice::Mockito && !has_mockito)
      warn(R"(mocks = "mockito")", "Mockito 2 or later");
    if (request.assertions == AssertionChoice::AssertJ && !has_assertj)
      warn(R"(assertions = "assertj")", "AssertJ 3");
    const bool is_auto = request.assertions == AssertionChoice::Auto;
    all.push_back({has_mockito && request.mocks != MockChoice::None,
                   has_assertj && (is_auto ? prefers_assertj(group.test_classes)
                                           : request.assertions == AssertionChoice::AssertJ)});
  }
  return all;
}

}  // namespace joulegate::budget
