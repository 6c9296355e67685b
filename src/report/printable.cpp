#include "report/printable.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <regex>

#include "report/words.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

constexpr char32_t replacement = 0xfffd;

struct Character {
  char32_t code = replacement;
  std::size_t bytes = 1;
};

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t bytes = std::countl_one(lead);
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7f >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!continues_character(byte)) return {};
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 5> least_for_length = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < least_for_length[bytes] || code > 0x10ffff || is_surrogate) return {replacement, bytes};
  return {code, bytes};
}

bool is_blank(char32_t code) { return (code >= '\t' && code <= '\r') || code == 0x2028 || code == 0x2029; }

bool is_unprintable(char32_t code) {
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || (code >= replacement && code <= 0xffff);
}

}  // namespace

std::string printable(std::string_view text, std::size_t most_characters) {
  const std::string masked = own_secrets().mask(text);
  text = masked;
  std::string shown;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == most_characters) return shown + "...";
    const auto [code, bytes] = first_character(text);
    shown += is_blank(code) ? " " : is_unprintable(code) ? "\ufffd" : text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return shown;
}

std::vector<std::string> printable_lines(std::string_view text) {
  constexpr std::size_t most_lines = 40;
  std::vector<std::string> lines = split(replace_all(own_secrets().mask(text), "\r\n", "\n"), '\n');
  if (lines.size() > most_lines) {
    const std::string rest = "... and " + count_text(lines.size() - most_lines, "more line");
    lines.resize(most_lines);
    lines.push_back(rest);
  }
  for (std::string& line : lines) line = printable(line);
  return lines;
}

std::vector<std::string> split_at_names(const std::string& line) {
  static const std::regex name(R"((^| )`([A-Z][\w.$<>]*)`(?![`\w]))");
  std::vector<std::string> parts;
  std::string rest = line;
  for (std::smatch found; std::regex_search(rest, found, name); rest = found.suffix())
    parts.insert(parts.end(), {found.prefix().str() + found.str(1), found.str(2)});
  parts.push_back(rest);
  return parts;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

}  // namespace joulegate::report
