// The proof that a test is as the generator wrote it: a comment above it, with a hash of its words.
#pragma once

#include <set>
#include <string>

#include "generator/junit/java_tree.hpp"

namespace joulegate::generator {

bool is_checksum(const Token& token);
// Those that the comments of a source state.
std::set<std::string> stated_checksums(std::string_view source);

// A member without its checksum and without what formatters change. Stored checksums depend on this form, so
// it must stay as it is.
std::string plain_form(std::string_view member);
// `subject` is the simple name of the class under test. It is left out, so that the class can be renamed.
std::string checksum_of(std::string_view member, std::string_view subject);
// With the right checksum and no other. A member that is so already keeps its bytes.
std::string with_checksum(std::string_view member, std::string_view subject);

}  // namespace joulegate::generator
