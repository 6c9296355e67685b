#include "javasource/literals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "bytecode/constant_pool.hpp"
#include "support/text.hpp"

namespace joulegate::javasource {
namespace {

std::string escaped(std::int64_t letter, char quote) {
  constexpr std::string_view controls = "\b\t\n\f\r\\";
  const std::size_t control =
      letter > 0 && letter < 127 ? controls.find(static_cast<char>(letter)) : std::string_view::npos;
  if (control != std::string_view::npos) return {'\\', "btnfr\\"[control]};
  if (letter == quote) return {'\\', quote};
  return letter >= ' ' && letter < 127 ? std::string(1, static_cast<char>(letter))
                                       : fmt::format("\\u{:04x}", letter);
}

std::string real_literal(char sort, double value) {
  const std::string owner = sort == 'F' ? "Float." : "Double.";
  if (std::isnan(value)) return owner + "NaN";
  if (std::isinf(value)) return owner + (value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
  std::string text = sort == 'F' ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return sort == 'F' ? text + "f" : text;
}

bool is_printable(std::int64_t letter) { return (letter >= ' ' && letter < 127) || letter == '\n'; }

}  // namespace

std::string_view primitive_name(char sort) {
  constexpr std::array<std::string_view, 9> names{"boolean", "byte",  "char",   "short", "int",
                                                  "long",    "float", "double", "void"};
  return names.at(std::string_view("ZBCSIJFDV").find(sort));
}

std::string string_literal(const Items& characters) {
  std::string text = "\"";
  for (std::size_t i = 0; i < characters.size(); ++i) {
    // Some versions of javac misread a Unicode escape that follows a backslash.
    const bool precedes_escape =
        i + 1 < characters.size() && escaped(characters[i + 1], '"').starts_with("\\u");
    const bool follows_escape = i > 0 && escaped(characters[i - 1], '"').starts_with("\\u");
    text +=
        characters[i] == '\\' && (precedes_escape || follows_escape) ? "\\134" : escaped(characters[i], '"');
  }
  return text + "\"";
}

std::string number_literal(char sort, std::int64_t bits, bool in_array) {
  if (sort == 'Z') return bits != 0 ? "true" : "false";
  if (sort == 'C') return "'" + escaped(bits, '\'') + "'";
  if (sort == 'F' || sort == 'D') return real_literal(sort, std::bit_cast<double>(bits));
  if (sort == 'J')
    return bits == INT64_MAX   ? "Long.MAX_VALUE"
           : bits == INT64_MIN ? "Long.MIN_VALUE"
                               : fmt::format("{}L", bits);
  if (bits == INT32_MAX || bits == INT32_MIN) return bits > 0 ? "Integer.MAX_VALUE" : "Integer.MIN_VALUE";
  return sort == 'I' || in_array ? std::to_string(bits) : fmt::format("({}) {}", primitive_name(sort), bits);
}

std::string array_literal(char sort, const Items& items) {
  if (std::ranges::all_of(items, [](std::int64_t item) { return item == 0; })) {
    return fmt::format("new {}[{}]", primitive_name(sort), items.size());
  }
  if (sort == 'C' && std::ranges::any_of(items, is_printable))
    return string_literal(items) + ".toCharArray()";
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const std::int64_t item : items) parts.push_back(number_literal(sort, item, true));
  return fmt::format("new {}[] {{{}}}", primitive_name(sort), join(parts, ", "));
}

std::string tolerance_literal(char sort, const Items& values) {
  double largest = 1;
  for (const std::int64_t bits : values) {
    if (const double value = std::bit_cast<double>(bits); std::isfinite(value))
      largest = std::max(largest, std::abs(value));
  }
  const int exponent = static_cast<int>(std::log10(largest)) - (sort == 'F' ? 5 : 10);
  return fmt::format("1e{}{}", exponent, sort == 'F' ? "f" : "");
}

std::string ascii_name(std::string_view name) {
  std::string text;
  for (const char16_t letter : bytecode::decode_modified_utf8(name)) text += escaped(letter, '"');
  return text;
}

}  // namespace joulegate::javasource
