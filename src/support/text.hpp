// Small string helpers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace joulegate {

// Leaves out empty parts.
std::vector<std::string> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
bool starts_with_one_of(std::string_view text, std::initializer_list<std::string_view> starts);
std::string first_line(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

template <typename Strings>
std::string join(const Strings& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}

// Lower-case hexadecimal, and not the zeros that CI services give for "none".
bool is_commit_id(std::string_view text);

// Quoted for a POSIX shell, unless it needs no quotes.
std::string shell_word(std::string_view word);

// For the path of an address. Slashes stay.
std::string percent_encoded(std::string_view path);

// "a, b, c, d, e and 2 more": more names would bury the rest of a report.
std::string some_of(std::vector<std::string> names);

// 64-bit FNV-1a: the same on every machine and in every release. It is no defence against forgery.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t previous = 0xcbf29ce484222325);

}  // namespace joulegate
