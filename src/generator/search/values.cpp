#include "generator/search/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "generator/search/documents.hpp"
#include "generator/search/regex_sampler.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t most_remembered = 200;

// Formats that much code expects, and that chance would never spell.
constexpr std::string_view everyday_texts =
    "a|abc|key|value|name|Hello World|foo.bar|a,b,c|a=1&b=2|0|1|42|-7|3.14|1e3|0x1F|true|false|null|UTF-8|"
    "ISO-8859-1|http://example.com/a/b?x=1#top|https://user:pw@example.org:8080/|user@example.com|/a/b.txt|"
    "192.0.2.1|2020-02-29|2020-02-29T13:45:30Z|13:45:30|yyyy-MM-dd|UTC|en_US|java.lang.String|"
    "{\"a\":1,\"b\":[true,null,\"c\"]}|[1,2.5,\"x\"]|{}|[]|\"text\"|<a href=\"x\">b</a>|<p>one<b>two</b></p>|"
    "&amp;|%s|${a}|a b\tc\n|  |SGVsbG8=|cafe01|123e4567-e89b-12d3-a456-426614174000";

constexpr std::string_view plain_letters = "abcdefghijklmnopqrstuvwxyz", digits = "0123456789",
                           capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                           marks = " .,:;-_/\\=&<>\"'()[]{}#%+*?@\n\t";

std::int64_t bits_of(double value) { return std::bit_cast<std::int64_t>(value); }
std::int64_t wrapping_add(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

template <typename Item>
void remember_one(std::vector<Item>& items, const Item& item, Random& random) {
  if (std::ranges::find(items, item) != items.end()) return;
  if (items.size() < most_remembered) {
    items.push_back(item);
  } else {
    random.pick(items) = item;
  }
}

}  // namespace

std::int64_t narrowed(char sort, std::int64_t bits) {
  switch (sort) {
    case 'Z': return bits & 1;
    case 'B': return static_cast<std::int8_t>(bits);
    case 'C': return static_cast<std::uint16_t>(bits);
    case 'S': return static_cast<std::int16_t>(bits);
    case 'I': return static_cast<std::int32_t>(bits);
    case 'F': return bits_of(static_cast<float>(std::bit_cast<double>(bits)));
    default: return bits;
  }
}

std::int64_t time_unit_for(const Statement& number, Random& random) {
  const int units = units_per_second(number);
  return units == 0 ? 1 : units * random.pick(std::array{1, 60, 3600, 86'400, 86'400});
}

char item_sort(const Statement& literal) {
  if (literal.kind == Statement::Kind::Text) return 'C';
  return (literal.type->is_array() ? literal.type->element() : literal.type)->sort();
}

Values::Values(const Plan& plan, Constants from_tests, bool seeding, Random& random)
    : plan_(plan),
      from_tests_(std::move(from_tests)),
      seeding_(seeding),
      random_(random),
      everyday_texts_(split(everyday_texts, '|')) {}

void Values::remember(const Goal& goal, const Operands& operands) {
  if (goal.operands == OperandKind::Whole) remember_one(from_runs_.wholes, operands.right, random_);
  if (goal.operands != OperandKind::Text || operands.wanted.size() > 100) return;
  remember_one(from_runs_.texts, operands.wanted, random_);
  if (operands.actual.size() <= 30 && random_.chance(0.1))
    remember_one(from_runs_.texts, operands.actual, random_);
}

const Constants& Values::some_constants() {
  if (!seeding_) return none_;
  if (focus_ != nullptr && random_.chance(0.5)) return *focus_;
  const int choice = random_.below(10);
  if (choice < 2 && !from_tests_.texts.empty()) return from_tests_;
  return choice < 6 ? plan_.own_constants : choice < 8 ? plan_.nearby_constants : from_runs_;
}

