#include "generator/costs/pattern_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/search/values.hpp"
#include "javasource/literals.hpp"
#include "javasource/printer.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

using Lines = std::vector<std::string>;

std::string count_code(const Growth& growth) {
  return growth.divisor == 1 ? "n" : fmt::format("n / {}", growth.divisor);
}

std::string number_code(const Growth& growth) {
  switch (growth.order) {
    case Order::Shuffled:
      return fmt::format("i * {} % {}", shuffling_factor,
                         growth.divisor == 1 ? "n" : "(" + count_code(growth) + ")");
    case Order::Ascending: return "i";
    case Order::Descending: return count_code(growth) + " - 1 - i";
    case Order::Few: return fmt::format("i % {}", few_kinds);
    case Order::Same: break;
  }
  return "0";
}

std::string sum_code(char sort, std::int64_t bits) {
  if (sort == 'Z') return "k % 2 == 0";
  if (sort == 'C') return "(char) ('a' + k % 26)";
  std::string sum = bits == 0 ? "k" : javasource::number_literal(sort, bits, true) + " + k";
  if (sort != 'B' && sort != 'S') return sum;
  return fmt::format("({}) {}", javasource::primitive_name(sort), bits == 0 ? sum : "(" + sum + ")");
}

std::string text_code(const Statement& literal, const Growth& growth) {
  Items text = *literal.items;
  const char sort = item_sort(literal);
  for (std::int64_t& item : text) item &= sort == 'B' ? 0xff : 0xffff;
  const auto part = [&](int begin, int end) {
    return javasource::string_literal({text.begin() + begin, text.begin() + end});
  };
  const std::string units = growth.period() == 1 ? "1 + n" : fmt::format("1 + n / {}", growth.period());
  const auto [unit, closing] = std::pair(growth.unit, growth.closing);
  std::vector<std::string> parts{
      part(0, unit.begin),
      growth.number_at < 0 ? fmt::format("repeated({}, {})", part(unit.begin, unit.end), units)
                           : fmt::format("numbered({}, {}, {})", part(unit.begin, growth.number_at),
                                         part(growth.number_at, unit.end), units),
      part(unit.end, closing.begin),
      closing.size() > 0 ? fmt::format("repeated({}, {})", part(closing.begin, closing.end), units) : "\"\"",
      part(closing.end, static_cast<int>(text.size()))};
  std::erase(parts, "\"\"");
  if (literal.kind == Statement::Kind::Text) return join(parts, " + ");
  return (parts.size() > 1 ? "(" + join(parts, " + ") + ")" : parts[0]) +
         (sort == 'C' ? ".toCharArray()" : ".getBytes(\"ISO-8859-1\")");
}

Lines loop_code(const Growth& growth, const Lines& body, bool uses_number) {
  Lines lines{fmt::format("for (int i = 0; i < {}; i++) {{", count_code(growth))};
  if (uses_number) lines.push_back(fmt::format("  int k = {};", number_code(growth)));
  for (const std::string& line : body) lines.push_back("  " + replace_all(line, "\n", "\n  "));
  lines.emplace_back("}");
  return lines;
}

class PatternWriter {
 public:
  PatternWriter(const Pattern& pattern, Operations& operations, TypeNames& names, Reader reader)
      : pattern_(pattern),
        test_(pattern.test),
        is_for_compiler_(reader == Reader::Compiler),
        writer_(test_, operations, names, {.uses_mockito = !is_for_compiler_},
                is_for_compiler_ ? Generics::Erased : Generics::Written) {
    for (const char* name : {"tempDir", "ignored"}) variables_.take(name);
  }

  Lines write(const PatternStep& step, std::vector<std::string>& grown) {
    const int position = step.position;
    const Statement& statement = test_[position];
    const Growth& growth = pattern_.growths[position];
    if (!growth.grows()) return plain(position);
    if (statement.is_call()) {
      const std::string& member = statement.operation->member->name;
      const std::string name = member == "<init>" ? "new " + simple_name(statement.type->name) : member;
      grown.push_back((growth.kind == Growth::Kind::Repeat ? "the number of calls of " : "the nesting of ") +
                      name);
      return calls(step);
    }
    Lines lines =
        growth.kind == Growth::Kind::Array
            ? array(step)
            : Lines{declare(position, growth.kind == Growth::Kind::Text ? text_code(statement, growth)
                                                                        : count_code(growth))};
    grown.push_back((growth.kind == Growth::Kind::Number ? "" : "the length of ") +
                    writer_.value(position).text);
    return lines;
  }

 private:
  bool is_used_after(int position, int after) const {
    return std::any_of(test_.begin() + after + 1, test_.end(), [&](const Statement& user) {
      return std::ranges::count(user.inputs(), position) > 0;
    });
  }

  std::string type_code(const Type* type) { return javasource::print(writer_.type(type)); }

  std::string declare(int position, const std::string& value) {
    const std::string name = variables_.take(variable_name(test_, position, variables_), "");
    writer_.set_value(position, javasource::named(name));
    return fmt::format("{} {} = {};", javasource::print(writer_.variable_type(position)), name, value);
  }

