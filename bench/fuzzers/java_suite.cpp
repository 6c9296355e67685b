// Any text is read as a suite and assembled again, or refused with a FormatError.
#include "generator/junit/checksum.hpp"
#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/junit/test_reader.hpp"
#include "jvm/jdk.hpp"

using namespace joulegate;
using namespace joulegate::generator;

namespace {

// Tests are resolved against the JDK's classes alone.
void read_tests(const SuiteFile& file) {
  static bytecode::ClassPath classes({}, jvm::find_jdk().home);  // only a cache; opening it is slow
  Types types(classes);
  Operations operations(types, "p");
  for (const SuiteMember& member : file.members) {
    try {
      if (const auto syntax = javasource::parse_test(plain_form(member.text)))
        read_test(*syntax, operations, file.imports());
    } catch (const Unresolved&) {
      continue;
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  Draft draft{.class_name = "p.Subject", .stored = std::string(data, data + size)};
  const SuiteFile file = read_suite(draft.stored);
  for (const SuiteMember& member : file.members) {
    if (member.is_generated) draft.tests.push_back({.name = member.name, .suppressed_warnings = {"cast"}});
  }
  read_tests(file);
  draft.tests.push_back({"addedReturnsNull", "", {{"assertNull(Subject.added());", true}}});
  const std::string source = assemble(draft, TestFramework::JUnit5, "abc").text;
  with_renewed_checksums(source, source);
  return 0;
} catch (const bytecode::FormatError&) {
  return 0;
}
