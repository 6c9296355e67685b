#include "generator/suite/blanks.hpp"

#include <algorithm>

#include "generator/testcase/roles.hpp"

namespace joulegate::generator {
namespace {

// An object with blank properties is better than none, and an answer is worth a null among its arguments.
constexpr int of_a_property = 1, of_a_stubs_argument = 40, of_a_whole_value = 120;

int count_nulls(const Value& value) {
  const bool says_null =
      value.kind == Value::Kind::Text && !std::ranges::search(value.items, std::string_view("null")).empty();
  int count = value.kind == Value::Kind::Null || says_null ? 1 : 0;
  for (const Value& part : value.parts) count += count_nulls(part);
  return count;
}

int count_zeros_and_empties(const Value& value) {
  using enum Value::Kind;
  const bool is_zero =
      (value.kind == Number || value.kind == Boxed) && value.sort != 'Z' && value.items[0] == 0;
  const bool is_bare = (value.kind == Text && value.items.empty()) ||
                       (value.kind == List && value.parts.empty()) ||
                       (value.kind == Parsed && value.items == Items{'0'});
  int count = is_zero || is_bare ? 1 : 0;
  for (const Value& part : value.parts) count += count_zeros_and_empties(part);
  return count;
}

bool is_set_by_the_code(const Check& check, const Usage& usage) {
  if (check.path.empty() || !check.path.back()->member->name.starts_with("get")) return false;
  const Operation& getter = *check.path.back();
  return usage.calls_into(getter.through->name, "set" + getter.member->name.substr(3)) ||
         usage.names.contains(property_of(getter.member->name));
}

}  // namespace

int weigh_blanks(const Test& test, const Survey& survey, const Usage& usage) {
  int weight = survey.seen.message.find(u"null") != std::u16string::npos ? of_a_whole_value : 0;
  for (std::size_t i = 0; i < survey.checks.size(); ++i) {
    const Check& check = survey.checks[i];
    const Value& value = survey.seen.values[i];
    const bool is_asserted = check.subject == length(test) - 1 || check.interaction() != nullptr ||
                             (survey.seen.ending == Ending::Returned && is_set_by_the_code(check, usage));
    const bool is_whole = check.path.empty() || !value.parts.empty();
    if (check.is_of_stub(test)) {
      weight += of_a_stubs_argument * count_nulls(value);
    } else if (is_asserted) {
      weight += (is_whole ? of_a_whole_value : of_a_property) *
                (count_nulls(value) + count_zeros_and_empties(value));
    }
  }
  return weight;
}

}  // namespace joulegate::generator
