#include "generator/junit/body_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/descriptor.hpp"
#include "javasource/literals.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using StatementKind = Statement::Kind;
using OperationKind = Operation::Kind;

std::string indented(const std::string& text) { return "    " + replace_all(text, "\n", "\n    "); }
// So that a member can be selected from it.
std::string enclosed(const std::string& text) { return text.starts_with('(') ? "(" + text + ")" : text; }

bool is_boxing(const Statement& statement) {
  return statement.is_call() && statement.operation->member->name == "valueOf" &&
         unboxed_sort(statement.operation->owner->name) != 0;
}

class BodyWriter {
 public:
  BodyWriter(const RecordedTest& recorded, Operations& operations, TypeNames& names, Dialect dialect,
             Generics generics)
      : recorded_(recorded),
        test_(recorded.test),
        operations_(operations),
        types_(operations.types()),
        names_(names),
        dialect_(dialect),
        is_erased_(generics == Generics::Erased),
        texts_(test_.size()) {}

  std::vector<Step> run() {
    std::size_t arranged = 0;
    for (int i = 0; i < length(test_); ++i) {
      if (i + 1 == length(test_)) arranged = steps_.size();
      if (recorded_.exception != nullptr && i + 1 == length(test_)) {
        expect_exception(i);
      } else {
        write_statement(i);
      }
    }
    const std::size_t acted = steps_.size();
    for (const Assertion& assertion : recorded_.assertions) {
      if (assertion.check.is_at_end) add_assertion(assertion, texts_[assertion.check.subject], "");
    }
    for (const std::size_t first : {arranged, acted}) {
      if (first == 0 || first >= steps_.size()) continue;
      steps_[first].starts_paragraph = first == arranged || !steps_[first - 1].is_assertion;
    }
    return std::move(steps_);
  }

 private:
  std::string name_of(const Type* type) { return names_.of(is_erased_ ? type->erased : type); }
  std::string cast(const Type* type, const std::string& text) {
    return fmt::format("({}) {}", name_of(type), text);
  }

  void write_statement(int index) {
    const Statement& statement = test_[index];
    int uses = 0;
    bool needs_variable = false;
    for (const Statement& later : test_) {
      const auto count = std::ranges::count(later.inputs(), index);
      uses += static_cast<int>(count);
      // An answer is returned many times, and a receiver reads better with a name.
      needs_variable |= count > 0 && later.is_call() &&
                        (later.operation->kind == OperationKind::StandIn ||
                         (later.operation->has_receiver && later.inputs()[0] == index));
    }
    std::vector<const Assertion*> immediate;
    for (const Assertion& assertion : recorded_.assertions) {
      if (assertion.check.subject != index) continue;
      if (!assertion.check.is_at_end) immediate.push_back(&assertion);
      needs_variable |= assertion.check.is_at_end;
    }

    const std::string text = expression(index);
    const OperationKind kind = statement.is_call() ? statement.operation->kind : OperationKind::Constructor;
    const bool is_constant =
        statement.kind == StatementKind::Null || statement.kind == StatementKind::Number ||
        statement.kind == StatementKind::Text || statement.kind == StatementKind::ClassLiteral ||
        is_boxing(statement) || kind == OperationKind::GetStatic;
    const bool is_fresh_value =
        !statement.is_call() || (types_.classes().is_in_jdk(statement.operation->owner->name) &&
                                 !statement.operation->has_receiver && kind != OperationKind::StandIn &&
                                 statement.type->arguments.empty() && has_only_literal_inputs(statement));
    const bool can_stand_alone =
        statement.is_call() && kind != OperationKind::GetField && kind != OperationKind::StandIn;
    if (immediate.empty() && (is_constant || (is_fresh_value && uses == 1 && !needs_variable))) {
      texts_[index] = text;
    } else if (uses == 0 && !needs_variable && can_stand_alone && immediate.size() <= 1 && !is_constant) {
      const std::string alone = call(statement) + ";";
      if (immediate.empty()) steps_.push_back({alone});
      if (!immediate.empty()) add_assertion(*immediate[0], text, alone);
    } else {
      texts_[index] = variables_.take(variable_name(test_, index, variables_), "");
      const std::string type =
          kind == OperationKind::StandIn ? names_.of(statement.type) : name_of(statement.type);
      steps_.push_back(
          {fmt::format("{}{} {} = {};", dialect_.has_lambdas() ? "" : "final ", type, texts_[index], text)});
      for (const Assertion* assertion : immediate) add_assertion(*assertion, texts_[index], "");
    }
  }

