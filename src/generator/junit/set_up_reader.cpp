#include "generator/junit/set_up_reader.hpp"

#include <algorithm>

#include "generator/junit/checksum.hpp"
#include "generator/junit/expression_reader.hpp"
#include "generator/junit/java_tree.hpp"
#include "generator/testcase/libraries.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/parser.hpp"

namespace joulegate::generator {
namespace {

// A comment or another modifier makes a field the user's, but changes nothing for the tests.
std::optional<javasource::ParameterSyntax> declaration_of(const SuiteMember& field) {
  std::string words = "private";
  for (const Token& token : javasource::tokenize(field.text)) {
    if (token.kind != Token::Kind::Comment && !has_word(" private protected public ", token.text))
      words.append(" ").append(token.text);
  }
  return javasource::parse_field(words);
}

}  // namespace

std::vector<NamedField> fields_of_set_up(const SuiteFile& suite, Operations& operations) {
  const auto set_up = std::ranges::find(suite.members, set_up_name, &SuiteMember::name);
  const std::vector<std::string> imports = suite.imports();
  std::vector<NamedField> fields;
  for (const SuiteMember& member : suite.members) {
    const auto field =
        set_up != suite.members.end() && set_up->fills(member.name) ? declaration_of(member) : std::nullopt;
    try {
      if (field)
        fields.push_back({ExpressionReader(operations, imports).type_of(field->type),
                          javasource::name_from_source(member.name)});
    } catch (const Unresolved&) {
      continue;
    }
  }
  return fields;
}

std::optional<Fixture> read_set_up(const SuiteFile& suite, Operations& operations) try {
  const auto member = std::ranges::find(suite.members, set_up_name, &SuiteMember::name);
  const std::optional<TestSyntax> syntax =
      member != suite.members.end() ? javasource::parse_set_up(plain_form(member->text)) : std::nullopt;
  if (!syntax) return std::nullopt;
  const std::vector<std::string> imports = suite.imports();
  ExpressionReader reader(operations, imports);
  std::map<int, std::string> fields;
  for (const StatementSyntax& statement : syntax->statements) {
    const Expression& expression = statement.expression;
    if (expression.kind != Expression::Kind::Assignment ||
        expression.parts[0].kind != Expression::Kind::Name) {
      reader.read(statement);
      continue;
    }
    const std::string& name = expression.parts[0].text;
    const auto declared = std::ranges::find(suite.members, name, &SuiteMember::name);
    const auto field = declared != suite.members.end() ? declaration_of(*declared) : std::nullopt;
    if (!field) return std::nullopt;
    fields[reader.read({field->type, name, expression.parts[1]})] = javasource::name_from_source(name);
  }
  if (length(reader.test()) > max_statements) return std::nullopt;
  Fixture fixture{std::move(reader.test())};
  for (int i = 0; i < length(fixture.set_up); ++i) fixture.fields.push_back(fields[i]);
  return fixture;
} catch (const Unresolved&) {
  return std::nullopt;
}

}  // namespace joulegate::generator
