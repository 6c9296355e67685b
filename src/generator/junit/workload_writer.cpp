#include "generator/junit/workload_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/expression_writer.hpp"
#include "generator/junit/snippets.hpp"
#include "javasource/literals.hpp"
#include "javasource/printer.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The methods that it calls by name are those of the runner's Workload.java.
class WorkloadWriter {
 public:
  WorkloadWriter(const Test& test, Operations& operations, TypeNames& names)
      : test_(test), writer_(test, operations, names, {}, Generics::Erased) {
    for (int i = 0; i < length(test); ++i) writer_.set_value(i, variable(i));
  }

  bool can_grow(int position) const {
    const Statement& statement = test_[position];
    if (statement.is_call())
      return statement.operation->uses_member() && statement.operation->has_receiver &&
             statement.input_count > 1;
    if (statement.kind == Statement::Kind::Number)
      return statement.type->sort() == 'I' || statement.type->sort() == 'J';
    return statement.is_literal() || statement.input_count > 0;
  }

  StatementSyntax statement(int position) {
    const Type* type = test_[position].type;
    const bool grows = can_grow(position);
    Expression value = grows ? grown(position) : writer_.expression(position);
    if (type->is_void()) return {.expression = std::move(value)};
    return {writer_.variable_type(position), variable(position).text,
            grows ? writer_.cast(type, std::move(value)) : std::move(value), true};
  }

  StatementSyntax results() const {
    Expression all{.kind = Expression::Kind::NewArray, .type = {.name = "java.lang.Object", .dimensions = 1}};
    for (int i = 0; i < length(test_); ++i) {
      if (!test_[i].type->is_void()) all.parts.push_back(variable(i));
    }
    return {.expression = javasource::bare_call("keep", {std::move(all)})};
  }

 private:
  static constexpr int deepest_variant = 5;  // a value that is used twice is written twice
  static constexpr const char* shift = "shift";

  static Expression variable(int position) { return javasource::named(fmt::format("value{}", position)); }

  Expression grown(int position) {
    const Statement& statement = test_[position];
    const Expression index = javasource::literal(std::to_string(position));
    if (statement.is_literal()) return javasource::bare_call("grown", {index, writer_.expression(position)});
    if (statement.is_call()) {
      return javasource::bare_call(statement.type->is_void() ? "repeatedAction" : "repeated",
                                   {index, javasource::lambda(shift, of_variants(position, 1))});
    }
    Expression array = javasource::bare_call("grownArray", {index, writer_.expression(position)});
    for (const int input : statement.inputs())
      array.parts.push_back(javasource::lambda(shift, variant(input, 1)));
    return array;
  }

  // The statement, with variants for its inputs other than the receiver.
  Expression of_variants(int position, int depth) {
    const Statement& statement = test_[position];
    const bool has_receiver = statement.is_call() && statement.operation->has_receiver;
    std::map<int, Expression> variants;
    for (const int input : statement.inputs()) {
      if (!has_receiver || input != statement.inputs()[0]) variants[input] = variant(input, depth);
    }
    for (const auto& [input, value] : variants) writer_.set_value(input, value);
    Expression made = writer_.expression(position);
    for (const auto& [input, value] : variants) writer_.set_value(input, variable(input));
    return made;
  }

  // The value of a statement, made again from other numbers and texts.
  Expression variant(int position, int depth) {
    const Statement& statement = test_[position];
    std::vector<Expression> arguments{variable(position), javasource::named(shift)};
    if (statement.is_literal())
      return writer_.cast(statement.type, javasource::bare_call("varied", std::move(arguments)));
    const bool stays = statement.is_call()
                           ? statement.operation->has_receiver || !statement.operation->uses_member()
                           : statement.is_constant();
    if (stays || depth == deepest_variant) return variable(position);
    arguments.push_back(javasource::lambda("", of_variants(position, depth + 1)));
    return writer_.cast(statement.type, javasource::bare_call("remade", std::move(arguments)));
  }

  const Test& test_;
  ExpressionWriter writer_;
};

}  // namespace

bool can_be_workload(const Test& test, Operations& operations) {
  const auto mocks_a_class = [&](const Statement& statement) {
    return statement.is(Operation::Kind::Mock) &&
           !operations.types().classes().try_find(statement.type->name)->has(bytecode::access::Interface);
  };
  return std::ranges::none_of(with_set_up_inlined(test, operations.fixture()), mocks_a_class);
}

GeneratedCall write_workload(const Test& body, const std::string& class_name, std::size_t index,
                             Operations& operations) {
  GeneratedCall call{call_text(body, length(body) - 1, operations)};
  const Test test = with_set_up_inlined(body, operations.fixture());
  TypeNames names(operations, class_name);
  WorkloadWriter writer(test, operations, names);
  std::string lines;
  const auto add = [&](const StatementSyntax& statement) {
    lines += "    " + replace_all(javasource::print(statement), "\n", "\n    ") + ";\n";
  };
  for (int i = 0; i < length(test); ++i) {
    add(writer.statement(i));
    if (!writer.can_grow(i)) continue;
    call.growing.push_back(
        {i, test[i].is_call() && !operations.types().classes().is_in_jdk(test[i].operation->owner->name)});
  }
  add(writer.results());

  if (!operations.package().empty())
    call.source =
        fmt::format("package {};\n\n", javasource::ascii_name(bytecode::dotted(operations.package())));
  for (const std::string& name : names.imports()) call.source += fmt::format("import {};\n", name);
  call.source += fmt::format(
      "\npublic final class {} extends joulegate.runner.Workload {{\n"
      "  @java.lang.Override\n  protected void run() throws java.lang.Throwable {{\n{}  }}\n{}}}\n",
      javasource::ascii_name(call_class_name(class_name.substr(class_name.rfind('/') + 1), index)), lines,
      std::ranges::any_of(test, &Statement::is_mock) ? std::string(fake_class) + "\n" : "");
  return call;
}

}  // namespace joulegate::generator