  // Moving a call to where its result is used must not let it see later changes.
  bool has_only_literal_inputs(const Statement& statement) const {
    return std::ranges::all_of(statement.inputs(), [&](int input) {
      const auto is_user = [&](const Statement& other) {
        return std::ranges::count(other.inputs(), input) > 0;
      };
      return test_[input].is_literal() &&
             (test_[input].kind != StatementKind::NumberArray || std::ranges::count_if(test_, is_user) == 1);
    });
  }

  std::string expression(int index) {
    const Statement& statement = test_[index];
    switch (statement.kind) {
      case StatementKind::Null: return "null";
      case StatementKind::Number: return javasource::number_literal(statement.type->sort(), statement.bits);
      case StatementKind::Text: return javasource::string_literal(*statement.items);
      case StatementKind::NumberArray:
        return javasource::array_literal(statement.type->element()->sort(), *statement.items);
      case StatementKind::ClassLiteral: return names_.of(statement.literal) + ".class";
      case StatementKind::Array: {
        std::vector<std::string> elements;
        for (const int input : statement.inputs()) elements.push_back(texts_[input]);
        return fmt::format("new {} {{{}}}", name_of(statement.type->erased), join(elements, ", "));
      }
      case StatementKind::Call: break;
    }
    return with_result_cast(*statement.operation, call(statement));
  }

  std::string with_result_cast(const Operation& operation, const std::string& text) {
    const bool is_generic =
        operation.member->attribute("Signature") != nullptr && !operation.result->is_primitive() &&
        operation.kind != OperationKind::Constructor && operation.kind != OperationKind::StandIn;
    return is_erased_ && is_generic ? cast(operation.result, text) : text;
  }

