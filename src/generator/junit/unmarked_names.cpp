#include "generator/junit/unmarked_names.hpp"

#include <algorithm>
#include <span>

#include "generator/junit/names.hpp"
#include "generator/junit/phrases.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/junit/test_names.hpp"
#include "generator/junit/written_values.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

// The release took a letter outside ASCII for a gap between words.
std::string name_as_released(std::string_view source_name) {
  std::string name = javasource::name_from_source(source_name);
  std::ranges::replace_if(name, [](unsigned char letter) { return letter > 127; }, '_');
  return name;
}

// A name is a call, up to three conditions, an outcome, and a number if it has a twin.
class NameCheck {
 public:
  NameCheck(const TestSyntax& test, const IsWordOfClass& is_word_of_class)
      : test_(test), is_word_of_class_(is_word_of_class) {}

  std::optional<std::string> tested_member() {
    if (test_.name.size() > longest) return std::nullopt;
    for (const StatementSyntax& statement : test_.statements) {
      note_conditions(subject_of(statement));
      if (statement.type) note_type(*statement.type);
    }
    // Closing assertions call getters, so the tested call may be in any of them, or just before.
    for (std::span<const StatementSyntax> rest = test_.statements; !rest.empty();) {
      const StatementSyntax& statement = rest.back();
      rest = rest.first(rest.size() - 1);
      if (std::optional<std::string> member = member_named(statement)) return member;
      if (!is_assertion(statement)) break;
    }
    return std::nullopt;
  }

 private:
  using Kind = Expression::Kind;
  using ValueKind = Value::Kind;
  using Phrases = std::set<std::string>;

  static constexpr std::size_t longest = 250;
  static constexpr int most_conditions = 3;
  static constexpr char any_word = '*';  // in a phrase, it stands for a word of the class

  static bool expects_exception(const StatementSyntax& statement) {
    return statement.expression.kind == Kind::BareCall &&
           statement.expression.text == javasource::method_of(Claim::Throws);
  }
  static bool is_assertion(const StatementSyntax& statement) {
    const Expression& call = statement.expression;
    return call.kind == Kind::BareCall && call.text != inject_name && !expects_exception(statement);
  }

  // What a statement does or looks at, without the assertion around it.
  static const Expression& subject_of(const StatementSyntax& statement) {
    const Expression& whole = statement.expression;
    if (is_assertion(statement)) return without_casts(whole.parts[whole.parts.size() > 1 ? 1 : 0]);
    if (!expects_exception(statement) || whole.parts[1].parts.empty()) return without_casts(whole);
    const Expression& action = whole.parts[1].parts[0];
    const bool wraps_stand_in = action.text == "valueOf" && action.parts.size() == 2 &&
                                action.parts[0].text == "String" && action.parts[1].kind == Kind::Cast;
    return wraps_stand_in ? without_casts(action.parts[1]) : action;
  }

  // The long text or array whose length, hash or text the expression is; else null.
  static const Expression* summarised(const Expression& expression) {
    const std::string& name = expression.text;
    if (expression.parts.empty() || (name != "length" && name != "hashCode" && name != "deepToString"))
      return nullptr;
    return &without_casts(expression.parts.back());
  }

  static Value asserted_value(const Expression& call) {
    const Value object{ValueKind::Object};
    const AssertionSyntax assertion = javasource::assertion_in(call).value_or(AssertionSyntax{});
    if (const std::optional<Value> implied = implied_value(assertion.claim)) return *implied;
    return written_value(call.parts[0]).value_or(object);
  }

  // The nouns for the types that a method with such a result may declare.
  static Phrases nouns_of(const Value& value) {
    if (value.kind == ValueKind::Object) return {{any_word}};
    if (value.kind == ValueKind::Text)
      return {"Text", "CharSequence", "Comparable", "Object", "Serializable"};
    if (value.sort == 0) return {};
    if (value.kind == ValueKind::Boxed)
      return {simple_name(wrapper_class(value.sort)), "Comparable", "Number", "Object", "Serializable"};
    const std::string primitive = camel_case(javasource::primitive_name(value.sort));
    return value.kind == ValueKind::Number ? Phrases{primitive} : Phrases{primitive + "s", "Object"};
  }

