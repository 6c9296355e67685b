// Java literals, in ASCII so that a file means the same in every encoding.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace joulegate::javasource {

using Items = std::vector<std::int64_t>;  // characters, or numbers as their bits

std::string string_literal(const Items& characters);
// With the cast that makes it a byte or a short, unless `in_array`.
std::string number_literal(char sort, std::int64_t bits, bool in_array = false);
// `new int[] {1, 2}`, or something shorter with the same value.
std::string array_literal(char sort, const Items& items);
// How near a floating-point result must be.
std::string tolerance_literal(char sort, const Items& values);
std::string_view primitive_name(char sort);
// A name from a class file, which may hold any letter.
std::string ascii_name(std::string_view name);

}  // namespace joulegate::javasource
