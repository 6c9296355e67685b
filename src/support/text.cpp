#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace joulegate {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t start = text.find_first_not_of(space);
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(space) - start + 1);
}

bool starts_with_one_of(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

std::string first_line(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = 0; !from.empty() && (found = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const unsigned char byte : path) {
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/-._").find(byte) != std::string_view::npos;
    encoded += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

bool is_commit_id(std::string_view text) {
  return text.size() <= 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
         text.find_first_not_of('0') != std::string_view::npos;
}

std::string shell_word(std::string_view word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("./_-:").find(letter) != std::string_view::npos;
  });
  return plain ? std::string(word) : "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most_named = 5;
  if (names.size() <= most_named) return join(names, ", ");
  const std::size_t rest = names.size() - most_named;
  names.resize(most_named);
  return join(names, ", ") + " and " + std::to_string(rest) + " more";
}

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t previous) {
  for (const char byte : bytes) previous = (previous ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return previous;
}

}  // namespace joulegate
