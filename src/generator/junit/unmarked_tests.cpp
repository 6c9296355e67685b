#include "generator/junit/unmarked_tests.hpp"

#include <algorithm>
#include <map>

#include "generator/junit/checksum.hpp"
#include "generator/junit/names.hpp"
#include "generator/junit/written_values.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

// Checks a test's statements against the habits of the release's writer.
class FormCheck {
 public:
  explicit FormCheck(const IsWordOfClass& is_word_of_class) : is_word_of_class_(is_word_of_class) {}

  bool passes(const TestSyntax& test) {
    for (const StatementSyntax& statement : test.statements) {
      visit(statement.expression, false);
      if (statement.type) uses_[statement.variable] = 0;
    }
    return is_in_form_ && std::ranges::all_of(test.statements, [&](const StatementSyntax& statement) {
             return !statement.type || (is_needed(statement) && is_named_by_rule(statement));
           });
  }

 private:
  using Kind = Expression::Kind;

  static bool is_spelt_by_rule(const std::string& text) {
    const std::optional<javasource::Literal> literal = javasource::read_literal(text);
    if (!literal) return text == "null";
    return text == (literal->sort == 'L' ? javasource::string_literal(literal->items)
                                         : javasource::number_literal(literal->sort, literal->items[0]));
  }

  static bool is_comparison_by_rule(const std::vector<Expression>& parts) {
    const std::optional<Value> expected = parts.size() < 2 ? std::nullopt : written_value(parts[0]);
    if (!expected || expected->kind == Value::Kind::Null ||
        (expected->kind == Value::Kind::Number && expected->sort == 'Z')) {
      return false;
    }
    if (!is_floating(expected->sort) || expected->kind == Value::Kind::Boxed) return parts.size() == 2;
    return parts.size() == 3 &&
           parts[2].text == javasource::tolerance_literal(expected->sort, expected->items);
  }

  static bool is_call_by_rule(const Expression& call) {
    const std::optional<AssertionSyntax> assertion = javasource::assertion_in(call);
    if (!assertion) return call.text == inject_name && call.parts.size() == 4;
    const bool compares = assertion->claim == Claim::Equal || assertion->claim == Claim::EqualItems;
    return !compares || is_comparison_by_rule(call.parts);
  }

  void visit(const Expression& expression, bool may_be_package) {
    const std::string& text = expression.text;
    if (expression.kind == Kind::Name && uses_.contains(text)) {
      ++uses_[text];
    } else if (expression.kind == Kind::Name && !may_be_package) {
      is_in_form_ &= text == folder_field || std::islower(static_cast<unsigned char>(text[0])) == 0;
    }
    if (expression.kind == Kind::Literal) is_in_form_ &= is_spelt_by_rule(text);
    const bool is_assertion = expression.kind == Kind::BareCall && text != inject_name;
    if (expression.kind == Kind::BareCall) is_in_form_ &= is_call_by_rule(expression);
    for (std::size_t i = 0; i < expression.parts.size(); ++i) {
      const Expression& part = expression.parts[i];
      if (is_assertion && i == 2) continue;  // a tolerance
      if (is_assertion && part.kind == Kind::Name) asserted_.insert(part.text);
      visit(part, expression.kind == Kind::Select);
    }
    for (const Expression& answer : expression.answers) visit(answer, false);
  }

  // Literals stand where they are used, and so does a call whose plain result is only asserted.
  bool is_needed(const StatementSyntax& declaration) {
    const TypeSyntax& type = *declaration.type;
    const bool is_plain = type.dimensions == 0 && (type.name == "String" || primitive_sort(type.name) != 0);
    const bool is_only_asserted =
        uses_[declaration.variable] == 1 && asserted_.contains(declaration.variable);
    return declaration.expression.kind != Kind::Literal &&
           (!is_plain || !is_only_asserted || declaration.expression.kind != Kind::Call);
  }

  bool is_named_by_rule(const StatementSyntax& declaration) const {
    const std::string member = javasource::name_from_source(without_casts(declaration.expression).text);
    const std::set<std::string> usual{
        "result", "thrown", "value", written_noun(*declaration.type),
        member.starts_with("get") ? lower_first(camel_case(member.substr(3))) : ""};
    std::string name = declaration.variable;
    const auto fits = [&] { return usual.contains(name) || is_word_of_class_(name); };
    if (fits()) return true;
    // Twins are numbered, and a keyword gets a suffix.
    name.erase(name.find_last_not_of("0123456789") + 1);
    if (fits()) return true;
    for (const std::string_view suffix : {"Case", "Value"}) {
      if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    }
    return fits();
  }

  const IsWordOfClass& is_word_of_class_;
  std::map<std::string, int> uses_;  // of each variable
  std::set<std::string> asserted_;
  bool is_in_form_ = true;
};

// The member that it tests; nothing if the release would not have written it.
std::optional<std::string> member_tested_as_released(std::string_view member,
                                                     const IsWordOfClass& is_word_of_class) {
  const std::optional<TestSyntax> test = javasource::parse_test(plain_form(member));
  if (!test || test->suppresses_warnings || !FormCheck(is_word_of_class).passes(*test)) return std::nullopt;
  const bool asserts = std::ranges::any_of(test->statements, [](const StatementSyntax& statement) {
    return statement.expression.kind == Expression::Kind::BareCall &&
           statement.expression.text != inject_name;
  });
  if (asserts == test->expects_no_exception) return std::nullopt;
  return member_named_by(*test, is_word_of_class);
}

}  // namespace

bool is_as_released(std::string_view member, const IsWordOfClass& is_word_of_class) {
  return member_tested_as_released(member, is_word_of_class).has_value();
}

// The release sorted its tests by member, and put a later one next to the others of its member. People add
// theirs at the end.
void recognise_unmarked_tests(std::vector<SuiteMember>& members) {
  std::map<std::string, bool> is_left_behind;  // by tested member
  for (SuiteMember& member : members) {
    if (member.is_generated || !stated_checksums(member.text).empty()) continue;
    const std::optional<std::string> tested =
        member_tested_as_released(member.text, [](const std::string&) { return true; });
    if (!tested) continue;
    // The release took these words for the end of the member's name, so it may have misplaced the test.
    const bool has_no_fixed_place =
        tested->find("With") != std::string::npos || tested->find("After") != std::string::npos;
    if (is_left_behind[*tested] && !has_no_fixed_place) continue;
    member.is_generated = member.lacks_checksum = true;
    // A test that was recorded again kept its place, even if an earlier call of it began to throw.
    if (member.name.find("Throws") != std::string::npos || has_no_fixed_place) continue;
    for (auto earlier = is_left_behind.begin(); earlier->first != *tested; ++earlier) earlier->second = true;
  }
}

}  // namespace joulegate::generator