  static Phrases returning(const Phrases& results) {
    Phrases outcomes;
    for (const std::string& result : results) outcomes.insert("Returns" + result);
    return outcomes;
  }

  static Phrases outcomes_of_value(const Value& value, const Phrases& nouns) {
    const std::string phrase = value_phrase(value);
    return returning(phrase.empty() ? nouns : Phrases{phrase});
  }

  // `getter` is called on a variable. `noun` is that of the tested call's result, if the variable is that.
  static Phrases outcomes_of_getter(const std::string& getter, const std::string& phrase,
                                    const std::string& noun, bool is_new) {
    const std::string property = property_phrase(getter);
    Phrases outcomes{phrase.empty() ? "LeavesExpected" + property : "Leaves" + property + phrase};
    if (is_new) outcomes = {"Initializes" + property + (phrase.empty() ? "" : "To" + phrase)};
    if (getter.starts_with("is") && (phrase == "True" || phrase == "False"))
      outcomes = {(phrase == "True" ? "LeavesIt" : "LeavesItNot") + camel_case(getter.substr(2))};
    if (!noun.empty() && !is_new) {
      const bool is_detailed = getter.starts_with("get") && !phrase.empty();
      outcomes.insert("Returns" + noun + (is_detailed ? "With" + camel_case(getter.substr(3)) + phrase : ""));
    }
    return outcomes;
  }

  // An enum that a test cannot name is only asserted not to be null, but the test's name has its constant.
  static Phrases outcomes_of_hidden_constant(const StatementSyntax& assertion, const StatementSyntax& tested,
                                             bool is_new) {
    const Expression& subject = subject_of(assertion);
    const std::string constant{any_word};
    if (subject.kind == Kind::Name) return returning({constant});
    const std::string noun = tested.type ? camel_case(written_noun(*tested.type)) : "";
    return outcomes_of_getter(name_as_released(subject.text), constant, noun, is_new);
  }

  // Those that the other assertions give, where the one around the tested call does not decide.
  Phrases outcomes_seen_elsewhere(const StatementSyntax& tested, bool is_new) const {
    const std::string noun = tested.type ? camel_case(written_noun(*tested.type)) : "";
    Phrases outcomes;
    for (const StatementSyntax& statement : test_.statements) {
      if (!is_assertion(statement)) continue;
      Value value = asserted_value(statement.expression);
      if (value.kind == ValueKind::Object)
        outcomes.merge(outcomes_of_hidden_constant(statement, tested, is_new));
      if (&statement < &tested) outcomes.insert("KeepsEarlierResult");
      // From the outside in. All but the outermost link give a value that has no phrase.
      for (const Expression* link = &subject_of(statement); link != nullptr; value = {ValueKind::Object}) {
        const Expression* inner = link->parts.empty() ? nullptr : &without_casts(link->parts[0]);
        if (link->kind == Kind::Name && link->text == tested.variable) {
          const Phrases own = outcomes_of_value(value, {noun == "String" ? "Text" : noun});
          if (link == &subject_of(statement) && value.kind != ValueKind::Object) return own;
          outcomes.insert(own.begin(), own.end());
        } else if (link->kind == Kind::Name) {
          outcomes.insert("FillsArray");
        } else if (inner != nullptr && inner->kind == Kind::Name) {
          outcomes.merge(outcomes_of_getter(name_as_released(link->text), value_phrase(value),
                                            inner->text == tested.variable ? noun : "", is_new));
        }
        if (summarised(*link) != nullptr) {
          link = summarised(*link);
        } else {
          link = inner != nullptr && inner->kind != Kind::Name ? inner : nullptr;
        }
      }
    }
    return outcomes;
  }

