#include "javasource/literal_reader.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

namespace joulegate::javasource {
namespace {

template <typename Number, typename... Format>
std::optional<Number> whole_text_as(std::string_view text, Format... format) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value, format...);  // NOLINT(*-stringview-data-usage)
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

// Takes one character, or one escape, from the front.
std::optional<std::int64_t> take_character(std::string_view& rest) {
  const auto take = [&](std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  };
  const auto first = static_cast<unsigned char>(take(1)[0]);
  if (first != '\\') return first < 128 ? std::optional<std::int64_t>(first) : std::nullopt;
  if (rest.empty()) return std::nullopt;
  if (rest[0] == 'u') return whole_text_as<std::uint16_t>(take(5).substr(1), 16);
  if (const std::size_t at = std::string_view("btnfr\\'\"").find(rest[0]); at != std::string_view::npos) {
    take(1);
    return "\b\t\n\f\r\\'\""[at];
  }
  return whole_text_as<std::uint8_t>(take(std::min<std::size_t>(3, rest.find_first_not_of("01234567"))), 8);
}

std::optional<Items> characters_of(std::string_view text) {
  Items items;
  while (!text.empty()) {
    const std::optional<std::int64_t> letter = take_character(text);
    if (!letter) return std::nullopt;
    items.push_back(*letter);
  }
  return items;
}

std::optional<Literal> named_number(std::string_view text) {
  using Limits = std::numeric_limits<double>;
  std::vector<Literal> known{{'Z', {0}},         {'Z', {1}},         {'I', {INT32_MIN}},
                             {'I', {INT32_MAX}}, {'J', {INT64_MIN}}, {'J', {INT64_MAX}}};
  for (const double value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
    for (const char sort : {'F', 'D'}) known.push_back({sort, {std::bit_cast<std::int64_t>(value)}});
  }
  const auto found = std::ranges::find(
      known, text, [](const Literal& each) { return number_literal(each.sort, each.items[0]); });
  return found != known.end() ? std::optional(*found) : std::nullopt;
}

template <typename Number>
std::optional<Literal> number(char sort, std::string_view digits) {
  const std::optional<Number> value = whole_text_as<Number>(digits);
  if (!value) return std::nullopt;
  if constexpr (std::is_floating_point_v<Number>) {
    return Literal{sort, {std::bit_cast<std::int64_t>(static_cast<double>(*value))}};
  } else {
    return Literal{sort, {*value}};
  }
}

}  // namespace

std::optional<Literal> read_literal(std::string_view text) {
  if (text.empty()) return std::nullopt;
  if (text[0] == '"' || text[0] == '\'') {
    const std::optional<Items> items = text.size() >= 2 && text.back() == text[0]
                                           ? characters_of(text.substr(1, text.size() - 2))
                                           : std::nullopt;
    if (!items || (text[0] == '\'' && items->size() != 1)) return std::nullopt;
    return Literal{text[0] == '"' ? 'L' : 'C', *items};
  }
  if (text[0] != '-' && (text[0] < '0' || text[0] > '9')) return named_number(text);
  if (text.ends_with('L')) return number<std::int64_t>('J', text.substr(0, text.size() - 1));
  if (text.ends_with('f')) return number<float>('F', text.substr(0, text.size() - 1));
  return text.find_first_of(".e") != std::string_view::npos ? number<double>('D', text)
                                                            : number<std::int32_t>('I', text);
}

std::string name_from_source(std::string_view name) {
  const std::optional<Items> letters = characters_of(name);
  if (!letters) return std::string(name);
  std::string bytes;
  for (const std::int64_t letter : *letters) {
    if (letter >= 0x800) bytes += static_cast<char>(0xe0 | letter >> 12);
    if (letter >= 0x80)
      bytes += static_cast<char>(letter >= 0x800 ? 0x80 | (letter >> 6 & 0x3f) : 0xc0 | letter >> 6);
    bytes += static_cast<char>(letter >= 0x80 ? 0x80 | (letter & 0x3f) : letter);
  }
  return bytes;
}

}  // namespace joulegate::javasource