  bool may_take_arguments(const bytecode::Member& method, const Statement& statement) {
    const auto parameters = bytecode::parse_descriptor(method.descriptor).parameters;
    const Operation& operation = *statement.operation;
    if (parameters.size() != bytecode::parse_descriptor(operation.member->descriptor).parameters.size())
      return false;
    if (operation.kind != OperationKind::Method && operation.has_receiver) return true;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Statement& value = test_[statement.inputs()[i + (operation.has_receiver ? 1 : 0)]];
      const Type* parameter = types_.parse(std::string(parameters[i]));
      const bool may_convert = value.type->is_primitive() || unboxed_sort(value.type->name) != 0;
      const bool fits = value.kind == StatementKind::Null
                            ? !parameter->is_primitive()
                            : may_convert || types_.is_assignable(value.type->erased, parameter);
      if (!fits) return false;
    }
    return true;
  }

  // Whether the compiler could pick another method for these arguments.
  bool is_overloaded(const Statement& statement) {
    const Operation& operation = *statement.operation;
    const bool is_constructor = operation.member->name == "<init>";
    for (const bytecode::ClassFile* file : operations_.lineage(operation.through->name)) {
      for (const bytecode::Member& other : file->methods) {
        if (other.name != operation.member->name || other.descriptor == operation.member->descriptor)
          continue;
        if (!other.has(access::Synthetic) && (!is_constructor || file == operation.owner) &&
            may_take_arguments(other, statement)) {
          return true;
        }
      }
    }
    return false;
  }

  // A class literal goes raw where it may not be the class that the signature asks for.
  std::string passed(int input, const Type* wanted) {
    const Statement& value = test_[input];
    const bool takes_any =
        wanted->arguments.empty() ? !wanted->is("java/lang/Class") : wanted->element()->name == "*";
    const bool goes_raw = value.kind == StatementKind::ClassLiteral && !takes_any &&
                          (is_erased_ || (value.type->arguments.empty() && !wanted->arguments.empty()));
    return goes_raw ? cast(value.type->erased, texts_[input]) : texts_[input];
  }

  std::string arguments(const Statement& statement, std::size_t count) {
    const Operation& operation = *statement.operation;
    const bool overloaded = operation.member->descriptor.starts_with('(') && is_overloaded(statement);
    std::vector<std::string> parts;
    for (std::size_t i = operation.has_receiver ? 1 : 0; i < count; ++i) {
      const int input = statement.inputs()[i];
      const Statement& value = test_[input];
      const Type* wanted = is_erased_ ? operation.declared[i] : operation.inputs[i];
      const bool is_null = value.kind == StatementKind::Null;
      // javac warns of a String[] for an Object..., which might be meant as one element.
      const bool must_be_exact =
          overloaded || (wanted->is_array() && operation.member->has(access::Varargs) && i + 1 == count);
      const bool needs_cast =
          is_null ? overloaded || wanted->is_array()
                  : (must_be_exact && value.type->erased != wanted->erased) ||
                        (is_erased_ && value.is_call() && !value.operation->stand_in_methods.empty());
      const bool may_autobox = is_boxing(value) && !overloaded && !is_erased_ && texts_[input].ends_with(')');
      const std::string text = passed(may_autobox ? value.inputs()[0] : input, operation.inputs[i]);
      parts.push_back(needs_cast ? cast(wanted, text) : text);
    }
    return join(parts, ", ");
  }

  std::string receiver(const Statement& statement) {
    const int input = statement.inputs()[0];
    const Type* declared = statement.operation->inputs[0];
    // A subclass may overload the method, or hide the field.
    const bool is_hidden = test_[input].type->erased != declared->erased &&
                           (is_erased_ || statement.operation->kind != OperationKind::Method ||
                            !statement.operation->member->has(access::Public));
    return enclosed(is_hidden ? cast(declared, texts_[input]) : texts_[input]);
  }

  std::string call(const Statement& statement) {
    const Operation& operation = *statement.operation;
    const std::string member = javasource::ascii_name(operation.member->name);
    if (operation.kind == OperationKind::StandIn) return stand_in(statement);
    const std::string given = arguments(statement, statement.input_count);
    switch (operation.kind) {
      case OperationKind::Method: return fmt::format("{}.{}({})", receiver(statement), member, given);
      case OperationKind::StaticMethod:
        return fmt::format("{}.{}({})", names_.of(operation.through), member, given);
      case OperationKind::GetStatic: return names_.of(operation.through) + "." + member;
      case OperationKind::GetField: return receiver(statement) + "." + member;
      case OperationKind::SetField:
        if (operations_.can_use(*operation.owner, *operation.member))
          return fmt::format("{}.{} = {}", receiver(statement), member, given);
        return fmt::format("inject({}, {}.class, \"{}\", {})", texts_[statement.inputs()[0]],
                           names_.of(types_.named(operation.owner->name)), member, given);
      default: break;
    }
    if (operation.makes_file()) {
      return fmt::format("new {}({}{}, {})", name_of(operation.through), folder_field,
                         dialect_.framework == TestFramework::JUnit5 ? "" : ".getRoot()",
                         texts_[statement.inputs()[0]]);
    }
    const bool has_arguments = !is_erased_ && !operation.through->arguments.empty();
    std::string type = has_arguments && dialect_.has_lambdas() ? names_.of(operation.through->erased) + "<>"
                                                               : name_of(operation.through);
    if (!operation.has_receiver) return fmt::format("new {}({})", type, given);
    type.erase(0, type.rfind('.', type.find('<')) + 1);
    return fmt::format("{}.new {}({})", enclosed(texts_[statement.inputs()[0]]), type, given);
  }

  std::string stand_in(const Statement& statement) {
    const Operation& operation = *statement.operation;
    const auto answer = [&](const StandInMethod& method) {
      return method.answer < 0 ? "null" : passed(statement.inputs()[method.answer], method.result);
    };
    const auto parameters = [&](const StandInMethod& method, bool with_types) {
      std::vector<std::string> parts;
      for (const Type* type : method.parameters) {
        const std::string name = parts.size() < 26 ? std::string(1, static_cast<char>('a' + parts.size()))
                                                   : fmt::format("p{}", parts.size());
        parts.push_back(with_types ? names_.of(type) + " " + name : name);
      }
      return join(parts, ", ");
    };
    const std::vector<StandInMethod>& methods = operation.stand_in_methods;
    const bool is_interface = operation.owner->name != operation.through->name;
    if (is_interface && methods.size() == 1 && dialect_.has_lambdas() && !is_erased_) {
      return fmt::format("({}) -> {}", parameters(methods[0], false),
                         methods[0].result->is_void() ? "{}" : answer(methods[0]));
    }
    const std::size_t inherited = bytecode::parse_descriptor(operation.member->descriptor).parameters.size();
    std::string text =
        fmt::format("new {}({}) {{", names_.of(operation.through), arguments(statement, inherited));
    for (const StandInMethod& method : methods) {
      text += fmt::format("\n    @Override public {} {}({}) {}", names_.of(method.result),
                          javasource::ascii_name(method.member->name), parameters(method, true),
                          method.result->is_void() ? "{}" : "{ return " + answer(method) + "; }");
    }
    return text + (methods.empty() ? "}" : "\n}");
  }

  void expect_exception(int index) {
    const bool is_invocation =
        test_[index].is_call() && test_[index].operation->kind != OperationKind::StandIn;
    const std::string action =
        is_invocation
            ? call(test_[index])
            : fmt::format("String.valueOf(({}) {})", name_of(test_[index].type), enclosed(expression(index)));
    const std::string type = names_.of(recorded_.exception);
    const std::string message_check =
        fmt::format("assertEquals({}, thrown.getMessage());", javasource::string_literal(recorded_.message));
    const bool has_message = !recorded_.message.empty();
    if (!dialect_.has_assert_throws()) {
      // fail() throws an error, which a catch of Throwable or Error would swallow.
      const bool hides_failure =
          recorded_.exception->is("java/lang/Throwable") || recorded_.exception->is("java/lang/Error");
      const std::string failure = fmt::format("fail(\"expected {}\");", type);
      steps_.push_back({fmt::format(
          "try {{\n{};{}\n}} catch ({} thrown) {{\n    {}{}\n}}{}", indented(action),
          hides_failure ? "" : "\n    " + failure, type, has_message ? message_check : "// expected",
          hides_failure ? "\n    return;" : "", hides_failure ? "\n" + failure : "")});
      return;
    }
    steps_.push_back({fmt::format("{}assertThrows({}.class, () -> {});",
                                  has_message ? type + " thrown = " : "", type, action)});
    if (has_message) steps_.push_back({message_check, true});
  }

  void add_assertion(const Assertion& assertion, std::string actual, std::string fallback) {
    const Statement& subject = test_[assertion.check.subject];
    const Type* type = subject.type;
    for (const Operation* observer : {assertion.check.observer, assertion.check.chained}) {
      if (observer == nullptr) continue;
      const std::string_view call_marks = observer->kind == OperationKind::Method ? "()" : "";
      actual = with_result_cast(
          *observer, fmt::format("{}.{}{}", enclosed(actual), javasource::ascii_name(observer->member->name),
                                 call_marks));
      type = observer->result;
    }
    steps_.push_back({assertion_text(assertion, type, actual) + ";", true, std::move(fallback)});
  }

  std::string assertion_text(const Assertion& assertion, const Type* type, const std::string& actual) {
    using ValueKind = Value::Kind;
    const Value& value = assertion.value;
    const auto equals = [](const auto& expected, const std::string& given) {
      return fmt::format("assertEquals({}, {})", expected, given);
    };
    const auto as = [&](const Type* needed) {
      return types_.is_assignable(type, needed) ? actual : cast(needed, actual);
    };
    const auto arrays = [&] { return names_.of(types_.named("java/util/Arrays")); };
    switch (value.kind) {
      case ValueKind::Null: return fmt::format("assertNull({})", actual);
      case ValueKind::Receiver:
        return fmt::format("assertSame({}, {})", texts_[test_[assertion.check.subject].inputs()[0]], actual);
      case ValueKind::Number:
        if (value.sort == 'Z')
          return fmt::format("assert{}({})", value.items[0] != 0 ? "True" : "False", actual);
        return equals(javasource::number_literal(value.sort, value.items[0]),
                      is_floating(value.sort)
                          ? actual + ", " + javasource::tolerance_literal(value.sort, value.items)
                          : actual);
      case ValueKind::Boxed:
        return equals(fmt::format("{}.valueOf({})", names_.of(types_.named(wrapper_class(value.sort))),
                                  javasource::number_literal(value.sort, value.items[0])),
                      actual);
      case ValueKind::Text: return equals(javasource::string_literal(value.items), actual);
      case ValueKind::LongText:
        return equals(value.items[assertion.by_hash ? 1 : 0],
                      enclosed(as(types_.string())) + (assertion.by_hash ? ".hashCode()" : ".length()"));
      case ValueKind::Constant:
        if (!operations_.can_name(types_.named(value.class_name))) break;
        return equals(
            names_.of(types_.named(value.class_name)) + "." + javasource::ascii_name(value.constant), actual);
      case ValueKind::Numbers:
        return fmt::format(
            "assertArrayEquals({}, {}{})", javasource::array_literal(value.sort, value.items),
            as(types_.array_of(types_.primitive(value.sort))),
            is_floating(value.sort) ? ", " + javasource::tolerance_literal(value.sort, value.items) : "");
      case ValueKind::Objects:
        return equals(javasource::string_literal(value.items),
                      fmt::format("{}.deepToString({})", arrays(), as(types_.array_of(types_.object()))));
      case ValueKind::ManyNumbers:
      case ValueKind::ManyObjects:
        if (!type->is_array()) break;
        if (assertion.by_hash && value.items.size() == 2)
          return equals(value.items[1], fmt::format("{}.hashCode({})", arrays(), actual));
        return equals(value.items[0], enclosed(actual) + ".length");
      default: break;
    }
    return fmt::format("assertNotNull({})", actual);
  }

  const RecordedTest& recorded_;
  const Test& test_;
  Operations& operations_;
  Types& types_;
  TypeNames& names_;
  Dialect dialect_;
  bool is_erased_;
  UniqueNames variables_;
  std::vector<std::string> texts_;  // by statement: its variable, or the expression itself
  std::vector<Step> steps_;
};

}  // namespace

