// Values as words for a test's name. Each function returns nothing for a value that has no short phrase.
#pragma once

#include "generator/executor/observation.hpp"

namespace joulegate::generator {

// "NotFound" for "not found", "Digits" for "12", "CommaAndTab" for "a,\t".
std::string text_phrase(const Items& text);
// "Zero", "Minus2", "NaN", "Comma".
std::string number_phrase(char sort, std::int64_t bits);
// Of a result.
std::string value_phrase(const Value& value);
// "OwnerForm" for a controller's "owners/ownerForm"; empty for most other texts.
std::string view_phrase(const Value& value);
// "Size" for getSize.
std::string property_phrase(const std::string& observer);
// "IllegalArgument" can stand alone, and "Runtime" or "EOF" cannot.
std::string exception_phrase(std::string_view class_name);

}  // namespace joulegate::generator
