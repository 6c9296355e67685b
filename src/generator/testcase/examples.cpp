#include "generator/testcase/examples.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/testcase/libraries.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr int most_serials = 7;
constexpr std::int64_t example_day = 19'797, day_seconds = 86'400;  // 15 March 2024, a Friday
constexpr std::int64_t example_second = example_day * day_seconds + 36'000;

struct TypicalTexts {
  std::string_view roles;  // the last word of a role, or its last two
  std::string_view texts;  // between bars
};

constexpr std::array typical_texts = std::to_array<TypicalTexts>({
    {" email mail recipient email-address ", "alice@example.com|bob@example.com|carol@example.com"},
    {" url uri endpoint issuer href link ",
     "https://example.com|https://example.org/path|https://example.net"},
    {" request-uri servlet-path context-path path-info ", "/items|/orders/7|/app"},
    {" host hostname server-name ", "example.com|example.org"},
    {" ip addr ip-address ", "192.0.2.1|192.0.2.2"},
    {" username user-name login ", "alice|bob|carol"},
    {" first-name given-name ", "Alice|Bob|Carol"},
    {" last-name family-name surname ", "Smith|Jones|Garcia"},
    {" jwt-secret token-secret secret-key signing-key ",  // also as Base64
     "aSecretForTestsThatIsLongEnoughForEverySignatureAlgorithm0123456789012345678901234567890"},
    {" password secret ", "s3cret|other-s3cret"},
    {" phone telephone mobile phone-number ", "2025550101|2025550102"},
    {" zip postcode zip-code postal-code ", "10115|94105"},
    {" city ", "Lisbon|Oslo"},
    {" country country-code ", "US|DE"},
    {" currency currency-code ", "USD|GBP"},
    {" language lang locale ", "en|de"},
    {" charset encoding ", "UTF-8|ISO-8859-1"},
    {" content-type media-type mime-type ", "application/json|text/plain"},
    {" filename file-name ", "report.txt|data.csv"},
    {" json ", "{}|[]"},
    {" uuid ", "123e4567-e89b-12d3-a456-426614174000|123e4567-e89b-12d3-a456-426614174001"},
});

struct TypicalNumber {
  std::string_view roles;
  std::int64_t first;
};

constexpr std::array typical_numbers = std::to_array<TypicalNumber>({{" id ids ", 41},
                                                                     {" age ", 30},
                                                                     {" year ", 2024},
                                                                     {" port ", 8080},
                                                                     {" timeout ttl delay interval ", 30}});

struct TypicalArgument {
  std::string_view owner;
  std::string_view member;
  int input;
  std::int64_t first;
  std::int64_t step;
};

constexpr std::array typical_arguments = std::to_array<TypicalArgument>({
    {"java/time/Instant", "ofEpochSecond", 0, example_second, -day_seconds},
    {"java/time/LocalDate", "ofEpochDay", 0, example_day, -1},
    {"java/time/LocalTime", "ofSecondOfDay", 0, 36'000, 1800},
    {"java/time/Duration", "ofSeconds", 0, 30, 30},
    {"java/time/Duration", "ofMillis", 0, 500, 500},
    {"java/time/YearMonth", "of", 0, 2024, 0},
    {"java/time/YearMonth", "of", 1, 3, 1},
    {"java/time/Year", "of", 0, 2024, 1},
    {"java/util/Date", "<init>", 0, 1000 * example_second, -1000 * day_seconds},
    {"java/sql/Date", "<init>", 0, 1000 * example_second, -1000 * day_seconds},
    {"java/sql/Timestamp", "<init>", 0, 1000 * example_second, -1000 * day_seconds},
    {"java/math/BigDecimal", "valueOf", 0, 1999, 550},
    {"java/math/BigDecimal", "valueOf", 1, 2, 0},
    {"org/springframework/data/domain/PageRequest", "of", 0, 0, 0},
    {"org/springframework/data/domain/PageRequest", "of", 1, 10, 0},
});

// "workflow-id" for workflowId or WORKFLOW_ID.
std::string hyphenated(std::string_view name) {
  std::string text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto letter = static_cast<unsigned char>(name[i]);
    if (letter > 127) return {};
    if (i > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(name[i - 1])) != 0)
      text += '-';
    text += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '-';
  }
  return text;
}

// The row for the role's last two words, or else for its last.
template <typename Rows>
const typename Rows::value_type* row_for(const Rows& rows, std::string_view role) {
  const std::vector<std::string> words = split(hyphenated(role), '-');
  for (std::size_t count = std::min<std::size_t>(words.size(), 2); count > 0; --count) {
    const std::string ending = join(std::span(words).last(count), "-");
    for (const auto& row : rows) {
      if (has_word(row.roles, ending)) return &row;
    }
  }
  return nullptr;
}

}  // namespace

std::string example_text(std::string_view role, int serial) {
  if (const TypicalTexts* row = row_for(typical_texts, role)) {
    const std::vector<std::string> texts = split(row->texts, '|');
    return texts[serial % texts.size()];
  }
  const std::string text = role.size() < 2 ? "" : hyphenated(role);
  return (text.empty() ? "text" : text) + (serial > 0 ? fmt::format("-{}", serial + 1) : "");
}

bool has_typical_text(std::string_view role) { return row_for(typical_texts, role) != nullptr; }

bool is_example_text(const Items& text, std::string_view role) {
  for (int serial = 0; serial < most_serials; ++serial) {
    if (std::ranges::equal(text, example_text(role, serial))) return true;
  }
  return false;
}

std::optional<std::int64_t> example_number(std::string_view role, int serial) {
  const TypicalNumber* row = row_for(typical_numbers, role);
  return row != nullptr ? std::optional(row->first + serial) : std::nullopt;
}

std::optional<std::int64_t> example_number(const Operation& factory, int input, int serial) {
  const Type* type = factory.inputs[input];
  const bool is_whole_amount = factory.member->descriptor == "(J)Ljava/math/BigDecimal;";
  if (is_whole_amount || (type->sort() != 'I' && type->sort() != 'J')) return std::nullopt;
  for (const TypicalArgument& row : typical_arguments) {
    if (row.input == input && factory.member->name == row.member && factory.owner->name == row.owner)
      return row.first + row.step * serial;
  }
  return std::nullopt;
}

}  // namespace joulegate::generator