std::string snippet_text(const Test& test, const std::optional<Check>& check, Operations& operations) {
  constexpr std::string_view wrapper = "assertNull(";
  const bool is_earlier = check && !check->is_at_end;
  RecordedTest recorded{{test.begin(), is_earlier ? test.begin() + check->subject + 1 : test.end()}};
  if (check) recorded.assertions.push_back({*check, {Value::Kind::Null}});
  TypeNames names(operations, operations.types().object()->name);
  std::vector<std::string> lines;
  for (const Step& step : write_body(recorded, operations, names, {}, Generics::Written)) {
    lines.push_back(step.is_assertion
                        ? step.text.substr(wrapper.size(), step.text.size() - wrapper.size() - 2)
                        : step.text);
  }
  if (!check && !lines.empty()) lines.back().pop_back();
  return join(lines, "\n");
}

std::string call_text(const Test& test, int position, Operations& operations) {
  const std::string snippet = snippet_text(
      {test.begin(), test.begin() + position + 1},
      test[position].type->is_void() ? std::nullopt : std::optional(Check{position}), operations);
  return snippet.substr(snippet.rfind('\n') + 1);
}

std::vector<Step> write_body(const RecordedTest& recorded, Operations& operations, TypeNames& names,
                             Dialect dialect, Generics generics) {
  return BodyWriter(recorded, operations, names, dialect, generics).run();
}

}  // namespace joulegate::generator