  std::optional<std::string> member_named(const StatementSyntax& statement) const {
    const Expression& subject = subject_of(statement);
    const bool is_new = subject.kind == Kind::New || subject.kind == Kind::NewInner ||
                        subject.kind == Kind::StandIn || subject.kind == Kind::Lambda;
    Phrases outcomes;
    if (expects_exception(statement)) {
      outcomes = {"Throws" + exception_phrase(written_class(statement.expression.parts[0].type))};
    } else if (is_assertion(statement)) {
      const Value value = asserted_value(statement.expression);
      outcomes = outcomes_of_value(value, nouns_of(value));
    } else {
      outcomes = outcomes_seen_elsewhere(statement, is_new);
    }
    // Validation also gave this name to a test from which it took one of several assertions.
    const bool may_have_lost_assertion = test_.statements.size() > 1 && !expects_exception(statement);
    if (test_.expects_no_exception || may_have_lost_assertion) outcomes.insert("DoesNotThrow");

    if (is_new) {
      const TypeSyntax type =
          subject.kind == Kind::Lambda ? statement.type.value_or(TypeSyntax{}) : subject.type;
      if (is_named(call_phrase("<init>", written_class(type)), subject, statement, outcomes)) return "<init>";
      return std::nullopt;
    }
    const auto named_for = [&](const Expression& call, const Phrases& ends) {
      const std::string member = member_of(call);
      return is_named(call_phrase(member, ""), call, statement, ends) ? std::optional(member) : std::nullopt;
    };
    if (std::optional<std::string> member = named_for(subject, outcomes)) return member;
    if (!is_assertion(statement) || summarised(subject) == nullptr) return std::nullopt;
    outcomes.merge(returning({"Text", {any_word}}));
    return named_for(*summarised(subject), outcomes);
  }

  static std::string member_of(const Expression& use) {
    if (use.kind == Kind::Assignment) return name_as_released(use.parts[0].text);
    if (use.kind == Kind::BareCall && use.text == "inject")
      return camel_case(name_as_released(use.parts[2].text));
    return use.kind == Kind::Call || use.kind == Kind::Select ? name_as_released(use.text) : "";
  }

  void note_type(const TypeSyntax& type) {
    if (type.dimensions > 0) return;
    const char sort = primitive_sort(type.name);
    conditions_.insert(sort != 0 ? std::string(1, sort) : camel_case(written_class(type)));
  }

  // The conditions that an argument gives.
  static Phrases conditions_of_input(const Expression& input) {
    const std::string role{any_word};
    if (input.kind == Kind::ClassLiteral) return {camel_case(written_noun(input.type)) + "Class"};
    const std::optional<Value> value = written_value(input);
    if (!value && input.kind != Kind::NewArray) return {};
    if (!value || value->kind == ValueKind::Text || value->kind == ValueKind::Numbers) {
      const std::size_t size = value ? value->items.size() : input.parts.size();
      if (size == 0) return {"EmptyInput", "Empty" + role};
      const bool is_text = value && (value->kind == ValueKind::Text || value->sort == 'C');
      if (is_text) return text_phrase(value->items).empty() ? Phrases{} : Phrases{text_phrase(value->items)};
      return size > 1 ? Phrases{std::to_string(size) + camel_case(written_noun(input.type))} : Phrases{};
    }
    if (value->kind == ValueKind::Null) return {"Null", "Null" + role};
    if (value->kind == ValueKind::Constant) return {camel_case(value->constant)};
    const std::int64_t bits = value->items[0];
    const std::string number = number_phrase(value->sort, bits);
    if (bits < 0) return {"NegativeNumber", "Negative" + role};
    if (value->sort == 'C') return {number};
    if (bits == 0 && value->sort != 'Z') return {"Zero", "Zero" + role};
    if (number.empty()) return is_floating(value->sort) ? Phrases{} : Phrases{"LargeNumber", "Large" + role};
    return std::isdigit(number[0]) != 0 ? Phrases{role + number} : Phrases{number, role + number};
  }

