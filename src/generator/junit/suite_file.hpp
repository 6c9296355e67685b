// A stored suite, cut into its members. Joining the pieces gives the same bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/junit/helpers.hpp"

namespace joulegate::generator {

inline constexpr std::size_t max_suite_bytes = 4 << 20;

struct SuiteMember {
  std::string text;             // with the white space and comments before it
  std::string name;             // of a method or a field; else empty
  bool is_generated = false;    // a test that the generator may replace
  bool lacks_checksum = false;  // it is generated, but in a suite from before there were checksums
  bool is_fixture = false;      // the generator's set-up or tear-down, or a field that the set-up fills

  bool is_ours() const { return is_generated || is_fixture; }
  // Whether it assigns to the field.
  bool fills(const std::string& field) const;
};

struct SuiteFile {
  std::string head;  // up to the class's opening brace
  std::vector<SuiteMember> members;
  std::string tail;

  std::string text() const;
  // As written: "java.util.List", "static org.junit.Assert.fail".
  std::vector<std::string> imports() const;
  // The simple name of the class under test, as the name of the suite has it.
  std::string subject() const;
  // Of the bytecode that it was made for; empty if the header has none.
  std::string fingerprint() const;
  // Whether it has members that the generator did not write.
  bool is_edited() const;
  bool has_checksum_notice() const;
};

// Conflict markers are mended by taking the tests of both sides, and of two generated tests with one name the
// first stays. Throws FormatError, with the cause and the fix, if that leaves no class to read.
SuiteFile read_suite(std::string_view source);

// `formatted` is `source` after a formatter that may have changed more than the layout. The tests that were
// generated get the checksums of their new form. Throws FormatError.
std::string with_renewed_checksums(std::string_view formatted, std::string_view source);

// A header has the first if its tests have checksums. Release 0.1.0 wrote the second in its place.
inline constexpr std::string_view checksum_notice =
    "// A test that you add or edit is yours. joulegate knows its own by checksum.";
inline constexpr std::string_view former_notice =
    "// A test that you rename or comment on is yours, and joulegate leaves it alone.";
inline constexpr std::string_view fingerprint_key = "joulegate: bytecode ";
inline constexpr const char *set_up_name = "setUp", *tear_down_name = "tearDown";

}  // namespace joulegate::generator
