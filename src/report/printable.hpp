// Makes text from a user's code or build fit to show. Every format but JSON takes its text through here,
// before it escapes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace joulegate::report {

// One line of valid UTF-8, without secrets, control characters or marks that turn the writing direction.
// What lies beyond `most_characters` becomes "...".
std::string printable(std::string_view text, std::size_t most_characters = 1000);

// The same for each line that is not empty. Lines beyond a screenful are only counted.
std::vector<std::string> printable_lines(std::string_view text);

// A line's parts: those at odd places are Java names that stood in backticks.
std::vector<std::string> split_at_names(const std::string& line);

// Of valid UTF-8.
std::size_t count_characters(std::string_view text);

}  // namespace joulegate::report
