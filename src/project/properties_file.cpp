#include "project/properties_file.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "support/text.hpp"

namespace joulegate::project {
namespace {

constexpr std::string_view blanks = " \t\f";

std::string_view skip_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

// Joins continued lines and drops comments.
std::vector<std::string> logical_lines(std::string_view text) {
  std::vector<std::string> lines;
  const std::string unix_text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  bool continued = false;
  // The blank keeps empty lines, which end a continued one.
  for (const std::string& physical : split(replace_all(unix_text, "\n", "\n "), '\n')) {
    std::string_view line = skip_blanks(physical);
    if (!continued && (line.empty() || line[0] == '#' || line[0] == '!')) continue;
    if (!continued) lines.emplace_back();
    const std::size_t backslashes = line.size() - (line.find_last_not_of('\\') + 1);
    continued = backslashes % 2 == 1;
    if (continued) line.remove_suffix(1);
    lines.back() += line;
  }
  return lines;
}

void append_utf8(std::string& text, unsigned code) {
  const int following = static_cast<int>(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(following == 0 ? code : 0xff80U >> following | code >> (6 * following));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

// Takes a leading "\uXXXX" off the text.
std::optional<unsigned> take_utf16_unit(std::string_view& text) {
  constexpr std::size_t length = 6;
  unsigned unit = 0;
  if (!text.starts_with("\\u") || text.size() < length ||
      std::from_chars(text.data() + 2, text.data() + length, unit, 16).ptr != text.data() + length) {
    return std::nullopt;
  }
  text.remove_prefix(length);
  return unit;
}

std::string unescape(std::string_view text) {
  constexpr std::string_view letters = "tnrf";
  constexpr std::string_view controls = "\t\n\r\f";
  std::string plain;
  while (!text.empty()) {
    if (const auto unit = take_utf16_unit(text)) {
      const auto low = (*unit & 0xfc00) == 0xd800 ? take_utf16_unit(text) : std::nullopt;
      append_utf8(plain, low ? 0x10000 + ((*unit & 0x3ff) << 10 | (*low & 0x3ff)) : *unit);
    } else if (text[0] == '\\' && text.size() > 1) {
      const std::size_t letter = letters.find(text[1]);
      plain += letter == std::string_view::npos ? text[1] : controls[letter];
      text.remove_prefix(2);
    } else {
      plain += text[0];
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

std::map<std::string, std::string> parse_properties(std::string_view text) {
  std::map<std::string, std::string> properties;
  for (const std::string_view line : logical_lines(text)) {
    std::size_t end = 0;
    while (end < line.size() && std::string_view("=: \t\f").find(line[end]) == std::string_view::npos)
      end = std::min(end + (line[end] == '\\' ? 2 : 1), line.size());
    std::string_view value = skip_blanks(line.substr(end));
    if (value.starts_with('=') || value.starts_with(':')) value = skip_blanks(value.substr(1));
    properties[unescape(line.substr(0, end))] = unescape(value);
  }
  return properties;
}

}  // namespace joulegate::project