std::int64_t Values::whole() {
  const int choice = random_.below(100);
  if (const Constants& pool = some_constants(); choice < 30 && !pool.wholes.empty()) {
    return wrapping_add(random_.pick(pool.wholes), random_.chance(0.75) ? 0 : random_.between(-1, 1));
  }
  if (choice < 65) return random_.between(0, random_.chance(0.5) ? 3 : 10);
  if (choice < 72) return -random_.between(1, random_.chance(0.6) ? 1 : 100);
  if (choice < 89) return random_.between(0, random_.chance(0.7) ? 100 : 2000);
  if (choice < 93) return (std::int64_t{1} << random_.below(34)) - random_.below(2);
  if (choice < 96) {
    constexpr std::array<std::int64_t, 4> extremes{INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    return random_.pick(extremes);
  }
  return static_cast<std::int64_t>(random_.next()) >> random_.below(56);
}

double Values::real() {
  const int choice = random_.below(100);
  if (const Constants& pool = some_constants(); choice < 25 && !pool.reals.empty())
    return random_.pick(pool.reals);
  if (choice < 55) return static_cast<double>(whole());
  if (choice < 75) return random_.between(0, 100) / 100.0;
  if (choice < 95) return random_.between(-200, 1000) / 4.0;
  using Limits = std::numeric_limits<double>;
  constexpr std::array specials{
      Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::max(), 1e-9, -0.0};
  return random_.pick(specials);
}

std::int64_t Values::character() {
  const int choice = random_.below(100);
  const Constants& pool = some_constants();
  if (choice < 30 && !pool.wholes.empty()) {
    if (const std::int64_t value = random_.pick(pool.wholes); value >= 9 && value <= 0xffff) return value;
  } else if (choice < 40 && !pool.texts.empty()) {
    if (const std::u16string& text = random_.pick(pool.texts); !text.empty()) return random_.pick(text);
  }
  if (choice % 4 == 0) return random_.pick(marks);
  if (choice % 4 == 1) return random_.pick(digits);
  if (choice < 90) return random_.pick(choice % 8 == 2 ? capitals : plain_letters);
  return random_.below(choice < 96 ? 256 : 0x10000);
}

std::int64_t Values::number(char sort) {
  if (sort == 'Z') return random_.below(2);
  if (sort == 'C') return character();
  return narrowed(sort, is_floating(sort) ? bits_of(real()) : whole());
}

std::int64_t Values::item(char sort, bool is_text) {
  if (is_text) return narrowed(sort, character());
  return sort == 'B' && random_.chance(0.5) ? random_.between(-128, 127) : number(sort);
}

Items Values::token() {
  const int choice = random_.below(100);
  const Constants& pool = some_constants();
  if (choice < 12 && !pool.patterns.empty()) {
    const std::u16string sample = sample_regex(random_.pick(pool.patterns), random_);
    return {sample.begin(), sample.end()};
  }
  if (choice < 55 && !pool.texts.empty()) {
    const std::u16string& text = random_.pick(pool.texts);
    return {text.begin(), text.end()};
  }
  if (choice % 4 == 0 || choice % 8 == 1) {
    const std::string text = choice % 4 == 0 ? random_.pick(everyday_texts_) : std::to_string(whole());
    return {text.begin(), text.end()};
  }
  Items items(random_.between(1, random_.chance(0.8) ? 4 : 14));
  const std::string_view alphabet = random_.pick(std::array{plain_letters, digits, capitals});
  for (std::int64_t& letter : items) letter = choice % 4 == 2 ? random_.pick(alphabet) : character();
  return items;
}

Items Values::text() {
  if (random_.chance(0.06)) return {};
  const Constants& own = seeding_ ? plan_.own_constants : none_;
  if ((!own.keys.empty() || !own.tags.empty() || !own.separators.empty()) && random_.chance(0.4)) {
    const auto word = [&] {
      const Items made = token();
      return std::u16string(made.begin(), made.end());
    };
    const std::u16string document = make_document(own, {word, [&] { return whole(); }}, random_);
    if (!document.empty()) return {document.begin(), document.end()};
  }
  Items items = token();
  while (items.size() < 60 && random_.chance(0.3)) {
    const Items more = token();
    items.insert(items.end(), more.begin(), more.end());
  }
  return items;
}

std::size_t Values::some_length() {
  const std::int64_t wanted = random_.chance(0.3) ? whole() : random_.between(0, 10);
  return wanted >= 0 && wanted <= 300 ? wanted : random_.between(0, 40);
}

Items Values::numbers(char sort) {
  if ((sort == 'B' && random_.chance(0.35)) || (sort == 'C' && random_.chance(0.8))) {
    Items items = text();
    for (std::int64_t& value : items) value = narrowed(sort, value);
    return items;
  }
  Items items(some_length());
  if (random_.chance(0.15)) return items;
  const bool is_uniform = random_.chance(0.15);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = is_uniform && i > 0 ? items[0] : item(sort, false);
  return items;
}

std::int64_t Values::nudge(char sort, std::int64_t bits) {
  if (sort == 'Z') return bits ^ 1;
  const int choice = random_.below(10);
  if (choice < 4) return number(sort);
  const int sign = random_.chance(0.5) ? 1 : -1;
  if (is_floating(sort)) {
    const double value = std::bit_cast<double>(bits);
    const double step = std::ldexp(sign, random_.between(-6, 6));
    return narrowed(sort, bits_of(choice < 8    ? value + step
                                  : choice == 8 ? value * step
                                                : std::round(value)));
  }
  if (choice < 8)
    return narrowed(sort, wrapping_add(bits, std::int64_t{sign} * random_.between(1, choice < 7 ? 2 : 20)));
  const int width = sort == 'B' ? 8 : sort == 'J' ? 63 : sort == 'I' ? 32 : 16;
  return narrowed(sort, bits ^ (std::int64_t{1} << random_.below(choice == 8 ? 8 : width)));
}

void Values::mutate_items(Items& items, char sort, bool is_text) {
  const auto size = static_cast<int>(items.size());
  const int at = random_.chance(0.2) ? size : random_.below(size + 1);
  const int span = std::min(size - at, random_.chance(0.7) ? 1 : random_.between(1, 8));
  const auto insert = [&](int position, Items more) {
    for (std::int64_t& value : more) value = narrowed(sort, value);
    items.insert(items.begin() + position, more.begin(), more.end());
  };
  switch (random_.below(is_text ? 14 : 11)) {
    case 0:
    case 1: items.erase(items.begin() + at, items.begin() + at + span); break;
    case 2:
    case 3: return insert(at, {item(sort, is_text)});
    case 4:
    case 5:
      if (size > 0) random_.pick(items) = item(sort, is_text);
      break;
    case 6:
      if (size > 0) items[at % size] = nudge(sort, items[at % size]);
      break;
    case 7:
      return insert(random_.chance(0.5) ? at : random_.below(size + 1),
                    {items.begin() + at, items.begin() + at + span});
    case 8: {
      const std::size_t wanted = some_length();
      const std::int64_t filler = size > 0 && random_.chance(0.5) ? items.back() : item(sort, is_text);
      items.resize(wanted, filler);
      break;
    }
    case 9:
      if (random_.chance(0.3)) return insert(at, items);
      std::fill(items.begin() + at, items.begin() + at + span, item(sort, is_text));
      break;
    case 10: items.resize(at); return insert(at, {item(sort, is_text)});
    case 11: items.erase(items.begin() + at, items.begin() + at + span); return insert(at, token());
    default: return insert(random_.chance(0.15) ? 0 : at, token());
  }
}

void Values::mutate(Statement& statement) {
  const char sort = item_sort(statement);
  if (statement.kind == Statement::Kind::Number) {
    const std::int64_t unit = time_unit_for(statement, random_);
    statement.bits = unit > 1 ? statement.bits + unit * (random_.chance(0.7) ? random_.between(-3, 3)
                                                                             : random_.between(-40, 40))
                              : nudge(sort, statement.bits);
    return;
  }
  const bool is_string = statement.kind == Statement::Kind::Text;
  Items items;
  if (random_.chance(0.1)) {
    items = is_string ? text() : numbers(sort);
  } else {
    items = *statement.items;
    const bool is_text = sort == 'C' || (sort == 'B' && random_.chance(0.4));
    do {
      mutate_items(items, sort, is_text);
    } while (items.size() < longest_items && random_.chance(0.35));
  }
  if (items.size() > longest_items) items.resize(longest_items);
  statement.items = std::make_shared<const Items>(std::move(items));
}

}  // namespace joulegate::generator
