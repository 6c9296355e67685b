// Finds the name that the user probably meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace joulegate::config {

std::string lower_case(std::string_view text);

// False for a path, a list, a file name or a regular expression.
bool could_name_classes(std::string_view text);

// Insertions, deletions and substitutions, ignoring case.
std::size_t edit_distance(std::string_view left, std::string_view right);

// The first of the closest `names`, which must not be empty.
std::string nearest(std::string_view word, const std::vector<std::string>& names);

}  // namespace joulegate::config
