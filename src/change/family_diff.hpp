// Compares two versions of a top-level class, method by method.
#pragma once

#include <optional>

#include "change/build_output.hpp"
#include "model/change.hpp"

namespace joulegate::change {

// The first digits of a fingerprint, which do not tell what name each method has. Suites of release 0.1.0
// hold only these.
inline constexpr std::size_t code_digits = 16;

// In hexadecimal digits, the same for families that mean the same. Stored suites hold it. Throws FormatError.
std::string fingerprint(const Family& family);

// None if the two mean the same, whatever their names. A side without the class is an empty family.
// Throws FormatError.
std::optional<std::vector<MethodChange>> diff_families(const Family& base, const Family& head);

// Whether they differ in more than methods: in fields, annotations or supertypes, or by a class.
bool declarations_differ(const Family& base, const Family& head);
// Whether their anonymous and local classes do.
bool numbered_classes_differ(const Family& base, const Family& head);

}  // namespace joulegate::change