  // The JIT may drop a call whose result nobody wants.
  std::string effect(int position) {
    const Statement& statement = test_[position];
    Expression action = writer_.action(position);
    if (is_for_compiler_ && statement.is(Operation::Kind::Stub))
      action.parts[2].text = '"' + javasource::ascii_name(statement.operation->name) + '"';
    const bool is_kept = is_for_compiler_ && !statement.type->is_void();
    return fmt::format(fmt::runtime(is_kept ? "keep({});" : "{};"), javasource::print(action));
  }

  Lines plain(int position) {
    const Statement& statement = test_[position];
    const bool is_used = is_used_after(position, position);
    if (statement.is_constant() || (is_used && is_boxing(statement))) {
      writer_.set_value(position, writer_.expression(position));
      return {};
    }
    if (is_used) return {declare(position, javasource::print(writer_.expression(position)))};
    return statement.is_call() ? Lines{effect(position)} : Lines{};
  }

  Lines body_of(const PatternStep& step) {
    const Order order = pattern_.growths[step.position].order;
    const bool is_sorted = order == Order::Ascending || order == Order::Descending;
    Lines lines;
    for (const int member : step.body) {
      const Statement& statement = test_[member];
      if (!pattern_.varies(member, step.position)) {
        append(lines, plain(member));
      } else if (statement.kind == Statement::Kind::Number) {
        lines.push_back(declare(member, sum_code(statement.type->sort(), statement.bits)));
      } else {
        lines.push_back(
            declare(member, javasource::string_literal(*statement.items) +
                                (is_sorted ? fmt::format(" + ({} + k)", number_of_even_width) : " + k")));
      }
    }
    return lines;
  }

  bool uses_number(const PatternStep& step) const {
    return std::ranges::any_of(step.body, [&](int member) { return pattern_.varies(member, step.position); });
  }

  Lines array(const PatternStep& step) {
    const Statement& statement = test_[step.position];
    const Growth& growth = pattern_.growths[step.position];
    std::string made = "new " + type_code(statement.type->erased);
    made.insert(made.find('[') + 1, count_code(growth));
    Lines lines{declare(step.position, made)};
    Lines body = body_of(step);
    const bool has_numbers = statement.kind == Statement::Kind::NumberArray;
    body.push_back(fmt::format(
        "{}[i] = {};", writer_.value(step.position).text,
        has_numbers ? sum_code(item_sort(statement), statement.items->empty() ? 0 : statement.items->front())
                    : javasource::print(writer_.value(statement.inputs()[0]))));
    append(lines, loop_code(growth, body, has_numbers || uses_number(step)));
    return lines;
  }

  Lines calls(const PatternStep& step) {
    const int position = step.position;
    const Growth& growth = pattern_.growths[position];
    const int carried = pattern_.carried(position);
    const int fed = pattern_.fed(position);
    const bool is_exported = is_used_after(carried, position);
    Lines body = body_of(step);
    if (fed < 0 && !is_exported) {
      body.push_back(effect(position));
      return loop_code(growth, body, uses_number(step));
    }
    const Type* type = fed < 0 ? test_[position].type : test_[position].input_type(growth.input);
    const Expression first = fed >= 0 ? writer_.value(fed)
                             : type->is_primitive()
                                 ? javasource::literal(javasource::number_literal(type->sort(), 0))
                                 : javasource::literal("null");
    const std::string so_far = variables_.take("soFar", "");
    Lines lines{fmt::format("{} {} = {};", type_code(type), so_far, javasource::print(first))};
    if (fed >= 0) writer_.set_value(fed, javasource::named(so_far));
    if (carried != position) body.push_back(effect(position));
    body.push_back(fmt::format(
        "{} = {};", so_far,
        javasource::print(carried != position ? writer_.value(carried) : writer_.expression(position))));
    if (fed >= 0) writer_.set_value(fed, first);
    append(lines, loop_code(growth, body, uses_number(step)));
    const Type* result = test_[carried].type;
    if (is_exported) {
      lines.push_back(declare(carried, (result == type ? "" : "(" + type_code(result) + ") ") + so_far));
    } else if (is_for_compiler_) {
      lines.push_back(fmt::format("keep({});", so_far));
    }
    return lines;
  }

  const Pattern& pattern_;
  const Test& test_;
  bool is_for_compiler_;
  ExpressionWriter writer_;
  UniqueNames variables_;
};

}  // namespace

PatternCode write_pattern(Pattern pattern, Operations& operations, TypeNames& names, Reader reader) {
  const std::vector<PatternStep> steps = steps_of(pattern, operations.types());
  PatternWriter writer(pattern, operations, names, reader);
  PatternCode code;
  for (const PatternStep& step : steps)
    append(&step == &steps.back() ? code.call : code.preparation, writer.write(step, code.grown));
  return code;
}

}  // namespace joulegate::generator
