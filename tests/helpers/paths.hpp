// Where the tests find the checkout and what was built from it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace joulegate::testing {

std::filesystem::path source_dir();
std::filesystem::path joulegate_binary();
// JUnit 4, JUnit 5 with its engine and launcher, and the other libraries of src/jvm/java/pom.xml.
std::vector<std::filesystem::path> java_libraries();
// Those of tests/libraries/pom.xml whose names start with one of the words.
std::vector<std::filesystem::path> application_libraries(const std::vector<std::string>& names);

}  // namespace joulegate::testing