  void note_conditions(const Expression& expression) {
    conditions_.merge(conditions_of_input(expression));
    if (const std::optional<Value> value = written_value(expression); value && value->sort != 0)
      conditions_.insert(simple_name(wrapper_class(value->sort)));  // it may have been boxed
    if (!expression.type.name.empty()) note_type(expression.type);
    if (expression.kind == Kind::Call) {
      earlier_calls_.insert("After" + camel_case(member_of(expression)));
      const std::string& owner = expression.parts[0].text;
      if (!owner.empty() && std::isupper(static_cast<unsigned char>(owner[0])) != 0)
        conditions_.insert(camel_case(owner));
    } else if (const std::string field = member_of(expression); !field.empty()) {
      earlier_calls_.insert({"After" + camel_case(field), "AfterSetting" + camel_case(field)});
    }
    for (const Expression& part : expression.parts) note_conditions(part);
    for (const Expression& answer : expression.answers) note_conditions(answer);
  }

  // The release always said so if a test throws for some input, or if a text or a class is worth a word.
  static bool needs_condition(const Expression& call, const StatementSyntax& statement) {
    const bool has_receiver = call.kind != Kind::New && call.kind != Kind::StandIn;
    if (call.kind == Kind::BareCall || call.kind == Kind::Lambda || call.parts.empty()) return false;
    return std::ranges::any_of(
        std::span(call.parts).subspan(has_receiver ? 1 : 0), [&](const Expression& part) {
          const Expression& input = without_casts(part);
          const bool is_telling = input.kind == Kind::ClassLiteral || input.text.starts_with('"');
          return (is_telling || expects_exception(statement)) &&
                 std::ranges::any_of(conditions_of_input(input), [](const std::string& phrase) {
                   return phrase.find(any_word) == std::string::npos;
                 });
        });
  }

  bool matches(std::string_view text, std::string_view phrase) const {
    const std::size_t gap = phrase.find(any_word);
    if (gap == std::string_view::npos) return text == phrase;
    return text.size() >= phrase.size() && text.starts_with(phrase.substr(0, gap)) &&
           text.ends_with(phrase.substr(gap + 1)) &&
           std::isupper(static_cast<unsigned char>(text[gap])) != 0 &&
           is_word_of_class_(std::string(text.substr(gap, text.size() - phrase.size() + 1)));
  }
  bool matches_any(std::string_view text, const Phrases& phrases) const {
    return std::ranges::any_of(phrases, [&](const std::string& phrase) { return matches(text, phrase); });
  }

  bool is_outcome(std::string_view text, const Phrases& outcomes) const {
    if (matches_any(text, outcomes)) return true;
    const std::string_view stem = text.substr(0, text.find_last_not_of("0123456789") + 1);
    return stem.size() < text.size() && stem.ends_with("Case") &&
           is_outcome(stem.substr(0, stem.size() - 4), outcomes);
  }

  // Whether `text` is at least one condition, and then an outcome.
  bool is_conditioned(std::string_view text, const Phrases& outcomes, std::string_view joint,
                      int left) const {
    for (std::size_t end = 1; left > 0 && end < text.size(); ++end) {
      if (std::isupper(static_cast<unsigned char>(text[end])) == 0) continue;
      const std::string_view first = text.substr(0, end);
      const bool is_input = first.starts_with(joint) && matches_any(first.substr(joint.size()), conditions_);
      if (!is_input && !matches_any(first, earlier_calls_)) continue;
      if (is_outcome(text.substr(end), outcomes) ||
          is_conditioned(text.substr(end), outcomes, is_input ? "And" : "With", left - 1)) {
        return true;
      }
    }
    return false;
  }

  bool is_named(const std::string& start, const Expression& call, const StatementSyntax& statement,
                const Phrases& outcomes) const {
    if (!test_.name.starts_with(start)) return false;
    const std::string_view rest = std::string_view(test_.name).substr(start.size());
    return (!needs_condition(call, statement) && is_outcome(rest, outcomes)) ||
           is_conditioned(rest, outcomes, "With", most_conditions);
  }

  const TestSyntax& test_;
  const IsWordOfClass& is_word_of_class_;
  Phrases conditions_;     // that follow "With"
  Phrases earlier_calls_;  // "AfterAdd"
};

}  // namespace

std::optional<std::string> member_named_by(const TestSyntax& test, const IsWordOfClass& is_word_of_class) {
  return NameCheck(test, is_word_of_class).tested_member();
}

}  // namespace joulegate::generator
