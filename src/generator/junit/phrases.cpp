#include "generator/junit/phrases.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "generator/junit/names.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t longest_named_text = 16;
constexpr std::size_t most_named_symbols = 2;

// Each name follows the characters that it stands for.
constexpr std::string_view symbol_names =
    R"(!Exclamation "Quote #Hash $Dollar %Percent &Ampersand 'Apostrophe ()Parenthesis *Star +Plus ,Comma )"
    R"(-Dash .Dot /Slash :Colon ;Semicolon <>AngleBracket =Equals ?QuestionMark @AtSign []Bracket \Backslash )"
    R"(^Caret _Underscore `Backtick {}Brace |Bar ~Tilde)";

std::string character_name(std::int64_t code) {
  if (code >= 0xd800 && code <= 0xdfff) return "Surrogate";
  if (code > 127) return "NonAscii";
  const auto letter = static_cast<char>(code);
  if (std::isalnum(letter) != 0) return std::isdigit(letter) != 0 ? "Digit" : "Letter";
  if (letter == ' ' || letter == '\t') return letter == ' ' ? "Space" : "Tab";
  if (letter == '\n' || letter == '\r') return "LineBreak";
  const std::size_t at = symbol_names.find(letter);
  if (at == std::string_view::npos) return "ControlCharacter";
  return camel_case(symbol_names.substr(at, symbol_names.find(' ', at) - at));
}

// Empty unless the text is a word or two.
std::string words_of(const Items& text) {
  const auto is_wordy = [](std::int64_t c) {
    return c == ' ' || (c < 128 && std::isalpha(static_cast<int>(c)) != 0);
  };
  const bool is_readable =
      text.size() >= 3 && text.size() <= longest_named_text && std::ranges::all_of(text, is_wordy);
  return is_readable ? camel_case(std::string(text.begin(), text.end())) : "";
}

}  // namespace

std::string text_phrase(const Items& text) {
  // What the minimiser leaves of letters that do not matter is no word.
  const bool is_filler = text.size() >= 2 && text[0] == 'a' && text[1] == 'b';
  if (const std::string words = words_of(text); !words.empty() && !is_filler)
    return words == "Null" ? "TheWordNull" : words;
  std::vector<std::string> symbols;
  bool has_letter = false;
  for (const std::int64_t code : text) {
    const std::string name = character_name(code);
    has_letter |= name == "Letter";
    const bool is_new = name != "Letter" && name != "Digit" && std::ranges::count(symbols, name) == 0;
    if (is_new && symbols.size() < most_named_symbols) symbols.push_back(name);
  }
  if (!symbols.empty()) return join(symbols, "And");
  return has_letter ? "" : text.size() == 1 ? "Digit" : "Digits";
}

std::string number_phrase(char sort, std::int64_t bits) {
  if (sort == 'Z') return bits != 0 ? "True" : "False";
  if (sort == 'C') return bits == 0 ? "Zero" : character_name(bits);
  const double value = is_floating(sort) ? std::bit_cast<double>(bits) : static_cast<double>(bits);
  if (std::isnan(value)) return "NaN";
  if (value == 0) return "Zero";
  if (std::abs(value) > 9999 || value != std::round(value)) return "";
  return (value < 0 ? "Minus" : "") + std::to_string(static_cast<int>(std::abs(value)));
}

std::string value_phrase(const Value& value) {
  using ValueKind = Value::Kind;
  if (value.kind == ValueKind::Null) return "Null";
  if (value.kind == ValueKind::Receiver) return "Itself";
  if (value.kind == ValueKind::Constant) return camel_case(value.constant);
  if (value.kind == ValueKind::Number || value.kind == ValueKind::Boxed)
    return number_phrase(value.sort, value.items[0]);
  if (value.kind == ValueKind::Text) return value.items.empty() ? "EmptyString" : words_of(value.items);
  if (!value.parts.empty() || !value.items.empty()) return "";
  if (value.kind == ValueKind::Numbers || value.kind == ValueKind::Array) return "EmptyArray";
  const bool is_container = value.kind == ValueKind::List || value.kind == ValueKind::Set ||
                            value.kind == ValueKind::Map || value.kind == ValueKind::Optional;
  return is_container ? "Empty" : "";
}

std::string view_phrase(const Value& value) {
  if (value.kind != Value::Kind::Text ||
      std::ranges::any_of(value.items, [](std::int64_t code) { return code > '~'; }))
    return "";
  const std::string text(value.items.begin(), value.items.end());
  if (text.starts_with("redirect:")) return "Redirect";
  const std::string last = text.substr(text.rfind('/') + 1);
  const bool is_word = std::ranges::all_of(last, [](char letter) { return std::isalpha(letter) != 0; });
  return is_word && last.size() <= 2 * longest_named_text ? camel_case(last) : "";
}

std::string property_phrase(const std::string& observer) {
  if (observer == "toString") return "Text";
  for (const std::string_view verb : {"get", "to"}) {
    if (observer.size() > verb.size() && observer.starts_with(verb) &&
        std::isupper(observer[verb.size()]) != 0)
      return camel_case(observer.substr(verb.size()));
  }
  return camel_case(observer);
}

std::string exception_phrase(std::string_view class_name) {
  std::string name = camel_case(simple_name(class_name));
  constexpr std::string_view suffix = "Exception";
  if (!name.ends_with(suffix)) return name;
  const std::string stem = name.substr(0, name.size() - suffix.size());
  const auto starts_word = [](char a, char b) { return std::islower(a) != 0 && std::isupper(b) != 0; };
  return std::ranges::adjacent_find(stem, starts_word) != stem.end() ? stem : name;
}

}  // namespace joulegate::generator
